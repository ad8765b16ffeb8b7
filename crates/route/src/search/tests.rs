//! Every incremental gain is checked against a plain recount, on costs of every awkward kind.

use std::time::Duration;

use fastrand::Rng;

use super::crossover::{Crossover, Edges, Member, Recipe};
use super::diversity::Diversity;
use super::local::{Climber, Effort};
use super::*;
use crate::metric::Points;
use crate::problem::Shape;
use crate::testing::{is_permutation, matrix, optimum};
use crate::{Metric, max_cost};

fn shape(rng: &mut Rng) -> Shape {
    Shape { free_node: rng.u8(..3) == 0, fixed_edge: rng.u8(..3) == 0 }
}

/// Points that are scattered, on a coarse grid, on a line, in tight clusters, or all the same.
fn points(rng: &mut Rng, nodes: usize, kind: usize) -> Problem {
    let mut point = |_| match kind % 5 {
        0 => [rng.f64() * 80.0, rng.f64() * 80.0, rng.f64() * 80.0],
        1 => [f64::from(rng.u8(..6)), f64::from(rng.u8(..6)), 0.0],
        2 => [rng.f64() * 80.0, 7.0, 0.0],
        3 => [(); 3].map(|()| f64::from(rng.u8(..3)) * 40.0 + rng.f64()),
        _ => [1.0; 3],
    };
    let places = (0..nodes).map(&mut point).collect();
    let metrics = [Metric::Plane { scale: 1e3 }, Metric::Globe { scale: 1.0 }, Metric::Man2d];
    let points = Points::new(places, metrics[rng.usize(..3)]).unwrap();
    Problem::from_points(nodes, shape(rng), points).unwrap()
}

/// Points, or a matrix with ties, missing arcs or huge costs.
fn problem(rng: &mut Rng, nodes: usize) -> Problem {
    let kind = rng.usize(..20);
    if kind < 5 {
        return points(rng, nodes, kind);
    }
    let dearest = [1, 9, 1000, max_cost(nodes)][rng.usize(..4)];
    let (missing, symmetric) = ([0.0, 0.0, 0.3, 0.8][rng.usize(..4)], kind < 10);
    let costs = matrix(rng, nodes, dearest, missing, symmetric);
    let shape = if symmetric { shape(rng) } else { Shape::default() };
    Problem::from_costs(nodes, shape, &Watch::unlimited(), |from, to| costs.get(from, to)).unwrap()
}

fn shuffled(problem: &Problem, rng: &mut Rng) -> Tour {
    let mut nodes: Vec<u32> = (0..problem.nodes() as u32).collect();
    rng.shuffle(&mut nodes);
    problem.tour(nodes)
}

fn with_graph(problem: &Problem, rng: &mut Rng, test: impl FnOnce(&Graph, &mut Rng, &mut Work)) {
    let watch = &Watch::unlimited();
    // Any prices at all must leave the gains as they are.
    let most = rng.choice([0, 100, i64::MAX]).unwrap();
    let mut prices = || (0..problem.nodes()).map(|_| rng.i64(-most..=most)).collect();
    let weights = &Weights::new(problem, Some(&Potentials { leave: prices(), enter: prices() }));
    let candidates =
        &Candidates::new(weights, None, &mut Workers { threads: 1, watch, spent: 0, rng }).unwrap();
    test(&Graph { weights, candidates, tree: None }, rng, &mut Work::new(watch));
}

#[track_caller]
fn assert_sound(problem: &Problem, tour: &Tour) {
    assert!(is_permutation(&tour.nodes, problem.nodes()));
    assert_eq!(tour.length, problem.tour(tour.nodes.clone()).length);
}

#[test]
fn local_search_knows_the_length_of_its_tour() {
    let (rng, mut improved) = (&mut Rng::with_seed(1), 0);
    for case in 0..300 {
        let problem = problem(rng, 5 + case % 40);
        with_graph(&problem, rng, |graph, rng, work| {
            let first = shuffled(&problem, rng);
            let effort = Effort { depth: rng.usize(1..8), reach: rng.usize(3..40) };
            let mut climber = Climber::new(first.clone());
            // These kicks are meant for a tour that is gone by the time they are made.
            let kicks = [(); 6].map(|()| climber.random_kick(graph, rng));
            climber.descend(graph, effort, work);
            for kick in kicks {
                let before = climber.length();
                let gained = climber.kick(graph, kick, effort, work);
                assert_sound(&problem, &climber.tour());
                assert!(climber.length() <= before && gained == (climber.length() < before));
            }
            improved += usize::from(climber.length() < first.length);
        });
    }
    assert!(improved > 250, "{improved}");
}

#[test]
fn a_child_is_shorter_by_the_gain_that_it_claims() {
    let (rng, mut children) = (&mut Rng::with_seed(2), 0);
    for case in 0..400 {
        let nodes = 5 + case % 90;
        let problem = problem(rng, nodes);
        with_graph(&problem, rng, |graph, rng, work| {
            let mut members = [(); 3].map(|()| Member::new(graph, shuffled(&problem, rng)));
            let (mut diversity, mut crossover) = (Diversity::new(nodes, 3), Crossover::new(nodes));
            members.iter().for_each(|member| diversity.add(&member.tour));
            for _ in 0..20 {
                rng.shuffle(&mut members);
                let edges = if rng.bool() { Edges::Directed } else { Edges::Undirected };
                let (recipe, parents) =
                    (Recipe { edges, blends: rng.bool() }, [&members[0], &members[1]]);
                let Some(child) =
                    crossover.best_child(graph, parents, recipe, &diversity, rng, work)
                else {
                    continue;
                };
                assert!(child.gain > 0);
                diversity.replace(&child);
                members[0].become_child(graph, &child, work);
                assert_sound(&problem, &members[0].tour);
                children += 1;
            }
            // This panics at an edge that the counts have lost track of.
            members.iter().for_each(|member| diversity.remove(&member.tour));
        });
    }
    assert!(children > 3000, "{children}");
}

#[test]
fn small_cases_reach_the_optimum_of_the_subset_programme() {
    let (rng, watch) = (&mut Rng::with_seed(3), &Watch::unlimited());
    let mut solved = 0;
    for case in 0..600 {
        let problem = problem(rng, 5 + case % 11);
        let Some(best) = optimum(&problem) else { continue };
        let mut search = Search::new(&problem, None, case as u64, watch);
        search.run(100_000, best, 1, watch);
        assert_sound(&problem, search.best());
        assert_eq!(search.best().length, best, "case {case}");
        solved += 1;
    }
    assert!(solved > 450, "{solved}");
}

#[test]
fn the_same_calls_give_the_same_tours() {
    let (rng, watch) = (&mut Rng::with_seed(4), &Watch::unlimited());
    for case in 0..6 {
        let problem = problem(rng, 120);
        let offer = shuffled(&problem, rng);
        let [first, second] = [(); 2].map(|()| {
            let mut search = Search::new(&problem, None, case, watch);
            for threads in [1, 3, 2] {
                search.run(5000, i64::MIN, threads, watch);
                search.offer(&offer);
            }
            (search.best().clone(), search.debt)
        });
        assert_sound(&problem, &first.0);
        assert_eq!(first, second);
    }
}

#[test]
fn many_points_give_a_route_without_a_matrix() {
    let (rng, watch) = (&mut Rng::with_seed(5), &Watch::unlimited());
    for kind in 0..10 {
        let problem = points(rng, 1300, kind);
        assert!(problem.matrix().is_none());
        let mut search = Search::new(&problem, None, 0, watch);
        let first = search.best().clone();
        search.run(30_000, i64::MIN, 2, watch);
        for tour in [&first, search.best()] {
            assert_sound(&problem, tour);
            assert!(problem.is_route(tour));
        }
        assert!(kind % 5 != 0 || search.best().length < first.length);
    }
}

#[test]
fn the_tree_finds_the_candidates_that_the_costs_do() {
    let (rng, watch) = (&mut Rng::with_seed(6), &Watch::unlimited());
    for nodes in [5, 9, 60, 300] {
        let places = (0..nodes).map(|_| [rng.f64(), rng.f64().powi(4), 0.0]).collect();
        let points = Points::new(places, Metric::Plane { scale: 1e12 }).unwrap();
        let sites = (0..nodes).map(|node| points.site(node)).collect();
        let tree = KdTree::new(sites, Leaves::AtOneDepth, |_| false);
        let problem = Problem::from_points(nodes, Shape::default(), points).unwrap();
        let [by_tree, by_cost] = [Some(&tree), None].map(|tree| {
            let workers = &mut Workers { threads: 2, watch, spent: 0, rng };
            let candidates = Candidates::new(&Weights::new(&problem, None), tree, workers).unwrap();
            let lists = (0..nodes as u32).flat_map(|node| candidates.leaving(node));
            lists.map(|candidate| candidate.node).collect::<Vec<_>>()
        });
        assert_eq!(by_tree, by_cost);
    }
}

#[test]
fn a_watch_that_has_run_out_still_gives_a_route() {
    let (rng, watch) = (&mut Rng::with_seed(7), &Watch::new(Duration::ZERO));
    for nodes in [50, 5000] {
        let problem = points(rng, nodes, 0);
        let mut search = Search::new(&problem, None, 0, watch);
        search.run(u64::MAX, i64::MIN, 2, watch);
        assert_sound(&problem, search.best());
        assert!(problem.is_route(search.best()));
        assert!(search.best().length + problem.offset() < shuffled(&problem, rng).length / 2);
    }
}

#[test]
fn a_grid_of_points_gets_its_known_optimum() {
    let (rng, watch) = (&mut Rng::with_seed(8), &Watch::unlimited());
    let mut places: Vec<_> =
        (0..1296).map(|at| [f64::from(at / 36), f64::from(at % 36), 0.0]).collect();
    rng.shuffle(&mut places);
    let points = Points::new(places, Metric::Plane { scale: 100.0 }).unwrap();
    let problem = Problem::from_points(1296, Shape::default(), points).unwrap();
    let mut search = Search::new(&problem, None, 0, watch);
    search.run(1_000_000, 129_600, 2, watch);
    assert_sound(&problem, search.best());
    assert_eq!(search.best().length, 129_600);
}

#[test]
fn enough_hints_breed_a_tour_as_short_as_the_best_of_them() {
    let (rng, watch) = (&mut Rng::with_seed(11), &Watch::unlimited());
    for case in 0..40 {
        let problem = problem(rng, 5 + 2 * case);
        let mut ahead = Search::new(&problem, None, 1, watch);
        ahead.run(2000, i64::MIN, 1, watch);
        let mut search = Search::new(&problem, None, 2, watch);
        search.descend(1, watch);
        let first = search.best().length;
        search.follow(vec![ahead.best().clone()], 1, watch);
        assert_eq!(search.best().length, first);
        search.follow((1..HINTS).map(|_| shuffled(&problem, rng)).collect(), 1 + case % 2, watch);
        assert_sound(&problem, search.best());
        assert!(search.best().length <= first.min(ahead.best().length));
    }
}
