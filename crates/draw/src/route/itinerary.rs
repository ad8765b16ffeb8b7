//! The route as a list to follow.

use tercet_io::{counted, printable};
use tercet_stops::Format;

use super::Answer;
use crate::credit;
use crate::lists::columns;

impl Answer<'_> {
    /// A line for each stop with the leg that leads to it, then the total and whether it is best.
    pub fn itinerary(&self) -> String {
        let wording = self.wording();
        let heading = match (&self.stops.names, self.stops.format) {
            (Some(_), _) => "stop",
            (None, Format::Tsplib) => "stop (from 0: the file's node 1 is stop 0)",
            (None, _) => "stop (from 0)",
        };
        let mut rows = vec![["#", "leg", "so far", heading].map(String::from).to_vec()];
        let start = self.route.order().first().map(|&start| self.address(start));
        rows.push(vec!["1".into(), String::new(), String::new(), start.unwrap_or_default()]);
        let mut so_far = 0;
        for (index, leg) in self.route.legs().iter().enumerate() {
            so_far += leg.cost();
            let mut stop = self.address(leg.to());
            if !leg.via().is_empty() {
                stop += &format!("  (via {})", wording.list(leg.via(), " → "));
            }
            let is_return = index + 1 == self.route.order().len();
            let number = if is_return { "back".into() } else { (index + 2).to_string() };
            rows.push(vec![number, wording.figure(leg.cost()), wording.figure(so_far), stop]);
        }
        let credit = credit::line(self.tracks, &[self.route.walk()]);
        format!("{}\n{}\n{credit}", columns(&rows), self.summary())
    }

    /// The kind of route, its total and whether it is best, in one sentence.
    pub(super) fn summary(&self) -> String {
        let verdict = self.wording().verdict(self.route.cost(), self.route.lower_bound());
        format!("{}, {verdict}.", self.headline())
    }

    pub(super) fn headline(&self) -> String {
        format!("{}: total {}", self.title(), self.wording().total(self.route.cost()))
    }

    pub(super) fn title(&self) -> String {
        let kind = if self.is_round_trip() { "Round trip" } else { "Route" };
        let stops = counted(self.route.order().len(), self.wording().noun());
        format!("{kind} through {stops}")
    }

    fn address(&self, stop: usize) -> String {
        match self.stops.streets.get(stop).filter(|street| !street.is_empty()) {
            Some(street) => format!("{}, {}", self.wording().name(stop), printable(street)),
            None => self.wording().name(stop),
        }
    }
}
