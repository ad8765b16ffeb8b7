//! Travel times and ways on the roads of an OpenStreetMap file.
//!
//! Internal to tercet: any release may change this crate.

mod settings;
mod tracks;

pub use settings::{Measure, Mode, Settings};
pub use tracks::{CREDIT, CREDIT_LINK, Position, Rank, Street, Track, Tracks};
