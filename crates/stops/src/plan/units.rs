//! The units in which the engine's times and loads are whole numbers.
//!
//! A *tick* is the longest time of which a unit of cost and every time of the sheet are multiples.
//! With costs in tenths of a minute and a window from 8:30:20, that is 2 seconds.

use tercet_io::{Input, Result, counted};
use tercet_plan::{MAX_LOAD, MAX_TIME};
use tercet_table::Number;

use super::travel::{longest, stretch};
use crate::limits::{check_table_size, empty_matrix};
use crate::scale::shifted;
use crate::written::{Notation, Time};
use crate::{NO_ROAD, Scale, Stops, Trips, Unit, as_clock};

/// A time or a load keeps so many decimals, and a time also as many as the costs have.
const MOST_DECIMALS: u32 = 6;

/// What the engine's numbers stand for.
#[derive(Clone, Debug)]
pub struct Units {
    /// What the times are.
    pub style: TimeStyle,
    /// The unit of [`Self::time`].
    pub time_scale: Scale,
    /// The unit of the engine's loads.
    pub load_scale: Scale,
    /// What the loads measure, if the sheet says so.
    pub load_unit: Option<String>,
    ticks_in_cost: u64,
    time_in_tick: u64,
    /// The seconds in a bare number, if times are seconds.
    bare_seconds: u32,
}

/// What times are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeStyle {
    /// There are none: the costs are distances, say, and no rule has a time.
    Untimed,
    /// In the unit of the costs.
    Plain,
    /// Seconds from midnight, or from the start.
    Seconds,
}

impl Units {
    /// Finds the tick, and puts `trips` in ticks. A unit of cost has so many `seconds`, if known.
    pub(super) fn new(
        input: &Input,
        stops: &mut Stops,
        trips: &mut Trips,
        seconds: Option<u32>,
        times: &[Time],
    ) -> Result<Self> {
        let is_foreign = |time: &Time| match time.notation {
            Notation::Bare => false,
            notation => Some(notation) != seconds.map(Notation::Unit),
        };
        let (style, cost_seconds) = match seconds {
            Some(seconds) if seconds == 1 || times.iter().any(is_foreign) => {
                (TimeStyle::Seconds, seconds)
            }
            None if times.is_empty() && (stops.unit != Unit::Unknown) => (TimeStyle::Untimed, 1),
            _ => (TimeStyle::Plain, 1),
        };
        let mut units = Self {
            style,
            time_scale: Scale::WHOLE,
            load_scale: Scale::WHOLE,
            load_unit: None,
            ticks_in_cost: 1,
            time_in_tick: 1,
            bare_seconds: if seconds == Some(1) { 60 } else { cost_seconds },
        };
        let needed = times.iter().map(|time| time.value.decimals()).max().unwrap_or(0);
        let (given, longest) = (stops.scale.decimals, longest(trips));
        // Where the finest scale is too fine for the largest time, it loses digits until all fit.
        let mut kept = given.max(needed.min(MOST_DECIMALS));
        loop {
            units.time_scale = Scale { decimals: kept, ..stops.scale };
            let cost = u128::from(cost_seconds) * 10_u128.pow(kept.saturating_sub(given));
            let fine = || times.iter().map(|&time| units.fine(time));
            let (tick, latest) = (fine().fold(cost, gcd), fine().max().unwrap_or(0));
            let longest = shifted(longest, kept.min(given) as i32 - given as i32).unwrap_or(0);
            let largest = latest.max(u128::from(longest) * cost) / tick;
            if largest <= u128::from(MAX_TIME) || kept == 0 {
                (units.ticks_in_cost, units.time_in_tick) = ((cost / tick) as u64, tick as u64);
                break;
            }
            kept -= 1;
        }
        // The last digits of a computed distance were never the user's.
        let given_digits =
            if matches!(trips, Trips::Points(..)) { given.min(MOST_DECIMALS) } else { given };
        if kept < needed || kept < given_digits {
            let decimals = counted(kept, "decimal");
            input.note(format_args!(
                "the times have too many digits, and are rounded to {decimals}"
            ));
        }
        if kept < given {
            stops.scale = Scale::coarse(kept);
        }
        units.rescale(input, stops.count, trips, stops.scale.decimals as i32 - given as i32)?;
        Ok(units)
    }

    /// Shifts the costs by a `power` of ten, and then puts them in ticks.
    fn rescale(&self, input: &Input, count: usize, trips: &mut Trips, power: i32) -> Result<()> {
        let ticks = self.ticks_in_cost;
        let convert = |cost| shifted(cost, power).unwrap_or(cost).saturating_mul(ticks);
        if (power, ticks) == (0, 1) || stretch(trips, 10_f64.powi(power) * ticks as f64, convert) {
            return Ok(());
        }
        // TSPLIB's distances are whole numbers first, so only a table can hold them in finer ticks.
        check_table_size(count as u64, |cause| input.error(cause))?;
        let costs = trips.clone().into_costs(count).map_err(|error| input.error(error))?;
        let mut matrix = empty_matrix(input, count)?;
        for (index, cost) in matrix.iter_mut().enumerate() {
            *cost = costs.direct(index / count, index % count).map_or(NO_ROAD, convert);
        }
        *trips = Trips::Matrix(matrix);
        Ok(())
    }

    /// Finds the unit of the loads. A capacity may be as large as it likes.
    pub(super) fn fit_loads(&mut self, input: &Input, demands: &[Number], capacities: &[Number]) {
        let needed =
            demands.iter().chain(capacities).map(|load| load.decimals()).max().unwrap_or(0);
        let fits = |&decimals: &u32| {
            demands.iter().all(|&load| whole(load, 1, decimals) <= u128::from(MAX_LOAD))
        };
        let kept = (0..=needed.min(MOST_DECIMALS)).rfind(fits).unwrap_or(0);
        if kept < needed {
            let decimals = counted(kept, "decimal");
            input.note(format_args!(
                "the loads have too many digits, and are rounded to {decimals}"
            ));
        }
        self.load_scale = Scale::exact(kept);
    }

    /// A time in units of [`Self::time_scale`].
    fn fine(&self, time: Time) -> u128 {
        let factor = match time.notation {
            _ if self.style != TimeStyle::Seconds => 1,
            Notation::Bare => self.bare_seconds,
            Notation::Clock => 1,
            Notation::Unit(seconds) => seconds,
        };
        whole(time.value, factor, self.time_scale.decimals)
    }

    pub(super) fn ticks(&self, time: Time) -> u64 {
        (self.fine(time) / u128::from(self.time_in_tick)).try_into().unwrap_or(u64::MAX)
    }

    pub(super) fn load(&self, load: Number) -> u64 {
        whole(load, 1, self.load_scale.decimals).try_into().unwrap_or(u64::MAX)
    }

    /// A time of the engine, in units of [`Self::time_scale`].
    pub fn time(&self, ticks: u64) -> u64 {
        ticks.saturating_mul(self.time_in_tick)
    }

    /// A time of the engine for a spreadsheet: seconds as `h:mm:ss`.
    pub(super) fn cell(&self, ticks: u64) -> String {
        match self.style {
            TimeStyle::Untimed => String::new(),
            TimeStyle::Plain => self.time_scale.to_text(self.time(ticks)),
            TimeStyle::Seconds => as_clock(&self.time_scale.to_fixed(self.time(ticks), 0)),
        }
    }

    /// A travel time of the engine, or a bound on one, in units of [`Stops::scale`].
    pub fn cost(&self, ticks: u64) -> u64 {
        ticks.div_ceil(self.ticks_in_cost)
    }
}

/// `number` × `factor` × 10^`decimals`, to the nearest whole number, or as large as can be.
fn whole(number: Number, factor: u32, decimals: u32) -> u128 {
    let (digits, exponent) = number.digits_and_exponent();
    let (size, power) = (u128::from(digits) * u128::from(factor), exponent + decimals as i32);
    match 10_u128.checked_pow(power.unsigned_abs()) {
        shift if power >= 0 => size.saturating_mul(shift.unwrap_or(u128::MAX)),
        Some(divisor) => (size + divisor / 2) / divisor,
        None => 0,
    }
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
