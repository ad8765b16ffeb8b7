//! Edge-assembly crossover (Nagata and Kobayashi 2013; for arcs, Nagata and Soler 2012).
//!
//! Where two tours differ, their edges form cycles that alternate between the two. A child is the
//! *mother* with her edges of one such cycle traded for the *father's*. That may split her into
//! subtours, which are then joined again as cheaply as the candidates allow.
//!
//! All of it works on the mother's positions, so that a child costs time only where it differs
//! from her. Position `p` has two *ports*: `2p` faces position `p - 1`, and `2p + 1` faces `p + 1`.
//! An edge is a pair of ports.

mod assembly;
mod cycles;
mod member;

use fastrand::Rng;

use self::assembly::Assembly;
use self::cycles::Cycles;
pub(super) use self::cycles::Edges;
pub(super) use self::member::{Child, Member};
use super::diversity::Diversity;
use super::graph::Graph;
use super::work::Work;

/// The most cycles of a pair that are tried.
const CYCLES: usize = 30;
/// Stands for the loss of a child that keeps or raises the diversity, which is always preferred.
const NO_LOSS: f64 = 1e-9;

/// The scratch space of one thread.
pub(super) struct Crossover {
    cycles: Cycles,
    assembly: Assembly,
    traded: Vec<usize>,
}

/// How the children of a pair are made.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub edges: Edges,
    /// Whether children also trade several cycles at once.
    pub blends: bool,
}

impl Crossover {
    pub(super) fn new(nodes: usize) -> Self {
        Self { cycles: Cycles::new(nodes), assembly: Assembly::new(nodes), traded: Vec::new() }
    }

    /// Of some children that are shorter than the mother, the one that gains most for the
    /// diversity that it costs.
    pub(super) fn best_child(
        &mut self,
        graph: &Graph,
        [mother, father]: [&Member; 2],
        recipe: Recipe,
        diversity: &Diversity,
        rng: &mut Rng,
        work: &mut Work,
    ) -> Option<Child> {
        self.cycles.find(mother, father, recipe.edges, CYCLES, rng, work);
        let cycles = self.cycles.len();
        let blends = if recipe.blends && cycles > 2 { cycles } else { 0 };
        let mut best: Option<(f64, Child)> = None;
        for index in 0..cycles + blends {
            if work.must_stop() {
                break;
            }
            self.traded.clear();
            if index < cycles {
                self.traded.push(index);
            } else {
                let share = rng.usize(2..cycles);
                self.traded.extend((0..cycles).filter(|_| rng.usize(..cycles) < share));
            }
            let traded = self.traded.iter().map(|&cycle| self.cycles.get(cycle));
            if let Some(child) = self.assembly.shorter_child(graph, mother, traded, work) {
                let merit = child.gain as f64 / diversity.loss(&child).max(NO_LOSS);
                if best.as_ref().is_none_or(|best| merit > best.0) {
                    best = Some((merit, child));
                }
            }
        }
        best.map(|(_, child)| child)
    }
}
