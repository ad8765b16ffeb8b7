//! The cheapest way between each two stops to visit, where a route may pass others on the way.

mod dijkstra;
mod floyd;

use tercet_runtime::threads;

use crate::costs::Kind;
use crate::problem::MAX_MATRIX_NODES;
use crate::request::Request;
use crate::watch::Watch;
use crate::{Costs, Error, NO_ROAD, memory};
pub(crate) use dijkstra::{Dijkstra, Step};
pub(crate) use floyd::Distances;

/// The share of the time that the closure may take. The rest is for finding a route without it.
const TIME_SHARE: f64 = 0.7;
/// More points than this are not given a matrix for the sake of what rounding can save.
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
    /// If time is short, it settles for some way between each two stops, or fails if it has none.
    pub(crate) fn new(
        costs: &'a Costs,
        request: &Request,
        banned: &[usize],
        watch: &Watch,
    ) -> Result<Self, Error> {
        let direct = |are_cheapest, are_closed| Self {
            costs,
            table: Table::Direct,
            are_cheapest,
            are_closed,
        };
        let (stops, visited) = (costs.stops(), request.stops.len());
        match &costs.kind {
            Kind::Points(points) if !points.detours_may_pay() => return Ok(direct(true, true)),
            _ if !request.revisit && visited + banned.len() == stops => {
                return Ok(direct(true, false));
            }
            Kind::Points(_)
                if stops > MAX_POINTS_TO_CLOSE && visited > MAX_POINTS_TO_CLOSE / 100 =>
            {
                return Ok(direct(false, false));
            }
            _ if visited > MAX_MATRIX_NODES => {
                return Err(Error::TooManyStops { stops: visited, limit: MAX_MATRIX_NODES });
            }
            _ => {}
        }
        let watch = watch.share(TIME_SHARE);
        // Both in nanoseconds, roughly.
        let searches = visited.saturating_mul(80 * stops + 3 * costs.road_count());
        let all_pairs = stops.saturating_pow(3) / 20 + 2 * stops * stops;
        let (table, are_cheapest) =
            if request.revisit && all_pairs < searches && stops <= MAX_MATRIX_NODES {
                let distances =
                    Distances::new(tercet_runtime::simd::best(), costs, request.threads, &|| {
                        watch.must_stop()
                    })?;
                let is_complete = distances.is_complete();
                (Table::AllPairs(distances), is_complete)
            } else {
                let threads = if searches < WORK_FOR_THREADS { 1 } else { request.threads };
                let searched = Searched::new(costs, request, banned, threads, &watch)?;
                searched
                    .map_or((Table::Direct, false), |searched| (Table::Searched(searched), true))
            };
        if !are_cheapest && !costs.is_complete() {
            return Err(watch.reason());
        }
        Ok(Self { costs, table, are_cheapest, are_closed: are_cheapest && request.revisit })
    }

    /// The costs themselves, if every way is the direct road.
    pub(crate) fn direct(&self) -> Option<&Costs> {
        matches!(self.table, Table::Direct).then_some(self.costs)
    }

    /// The cost of the way, or [`NO_ROAD`].
    #[inline]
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

impl Searched {
    /// `None` if the watch stops it.
    fn new(
        costs: &Costs,
        request: &Request,
        banned: &[usize],
        threads: usize,
        watch: &Watch,
    ) -> Result<Option<Self>, Error> {
        let (mut indexes, mut passable) = (vec![None; costs.stops()], vec![true; costs.stops()]);
        for (&stop, index) in request.stops.iter().zip(0..) {
            (indexes[stop], passable[stop]) = (Some(index), request.revisit);
        }
        banned.iter().for_each(|&stop| passable[stop] = false);
        let count = request.stops.len();
        let searched = Self { indexes, count, distances: Vec::new(), passable };
        let mut distances = memory::filled(count, count, NO_ROAD)?;
        let share = count.div_ceil(4 * threads);
        let jobs = request.stops.chunks(share).zip(distances.chunks_mut(share * count));
        let finished = threads::map(threads, jobs, |(sources, rows)| {
            let mut dijkstra = Dijkstra::new(costs);
            let mut rows = sources.iter().zip(rows.chunks_mut(count));
            rows.all(|(&from, row)| searched.fill_row(&mut dijkstra, from, row, watch))
        });
        Ok(finished.iter().all(|&finished| finished).then_some(Self { distances, ..searched }))
    }

    /// Tells whether it finished.
    fn fill_row(
        &self,
        dijkstra: &mut Dijkstra,
        from: usize,
        row: &mut [u64],
        watch: &Watch,
    ) -> bool {
        self.indexes[from].inspect(|&own| row[own as usize] = 0);
        let (mut lacking, mut steps) = (self.count - 1, 0_u32);
        let finish = dijkstra.search(from, |stop, distance| {
            if let Some(column) = self.indexes[stop] {
                row[column as usize] = distance;
                lacking -= 1;
            }
            steps += 1;
            if lacking == 0 || (steps % 64 == 1 && watch.must_stop()) {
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
