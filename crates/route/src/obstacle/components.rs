//! Strongly connected components (Tarjan 1972), without recursion.

use crate::costs::Kind;
use crate::{Costs, NO_ROAD};

const UNSEEN: usize = usize::MAX;

/// The component of each stop, numbered so that no road leads to a higher one.
pub(super) fn ranks(costs: &Costs) -> Vec<usize> {
    let mut ranks = vec![UNSEEN; costs.stops()];
    // For a stop on `open`, the earliest place there that it is known to reach.
    let mut lows = vec![UNSEEN; costs.stops()];
    let (mut open, mut path, mut rank) = (Vec::new(), Vec::new(), 0);
    for root in 0..costs.stops() {
        let mut entering = Some(root).filter(|&root| lows[root] == UNSEEN);
        loop {
            if let Some(stop) = entering.take() {
                lows[stop] = open.len();
                path.push((stop, open.len(), 0));
                open.push(stop);
            }
            let Some(&mut (stop, place, ref mut cursor)) = path.last_mut() else { break };
            match next_road(costs, stop, cursor) {
                Some(to) if lows[to] == UNSEEN => entering = Some(to),
                Some(to) if ranks[to] == UNSEEN => lows[stop] = lows[stop].min(lows[to]),
                Some(_) => {}
                None => {
                    path.pop();
                    if lows[stop] == place {
                        open.drain(place..).for_each(|member| ranks[member] = rank);
                        rank += 1;
                    } else if let Some(&(parent, ..)) = path.last() {
                        lows[parent] = lows[parent].min(lows[stop]);
                    }
                }
            }
        }
    }
    ranks
}

/// The stop that the first road of `from` at or after `*cursor` leads to; the cursor moves past it.
fn next_road(costs: &Costs, from: usize, cursor: &mut usize) -> Option<usize> {
    if let Kind::Roads { starts, roads } = &costs.kind {
        *cursor += 1;
        return roads[starts[from]..starts[from + 1]].get(*cursor - 1).map(|road| road.0);
    }
    let to = (*cursor..costs.stops()).find(|&to| costs.get(from, to) != NO_ROAD)?;
    *cursor = to + 1;
    Some(to)
}
