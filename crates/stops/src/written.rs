//! The rules of a plan as a file has them, before their units are settled.

use tercet_io::{Error, Input, Message, message};
use tercet_table::Number;

use crate::Role;

/// A time of day or a duration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Time {
    pub value: Number,
    pub notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A number whose unit depends on the travel times.
    Bare,
    /// `8:30`, whose value is in seconds.
    Clock,
    /// A number in a unit of so many seconds.
    Unit(u32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WrittenStop {
    /// 0 if it has no line of its own.
    pub line: u64,
    pub open: Option<Time>,
    pub close: Option<Time>,
    pub service: Option<Time>,
    pub demand: Option<Number>,
    pub after: Vec<usize>,
    pub pickup: Option<usize>,
}

/// Where a route ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    #[default]
    AtStart,
    Anywhere,
    At(usize),
}

/// What a file says of its stops and of the fleet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WrittenRules {
    pub(crate) stops: Vec<WrittenStop>,
    pub(crate) headings: Vec<(Role, String)>,
    pub(crate) load_unit: Option<String>,
    pub(crate) vehicles: Option<usize>,
    pub(crate) capacity: Option<Number>,
    pub(crate) end: End,
    pub(crate) lines: LineKind,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct WrittenVehicle {
    pub line: u64,
    pub name: Option<String>,
    pub capacity: Option<Number>,
    pub open: Option<Time>,
    pub close: Option<Time>,
    pub start: Option<usize>,
    pub end: Option<End>,
}

/// A list of vehicles.
#[derive(Clone, Default)]
pub(crate) struct WrittenFleet {
    pub vehicles: Vec<WrittenVehicle>,
    pub load_unit: Option<String>,
    pub lines: LineKind,
}

/// What the lines of a table are to the user.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LineKind {
    #[default]
    Lines,
    /// A program's records, below a header.
    Records,
}

impl LineKind {
    /// An error about `line`, or about all of `input` if that is 0.
    pub fn error(self, input: &Input, line: u64, cause: impl Into<Message>) -> Error {
        match self {
            _ if line == 0 => input.error(cause),
            Self::Lines => input.error(cause).at_line(line),
            Self::Records => input.error(message!("record {}: {}", line - 1, cause.into())),
        }
    }
}
