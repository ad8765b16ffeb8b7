//! From a raster's file to its count, stats, labels and picture.

mod colours;
mod job;
mod land;
mod request;
mod source;
mod stats;
mod survey;
mod variety;

pub use job::{Job, Report};
pub use land::Land;
pub use request::{Request, Settings};
pub use stats::{Column, Stats};
pub use survey::{Findings, LabelArray};
