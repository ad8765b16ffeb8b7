//! Chooses the question whose answers both lift the bound most.
//!
//! Questions are tried out with a few pivots each (strong branching), and the better ones again
//! with more. What an answer gained in one branch it tends to gain in others, so its record decides
//! whether a question is tried again (pseudocosts).

use std::collections::HashMap;

use tercet_runtime::watch::Watch;

use super::branch::Branch;
use super::model::Model;
use super::question::{Name, Question};
use crate::simplex::Simplex;

/// Questions that are tried; up to half of them for their record.
const TRIALS: usize = 12;
const FIRST_PIVOTS: usize = 20;
/// Questions that are tried again.
const FINALISTS: usize = 3;
const FINAL_PIVOTS: usize = 100;

/// For each finalist, what a no and a yes have lately gained for each unit that they moved the answer.
#[derive(Default)]
pub(super) struct Records(HashMap<Name, [f64; 2]>);

/// A question that is posed in a branch.
pub(super) struct Trial {
    pub question: Question,
    /// How far each answer lifts the objective.
    pub gains: [f64; 2],
    variable: usize,
    bounds: [(f64, f64); 2],
}

impl Records {
    /// Poses the questions with the best records, and the first that have none.
    pub(super) fn trials(
        &self,
        model: &Model,
        branch: &mut Branch,
        questions: Vec<Question>,
    ) -> Vec<Trial> {
        let (mut known, new): (Vec<_>, Vec<_>) =
            questions.into_iter().partition(|question| self.0.contains_key(&question.name));
        let promise = |question: &Question| {
            let [no, yes] = self.0[&question.name];
            (no * question.answer + 1e-3) * (yes * (1.0 - question.answer) + 1e-3)
        };
        known.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        known.truncate(TRIALS / 2);
        let pose = |question: Question| {
            let (variable, bounds) = question.pose(model, branch);
            Trial { question, gains: [0.0; 2], variable, bounds }
        };
        known.into_iter().chain(new).take(TRIALS).map(pose).collect()
    }

    /// The best of the `field`. `simplex` has solved their branch.
    pub(super) fn choose(
        &mut self,
        mut field: Vec<Trial>,
        simplex: &mut Simplex,
        cutoff: f64,
        watch: &Watch,
    ) -> Option<Trial> {
        let objective = simplex.objective();
        let least = 1e-4 * (cutoff - objective).min(objective + 1.0);
        let score = |trial: &Trial| trial.gains.iter().map(|gain| gain.max(least)).product::<f64>();
        for pivots in [FIRST_PIVOTS, FINAL_PIVOTS] {
            for index in (0..field.len()).take_while(|_| !watch.must_stop()) {
                let Trial { variable, bounds, .. } = field[index];
                let reached = bounds.map(|bounds| simplex.probe(variable, bounds, cutoff, pivots));
                field[index].gains = reached.map(|reached| reached - objective);
                if reached.iter().all(|&reached| reached >= cutoff) {
                    return Some(field.swap_remove(index));
                }
            }
            field.sort_by(|a, b| score(b).total_cmp(&score(a)));
            field.truncate(FINALISTS);
        }
        for Trial { question: Question { name, answer, .. }, gains: [no, yes], .. } in &field {
            self.note(*name, [no / answer, yes / (1.0 - answer)]);
        }
        field.into_iter().next()
    }

    pub(super) fn learn_from(&mut self, other: &Self) {
        other.0.iter().for_each(|(&name, &rates)| self.note(name, rates));
    }

    fn note(&mut self, name: Name, rates: [f64; 2]) {
        let record = self.0.entry(name).or_insert(rates);
        *record = [0, 1].map(|side| (record[side] + rates[side]) / 2.0);
    }
}
