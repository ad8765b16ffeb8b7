//! Each part of a local cut against a listing of all paths or tours.

use fastrand::Rng;
use tercet_runtime::watch::Watch;

use super::chunk::Arc;
use super::*;
use crate::problem::{Problem, Shape, arcs};
use crate::proof::subtours::Family;
use crate::testing;

fn random_arcs(rng: &mut Rng, nodes: usize, most: usize) -> Vec<Arc> {
    let all = (0..nodes).flat_map(|from| (0..nodes).map(move |to| (from, to)));
    let mut arcs: Vec<Arc> = all.filter(|(from, to)| from != to).collect();
    rng.shuffle(&mut arcs);
    arcs.truncate(rng.usize(1..=most));
    arcs
}

/// Whether the `chosen` arcs are disjoint paths.
fn is_system(nodes: usize, arcs: &[Arc], chosen: &[usize]) -> bool {
    let (mut next, mut is_entered) = (vec![None; nodes], vec![false; nodes]);
    for &(from, to) in chosen.iter().map(|&arc| &arcs[arc]) {
        if next[from].replace(to).is_some() || std::mem::replace(&mut is_entered[to], true) {
            return false;
        }
    }
    let path = |first| std::iter::successors(Some(first), |&node| next[node]);
    (0..nodes).all(|first| path(first).nth(nodes).is_none())
}

fn all_systems(nodes: usize, arcs: &[Arc]) -> Vec<Vec<usize>> {
    let subset = |set: usize| (0..arcs.len()).filter(|arc| set >> arc & 1 == 1).collect();
    let subsets = (0..1 << arcs.len()).map(subset);
    subsets.filter(|chosen: &Vec<usize>| is_system(nodes, arcs, chosen)).collect()
}

#[test]
fn a_diagram_finds_the_heaviest_system_of_paths() {
    let mut rng = Rng::with_seed(1);
    for nodes in (2..=8).cycle().take(300) {
        let arcs = random_arcs(&mut rng, nodes, 11);
        let weights: Vec<f32> = arcs.iter().map(|_| rng.i8(-2..9).into()).collect();
        let weigh = |system: &Vec<usize>| system.iter().map(|&arc| weights[arc]).sum::<f32>();
        let heaviest = all_systems(nodes, &arcs).iter().map(weigh).fold(0.0, f32::max);
        let mut diagram = Diagram::new(nodes, &arcs, MOST_STATES, &mut 0).unwrap();
        assert_eq!(diagram.heaviest(&weights), heaviest);
        let mut system = Vec::new();
        diagram.system(&weights, &mut system);
        assert!(is_system(nodes, &arcs, &system));
        assert_eq!(weigh(&system), heaviest);
    }
}

#[test]
fn a_blend_of_systems_is_covered_and_more_than_that_is_not() {
    let mut rng = Rng::with_seed(2);
    for nodes in (3..=7).cycle().take(200) {
        let arcs = random_arcs(&mut rng, nodes, 10);
        let mut systems = all_systems(nodes, &arcs);
        let longest = systems.iter().map(Vec::len).max().unwrap();
        systems.retain(|system| system.len() == longest);
        let mut values = vec![0.0; arcs.len()];
        for _ in 0..4 {
            rng.choice(&systems).unwrap().iter().for_each(|&arc| values[arc] += 0.25);
        }
        let mut diagram = Diagram::new(nodes, &arcs, MOST_STATES, &mut 0).unwrap();
        assert_eq!(cover::separate(&mut diagram, &values, 1.01, &mut 0), None);

        values.iter_mut().for_each(|value| *value *= 1.2);
        let weights = cover::separate(&mut diagram, &values, 1.01, &mut 0).unwrap();
        let weight: f64 = weights.iter().zip(&values).map(|(weight, value)| weight * value).sum();
        assert!((weight - 1.2).abs() < 0.01, "{weight}");
        for system in all_systems(nodes, &arcs) {
            assert!(system.iter().map(|&arc| weights[arc]).sum::<f64>() < 1.001);
        }
    }
}

/// By trying every way on from `last` through the nodes that are `left`.
fn heaviest_path(nodes: usize, weights: &[u8], last: Option<usize>, left: usize) -> usize {
    let through = |next: usize| {
        let step = last.map_or(0, |last| weights[last * nodes + next].into());
        step + heaviest_path(nodes, weights, Some(next), left ^ 1 << next)
    };
    (0..nodes).filter(|next| left >> next & 1 == 1).map(through).max().unwrap_or(0)
}

#[test]
fn lifted_weights_keep_their_limit_and_none_can_rise() {
    let mut rng = Rng::with_seed(3);
    for nodes in (2..=6).cycle().take(100) {
        let mut given = vec![0; nodes * nodes];
        for (from, to) in random_arcs(&mut rng, nodes, 8) {
            given[from * nodes + to] = rng.u8(1..=TOP_WEIGHT);
        }
        let heaviest = |weights: &[u8]| heaviest_path(nodes, weights, None, (1 << nodes) - 1);
        let (limit, mut lifted) = (heaviest(&given), given.clone());
        lift::lift(nodes, &mut lifted, limit, &mut 0);
        assert_eq!(heaviest(&lifted), limit);
        for at in (0..nodes * nodes).filter(|at| at / nodes != at % nodes) {
            let mut raised = lifted.clone();
            raised[at] += 1;
            assert!(lifted[at] >= given[at] && heaviest(&raised) > limit);
        }
    }
}

fn directed(nodes: usize, cost: impl Fn(usize, usize) -> u64 + Sync) -> Problem {
    let shape = Shape { free_node: false, fixed_edge: false };
    Problem::from_costs(nodes, shape, &Watch::unlimited(), cost).unwrap()
}

/// Half each of two sets of cycles, which have stretches in common.
fn blend_of_cycles(rng: &mut Rng, model: &Model) -> Point {
    let (mut order, mut flows): (Vec<u32>, _) = ((0..model.nodes as u32).collect(), Vec::new());
    for _ in 0..2 {
        let (first, second) = order.split_at(rng.usize(2..=model.nodes - 2));
        flows.extend(arcs(first).chain(arcs(second)).map(|(a, b)| (model.edge(a, b), 0.5)));
        order[rng.usize(..model.nodes)..].reverse();
        order.rotate_left(rng.usize(..model.nodes));
    }
    Point::new(model, flows)
}

#[test]
fn every_tour_satisfies_every_local_cut() {
    const RAISE: i64 = 10_000;
    let mut rng = Rng::with_seed(4);
    let (mut violated, mut tight) = (0, 0);
    for nodes in (6..=13).cycle().take(400) {
        let problem = directed(nodes, |from, to| u64::from(from < to));
        let model = Model::new(&problem);
        let point = blend_of_cycles(&mut rng, &model);
        let sets = Family::new(nodes, point.flows()).sets;
        for cut in separate(&model, &point, &sets, &mut rng, &mut 0) {
            let sums = directed(nodes, |a, b| (RAISE + cut.outer(&model, model.edge(a, b))) as u64);
            let least = testing::optimum(&sums).unwrap() + sums.offset() - RAISE * nodes as i64;
            assert!(least >= cut.floor);
            tight += usize::from(least == cut.floor);
            violated += usize::from(cut.violation(&model, &point) > 0.01);
        }
    }
    assert!(violated > 200 && tight > 200, "{violated} {tight}");
}
