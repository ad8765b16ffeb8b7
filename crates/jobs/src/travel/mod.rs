//! What a route and a plan share: costs from a map, and the files that they write.

mod files;
mod matrix;
mod road_map;
mod roads;

pub use files::Outputs;
pub(crate) use files::{Files, Kind};
pub(crate) use matrix::Matrix;
pub(crate) use road_map::RoadMap;
pub use roads::Roads;
pub use tercet_roads::Mode;
