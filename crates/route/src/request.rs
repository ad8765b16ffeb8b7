//! Options checked against the costs, and the route that a sequence of stops makes under them.

use crate::costs::MAX_TOTAL;
use crate::{Costs, End, Error, Leg, Options, Route, Start};

/// Checked options.
#[derive(Clone)]
pub(crate) struct Request {
    /// The stops to visit in rising order, the start and the end among them.
    pub stops: Vec<usize>,
    /// A round trip always has one.
    pub start: Option<usize>,
    /// The start again for a round trip.
    pub end: Option<usize>,
    pub revisit: bool,
    /// An order of the stops for the search to start from.
    pub hint: Option<Vec<usize>>,
    pub seed: u64,
    pub threads: usize,
}

impl Request {
    pub(crate) fn new(costs: &Costs, options: &Options) -> Result<Self, Error> {
        let mut start = match options.start {
            Start::At(stop) => Some(stop),
            Start::Anywhere => None,
        };
        let mut end = match options.end {
            End::At(stop) => Some(stop),
            End::Anywhere | End::RoundTrip => None,
        };
        let mut stops = options.visit.clone().unwrap_or_else(|| (0..costs.stops()).collect());
        stops.extend(start.into_iter().chain(end));
        stops.sort_unstable();
        stops.dedup();
        let &stop = stops.last().ok_or(Error::NoStops)?;
        if stop >= costs.stops() {
            return Err(Error::UnknownStop { stop, stops: costs.stops() });
        }
        if options.end == End::RoundTrip || stops.len() == 1 {
            start = start.or(Some(stops[0]));
            end = start;
        }
        let threads = tercet_runtime::threads::resolve(options.threads);
        let (revisit, seed) = (options.revisit, options.seed);
        Ok(Self { stops, start, end, revisit, hint: None, seed, threads })
    }

    pub(crate) fn is_round_trip(&self) -> bool {
        self.start.is_some() && self.start == self.end
    }

    /// Whether `stop` is neither the fixed start nor the fixed end.
    pub(crate) fn is_inner(&self, stop: usize) -> bool {
        Some(stop) != self.start && Some(stop) != self.end
    }

    pub(crate) fn inner_stops(&self) -> impl Iterator<Item = usize> {
        self.stops.iter().copied().filter(|&stop| self.is_inner(stop))
    }

    /// One flag for each of `stops` stops: whether it is to be visited.
    pub(crate) fn marks(&self, stops: usize) -> Vec<bool> {
        let mut marks = vec![false; stops];
        self.stops.iter().for_each(|&stop| marks[stop] = true);
        marks
    }

    /// The route along `walk`, which passes every stop to visit and has the right ends.
    /// What comes before the first stop served, or after the last, is cut off.
    pub(crate) fn route(
        &self,
        costs: &Costs,
        mut walk: Vec<usize>,
        lower_bound: u64,
    ) -> Result<Route, Error> {
        let total = walk
            .windows(2)
            .fold(0_u64, |total, road| total.saturating_add(costs.get(road[0], road[1])));
        if total > MAX_TOTAL {
            return Err(Error::TotalTooLarge { limit: MAX_TOTAL });
        }
        let mut waiting = self.marks(costs.stops());
        walk.drain(..walk.iter().position(|&stop| waiting[stop]).unwrap_or(0));
        self.end.into_iter().chain([walk[0]]).for_each(|stop| waiting[stop] = false);
        let (mut legs, mut served_at) = (Vec::new(), 0);
        for (at, &to) in walk.iter().enumerate().skip(1) {
            if std::mem::take(&mut waiting[to]) || (self.end.is_some() && at + 1 == walk.len()) {
                let part = &walk[served_at..=at];
                let cost = part.windows(2).map(|road| costs.get(road[0], road[1])).sum();
                legs.push(Leg { from: part[0], via: walk[served_at + 1..at].to_vec(), to, cost });
                served_at = at;
            }
        }
        walk.truncate(served_at + 1);
        let served = std::iter::once(walk[0]).chain(legs.iter().map(Leg::to));
        Ok(Route { lower_bound, order: served.take(self.stops.len()).collect(), walk, legs })
    }
}
