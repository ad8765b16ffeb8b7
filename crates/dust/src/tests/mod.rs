//! The fast path against the plain twin, and known answers.

mod answers;
mod building;
mod properties;
