//! Whether a way is a road for a mode, in which directions, and how fast.

use super::access::{self, Access};
use super::tables::{FERRY, HIGHWAYS, NO_THROUGH_SERVICE, SHARE_OF_LIMIT, SURFACES, Use, habits};
use super::values::{duration, speed_limit};
use crate::tags::Tags;
use crate::{Mode, Rank};

const DIRECTIONS: [&str; 2] = ["forward", "backward"];
const PUSHING_SPEED: f32 = 4.0;

/// How a mode uses a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passage {
    /// In km/h, along the way and against it; 0 where that is forbidden.
    pub speeds: [f32; 2],
    /// The seconds that all of a ferry's way takes, if that is tagged.
    pub duration: Option<f32>,
    pub rank: Rank,
    /// Whether it is open only to reach a stop.
    pub is_local: bool,
    pub is_ferry: bool,
    /// Whether it is a tunnel or a motorway, which passes addresses and serves none.
    pub is_aloof: bool,
}

impl Passage {
    /// `None` if the way is no road, or closed to `mode`.
    pub fn of(tags: &Tags<'_>, mode: Mode) -> Option<Self> {
        let (highway, rank, uses) = match tags.get("highway") {
            Some(highway) => *HIGHWAYS.iter().find(|row| row.0 == highway)?,
            None if tags.is_any("route", &["ferry"]) => ("ferry", Rank::Path, FERRY),
            None => return None,
        };
        if mode != Mode::Foot && tags.is_any("smoothness", &["impassable"]) {
            return None;
        }
        // The outline of a square is no lane, though one can walk along it.
        if mode == Mode::Car && tags.is_any("area", &["yes"]) {
            return None;
        }
        let (default, speed) = by_default(tags, mode, uses[mode as usize])?;
        let is_ferry = highway == "ferry";
        let (mut speeds, mut is_local) = ([0.0; 2], false);
        for (side, is_allowed) in directions(tags, mode, highway).into_iter().enumerate() {
            let access = match access::tagged(tags, mode, DIRECTIONS[side]) {
                _ if !is_allowed => Access::Closed,
                Some((access, true)) => access,
                // `access=yes` on a footway does not invite cars.
                Some((access, false)) => access.min(default),
                None => default,
            };
            is_local |= access == Access::Local;
            speeds[side] = match access {
                Access::Closed => 0.0,
                _ if is_ferry => speed,
                Access::Pushing if mode == Mode::Bike => speed.min(PUSHING_SPEED),
                _ => limited(speed, tags, mode, DIRECTIONS[side]),
            };
        }
        let is_tunnel = tags.is_any("tunnel", &["yes"]);
        (speeds != [0.0; 2]).then(|| Self {
            speeds,
            duration: tags.get("duration").filter(|_| is_ferry).and_then(duration),
            rank,
            is_local,
            is_ferry,
            is_aloof: is_tunnel || highway.starts_with("motorway"),
        })
    }
}

/// The access where no tag speaks of it, and the speed.
fn by_default(tags: &Tags<'_>, mode: Mode, usage: Use) -> Option<(Access, f32)> {
    let (access, speed) = match usage {
        Use::Open(speed) => (Access::Open, speed),
        Use::Local(speed) => (Access::Local, speed),
        Use::Tagged(speed) => (Access::Closed, speed),
        Use::Never => return None,
    };
    let most = match mode {
        Mode::Car if tags.is_any("service", &["emergency_access"]) => Access::Closed,
        Mode::Car if tags.is_any("service", &NO_THROUGH_SERVICE) => Access::Local,
        Mode::Bike | Mode::Foot if tags.is_any("motorroad", &["yes"]) => Access::Closed,
        _ => Access::Open,
    };
    Some((access.min(most), f32::from(speed)))
}

/// Whether the mode may go along the way, and against it.
fn directions(tags: &Tags<'_>, mode: Mode, highway: &str) -> [bool; 2] {
    let keys = habits(mode).keys;
    let own = keys.iter().find_map(|key| tags.get_with("oneway", key));
    let has_contraflow = || {
        let is_contraflow = |&(key, value): &(&str, &str)| {
            key.starts_with("cycleway")
                && (value.starts_with("opposite")
                    || (key.ends_with(":oneway") && ["-1", "no"].contains(&value)))
        };
        tags.0.iter().any(is_contraflow)
    };
    let is_implied = highway == "motorway" || tags.is_any("junction", &["roundabout", "circular"]);
    let oneway = match mode {
        _ if own.is_some() => own,
        Mode::Foot => None,
        Mode::Bike if has_contraflow() => None,
        _ => tags.get("oneway").or(is_implied.then_some("yes")),
    };
    match oneway {
        Some("yes" | "true" | "1") => [true, false],
        Some("-1" | "reverse") => [false, true],
        // Its direction changes with the hour.
        Some("reversible") => [false, false],
        _ => [true, true],
    }
}

/// The speed of the road's kind, as its limit and its surface change that.
fn limited(speed: f32, tags: &Tags<'_>, mode: Mode, direction: &str) -> f32 {
    let limit = tags.get_with("maxspeed", direction).or_else(|| tags.get("maxspeed"));
    let speed = match limit.and_then(speed_limit) {
        Some(limit) if mode == Mode::Car => SHARE_OF_LIMIT * limit,
        Some(limit) => speed.min(limit),
        None => speed,
    };
    let surface = tags.get("surface").unwrap_or_default();
    let rough = SURFACES.iter().find(|row| row.0.contains(&surface));
    rough.map_or(speed, |row| speed.min(f32::from(row.1[mode as usize])))
}
