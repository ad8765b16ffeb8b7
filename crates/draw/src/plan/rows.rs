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
            vec![Row { load: [load, String::new()], ..depot(start, start.leave(), "departure") }];
        for (number, (before, visit)) in (1..).zip(route.timetable().zip(route.timetable().skip(1)))
        {
            let leg =
                Leg { from: before.stop(), via: visit.via(), cost: units.cost(visit.travel()) };
            let row = match number <= route.visits().len() {
                true => self.service(route, number, before, visit),
                false => depot(visit, visit.arrive(), "finish"),
            };
            rows.push(Row { leg: Some(leg), ..row });
        }
        rows
    }

    fn service(&self, route: &Route, number: usize, before: &Visit, visit: &Visit) -> Row<'static> {
        let rules = &self.problem.rules.stops()[visit.stop()];
        let window = match (rules.open, rules.close.map(|close| self.time(close))) {
            (0, None) => String::new(),
            (0, Some(close)) => format!("until {close}"),
            (open, None) => format!("from {}", self.time(open)),
            (open, Some(close)) => format!("{}–{close}", self.time(open)),
        };
        let stay = only_if(rules.service > 0, format!("stay {}", self.duration(rules.service)));
        Row {
            stop: visit.stop(),
            mark: number.to_string(),
            time: [self.moment(visit.start()), self.waiting(visit)],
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
        let minutes = self.minutes(ticks);
        minutes.map_or_else(|| self.time(ticks), |m| format!("{}:{:02}", m / 60, m % 60))
    }

    /// By the minutes that are shown, so that the arrival and the wait add up to the start.
    fn waiting(&self, visit: &Visit) -> String {
        let wait = match [visit.arrive(), visit.start()].map(|time| self.minutes(time)) {
            [Some(arrive), Some(start)] => {
                (start > arrive).then(|| rounded::span((start - arrive) as f64 * 60.0))
            }
            _ => (visit.wait() > 0).then(|| self.duration(visit.wait())),
        };
        let arrive = self.minute(visit.arrive());
        wait.map(|wait| format!("arrive {arrive}, wait {wait}")).unwrap_or_default()
    }

    /// The whole minutes of a time of day, if times are of a clock.
    fn minutes(&self, ticks: u64) -> Option<u64> {
        let units = &self.problem.units;
        (units.style == TimeStyle::Seconds)
            .then(|| units.time_scale.to_f64(units.time(ticks)) as u64 / 60)
    }
}

pub(super) fn only_if(is_shown: bool, text: String) -> String {
    if is_shown { text } else { String::new() }
}
