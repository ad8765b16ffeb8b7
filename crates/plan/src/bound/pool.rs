//! Thins out the enumerated tours, by duals that subset-row cuts raise (Jepsen and others 2008):
//! of any three customers, at most one tour serves two or more.

use super::enumeration::{Candidate, Set, members};
use super::master::Master;
use super::network::{SCALE, scaled, unscaled};

/// A set of cuts.
type Cuts = u128;
const CUTS: usize = Cuts::BITS as usize;
const CUTS_PER_ROUND: usize = 24;
const LEAST_VIOLATION: f64 = 0.05;
/// The cuts are renewed after so many rounds, or sooner if the duals have settled.
const ROUNDS_PER_RENEWAL: usize = 12;
const MAX_RENEWALS: usize = 40;

/// Where a candidate has a 1: in the rows of its customers, its class, the tours, and the cuts.
struct Rows {
    customers: usize,
    /// The last class is that of a customer left out, which is no tour.
    classes: usize,
    /// For each customer, the cuts that hold it.
    cuts: Vec<Cuts>,
}

impl Rows {
    fn tours(&self) -> usize {
        self.customers + self.classes
    }

    fn cut(&self, cut: usize) -> usize {
        self.tours() + 1 + cut
    }

    fn of(&self, candidate: &Candidate) -> impl Iterator<Item = usize> {
        let customers = candidate.order.iter().map(|&customer| usize::from(customer));
        let (mut once, mut twice): (Cuts, Cuts) = (0, 0);
        for customer in customers.clone() {
            twice |= once & self.cuts[customer];
            once |= self.cuts[customer];
        }
        let tour = (candidate.class + 1 < self.classes).then(|| self.tours());
        let cuts = members(twice).map(|cut| self.cut(cut));
        customers.chain([self.customers + candidate.class]).chain(tour).chain(cuts)
    }
}

pub(super) struct Pool {
    /// Each with a scaled cost, not below 0, that it adds to the bound of a plan that holds it.
    pub candidates: Vec<(Candidate, i64)>,
    /// Scaled, and for the plans that consist of candidates.
    pub bound: i128,
    rows: Rows,
    demands: Vec<usize>,
    master: Master<Candidate>,
    stride: f64,
    rounds: usize,
    renewals: usize,
    pub is_spent: bool,
}

impl Pool {
    /// `limits` has the most candidates of each class, and `tours` is the fewest.
    /// `duals` are first guesses for the customers, the classes and the tours.
    pub(super) fn new(
        candidates: Vec<Candidate>,
        limits: &[usize],
        tours: usize,
        mut duals: Vec<f64>,
        stride: f64,
    ) -> Self {
        let customers = duals.len() - limits.len() - 1;
        let rows = Rows { customers, classes: limits.len(), cuts: vec![0; customers] };
        let demands = [&vec![1; customers], limits, &[tours], &[1; CUTS]].concat();
        duals.resize(demands.len(), 0.0);
        let mut master = Master::new(demands.iter().map(|&demand| demand as f64).collect(), duals);
        for row in customers..demands.len() {
            master.add_slack(row, if row == rows.tours() { -1.0 } else { 1.0 });
        }
        let candidates = candidates.into_iter().map(|candidate| (candidate, 0)).collect();
        Self {
            candidates,
            bound: 0,
            rows,
            demands,
            master,
            stride,
            rounds: 0,
            renewals: 0,
            is_spent: false,
        }
    }

    /// Does a round, and drops the candidates that no plan below `target` holds. Returns the work.
    pub(super) fn advance(&mut self, target: i64) -> u64 {
        let mut work = 150 * self.candidates.len() as u64;
        let undercut = self.price();
        let room = i128::from(target - 1) * i128::from(SCALE) - self.bound;
        self.candidates.retain(|candidate| i128::from(candidate.1) <= room);
        self.rounds += 1;
        let is_settled = undercut + self.master.motion * SCALE as f64 <= room as f64 / 20.0;
        if self.rounds == ROUNDS_PER_RENEWAL || (self.rounds > 2 && is_settled) {
            let has_new_cuts = self.renew_cuts();
            (self.rounds, self.renewals) = (0, self.renewals + 1);
            self.is_spent = (is_settled && !has_new_cuts) || self.renewals == MAX_RENEWALS;
            work += 10 * self.rows.customers.pow(3) as u64;
        }
        self.is_spent |=
            unscaled(self.bound) >= target || self.candidates.len() <= 4 * self.rows.customers;
        work + self.master.step(self.stride)
    }

    /// Sets the bound and the candidates' costs, and makes columns of those that undercut the
    /// duals most. Returns what that costs the bound.
    fn price(&mut self) -> f64 {
        let Rows { customers, .. } = self.rows;
        let signed = |(row, &dual): (usize, &f64)| match row {
            _ if row < customers => scaled(dual),
            _ if row == self.rows.tours() => scaled(dual).max(0),
            _ => scaled(dual).min(0),
        };
        let duals: Vec<i64> = self.master.duals.iter().enumerate().map(signed).collect();
        // Each customer's dual is lowered until no candidate through it undercuts.
        let mut deficits = vec![(0, None); customers];
        for (index, (candidate, cost)) in self.candidates.iter_mut().enumerate() {
            let worth: i64 = self.rows.of(candidate).map(|row| duals[row]).sum();
            let reduced = candidate.cost * SCALE - worth;
            *cost = reduced.max(0);
            for customer in members(candidate.set).filter(|_| reduced < 0) {
                let share = reduced.div_euclid(candidate.order.len() as i64);
                deficits[customer] = deficits[customer].min((share, Some(index)));
            }
        }
        let deficit: i128 = deficits.iter().map(|deficit| i128::from(deficit.0)).sum();
        let values =
            duals.iter().zip(&self.demands).map(|(&dual, &n)| i128::from(dual) * n as i128);
        self.bound = values.sum::<i128>() + deficit;

        let mut worst: Vec<usize> = deficits.iter().filter_map(|deficit| deficit.1).collect();
        worst.sort_unstable();
        worst.dedup();
        for candidate in worst.into_iter().map(|index| &self.candidates[index].0) {
            self.master.add(
                self.rows.of(candidate),
                candidate.cost as f64,
                Some(candidate.clone()),
            );
        }
        -deficit as f64
    }

    /// Replaces cuts that have no price by those that the master breaks most. Tells whether any was.
    fn renew_cuts(&mut self) -> bool {
        let is_free = |cut: &usize| self.master.duals[self.rows.cut(*cut)] > -1e-4 * self.stride;
        let mut free: Vec<usize> = (0..CUTS).filter(is_free).collect();
        // Those never used go first.
        free.sort_by_key(|cut| self.rows.cuts.iter().any(|own| own >> cut & 1 == 1));
        let (mut uses, mut has_new) = (vec![0; self.rows.customers], false);
        let mut free = free.into_iter().take(CUTS_PER_ROUND);
        for three in self.broken_cuts() {
            let is_known = three.iter().fold(Cuts::MAX, |all, &i| all & self.rows.cuts[i]) != 0;
            if is_known || three.iter().any(|&i| uses[i] >= 3) {
                continue;
            }
            let Some(cut) = free.next() else { break };
            self.rows.cuts.iter_mut().for_each(|own| *own &= !(1 << cut));
            for i in three {
                (self.rows.cuts[i], uses[i]) = (self.rows.cuts[i] | 1 << cut, uses[i] + 1);
            }
            let set: Set = three.iter().map(|i| 1 << i).sum();
            self.master.rewrite_row(self.rows.cut(cut), |own| (own.set & set).count_ones() >= 2);
            has_new = true;
        }
        has_new
    }

    /// The worst first.
    fn broken_cuts(&self) -> Vec<[usize; 3]> {
        let customers = self.rows.customers;
        let mut together = vec![vec![Vec::new(); customers]; customers];
        for (candidate, share) in self.master.used().filter(|used| used.1 > 1e-3) {
            for a in members(candidate.set) {
                for b in members(candidate.set).take_while(|&b| b < a) {
                    together[a][b].push((candidate.set, share));
                }
            }
        }
        let sum = |tours: &Vec<(Set, f64)>| tours.iter().map(|tour| tour.1).sum::<f64>();
        let shares: Vec<Vec<f64>> =
            together.iter().map(|row| row.iter().map(sum).collect()).collect();
        let mut broken = Vec::new();
        for a in 0..customers {
            for (b, c) in (0..a).flat_map(|b| (0..b).map(move |c| (b, c))) {
                let excess = shares[a][b] + shares[a][c] + shares[b][c] - 1.0 - LEAST_VIOLATION;
                if excess > 0.0 {
                    // A tour with all three was counted for each pair.
                    let whole = together[a][b].iter().filter(|tour| tour.0 >> c & 1 == 1);
                    let excess = excess - 2.0 * whole.map(|tour| tour.1).sum::<f64>();
                    broken.extend((excess > 0.0).then_some((excess, [a, b, c])));
                }
            }
        }
        broken.sort_by(|a, b| b.0.total_cmp(&a.0));
        broken.into_iter().map(|cut| cut.1).collect()
    }
}
