//! From stops and their costs to a route, its files and its picture.

mod files;
mod job;
mod lookup;
mod request;

pub use job::{Job, Report};
pub use lookup::{Stop, Visit};
pub use request::Request;
