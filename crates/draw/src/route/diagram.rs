//! The route as a line that winds down the page, for stops that have no positions.

use tercet_io::counted;

use super::Answer;
use super::page::{GREY, Page, Point, TOP, WIDTH, fitted};

const COLUMNS: usize = 6;
const ROW_HEIGHT: f64 = 76.0;
const MARGIN: f64 = 80.0;
/// A leg that passes more stops than this is drawn as one dashed line.
const MOST_PASSED: usize = 3;
const MOST_STATIONS: usize = 1200;

/// A stop on the line, and the way to it.
struct Station {
    stop: usize,
    /// Its number in the itinerary, unless it is only passed.
    number: Option<usize>,
    cost: u64,
    /// The stops on the way that are not drawn.
    skipped: usize,
}

/// Returns the height of the page.
pub(super) fn draw(page: &mut Page, answer: &Answer<'_>) -> f64 {
    let (wording, all) = (answer.wording(), stations(answer));
    let stations = &all[..all.len().min(MOST_STATIONS)];
    for (index, station) in stations.iter().enumerate().skip(1) {
        let (from, to) = (place(index - 1), place(index));
        page.line(&[from, to], 2.0, station.skipped > 0);
        page.arrow(from, to);
        let mut words = wording.amount(station.cost);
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
    for (index, station) in stations.iter().enumerate() {
        let ([x, y], name) = (place(index), wording.mention(station.stop));
        match station.number {
            Some(number) => page.badge([x, y], number, &name),
            None => page.dot([x, y], 5.0, GREY, &name),
        }
        page.label([x, y + 25.0], "middle", &fitted(&name, 105.0).0);
    }
    let bottom = place(stations.len().saturating_sub(1))[1] + 56.0;
    if all.len() > stations.len() {
        let rest = format!("… and {}", counted(all.len() - stations.len(), "more stop"));
        page.text([WIDTH / 2.0, bottom - 8.0], "middle", 12.0, GREY, &rest);
    }
    bottom
}

fn stations(&Answer { route, costs, .. }: &Answer<'_>) -> Vec<Station> {
    let start = route.order().iter().take(1);
    let mut stations: Vec<Station> =
        start.map(|&stop| Station { stop, number: Some(1), cost: 0, skipped: 0 }).collect();
    for (index, leg) in route.legs().iter().enumerate() {
        let shown = if leg.via().len() <= MOST_PASSED { leg.via() } else { &[] };
        let (mut from, mut rest) = (leg.from(), leg.cost());
        for &stop in shown {
            let cost = costs.direct(from, stop).unwrap_or(0);
            stations.push(Station { stop, number: None, cost, skipped: 0 });
            (from, rest) = (stop, rest.saturating_sub(cost));
        }
        // The return of a round trip leads to number 1 again.
        let number = Some((index + 1) % route.order().len() + 1);
        stations.push(Station {
            stop: leg.to(),
            number,
            cost: rest,
            skipped: leg.via().len() - shown.len(),
        });
    }
    stations
}

/// Rows run to the right and to the left in turn.
fn place(index: usize) -> Point {
    let (row, column) = (index / COLUMNS, index % COLUMNS);
    let column = if row.is_multiple_of(2) { column } else { COLUMNS - 1 - column };
    let step = (WIDTH - 2.0 * MARGIN) / (COLUMNS - 1) as f64;
    [MARGIN + column as f64 * step, TOP + 36.0 + row as f64 * ROW_HEIGHT]
}
