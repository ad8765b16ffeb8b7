//! Tells whether values on arcs are a blend of systems of disjoint paths.
//!
//! The least amount of such systems that covers the values is a linear programme, with a row for
//! each arc. The primal simplex method solves it, and the diagram finds each column that enters.
//! If the amount is over 1, the duals are weights under which the values outweigh every system.

use super::diagram::Diagram;

const TOLERANCE: f64 = 1e-5;
/// The pivots for each arc after which it gives up.
const PATIENCE: usize = 30;
/// Columns are first sought this far from the duals towards the best weights so far, which keeps
/// the duals from swinging (Wentges 1997).
const SMOOTHING: f64 = 0.8;

/// Weights under which no system weighs over 1, and `values` as much as they can, if over `enough`.
pub(super) fn separate(
    diagram: &mut Diagram,
    values: &[f64],
    enough: f64,
    work: &mut u64,
) -> Option<Vec<f64>> {
    let mut basis = Basis::of_single_arcs(values);
    let mut pricing = Pricing::new(diagram, values);
    for _ in 0..PATIENCE * values.len() {
        if basis.amount < enough {
            return None;
        }
        *work += (values.len() * values.len()) as u64;
        let duals = &basis.duals;
        let lowest = (0..duals.len()).min_by(|&a, &b| duals[a].total_cmp(&duals[b]))?;
        if duals[lowest] < -TOLERANCE {
            // The arc is better covered more than it needs.
            basis.enter(&[lowest], -1.0, 0.0)?;
        } else if let Some(system) = pricing.overweight_system(duals, work) {
            basis.enter(system, 1.0, 1.0)?;
        } else {
            return Some(basis.duals);
        }
    }
    None
}

struct Basis {
    /// By column, one for each arc.
    inverse: Vec<f64>,
    /// Of each basic variable.
    shares: Vec<f64>,
    duals: Vec<f64>,
    /// Of all systems together.
    amount: f64,
    column: Vec<f64>,
}

impl Basis {
    fn of_single_arcs(values: &[f64]) -> Self {
        const GOLDEN: f64 = 0.618_034;
        let size = values.len();
        let mut inverse = vec![0.0; size * size];
        inverse.iter_mut().step_by(size + 1).for_each(|entry| *entry = 1.0);
        // Each a little lower, so that no two shares reach zero at once.
        let lowered = |arc: usize| values[arc] * (1.0 - 1e-4 * (arc as f64 * GOLDEN).fract());
        let shares: Vec<f64> = (0..size).map(lowered).collect();
        let amount = shares.iter().sum();
        Self { inverse, shares, duals: vec![1.0; size], amount, column: vec![0.0; size] }
    }

    /// Brings in the variable that has this `entry` at each of `arcs`, and this `cost`.
    /// `None` if the arithmetic has broken down.
    fn enter(&mut self, arcs: &[usize], entry: f64, cost: f64) -> Option<()> {
        let Self { inverse, shares, duals, amount, column } = self;
        let size = duals.len();
        let gain = arcs.iter().map(|&arc| entry * duals[arc]).sum::<f64>() - cost;
        column.fill(0.0);
        for &arc in arcs {
            subtract(column, -entry, &inverse[arc * size..]);
        }
        let (mut leaving, mut step) = (None, f64::INFINITY);
        for (row, (&share, &rate)) in shares.iter().zip(&*column).enumerate() {
            if rate > 1e-7 && share + 1e-9 < step * rate {
                (leaving, step) = (Some(row), (share + 1e-9) / rate);
            }
        }
        let leaving = leaving?;
        let reciprocal = column[leaving].recip();
        let step = shares[leaving].max(0.0) * reciprocal;
        subtract(shares, step, column);
        shares[leaving] = step;
        *amount -= step * gain;
        for (line, dual) in inverse.chunks_exact_mut(size).zip(duals) {
            let factor = line[leaving] * reciprocal;
            if factor.abs() > 1e-12 {
                subtract(line, factor, column);
                line[leaving] = factor;
                *dual -= gain * factor;
            }
        }
        Some(())
    }
}

#[inline]
fn subtract(vector: &mut [f64], factor: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(entry, other)| *entry -= factor * other);
}

struct Pricing<'a> {
    diagram: &'a mut Diagram,
    values: &'a [f64],
    /// The best weights so far under which no system weighs over 1, and what `values` then weigh.
    centre: Vec<f64>,
    centre_weight: f64,
    weights: Vec<f32>,
    system: Vec<usize>,
}

impl<'a> Pricing<'a> {
    fn new(diagram: &'a mut Diagram, values: &'a [f64]) -> Self {
        let (centre, weights) = (vec![0.0; values.len()], vec![0.0; values.len()]);
        Self { diagram, values, centre, centre_weight: 0.0, weights, system: Vec::new() }
    }

    /// The arcs of a system that weighs over 1 under `duals`, if there is one.
    fn overweight_system(&mut self, duals: &[f64], work: &mut u64) -> Option<&[usize]> {
        for smoothing in [SMOOTHING, 0.0] {
            for (arc, weight) in self.weights.iter_mut().enumerate() {
                let blend = smoothing * self.centre[arc] + (1.0 - smoothing) * duals[arc].max(0.0);
                // Among equals, the arcs with most to cover.
                *weight = (blend + 1e-6 * self.values[arc]) as f32;
            }
            let heaviest = f64::from(self.diagram.heaviest(&self.weights));
            self.diagram.system(&self.weights, &mut self.system);
            *work += self.diagram.work();
            let scaled = self.weights.iter().map(|&weight| f64::from(weight) / heaviest);
            let weight =
                scaled.clone().zip(self.values).map(|(weight, value)| weight * value).sum();
            if weight > self.centre_weight {
                self.centre_weight = weight;
                self.centre.iter_mut().zip(scaled).for_each(|(centre, weight)| *centre = weight);
            }
            if self.system.iter().map(|&arc| duals[arc]).sum::<f64>() > 1.0 + TOLERANCE {
                return Some(&self.system);
            }
        }
        None
    }
}
