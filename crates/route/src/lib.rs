//! Finds the shortest way through all stops, with a proof or a bound.
//!
//! Describe the stops as [`Costs`], the kind of route as [`Options`], and call [`solve`].
//!
//! ```
//! use tercet_route::{Costs, Options, solve};
//!
//! let costs = Costs::matrix(3, vec![0, 1, 2, 1, 0, 50, 9, 50, 0])?;
//! let route = solve(&costs, &Options::default())?;
//! assert_eq!((route.cost(), route.is_optimal()), (4, true));
//! assert_eq!(route.order(), [0, 1, 2]);
//! assert_eq!(route.walk(), [0, 1, 0, 2]); // Back through the start is quicker than 1 → 2.
//! # Ok::<(), tercet_route::Error>(())
//! ```
//!
//! Costs are whole numbers, so that sums and proofs are exact: scale decimals up to [`max_cost`].

mod assignment;
mod bits;
mod bound;
mod closure;
mod costs;
mod driver;
mod error;
mod fallback;
mod initial;
mod kdtree;
mod lane;
mod least;
mod memory;
mod metric;
mod obstacle;
mod once;
mod options;
mod partition;
#[doc(hidden)]
pub mod plain;
mod problem;
mod progress;
mod proof;
mod prover;
mod reduction;
mod request;
mod route;
mod schedule;
mod search;
#[doc(hidden)]
pub mod shared;
mod simplex;
mod solve;
mod subset;
#[cfg(test)]
mod testing;
mod twins;
mod walk;

pub use costs::{Costs, NO_ROAD, max_cost};
pub use error::{Error, Flaw, Obstacle};
pub use metric::Metric;
pub use options::{End, Options, Start};
pub use progress::Progress;
pub use route::{Leg, Route};
pub use solve::{solve, solve_with_progress};
