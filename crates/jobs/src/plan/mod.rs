//! From a sheet of stops and a fleet to a plan, its files and its picture.

mod files;
mod job;
mod request;

pub use job::{Job, Report};
pub use request::Request;
