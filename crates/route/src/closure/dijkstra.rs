//! Cheapest ways from one stop (Dijkstra 1959), in O(roads · log stops) time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Costs, NO_ROAD};

/// Room for one search after another. A search costs only as much as it explores.
pub(crate) struct Dijkstra<'a> {
    costs: &'a Costs,
    distances: Vec<u64>,
    previous: Vec<usize>,
    touched: Vec<usize>,
    /// The distance in the high half and the stop in the low one.
    heap: BinaryHeap<Reverse<u128>>,
    /// The roads that all searches so far have looked at.
    pub work: usize,
}

/// What to do at a stop that has been reached.
pub(super) enum Step {
    /// Go on from it.
    Pass,
    /// Go on, but not from it.
    Avoid,
    /// End the search.
    Finish,
}

impl<'a> Dijkstra<'a> {
    pub(crate) fn new(costs: &'a Costs) -> Self {
        let (distances, previous) = (vec![NO_ROAD; costs.stops()], vec![0; costs.stops()]);
        Self { costs, distances, previous, touched: Vec::new(), heap: BinaryHeap::new(), work: 0 }
    }

    /// Calls `reached(stop, distance)` for the other stops, nearest first. Returns the one at which
    /// it finished.
    pub(super) fn search(
        &mut self,
        from: usize,
        mut reached: impl FnMut(usize, u64) -> Step,
    ) -> Option<usize> {
        self.touched.drain(..).for_each(|stop| self.distances[stop] = NO_ROAD);
        self.heap.clear();
        self.arrive(from, from, 0);
        while let Some(Reverse(key)) = self.heap.pop() {
            let (distance, stop) = ((key >> 64) as u64, key as usize);
            if distance > self.distances[stop] {
                continue;
            }
            match if stop == from { Step::Pass } else { reached(stop, distance) } {
                Step::Pass => {
                    self.work += self.costs.row_length(stop);
                    self.costs
                        .for_each_road(stop, |to, cost| self.arrive(stop, to, distance + cost));
                }
                Step::Avoid => {}
                Step::Finish => return Some(stop),
            }
        }
        None
    }

    /// Takes `walk` on to the nearest goal, and returns that. With `taken`, it passes no stop that
    /// is marked there, and marks those that it passes.
    pub(crate) fn extend(
        &mut self,
        walk: &mut Vec<usize>,
        is_goal: &dyn Fn(usize) -> bool,
        mut taken: Option<&mut [bool]>,
    ) -> Option<usize> {
        let to = self.search(*walk.last()?, |stop, _| match &taken {
            _ if is_goal(stop) => Step::Finish,
            Some(taken) if taken[stop] => Step::Avoid,
            _ => Step::Pass,
        })?;
        for stop in self.via(to).into_iter().chain([to]) {
            if let Some(taken) = &mut taken {
                taken[stop] = true;
            }
            walk.push(stop);
        }
        Some(to)
    }

    /// The roads `(from, to)` of the cheapest ways from `root` to all stops that are `within` reach.
    pub(crate) fn tree(
        &mut self,
        root: usize,
        within: impl Fn(usize) -> bool,
    ) -> Vec<(usize, usize)> {
        self.search(root, |stop, _| if within(stop) { Step::Pass } else { Step::Avoid });
        let reached = self.touched.iter().filter(|&&stop| stop != root && within(stop));
        reached.map(|&stop| (self.previous[stop], stop)).collect()
    }

    /// The stops between the last search's start and `to`, which it reached.
    pub(super) fn via(&self, to: usize) -> Vec<usize> {
        let back =
            std::iter::successors(Some(self.previous[to]), |&stop| Some(self.previous[stop]));
        let mut via: Vec<usize> = back.take_while(|&stop| self.previous[stop] != stop).collect();
        via.reverse();
        via
    }

    #[inline]
    fn arrive(&mut self, from: usize, to: usize, distance: u64) {
        if distance < self.distances[to] {
            if self.distances[to] == NO_ROAD {
                self.touched.push(to);
            }
            (self.distances[to], self.previous[to]) = (distance, from);
            self.heap.push(Reverse(u128::from(distance) << 64 | to as u128));
        }
    }
}
