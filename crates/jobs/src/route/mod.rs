//! From stops and their costs to a route, its files and its picture.

mod files;
mod job;
mod request;
mod visit;

pub use job::{Job, Report};
pub use request::Request;
pub use visit::Visit;
