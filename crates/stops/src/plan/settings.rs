//! What a user gives for a plan.

use tercet_io::{Choices, DecimalMark};
use tercet_table::Number;

use crate::{ReadOptions, Source, Stop, Travel};

/// The inputs of a plan.
pub struct Sources<'a> {
    /// The stops and their rules.
    pub stops: Source<'a>,
    /// The travel times.
    pub travel: Travel<'a>,
    /// A list of vehicles.
    pub vehicles: Option<Source<'a>>,
}

/// What a user can say beside the inputs. The stops' file decides what is `None`.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// How to read them. What is said of roads is for the travel times.
    pub reading: ReadOptions,
    /// How many vehicles there are, without a list of them.
    pub vehicles: Option<usize>,
    /// What a vehicle carries, unless its list says so.
    pub capacity: Option<Number>,
    /// Where it starts, unless its list says so.
    pub depot: Option<Stop>,
    /// Whether it need not return.
    pub open: bool,
    /// Whether a leg may pass other stops.
    pub revisit: Option<bool>,
    /// Kilometres an hour, to make times of distances.
    pub speed: Option<f64>,
    /// The unit of the costs, or of x and y, where their file names none.
    pub unit: Option<CostUnit>,
}

/// Reads a [capacity](Settings::capacity).
pub fn parse_capacity(text: &str) -> Result<Number, &'static str> {
    let number = Number::parse(text, DecimalMark::Point).filter(|number| !number.is_negative());
    number.ok_or("it must be a number, 0 or more")
}

/// Reads a [speed](Settings::speed).
pub fn parse_speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.01..=100_000.0).contains(speed));
    speed.ok_or("it must be kilometres an hour, from 0.01 to 100000")
}

/// A unit of time or of length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CostUnit {
    /// So many seconds.
    Time(u32),
    /// So many metres.
    Length(f64),
}

impl CostUnit {
    /// What a user or a file may call each.
    pub const NAMES: Choices<Self> = &[
        (Self::Time(1), &["s", "sec", "secs", "seconds", "초"]),
        (Self::Time(60), &["min", "mins", "minutes", "분"]),
        (Self::Time(3600), &["h", "hr", "hrs", "hours"]),
        (Self::Length(1.0), &["m"]),
        (Self::Length(1000.0), &["km"]),
        (Self::Length(1609.344), &["mi", "miles"]),
        (Self::Length(0.3048), &["ft"]),
    ];

    pub(super) fn name(self) -> Option<&'static str> {
        Self::NAMES.iter().find(|known| known.0 == self).map(|known| known.1[0])
    }
}
