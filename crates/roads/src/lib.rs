//! Travel times and ways on the roads of an OpenStreetMap file.
//!
//! [`Router::read`] lists the stages. `extract` keeps the roads that a `profile` allows, and `network`
//! cuts them into *links* between junctions. A link in one direction is a *lane*. The search runs on
//! `graph`, whose nodes are lanes and whose arcs are the legal turns (Caldwell 1961), so that a turn
//! can cost time or be banned. `snap` puts each stop on a link, and `search` is Dijkstra's method.
//!
//! There is no contraction hierarchy: a search ends at its last stop, so a day's work in one region
//! sees little of a country, and would not earn back the minutes that building one takes.
//!
//! Internal to tercet: any release may change this crate.

mod anchor;
mod bans;
mod components;
mod earth;
mod extract;
mod graph;
mod network;
mod pbf;
mod profile;
mod queue;
mod router;
mod search;
mod settings;
mod snap;
mod streets;
mod tags;
mod task;
#[cfg(test)]
mod tests;
mod trace;
mod tracks;
mod zones;

pub use router::{Place, Router};
pub use settings::{Measure, Mode, Settings};
pub use task::{Failure, OnProgress, Progress};
pub use tracks::{CREDIT, CREDIT_LINK, Position, Rank, Street, Track, Tracks};
