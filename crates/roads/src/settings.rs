//! What a user can say about travel on a map.

use tercet_io::Choices;

/// How to travel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The vehicle, which decides the roads and their speeds.
    pub mode: Mode,
    /// What a way keeps least.
    pub measure: Measure,
    /// 0 is all cores.
    pub threads: usize,
}

/// A means of travel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// A car or a small van.
    #[default]
    Car,
    /// A bicycle.
    Bike,
    /// Walking.
    Foot,
}

impl Mode {
    /// What a user may call each.
    pub const NAMES: Choices<Self> = &[
        (Self::Car, &["car", "drive", "driving"]),
        (Self::Bike, &["bike", "bicycle", "cycling"]),
        (Self::Foot, &["foot", "walk", "walking"]),
    ];

    /// For a sentence: `by car`, `by bike` or `on foot`.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Car => "by car",
            Self::Bike => "by bike",
            Self::Foot => "on foot",
        }
    }
}

/// What a cost is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    /// Milliseconds along the quickest way.
    #[default]
    Time,
    /// Millimetres along the shortest way.
    Distance,
}
