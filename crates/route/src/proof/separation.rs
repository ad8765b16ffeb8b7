//! Chooses the cuts to add to a branch.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::branch::{Branch, Row, WHOLE};
use super::cut::Cut;
use super::local;
use super::model::{Edge, Model};
use super::parity::Parity;
use super::point::Point;
use super::subtours::{Family, Set, VIOLATED};
use crate::simplex::{Simplex, sparse};

/// The least excess of an inner sum that is worth a row from the pool.
const LEAST_VIOLATION: f64 = 0.005;
/// While some set has less slack, only subtour inequalities are looked for.
const GROSSLY_VIOLATED: f64 = -0.3;
/// The most rows added at once, and one more for every ten nodes.
const ROWS_PER_ROUND: usize = 10;
/// How many halved inequalities are built for each row that may be added.
const CHOICE: usize = 2;
/// The cosine between two rows above which they are near copies.
const PARALLEL: f64 = 0.8;
const POOL_SIZE: usize = 2000;
/// On symmetric costs, so many cuts from the pool spare the search for new ones.
const ENOUGH_FROM_POOL: usize = 10;
/// The most searches for halved inequalities at one point, and the noise of all but the first.
const ATTEMPTS: usize = 3;
const NOISE: f64 = 0.1;
/// With fewer nodes most proofs are quicker without local cuts, which then wait for so many searches.
const FEW_NODES: usize = 150;
const SEARCHES_BEFORE_LOCAL_CUTS: usize = 300;

pub(super) struct Separator {
    /// Cuts that have served in some branch, the most recent last.
    pool: VecDeque<Arc<Cut>>,
    rng: fastrand::Rng,
    pub searches_before_local_cuts: usize,
    /// Roughly in nanoseconds.
    pub work: u64,
}

/// What was found at one point.
#[derive(Default)]
pub(super) struct Finds {
    pub point: Point,
    /// Rows that the point violates.
    pub rows: Vec<Row>,
    /// The sets that the point hardly leaves.
    pub sets: Vec<Set>,
    /// Whether it leaves one so little that nothing else was looked for.
    pub is_gross: bool,
}

impl Separator {
    pub(super) fn new(model: &Model) -> Self {
        let searches_before_local_cuts =
            if model.nodes < FEW_NODES { SEARCHES_BEFORE_LOCAL_CUTS } else { 0 };
        Self {
            pool: VecDeque::new(),
            rng: fastrand::Rng::with_seed(0),
            searches_before_local_cuts,
            work: 0,
        }
    }

    /// Cuts off `point`, the solution of `simplex`.
    /// Unless `thorough`, only grossly violated subtours count.
    pub(super) fn separate(
        &mut self,
        model: &Model,
        branch: &Branch,
        simplex: &Simplex,
        point: Point,
        thorough: bool,
    ) -> Finds {
        let mut sets = self.tight_sets(model, branch, &point);
        let most = ROWS_PER_ROUND + model.nodes / 10;
        let bar = if thorough { VIOLATED } else { GROSSLY_VIOLATED };
        let mut violated: Vec<&Set> = sets.iter().filter(|set| set.slack < bar).collect();
        violated.sort_by(|a, b| a.slack.total_cmp(&b.slack));
        let subtours =
            violated.iter().take(4 * most).map(|set| Arc::new(Cut::subtour(model, &set.nodes)));
        let mut cuts: Vec<Arc<Cut>> = subtours.collect();
        let is_gross = violated.first().is_some_and(|set| set.slack < GROSSLY_VIOLATED);
        if thorough && !is_gross {
            self.search_pool(model, &point, &mut cuts);
            if model.is_directed() || cuts.len() < ENOUGH_FROM_POOL {
                let found = self.search(
                    model,
                    &point,
                    &mut sets,
                    &idle_edges(model, branch, simplex),
                    most,
                );
                cuts.extend(found.into_iter().map(Arc::new));
            }
        }
        let rows = self.deepest(model, branch, &point, cuts, most);
        for row in &rows {
            self.pool.retain(|cut| !Arc::ptr_eq(cut, &row.cut));
            self.pool.push_back(Arc::clone(&row.cut));
        }
        self.pool.drain(..self.pool.len().saturating_sub(POOL_SIZE));
        Finds { point, rows, sets, is_gross }
    }

    /// Takes in the pool of `other`. Their cuts alternate, from the most recent ones back.
    pub(super) fn learn_from(&mut self, other: &Self) {
        let (mut seen, mut pool) = (HashSet::new(), VecDeque::new());
        let mut both = [&self.pool, &other.pool].map(|pool| pool.iter().rev());
        for turn in 0..2 * POOL_SIZE {
            if let Some(cut) = both[turn % 2].next().filter(|cut| seen.insert(Arc::as_ptr(cut))) {
                pool.push_front(Arc::clone(cut));
            }
        }
        self.pool = pool;
    }

    /// New cuts of every kind but subtours.
    fn search(
        &mut self,
        model: &Model,
        point: &Point,
        sets: &mut Vec<Set>,
        idle: &[Edge],
        most: usize,
    ) -> Vec<Cut> {
        let mut cuts = Vec::new();
        if model.is_directed() {
            cuts = self.search_halves(Parity::new(model, sets, point.flows(), idle), idle, most);
            match self.searches_before_local_cuts {
                0 => {
                    cuts.extend(local::separate(model, point, sets, &mut self.rng, &mut self.work))
                }
                _ => self.searches_before_local_cuts -= 1,
            }
        }
        // Combs do not depend on direction, and are easier to see without it.
        let undirected = model.undirected();
        let point = point.seen_in(&undirected);
        sets.push(Set { nodes: (0..model.nodes as u16).collect(), slack: 0.0, name: 0 });
        let combs =
            self.search_halves(Parity::new(&undirected, sets, point.flows(), &[]), &[], most);
        cuts.extend(combs.into_iter().map(|cut| cut.seen_in(model)));
        cuts
    }

    fn tight_sets(&mut self, model: &Model, branch: &Branch, point: &Point) -> Vec<Set> {
        let mut family = Family::new(model.nodes, point.flows());
        for Row { cut, .. } in &branch.rows {
            if let Some(set) = cut.subtour_set() {
                family.add([set, &[]], 2.0 - 2.0 * cut.violation(model, point));
                self.work += cut.work();
            }
        }
        self.work += family.work;
        family.sets
    }

    fn search_pool(&mut self, model: &Model, point: &Point, cuts: &mut Vec<Arc<Cut>>) {
        for cut in &self.pool {
            self.work += cut.work();
            if cut.violation(model, point) > LEAST_VIOLATION {
                cuts.push(Arc::clone(cut));
            }
        }
    }

    fn search_halves(&mut self, mut parity: Parity, idle: &[Edge], most: usize) -> Vec<Cut> {
        let mut candidates = Vec::new();
        for attempt in 0..ATTEMPTS {
            let noise = if attempt == 0 { 0.0 } else { NOISE };
            candidates.extend(parity.candidates(noise, &mut self.rng));
            if candidates.len() >= most {
                break;
            }
        }
        let merit = |(loss, items): &(f64, Vec<usize>)| (1.0 - loss) / (items.len() as f64).sqrt();
        candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let best = candidates.iter().take(CHOICE * most);
        let cuts = best.filter_map(|(_, items)| parity.cut(items, idle)).collect();
        self.work += parity.work;
        cuts
    }

    /// The `most` cuts whose planes lie furthest from the point, without near copies. Short rows are
    /// preferred beyond that, because they keep the pivots quick.
    fn deepest(
        &mut self,
        model: &Model,
        branch: &Branch,
        point: &Point,
        cuts: Vec<Arc<Cut>>,
        most: usize,
    ) -> Vec<Row> {
        self.work += (cuts.len() * 4 * branch.columns.len()) as u64;
        let mut ranked = Vec::new();
        for cut in cuts {
            let violation = cut.violation(model, point);
            let mut row = Row::new(cut);
            let squares = row.entries(model, &branch.columns).iter().map(|entry| entry.1 * entry.1);
            let length = squares.sum::<f64>().sqrt();
            if violation > WHOLE {
                ranked.push((violation / (length * length.sqrt()), length, row));
            }
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut rows, mut direction) = (Vec::new(), vec![0.0; branch.columns.len()]);
        while rows.len() < most
            && let Some((_, length, mut row)) = ranked.pop()
        {
            direction.fill(0.0);
            sparse::subtract(&mut direction, -1.0 / length, row.entries(model, &branch.columns));
            ranked.retain_mut(|(_, length, other)| {
                let entries = other.entries(model, &branch.columns);
                self.work += entries.len() as u64;
                sparse::dot(&direction, entries) <= PARALLEL * *length
            });
            rows.push(row);
        }
        rows
    }
}

/// The columns by rising reduced cost, where the point's ports may fall apart without them.
fn idle_edges(model: &Model, branch: &Branch, simplex: &Simplex) -> Vec<Edge> {
    if !model.is_directed() {
        return Vec::new();
    }
    let columns = branch.columns.iter().zip(simplex.reduced_costs());
    let mut edges: Vec<_> =
        columns.map(|(column, cost)| ((cost.max(0.0) as f32).to_bits(), column.edge)).collect();
    edges.sort_unstable();
    edges.into_iter().map(|(_, edge)| edge).collect()
}
