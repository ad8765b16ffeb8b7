//! Runs the built command as a user would.

mod docs;
mod faults;
mod puzzles;
mod support;
