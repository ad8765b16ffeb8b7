//! From stops and their costs to a route, its files and its picture.

mod job;
mod report;
mod request;
mod visit;

pub use job::Job;
pub use report::Report;
pub use request::Request;
pub use visit::Visit;
