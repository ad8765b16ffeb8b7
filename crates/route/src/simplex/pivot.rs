//! One pivot of the dual simplex method. Its dense loops are inlined into [`run`], which is
//! compiled for each instruction set; all of them round alike.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::sparse;
use super::state::{Candidate, Scratch, Simplex, Status};

/// How far a basic variable may be outside its bounds.
const FEASIBLE: f64 = 1e-7;
/// The smallest entry to pivot on.
const LEAST_PIVOT: f64 = 1e-7;
const LEAST_WEIGHT: f64 = 1e-4;
/// Partial results that a reduction keeps apart, so that it can use vectors.
const LANES: usize = 8;
/// A sum of under one in so many rows is quicker by rows than by columns.
const SPARSE: usize = 5;

#[simd]
pub(super) fn run<S: Simd>(_: S, simplex: &mut Simplex, cutoff: f64, pivots: usize) -> Status {
    for _ in 0..pivots {
        if simplex.state.objective > cutoff {
            return Status::CutOff;
        }
        let Some(position) = simplex.choose_leaving() else { return Status::Optimal };
        let excess = simplex.excess(position);
        simplex.compute_row(position);
        let entering = match simplex.choose_entering(excess) {
            Ok(entering) => entering,
            Err(slope) => {
                let step = 2.0 * (cutoff - simplex.state.objective + 1.0) / slope * excess.signum();
                simplex.ray =
                    Some(simplex.scratch.inverse_row.iter().map(|entry| entry * step).collect());
                return Status::CutOff;
            }
        };
        if !simplex.exchange(position, entering, excess > 0.0) {
            break;
        }
    }
    Status::Unfinished
}

impl Simplex {
    /// How far the basic variable is above its upper bound or, negative, below its lower one.
    #[inline(always)]
    fn excess(&self, position: usize) -> f64 {
        let (state, value) = (&self.state, self.state.values[position]);
        value - value.max(state.basic_lower[position]).min(state.basic_upper[position])
    }

    /// The position that is furthest outside its bounds, measured along the steepest edge.
    #[inline(always)]
    fn choose_leaving(&mut self) -> Option<usize> {
        let (state, scores) = (&self.state, &mut self.scratch.column);
        let bounds = state.basic_lower.iter().zip(&state.basic_upper);
        let rows = state.values.iter().zip(&state.weights).zip(bounds);
        for (score, ((value, weight), (lower, upper))) in scores.iter_mut().zip(rows) {
            let outside = larger(lower - value, value - upper);
            *score = if outside > FEASIBLE { outside * outside / weight } else { 0.0 };
        }
        let best = reduce(scores, larger, larger);
        if best > 0.0 { scores.iter().position(|&score| score == best) } else { None }
    }

    #[inline(always)]
    fn compute_row(&mut self, position: usize) {
        let Scratch { inverse_row, row, support, indexes, .. } = &mut self.scratch;
        inverse_row.fill(0.0);
        inverse_row[position] = 1.0;
        support.clear();
        support.push(position);
        self.factor.solve_transposed(inverse_row, support);
        let (columns, rows) = row.split_at_mut(self.costs.len() - inverse_row.len());
        columns.fill(0.0);
        rows.iter_mut().zip(&*inverse_row).for_each(|(entry, inverse)| *entry = -inverse);
        let used = select(indexes, inverse_row.iter().map(|entry| entry.abs() > 1e-11));
        let mut entries = self.bundles.entries();
        if SPARSE * used.len() < inverse_row.len() {
            entries = 0;
            for &index in used {
                let line = self.rows.get(index as usize);
                sparse::subtract(columns, -inverse_row[index as usize], line);
                entries += 2 * line.len();
            }
        } else {
            self.bundles.multiply(inverse_row, columns);
            for &column in &self.state.departed {
                columns[column] = sparse::dot(inverse_row, self.columns.get(column));
            }
        }
        let dense = inverse_row.len() * (8 + self.factor.updates() / 8);
        self.work += (entries + 3 * self.factor.entries() + dense + 2 * row.len()) as u64;
    }

    /// The ratio test. Variables that the dual step passes go to `flips`, for as long as the
    /// objective keeps rising. If it never stops rising, the error is its last slope.
    #[inline(always)]
    fn choose_entering(&mut self, excess: f64) -> Result<usize, f64> {
        // Most steps end at the first variables that block, which are found without a list of all.
        self.list_nearest(excess.signum());
        self.pass_candidates(excess, 1).or_else(|_| {
            self.list_all(excess.signum());
            self.pass_candidates(excess, usize::MAX)
        })
    }

    /// Lists the variables that block the dual step first, and a few more.
    #[inline(always)]
    fn list_nearest(&mut self, sign: f64) {
        const CHUNK: usize = 4 * LANES;
        let (state, Scratch { row, candidates, .. }) = (&self.state, &mut self.scratch);
        candidates.clear();
        let mut step = 1e100;
        let chunks = row.chunks(CHUNK).zip(state.direction.chunks(CHUNK));
        for (chunk, ((row, ways), costs)) in
            chunks.zip(state.reduced_costs.chunks(CHUNK)).enumerate()
        {
            let blocks = |((entry, way), cost): ((&f64, &f64), &f64)| {
                let rate = sign * entry * way;
                u64::from((rate > LEAST_PIVOT) & (cost * way <= step * rate))
            };
            let mut blocking = 0;
            for (bit, variable) in row.iter().zip(ways).zip(costs).enumerate() {
                blocking |= blocks(variable) << bit;
            }
            for bit in crate::bits::ones_of_word(blocking) {
                let candidate = state.candidate(chunk * CHUNK + bit, row[bit]);
                let reach = (candidate.room + self.tolerance) / candidate.rate;
                step = if reach < step { reach } else { step };
                candidates.push(candidate);
            }
        }
    }

    /// Lists all variables that block the dual step somewhere.
    #[inline(always)]
    fn list_all(&mut self, sign: f64) {
        let (state, Scratch { row, indexes, candidates, .. }) = (&self.state, &mut self.scratch);
        let shrinking =
            row.iter().zip(&state.direction).map(|(entry, way)| sign * entry * way > LEAST_PIVOT);
        let variables = select(indexes, shrinking).iter().map(|&variable| variable as usize);
        candidates.clear();
        candidates.extend(variables.map(|variable| state.candidate(variable, row[variable])));
    }

    /// The ratio test on the listed variables, for so many `groups` of them at most.
    #[inline(always)]
    fn pass_candidates(&mut self, excess: f64, groups: usize) -> Result<usize, f64> {
        let (state, Scratch { candidates, flips, .. }) = (&self.state, &mut self.scratch);
        flips.clear();
        let mut slope = excess.abs();
        for _ in 0..groups.min(candidates.len()) {
            // Harris (1973): of the variables that block at about the same step, take the largest pivot.
            let reach = candidates.iter().map(|c| (c.room + self.tolerance) / c.rate);
            let step =
                reach.fold(f64::INFINITY, |least, step| if step < least { step } else { least });
            let (passed, mut best) = (flips.len(), None::<Candidate>);
            candidates.retain(|candidate| {
                let stays = candidate.room > step * candidate.rate * (1.0 + 1e-15);
                if !stays {
                    let variable = candidate.variable;
                    slope -= candidate.rate * (state.upper[variable] - state.lower[variable]);
                    flips.push(variable);
                    best = best.filter(|best| best.rate >= candidate.rate).or(Some(*candidate));
                }
                stays
            });
            let Some(best) = best else { break };
            if slope < FEASIBLE {
                flips.truncate(passed);
                return Ok(best.variable);
            }
        }
        Err(slope)
    }

    /// Swaps the two variables. It declines if the factors have become too inexact for that.
    #[inline(always)]
    fn exchange(&mut self, position: usize, entering: usize, to_upper: bool) -> bool {
        let Scratch { inverse_row, column, .. } = &mut self.scratch;
        column.fill(0.0);
        sparse::subtract(column, -1.0, self.columns.get(entering));
        let length = reduce(inverse_row, |sum, entry| sum + entry * entry, |a, b| a + b);
        self.factor.solve_both(column, inverse_row);
        debug_assert!(self.state.direction[entering] != 0.0, "it is neither basic nor fixed");
        let pivot = column[position];
        let consistent = (pivot - self.scratch.row[entering]).abs() < 1e-6 * pivot.abs();
        if !consistent {
            return false;
        }
        self.update_weights(position, length);
        self.flip_bounds();

        let (state, Scratch { row, column, .. }) = (&mut self.state, &self.scratch);
        let leaving = state.basis[position];
        let bound = if to_upper { state.upper[leaving] } else { state.lower[leaving] };
        let primal_step = (state.values[position] - bound) / pivot;
        let way = state.direction[entering];
        let cost = larger(state.reduced_costs[entering] * way, 0.0) * way;
        // A reduced cost just beyond zero is made zero, so that the objective never falls.
        self.costs[entering] += cost - state.reduced_costs[entering];
        let dual_step = cost / pivot;
        state.objective += cost * primal_step;
        for (value, entry) in state.values.iter_mut().zip(column) {
            *value -= primal_step * entry;
        }
        state.values[position] = state.bound(entering) + primal_step;
        for (cost, entry) in state.reduced_costs.iter_mut().zip(row) {
            *cost -= dual_step * entry;
        }
        (state.reduced_costs[entering], state.reduced_costs[leaving]) = (0.0, -dual_step);
        state.direction[entering] = 0.0;
        if state.lower[leaving] < state.upper[leaving] {
            state.direction[leaving] = if to_upper { -1.0 } else { 1.0 };
        }
        if leaving < self.costs.len() - column.len() {
            state.departed.push(leaving);
        }
        state.basis[position] = entering;
        state.basic_lower[position] = state.lower[entering];
        state.basic_upper[position] = state.upper[entering];
        self.factor.update(position, column);
        true
    }

    /// Forrest and Goldfarb (1992): each weight is the squared length of a row of the inverse basis.
    #[inline(always)]
    fn update_weights(&mut self, position: usize, length: f64) {
        let Scratch { inverse_row, column, .. } = &self.scratch;
        let reciprocal = column[position].recip();
        for ((weight, entry), product) in self.state.weights.iter_mut().zip(column).zip(inverse_row)
        {
            let ratio = entry * reciprocal;
            *weight = larger(*weight + ratio * (ratio * length - 2.0 * product), LEAST_WEIGHT);
        }
        self.state.weights[position] = larger(length * reciprocal * reciprocal, LEAST_WEIGHT);
    }

    #[inline(always)]
    fn flip_bounds(&mut self) {
        let (state, Scratch { inverse_row: change, flips, .. }) =
            (&mut self.state, &mut self.scratch);
        if flips.is_empty() {
            return;
        }
        change.fill(0.0);
        for &variable in &*flips {
            let step = state.direction[variable] * (state.upper[variable] - state.lower[variable]);
            state.direction[variable] *= -1.0;
            state.objective += step * state.reduced_costs[variable];
            sparse::subtract(change, step, self.columns.get(variable));
        }
        self.factor.solve(change);
        state.values.iter_mut().zip(change).for_each(|(value, change)| *value += *change);
    }
}

/// `f64::max` without its care for NaN, which costs two more instructions.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Folds `values` from zero in several lanes, and then joins the lanes.
#[inline(always)]
fn reduce(values: &[f64], fold: impl Fn(f64, f64) -> f64, join: impl Fn(f64, f64) -> f64) -> f64 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [0.0; LANES];
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, &value)| *lane = fold(*lane, value));
    }
    rest.iter().copied().fold(lanes.into_iter().fold(0.0, join), fold)
}

/// The indexes at which `wanted` holds, gathered in `buffer` without a branch to mispredict.
#[inline(always)]
fn select(buffer: &mut [u32], wanted: impl Iterator<Item = bool>) -> &[u32] {
    let mut count = 0;
    for (index, wanted) in wanted.enumerate() {
        buffer[count] = index as u32;
        count += usize::from(wanted);
    }
    &buffer[..count]
}
