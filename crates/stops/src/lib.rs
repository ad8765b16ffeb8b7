//! The inputs of `route` and `plan`, and their answers as files.
//!
//! [`read`] finds the format from the content, and gives the same [`Stops`] for all of them.
//! [`plan`] adds their rules, a fleet and travel times.
//!
//! Internal to tercet: any release may change this crate.

mod costs;
mod document;
mod finish;
mod geojson;
mod json;
mod limits;
mod lookup;
mod matrix;
mod names;
pub mod plan;
mod read;
mod records;
mod response;
mod role;
mod rounding;
mod scale;
mod sheet;
mod stops;
mod tsplib;
mod write;
mod written;

pub use costs::{ArrayCosts, CostError, CostList};
pub use geojson::cut_at_date_line;
pub use limits::{MAX_STOPS, MAX_TABLE_STOPS};
pub use lookup::Stop;
pub use names::Names;
pub use read::read;
pub use role::{Column, Role};
pub use scale::{Scale, as_clock};
pub use sheet::read_list;
pub use stops::{Format, Map, Purpose, ReadOptions, Rounding, Stops, Trips, Unit};
pub use tercet_route::{Metric, NO_ROAD};
pub use write::{Journey, Proof};
