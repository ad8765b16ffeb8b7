//! Minimum spanning trees of all nodes but node 0, by the rounds of Borůvka (1926): each component
//! takes its cheapest edge to another. Where ties would close a cycle, one of the equals is left out.

use tercet_runtime::watch::Watch;

use super::prices::{Link, Prices};
use super::space::Space;
use crate::partition::Partition;

/// The tree within `links`, which connect the nodes.
pub(super) fn within(links: &[Link], prices: &Prices, nodes: usize) -> Vec<Link> {
    let weigh = |(link, index): (&Link, u32)| (link.ends, index, prices.of_link(link).0);
    let mut open: Vec<([u32; 2], u32, i64)> = links.iter().zip(0..).map(weigh).collect();
    let (mut components, mut tree) = (Partition::new(nodes), Vec::with_capacity(nodes));
    let mut cheapest = vec![(i64::MAX, 0); nodes];
    let mut roots: Vec<u32> = (0..nodes as u32).collect();
    let mut alive = roots.clone();
    while !open.is_empty() {
        for &(ends, index, weight) in &open {
            for end in ends {
                let best = &mut cheapest[end as usize];
                *best = std::hint::select_unpredictable(weight < best.0, (weight, index), *best);
            }
        }
        for &root in &alive {
            let (weight, index) = std::mem::replace(&mut cheapest[root as usize], (i64::MAX, 0));
            let link = links[index as usize];
            if weight != i64::MAX && components.join(link.ends[0] as usize, link.ends[1] as usize) {
                tree.push(link);
            }
        }
        alive.retain(|&old| {
            roots[old as usize] = components.root(old as usize) as u32;
            roots[old as usize] == old
        });
        let mut kept = 0;
        for index in 0..open.len() {
            let ends = open[index].0.map(|end| roots[end as usize]);
            open[kept] = (ends, open[index].1, open[index].2);
            kept += usize::from(ends[0] != ends[1]);
        }
        open.truncate(kept);
    }
    tree
}

/// The tree over all pairs, unless the watch stops it.
pub(super) fn over_all(
    space: &mut Space,
    prices: &Prices,
    work: &mut u64,
    watch: &Watch,
) -> Option<Vec<Link>> {
    let nodes = space.nodes.len() + 1;
    let (mut components, mut tree) = (Partition::new(nodes), Vec::with_capacity(nodes));
    // No edge from a node out of its component weighs less, and components only grow.
    let mut floors = vec![i64::MIN; nodes];
    while tree.len() + 2 < nodes {
        space.prepare(prices, (0..nodes).map(|node| components.root(node) as u32).collect());
        let mut cheapest = vec![(i64::MAX, 0, 0); nodes];
        for (count, from) in space.nodes.iter().map(|&node| node as usize).enumerate() {
            if count % 128 == 127 && watch.must_stop() {
                return None;
            }
            let best = &mut cheapest[components.root(from)];
            if floors[from] < best.0 {
                *work += space.search(prices, from, best.0, |to, weight| {
                    *best = (weight, from, to);
                    weight
                });
                floors[from] = best.0;
            }
        }
        let joining = cheapest.into_iter().filter(|&(_, from, to)| components.join(from, to));
        tree.extend(joining.map(|(_, from, to)| prices.link(space.problem, from, to)));
    }
    Some(tree)
}
