//! Plans routes for a fleet under opening hours, loads and order, with a proof or a bound.
//!
//! Describe the travel times as [`Costs`], the stops and vehicles as [`Rules`], and call [`solve`].
//!
//! ```
//! use tercet_plan::{Costs, Options, Rules, Stop, Vehicle, solve};
//!
//! let costs = Costs::matrix(3, vec![0, 1, 2, 3, 0, 1, 1, 2, 0])?;
//! let mut stops = vec![Stop::default(); 3];
//! stops[1].open = 5;
//! stops[2].close = Some(4);
//! let rules = Rules::new(stops, vec![Vehicle::at(0)])?;
//! let plan = solve(&costs, &rules, &Options::default().revisit(false))?;
//! assert_eq!((plan.cost(), plan.is_optimal()), (7, true));
//! assert_eq!(plan.routes()[0].stops(), [2, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A plan serves as many stops as it can, and then travels least. Times and loads are whole numbers,
//! so that sums and proofs are exact. Travel times, windows and service times share one unit.

mod binding;
mod bound;
mod check;
mod claims;
mod diagnosis;
mod dijkstra;
mod driver;
mod error;
mod initial;
mod model;
mod obstacle;
mod options;
#[cfg(test)]
mod plain;
mod plan;
mod progress;
mod prover;
mod relaxed;
mod rules;
mod search;
mod single;
mod solution;
mod solve;
mod subset;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod travel;

pub use binding::{Binding, Rule, bindings};
pub use error::Error;
pub use obstacle::Reason;
pub use options::Options;
pub use plan::{Plan, Route, Unserved, Visit};
pub use progress::Progress;
pub use rules::{MAX_LOAD, MAX_STOPS, MAX_TIME, MAX_VEHICLES, Rules, Stop, Vehicle};
pub use solve::{solve, solve_with_progress};
pub use tercet_route::{Costs, Metric, NO_ROAD};
