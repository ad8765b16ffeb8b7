//! The inputs of `route` and `plan`, and their answers as files.
//!
//! [`read`] finds the format from the content, and gives the same [`Stops`] for all of them.
//! [`Matched`] joins costs from another input to them, and [`plan`] adds their rules and a fleet.
//!
//! Internal to tercet: any release may change this crate.

mod cost_table;
mod costs;
mod details;
mod document;
mod finish;
mod geojson;
mod gpx;
mod join;
mod json;
mod limits;
mod lookup;
mod matrix;
mod names;
mod on_roads;
mod options;
pub mod plan;
mod points;
mod read;
mod records;
mod response;
mod role;
mod rounding;
mod scale;
mod sheet;
mod sources;
mod stops;
mod tsplib;
mod write;
mod written;

pub use cost_table::CostTable;
pub use costs::{ArrayCosts, CostError, CostList};
pub use details::Details;
pub use geojson::cut_at_date_line;
pub use join::Matched;
pub use limits::MAX_TABLE_STOPS;
pub use lookup::Stop;
pub use matrix::are_mostly_free;
pub use names::Names;
pub use on_roads::Mileage;
pub use options::{Purpose, ReadOptions, Rounding};
pub use points::at_points;
pub use read::read;
pub use role::{Column, Role};
pub use scale::{Scale, as_clock};
pub use sheet::read_list;
pub use sources::{Source, Travel};
pub use stops::{Format, Map, Placement, Stops, Trips, Unit};
pub use tercet_route::{Metric, NO_ROAD};
pub use write::Journey;
