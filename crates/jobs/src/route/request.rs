//! What can be asked of a route.

use std::time::Duration;

use tercet_io::Part::Subject;
use tercet_io::{Error, Result, message};
use tercet_route::{End, Options, Start};
use tercet_stops::{Format, ReadOptions, Stop, Stops};

use super::{Initial, Visit};
use crate::travel::{Outputs, Roads};

/// The route that is wanted, and what to make of it. The input decides what is `None`.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How to read a file.
    pub reading: ReadOptions,
    /// Where to start; else at the puzzle's start, or at the first stop.
    pub start: Option<Stop>,
    /// Whether to start wherever is best, if there is no `start`.
    pub any_start: bool,
    /// Where to end; else wherever is best.
    pub end: Option<Stop>,
    /// Whether to return to the start, as only TSPLIB does by default.
    pub round_trip: Option<bool>,
    /// Whether a stop may be passed again, as all but TSPLIB allow by default.
    pub revisit: Option<bool>,
    /// The stops that must be visited; else all.
    pub visit: Option<Visit>,
    /// A route that the answer must not be worse than.
    pub initial: Option<Initial>,
    /// For the whole job, the reading included; on a map, from when the costs are known.
    pub time_limit: Duration,
    /// The seed of the search.
    pub seed: u64,
    /// 0 is all cores.
    pub threads: usize,
    /// The map that gives the costs, if any.
    pub roads: Roads,
    /// The files to write.
    pub outputs: Outputs,
}

impl Request {
    /// The engine's options but for the time limit, which must be set last.
    pub(super) fn options(&self, stops: &Stops) -> Result<Options> {
        let [start, end] = self.ends(stops)?;
        let start = start.map_or(Start::Anywhere, Start::At);
        let end = match (end, self.round_trip) {
            (Some(end), Some(true)) if start != Start::At(end) => {
                let (end, round_trip) = (Subject("end"), Subject("round_trip"));
                let cause = message!(
                    "a round trip ends at its start: give either {} or {}",
                    end,
                    round_trip
                );
                return Err(Error::unplaced(cause));
            }
            (_, Some(true)) => End::RoundTrip,
            (Some(end), _) => End::At(end),
            (None, None) if stops.format == Format::Tsplib => End::RoundTrip,
            (None, _) => End::Anywhere,
        };
        let options = Options::default().start(start).end(end).revisit(self.allows_revisits(stops));
        let options = options.seed(self.seed).threads(self.threads);
        Ok(match &self.visit {
            Some(visit) => options.visit(visit.find(stops)?),
            None => options,
        })
    }

    /// The stops whose costs a map must give, in rising order. A way on roads passes others anyway.
    pub(super) fn needed(&self, stops: &Stops) -> Result<Vec<usize>> {
        let Some(visit) = self.visit.as_ref().filter(|_| self.outputs.matrix.is_none()) else {
            return Ok((0..stops.count).collect());
        };
        let mut needed = visit.find(stops)?;
        needed.extend(self.ends(stops)?.into_iter().flatten());
        needed.sort_unstable();
        needed.dedup();
        Ok(needed)
    }

    /// The start and the end, where they are fixed stops.
    fn ends(&self, stops: &Stops) -> Result<[Option<usize>; 2]> {
        let start = self.start.as_ref().map(|stop| stop.find(stops, "start")).transpose()?;
        let end = self.end.as_ref().map(|stop| stop.find(stops, "end")).transpose()?;
        Ok([start.or((!self.any_start).then_some(stops.start)), end])
    }

    pub(super) fn allows_revisits(&self, stops: &Stops) -> bool {
        self.revisit.unwrap_or(stops.format != Format::Tsplib)
    }
}
