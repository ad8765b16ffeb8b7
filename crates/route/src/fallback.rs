//! A route and a bound that need no table of ways, for when there is no time or memory for one.

use std::cmp::Reverse;
use std::collections::HashMap;

use tercet_runtime::watch::Watch;

use crate::closure::Dijkstra;
use crate::costs::Kind;
use crate::obstacle::Ranks;
use crate::request::Request;
use crate::{Costs, Error, NO_ROAD};

/// Even when the time is up, a first route may look at each road this often...
const GRACE_PASSES: usize = 16;
/// ...and at so many roads more.
const GRACE: usize = 4_000_000;

/// The walk that always goes on to the nearest stop from which the rest can still be reached.
/// Without revisits it may run into a dead end, and is then `None`.
pub(crate) fn walk(
    costs: &Costs,
    request: &Request,
    ranks: &Ranks,
    watch: &Watch,
) -> Result<Option<Vec<usize>>, Error> {
    let mut line: Vec<usize> = request.inner_stops().collect();
    line.sort_by_key(|&stop| Reverse(ranks.of(stop)));
    line.splice(..0, request.start);
    let size = match costs.kind {
        Kind::Points(_) => costs.stops(),
        _ => (0..costs.stops()).map(|stop| costs.row_length(stop)).sum(),
    };
    let grace = GRACE + GRACE_PASSES * size;
    let mut walker = Walker {
        costs,
        ranks,
        watch,
        grace,
        allowed: grace,
        dijkstra: Dijkstra::new(costs),
        waiting: vec![false; costs.stops()],
        taken: (!request.revisit).then(|| request.marks(costs.stops())),
        walk: vec![line[0]],
    };
    line[1..].iter().for_each(|&stop| walker.waiting[stop] = true);
    for &next in &line {
        while walker.waiting[next] {
            if !walker.serve_one(next)? {
                return Ok(None);
            }
        }
    }
    let Walker { mut dijkstra, mut taken, mut walk, .. } = walker;
    match request.end {
        Some(end) if !costs.is_complete() => {
            let reached = dijkstra.extend(&mut walk, &|stop| stop == end, taken.as_deref_mut());
            Ok(reached.map(|_| walk))
        }
        end => Ok(Some(walk.into_iter().chain(end).collect())),
    }
}

struct Walker<'a> {
    costs: &'a Costs,
    ranks: &'a Ranks,
    watch: &'a Watch,
    grace: usize,
    /// The work that is allowed whatever the watch says.
    allowed: usize,
    dijkstra: Dijkstra<'a>,
    waiting: Vec<bool>,
    /// Without revisits, the stops that no way may pass.
    taken: Option<Vec<bool>>,
    walk: Vec<usize>,
}

impl Walker<'_> {
    /// Goes on to a waiting stop of the rank of `next`; false if there is no way.
    fn serve_one(&mut self, next: usize) -> Result<bool, Error> {
        let (is_late, last) = (self.is_late(), self.walk[self.walk.len() - 1]);
        let is_goal =
            |stop: usize| self.waiting[stop] && self.ranks.of(stop) == self.ranks.of(next);
        let mut nearest = (NO_ROAD, None);
        if is_late && self.costs.is_complete() {
            nearest.1 = Some(next);
        } else if self.costs.is_dense() {
            self.dijkstra.work += self.costs.row_length(last);
            self.costs.for_each_road(last, |to, cost| {
                if cost < nearest.0 && is_goal(to) {
                    nearest = (cost, Some(to));
                }
            });
        }
        self.walk.extend(nearest.1);
        let by_detour =
            || self.dijkstra.extend(&mut self.walk, &is_goal, self.taken.as_deref_mut());
        let Some(served) = nearest.1.or_else(by_detour) else { return Ok(false) };
        self.waiting[served] = false;
        if is_late && !self.costs.is_complete() && self.waiting[next] {
            self.sweep(served)?;
        }
        Ok(true)
    }

    /// Serves the rest of the rank of `root`, depth first along the tree of cheapest ways from it.
    ///
    /// Each search for the nearest stop that passes a hub looks at all its roads. Here a search
    /// only leads back to the path from the root, and ends where it meets that.
    fn sweep(&mut self, root: usize) -> Result<(), Error> {
        if self.taken.is_some() {
            return Err(Error::stopped(self.watch));
        }
        self.allowed = self.work() + 2 * self.grace;
        let mut tree = self.dijkstra.tree(root, |stop| self.ranks.of(stop) == self.ranks.of(root));
        tree.sort_unstable();
        let (mut path, mut depths, mut pending) = (Vec::new(), HashMap::new(), vec![(root, 0)]);
        while let Some((stop, depth)) = pending.pop() {
            for left in path.drain(depth..) {
                depths.remove(&left);
            }
            path.push(stop);
            depths.insert(stop, depth);
            let onward = &tree[tree.partition_point(|road| road.0 < stop)..];
            let onward = onward.iter().take_while(|road| road.0 == stop);
            pending.extend(onward.map(|road| (road.1, depth + 1)));
            if !self.waiting[stop] {
                continue;
            } else if self.is_late() {
                return Err(Error::stopped(self.watch));
            }
            let served = self.walk.len();
            if !depths.contains_key(&self.walk[served - 1]) {
                self.dijkstra.extend(&mut self.walk, &|stop| depths.contains_key(&stop), None);
            }
            // The stops of one rank can all reach each other, so the walk is on the path now.
            self.walk.extend(&path[depths[&self.walk[self.walk.len() - 1]] + 1..]);
            self.walk[served..].iter().for_each(|&passed| self.waiting[passed] = false);
        }
        Ok(())
    }

    fn work(&self) -> usize {
        self.dijkstra.work + self.walk.len()
    }

    fn is_late(&self) -> bool {
        self.work() > self.allowed && self.watch.must_stop()
    }
}

/// Each stop but the last is left by some road. Of points, only those that there is time for count.
pub(crate) fn bound(costs: &Costs, request: &Request, watch: &Watch) -> u64 {
    let (watch, is_quick) = (watch.share(0.2), !matches!(costs.kind, Kind::Points(_)));
    let cheapest_road = |&stop: &usize| {
        let mut cheapest = NO_ROAD;
        costs.for_each_road(stop, |_, cost| cheapest = cheapest.min(cost));
        Some(cheapest).filter(|&cost| cost != NO_ROAD)
    };
    let roads: Vec<u64> = request
        .stops
        .iter()
        .take_while(|_| is_quick || !watch.must_stop())
        .filter_map(cheapest_road)
        .collect();
    let spared = roads.iter().max().filter(|_| !request.is_round_trip());
    roads.iter().sum::<u64>() - spared.unwrap_or(&0)
}
