//! Solving with a basis: its LU factors, and one product-form update for each pivot since.
//!
//! A basic variable sits at the position of the row that it was eliminated on, so that no solve
//! has to permute.

use super::elimination::Steps;
use super::sparse::{self, Lines};

/// Anything smaller is rounding error, and is not carried on.
const TINY: f64 = 1e-13;

#[derive(Default)]
pub(super) struct Factor {
    size: usize,
    /// The row and the reciprocal of each pivot, in order.
    pivots: Vec<(u32, f64)>,
    /// By step.
    upper_rows: Lines,
    /// By position.
    upper_columns: Lines,
    lower_rows: Vec<u32>,
    lower: Lines,
    /// The position that each update replaced.
    replaced: Vec<usize>,
    /// A dense vector for each update; solving takes `x[replaced]` times that vector from `x`.
    updates: Vec<f64>,
}

impl Factor {
    /// Starts afresh from a full elimination.
    pub(super) fn reset(&mut self, steps: Steps) {
        let Steps { pivots, mut upper, lower_rows, lower } = steps;
        self.size = pivots.len();
        let mut position = vec![0; self.size];
        pivots.iter().for_each(|pivot| position[pivot.column] = pivot.row as u32);
        upper.renumber(&position);
        self.upper_columns = upper.transposed(self.size);
        self.upper_columns
            .renumber(&pivots.iter().map(|pivot| pivot.row as u32).collect::<Vec<_>>());
        self.pivots = pivots.iter().map(|pivot| (pivot.row as u32, pivot.value.recip())).collect();
        (self.upper_rows, self.lower_rows, self.lower) = (upper, lower_rows, lower);
        self.rewind(0);
    }

    pub(super) fn updates(&self) -> usize {
        self.replaced.len()
    }

    /// The entries of both factors.
    pub(super) fn entries(&self) -> usize {
        self.size + self.upper_rows.size() + self.lower.size()
    }

    /// Takes back all but the first `updates` updates.
    pub(super) fn rewind(&mut self, updates: usize) {
        self.replaced.truncate(updates);
        self.updates.truncate(updates * self.size);
    }

    /// Puts a new column at `position`; `solved` is that column after [`Factor::solve`].
    #[inline(always)]
    pub(super) fn update(&mut self, position: usize, solved: &[f64]) {
        let (start, reciprocal) = (self.updates.len(), solved[position].recip());
        self.updates.extend_from_slice(solved);
        self.updates[start..].iter_mut().for_each(|entry| *entry *= reciprocal);
        self.updates[start + position] = 1.0 - reciprocal;
        self.replaced.push(position);
    }

    /// `vector ← B⁻¹ vector`.
    #[inline(always)]
    pub(super) fn solve(&self, vector: &mut [f64]) {
        for (step, &row) in self.lower_rows.iter().enumerate() {
            let value = vector[row as usize];
            if value.abs() > TINY {
                sparse::subtract(vector, value, self.lower.get(step));
            }
        }
        for &(row, reciprocal) in self.pivots.iter().rev() {
            let value = vector[row as usize] * reciprocal;
            vector[row as usize] = value;
            if value.abs() > TINY {
                sparse::subtract(vector, value, self.upper_columns.get(row as usize));
            }
        }
        for (&position, update) in self.replaced.iter().zip(self.updates.chunks_exact(self.size)) {
            let value = vector[position];
            if value.abs() > TINY {
                vector.iter_mut().zip(update).for_each(|(entry, update)| *entry -= value * update);
            }
        }
    }

    /// `vector ← vector B⁻¹`. On entry, `support` lists the positions that are not zero.
    #[inline(always)]
    pub(super) fn solve_transposed(&self, vector: &mut [f64], support: &mut Vec<usize>) {
        let updates = self.replaced.iter().zip(self.updates.chunks_exact(self.size));
        for (&position, update) in updates.rev() {
            let change: f64 = support.iter().map(|&at| vector[at] * update[at]).sum();
            if change.abs() > TINY {
                if vector[position] == 0.0 && !support.contains(&position) {
                    support.push(position);
                }
                vector[position] -= change;
            }
        }
        for (step, &(row, reciprocal)) in self.pivots.iter().enumerate() {
            let value = vector[row as usize] * reciprocal;
            vector[row as usize] = value;
            if value.abs() > TINY {
                sparse::subtract(vector, value, self.upper_rows.get(step));
            }
        }
        for (step, &row) in self.lower_rows.iter().enumerate().rev() {
            vector[row as usize] -= sparse::dot(vector, self.lower.get(step));
        }
    }
}
