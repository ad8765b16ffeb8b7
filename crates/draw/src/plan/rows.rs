//! A vehicle's day as the rows of a page's timetable.

use tercet_plan::{Route, Visit};
use tercet_stops::plan::TimeStyle;

use super::Answer;
use super::map::DEPOT;
use crate::html::{Leg, Row};
use crate::page::INK;
use crate::rounded;

impl Answer<'_> {
    pub(super) fn rows<'r>(&self, route: &'r Route) -> Vec<Row<'r>> {
        let (start, units) = (route.start(), &self.problem.units);
        let depot = |visit: &Visit, time: u64, remark: &str| Row {
            stop: visit.stop(),
            mark: DEPOT.into(),
            colour: Some(INK),
            time: [self.moment(time), remark.into()],
            ..Row::default()
        };
        let load = only_if(start.load() > 0, format!("load {}", self.load(start.load())));
        let mut rows =
            vec![Row { load: [load, String::new()], ..depot(start, start.leave(), "leave") }];
        for (number, (before, visit)) in (1..).zip(route.timetable().zip(route.timetable().skip(1)))
        {
            let leg =
                Leg { from: before.stop(), via: visit.via(), cost: units.cost(visit.travel()) };
            let row = match number <= route.visits().len() {
                true => self.service(route, number, before, visit),
                false => depot(visit, visit.arrive(), "arrive"),
            };
            rows.push(Row { leg: Some(leg), ..row });
        }
        rows
    }

    fn service(&self, route: &Route, number: usize, before: &Visit, visit: &Visit) -> Row<'static> {
        let rules = &self.problem.rules.stops()[visit.stop()];
        let wait =
            format!("arrive {}, wait {}", self.minute(visit.arrive()), self.span(visit.wait()));
        let window = match (rules.open, rules.close.map(|close| self.time(close))) {
            (0, None) => String::new(),
            (0, Some(close)) => format!("by {close}"),
            (open, None) => format!("from {}", self.time(open)),
            (open, Some(close)) => format!("{}–{close}", self.time(open)),
        };
        let stay = only_if(rules.service > 0, format!("stay {}", self.duration(rules.service)));
        Row {
            stop: visit.stop(),
            mark: number.to_string(),
            time: [self.moment(visit.start()), only_if(visit.wait() > 0, wait)],
            window: [window, stay],
            load: self.loading(route, before, visit),
            ..Row::default()
        }
    }

    /// What to unload and to load, and for whom.
    fn loading(&self, route: &Route, before: &Visit, visit: &Visit) -> [String; 2] {
        let rules = self.problem.rules.stops();
        let unloaded = rules[visit.stop()].demand;
        let loaded = (visit.load() + unloaded).saturating_sub(before.load());
        let (mut moves, mut remark) =
            (Vec::new(), format!("then {} on board", self.load(visit.load())));
        if unloaded > 0 {
            moves.push(format!("unload {}", self.load(unloaded)));
        }
        if loaded > 0 {
            moves.push(format!("load {}", self.load(loaded)));
            let mut receivers = route.stops();
            receivers.retain(|&stop| rules[stop].pickup == Some(visit.stop()));
            remark = format!("for {}, {remark}", self.wording().list(&receivers, ", "));
        }
        [moves.join(", "), only_if(!moves.is_empty(), remark)]
    }

    /// The time of day, or the travel so far if no rule has a time.
    fn moment(&self, ticks: u64) -> String {
        match self.problem.has_times() {
            true => self.minute(ticks),
            false => self.wording().rounded(self.problem.units.cost(ticks)),
        }
    }

    /// A time of day as a clock shows it, without its seconds.
    pub(super) fn minute(&self, ticks: u64) -> String {
        let minutes = self.seconds(ticks).map(|seconds| (seconds / 60.0) as u64);
        minutes.map_or_else(|| self.time(ticks), |m| format!("{}:{:02}", m / 60, m % 60))
    }

    fn span(&self, ticks: u64) -> String {
        self.seconds(ticks).map_or_else(|| self.duration(ticks), rounded::span)
    }

    fn seconds(&self, ticks: u64) -> Option<f64> {
        let units = &self.problem.units;
        (units.style == TimeStyle::Seconds).then(|| units.time_scale.to_f64(units.time(ticks)))
    }
}

pub(super) fn only_if(is_shown: bool, text: String) -> String {
    if is_shown { text } else { String::new() }
}
