//! Simulates dust in a room with an air purifier, exactly.
//!
//! The rule is that of a puzzle (Baekjoon Online Judge 17144), and no model of real air. A purifier
//! fills two cells of the first column. Each second has two steps:
//!
//! 1. **Spread.** Every cell at once gives a fifth of its dust, rounded down, to each side
//!    neighbour that is inside the room and is not the purifier.
//! 2. **Wind.** Dust moves one cell along two loops, which leave the purifier to the right and
//!    come back along the walls. Dust that enters the purifier is gone.
//!
//! ```
//! use tercet_dust::{Options, Room, simulate};
//!
//! let room = Room::from_rows([[9, 0], [-1, 30], [-1, 0], [0, 17]])?;
//! let run = simulate(room.clone(), &Options::default().seconds(2))?;
//! assert_eq!((run.total(), run.purified()), (26, 30));
//!
//! // With no end given, the run stops when nothing changes any more.
//! let run = simulate(room, &Options::default())?;
//! assert_eq!(run.total(), 0);
//! assert!(run.settled_at().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod cuts;
mod error;
mod floor;
mod lane;
mod ledger;
mod loops;
mod options;
mod place;
#[doc(hidden)]
pub mod plain;
mod rect;
mod room;
mod run;
mod spread;
#[cfg(test)]
mod tests;
mod tiles;
mod wind;
mod window;
mod workers;

pub use builder::RoomBuilder;
pub use error::{Error, RoomError, RoomFault};
pub use floor::Floor;
pub use options::{Options, Progress};
pub use place::{Placement, place, total_after};
pub use room::Room;
pub use run::{Run, simulate};

/// What marks the two cells of the purifier among the amounts.
pub const PURIFIER: i64 = -1;

/// The most dust that one cell may hold. No cell of a room within this limit ever passes it.
pub const MAX_AMOUNT: u32 = u32::MAX - 1;

/// The most cells that a room may have. Its total then fits 64 bits.
pub const MAX_CELLS: u64 = 1 << 32;
