//! Times, loads and vehicles as the sheet has them. All of it is safe for a terminal.

use tercet_io::{counted, grouped, printable};
use tercet_stops::as_clock;
use tercet_stops::plan::TimeStyle;

use super::Answer;
use crate::wording::{Wording, gap};

impl Answer<'_> {
    pub(super) fn wording(&self) -> Wording<'_> {
        Wording::new(&self.problem.stops)
    }

    pub(super) fn stop(&self, stop: usize) -> String {
        self.wording().mention(stop)
    }

    pub(super) fn vehicle(&self, vehicle: usize) -> String {
        printable(&self.problem.vehicle_name(vehicle)).into_owned()
    }

    pub(super) fn has_loads(&self) -> bool {
        self.problem.rules.stops().iter().any(|stop| stop.demand > 0)
    }

    /// A time or a duration for a column: always with the same decimals, or to the second.
    pub(super) fn time_figure(&self, ticks: u64) -> String {
        let (units, scale) = (&self.problem.units, self.problem.units.time_scale);
        match units.style {
            TimeStyle::Seconds => as_clock(&scale.to_fixed(units.time(ticks), 0)),
            _ if scale.is_exact() => scale.to_fixed(units.time(ticks), scale.decimals()),
            _ => scale.to_fixed(units.time(ticks), scale.decimals().saturating_sub(3)),
        }
    }

    /// A time of day for a sentence: `8:30`, `8:30:12` or `42.5`.
    pub(super) fn time(&self, ticks: u64) -> String {
        let figure = self.time_figure(ticks);
        match self.problem.units.style {
            TimeStyle::Seconds => figure.strip_suffix(":00").unwrap_or(&figure).to_owned(),
            _ if figure.contains('.') => figure.trim_end_matches('0').trim_end_matches('.').into(),
            _ => figure,
        }
    }

    /// A duration for a sentence: `1 h 5 min`, `40 s` or `42.5`.
    pub(super) fn duration(&self, ticks: u64) -> String {
        let units = &self.problem.units;
        if units.style != TimeStyle::Seconds {
            return self.wording().with_unit(&self.time(ticks));
        }
        let seconds = units.time_scale.to_f64(units.time(ticks)).round() as u64;
        let parts = [(seconds / 3600, "h"), (seconds / 60 % 60, "min"), (seconds % 60, "s")];
        let parts =
            parts.iter().filter(|part| part.0 > 0).map(|(count, unit)| format!("{count} {unit}"));
        match parts.collect::<Vec<_>>().join(" ") {
            text if !text.is_empty() => text,
            _ if ticks > 0 => "under 1 s".into(),
            _ => "0 s".into(),
        }
    }

    /// A travel time for a sentence.
    pub(super) fn travel(&self, ticks: u64) -> String {
        self.wording().amount(self.problem.units.cost(ticks))
    }

    pub(super) fn load(&self, load: u64) -> String {
        let units = &self.problem.units;
        let unit = units.load_unit.as_ref().map(|unit| format!(" {unit}")).unwrap_or_default();
        format!("{}{unit}", units.load_scale.to_text(load))
    }

    /// The title, and the travel.
    pub(super) fn headline(&self) -> String {
        let travel = self.wording().total(self.problem.units.cost(self.plan.cost()));
        format!("{}: travel {travel}", self.title())
    }

    /// How many stops are served by how many vehicles.
    pub(super) fn title(&self) -> String {
        let (plan, fleet) = (self.plan, self.problem.rules.vehicles().len());
        let served: usize = plan.routes().iter().map(|route| route.visits().len()).sum();
        let stops = match plan.unserved().len() {
            0 => counted(served, "stop"),
            left => format!("{} of {}", grouped(served), counted(served + left, "stop")),
        };
        let vehicles = match plan.routes().len() {
            // With a vehicle for each stop, their number is no limit.
            used if used == fleet || fleet >= served + plan.unserved().len() => {
                counted(used, "vehicle")
            }
            used => format!("{} of {}", grouped(used), counted(fleet, "vehicle")),
        };
        format!("Plan for {stops} with {vehicles}")
    }

    /// Whether the plan is proven best, or else how far from best it can be.
    pub(super) fn verdict(&self) -> String {
        let (plan, units) = (self.plan, &self.problem.units);
        let (cost, bound) = (units.cost(plan.cost()), units.cost(plan.lower_bound()));
        let plans = if plan.unserved().is_empty() { "plan" } else { "plan for as many stops" };
        match gap(cost, bound) {
            _ if self.problem.is_optimal(plan) => "proven best".into(),
            _ if cost == bound => "the least for as many stops, but more may be possible".into(),
            Some(gap) => {
                let bound = self.wording().amount(bound);
                format!("not proven best: at most {gap} above it, as no {plans} is below {bound}")
            }
            None => "not proven best".into(),
        }
    }

    /// The plan's size, its travel and whether it is best, in one sentence.
    pub(super) fn summary(&self) -> String {
        format!("{}, {}.", self.headline(), self.verdict())
    }
}
