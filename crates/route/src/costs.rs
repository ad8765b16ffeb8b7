//! What a trip between two stops costs: a matrix, a list of roads, or points.

use crate::metric::Points;
use crate::{Error, Metric, memory};

/// The entry of a matrix for two stops with no direct road.
pub const NO_ROAD: u64 = u64::MAX;

/// No route may cost more, which leaves 64-bit sums room for penalties and potentials.
pub(crate) const MAX_TOTAL: u64 = 1_000_000_000_000_000_000;

/// The most stops of any input, which keeps each list with one item a stop in bounds.
const MAX_STOPS: usize = 4_000_000;
/// The most points: the search and the bound keep about a kilobyte for each.
const MAX_POINTS: usize = 1_000_000;

/// The largest cost of one road among `stops` stops: 10¹⁸ divided by their number.
///
/// Proofs are quickest when a whole route costs less than about 10¹², so scale no further than the
/// data's own precision asks.
pub fn max_cost(stops: usize) -> u64 {
    MAX_TOTAL / stops.max(1) as u64
}

/// The direct costs between stops, which count from 0.
///
/// There are 1 to 4,000,000 stops, or 1,000,000 points, and no cost is above [`max_cost`].
#[derive(Clone, Debug)]
pub struct Costs {
    stops: usize,
    /// The ordered pairs of stops that have a road.
    road_count: usize,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Row by row, with a zero diagonal.
    Matrix(Vec<u64>),
    /// The roads from stop `s` are `roads[starts[s]..starts[s + 1]]`: one to each place, in order.
    Roads {
        starts: Vec<usize>,
        roads: Vec<(usize, u64)>,
    },
    Points(Points),
}

impl Costs {
    /// A table in which `costs[from * stops + to]` is a cost or [`NO_ROAD`].
    ///
    /// The diagonal is ignored.
    pub fn matrix(stops: usize, mut costs: Vec<u64>) -> Result<Self, Error> {
        check_count(stops, MAX_STOPS)?;
        if stops.checked_mul(stops) != Some(costs.len()) {
            return Err(Error::NotSquare { stops, costs: costs.len() });
        }
        let limit = max_cost(stops);
        let mut road_count = 0;
        for (from, row) in costs.chunks_exact_mut(stops).enumerate() {
            row[from] = 0;
            road_count += row.iter().filter(|&&cost| cost != NO_ROAD).count() - 1;
            if let Some(to) = row.iter().position(|&cost| cost > limit && cost != NO_ROAD) {
                return Err(Error::CostTooLarge { from, to, limit });
            }
        }
        Ok(Self { stops, road_count, kind: Kind::Matrix(costs) })
    }

    /// One-way roads `(from, to, cost)`; list a two-way road twice.
    ///
    /// Of several roads between the same stops the cheapest counts. A road from a stop to itself,
    /// or one that costs [`NO_ROAD`], is ignored.
    pub fn roads(
        stops: usize,
        roads: impl IntoIterator<Item = (usize, usize, u64)>,
    ) -> Result<Self, Error> {
        check_count(stops, MAX_STOPS)?;
        let limit = max_cost(stops);
        let mut listed = Vec::new();
        for (from, to, cost) in roads {
            if from.max(to) >= stops {
                return Err(Error::UnknownStop { stop: from.max(to), stops });
            } else if from == to || cost == NO_ROAD {
                continue;
            } else if cost > limit {
                return Err(Error::CostTooLarge { from, to, limit });
            }
            memory::push(&mut listed, (from, to, cost))?;
        }
        listed.sort_unstable();
        listed.dedup_by_key(|&mut (from, to, _)| (from, to));
        let starts = (0..=stops).map(|stop| listed.partition_point(|road| road.0 < stop)).collect();
        let mut roads = memory::table(listed.len(), 1)?;
        roads.extend(listed.iter().map(|&(_, to, cost)| (to, cost)));
        Ok(Self { stops, road_count: roads.len(), kind: Kind::Roads { starts, roads } })
    }

    /// Points whose distances are the costs. No matrix is stored.
    ///
    /// A metric of two dimensions ignores the third coordinate.
    pub fn points(points: Vec<[f64; 3]>, metric: Metric) -> Result<Self, Error> {
        let stops = points.len();
        check_count(stops, MAX_POINTS)?;
        let points = Points::new(points, metric)?;
        let limit = max_cost(stops);
        if points.cost_limit() > limit {
            return Err(Error::PointsTooFarApart { limit });
        }
        Ok(Self::of_points(stops, points))
    }

    pub(crate) fn of_points(stops: usize, points: Points) -> Self {
        Self { stops, road_count: stops.saturating_mul(stops - 1), kind: Kind::Points(points) }
    }

    /// The number of stops.
    pub fn stops(&self) -> usize {
        self.stops
    }

    /// The cost of the direct road, or `None` if there is no such road or no such stop.
    pub fn direct(&self, from: usize, to: usize) -> Option<u64> {
        (from.max(to) < self.stops).then(|| self.get(from, to)).filter(|&cost| cost != NO_ROAD)
    }

    pub(crate) fn road_count(&self) -> usize {
        self.road_count
    }

    /// Whether at least half of all pairs have a road.
    pub(crate) fn is_dense(&self) -> bool {
        self.road_count / self.stops >= self.stops / 2
    }

    /// The steps that [`Self::for_each_road`] takes.
    pub(crate) fn row_length(&self, from: usize) -> usize {
        match &self.kind {
            Kind::Roads { starts, .. } => 1 + starts[from + 1] - starts[from],
            _ => self.stops,
        }
    }

    /// Whether a road leads from every stop to every other.
    pub(crate) fn is_complete(&self) -> bool {
        self.road_count == self.stops.saturating_mul(self.stops - 1)
    }

    /// The cost of the direct road, or [`NO_ROAD`].
    #[inline(always)]
    pub(crate) fn get(&self, from: usize, to: usize) -> u64 {
        match &self.kind {
            Kind::Matrix(costs) => costs[from * self.stops + to],
            _ => self.look_up(from, to),
        }
    }

    /// Kept out of line, so that a loop over a matrix needs no call.
    #[inline(never)]
    fn look_up(&self, from: usize, to: usize) -> u64 {
        match &self.kind {
            Kind::Matrix(costs) => costs[from * self.stops + to],
            _ if from == to => 0,
            Kind::Points(points) => points.cost(from, to) as u64,
            Kind::Roads { starts, roads } => {
                let roads = &roads[starts[from]..starts[from + 1]];
                roads.binary_search_by_key(&to, |road| road.0).map_or(NO_ROAD, |at| roads[at].1)
            }
        }
    }

    /// Calls `visit(to, cost)` for each road that leaves `from`.
    #[inline]
    pub(crate) fn for_each_road(&self, from: usize, mut visit: impl FnMut(usize, u64)) {
        let mut meet = |to, cost| {
            if to != from && cost != NO_ROAD {
                visit(to, cost);
            }
        };
        match &self.kind {
            Kind::Matrix(costs) => {
                let row = &costs[from * self.stops..][..self.stops];
                row.iter().enumerate().for_each(|(to, &cost)| meet(to, cost));
            }
            Kind::Roads { starts, roads } => {
                roads[starts[from]..starts[from + 1]].iter().for_each(|&(to, cost)| meet(to, cost));
            }
            Kind::Points(_) => (0..self.stops).for_each(|to| meet(to, self.get(from, to))),
        }
    }
}

fn check_count(stops: usize, limit: usize) -> Result<(), Error> {
    match stops {
        0 => Err(Error::NoStops),
        _ if stops > limit => Err(Error::TooManyStops { stops, limit }),
        _ => Ok(()),
    }
}
