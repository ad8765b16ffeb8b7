//! A population of tours that breeds until it has nothing more to gain.

use fastrand::Rng;

use super::crew::{Crew, Spares};
use super::crossover::{Crossover, Edges, Member, Recipe};
use super::diversity::Diversity;
use super::graph::Graph;
use crate::problem::Tour;

/// In each generation the members stand in a random ring. Each is crossed with the next, and gives
/// way to her best child.
pub(super) struct Population {
    members: Vec<Member>,
    size: usize,
    diversity: Diversity,
    /// The members before this one have had their turn in this generation.
    turn: usize,
    /// The generations since a child was last shorter than its mother.
    idle: usize,
    generations: usize,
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
            idle: 0,
            generations: 0,
            crossovers: Spares::new(),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn vacancies(&self) -> usize {
        self.size - self.members.len()
    }

    pub(super) fn best(&self) -> Option<&Tour> {
        self.members.iter().map(|member| &member.tour).min_by_key(|tour| tour.length)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.idle > 3
    }

    /// Takes in `tour`, in place of the longest if there is no vacancy.
    pub(super) fn admit(&mut self, graph: &Graph, tour: Tour) {
        if self.vacancies() == 0
            && let Some(longest) = (0..self.size).max_by_key(|&at| self.members[at].tour.length)
        {
            self.diversity.remove(&self.members.swap_remove(longest).tour);
        }
        self.diversity.add(&tour);
        self.members.push(Member::new(graph, tour));
        self.idle = 0;
    }

    /// Crosses up to `pairs` pairs of this generation, side by side, and returns how many.
    /// There must be no vacancy.
    pub(super) fn breed(
        &mut self,
        graph: &Graph,
        pairs: usize,
        rng: &mut Rng,
        crew: &mut Crew,
    ) -> usize {
        if self.turn == 0 {
            rng.shuffle(&mut self.members);
        }
        let turns = self.turn..self.size.min(self.turn + pairs);
        let jobs = turns.clone().map(|turn| (turn, rng.fork())).collect();
        let children = crew.map(jobs, |(turn, mut rng): (usize, Rng), meter| {
            let parents = [&self.members[turn], &self.members[(turn + 1) % self.size]];
            let undirected = graph.is_symmetric() || rng.usize(..100) < 50;
            let edges = if undirected { Edges::Undirected } else { Edges::Directed };
            let recipe = Recipe { edges, blends: self.idle >= 2 };
            self.crossovers.lend(
                || Crossover::new(graph.nodes()),
                |crossover| {
                    crossover.best_child(graph, parents, recipe, &self.diversity, &mut rng, meter)
                },
            )
        });
        for (turn, child) in turns.clone().zip(children) {
            if let Some(child) = child {
                self.diversity.replace(&child);
                self.members[turn].become_child(graph, &child);
                crew.spent += graph.nodes() as u64 * if graph.is_symmetric() { 1 } else { 4 };
                self.idle = 0;
            }
        }
        self.turn = turns.end % self.size;
        if self.turn == 0 {
            self.idle += 1;
            self.generations += 1;
        }
        turns.len()
    }
}
