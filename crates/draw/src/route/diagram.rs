//! The route as a line of stations, for stops that have no positions.

use super::Answer;
use crate::page::{LINE, Page, START, TOP};
use crate::stations::{self, MOST_STATIONS, Station};

/// A leg that passes more stops than this is drawn as one dashed line.
const MOST_PASSED: usize = 3;

/// Returns the height of the page.
pub(super) fn draw(page: &mut Page, answer: &Answer<'_>) -> f64 {
    let all = stations_of(answer);
    let shown = all.len().min(MOST_STATIONS);
    let bottom = stations::draw(page, TOP, &all[..shown]);
    stations::note_rest(page, bottom, all.len() - shown);
    bottom
}

fn stations_of(answer: &Answer<'_>) -> Vec<Station> {
    let (Answer { route, costs, .. }, wording) = (answer, answer.wording());
    let station = |stop, number: Option<usize>, cost, skipped| Station {
        name: wording.mention(stop),
        badge: number
            .map(|number| (number.to_string(), if number == 1 { START } else { LINE }.into())),
        cost: wording.amount(cost),
        skipped,
        caption: String::new(),
    };
    let start = route.order().iter().take(1);
    let mut stations: Vec<Station> = start.map(|&stop| station(stop, Some(1), 0, 0)).collect();
    for (index, leg) in route.legs().iter().enumerate() {
        let shown = if leg.via().len() <= MOST_PASSED { leg.via() } else { &[] };
        let (mut from, mut rest) = (leg.from(), leg.cost());
        for &stop in shown {
            let cost = costs.direct(from, stop).unwrap_or(0);
            stations.push(station(stop, None, cost, 0));
            (from, rest) = (stop, rest.saturating_sub(cost));
        }
        // The return of a round trip leads to number 1 again.
        let number = Some((index + 1) % route.order().len() + 1);
        stations.push(station(leg.to(), number, rest, leg.via().len() - shown.len()));
    }
    stations
}
