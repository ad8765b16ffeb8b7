//! How the answer comes about: the direct costs, the detours that beat them, and the walk.

use tercet_route::{Costs, Leg, Route};
use tercet_stops::{Format, Scale, Stops};

use super::Answer;
use crate::lists::{columns, section};

/// Up to this many stops, the table is shown and every detour is found.
const SMALL: usize = 12;
const MOST_DETOURS: usize = 20;
const MOST_LEGS: usize = 60;

/// A way between two stops through others.
struct Detour {
    walk: Vec<usize>,
    cost: u64,
}

/// [`Answer::explanation`] for the answer to a puzzle.
pub fn explain_puzzle(costs: &Costs, route: &Route) -> String {
    let stops = Stops::new(Format::Puzzle, costs.stops(), Scale::WHOLE);
    Answer { stops: &stops, costs, route, revisit: true, tracks: None }.explanation()
}

impl Answer<'_> {
    /// Which detours beat the direct trip, and the walk leg by leg. It ends with a line break.
    pub fn explanation(&self) -> String {
        let table = (self.stops.count <= SMALL).then(|| self.direct_table());
        let parts = table.into_iter().chain([self.detours(), self.legs(), self.conclusion()]);
        parts.collect::<Vec<_>>().join("\n")
    }

    fn direct_table(&self) -> String {
        let (wording, stops) = (self.wording(), 0..self.stops.count);
        let numbers = stops.clone().map(|to| to.to_string());
        let mut rows =
            vec![["  to".into()].into_iter().chain(numbers).chain([String::new()]).collect()];
        for from in stops.clone() {
            let cells = stops.clone().map(|to| match self.costs.direct(from, to) {
                _ if from == to => ".".into(),
                Some(cost) => wording.figure(cost),
                None => "-".into(),
            });
            let name = self.stops.names.as_ref().map(|_| wording.name(from)).unwrap_or_default();
            rows.push([format!("  from {from}")].into_iter().chain(cells).chain([name]).collect());
        }
        format!("The direct trips:\n{}", columns(&rows))
    }

    fn detours(&self) -> String {
        if self.tracks.is_none() && matches!(self.stops.format, Format::Places | Format::Points) {
            return "The costs are straight distances, so no detour beats a direct trip.\n".into();
        }
        let is_complete = self.revisit && self.stops.count <= SMALL;
        let mut detours = if is_complete { self.all_detours() } else { self.detours_taken() };
        let heading = match (detours.is_empty(), is_complete) {
            (true, true) => return "No detour beats a direct trip.\n".into(),
            (true, false) if !self.revisit => {
                return "No stop may be passed twice, so each leg is a direct trip.\n".into();
            }
            (true, false) => return "Each leg of this route is a direct trip.\n".into(),
            (false, true) => "Detours that beat the direct trip",
            (false, false) => "The detours of this route",
        };
        // Those that the route takes come first, so that a long list keeps them.
        let is_taken = |detour: &Detour| {
            is_complete
                && self.route.walk().windows(detour.walk.len()).any(|part| part == detour.walk)
        };
        detours.sort_by_key(|detour| !is_taken(detour));
        let wording = self.wording();
        let lines = detours.iter().map(|detour| {
            let direct = self.costs.direct(detour.walk[0], detour.walk[detour.walk.len() - 1]);
            let direct = direct.map_or("no direct road".into(), |cost| {
                format!("direct: {}", wording.amount(cost))
            });
            let (walk, cost) = (wording.list(&detour.walk, " → "), wording.amount(detour.cost));
            format!(
                "{walk} takes {cost} ({direct}){}",
                if is_taken(detour) { ", on the route" } else { "" }
            )
        });
        section(heading, lines, MOST_DETOURS, "more detour")
    }

    /// The cheapest way between each two stops, where that is not the direct trip (Floyd 1962).
    fn all_detours(&self) -> Vec<Detour> {
        let count = self.stops.count;
        let direct = |index: usize| {
            let (from, to) = (index / count, index % count);
            Some(Detour { walk: vec![from, to], cost: self.costs.direct(from, to)? })
        };
        let mut best: Vec<Option<Detour>> = (0..count * count).map(direct).collect();
        for middle in 0..count {
            for index in 0..count * count {
                let (from, to) = (index / count, index % count);
                if let (Some(first), Some(second)) =
                    (&best[from * count + middle], &best[middle * count + to])
                    && best[index]
                        .as_ref()
                        .is_none_or(|known| first.cost + second.cost < known.cost)
                {
                    let walk = [&first.walk[..], &second.walk[1..]].concat();
                    best[index] = Some(Detour { walk, cost: first.cost + second.cost });
                }
            }
        }
        best.into_iter().flatten().filter(|way| way.walk.len() > 2).collect()
    }

    fn detours_taken(&self) -> Vec<Detour> {
        let indirect = self.route.legs().iter().filter(|leg| !leg.via().is_empty());
        indirect.map(|leg| Detour { walk: walk_of(leg), cost: leg.cost() }).collect()
    }

    fn legs(&self) -> String {
        const MOST_TERMS: usize = 6;
        let (wording, mut so_far) = (self.wording(), 0);
        if self.route.legs().is_empty() {
            return "The route ends where it starts, without a trip.\n".into();
        }
        let lines = self.route.legs().iter().map(|leg| {
            so_far += leg.cost();
            let walk = walk_of(leg);
            let mut cost = wording.amount(leg.cost());
            if (1..MOST_TERMS).contains(&leg.via().len()) {
                let steps = walk.windows(2).filter_map(|step| self.costs.direct(step[0], step[1]));
                let terms: Vec<String> = steps.map(|cost| wording.amount(cost)).collect();
                cost = format!("{} = {cost}", terms.join(" + "));
            }
            format!(
                "{} takes {cost}; so far {}",
                wording.list(&walk, " → "),
                wording.amount(so_far)
            )
        });
        section("The walk, leg by leg", lines, MOST_LEGS, "more leg")
    }

    fn conclusion(&self) -> String {
        let (wording, route) = (self.wording(), self.route);
        if route.is_optimal() {
            let (noun, cost) = (wording.noun(), wording.amount(route.cost()));
            return format!("No other order of the {noun}s takes less than {cost}.\n");
        }
        format!("This order is {}.\n", wording.verdict(route.cost(), route.lower_bound()))
    }
}

fn walk_of(leg: &Leg) -> Vec<usize> {
    [&[leg.from()], leg.via(), &[leg.to()]].concat()
}
