//! Local cuts, for asymmetric costs (after Applegate, Bixby, Chvátal and Cook 2001).
//!
//! Within a small *chunk* of the nodes, a tour is a system of disjoint paths. If the point is no
//! blend of such systems there, [`cover`] finds weights that show it, whatever their shape. That
//! catches a point which runs along a street both ways at once, and takes each one-way shortcut in
//! its favour. Sets that the point enters only once count as one node, so that coarser chunks see
//! the same on a larger scale.
//!
//! Floating point only proposes the weights. They are rounded, and their limit is found exactly.

mod chunk;
mod cover;
mod diagram;
mod lift;
mod shrink;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use super::cut::Cut;
use super::groups::Groups;
use super::model::Model;
use super::point::Point;
use super::subtours::Set;
use chunk::Chunk;
use diagram::Diagram;

const SCALES: i32 = 5;
/// The groups of a chunk. Larger chunks take far longer, and hardly lift the bound further.
const CHUNK: usize = 12;
/// So many groups in the middle of a chunk are the seed of no other.
const MIDDLE: usize = 6;
/// The most states of a diagram. A chunk that needs more is passed over.
const MOST_STATES: usize = 5000;
/// The share by which the point must outweigh all systems of paths.
const LEAST_EXCESS: f64 = 0.01;
/// The largest weight before lifting.
const TOP_WEIGHT: u8 = 12;

/// Cuts that `point` is likely to violate. `sets` are those that it hardly leaves.
/// `work` grows by roughly the nanoseconds taken.
pub(super) fn separate(
    model: &Model,
    point: &Point,
    sets: &[Set],
    rng: &mut Rng,
    work: &mut u64,
) -> Vec<Cut> {
    let (mut groups, mut cuts) = (Groups::new(model.nodes, point.flows()), Vec::new());
    let mut groups_before = usize::MAX;
    for scale in 0..SCALES {
        shrink::to_scale(&mut groups, sets, scale, rng);
        *work += 200 * point.flows().len() as u64;
        let mut seeds = groups.linked();
        if std::mem::replace(&mut groups_before, seeds.len()) == seeds.len() {
            continue;
        }
        // Some node must stay outside, or the paths could close.
        let size = CHUNK.min(seeds.len().saturating_sub(1));
        rng.shuffle(&mut seeds);
        let mut is_covered = vec![false; model.nodes];
        for seed in seeds {
            if !is_covered[seed] {
                let chunk = Chunk::around(seed, size, &groups, point, rng);
                chunk.groups.iter().take(MIDDLE).for_each(|&group| is_covered[group] = true);
                *work += 600 * size as u64;
                cuts.extend(cut_within(model, &groups, &chunk, work));
            }
        }
    }
    cuts
}

fn cut_within(model: &Model, groups: &Groups, chunk: &Chunk, work: &mut u64) -> Option<Cut> {
    if chunk.values.iter().all(|&value| value > 1.0 - LEAST_EXCESS) {
        return None;
    }
    let mut diagram = Diagram::new(chunk.groups.len(), &chunk.arcs, MOST_STATES, work)?;
    let weights = cover::separate(&mut diagram, &chunk.values, 1.0 + LEAST_EXCESS, work)?;
    let (weights, limit) = round(&weights, &chunk.values, &mut diagram, work)?;
    let weighed = || chunk.arcs.iter().zip(&weights).filter(|&(_, &weight)| weight > 0.0);
    let mut used: Vec<usize> = weighed().flat_map(|(&(from, to), _)| [from, to]).collect();
    used.sort_unstable();
    used.dedup();
    let place = |node: usize| used.partition_point(|&other| other < node);
    let mut between = vec![0_u8; used.len() * used.len()];
    for (&(from, to), &weight) in weighed() {
        between[place(from) * used.len() + place(to)] = weight as u8;
    }
    if used.len() <= lift::MAX_NODES {
        lift::lift(used.len(), &mut between, limit, work);
    }
    let members: Vec<&[u16]> =
        used.iter().map(|&at| &groups.members[chunk.groups[at]][..]).collect();
    Some(Cut::on_groups(model, &members, &between, limit))
}

/// Small whole weights in about the ratios of `weights`, and the most that paths weigh under them.
/// `None` if `values` weigh no more than that.
fn round(
    weights: &[f64],
    values: &[f64],
    diagram: &mut Diagram,
    work: &mut u64,
) -> Option<(Vec<f32>, usize)> {
    let largest = weights.iter().copied().fold(0.0, f64::max);
    let (mut best, mut best_excess) = (None, 1e-4);
    for top in 1..=TOP_WEIGHT {
        let scaled = || weights.iter().map(|weight| weight.max(0.0) / largest * f64::from(top));
        let whole: Vec<f32> = scaled().map(|weight| weight.round() as f32).collect();
        let limit = diagram.heaviest(&whole);
        *work += diagram.work();
        let sum: f64 =
            whole.iter().zip(values).map(|(&weight, value)| f64::from(weight) * value).sum();
        let excess = sum / f64::from(limit) - 1.0;
        if excess > 1.05 * best_excess {
            (best, best_excess) = (Some((whole, limit as usize)), excess);
        }
        if scaled().all(|weight| (weight - weight.round()).abs() < 1e-3) {
            break;
        }
    }
    best
}
