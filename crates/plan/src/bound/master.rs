//! The duals of a linear programme whose columns come and go, by the method of multipliers.
//!
//! A step moves the duals by `stride * (demands - cover)`, to the point nearest to a plain step up
//! that no column undercuts. Hildreth's method (1957) finds it one column at a time. Such duals do
//! not swing, as those of the simplex method do on long routes, so few rounds of pricing are needed.
//! Nothing here has to be accurate: any duals give a true bound.

use fastrand::Rng;

/// A column is dropped after so many steps in which it had no share.
const PATIENCE: u32 = 30;
const SWEEPS: usize = 40;

struct Column<T> {
    /// Each has the coefficient `sign`, as many times as it is listed.
    rows: Vec<u32>,
    sign: f64,
    cost: f64,
    /// The sum of the squared coefficients.
    norm: f64,
    share: f64,
    idle: u32,
    /// A column without one is never dropped.
    tag: Option<T>,
}

pub(super) struct Master<T> {
    /// What the shares of the columns must add up to, in each row.
    demands: Vec<f64>,
    columns: Vec<Column<T>>,
    pub duals: Vec<f64>,
    /// About what the last step gained: its squared length over the stride.
    pub motion: f64,
    rng: Rng,
}

impl<T> Master<T> {
    pub(super) fn new(demands: Vec<f64>, duals: Vec<f64>) -> Self {
        Self { demands, columns: Vec::new(), duals, motion: 0.0, rng: Rng::with_seed(0) }
    }

    pub(super) fn add(&mut self, rows: impl IntoIterator<Item = usize>, cost: f64, tag: Option<T>) {
        let mut rows: Vec<u32> = rows.into_iter().map(|row| row as u32).collect();
        rows.sort_unstable();
        let norm = rows.chunk_by(|a, b| a == b).map(|same| same.len().pow(2) as f64).sum();
        self.columns.push(Column { rows, sign: 1.0, cost, norm, share: 0.0, idle: 0, tag });
    }

    /// Makes a row's demand a maximum with the `sign` 1, or a minimum with -1.
    pub(super) fn add_slack(&mut self, row: usize, sign: f64) {
        let rows = vec![row as u32];
        self.columns.push(Column {
            rows,
            sign,
            cost: 0.0,
            norm: 1.0,
            share: 0.0,
            idle: 0,
            tag: None,
        });
    }

    /// Gives a row a 1 in the tagged columns that it `holds`, and 0 in the others.
    pub(super) fn rewrite_row(&mut self, row: usize, holds: impl Fn(&T) -> bool) {
        for column in &mut self.columns {
            let Some(tag) = &column.tag else { continue };
            let before = column.rows.len();
            column.rows.retain(|&other| other as usize != row);
            column.rows.extend(holds(tag).then_some(row as u32));
            column.norm += column.rows.len() as f64 - before as f64;
        }
    }

    pub(super) fn retain(&mut self, mut keeps: impl FnMut(&T) -> bool) {
        self.columns.retain(|column| column.tag.as_ref().is_none_or(&mut keeps));
    }

    /// The tags of the columns that have a share, and that share.
    pub(super) fn used(&self) -> impl Iterator<Item = (&T, f64)> {
        let used = self.columns.iter().filter(|column| column.share > 0.0);
        used.filter_map(|column| Some((column.tag.as_ref()?, column.share)))
    }

    /// The value of the duals, if no column undercuts them.
    pub(super) fn value(&self) -> f64 {
        self.demands.iter().zip(&self.duals).map(|(demand, dual)| demand * dual).sum()
    }

    /// Moves the duals, and returns the work.
    pub(super) fn step(&mut self, stride: f64) -> u64 {
        self.columns.retain(|column| column.tag.is_none() || column.idle < PATIENCE);
        let before = self.duals.clone();
        for (dual, demand) in self.duals.iter_mut().zip(&self.demands) {
            *dual += stride * demand;
        }
        for column in &self.columns {
            column.lower(&mut self.duals, stride * column.share);
        }
        let (mut active, mut work) = (Vec::new(), 0);
        for sweep in 0..SWEEPS {
            // Most columns stay without a share, so most sweeps skip them.
            if sweep % 8 == 0 {
                active = Vec::from_iter(0..self.columns.len());
            }
            self.rng.shuffle(&mut active);
            active.retain(|&index| {
                let column = &mut self.columns[index];
                column.adjust(&mut self.duals, stride);
                work += 30 + 2 * column.rows.len() as u64;
                column.share > 0.0 || column.tag.is_none()
            });
        }
        for column in &mut self.columns {
            column.idle = if column.share > 0.0 { 0 } else { column.idle.saturating_add(1) };
        }
        let squares = self.duals.iter().zip(before).map(|(now, before)| (now - before).powi(2));
        self.motion = squares.sum::<f64>() / stride;
        work
    }
}

impl<T> Column<T> {
    /// Takes the share that makes its reduced cost 0, or none.
    #[inline]
    fn adjust(&mut self, duals: &mut [f64], stride: f64) {
        let worth: f64 = self.rows.iter().map(|&row| duals[row as usize]).sum();
        let change = ((self.sign * worth - self.cost) / (stride * self.norm)).max(-self.share);
        if change != 0.0 {
            self.share += change;
            self.lower(duals, stride * change);
        }
    }

    #[inline]
    fn lower(&self, duals: &mut [f64], amount: f64) {
        for &row in &self.rows {
            duals[row as usize] -= self.sign * amount;
        }
    }
}
