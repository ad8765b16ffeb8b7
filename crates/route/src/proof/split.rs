//! Splits a branch in two, on the question whose answers both lift the bound most.
//!
//! A question is whether an edge is used, or whether the border of a set is crossed twice or more
//! often (Clochard and Naddef 1993). The second kind matters on nearly symmetric costs, where
//! forbidding one arc only turns the tour around. Questions are tried out with a few pivots each
//! (strong branching), and the better ones again with more.

use std::sync::Arc;

use tercet_runtime::watch::Watch;

use super::branch::{Branch, Row, WHOLE};
use super::cut::{Cut, TWO_CROSSINGS};
use super::model::{Edge, Flow, Model};
use super::subtours::Set;
use crate::simplex::Simplex;

/// Questions of each kind that are tried.
const QUESTIONS: usize = 8;
const FIRST_PIVOTS: usize = 10;
/// Questions that are tried again.
const FINALISTS: usize = 3;
const FINAL_PIVOTS: usize = 60;

#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    /// Is this column used?
    Edge(usize),
    /// Is the border of this row's set crossed more than twice?
    Border(usize),
}

/// Adds rows for the borders in question, and returns the questions, the most open first.
pub(super) fn questions(
    model: &Model,
    branch: &mut Branch,
    point: &[Flow],
    sets: &[Set],
) -> Vec<Question> {
    let doubt = |value: f64| value.min(1.0 - value);
    // Long edges and large sets tend to matter more, so they get a mild preference.
    let mut edges: Vec<&Flow> = point.iter().filter(|flow| doubt(flow.1) > WHOLE).collect();
    let weight =
        |&(edge, value): &Flow| doubt(value) * (1.0 + model.cost(edge) as f64).sqrt().sqrt();
    edges.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let open_column = |edge: Edge| {
        branch.columns.iter().position(|column| column.edge == edge && column.used.is_none())
    };
    let columns = edges.into_iter().filter_map(|flow| open_column(flow.0));
    let mut questions: Vec<_> = columns.take(QUESTIONS).map(Question::Edge).collect();

    let is_edge = |set: &Set| set.nodes.len() == 2 && !model.is_directed();
    let mut sets: Vec<&Set> =
        sets.iter().filter(|set| doubt(set.slack) > 0.1 && !is_edge(set)).collect();
    let weight = |set: &Set| doubt(set.slack) * (4 + set.nodes.len().ilog2()) as f64;
    sets.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    for set in sets.into_iter().take(QUESTIONS) {
        questions.push(Question::Border(branch.rows.len()));
        branch.rows.push(Row::new(Arc::new(Cut::subtour(model, &set.nodes))));
    }
    questions
}

/// The best of `questions`, with the objective that each answer is expected to reach.
pub(super) fn choose(
    model: &Model,
    branch: &Branch,
    simplex: &mut Simplex,
    questions: Vec<Question>,
    cutoff: f64,
    watch: &Watch,
) -> Option<(Question, [f64; 2])> {
    let objective = simplex.objective();
    let score = |reached: &[f64; 2]| {
        let least = 1e-4 * (cutoff - objective).min(objective + 1.0);
        reached.iter().map(|reached| (reached - objective).max(least)).product::<f64>()
    };
    let mut field: Vec<_> =
        questions.into_iter().map(|question| (question, [objective; 2])).collect();
    for (pivots, survivors) in [(FIRST_PIVOTS, FINALISTS), (FINAL_PIVOTS, 1)] {
        for (question, reached) in field.iter_mut().take_while(|_| !watch.must_stop()) {
            let (variable, bounds) = match *question {
                Question::Edge(column) => (column, [(0.0, 0.0), (1.0, 1.0)]),
                Question::Border(row) => {
                    let twice = branch.rows[row].bounds().0;
                    let variable = branch.columns.len() + model.ports() + row;
                    (variable, [(twice, twice), (2.0 * twice, f64::INFINITY)])
                }
            };
            *reached = bounds.map(|bounds| simplex.probe(variable, bounds, cutoff, pivots));
            if reached.iter().all(|&reached| reached >= cutoff) {
                return Some((*question, *reached));
            }
        }
        field.sort_by(|a, b| score(&b.1).total_cmp(&score(&a.1)));
        field.truncate(survivors);
    }
    field.pop()
}

/// The branches for "no" and for "yes". Every tour of `branch` is in one of them.
pub(super) fn split(mut branch: Branch, question: Question, estimates: [f64; 2]) -> [Branch; 2] {
    branch.depth += 1;
    branch.shelve();
    let (mut no, mut yes) = (branch.clone(), branch);
    match question {
        Question::Edge(column) => {
            (no.columns[column].used, yes.columns[column].used) = (Some(false), Some(true))
        }
        // A tour crosses a border an even number of times.
        Question::Border(row) => {
            (no.rows[row].upper, yes.rows[row].lower) = (Some(TWO_CROSSINGS), 2 * TWO_CROSSINGS)
        }
    }
    [no.estimate, yes.estimate] = estimates;
    [no, yes].map(|mut branch| {
        branch.retire_rows(0);
        branch
    })
}
