//! Barriers and traffic lights.

use super::access::{self, Access};
use super::tables::{OPENINGS, STILES, WALLS};
use crate::Mode;
use crate::tags::Tags;

/// What a node does to those who pass it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Obstacle {
    #[default]
    None,
    /// It costs a few seconds.
    Halt,
    Closed,
}

pub(crate) fn obstacle(tags: &Tags<'_>, mode: Mode) -> Obstacle {
    let barrier = tags.get("barrier");
    let is_open = match (access::tagged(tags, mode, ""), barrier) {
        // There the access tags tell who may cross the road.
        (_, None) if tags.is_any("highway", &["crossing", "traffic_signals"]) => true,
        (Some((Access::Closed, _)), _) => false,
        _ if tags.is_any("locked", &["yes"]) => false,
        (Some(_), _) | (None, None) => true,
        (None, Some(barrier)) => lets_pass(barrier, tags, mode),
    };
    let is_halt = |barrier: &str| barrier.ends_with("gate") || barrier == "toll_booth";
    match is_open {
        false => Obstacle::Closed,
        true if tags.is_any("highway", &["traffic_signals"]) || barrier.is_some_and(is_halt) => {
            Obstacle::Halt
        }
        true => Obstacle::None,
    }
}

fn lets_pass(barrier: &str, tags: &Tags<'_>, mode: Mode) -> bool {
    match mode {
        _ if OPENINGS.contains(&barrier) => true,
        _ if WALLS.contains(&barrier) => false,
        // Mappers put the kerbs of a crossing on its node, which is a node of the road too.
        Mode::Car => barrier == "kerb" && !tags.is_any("kerb", &["raised"]),
        Mode::Bike => !STILES.contains(&barrier),
        Mode::Foot => true,
    }
}
