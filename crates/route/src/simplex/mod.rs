//! A bounded dual simplex method for sparse programmes, started from any basis.
//!
//! It minimises the cost of the columns `x`, where each row has a variable of its own that equals
//! `row · x`, and every variable has bounds. It follows Koberstein (2005): dual steepest edge, and a
//! ratio test that flips bounds.
//!
//! Nothing here is trusted. The proof takes only the duals, and works out exactly what they show.

mod bundles;
mod elimination;
mod factor;
mod pivot;
pub(crate) mod sparse;
mod state;

use fearless_simd::{Level, dispatch};
use tercet_runtime::watch::Watch;

use bundles::Bundles;
use factor::Factor;
use sparse::Lines;
use state::{Scratch, State};
pub(crate) use state::{Simplex, Status};

/// Pivots between two factorisations.
const REFACTOR_INTERVAL: usize = 96;

/// Where a variable stands in a basis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Lower,
    Upper,
    /// With its steepest-edge weight.
    Basic(f32),
}

impl Place {
    /// The place of a new row.
    pub(crate) const SLACK: Self = Self::Basic(1.0);

    pub(crate) fn is_basic(self) -> bool {
        matches!(self, Self::Basic(_))
    }
}

/// A column, or the variable of a row. Only the upper bound of a row may be infinite.
pub(crate) struct Variable {
    pub cost: f64,
    pub lower: f64,
    pub upper: f64,
    pub place: Place,
}

impl Simplex {
    /// The places of `variables` should make a basis. If they do not, it is mended.
    pub(crate) fn new(level: Level, rows: Lines, variables: &[Variable], tolerance: f64) -> Self {
        let size = rows.len();
        let mut columns = rows.transposed(variables.len() - size);
        (0..size as u32).for_each(|row| columns.push([(row, -1.0)]));
        let each = |field: fn(&Variable) -> f64| variables.iter().map(field).collect::<Vec<_>>();
        let basic =
            variables.iter().enumerate().filter_map(|(index, variable)| match variable.place {
                Place::Basic(weight) => Some((index, f64::from(weight))),
                _ => None,
            });
        let (basis, weights) = basic.unzip();
        let state = State {
            objective: 0.0,
            lower: each(|variable| variable.lower),
            upper: each(|variable| variable.upper),
            direction: each(|variable| if variable.place == Place::Upper { -1.0 } else { 1.0 }),
            reduced_costs: vec![0.0; variables.len()],
            basis,
            values: vec![0.0; size],
            basic_lower: Vec::new(),
            basic_upper: Vec::new(),
            weights,
            departed: Vec::new(),
        };
        let mut simplex = Self {
            level,
            work: 8 * columns.size() as u64,
            rows,
            columns,
            bundles: Bundles::default(),
            costs: each(|variable| variable.cost),
            tolerance,
            state,
            factor: Factor::default(),
            scratch: Scratch::new(size, variables.len()),
            ray: None,
        };
        simplex.refactor();
        simplex
    }

    /// Pivots until the programme is solved or its objective passes `cutoff`.
    pub(crate) fn solve(&mut self, cutoff: f64, watch: &Watch) -> Status {
        let patience = 20 + 20 * self.rows.len() / REFACTOR_INTERVAL;
        for _ in 0..patience {
            let status = self.run(cutoff, REFACTOR_INTERVAL);
            if status != Status::Unfinished || watch.must_stop() {
                return status;
            }
            self.refactor();
        }
        Status::Unfinished
    }

    /// The objective after up to `pivots` pivots with other bounds on a basic variable, which are
    /// then taken back. It is `cutoff` at most.
    pub(crate) fn probe(
        &mut self,
        variable: usize,
        bounds: (f64, f64),
        cutoff: f64,
        pivots: usize,
    ) -> f64 {
        let (saved, updates) = (self.state.clone(), self.factor.updates());
        let state = &mut self.state;
        (state.lower[variable], state.upper[variable]) = bounds;
        if let Some(position) = state.basis.iter().position(|&basic| basic == variable) {
            (state.basic_lower[position], state.basic_upper[position]) = bounds;
        }
        let status = self.run(cutoff, pivots);
        let objective = if status == Status::CutOff { cutoff } else { self.state.objective };
        (self.state, self.ray) = (saved, None);
        self.factor.rewind(updates);
        self.work += 2 * self.costs.len() as u64;
        objective.min(cutoff)
    }

    pub(crate) fn objective(&self) -> f64 {
        self.state.objective
    }

    /// The value of each variable.
    pub(crate) fn values(&self) -> Vec<f64> {
        let state = &self.state;
        let mut values: Vec<f64> = (0..self.costs.len()).map(|index| state.bound(index)).collect();
        state.basis.iter().zip(&state.values).for_each(|(&basic, &value)| values[basic] = value);
        values
    }

    pub(crate) fn reduced_costs(&self) -> &[f64] {
        &self.state.reduced_costs
    }

    /// The place of each variable.
    pub(crate) fn places(&self) -> Vec<Place> {
        let state = &self.state;
        let at_bound = |&direction: &f64| if direction < 0.0 { Place::Upper } else { Place::Lower };
        let mut places: Vec<Place> = state.direction.iter().map(at_bound).collect();
        for (&basic, &weight) in state.basis.iter().zip(&state.weights) {
            places[basic] = Place::Basic(weight as f32);
        }
        places
    }

    /// The dual of each row.
    pub(crate) fn duals(&self) -> Vec<f64> {
        let mut duals: Vec<f64> = self.state.basis.iter().map(|&basic| self.costs[basic]).collect();
        self.factor.solve_transposed(&mut duals, &mut (0..self.rows.len()).collect());
        duals.iter_mut().zip(self.ray.iter().flatten()).for_each(|(dual, step)| *dual += step);
        duals
    }

    /// The work done since the last call, roughly in nanoseconds.
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    fn run(&mut self, cutoff: f64, pivots: usize) -> Status {
        dispatch!(self.level, simd => pivot::run(simd, self, cutoff, pivots))
    }

    /// Factors the basis anew, and from it recomputes all that pivots only update.
    fn refactor(&mut self) {
        self.factor_basis();
        let duals = self.duals();
        let state = &mut self.state;
        for (variable, cost) in self.costs.iter_mut().enumerate() {
            state.reduced_costs[variable] = *cost - sparse::dot(&duals, self.columns.get(variable));
            *cost -= state.make_dual_feasible(variable, 10.0 * self.tolerance);
        }
        for &basic in &state.basis {
            (state.direction[basic], state.reduced_costs[basic]) = (0.0, 0.0);
        }
        let movable = |&column: &usize| state.direction[column] != 0.0;
        self.bundles.reset(&self.columns, (0..self.costs.len() - self.rows.len()).filter(movable));
        state.departed.clear();
        state.basic_lower = state.basis.iter().map(|&basic| state.lower[basic]).collect();
        state.basic_upper = state.basis.iter().map(|&basic| state.upper[basic]).collect();
        state.values.fill(0.0);
        let mut values = self.values();
        for (variable, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0.0) {
            sparse::subtract(&mut self.state.values, value, self.columns.get(variable));
        }
        self.factor.solve(&mut self.state.values);
        values = self.values();
        self.state.objective =
            values.iter().zip(&self.costs).map(|(value, cost)| value * cost).sum();
        self.work +=
            (120 * self.factor.entries() + 2 * self.columns.size() + 10 * values.len()) as u64;
    }

    /// A basis that is singular, or has the wrong size, gives way to the variables of rows.
    fn factor_basis(&mut self) {
        let (size, state) = (self.rows.len(), &mut self.state);
        let first_row = self.costs.len() - size;
        state.basis.truncate(size);
        loop {
            let mut matrix = Lines::default();
            for &basic in &state.basis {
                matrix.push(self.columns.get(basic).iter().copied());
            }
            (matrix.len()..size).for_each(|_| matrix.push([]));
            let steps = elimination::eliminate(&matrix);
            let (mut basis, mut weights): (Vec<_>, _) =
                ((first_row..first_row + size).collect(), vec![1.0; size]);
            for pivot in &steps.pivots {
                (basis[pivot.row], weights[pivot.row]) =
                    (state.basis[pivot.column], state.weights[pivot.column]);
            }
            (state.basis, state.weights) = (basis, weights);
            if steps.pivots.len() == size {
                return self.factor.reset(steps);
            }
        }
    }
}
