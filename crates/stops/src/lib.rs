//! The inputs of `route`, and a route as a file.
//!
//! [`read`] finds the format from the content, and gives the same [`Stops`] for all of them.
//!
//! Internal to tercet: any release may change this crate.

mod costs;
mod document;
mod finish;
mod json;
mod limits;
mod matrix;
mod names;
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

pub use costs::{ArrayCosts, CostError, CostList};
pub use limits::{MAX_STOPS, MAX_TABLE_STOPS};
pub use names::Names;
pub use read::read;
pub use role::{Column, Role};
pub use scale::Scale;
pub use sheet::read_list;
pub use stops::{Format, Map, ReadOptions, Stops, Trips, Unit};
pub use tercet_route::{Metric, NO_ROAD};
pub use write::{Journey, Proof, cut_at_date_line};
