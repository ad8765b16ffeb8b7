//! What the simplex method keeps from one pivot to the next.

use fearless_simd::Level;

use super::bundles::Bundles;
use super::factor::Factor;
use super::sparse::Lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Optimal,
    /// The objective has passed the cutoff, or there is no solution at all.
    CutOff,
    /// The pivots or the time ran out, or the arithmetic broke down.
    Unfinished,
}

/// A programme of fixed shape. Its variables are the columns, then the rows.
pub(crate) struct Simplex {
    pub(super) level: Level,
    pub(super) rows: Lines,
    /// A line for every variable: that of a row is minus the unit vector.
    pub(super) columns: Lines,
    /// The columns that could enter when the basis was last factored.
    pub(super) bundles: Bundles,
    pub(super) costs: Vec<f64>,
    /// How far a reduced cost may be on the wrong side of zero.
    pub(super) tolerance: f64,
    pub(super) state: State,
    pub(super) factor: Factor,
    pub(super) scratch: Scratch,
    /// What to add to the duals to pass the cutoff, once the programme is found to have no solution.
    pub(super) ray: Option<Vec<f64>>,
    /// Roughly in nanoseconds.
    pub(super) work: u64,
}

/// All that a pivot changes, but for the factors.
#[derive(Clone)]
pub(super) struct State {
    pub objective: f64,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    /// The way that a variable can leave its bound: 1 up, -1 down, 0 if it is basic or fixed.
    pub direction: Vec<f64>,
    pub reduced_costs: Vec<f64>,
    /// The basic variable at each position; the lists below are by position too.
    pub basis: Vec<usize>,
    pub values: Vec<f64>,
    pub basic_lower: Vec<f64>,
    pub basic_upper: Vec<f64>,
    pub weights: Vec<f64>,
    /// The columns that have left the basis since it was last factored.
    pub departed: Vec<usize>,
}

/// Vectors that a pivot fills anew.
#[derive(Default)]
pub(super) struct Scratch {
    /// The leaving variable's row of the inverse basis.
    pub inverse_row: Vec<f64>,
    /// Its row of the tableau, by variable.
    pub row: Vec<f64>,
    /// The entering variable's column of the tableau.
    pub column: Vec<f64>,
    pub support: Vec<usize>,
    pub indexes: Vec<u32>,
    pub candidates: Vec<Candidate>,
    pub flips: Vec<usize>,
}

/// A variable whose reduced cost shrinks at the `rate`, and has `room` until it is zero.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub variable: usize,
    pub rate: f64,
    pub room: f64,
}

impl Scratch {
    pub fn new(rows: usize, variables: usize) -> Self {
        Self {
            inverse_row: vec![0.0; rows],
            row: vec![0.0; variables],
            column: vec![0.0; rows],
            indexes: vec![0; variables + 1],
            ..Self::default()
        }
    }
}

impl State {
    /// The bound that a variable is at, unless it is basic.
    #[inline(always)]
    pub fn bound(&self, variable: usize) -> f64 {
        if self.direction[variable] < 0.0 { self.upper[variable] } else { self.lower[variable] }
    }

    /// A variable with this `entry` in the row of the tableau.
    #[inline(always)]
    pub fn candidate(&self, variable: usize, entry: f64) -> Candidate {
        let room = self.reduced_costs[variable] * self.direction[variable];
        Candidate { variable, rate: entry.abs(), room: if room > 0.0 { room } else { 0.0 } }
    }

    /// Moves a variable to the bound that its reduced cost asks for. If there is no such bound, the
    /// reduced cost becomes zero, and the amount to take off the cost is returned.
    pub fn make_dual_feasible(&mut self, variable: usize, tolerance: f64) -> f64 {
        let (cost, direction) = (&mut self.reduced_costs[variable], &mut self.direction[variable]);
        if self.lower[variable] == self.upper[variable] {
            *direction = 0.0;
        } else if *cost >= -tolerance {
            *direction = if *cost <= tolerance && *direction < 0.0 { -1.0 } else { 1.0 };
        } else if self.upper[variable].is_finite() {
            *direction = -1.0;
        } else {
            *direction = 1.0;
            return std::mem::take(cost);
        }
        0.0
    }
}
