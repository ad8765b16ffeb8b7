//! What the tests of JSON and XML share.

use tercet_io::{Input, Part, Result, choose};
use tercet_stops::{Format, NO_ROAD, ReadOptions, Stops, Trips, Unit};

pub struct Reading {
    pub stops: Stops,
    pub trips: Trips,
    pub notes: String,
}

/// `format` and `cost` are as a user gives them, or empty.
pub fn read_with(bytes: impl Into<Vec<u8>>, format: &str, cost: &str) -> Result<Reading> {
    let options = ReadOptions {
        format: choose(Format::NAMES, format).ok(),
        cost: (!cost.is_empty()).then(|| cost.into()),
        ..ReadOptions::default()
    };
    let input = Input::from_bytes("t", bytes);
    let (stops, trips) = tercet_stops::read(&input, &options)?;
    Ok(Reading { stops, trips, notes: input.notes(Part::plain).join("\n") })
}

#[track_caller]
pub fn read(text: &str) -> Reading {
    read_with(text, "", "").unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (text, words) in cases {
        let error = read_with(*text, "", "").err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{words}: {error:?}");
    }
}

impl Reading {
    pub fn names(&self) -> Vec<&str> {
        self.stops.names.iter().flat_map(|names| names.iter()).collect()
    }

    /// The positions, and whether they are degrees.
    pub fn map(&self) -> (Vec<[f64; 2]>, bool) {
        self.stops.map.clone().map(|map| (map.positions, map.on_globe)).unwrap_or_default()
    }

    /// The costs off the diagonal, and their unit.
    pub fn costs(&self) -> String {
        let Trips::Matrix(costs) = &self.trips else { panic!("{:?}", self.trips) };
        let cells = (0..costs.len()).filter(|at| at % (self.stops.count + 1) != 0);
        let text = |cost| if cost == NO_ROAD { "-".into() } else { self.stops.scale.to_text(cost) };
        let unit = if let Unit::Named(unit) = &self.stops.unit { Some(unit.clone()) } else { None };
        cells.map(|at| text(costs[at])).chain(unit).collect::<Vec<_>>().join(" ")
    }
}
