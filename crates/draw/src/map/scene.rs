//! What a map shows, on the plane of its atlas.

use super::frame::Area;
use crate::page::{Point, badge_radius};

/// Up to this many stops all have numbers.
pub(super) const MOST_NUMBERS: usize = 300;
/// About so many numbers show the order of more stops.
const SPARSE_NUMBERS: usize = 80;
/// Past this many stops, their dots would hide the lines.
const MOST_DOTS: usize = 3000;
/// Up to this many stops have their names beside them, where there is room.
pub(super) const MOST_NAMES: usize = 80;

pub(crate) struct Scene<'a> {
    pub lines: &'a [Line],
    /// The earlier lie on top, and have the first choice of a place.
    pub pins: Vec<Pin>,
    /// How many stops there are, with a pin or not.
    pub stops: usize,
}

/// The way of one vehicle.
pub(crate) struct Line {
    /// Tells it from the others of the file.
    pub id: usize,
    pub colour: String,
    /// More than one only where it leaves the map at one side, to come back at the other.
    pub parts: Vec<Vec<Point>>,
    /// From the road to each stop.
    pub approaches: Vec<Vec<Point>>,
}

/// A stop.
pub(crate) struct Pin {
    pub at: Point,
    /// What its badge says. Without it, the pin is a dot.
    pub mark: Option<String>,
    pub colour: String,
    /// What shows when it is pointed at.
    pub title: String,
    /// What may stand beside it.
    pub name: Option<String>,
    /// Whether a route starts or ends here, so that it has its badge in every frame.
    pub is_end: bool,
}

impl Scene<'_> {
    pub(super) fn area(&self) -> Area {
        let lines = self.lines.iter().flat_map(|line| &line.parts).flatten().copied();
        Area::around(lines.chain(self.pins.iter().map(|pin| pin.at)))
    }

    /// The width of the lines.
    pub(super) fn weight(&self) -> f64 {
        (40.0 / (self.stops as f64).sqrt()).clamp(0.5, 2.0)
    }

    /// That of the largest badge.
    pub fn radius(&self) -> f64 {
        let marks = self.pins.iter().filter_map(|pin| pin.mark.as_deref());
        marks.map(badge_radius).fold(badge_radius(""), f64::max)
    }
}

/// Which stops of a scene are marked.
#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    step: usize,
    has_dots: bool,
}

impl Numbering {
    /// All of a few `stops`, and else every 5th, 10th, 20th, 50th and so on.
    pub fn of(stops: usize) -> Self {
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let step = steps.find(|step| stops <= MOST_NUMBERS || stops / step <= SPARSE_NUMBERS);
        Self { step: step.unwrap_or(1), has_dots: stops <= MOST_DOTS }
    }

    pub fn is_complete(self) -> bool {
        self.step == 1
    }

    pub fn has_pin(self, number: usize) -> bool {
        self.has_dots || number.is_multiple_of(self.step)
    }

    pub fn mark(self, number: usize) -> Option<String> {
        number.is_multiple_of(self.step).then(|| number.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_stops_are_numbered_at_round_steps() {
        let steps = [1, 300, 301, 2000, 1_000_000].map(|stops| Numbering::of(stops).step);
        assert_eq!(steps, [1, 1, 5, 50, 20_000]);
    }
}
