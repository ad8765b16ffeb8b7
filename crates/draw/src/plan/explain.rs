//! Which rules shape the plan: those that forbid a shorter one, the windows, and the loads.

use std::cmp::Reverse;

use tercet_plan::{Binding, Route, Rule, Visit, bindings};

use super::{Answer, day};
use crate::lists::section;

const MOST_RULES: usize = 15;
const MOST_STOPS: usize = 8;
const MOST_VEHICLES: usize = 30;

impl Answer<'_> {
    /// The rules that bind, the tightest windows, the waits, and how full each vehicle is. It ends
    /// with a line break.
    pub fn explanation(&self) -> String {
        let parts = [
            Some(self.binding_rules()),
            self.tight_windows(),
            self.waits(),
            self.use_of_vehicles(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn binding_rules(&self) -> String {
        let found = bindings(&self.problem.costs, &self.problem.rules, self.plan);
        if found.is_empty() {
            return "No rule alone keeps a stop from a place that would save travel.\n".into();
        }
        let lines = found.iter().map(|binding| self.binding(binding));
        section("Rules that stand in the way of a shorter plan", lines, MOST_RULES, "more rule")
    }

    fn binding(&self, binding: &Binding) -> String {
        let (rules, excess) = (&self.problem.rules, binding.excess);
        let (rule, breach) = match binding.rule {
            Rule::Close { stop } => {
                let close = self.time(rules.stops()[stop].close.unwrap_or_default());
                let breach = format!("be {} late", self.duration(excess));
                (format!("{} closes at {close}", self.stop(stop)), breach)
            }
            Rule::Shift { vehicle } => {
                let end = self.time(rules.latest_end(vehicle).unwrap_or_default());
                let breach = format!("end {} late", self.duration(excess));
                (format!("{} must finish by {end}", self.vehicle(vehicle)), breach)
            }
            Rule::Capacity { vehicle } => {
                let capacity = self.load(rules.vehicles()[vehicle].capacity.unwrap_or_default());
                let breach = format!("be {} over", self.load(excess));
                (format!("{} carries at most {capacity}", self.vehicle(vehicle)), breach)
            }
            Rule::Order { stop, other } => (
                format!("{} must follow {}", self.stop(stop), self.stop(other)),
                "break that".into(),
            ),
            _ => ("A rule".into(), "break it".into()),
        };
        let on = match rules.vehicles().len() {
            1 => String::new(),
            _ => format!(" on {}", self.vehicle(binding.vehicle)),
        };
        let (stop, after) = (self.stop(binding.stop), self.stop(binding.after));
        let saving = self.duration(binding.saving);
        format!("{rule}: {stop} after {after}{on} would save {saving}, but {breach}")
    }

    fn visits(&self) -> impl Iterator<Item = &Visit> {
        self.plan.routes().iter().flat_map(Route::visits)
    }

    fn tight_windows(&self) -> Option<String> {
        let close = |visit: &Visit| self.problem.rules.stops()[visit.stop()].close;
        let mut closing: Vec<_> = self.visits().filter_map(|at| Some((close(at)?, at))).collect();
        closing.sort_by_key(|(close, visit)| close - visit.start());
        closing.truncate(MOST_STOPS);
        let lines = closing.iter().map(|&(close, visit)| {
            let (stop, start) = (self.stop(visit.stop()), self.time(visit.start()));
            match close - visit.start() {
                0 => format!("{stop} is served at {start}, just as it closes"),
                spare => {
                    let (spare, close) = (self.duration(spare), self.time(close));
                    format!("{stop} is served at {start}, {spare} before it closes at {close}")
                }
            }
        });
        let heading = "The windows with the least time to spare";
        (!closing.is_empty()).then(|| section(heading, lines, MOST_STOPS, "more stop"))
    }

    fn waits(&self) -> Option<String> {
        let mut waits: Vec<&Visit> = self.visits().filter(|visit| visit.wait() > 0).collect();
        waits.sort_by_key(|visit| Reverse(visit.wait()));
        let lines = waits.iter().map(|visit| {
            let (stop, wait) = (self.stop(visit.stop()), self.duration(visit.wait()));
            format!("{wait} at {stop}, which opens at {}", self.time(visit.start()))
        });
        let total = self.duration(waits.iter().map(|visit| visit.wait()).sum());
        let heading = format!("Waiting, {total} in all");
        (!waits.is_empty()).then(|| section(&heading, lines, MOST_STOPS, "more stop"))
    }

    fn use_of_vehicles(&self) -> Option<String> {
        let (rules, is_timed, has_loads) =
            (&self.problem.rules, self.problem.has_times(), self.has_loads());
        let lines = self.plan.routes().iter().map(|route| {
            let peak = day::peak_load(route);
            let load = has_loads.then(|| match rules.vehicles()[route.vehicle()].capacity {
                Some(capacity) if capacity > 0 => {
                    let percent = u128::from(peak) * 100 / u128::from(capacity);
                    let (peak, capacity) = (self.load(peak), self.load(capacity));
                    format!("carries up to {peak} of {capacity} ({percent}%)")
                }
                _ => format!("carries up to {}", self.load(peak)),
            });
            let end = day::finish(route);
            let hours = is_timed.then(|| {
                let spare = rules.latest_end(route.vehicle()).map(|latest| latest - end);
                let spare = spare.map(|spare| format!(", with {} to spare", self.duration(spare)));
                let (from, to) = (self.time(route.start().leave()), self.time(end));
                format!("is out from {from} to {to}{}", spare.unwrap_or_default())
            });
            let facts: Vec<String> = load.into_iter().chain(hours).collect();
            format!("{} {}", self.vehicle(route.vehicle()), facts.join(" and "))
        });
        let is_told = (is_timed || has_loads) && lines.len() > 0;
        is_told.then(|| section("The vehicles", lines, MOST_VEHICLES, "more vehicle"))
    }
}
