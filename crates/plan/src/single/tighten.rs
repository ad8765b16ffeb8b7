//! Narrows windows, derives precedences and deletes arcs, and loses no tour (after Ascheuer,
//! Fischetti and Grötschel 2001).

use tercet_runtime::watch::Watch;

use super::graph::Graph;
use super::set::converse;
use crate::travel::MISSING;

/// Later rounds find next to nothing.
const ROUNDS: usize = 3;

/// Why there is no tightened graph.
pub(super) enum Halt {
    NoTour,
    Stopped,
}

/// Takes O(n³). Afterwards the precedences are transitive, and no window is empty.
pub(super) fn tighten(mut graph: Graph, watch: &Watch) -> Result<Graph, Halt> {
    find_quickest(&mut graph, watch)?;
    for _ in 0..ROUNDS {
        derive_precedences(&mut graph)?;
        delete_arcs(&mut graph, watch)?;
        narrow_windows(&mut graph)?;
    }
    Ok(graph)
}

/// Floyd and Warshall's method: a detour may be quicker than the arc.
fn find_quickest(graph: &mut Graph, watch: &Watch) -> Result<(), Halt> {
    for via in 0..graph.nodes {
        if watch.must_stop() {
            return Err(Halt::Stopped);
        }
        let onward = graph.quickest[via].to_vec();
        for from in 0..graph.nodes {
            let first = graph.quickest[from][via];
            for (time, second) in graph.quickest[from].iter_mut().zip(&onward) {
                *time = (first + second).min(*time);
            }
        }
    }
    Ok(())
}

fn derive_precedences(graph: &mut Graph) -> Result<(), Halt> {
    let Graph { nodes, open, close, quickest, before, .. } = graph;
    for node in 0..*nodes {
        for other in (0..*nodes).filter(|&other| other != node) {
            if open[node] + quickest[node][other] > close[other] {
                before[node] = before[node].with(other);
            }
        }
    }
    for via in 0..*nodes {
        let earlier = before[via];
        before.iter_mut().filter(|set| set.has(via)).for_each(|set| *set = *set | earlier);
    }
    if (0..*nodes).any(|node| before[node].has(node)) {
        return Err(Halt::NoTour);
    }
    graph.after = converse(before);
    Ok(())
}

fn delete_arcs(graph: &mut Graph, watch: &Watch) -> Result<(), Halt> {
    for from in 0..graph.nodes {
        if watch.must_stop() {
            return Err(Halt::Stopped);
        }
        for to in graph.next[from].iter() {
            if !is_usable(graph, from, to) {
                graph.next[from].remove(to);
            }
        }
    }
    Ok(())
}

/// Whether the arc is in time and in order, and each other node can come before it or after it.
fn is_usable(graph: &Graph, from: usize, to: usize) -> bool {
    let Graph { open, close, quickest, before, after, .. } = graph;
    let arrival = open[to].max(open[from] + graph.duration[from][to]);
    let departure = close[from].min(close[to] - graph.duration[from][to]);
    let (earlier, later) = (before[from] | before[to], after[from] | after[to]);
    let fits = |other: usize| {
        (!earlier.has(other) && arrival + quickest[to][other] <= close[other])
            || (!later.has(other) && open[other] + quickest[other][from] <= departure)
    };
    arrival <= close[to]
        && !before[from].has(to)
        && (earlier & later).is_empty()
        && (graph.horizon() == 0 || (0..graph.nodes).all(|n| n == from || n == to || fits(n)))
}

fn narrow_windows(graph: &mut Graph) -> Result<(), Halt> {
    let previous = converse(&graph.next);
    let Graph { open, close, duration, quickest, before, after, next, .. } = graph;
    let mut order: Vec<usize> = (0..graph.nodes).collect();
    order.sort_by_key(|&node| before[node].len());
    for &node in &order[1..] {
        let by_arc = previous[node].iter().map(|from| open[from] + duration[from][node]).min();
        let by_order = before[node].iter().map(|from| open[from] + quickest[from][node]);
        open[node] = by_order.fold(by_arc.unwrap_or(MISSING), i64::max).max(open[node]);
        if open[node] > close[node] {
            return Err(Halt::NoTour);
        }
    }
    for &node in order.iter().rev().skip(1) {
        let by_arc = next[node].iter().map(|to| close[to] - duration[node][to]).max();
        let by_order = after[node].iter().map(|to| close[to] - quickest[node][to]);
        close[node] = by_order.fold(by_arc.unwrap_or(-MISSING), i64::min).min(close[node]);
        if open[node] > close[node] {
            return Err(Halt::NoTour);
        }
    }
    Ok(())
}
