//! The search for short tours, which proves nothing.
//!
//! One tour is improved first, by local search with kicks, which gives a good answer soon. Then
//! populations of locally optimal tours breed by edge-assembly crossover. A population that is spent
//! meets the best tour so far, and then makes way for one of twice the size.

mod candidates;
mod crew;
mod crossover;
mod diversity;
mod graph;
mod local;
mod meter;
mod population;
mod ring;
mod start;
#[cfg(test)]
mod tests;
mod tree;

use fastrand::Rng;

use self::candidates::Candidates;
use self::crew::Crew;
use self::graph::Graph;
use self::local::{Climber, Effort};
use self::meter::{Meter, TICKS_PER_UNIT};
use self::population::Population;
use self::tree::Tree;
use crate::problem::{Potentials, Problem, Tour};
use crate::watch::Watch;

/// The first tour may take so many ticks after the watch has run out.
const GRACE: u64 = 80_000_000;
/// A thread is started for no fewer ticks than these.
const TICKS_WORTH_A_THREAD: u64 = 300_000;
/// The most nodes in all tours of a population together.
const POPULATION_NODES: usize = 8_000_000;

/// A search that can be run in slices. The same calls give the same tours, unless the watch stops it.
pub(crate) struct Search<'a> {
    problem: &'a Problem,
    potentials: Option<Potentials>,
    /// For points that are too many for a matrix.
    tree: Option<Tree>,
    /// Set up by the first run.
    graph: Option<Graph<'a>>,
    progress: Progress,
    /// The ticks by which the last run went past its work.
    debt: u64,
}

/// All that changes as the search goes on.
struct Progress {
    best: Tour,
    stage: Stage,
    /// Tours from elsewhere that are yet to be improved.
    offers: Vec<Tour>,
    rng: Rng,
    /// What the last job of this stage took.
    job_ticks: u64,
}

enum Stage {
    Start,
    Kicks { climber: Climber, left: usize },
    Breeding(Population),
}

impl<'a> Search<'a> {
    /// Starts with a quick first tour, even if the watch has run out. There are at least 5 nodes.
    pub(crate) fn new(
        problem: &'a Problem,
        potentials: Option<&Potentials>,
        seed: u64,
        watch: &Watch,
    ) -> Self {
        let meter = &mut Meter::with_grace(watch, GRACE);
        let places = usize::from(problem.shape().free_node)..problem.nodes();
        let points = problem.points().filter(|_| problem.matrix().is_none());
        let tree = points.map(|points| Tree::new(points, places, meter));
        let progress = Progress {
            best: start::nearest(problem, tree.as_ref(), meter),
            stage: Stage::Start,
            offers: Vec::new(),
            rng: Rng::with_seed(seed),
            job_ticks: 0,
        };
        Self { problem, potentials: potentials.cloned(), tree, graph: None, progress, debt: 0 }
    }

    /// Takes in a tour that was found elsewhere. The next run improves it.
    pub(crate) fn offer(&mut self, tour: &Tour) {
        keep_shorter(&mut self.progress.best, tour);
        let offers = &mut self.progress.offers;
        offers.push(tour.clone());
        offers.sort_by_key(|tour| tour.length);
        offers.truncate(4);
    }

    /// Searches on for `work` units on each of `threads` threads, where a unit is counted, not
    /// timed, and takes about a microsecond. It ends early once the best tour is no longer than
    /// `target`, or when the watch says so.
    pub(crate) fn run(&mut self, work: u64, target: i64, threads: usize, watch: &Watch) {
        let budget = work.saturating_mul(TICKS_PER_UNIT).saturating_mul(threads as u64);
        let crew = &mut Crew { threads: 1, watch, spent: self.debt };
        while crew.spent < budget && self.best().length > target && !watch.must_stop() {
            let left = budget - crew.spent;
            crew.threads = threads.min((left / TICKS_WORTH_A_THREAD).max(1) as usize);
            if let Some(graph) = &self.graph {
                self.progress.advance(graph, self.tree.as_ref(), left, crew);
                continue;
            }
            let (problem, potentials) = (self.problem, self.potentials.as_ref());
            match Candidates::new(problem, self.tree.as_ref(), potentials, crew) {
                Some(candidates) => self.graph = Some(Graph { problem, candidates }),
                None => break,
            }
        }
        self.debt = crew.spent.saturating_sub(budget);
    }

    /// The shortest tour so far.
    pub(crate) fn best(&self) -> &Tour {
        &self.progress.best
    }
}

impl Progress {
    /// Does a short piece of work, of no more than about `ticks` if it can be cut so small.
    fn advance(&mut self, graph: &Graph, tree: Option<&Tree>, ticks: u64, crew: &mut Crew) {
        let nodes = graph.nodes();
        let thorough = Effort { depth: 5, reach: 50_000 };
        let meter = &mut Meter::new(crew.watch);
        if let Some(offer) = self.offers.pop() {
            let mut climber = Climber::new(offer);
            climber.descend(graph, thorough, meter);
            let tour = climber.tour();
            match &mut self.stage {
                Stage::Kicks { climber: own, .. } if tour.length < own.length() => *own = climber,
                Stage::Breeding(population) => population.admit(graph, tour.clone()),
                _ => {}
            }
            keep_shorter(&mut self.best, &tour);
            crew.spent += meter.ticks();
            return;
        }
        match &mut self.stage {
            Stage::Start => {
                let mut climber = Climber::new(self.best.clone());
                climber.descend(graph, Effort { depth: 1, ..thorough }, meter);
                self.best = climber.tour();
                self.stage = Stage::Kicks { climber, left: nodes };
            }
            Stage::Kicks { climber, left } => {
                let ticks = ticks.min(100_000 + 100 * nodes as u64);
                while *left > 0 && meter.ticks() < ticks && !meter.must_stop() {
                    climber.kick(graph, Effort { reach: 5000, ..thorough }, &mut self.rng, meter);
                    *left -= 1;
                }
                if climber.length() < self.best.length {
                    self.best = climber.tour();
                }
                if *left == 0 {
                    match 16 {
                        size if size * nodes > POPULATION_NODES => *left = nodes,
                        size => self.stage = Stage::Breeding(Population::new(nodes, size)),
                    }
                }
            }
            Stage::Breeding(population) => {
                let affordable = (ticks / self.job_ticks.max(1)).max(1) as usize;
                let worthwhile = (8 * TICKS_WORTH_A_THREAD / self.job_ticks.max(1)).max(1) as usize;
                let jobs =
                    if crew.threads == 1 { 1 } else { affordable.min(worthwhile * crew.threads) };
                if self.job_ticks * (population.size() as u64) < 2 * TICKS_WORTH_A_THREAD {
                    crew.threads = 1;
                }
                let before = crew.spent;
                let mut done = jobs.min(population.vacancies());
                if done > 0 {
                    let seeds = (0..done).map(|_| self.rng.fork()).collect();
                    let tours = crew.map(seeds, |mut rng: Rng, meter| {
                        let tour =
                            start::varied(graph.problem, tree, &graph.candidates, &mut rng, meter);
                        let mut climber = Climber::new(tour);
                        let effort = Effort { depth: 1, ..thorough };
                        climber.descend(graph, effort, meter);
                        meter.add(30 * nodes);
                        climber.tour()
                    });
                    tours.into_iter().for_each(|tour| population.admit(graph, tour));
                } else {
                    done = population.breed(graph, jobs, &mut self.rng, crew);
                }
                self.job_ticks = (crew.spent - before) / done as u64;
                let Some(shortest) = population.best() else { return };
                keep_shorter(&mut self.best, shortest);
                if population.is_spent() {
                    if shortest.length > self.best.length {
                        population.admit(graph, self.best.clone());
                    } else {
                        let size = (2 * population.size()).min(POPULATION_NODES / nodes).min(512);
                        *population = Population::new(nodes, size);
                    }
                }
            }
        }
        crew.spent += meter.ticks();
    }
}

fn keep_shorter(best: &mut Tour, tour: &Tour) {
    if tour.length < best.length {
        best.clone_from(tour);
    }
}
