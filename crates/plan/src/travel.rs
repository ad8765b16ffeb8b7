//! Travel times between the nodes of a model.

use tercet_route::shared::Ways;
use tercet_route::{NO_ROAD, Start};
use tercet_runtime::watch::Watch;

use crate::{Costs, Error, MAX_TIME};

/// The travel time where there is no way. It is above every time of a plan, and four of it fit a sum.
pub(crate) const MISSING: i64 = 1 << 60;

/// Up to this many nodes, a table of their own is quicker than asking the ways.
const MAX_TABLE_NODES: usize = 2500;

pub(crate) struct Travel<'a> {
    ways: &'a Ways<'a>,
    /// The stop of each node. The end of an open route has none, and costs nothing to reach.
    stops: Vec<Option<usize>>,
    /// Row by row; empty for many nodes.
    table: Vec<i64>,
}

impl<'a> Travel<'a> {
    pub(crate) fn new(ways: &'a Ways<'a>, stops: Vec<Option<usize>>) -> Self {
        let nodes = stops.len();
        let mut travel = Self { ways, stops, table: Vec::new() };
        if nodes <= MAX_TABLE_NODES {
            let mut table = Vec::with_capacity(nodes * nodes);
            for from in 0..nodes {
                table.extend((0..nodes).map(|to| travel.look_up(from, to)));
            }
            travel.table = table;
        }
        travel
    }

    /// The travel time, or [`MISSING`].
    #[inline(always)]
    pub(crate) fn get(&self, from: usize, to: usize) -> i64 {
        match self.table.get(from * self.stops.len() + to) {
            Some(&time) => time,
            None => self.look_up(from, to),
        }
    }

    #[inline(never)]
    fn look_up(&self, from: usize, to: usize) -> i64 {
        match (self.stops[from], self.stops[to]) {
            (Some(from), Some(to)) => match self.ways.cost(from, to) {
                NO_ROAD => MISSING,
                time => time as i64,
            },
            (_, None) => 0,
            (None, _) => MISSING,
        }
    }
}

/// The ways between the `visited` stops, of which there is at least one.
pub(crate) fn ways<'a>(
    costs: &'a Costs,
    mut visited: Vec<usize>,
    revisit: bool,
    threads: usize,
    watch: &Watch,
) -> Result<Ways<'a>, Error> {
    visited.sort_unstable();
    visited.dedup();
    let options = tercet_route::Options::default().revisit(revisit).threads(threads);
    let options = options.start(Start::Anywhere).visit(visited.iter().copied());
    let ways = Ways::new(costs, &options, watch).map_err(Error::Ways)?;
    check_range(&ways, &visited)?;
    Ok(ways)
}

/// Refuses a way between `stops` that takes more than [`MAX_TIME`].
fn check_range(ways: &Ways, stops: &[usize]) -> Result<(), Error> {
    // No distance is more than twice the longest from one point.
    let is_far = |&to: &usize| ways.cost(stops[0], to) >= MAX_TIME / 2;
    if ways.are_distances() && !stops.iter().any(is_far) {
        return Ok(());
    }
    for &from in stops {
        if let Some(&to) =
            stops.iter().find(|&&to| (MAX_TIME + 1..NO_ROAD).contains(&ways.cost(from, to)))
        {
            return Err(Error::TravelTooLong { from, to, limit: MAX_TIME });
        }
    }
    Ok(())
}
