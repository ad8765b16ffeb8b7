//! From stops and their costs to a route, its files and its picture.

mod initial;
mod job;
mod report;
mod request;
mod visit;

pub use initial::Initial;
pub use job::Job;
pub use report::Report;
pub use request::Request;
pub use visit::Visit;
