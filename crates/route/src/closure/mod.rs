//! The cheapest way between each two stops, where a route may pass others on the way.

mod floyd;

use crate::costs::Kind;
use crate::request::Request;
use crate::watch::Watch;
use crate::{Costs, Error};
use floyd::Distances;

/// The ways between the stops to visit.
pub(crate) enum Ways<'a> {
    Direct(&'a Costs),
    AllPairs(&'a Costs, Distances),
}

impl<'a> Ways<'a> {
    pub(crate) fn new(costs: &'a Costs, request: &Request, watch: &Watch) -> Result<Self, Error> {
        let detours_may_pay = match &costs.kind {
            Kind::Points(points) => points.detours_may_pay(),
            _ => true,
        };
        if !request.revisit || !detours_may_pay {
            return Ok(Self::Direct(costs));
        }
        let level = tercet_runtime::simd::best();
        let distances = Distances::new(level, costs, request.threads, &|| watch.must_stop())?;
        if distances.is_complete() {
            Ok(Self::AllPairs(costs, distances))
        } else {
            Err(watch.reason())
        }
    }

    /// The cost of the way, or [`NO_ROAD`](crate::NO_ROAD).
    #[inline]
    pub(crate) fn cost(&self, from: usize, to: usize) -> u64 {
        match self {
            Self::Direct(costs) => costs.get(from, to),
            Self::AllPairs(_, distances) => distances.get(from, to),
        }
    }

    /// The stops that the way passes.
    pub(crate) fn via(&self, from: usize, to: usize) -> Vec<usize> {
        match self {
            Self::Direct(_) => Vec::new(),
            Self::AllPairs(costs, distances) => distances.via(costs, from, to),
        }
    }
}
