//! The choice of a scale, from how many costs there are of each size.

use tercet_route::max_cost;

use crate::Scale;
use crate::scale::{Outliers, shifted};

const MOST_EXACT_DIGITS: i32 = 15;
const DIGITS_OF_LARGEST: i32 = 10;
const DIGITS_OF_SMALLEST: i32 = 6;
/// Outliers have at least this many more digits before the point than any other cost.
const DIGITS_TO_OUTLIERS: i32 = 4;

/// The costs above 0 that have one number of digits before the point: 3 for 123.4, and -1 for 0.05.
#[derive(Clone, Copy, Default)]
pub(super) struct Decade {
    pub count: usize,
    /// The most that any of them has.
    pub decimals: i32,
}

#[derive(Default)]
pub(super) struct Census {
    /// The size of the first decade.
    least: i32,
    decades: Vec<Decade>,
}

impl Census {
    /// Counts the cost `digits` × 10^`exponent`.
    pub fn add(&mut self, digits: u64, exponent: i32) {
        if digits != 0 {
            let decade = self.decade(size(digits, exponent));
            *decade = Decade { count: decade.count + 1, decimals: decade.decimals.max(-exponent) };
        }
    }

    #[inline]
    pub fn decade(&mut self, size: i32) -> &mut Decade {
        if (size - self.least) as usize >= self.decades.len() {
            self.grow_to(size);
        }
        &mut self.decades[(size - self.least) as usize]
    }

    #[cold]
    fn grow_to(&mut self, size: i32) {
        let below = std::iter::repeat_n(Decade::default(), (self.least - size).max(0) as usize);
        self.decades.splice(..0, below);
        self.least = self.least.min(size);
        let length = self.decades.len().max((size - self.least) as usize + 1);
        self.decades.resize(length, Decade::default());
    }

    pub fn choose_scale(&self, stops: usize) -> Scale {
        let all = (self.least..).zip(self.decades.iter().copied());
        let all: Vec<(i32, Decade)> = all.filter(|(_, decade)| decade.count > 0).collect();
        let scale = scale_for(&all, stops);
        // The cheapest costs that could make a route are no outliers, nor any that follow closely.
        let mut roads = 0;
        let gap = all.windows(2).position(|pair| {
            roads += pair[0].1.count;
            roads + 1 >= stops && pair[1].0 - pair[0].0 >= DIGITS_TO_OUTLIERS
        });
        let Some(last) = gap.filter(|_| scale.is_coarse) else { return scale };
        let finer = scale_for(&all[..=last], stops);
        let outliers = Some(Outliers { power: all[last + 1].0 - 1, decimals: scale.decimals });
        if finer.decimals > scale.decimals { Scale { outliers, ..finer } } else { scale }
    }
}

/// `decades` rise, each with its size.
fn scale_for(decades: &[(i32, Decade)], stops: usize) -> Scale {
    let needed = decades.iter().map(|(_, decade)| decade.decimals).max().unwrap_or(0);
    if needed == 0 {
        return Scale::WHOLE;
    }
    let (smallest, largest) = (decades[0].0, decades[decades.len() - 1].0);
    let fitting = max_cost(stops).max(1).ilog10() as i32 - largest;
    let wanted = match needed <= MOST_EXACT_DIGITS - largest {
        true if needed <= fitting => needed,
        _ => (DIGITS_OF_LARGEST - largest).max(DIGITS_OF_SMALLEST - smallest),
    };
    let decimals = wanted.min(fitting).clamp(0, needed);
    let is_exact = decimals == needed;
    let is_coarse = !is_exact && decimals + smallest < DIGITS_OF_SMALLEST;
    Scale { decimals: decimals as u32, is_exact, is_coarse, outliers: None }
}

/// The cost `digits` × 10^`exponent` in units of `scale`, unless that is above `limit`.
#[inline]
pub(super) fn to_units(digits: u64, exponent: i32, scale: Scale, limit: u64) -> Option<u64> {
    let (mark, decimals) = match scale.outliers {
        Some(outliers) if digits != 0 && size(digits, exponent) > outliers.power => {
            (Outliers::MARK, outliers.decimals)
        }
        _ => (0, scale.decimals),
    };
    let units = shifted(digits, exponent + decimals as i32).filter(|&units| units <= limit)?;
    Some(mark + units)
}

fn size(digits: u64, exponent: i32) -> i32 {
    digits.ilog10() as i32 + 1 + exponent
}
