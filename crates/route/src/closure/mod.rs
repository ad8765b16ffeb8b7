//! The cheapest way between each two stops to visit, where a route may pass others on the way.

mod dijkstra;
mod floyd;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use crate::costs::Kind;
use crate::problem::MAX_MATRIX_NODES;
use crate::request::Request;
use crate::{Costs, Error, NO_ROAD, memory};
pub(crate) use dijkstra::Dijkstra;
use dijkstra::Step;
use floyd::Distances;

/// The share of the time that the closure may take. The rest is for finding a route without it.
const TIME_SHARE: f64 = 0.85;
/// More points than this are not closed for what rounding can save, unless few are to be visited.
const MAX_POINTS_TO_CLOSE: usize = 3000;
/// With less work, in nanoseconds, starting a thread does not pay.
const WORK_FOR_THREADS: usize = 1_000_000;

/// The ways between the stops to visit.
pub(crate) struct Ways<'a> {
    costs: &'a Costs,
    table: Table,
    /// Whether no allowed way is cheaper than the one given. If not, bounds on these ways are void.
    pub are_cheapest: bool,
    /// Whether it is known that passing a stop on the way to another never saves anything.
    pub are_closed: bool,
}

enum Table {
    Direct,
    AllPairs(Distances),
    Searched(Searched),
}

/// The ways between some stops, by a search from each.
struct Searched {
    /// For each stop, its row and column if it has them.
    indexes: Vec<Option<u32>>,
    count: usize,
    distances: Vec<u64>,
    passable: Vec<bool>,
}

impl<'a> Ways<'a> {
    /// Without revisits, ways pass only stops that are neither to be visited nor `banned`.
    ///
    /// If time is short, it settles for the direct roads, or fails if most are missing.
    pub(crate) fn new(
        costs: &'a Costs,
        request: &Request,
        banned: &[usize],
        watch: &Watch,
    ) -> Result<Self, Error> {
        let (stops, visited) = (costs.stops(), request.stops.len());
        let ways =
            |table, are_cheapest, are_closed| Ok(Self { costs, table, are_cheapest, are_closed });
        let table = match &costs.kind {
            Kind::Points(points) if !points.detours_may_pay() => {
                return ways(Table::Direct, true, true);
            }
            _ if !request.revisit && visited + banned.len() == stops => {
                return ways(Table::Direct, true, false);
            }
            Kind::Points(_) if stops.min(100 * visited) > MAX_POINTS_TO_CLOSE => None,
            _ => Table::close(costs, request, banned, &watch.share(TIME_SHARE))?,
        };
        match table {
            Some(table) => ways(table, true, request.revisit),
            None if costs.is_dense() => ways(Table::Direct, false, false),
            None => Err(Error::stopped(watch)),
        }
    }

    /// The costs themselves, if every way is the direct road.
    pub(crate) fn direct(&self) -> Option<&Costs> {
        matches!(self.table, Table::Direct).then_some(self.costs)
    }

    /// The cost of the way, or [`NO_ROAD`].
    #[inline(always)]
    pub(crate) fn cost(&self, from: usize, to: usize) -> u64 {
        match &self.table {
            Table::Direct => self.costs.get(from, to),
            Table::AllPairs(distances) => distances.get(from, to),
            Table::Searched(Searched { indexes, count, distances, .. }) => {
                match (indexes[from], indexes[to]) {
                    (Some(row), Some(column)) => distances[row as usize * count + column as usize],
                    _ => NO_ROAD,
                }
            }
        }
    }

    /// Every stop passed on the ways along `sequence`. Where that costs nothing extra, it leaves out
    /// a stop of the sequence that it has passed already, unless that is the last.
    pub(crate) fn walk(&self, sequence: &[usize]) -> Vec<usize> {
        let (mut walk, mut passed) = (vec![sequence[0]], vec![false; self.costs.stops()]);
        let mut dijkstra = None;
        for (index, &to) in sequence.iter().enumerate().skip(1) {
            let from = walk[walk.len() - 1];
            if self.are_closed && passed[to] && index + 1 < sequence.len() {
                continue;
            }
            let via = match &self.table {
                Table::AllPairs(distances) => distances.via(self.costs, from, to),
                Table::Searched(searched) if self.cost(from, to) < self.costs.get(from, to) => {
                    let dijkstra = dijkstra.get_or_insert_with(|| Dijkstra::new(self.costs));
                    dijkstra.search(from, |stop, _| {
                        if stop == to { Step::Finish } else { searched.step(stop) }
                    });
                    dijkstra.via(to)
                }
                _ => Vec::new(),
            };
            via.iter().for_each(|&stop| passed[stop] = true);
            walk.extend(via);
            walk.push(to);
        }
        walk
    }
}

impl Table {
    /// By the quicker method, or `None` once it is clear that the time will not do.
    fn close(
        costs: &Costs,
        request: &Request,
        banned: &[usize],
        watch: &Watch,
    ) -> Result<Option<Self>, Error> {
        let (stops, visited) = (costs.stops(), request.stops.len());
        if visited > MAX_MATRIX_NODES {
            return Err(Error::TooManyStops { stops: visited, limit: MAX_MATRIX_NODES });
        }
        // In nanoseconds, roughly.
        let searches =
            visited.saturating_mul(costs.road_count().saturating_mul(3).saturating_add(80 * stops));
        let all_pairs = stops.saturating_pow(3) / 25 + stops.saturating_pow(2);
        let began = Instant::now();
        if request.revisit && all_pairs < searches && stops <= MAX_MATRIX_NODES {
            // Loading the table is one step, and setting up the search takes several more as long.
            let watch = watch.for_strides(Duration::from_nanos(40 * (stops * stops) as u64));
            // That is wasted if even a machine of twice the speed would not finish.
            if !watch.allows(Duration::from_nanos((all_pairs / 2 / request.threads) as u64)) {
                return Ok(None);
            }
            let give_up = |done| watch.is_behind(began, done);
            let level = tercet_runtime::simd::best();
            Ok(Distances::new(level, costs, request.threads, &give_up)?.map(Self::AllPairs))
        } else {
            let threads = if searches < WORK_FOR_THREADS { 1 } else { request.threads };
            let give_up = |done| watch.is_behind(began, done);
            Ok(Searched::new(costs, request, banned, threads, &give_up)?.map(Self::Searched))
        }
    }
}

impl Searched {
    /// `None` if `give_up`, which is told the share done, says so.
    fn new(
        costs: &Costs,
        request: &Request,
        banned: &[usize],
        threads: usize,
        give_up: &(dyn Fn(f64) -> bool + Sync),
    ) -> Result<Option<Self>, Error> {
        let (mut indexes, mut passable) = (vec![None; costs.stops()], vec![true; costs.stops()]);
        for (&stop, index) in request.stops.iter().zip(0..) {
            (indexes[stop], passable[stop]) = (Some(index), request.revisit);
        }
        banned.iter().for_each(|&stop| passable[stop] = false);
        let count = request.stops.len();
        let searched = Self { indexes, count, distances: Vec::new(), passable };
        let mut distances = memory::zeros(count, count)?;
        let begun = AtomicUsize::new(0);
        let share = count.div_ceil(4 * threads);
        let jobs = request.stops.chunks(share).zip(distances.chunks_mut(share * count));
        let finished = threads::map(threads, jobs, |(sources, rows)| {
            let mut dijkstra = Dijkstra::new(costs);
            let mut rows = sources.iter().zip(rows.chunks_mut(count));
            rows.all(|(&from, row)| {
                let done = (begun.fetch_add(1, Ordering::Relaxed) + 1) as f64 / count as f64;
                searched.fill_row(&mut dijkstra, from, row, &|| give_up(done))
            })
        });
        Ok(finished.iter().all(|&finished| finished).then_some(Self { distances, ..searched }))
    }

    /// Tells whether it finished.
    fn fill_row(
        &self,
        dijkstra: &mut Dijkstra,
        from: usize,
        row: &mut [u64],
        give_up: &dyn Fn() -> bool,
    ) -> bool {
        row.fill(NO_ROAD);
        if let Some(own) = self.indexes[from] {
            row[own as usize] = 0;
        }
        let (mut lacking, mut steps) = (self.count - 1, 0_u32);
        let finish = dijkstra.search(from, |stop, distance| {
            if let Some(column) = self.indexes[stop] {
                row[column as usize] = distance;
                lacking -= 1;
            }
            steps += 1;
            if lacking == 0 || (steps % 64 == 1 && give_up()) {
                Step::Finish
            } else {
                self.step(stop)
            }
        });
        finish.is_none() || lacking == 0
    }

    fn step(&self, stop: usize) -> Step {
        if self.passable[stop] { Step::Pass } else { Step::Avoid }
    }
}
