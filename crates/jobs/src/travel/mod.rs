//! What a route and a plan share: costs from a map, and the files that they write.

mod files;
mod matrix;
mod roads;

pub use files::Outputs;
pub(crate) use files::{Files, Kind};
pub(crate) use matrix::Matrix;
pub use roads::Roads;
