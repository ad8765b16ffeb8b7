//! From a raster to its count, stats, labels, outlines, picture and cleaned copy.

mod cleaned;
mod colours;
mod files;
mod images;
mod job;
mod land;
mod measures;
mod notes;
mod origin;
mod outlines;
mod request;
mod source;
mod stats;
mod survey;
mod variety;

pub use cleaned::CleanedArray;
pub use images::LabelArray;
pub use job::{Job, Report};
pub use land::Land;
pub use origin::{Array, Origin};
pub use outlines::{OutlineArrays, Polygons};
pub use request::{Group, Measuring, Request, Settings};
pub use stats::{Column, Stats};
pub use survey::Findings;
