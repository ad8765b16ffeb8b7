//! What `tercet-plan` builds on, beside the public API. Not stable.

use tercet_runtime::watch::Watch;

pub use crate::bits::ones_of_word;
use crate::closure;
use crate::costs::Kind;
use crate::request::Request;
use crate::{Costs, Error, Options, memory};

/// The cheapest ways between the stops that `options` visit, as a route would take them.
pub struct Ways<'a>(closure::Ways<'a>);

impl<'a> Ways<'a> {
    /// Without revisits, only the direct roads count.
    pub fn new(costs: &'a Costs, options: &Options, watch: &Watch) -> Result<Self, Error> {
        let request = Request::new(costs, options)?;
        let is_visited = request.marks(costs.stops());
        let banned = (0..costs.stops()).filter(|&stop| !request.revisit && !is_visited[stop]);
        closure::Ways::new(costs, &request, &banned.collect::<Vec<_>>(), watch).map(Self)
    }

    /// The cost of the way, or [`NO_ROAD`](crate::NO_ROAD).
    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> u64 {
        self.0.cost(from, to)
    }

    /// The stops that the way passes.
    pub fn via(&self, from: usize, to: usize) -> Vec<usize> {
        let walk = self.0.walk(&[from, to]);
        walk[1..walk.len() - 1].to_vec()
    }

    /// False if there was no time to close the costs: a detour may then beat the way given.
    pub fn are_cheapest(&self) -> bool {
        self.0.are_cheapest
    }

    /// Whether it is known that no detour is shorter than the way given.
    pub fn are_closed(&self) -> bool {
        self.0.are_closed
    }

    /// The ways between `stops` as costs of their own, in this order.
    pub fn select(&self, stops: &[usize]) -> Result<Costs, Error> {
        if let Some(Kind::Points(points)) = self.0.direct().map(|costs| &costs.kind) {
            return Ok(Costs::of_points(stops.len(), points.select(stops.iter().copied())));
        }
        let mut table = memory::table(stops.len(), stops.len())?;
        for &from in stops {
            table.extend(stops.iter().map(|&to| self.cost(from, to)));
        }
        Costs::matrix(stops.len(), table)
    }

    /// Whether the ways are distances between points, which need no table and are symmetric.
    pub fn are_distances(&self) -> bool {
        self.0.direct().is_some_and(|costs| matches!(costs.kind, Kind::Points(_)))
    }
}
