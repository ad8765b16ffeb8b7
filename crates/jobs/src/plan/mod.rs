//! From a sheet of stops and a fleet to a plan, its files and its picture.

mod initial;
mod job;
mod report;
mod request;

pub use initial::Initial;
pub use job::Job;
pub use report::Report;
pub use request::Request;
