//! Why a stop is left out, in the terms of its sheet.

use tercet_io::{counted, quoted};
use tercet_plan::{Reason, Unserved};
use tercet_stops::Role;

use super::Answer;
use crate::lists::section;

const MOST_LISTED: usize = 100;

impl Answer<'_> {
    /// A reason for each stop that is left out, in their order.
    pub fn reasons(&self) -> Vec<String> {
        self.plan.unserved().iter().map(|unserved| self.reason(unserved)).collect()
    }

    /// The stops that are left out with their reasons, if there are any.
    pub fn omissions(&self) -> Option<String> {
        let unserved = self.plan.unserved();
        let lines =
            unserved.iter().map(|out| format!("{}: {}", self.stop(out.stop()), self.reason(out)));
        let verb = if unserved.len() == 1 { "is" } else { "are" };
        let heading = format!("{} {verb} not served", counted(unserved.len(), "stop"));
        (!unserved.is_empty()).then(|| section(&heading, lines, MOST_LISTED, "more stop"))
    }

    fn reason(&self, unserved: &Unserved) -> String {
        let stop = &self.problem.rules.stops()[unserved.stop()];
        let needs = |other: usize| match stop.pickup == Some(other) {
            true => {
                format!("its load comes from {}{}", self.stop(other), self.source(Role::Pickup))
            }
            false => format!("it must follow {}{}", self.stop(other), self.source(Role::After)),
        };
        let cause = match *unserved.reason() {
            Reason::Unreachable => "no road leads there from where a vehicle starts".into(),
            Reason::NoWayBack => "no road leads from there to where a vehicle ends".into(),
            Reason::TooHeavy { capacity } => format!(
                "it needs {}{}, but no vehicle that could serve it carries more than {}",
                self.load(stop.demand),
                self.source(Role::Demand),
                self.load(capacity)
            ),
            Reason::TooLate { earliest, after } => format!(
                "it closes at {}{}, but no vehicle can be there before {}{}",
                self.time(stop.close.unwrap_or_default()),
                self.source(Role::Close),
                self.time(earliest),
                after
                    .map(|other| format!(", as {} comes first", self.stop(other)))
                    .unwrap_or_default()
            ),
            Reason::OutOfShift { earliest, latest } => format!(
                "a vehicle that serves it cannot finish before {}, but its day ends at {}",
                self.time(earliest),
                self.time(latest)
            ),
            Reason::NeedsImpossible { stop } => format!("{}, which no plan can serve", needs(stop)),
            Reason::NeedsUnserved { stop } => format!("{}, which is left out", needs(stop)),
            _ if self.plan.serves_most() => {
                "there is no room for it beside the others: no plan serves more stops".into()
            }
            _ => "no room was found for it; a longer search or another vehicle may help".into(),
        };
        if unserved.reason().is_impossible() { format!("impossible: {cause}") } else { cause }
    }

    /// The heading that a rule stands under, in brackets, unless that is the role's own name.
    fn source(&self, role: Role) -> String {
        let heading = self.problem.heading(role).filter(|&heading| heading != role.name());
        heading.map(|heading| format!(" ({})", quoted(heading))).unwrap_or_default()
    }
}
