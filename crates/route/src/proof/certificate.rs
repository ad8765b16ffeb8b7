//! What a set of duals proves, in exact arithmetic.
//!
//! Take any multiples of the rows from the costs; what remains are the reduced costs. A tour then
//! costs those multiples of the rows' sums, plus the reduced costs of its edges. The least that
//! each term can be is known, so their sum is a bound *whatever* the multiples are: rounding in the
//! simplex method can weaken it, and never make it false. Only this module prunes.

use std::sync::Arc;

use super::branch::{Branch, Column, ROW_SCALE};
use super::cut::{Cut, STEP};
use super::model::{Edge, Model};

/// Prices are whole multiples of 2⁻²⁴.
const FRACTION_BITS: u32 = 24;
/// With prices up to 2⁸⁸, sums over 2¹⁶ rows with coefficients to 2²⁰ stay far inside `i128`.
const MAX_PRICE: f64 = (1_u128 << 88) as f64;
/// The most edges at one port that enter the programme at once.
const BARGAINS_PER_PORT: u32 = 4;
/// About how many columns the programme keeps.
const COLUMNS_PER_PORT: usize = 4;

pub(super) struct Certificate<'a> {
    model: &'a Model<'a>,
    prices: Prices,
    /// The reduced cost of each column.
    columns: Vec<i128>,
    /// The edges of the reserve with a negative reduced cost, and their indexes there.
    bargains: Vec<(i128, usize)>,
    bound: i128,
}

/// The duals, turned to the inner form of the cuts.
struct Prices {
    ports: Vec<i128>,
    /// Each cut with what a unit of its inner coefficient adds to a reduced cost; negatives first.
    cuts: Vec<(i128, Arc<Cut>)>,
    /// For each port, the cuts that have a coefficient at it, in order.
    cuts_at: Vec<Vec<u32>>,
}

impl<'a> Certificate<'a> {
    /// `duals` are those of the programme of `branch`.
    pub(super) fn new(model: &'a Model, branch: &Branch, duals: &[f64]) -> Self {
        let (prices, mut bound) = Prices::new(model, branch, duals);
        let price = |column: &Column| prices.reduced_cost(model, column.edge, i128::MAX);
        let columns: Vec<i128> = branch.columns.iter().map(price).collect();
        let reserve = branch.reserve.iter().map(|&edge| prices.reduced_cost(model, edge, 0));
        let mut bargains: Vec<_> = reserve.zip(0..).filter(|bargain| bargain.0 < 0).collect();
        // A tour has room for only so many. Where costs tie, the perturbation makes a slight
        // bargain of nearly every edge, and all of them together would cost the bound whole units.
        if bargains.len() > model.nodes {
            bargains.select_nth_unstable(model.nodes);
        }
        let taken = bargains.iter().take(model.nodes).map(|bargain| bargain.0);
        let priced = branch.columns.iter().zip(&columns);
        let paid = priced.filter(|(column, cost)| column.used.unwrap_or(**cost < 0));
        for cost in paid.map(|(_, &cost)| cost).chain(taken) {
            bound = bound.saturating_add(cost);
        }
        Self { model, prices, columns, bargains, bound }
    }

    /// Roughly the nanoseconds that it takes to make a certificate and apply it.
    pub(super) fn work(model: &Model, branch: &Branch) -> u64 {
        (20 * branch.reserve.len()
            + 60 * branch.columns.len()
            + 2 * branch.rows.len() * model.ports()) as u64
    }

    /// No tour of the branch costs less.
    pub(super) fn bound(&self) -> i64 {
        let unit = i128::from(self.model.unit);
        let units = (self.bound.max(0) as u128).div_ceil((unit << FRACTION_BITS) as u128) as i128;
        (units * unit).min(i64::MAX.into()) as i64
    }

    /// Rules out, or in, each edge whose reduced cost alone would lift the bound above `goal`, and
    /// brings the best bargains into the programme. Tells whether there were any.
    pub(super) fn apply(mut self, branch: &mut Branch, goal: i64) -> bool {
        let model = self.model;
        let gap = (i128::from(goal) << FRACTION_BITS).saturating_sub(self.bound);
        for (column, &cost) in branch.columns.iter_mut().zip(&self.columns) {
            if column.used.is_none() && cost.abs() > gap {
                column.used = Some(cost < 0);
            }
        }
        let mut vacancies = vec![model.degree() as i32; model.ports()];
        for column in branch.columns.iter().filter(|column| column.used == Some(true)) {
            for port in model.ends(column.edge) {
                vacancies[port] -= 1;
            }
        }
        let fits = |edge| model.ends(edge).iter().all(|&port| vacancies[port] > 0);
        for column in branch.columns.iter_mut().filter(|column| !fits(column.edge)) {
            column.used.get_or_insert(false);
        }

        let entering = self.best_bargains(branch);
        let mut ahead = entering.iter().peekable();
        let mut reserve = Vec::new();
        for (index, &edge) in branch.reserve.iter().enumerate() {
            let enters = ahead.next_if_eq(&&index).is_some();
            if !enters
                && fits(edge)
                && self.prices.reduced_cost(model, edge, gap.saturating_add(1)) <= gap
            {
                reserve.push(edge);
            }
        }
        let too_dear = if entering.is_empty() { self.too_dear_for_a_column() } else { i128::MAX };
        branch.retain_columns(|index, column| {
            let rests =
                column.used.is_none() && self.columns[index] > too_dear && !column.place.is_basic();
            reserve.extend(rests.then_some(column.edge));
            !rests && (column.used != Some(false) || column.place.is_basic())
        });
        branch.columns.extend(entering.iter().map(|&index| Column::new(branch.reserve[index])));
        branch.reserve = Arc::new(reserve);
        !entering.is_empty()
    }

    /// The indexes in the reserve of the edges to bring in, rising: a few at each port at most.
    fn best_bargains(&mut self, branch: &Branch) -> Vec<usize> {
        let negligible = -(i128::from(self.model.unit) << (FRACTION_BITS - 10));
        self.bargains.retain(|bargain| bargain.0 < negligible);
        self.bargains.sort_unstable();
        let mut taken = vec![0_u32; self.model.ports()];
        let mut entering = Vec::new();
        for &(_, index) in &self.bargains {
            let [a, b] = self.model.ends(branch.reserve[index]);
            if taken[a].max(taken[b]) < BARGAINS_PER_PORT {
                (taken[a], taken[b]) = (taken[a] + 1, taken[b] + 1);
                entering.push(index);
            }
        }
        entering.sort_unstable();
        entering
    }

    /// The reduced cost above which columns go back to the reserve, to keep the programme small.
    fn too_dear_for_a_column(&self) -> i128 {
        let room = COLUMNS_PER_PORT * self.model.ports();
        if self.columns.len() < room + room / 4 {
            return i128::MAX;
        }
        (*self.columns.clone().select_nth_unstable(room).1).max(1 << FRACTION_BITS)
    }
}

impl Prices {
    /// The prices, and the least that the rows come to at them.
    fn new(model: &Model, branch: &Branch, duals: &[f64]) -> (Self, i128) {
        let scale = model.unit as f64 * f64::from(1 << FRACTION_BITS);
        let exact = |dual: f64| (dual * scale).clamp(-MAX_PRICE, MAX_PRICE) as i128;
        let (of_ports, of_rows) = duals.split_at(model.ports());
        let mut ports: Vec<i128> = of_ports.iter().map(|&dual| exact(dual)).collect();
        let mut total = model.degree() as i128 * ports.iter().sum::<i128>();
        let mut cuts = Vec::new();
        for (row, &dual) in branch.rows.iter().zip(of_rows) {
            let price = exact(ROW_SCALE * dual);
            let side = if price > 0 { Some(row.lower) } else { row.upper };
            if let Some(side) = side.filter(|_| price != 0) {
                total += price * i128::from(side);
                cuts.push((i128::from(STEP) * price, Arc::clone(&row.cut)));
            }
        }
        cuts.sort_by_key(|&(price, _)| (price > 0, -price));
        let mut cuts_at = vec![Vec::new(); ports.len()];
        for (index, (price, cut)) in cuts.iter().enumerate() {
            for port in (0..ports.len()).filter(|&port| cut.touches(port)) {
                ports[port] += price / i128::from(STEP) * i128::from(cut.weight(port));
                cuts_at[port].push(index as u32);
            }
        }
        (Self { ports, cuts, cuts_at }, total)
    }

    /// The reduced cost of `edge` if that is below `enough`, else some number that is not.
    #[inline]
    fn reduced_cost(&self, model: &Model, edge: Edge, enough: i128) -> i128 {
        let ends = model.ends(edge);
        let mut cost = (i128::from(model.cost(edge)) << FRACTION_BITS)
            - self.ports[ends[0]]
            - self.ports[ends[1]];
        for &index in &self.cuts_at[ends[0]] {
            let (price, cut) = &self.cuts[index as usize];
            if cost >= enough && *price > 0 {
                break;
            }
            cost += price * i128::from(cut.inner(ends) as u64);
        }
        cost
    }
}
