//! All shortest distances by Floyd–Warshall (Floyd 1962), in O(n³) time and O(n²) memory.
//!
//! Pivots are taken a panel at a time. The panel's own rows are closed first; every other row then
//! needs one pass, which keeps a chunk of it in registers while all the pivots go by.

use std::collections::VecDeque;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use tercet_runtime::threads;

use crate::lane::{Lane, relax};
use crate::{Costs, Error, NO_ROAD, memory};

/// Lanes in a chunk of a row.
const CHUNK: usize = 64;
/// Pivots in a panel.
const PANEL: usize = 32;
/// Rows that use a column of the panel while it is in the nearest cache.
const STRIP: usize = 8;
/// With fewer stops, a panel takes less time than starting a thread.
const STOPS_FOR_THREADS: usize = 900;

/// The distances between all stops, in the narrowest type that holds them.
pub(crate) struct Distances {
    stops: usize,
    /// Chunks in a row.
    width: usize,
    cells: Cells,
}

enum Cells {
    Narrow(Vec<[u16; CHUNK]>),
    Medium(Vec<[u32; CHUNK]>),
    Wide(Vec<[i64; CHUNK]>),
}

/// A chunk that straddles no cache lines.
#[repr(align(64))]
struct Aligned<T>([T; CHUNK]);

impl Distances {
    /// Closes `costs`, unless `give_up`, which is told the share done, says so.
    pub(crate) fn new(
        level: Level,
        costs: &Costs,
        threads: usize,
        give_up: &dyn Fn(f64) -> bool,
    ) -> Result<Option<Self>, Error> {
        if give_up(0.0) {
            return Ok(None);
        }
        let stops = costs.stops();
        let width = stops.div_ceil(CHUNK);
        let longest = longest_distance(costs);
        let mut cells = if u16::holds(longest) {
            Cells::Narrow(load(costs, width)?)
        } else if u32::holds(longest) {
            Cells::Medium(load(costs, width)?)
        } else {
            Cells::Wide(load(costs, width)?)
        };
        let threads = if stops < STOPS_FOR_THREADS { 1 } else { threads };
        for pivots in (0..stops).step_by(PANEL) {
            if give_up((pivots + PANEL) as f64 / stops as f64) {
                return Ok(None);
            }
            match &mut cells {
                Cells::Narrow(cells) => pivot_on_panel(level, cells, width, pivots, threads),
                Cells::Medium(cells) => pivot_on_panel(level, cells, width, pivots, threads),
                Cells::Wide(cells) => pivot_on_panel(level, cells, width, pivots, threads),
            }
        }
        Ok(Some(Self { stops, width, cells }))
    }

    /// The distance, or [`NO_ROAD`].
    #[inline]
    pub(crate) fn get(&self, from: usize, to: usize) -> u64 {
        let (chunk, lane) = (from * self.width + to / CHUNK, to % CHUNK);
        match &self.cells {
            Cells::Narrow(cells) => cells[chunk][lane].widen(),
            Cells::Medium(cells) => cells[chunk][lane].widen(),
            Cells::Wide(cells) => cells[chunk][lane].widen(),
        }
    }

    /// The stops between `from` and `to` on a way of their distance, as few as can be.
    ///
    /// The distances themselves keep the ways: a road is on one exactly if it is as long as the
    /// difference of the distances of its ends. That spares the inner loop a second table.
    pub(crate) fn via(&self, costs: &Costs, from: usize, to: usize) -> Vec<usize> {
        let length = self.get(from, to);
        let is_tight =
            |a, b| self.get(from, a).saturating_add(costs.get(a, b)) == self.get(from, b);
        if is_tight(from, to) {
            return Vec::new();
        }
        let on_a_way = |&stop: &usize| {
            let there = self.get(from, stop);
            stop != from && there <= length && self.get(stop, to) <= length - there
        };
        let mut unseen: Vec<usize> = (0..self.stops).filter(on_a_way).collect();
        let mut previous = vec![from; self.stops];
        let mut queue = VecDeque::from([from]);
        while let Some(mut stop) = queue.pop_front() {
            if is_tight(stop, to) {
                let mut via = Vec::new();
                while stop != from {
                    via.push(stop);
                    stop = previous[stop];
                }
                via.reverse();
                return via;
            }
            for next in unseen.extract_if(.., |&mut next| is_tight(stop, next)) {
                previous[next] = stop;
                queue.push_back(next);
            }
        }
        unreachable!("a finite distance is the length of a way")
    }
}

/// No finite distance, at any time during the closure, is longer.
fn longest_distance(costs: &Costs) -> u64 {
    let dearest_roads = (0..costs.stops()).map(|from| {
        let mut dearest = 0;
        costs.for_each_road(from, |_, cost| dearest = dearest.max(cost));
        dearest
    });
    if costs.is_complete() { dearest_roads.fold(0, u64::max) } else { dearest_roads.sum() }
}

fn load<T: Lane>(costs: &Costs, width: usize) -> Result<Vec<[T; CHUNK]>, Error> {
    let mut cells = memory::filled(costs.stops(), width, [T::narrow(NO_ROAD); CHUNK])?;
    for (from, row) in cells.chunks_exact_mut(width).enumerate() {
        let row = row.as_flattened_mut();
        row[from] = T::narrow(0);
        costs.for_each_road(from, |to, cost| row[to] = T::narrow(cost));
    }
    Ok(cells)
}

/// Lets every way pass the stops of the panel that starts at `first`.
fn pivot_on_panel<T: Lane>(
    level: Level,
    cells: &mut [[T; CHUNK]],
    width: usize,
    first: usize,
    threads: usize,
) {
    let (above, rest) = cells.split_at_mut(first * width);
    let (panel, below) = rest.split_at_mut(rest.len().min(PANEL * width));
    for index in 0..panel.len() / width {
        let pivot = by_column(&panel[index * width..][..width], width);
        dispatch!(level, simd => relax_rows(simd, panel, width, &pivot, first + index));
    }
    let panel = by_column(panel, width);
    let share = (above.len() + below.len()).div_ceil(4 * threads * width).max(1) * width;
    let jobs: Vec<_> = above.chunks_mut(share).chain(below.chunks_mut(share)).collect();
    threads::map(threads, jobs, |rows| {
        dispatch!(level, simd => relax_rows(simd, rows, width, &panel, first));
    });
}

/// The chunks of `rows` column by column, so that those which are used together lie together.
fn by_column<T: Lane>(rows: &[[T; CHUNK]], width: usize) -> Vec<Aligned<T>> {
    let column = |column: usize| rows[column..].iter().step_by(width).copied().map(Aligned);
    (0..width).flat_map(column).collect()
}

/// Lets the ways from `rows` go on through `pivots`: the rows from `first` on, by column.
#[simd]
fn relax_rows<S: Simd, T: Lane>(
    _: S,
    rows: &mut [[T; CHUNK]],
    width: usize,
    pivots: &[Aligned<T>],
    first: usize,
) {
    let count = pivots.len() / width;
    let mut to_pivots = [[T::FAR; PANEL]; STRIP];
    for strip in rows.chunks_mut(STRIP * width) {
        for (row, to_pivots) in strip.chunks_exact(width).zip(&mut to_pivots) {
            to_pivots[..count].copy_from_slice(&row.as_flattened()[first..first + count]);
        }
        for (column, pivots) in pivots.chunks_exact(count).enumerate() {
            for (row, to_pivots) in strip.chunks_exact_mut(width).zip(&to_pivots) {
                let mut best = row[column];
                for (&to_pivot, onward) in to_pivots.iter().zip(pivots) {
                    relax(&mut best, to_pivot, &onward.0);
                }
                row[column] = best;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{max_cost, plain, testing};

    fn assert_ways_add_up(distances: &Distances, costs: &Costs, rng: &mut fastrand::Rng) {
        for _ in 0..40 {
            let (from, to) = (rng.usize(..costs.stops()), rng.usize(..costs.stops()));
            if distances.get(from, to) != NO_ROAD {
                let way = [vec![from], distances.via(costs, from, to), vec![to]].concat();
                assert_eq!(plain::cost_of_walk(costs, &way), Some(distances.get(from, to)));
            }
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_the_plain_closure() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut cases = 0;
        for stops in [1, 2, 15, 17, 32, 33, 63, 64, 65, 129] {
            let limits = [u16::FAR.into(), u32::FAR.into()].map(|far: u64| [far - 1, far]);
            for dearest in [[3, max_cost(stops)], limits[0], limits[1]].concat() {
                for missing in [0.0, 0.9] {
                    let costs = testing::matrix(&mut rng, stops, dearest, missing, false);
                    let expected = plain::closure(&costs);
                    for level in tercet_runtime::simd::available() {
                        let distances =
                            Distances::new(level, &costs, 1, &|_| false).unwrap().unwrap();
                        let cell = |cell| distances.get(cell / stops, cell % stops);
                        assert!((0..stops * stops).map(cell).eq(expected.iter().copied()));
                        assert_ways_add_up(&distances, &costs, &mut rng);
                    }
                    cases += 1;
                }
            }
        }
        assert_eq!(cases, 120);
    }

    #[test]
    fn threads_change_nothing() {
        let costs = testing::matrix(&mut fastrand::Rng::with_seed(2), 150, 1000, 0.9, false);
        let (mut cells, width) = (load::<u32>(&costs, 3).unwrap(), 3);
        (0..150)
            .step_by(PANEL)
            .for_each(|first| pivot_on_panel(Level::new(), &mut cells, width, first, 3));
        let distances = Distances { stops: 150, width, cells: Cells::Medium(cells) };
        assert!(
            (0..150 * 150)
                .map(|cell| distances.get(cell / 150, cell % 150))
                .eq(plain::closure(&costs))
        );
    }
}
