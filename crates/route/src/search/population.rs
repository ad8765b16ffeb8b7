//! A population of tours that breeds until it has nothing more to gain.

use fastrand::Rng;

use super::crossover::{Crossover, Edges, Member, Recipe};
use super::diversity::Diversity;
use super::graph::Graph;
use super::local::{Climber, Effort};
use super::start;
use super::workers::{Spares, Workers};
use crate::problem::Tour;

/// After so many generations without a gain, children blend several cycles.
const IDLE_BEFORE_BLENDS: usize = 1;
/// After so many, the population is spent.
const IDLE_BEFORE_THE_END: usize = 3;
/// On asymmetric costs, the share of pairs whose children may reverse paths.
const UNDIRECTED_SHARE: f32 = 0.6;
/// What a thread does in one go, before the diversity is brought up to date.
const BATCH_TICKS: u64 = 20_000_000;

/// In each generation the members stand in a random ring. Each is crossed with the next, and gives
/// way to her best child.
pub(super) struct Population {
    members: Vec<Member>,
    size: usize,
    diversity: Diversity,
    /// The members before this one have had their turn in this generation.
    turn: usize,
    /// The whole generations since a member last changed, if one has ended since.
    idle: Option<usize>,
    /// What one job of the last batch took.
    job_ticks: u64,
    crossovers: Spares<Crossover>,
}

impl Population {
    /// An empty population, with room for `size` members.
    pub(super) fn new(nodes: usize, size: usize) -> Self {
        Self {
            members: Vec::new(),
            size,
            diversity: Diversity::new(nodes, size),
            turn: 0,
            idle: None,
            job_ticks: 10_000 * nodes as u64,
            crossovers: Spares::new(),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn best(&self) -> Option<&Tour> {
        self.members.iter().map(|member| &member.tour).min_by_key(|tour| tour.length)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.idle >= Some(IDLE_BEFORE_THE_END)
    }

    /// Takes in `tour`, in place of the longest if the population is full.
    pub(super) fn admit(&mut self, graph: &Graph, tour: Tour) {
        if self.members.len() == self.size
            && let Some(longest) = (0..self.size).max_by_key(|&at| self.members[at].tour.length)
        {
            self.diversity.remove(&self.members.swap_remove(longest).tour);
        }
        self.diversity.add(&tour);
        self.members.push(Member::new(graph, tour));
        self.idle = None;
    }

    /// Does one job, or a batch of about `ticks` at most if there are threads to share it.
    pub(super) fn advance(&mut self, graph: &Graph, ticks: u64, workers: &mut Workers) {
        let threads = workers.threads_for(ticks.min(self.job_ticks * self.size as u64));
        let each = (ticks / threads as u64).min(BATCH_TICKS) / self.job_ticks;
        let jobs = if threads == 1 { 1 } else { threads * each.max(1) as usize };
        let before = workers.spent;
        let done = match self.size - self.members.len() {
            0 => self.breed(graph, jobs.min(self.size - self.turn), workers),
            vacancies => self.recruit(graph, jobs.min(vacancies), workers),
        };
        self.job_ticks = 1 + (workers.spent - before) / done as u64;
    }

    /// Adds so many locally optimal tours.
    fn recruit(&mut self, graph: &Graph, count: usize, workers: &mut Workers) -> usize {
        let jobs = (0..count).map(|_| workers.rng.fork()).collect();
        let tours = workers.map(jobs, self.job_ticks, |mut rng: Rng, work| {
            let mut climber = Climber::new(start::varied(graph, &mut rng, work));
            climber.descend(graph, Effort::random(&mut rng), work);
            work.add(30 * graph.nodes());
            climber.tour()
        });
        tours.into_iter().for_each(|tour| self.admit(graph, tour));
        count
    }

    /// Gives the next `count` members of this generation their turn.
    fn breed(&mut self, graph: &Graph, count: usize, workers: &mut Workers) -> usize {
        if self.turn == 0 {
            workers.rng.shuffle(&mut self.members);
        }
        let turns = self.turn..self.turn + count;
        let blends = self.idle >= Some(IDLE_BEFORE_BLENDS);
        let jobs = turns.clone().map(|turn| (turn, workers.rng.fork())).collect();
        let children = workers.map(jobs, self.job_ticks, |(turn, mut rng): (usize, Rng), work| {
            let parents = [&self.members[turn], &self.members[(turn + 1) % self.size]];
            let undirected = graph.is_symmetric() || rng.f32() < UNDIRECTED_SHARE;
            let edges = if undirected { Edges::Undirected } else { Edges::Directed };
            let (recipe, make) = (Recipe { edges, blends }, || Crossover::new(graph.nodes()));
            self.crossovers.lend(make, |crossover| {
                crossover.best_child(graph, parents, recipe, &self.diversity, &mut rng, work)
            })
        });
        for (turn, child) in turns.clone().zip(children) {
            if let Some(child) = child {
                self.diversity.replace(&child);
                workers.run(|work| self.members[turn].become_child(graph, &child, work));
                self.idle = None;
            }
        }
        self.turn = turns.end % self.size;
        if self.turn == 0 {
            self.idle = Some(self.idle.map_or(0, |idle| idle + 1));
        }
        count
    }
}
