//! Whether points lie on a grid, and how surely a table of numbers is a list of such points.

use std::collections::HashSet;

/// So many lines of a table are looked at.
pub(super) const SAMPLE: usize = 4096;

/// Evenly spaced coordinates, of which some may be absent.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub least: f64,
    /// 0 if there is one coordinate.
    pub step: f64,
    pub length: u64,
    /// How many of them occur.
    present: usize,
}

impl Axis {
    /// The axis whose step is the least gap between these finite coordinates, if all lie on it.
    pub fn through(coordinates: impl Iterator<Item = f64>) -> Option<Self> {
        /// Printed coordinates are rounded: this is how far one may lie off, in steps.
        const SLACK: f64 = 0.1;
        let distinct: HashSet<u64> = coordinates.map(f64::to_bits).collect();
        let mut values: Vec<f64> = distinct.into_iter().map(f64::from_bits).collect();
        values.sort_unstable_by(f64::total_cmp);
        let (least, span) = (*values.first()?, values.last()? - values.first()?);
        values.dedup_by(|next, last| *next - *last <= span * 1e-10);
        let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
        let (mut step, mut steps) = (gaps.reduce(f64::min).unwrap_or(0.0), 0.0);
        // Each coordinate makes the step more exact, so that rounding does not add up.
        for pair in values.windows(2) {
            steps += ((pair[1] - pair[0]) / step).round();
            step = (pair[1] - least) / steps;
        }
        let axis =
            Self { least, step, length: (steps as u64).saturating_add(1), present: values.len() };
        let is_on = |&at: &f64| (least + axis.index(at) as f64 * step - at).abs() <= SLACK * step;
        values.iter().all(is_on).then_some(axis)
    }

    pub fn index(&self, coordinate: f64) -> u64 {
        if self.step == 0.0 { 0 } else { ((coordinate - self.least) / self.step).round() as u64 }
    }
}

/// Whether the lines of a table are cells, each with its coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    No,
    Perhaps,
    Yes,
}

/// Judges the first lines of a table by the two columns that would be coordinates. For `Yes` they
/// must have an order or a regularity that cells of a grid would hardly have by chance.
pub(super) fn judge(points: &[[f64; 2]]) -> Verdict {
    let count = points.len();
    let distinct: HashSet<_> = points.iter().map(|point| point.map(f64::to_bits)).collect();
    if count < 4 || distinct.len() < count || !points.as_flattened().iter().all(|at| at.is_finite())
    {
        return Verdict::No;
    }
    let axes = [0, 1].map(|axis| Axis::through(points.iter().map(|point| point[axis])));
    // The cells of the grid that the points span, if that has rows and columns.
    let cells = match axes {
        [Some(x), Some(y)] if x.present.min(y.present) > 1 => x.length.saturating_mul(y.length),
        _ => u64::MAX,
    };
    let is_full = cells == count as u64;
    let fast = [0, 1].into_iter().find(|&fast| axes[fast].is_some() && is_scan(points, fast));
    let starts_over = fast.is_some_and(|fast| !runs_one_way(points, fast));
    // Eastings and northings seldom share a range, and two columns of one grid mostly do.
    let [xs, ys] = [0, 1].map(|axis| points.iter().map(move |point| point[axis]));
    let is_apart = xs.clone().reduce(f64::max) < ys.clone().reduce(f64::min)
        || ys.reduce(f64::max) < xs.reduce(f64::min);
    if fast.is_some() && (is_full || starts_over && count >= 8 || count == SAMPLE)
        || count >= 32 && cells <= 2 * count as u64
    {
        Verdict::Yes
    } else if fast.is_some() || is_full && count >= 6 || is_apart && count >= 8 || count == SAMPLE {
        Verdict::Perhaps
    } else {
        Verdict::No
    }
}

/// Whether the points come line by line, two or more on average, each line along the axis `fast`.
fn is_scan(points: &[[f64; 2]], fast: usize) -> bool {
    let lines = || points.chunk_by(|one, next| one[1 - fast] == next[1 - fast]);
    runs_one_way(points, 1 - fast)
        && 2 * lines().count() <= points.len()
        && lines().all(|line| runs_one_way(line, fast))
}

fn runs_one_way(points: &[[f64; 2]], axis: usize) -> bool {
    let values = || points.iter().map(|point| point[axis]);
    values().is_sorted() || values().rev().is_sorted()
}
