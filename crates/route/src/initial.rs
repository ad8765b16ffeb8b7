//! The route that the caller knows already, and that the answer must not be worse than.

use crate::closure::Dijkstra;
use crate::costs::Kind;
use crate::options::Given;
use crate::request::Request;
use crate::{Costs, Error, Flaw, Route};

/// On a dense table, a detour is sought beside a direct road until so many roads have been seen.
const DETOUR_WORK: usize = 16_000_000;

/// A checked sequence of stops from the start to the end. A round trip's return is left out.
pub(crate) struct Initial {
    stops: Vec<usize>,
    is_walk: bool,
}

impl Initial {
    pub(crate) fn new(costs: &Costs, request: &Request, given: &Given) -> Result<Self, Error> {
        let (mut stops, is_walk) = (given.stops.clone(), given.is_walk);
        if let Some(&stop) = stops.iter().find(|&&stop| stop >= costs.stops()) {
            return Err(Error::UnknownStop { stop, stops: costs.stops() });
        }
        if request.is_round_trip() {
            if stops.len() > 1 && stops.first() == stops.last() {
                stops.pop();
            }
            let start = stops.iter().position(|&stop| Some(stop) == request.start);
            stops.rotate_left(start.unwrap_or(0));
        }
        stops.splice(..0, request.start.filter(|start| !stops.contains(start)));
        let end = request.end.filter(|_| !request.is_round_trip());
        stops.extend(end.filter(|end| !stops.contains(end)));
        if let Some(flaw) = flaw(costs, request, &stops, is_walk) {
            return Err(Error::BadInitial(flaw));
        }
        if !request.revisit {
            stops = first_passes(stops, vec![true; costs.stops()], end);
        }
        Ok(Self { stops, is_walk })
    }

    /// Each stop to visit once, from the start to the end.
    pub(crate) fn order(&self, costs: &Costs, request: &Request) -> Vec<usize> {
        let end = request.end.filter(|_| !request.is_round_trip());
        first_passes(self.stops.clone(), request.marks(costs.stops()), end)
    }

    /// The route along the stops. `None` if, without revisits, one leg has blocked a later one.
    pub(crate) fn route(&self, costs: &Costs, request: &Request) -> Result<Option<Route>, Error> {
        let mut listed = vec![false; costs.stops()];
        self.stops.iter().for_each(|&stop| listed[stop] = true);
        let mut taken = (!request.revisit).then(|| listed.clone());
        let detours_may_pay = match &costs.kind {
            _ if self.is_walk => false,
            Kind::Points(points) => points.detours_may_pay(),
            _ => true,
        };
        let (mut dijkstra, mut walk) = (Dijkstra::new(costs), vec![self.stops[0]]);
        for to in self.stops[1..].iter().copied().chain(request.end) {
            let (from, is_goal) = (walk[walk.len() - 1], &|stop| stop == to);
            let seeks = detours_may_pay && (!costs.is_dense() || dijkstra.work < DETOUR_WORK);
            let is_optional = || request.stops.binary_search(&to).is_err();
            // A walk may pass stops that its roads no longer lead to.
            if from == to || (is_optional() && costs.direct(from, to).is_none()) {
                continue;
            } else if !seeks && costs.direct(from, to).is_some() {
                walk.push(to);
            } else if dijkstra.extend(&mut walk, is_goal, taken.as_deref_mut()).is_none() {
                let barred = (!request.revisit).then_some(&mut listed[..]);
                return match dijkstra.extend(&mut walk, is_goal, barred) {
                    Some(_) => Ok(None),
                    None => Err(Error::BadInitial(Flaw::NoWay { from, to })),
                };
            }
        }
        request.route(costs, walk, 0).map(Some)
    }
}

fn flaw(costs: &Costs, request: &Request, stops: &[usize], is_walk: bool) -> Option<Flaw> {
    let (is_wanted, mut is_seen) = (request.marks(costs.stops()), vec![false; costs.stops()]);
    for &stop in stops {
        if std::mem::replace(&mut is_seen[stop], true) && !is_walk {
            return Some(Flaw::Repeats { stop });
        } else if !is_wanted[stop] && !is_walk {
            return Some(Flaw::NotToVisit { stop });
        }
    }
    let lacking: Vec<usize> =
        request.stops.iter().copied().filter(|&stop| !is_seen[stop]).collect();
    match (request.start, request.end.filter(|_| !request.is_round_trip())) {
        _ if !lacking.is_empty() => Some(Flaw::Lacks { stops: lacking }),
        (Some(start), _) if stops[0] != start => Some(Flaw::StartsElsewhere { start }),
        (_, Some(end)) if stops[stops.len() - 1] != end => Some(Flaw::EndsElsewhere { end }),
        _ => None,
    }
}

/// The `waiting` stops where they are first passed, but the `end` last.
fn first_passes(mut stops: Vec<usize>, mut waiting: Vec<bool>, end: Option<usize>) -> Vec<usize> {
    stops.retain(|&stop| Some(stop) != end && std::mem::take(&mut waiting[stop]));
    stops.extend(end);
    stops
}
