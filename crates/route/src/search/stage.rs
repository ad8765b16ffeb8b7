//! What the search does when.

use super::graph::Graph;
use super::kicking;
use super::local::{Climber, Effort};
use super::population::Population;
use super::workers::Workers;
use crate::problem::Tour;

const FIRST_SIZE: usize = 16;
const LARGEST_SIZE: usize = 512;
/// The most nodes in all tours of a population together, which bounds its memory.
const POPULATION_NODES: usize = 6_000_000;

pub(super) enum Stage {
    Start,
    Kicking { climber: Box<Climber>, kicks_left: usize },
    Breeding(Box<Population>),
}

impl Stage {
    /// Does a short piece of work, of no more than about `ticks` if it can be cut so small.
    pub fn advance(&mut self, graph: &Graph, ticks: u64, best: &mut Tour, workers: &mut Workers) {
        let nodes = graph.nodes();
        match self {
            Self::Start => {
                let mut climber = Box::new(Climber::new(best.clone()));
                for effort in Effort::RISING {
                    climber.wake_all();
                    workers.run(|work| climber.descend(graph, effort, work));
                }
                *best = climber.tour();
                *self = Self::Kicking { climber, kicks_left: kicks_before_breeding(nodes) };
            }
            Self::Kicking { climber, kicks_left } => {
                let kicks = kicking::round(graph, climber, ticks, workers);
                *kicks_left = kicks_left.saturating_sub(kicks);
                if climber.length() < best.length {
                    *best = climber.tour();
                }
                if *kicks_left == 0 && FIRST_SIZE * nodes <= POPULATION_NODES {
                    *self = Self::Breeding(Box::new(Population::new(nodes, FIRST_SIZE)));
                }
            }
            Self::Breeding(population) => {
                population.advance(graph, ticks, workers);
                let Some(shortest) = population.best() else { return };
                best.keep_shorter(shortest);
                if !population.is_spent() {
                    return;
                }
                if shortest.length > best.length {
                    // Any sooner, and the best tour would have crowded out what the others knew.
                    population.admit(graph, best.clone());
                } else {
                    let size = (2 * population.size()).min(POPULATION_NODES / nodes);
                    **population = Population::new(nodes, size.min(LARGEST_SIZE));
                }
            }
        }
    }

    /// Improves a tour from elsewhere, and goes on with it where that helps.
    pub fn take_in(&mut self, graph: &Graph, tour: Tour, best: &mut Tour, workers: &mut Workers) {
        let newcomer = descend(graph, tour, workers);
        let tour = newcomer.tour();
        best.keep_shorter(&tour);
        match self {
            Self::Kicking { climber, .. } if tour.length < climber.length() => **climber = newcomer,
            Self::Breeding(population) => population.admit(graph, tour),
            _ => {}
        }
    }
}

/// Breeds a population of its own from `tours`, which meets the `best` once it is spent.
pub(super) fn breed_to_the_end(
    graph: &Graph,
    tours: Vec<Tour>,
    best: &mut Tour,
    workers: &mut Workers,
) {
    let mut population = Population::new(graph.nodes(), tours.len());
    for tour in tours {
        population.admit(graph, descend(graph, tour, workers).tour());
    }
    breed_until_spent(graph, &mut population, workers);
    population.admit(graph, best.clone());
    breed_until_spent(graph, &mut population, workers);
    if let Some(shortest) = population.best() {
        best.keep_shorter(shortest);
    }
}

fn breed_until_spent(graph: &Graph, population: &mut Population, workers: &mut Workers) {
    while !population.is_spent() && !workers.watch.must_stop() {
        population.advance(graph, u64::MAX, workers);
    }
}

/// Takes a tour down to a local optimum.
fn descend(graph: &Graph, tour: Tour, workers: &mut Workers) -> Climber {
    let mut climber = Climber::new(tour);
    workers.run(|work| climber.descend(graph, Effort::THOROUGH, work));
    climber
}

/// A population gives nothing until it is nearly spent, which takes time quadratic in the nodes.
/// The kicks get a fair part of that first.
fn kicks_before_breeding(nodes: usize) -> usize {
    const NODES_FOR_ANOTHER_KICK_EACH: usize = 10_000;
    nodes + nodes.saturating_mul(nodes) / NODES_FOR_ANOTHER_KICK_EACH
}
