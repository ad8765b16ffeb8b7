//! Stops without positions, as a line that winds down the page.

use crate::page::{GREY, Page, Point, WIDTH, fitted};

const COLUMNS: usize = 6;
const ROW_HEIGHT: f64 = 76.0;
const MARGIN: f64 = 80.0;
/// The most that a page shows.
pub(crate) const MOST_STATIONS: usize = 1200;

/// A stop on the line, and the way to it.
pub(crate) struct Station {
    pub name: String,
    /// Its mark and its colour, unless it is only passed.
    pub badge: Option<(String, String)>,
    /// What the way takes.
    pub cost: String,
    /// The stops on the way that are not drawn.
    pub skipped: usize,
    /// What stands above it, if anything.
    pub caption: String,
}

/// Draws below `top`, and returns where it ends.
pub(crate) fn draw(page: &mut Page, top: f64, stations: &[Station]) -> f64 {
    for (index, station) in stations.iter().enumerate().skip(1) {
        let (from, to) = (place(top, index - 1), place(top, index));
        page.line(&[from, to], 2.0, station.skipped > 0);
        page.arrow(from, to);
        let mut words = station.cost.clone();
        if station.skipped > 0 {
            words += &format!(" via {}", station.skipped);
        }
        let [x, y] = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        match (index.is_multiple_of(COLUMNS), x < WIDTH / 2.0) {
            (false, _) => page.text([x, y - 9.0], "middle", 11.0, GREY, &words),
            (true, true) => page.text([x + 9.0, y + 7.0], "start", 11.0, GREY, &words),
            (true, false) => page.text([x - 9.0, y + 7.0], "end", 11.0, GREY, &words),
        }
    }
    for (index, Station { name, badge, caption, .. }) in stations.iter().enumerate() {
        let [x, y] = place(top, index);
        match badge {
            Some((mark, colour)) => page.badge([x, y], colour, mark, name),
            None => page.dot([x, y], 5.0, GREY, name),
        }
        page.label([x, y + 25.0], "middle", &fitted(name, 105.0).0);
        if !caption.is_empty() {
            page.label([x, y - 15.0], "middle", caption);
        }
    }
    place(top, stations.len().saturating_sub(1))[1] + 56.0
}

/// Rows run to the right and to the left in turn.
fn place(top: f64, index: usize) -> Point {
    let (row, column) = (index / COLUMNS, index % COLUMNS);
    let column = if row.is_multiple_of(2) { column } else { COLUMNS - 1 - column };
    let step = (WIDTH - 2.0 * MARGIN) / (COLUMNS - 1) as f64;
    [MARGIN + column as f64 * step, top + 36.0 + row as f64 * ROW_HEIGHT]
}

/// Says that so many stops are not drawn, just above `bottom`.
pub(crate) fn note_rest(page: &mut Page, bottom: f64, count: usize) {
    if count > 0 {
        let rest = format!("… and {}", tercet_io::counted(count, "more stop"));
        page.text([WIDTH / 2.0, bottom - 8.0], "middle", 12.0, GREY, &rest);
    }
}
