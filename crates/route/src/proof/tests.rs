//! The proof on its own, with no search to hide a fault, against the subset programme.

use fastrand::Rng;

use super::certificate::Certificate;
use super::cut::Cut;
use super::point::Point;
use super::subtours::Family;
use super::*;
use crate::problem::{Shape, arcs};
use crate::testing;

#[test]
fn it_finds_the_optimum_and_never_claims_more() {
    let mut rng = Rng::with_seed(4);
    let (mut routes, mut dead_ends, mut split) = (0, 0, 0);
    for nodes in (4..=13).cycle().take(4000) {
        let problem = testing::problem(&mut rng, nodes);
        let optimum = testing::optimum(&problem);
        // A route that is only just worse rules out the most edges, rightly or wrongly.
        let known = rng.bool().then(|| testing::near_optimum(&mut rng, &problem)).flatten();
        let mut proof = Proof::new(&problem, &Potentials::zero(nodes), known.as_ref());
        proof.workers[0].separator.searches_before_local_cuts *= nodes % 2;
        let (mut was_split, mut slices) = (false, 0);
        while proof.open_branches() > 0 {
            let threads = if slices % 50 == 3 { proof.open_branches().min(2) } else { 1 };
            proof.run(20, threads, &Watch::unlimited());
            slices += 1;
            assert!(slices < 1_000_000, "the proof goes round in circles");
            assert!(optimum.is_none_or(|optimum| proof.bound() <= optimum));
            was_split |= proof.workers[0].branches().any(|branch| branch.depth > 0);
        }
        assert_eq!(proof.best().map(|tour| tour.length), optimum);
        if let Some(tour) = proof.best() {
            assert!(testing::is_permutation(&tour.nodes, nodes) && problem.is_route(tour));
            assert_eq!(proof.bound(), tour.length);
        }
        *(if optimum.is_some() { &mut routes } else { &mut dead_ends }) += 1;
        split += usize::from(was_split);
    }
    assert!(routes > 3000 && dead_ends > 200 && split > 60, "{routes} {dead_ends} {split}");
}

#[test]
fn any_duals_give_a_true_bound_and_keep_the_best_tour() {
    let mut rng = Rng::with_seed(5);
    let mut cases = 0;
    for nodes in (5..=13).cycle().take(1500) {
        let problem = testing::problem(&mut rng, nodes);
        let Some(optimum) = testing::optimum(&problem) else { continue };
        let mut proof = Proof::new(&problem, &Potentials::zero(nodes), None);
        let mut branch = proof.workers[0].waiting.remove(0);
        branch.rows.extend(
            (0..4)
                .filter_map(|_| random_cut(&mut rng, &proof.model))
                .map(|cut| branch::Row::new(cut.into())),
        );
        let mut simplex = branch.simplex(&proof.model, optimum as f64, &mut 0);
        simplex.solve(proof.model.ceiling as f64, &Watch::unlimited());
        let mut duals = simplex.duals();
        for _ in 0..rng.usize(..3) {
            let spoilt = rng.usize(..duals.len());
            let noise = (rng.f64() - 0.5) * duals[rng.usize(..duals.len())];
            duals[spoilt] +=
                rng.choice([noise, noise / 100.0, f64::NAN, f64::INFINITY, -1e300]).unwrap();
        }
        // Dearer ports make bargains of more edges than a tour can take.
        let rise =
            rng.f64().powi(4) * (optimum + problem.offset()) as f64 / proof.model.unit as f64;
        let dearer = if rng.bool() { proof.model.ports() } else { 0 };
        duals[..dearer].iter_mut().for_each(|dual| *dual += rise / nodes as f64);
        let certificate = Certificate::new(&proof.model, &branch, &duals);
        assert!(certificate.bound() <= optimum + problem.offset());
        certificate.apply(&mut branch, optimum + problem.offset());
        proof.workers[0].waiting.push(branch);
        proof.run(u64::MAX, 1, &Watch::unlimited());
        assert_eq!(proof.best().map(|tour| tour.length), Some(optimum));
        cases += 1;
    }
    assert!(cases > 1000, "{cases}");
}

#[test]
fn where_all_tours_tie_the_first_programmes_prove_it() {
    let (nodes, watch) = (300, Watch::unlimited());
    for spread in [1, 50] {
        let shape = Shape { free_node: false, fixed_edge: false };
        let cost = |a: usize, b: usize| (7 + a % spread + b % spread) as u64;
        let problem = Problem::from_costs(nodes, shape, &watch, cost).unwrap();
        let tour = problem.tour((0..nodes as u32).collect());
        let mut proof = Proof::new(&problem, &Potentials::zero(nodes), Some(&tour));
        proof.run(500_000, 1, &watch);
        assert_eq!(proof.bound(), tour.length, "spread {spread}");
    }
}

fn random_cut(rng: &mut Rng, model: &Model) -> Option<Cut> {
    let mut set = || {
        let mut nodes: Vec<u16> = (0..model.nodes as u16).collect();
        rng.shuffle(&mut nodes);
        nodes.truncate(rng.usize(1..=model.nodes));
        nodes
    };
    let sets = [set(), set(), set(), set()];
    if sets[0].len() == 3 {
        return Some(Cut::subtour(model, &sets[1][..sets[1].len().min(model.nodes - 1)]));
    }
    let handle: Vec<bool> = (0..model.ports()).map(|_| rng.bool()).collect();
    Cut::halved(model, &sets.each_ref().map(Vec::as_slice)[..rng.usize(..=4)], &handle)
}

#[test]
fn every_tour_satisfies_every_cut() {
    let mut rng = Rng::with_seed(6);
    let mut tight = 0;
    for nodes in (5..=8).cycle().take(1000) {
        let problem = testing::problem(&mut rng, nodes);
        let model = Model::new(&problem);
        let cut = random_cut(&mut rng, &model).unwrap();
        let mut tour: Vec<u32> = (0..nodes as u32).collect();
        for _ in 0..50 {
            rng.shuffle(&mut tour);
            let sum: i64 =
                arcs(&tour).map(|(from, to)| cut.outer(&model, model.edge(from, to))).sum();
            assert!(sum >= cut.floor);
            tight += usize::from(sum == cut.floor);
        }
    }
    assert!(tight > 5000, "{tight} tours lie on their cut");
}

#[test]
fn every_tour_gives_one_answer_to_every_question() {
    let mut rng = Rng::with_seed(7);
    let mut passages = 0;
    for nodes in (6..=20).cycle().take(300) {
        let problem = testing::problem(&mut rng, nodes);
        let model = Model::new(&problem);
        let mut tour: Vec<u32> = (0..nodes as u32).collect();
        let mut next_tour = || {
            tour[rng.usize(..nodes)..].reverse();
            tour.rotate_left(rng.usize(..nodes));
            arcs(&tour).map(|(from, to)| model.edge(from, to)).collect::<Vec<_>>()
        };
        let blend = (0..3).flat_map(|_| next_tour()).map(|edge| (edge, 1.0 / 3.0));
        let point = Point::new(&model, blend.collect());
        let root = Branch::root(&model, &model.edges().collect::<Vec<_>>());
        let sets = Family::new(nodes, point.flows()).sets;
        for question in question::questions(&model, &root, &point, &sets) {
            passages += usize::from(matches!(question.name, question::Name::Passage(..)));
            let branches = question.split(root.clone(), [0.0; 2]);
            for edges in (0..10).map(|_| next_tour()) {
                let keeps_to = |row: &branch::Row| {
                    let sum = edges.iter().map(|&edge| row.cut.outer(&model, edge)).sum();
                    (row.lower..=row.upper.unwrap_or(i64::MAX)).contains(&sum)
                };
                let is_as_decided = |column: &branch::Column| {
                    Some(column.edge) == model.fixed_edge()
                        || column.used.is_none_or(|used| used == edges.contains(&column.edge))
                };
                let holders = branches.iter().filter(|branch| {
                    branch.rows.iter().all(keeps_to) && branch.columns.iter().all(is_as_decided)
                });
                assert_eq!(holders.count(), 1);
            }
        }
    }
    assert!(passages > 300, "{passages}");
}

#[test]
fn a_point_is_rounded_to_the_tour_that_outweighs_the_others() {
    let mut rng = Rng::with_seed(8);
    for nodes in 5..60 {
        let problem = testing::problem(&mut rng, nodes);
        let model = Model::new(&problem);
        let (mut tour, mut flows): (Vec<u32>, _) = ((0..nodes as u32).collect(), Vec::new());
        for share in [0.2, 0.2, 0.6] {
            rng.shuffle(&mut tour);
            flows.extend(arcs(&tour).map(|(from, to)| (model.edge(from, to), share)));
            let rounded = rounding::tour_near(&model, &Point::new(&model, flows.clone()));
            assert!(testing::is_permutation(&rounded.nodes, nodes));
        }
        let forth = problem.tour(tour.clone()).length;
        tour.reverse();
        let rounded = rounding::tour_near(&model, &Point::new(&model, flows));
        assert_eq!(rounded.length, forth.min(problem.tour(tour).length));
    }
}
