//! From a room to the room later, its series and its pictures.

mod files;
mod job;
mod play;
mod request;
mod series;

pub use job::{Job, Report};
pub use request::{MAX_SECONDS, Request};
