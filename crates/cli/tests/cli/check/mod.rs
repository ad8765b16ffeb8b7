//! `check`, `gen` and `validate`. The checked programs need gcc, g++, Java and Python.

mod inputs;
#[cfg(unix)]
mod leads;
#[cfg(unix)]
mod mistakes;
#[cfg(unix)]
mod problems;
#[cfg(unix)]
mod repair;
#[cfg(unix)]
mod running;
#[cfg(unix)]
mod support;
