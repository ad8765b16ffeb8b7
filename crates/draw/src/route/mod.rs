//! A route in words and in a picture.

mod diagram;
mod explain;
mod itinerary;
mod map;
mod page;
mod svg;
mod wording;

use tercet_route::{Costs, Route};
use tercet_stops::{Format, Scale, Stops};
pub use wording::{Wording, gap};

/// A route with all that it takes to show it.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    /// The names, positions and unit.
    pub stops: &'a Stops,
    /// The direct costs.
    pub costs: &'a Costs,
    /// The answer.
    pub route: &'a Route,
    /// Whether the route was free to pass a stop again.
    pub revisit: bool,
}

impl Answer<'_> {
    fn wording(&self) -> Wording<'_> {
        Wording::new(self.stops)
    }

    fn is_round_trip(&self) -> bool {
        self.route.legs().len() == self.route.order().len()
    }
}

/// [`Answer::explanation`] for the answer to a puzzle.
pub fn explain_puzzle(costs: &Costs, route: &Route) -> String {
    let stops = Stops::new(Format::Puzzle, costs.stops(), Scale::WHOLE);
    Answer { stops: &stops, costs, route, revisit: true }.explanation()
}

/// Lines of cells. All but the last cell of a line are ASCII and aligned to the right; the last
/// may be a name, whose width and direction then cannot disturb the columns.
fn columns(rows: &[Vec<String>]) -> String {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.len().max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let Some((last, others)) = row.split_last() else { return String::new() };
        let cells = others.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}  "));
        format!("{}\n", (cells.collect::<String>() + last).trim_end())
    };
    rows.iter().map(line).collect()
}
