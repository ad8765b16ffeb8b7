//! The profiles. `docs/osm.md` shows these tables, so change both together.

use self::Use::{Local, Never, Open, Tagged};
use crate::Rank::{Major, Minor, Motorway, Path};
use crate::{Mode, Rank};

/// What a mode may do on a kind of road that has no access tags, and its speed there in km/h.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Open(u8),
    /// Only to reach a stop.
    Local(u8),
    /// Only where a tag for this mode allows it.
    Tagged(u8),
    Never,
}

/// The values of `highway`, for car, bike and foot. Access follows the wiki's worldwide defaults.
#[rustfmt::skip]
pub(super) const HIGHWAYS: [(&str, Rank, [Use; 3]); 24] = [
    ("residential",    Minor,    [Open(25),   Open(15),   Open(5)]),
    ("service",        Path,     [Open(15),   Open(15),   Open(5)]),
    ("footway",        Path,     [Tagged(5),  Tagged(10), Open(5)]),
    ("track",          Path,     [Local(10),  Open(12),   Open(5)]),
    ("unclassified",   Minor,    [Open(25),   Open(15),   Open(5)]),
    ("path",           Path,     [Tagged(5),  Open(12),   Open(5)]),
    ("tertiary",       Major,    [Open(40),   Open(15),   Open(5)]),
    ("tertiary_link",  Major,    [Open(20),   Open(15),   Open(5)]),
    ("secondary",      Major,    [Open(55),   Open(15),   Open(5)]),
    ("secondary_link", Major,    [Open(25),   Open(15),   Open(5)]),
    ("primary",        Major,    [Open(65),   Open(15),   Open(5)]),
    ("primary_link",   Major,    [Open(30),   Open(15),   Open(5)]),
    ("trunk",          Motorway, [Open(85),   Open(15),   Open(5)]),
    ("trunk_link",     Motorway, [Open(40),   Open(15),   Open(5)]),
    ("motorway",       Motorway, [Open(90),   Tagged(15), Tagged(5)]),
    ("motorway_link",  Motorway, [Open(45),   Tagged(15), Tagged(5)]),
    ("living_street",  Minor,    [Open(10),   Open(10),   Open(5)]),
    ("road",           Minor,    [Open(15),   Open(15),   Open(5)]),
    ("pedestrian",     Minor,    [Tagged(10), Tagged(10), Open(5)]),
    ("cycleway",       Path,     [Tagged(10), Open(17),   Tagged(5)]),
    ("bridleway",      Path,     [Never,      Tagged(8),  Tagged(5)]),
    ("platform",       Path,     [Never,      Tagged(5),  Open(5)]),
    ("corridor",       Path,     [Never,      Never,      Open(5)]),
    ("steps",          Path,     [Never,      Tagged(2),  Open(3)]),
];

/// `route=ferry`, where it has no `duration`.
pub(super) const FERRY: [Use; 3] = [Tagged(15), Open(15), Open(15)];

/// The values of `service` that take no car through.
pub(super) const NO_THROUGH_SERVICE: [&str; 3] = ["driveway", "parking_aisle", "drive-through"];

/// The most km/h on these values of `surface`, for car, bike and foot.
pub(super) const SURFACES: [(&[&str], [u8; 3]); 3] = [
    (&["sett", "cobblestone", "unhewn_cobblestone", "compacted", "fine_gravel"], [40, 12, 5]),
    (&["unpaved", "gravel", "pebblestone", "dirt", "earth", "ground"], [30, 10, 5]),
    (&["grass", "sand", "mud"], [15, 6, 4]),
];

/// The km/h of a `maxspeed` such as `DE:urban`, which names the law in place of a number.
pub(super) const LEGAL_LIMITS: [(&str, f32); 8] = [
    ("urban", 50.0),
    ("rural", 90.0),
    ("nsl_single", 96.0),
    ("nsl_dual", 112.0),
    ("motorway", 120.0),
    ("bicycle_road", 30.0),
    ("living_street", 7.0),
    ("walk", 7.0),
];

/// The values of `barrier` that everyone passes, unless access tags say otherwise.
#[rustfmt::skip]
pub(super) const OPENINGS: [&str; 14] = [
    "gate", "lift_gate", "swing_gate", "sliding_gate", "toll_booth", "border_control", "cattle_grid",
    "entrance", "height_restrictor", "sally_port", "arch", "coupure", "bump_gate", "no",
];

/// Those that nobody passes.
pub(super) const WALLS: [&str; 5] = ["wall", "fence", "hedge", "retaining_wall", "ditch"];

/// Those that only a walker passes. Any other barrier stops cars alone.
pub(super) const STILES: [&str; 4] =
    ["stile", "kissing_gate", "turnstile", "full-height_turnstile"];

/// What differs between the modes, beside their speeds.
pub(crate) struct Habits {
    /// The access keys, the most specific first.
    pub keys: &'static [&'static str],
    /// The seconds that a right angle at a junction takes.
    pub turn: f32,
    /// Those for turning round at a dead end.
    pub u_turn: f32,
    /// Those lost at traffic lights, a gate or a toll booth.
    pub halt: f32,
}

/// The seconds until a ferry leaves.
pub(crate) const BOARDING: f32 = 600.0;

/// A car keeps this share of a speed limit, on average.
pub(super) const SHARE_OF_LIMIT: f32 = 0.8;

pub(crate) fn habits(mode: Mode) -> Habits {
    let (keys, turn, u_turn, halt): (&[&str], _, _, _) = match mode {
        Mode::Car => (&["motorcar", "motor_vehicle", "vehicle", "access"], 5.0, 20.0, 5.0),
        Mode::Bike => (&["bicycle", "vehicle", "access"], 2.0, 5.0, 5.0),
        Mode::Foot => (&["foot", "access"], 0.0, 0.0, 5.0),
    };
    Habits { keys, turn, u_turn, halt }
}
