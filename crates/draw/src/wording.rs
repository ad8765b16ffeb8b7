//! Stops and costs as a reader wants them.

use tercet_io::{grouped, printable};
use tercet_stops::{Format, Stops, Unit, as_clock};

use crate::rounded;

/// Words for the stops and costs of one input. All that it returns is safe for a terminal.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    stops: &'a Stops,
}

impl<'a> Wording<'a> {
    /// The wording for `stops`.
    pub fn new(stops: &'a Stops) -> Self {
        Self { stops }
    }

    /// The name of a stop, or its index.
    pub(crate) fn name(self, stop: usize) -> String {
        printable(&self.stops.name(stop)).into_owned()
    }

    /// A stop as a sentence calls it: `Mill`, `stop 3` or `planet 3`.
    pub fn mention(self, stop: usize) -> String {
        let name = self.name(stop);
        match name.bytes().all(|byte| byte.is_ascii_digit()) {
            true => format!("{} {name}", self.noun()),
            false => name,
        }
    }

    /// What the input calls a stop.
    pub(crate) fn noun(self) -> &'static str {
        if self.stops.format == Format::Puzzle { "planet" } else { "stop" }
    }

    /// Stops with `joint` between them. The middle of a long list is left out.
    pub(crate) fn list(self, stops: &[usize], joint: &str) -> String {
        const LONGEST: usize = 12;
        const AT_EACH_END: usize = 3;
        let names = |stops: &[usize]| {
            stops.iter().map(|&stop| self.name(stop)).collect::<Vec<_>>().join(joint)
        };
        if stops.len() <= LONGEST {
            return names(stops);
        }
        let (first, last) = (&stops[..AT_EACH_END], &stops[stops.len() - AT_EACH_END..]);
        let between = grouped(stops.len() - 2 * AT_EACH_END);
        format!("{}{joint}[{between} more]{joint}{}", names(first), names(last))
    }

    /// A cost for a column: always with the same decimals, and without its unit.
    pub(crate) fn figure(self, cost: u64) -> String {
        let scale = self.stops.scale;
        // A computed cost has three more decimals than a reader cares for.
        let decimals = scale.decimals().saturating_sub(if scale.is_exact() { 0 } else { 3 });
        let figure = scale.to_fixed(cost, decimals);
        if self.stops.unit == Unit::Clock { as_clock(&figure) } else { figure }
    }

    /// A cost for a sentence, with its unit.
    pub fn amount(self, cost: u64) -> String {
        let figure = self.figure(cost);
        let figure = match figure.contains('.') {
            true => figure.trim_end_matches('0').trim_end_matches('.'),
            false => &figure,
        };
        self.with_unit(figure)
    }

    pub(crate) fn with_unit(self, figure: &str) -> String {
        match &self.stops.unit {
            Unit::Named(unit) => format!("{figure} {}", printable(unit)),
            _ => figure.to_owned(),
        }
    }

    /// As [`Self::amount`], followed by a handier unit where there is one.
    pub(crate) fn total(self, cost: u64) -> String {
        let (amount, size) = (self.amount(cost), self.stops.scale.to_f64(cost));
        match &self.stops.unit {
            Unit::Named(unit) if unit == "s" && size >= 60.0 => {
                format!("{amount} ({})", as_clock(&self.stops.scale.to_fixed(cost, 0)))
            }
            Unit::Named(unit) if unit == "m" && size >= 1000.0 => {
                format!("{amount} ({:.1} km)", size / 1000.0)
            }
            _ => amount,
        }
    }

    /// A cost for a driver: times and lengths are rounded, in the handiest unit.
    pub(crate) fn rounded(self, cost: u64) -> String {
        let size = self.stops.scale.to_f64(cost);
        match &self.stops.unit {
            Unit::Clock => rounded::span(size),
            Unit::Named(unit) if unit == "s" => rounded::span(size),
            Unit::Named(unit) if unit == "m" => rounded::length(size),
            _ => self.amount(cost),
        }
    }

    /// Whether a route of `cost` is proven best, or else how far from best it can be.
    pub fn verdict(self, cost: u64, lower_bound: u64) -> String {
        if cost == lower_bound {
            return "proven best".into();
        }
        let Some(gap) = gap(cost, lower_bound) else { return "not proven best".into() };
        let bound = self.amount(lower_bound);
        format!("not proven best: at most {gap} above it, as no route is below {bound}")
    }
}

/// How far `cost` is above `lower_bound`, in percent and rounded up; `None` without a bound.
pub fn gap(cost: u64, lower_bound: u64) -> Option<String> {
    let excess = u128::from(cost.saturating_sub(lower_bound));
    let hundredths = (lower_bound > 0).then(|| (excess * 10_000).div_ceil(lower_bound.into()))?;
    Some(format!("{}.{:02}%", hundredths / 100, hundredths % 100))
}
