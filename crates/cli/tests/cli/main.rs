//! Runs the built command as a user would.

mod check;
mod docs;
mod dust;
mod faults;
mod islands;
mod messages;
mod plan;
mod puzzles;
mod roads;
mod route;
mod support;
mod travel;
