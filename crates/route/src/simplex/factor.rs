//! Solving with a basis: its LU factors, and one product-form update for each pivot since.
//!
//! A basic variable sits at the position of the row that it was eliminated on, so that no solve
//! has to permute. Once there are cuts, most entries of a solved vector are not zero, and skipping
//! those that are costs more than it saves. So each solve is one flat list of subtractions.

use super::elimination::Steps;

/// Anything smaller is rounding error, and is not carried on.
const TINY: f64 = 1e-13;

/// `vector[target] -= factor × vector[source]`.
#[derive(Clone, Copy)]
struct Subtraction {
    target: u32,
    source: u32,
    factor: f64,
}

const BLOCK: usize = 16;

/// Some entries of a vector, on whole cache lines.
#[repr(align(64))]
struct Block([f64; BLOCK]);

#[derive(Default)]
pub(super) struct Factor {
    /// The inverse of the basis is these subtractions, and then a scaling by the `reciprocals`.
    forward: Vec<Subtraction>,
    /// The reciprocal of the pivot at each position.
    reciprocals: Vec<f64>,
    /// The transpose of `forward`. In both, those of one source stand together, and so need not
    /// wait for each other.
    backward: Vec<Subtraction>,
    /// The position that each update replaced.
    replaced: Vec<usize>,
    /// A dense vector for each update; solving takes `x[replaced]` times that vector from `x`.
    /// They are stored by block of positions, and within that by update.
    updates: Vec<Vec<Block>>,
    /// Two vectors side by side.
    pairs: Vec<[f64; 2]>,
}

impl Factor {
    /// Starts afresh from a full elimination.
    pub(super) fn reset(&mut self, steps: Steps) {
        let Steps { pivots, mut upper, lower } = steps;
        let size = pivots.len();
        let mut position = vec![0; size];
        self.reciprocals.resize(size, 0.0);
        for pivot in &pivots {
            position[pivot.column] = pivot.row as u32;
            self.reciprocals[pivot.row] = pivot.value.recip();
        }
        upper.renumber(&position);
        upper.scale(&self.reciprocals);
        let rows: Vec<u32> = pivots.iter().map(|pivot| pivot.row as u32).collect();
        for (list, [first, second]) in
            [(&mut self.forward, [&lower, &upper]), (&mut self.backward, [&upper, &lower])]
        {
            let from = |source| move |&(target, factor)| Subtraction { target, source, factor };
            list.clear();
            for (step, &row) in rows.iter().enumerate() {
                list.extend(first.get(step).iter().map(from(row)));
            }
            let mut second = second.transposed(size);
            second.renumber(&rows);
            for &row in rows.iter().rev() {
                list.extend(second.get(row as usize).iter().map(from(row)));
            }
        }
        self.pairs.resize(size, [0.0; 2]);
        self.updates.resize_with(size.div_ceil(BLOCK), || Vec::with_capacity(64));
        self.rewind(0);
    }

    pub(super) fn updates(&self) -> usize {
        self.replaced.len()
    }

    /// The entries of both factors.
    pub(super) fn entries(&self) -> usize {
        self.size() + self.forward.len()
    }

    fn size(&self) -> usize {
        self.reciprocals.len()
    }

    /// Takes back all but the first `updates` updates.
    pub(super) fn rewind(&mut self, updates: usize) {
        self.replaced.truncate(updates);
        self.updates.iter_mut().for_each(|blocks| blocks.truncate(updates));
    }

    /// Puts a new column at `position`; `solved` is that column after [`Factor::solve`].
    #[inline(always)]
    pub(super) fn update(&mut self, position: usize, solved: &[f64]) {
        let reciprocal = solved[position].recip();
        for (blocks, entries) in self.updates.iter_mut().zip(solved.chunks(BLOCK)) {
            let mut block = Block([0.0; BLOCK]);
            block
                .0
                .iter_mut()
                .zip(entries)
                .for_each(|(scaled, entry)| *scaled = entry * reciprocal);
            blocks.push(block);
        }
        self.updates[position / BLOCK][self.replaced.len()].0[position % BLOCK] = 1.0 - reciprocal;
        self.replaced.push(position);
    }

    /// `vector ← B⁻¹ vector`.
    #[inline(always)]
    pub(super) fn solve(&self, vector: &mut [f64]) {
        subtract(&self.forward, vector);
        self.scale(vector);
        self.apply_updates([vector]);
    }

    /// [`Factor::solve`] for two vectors, at little more than the cost of one.
    #[inline(always)]
    pub(super) fn solve_both(&mut self, first: &mut [f64], second: &mut [f64]) {
        let pairs = &mut self.pairs[..];
        for (pair, (&first, &second)) in pairs.iter_mut().zip(first.iter().zip(&*second)) {
            *pair = [first, second];
        }
        for &Subtraction { target, source, factor } in &self.forward {
            let (source, target) = (pairs[source as usize], &mut pairs[target as usize]);
            *target = [target[0] - factor * source[0], target[1] - factor * source[1]];
        }
        let both = first.iter_mut().zip(&mut *second);
        for ((pair, scale), (first, second)) in pairs.iter().zip(&self.reciprocals).zip(both) {
            (*first, *second) = (pair[0] * scale, pair[1] * scale);
        }
        self.apply_updates([first, second]);
    }

    /// `vector ← vector B⁻¹`. On entry, `support` lists the positions that are not zero.
    #[inline(always)]
    pub(super) fn solve_transposed(&self, vector: &mut [f64], support: &mut Vec<usize>) {
        for (update, &position) in self.replaced.iter().enumerate().rev() {
            let entry = |at: usize| self.updates[at / BLOCK][update].0[at % BLOCK];
            let change: f64 = support.iter().map(|&at| vector[at] * entry(at)).sum();
            if change.abs() > TINY {
                if vector[position] == 0.0 && !support.contains(&position) {
                    support.push(position);
                }
                vector[position] -= change;
            }
        }
        self.scale(vector);
        subtract(&self.backward, vector);
    }

    #[inline(always)]
    fn scale(&self, vector: &mut [f64]) {
        vector.iter_mut().zip(&self.reciprocals).for_each(|(entry, scale)| *entry *= scale);
    }

    /// First finds the multiple that each update is taken with, so that the vectors are then
    /// written only once.
    #[inline(always)]
    fn apply_updates<const N: usize>(&self, mut vectors: [&mut [f64]; N]) {
        let mut multiples: Vec<[f64; N]> = self
            .replaced
            .iter()
            .map(|&position| vectors.each_ref().map(|vector| vector[position]))
            .collect();
        for (index, &position) in self.replaced.iter().enumerate() {
            let mut sums = multiples[index];
            for (earlier, update) in multiples.iter().zip(&self.updates[position / BLOCK][..index])
            {
                (0..N).for_each(|at| sums[at] -= earlier[at] * update.0[position % BLOCK]);
            }
            multiples[index] = sums;
        }
        for (block, updates) in self.updates.iter().enumerate() {
            let mut sums = [[0.0; BLOCK]; N];
            for (multiples, update) in multiples.iter().zip(updates) {
                for (sums, multiple) in sums.iter_mut().zip(multiples) {
                    for (sum, entry) in sums.iter_mut().zip(&update.0) {
                        *sum += multiple * entry;
                    }
                }
            }
            for (vector, sums) in vectors.iter_mut().zip(sums) {
                vector[block * BLOCK..].iter_mut().zip(sums).for_each(|(entry, sum)| *entry -= sum);
            }
        }
    }
}

#[inline(always)]
fn subtract(subtractions: &[Subtraction], vector: &mut [f64]) {
    for &Subtraction { target, source, factor } in subtractions {
        vector[target as usize] -= factor * vector[source as usize];
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::simplex::elimination::eliminate;
    use crate::simplex::sparse::Lines;

    /// Its entry at `heavy` outweighs the others, so columns that differ in that are independent.
    fn random_column(rng: &mut Rng, size: usize, heavy: usize) -> Vec<f64> {
        let mut column = vec![0.0; size];
        (0..rng.usize(..5)).for_each(|_| column[rng.usize(..size)] = rng.i8(-2..=2).into());
        column[heavy] = 9.0;
        column
    }

    fn assert_close(found: impl Iterator<Item = f64>, expected: &[f64]) {
        assert!(found.zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9));
    }

    #[test]
    fn solving_undoes_a_product_with_the_basis_after_any_updates() {
        let (mut rng, mut factor) = (Rng::with_seed(1), Factor::default());
        for size in 1..60 {
            let columns: Vec<_> = (0..size).map(|at| random_column(&mut rng, size, at)).collect();
            let mut matrix = Lines::default();
            for column in &columns {
                matrix.push((0..).zip(column.iter().copied()).filter(|entry| entry.1 != 0.0));
            }
            let steps = eliminate(&matrix);
            // With the place of each one's heavy entry.
            let mut basis = vec![(0, Vec::new()); size];
            for pivot in &steps.pivots {
                basis[pivot.row] = (pivot.column, columns[pivot.column].clone());
            }
            factor.reset(steps);
            for _ in 0..20 {
                let position = rng.usize(..size);
                let entering = random_column(&mut rng, size, basis[position].0);
                let other: Vec<f64> = (0..size).map(|_| rng.f64()).collect();
                let [mut alone, mut first, mut second, mut transposed] =
                    [&entering, &entering, &other, &other].map(Vec::clone);
                factor.solve(&mut alone);
                factor.solve_both(&mut first, &mut second);
                for (solved, given) in [(&alone, &entering), (&first, &entering), (&second, &other)]
                {
                    let row = |row: usize| (0..size).map(|at| basis[at].1[row] * solved[at]).sum();
                    assert_close((0..size).map(row), given);
                }
                factor.solve_transposed(&mut transposed, &mut (0..size).collect());
                let column =
                    |at: usize| (0..size).map(|row| basis[at].1[row] * transposed[row]).sum();
                assert_close((0..size).map(column), &other);
                factor.update(position, &alone);
                basis[position].1 = entering;
            }
        }
    }
}
