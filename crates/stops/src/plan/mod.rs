//! From a sheet of stops, travel times and a fleet to the whole numbers of the engine, and a plan
//! as a file.
//!
//! A [`Draft`] reads the sheet, and matches a table of costs to it. `travel` makes times
//! of distances, and `units` finds the one unit in which all times are whole numbers.
//! `fleet` and `rules` make the engine's rules.

mod draft;
mod fleet;
mod gpx;
mod problem;
mod rules;
mod settings;
mod times;
mod travel;
mod units;
mod write;

pub use tercet_table::Number;

pub use draft::Draft;
pub use problem::Problem;
pub use settings::{CostUnit, Settings, Sources, parse_capacity, parse_speed};
pub use units::{TimeStyle, Units};
pub use write::Timetables;
