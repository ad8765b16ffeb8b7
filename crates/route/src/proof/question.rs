//! What a branch can be split on: a question that every tour answers with yes or no.
//!
//! It asks whether an edge is used, whether a [passage](super::passages) is, or whether the border
//! of a set is crossed more than twice (Clochard and Naddef 1993). The last two matter on nearly
//! symmetric costs.

use std::sync::Arc;

use super::branch::{Branch, ROW_SCALE, Row, WHOLE};
use super::cut::{Cut, STEP};
use super::groups::Groups;
use super::model::{Edge, Model};
use super::passages::Passage;
use super::point::{Flow, Point};
use super::subtours::Set;

/// The most questions of each kind. Single arcs are seldom better than their passages.
const QUESTIONS: usize = 24;
const ARCS: usize = 2;
/// A border or a passage is in question if the point is this far from both answers.
const LEAST_DOUBT: f64 = 0.1;

/// Tells a question from others, in every branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Edge(Edge),
    Border(u64),
    /// Around this arc; one way, or both.
    Passage(Edge, bool),
}

pub(super) struct Question {
    pub name: Name,
    /// The point's answer: from 0 for no, to 1 for yes.
    pub answer: f64,
    subject: Subject,
}

enum Subject {
    Column(usize),
    /// With the bounds of its outer sum for no and for yes.
    Row(Arc<Cut>, [(i64, Option<i64>); 2]),
}

impl Question {
    pub(super) fn edge(branch: &Branch, column: usize, answer: f64) -> Self {
        Self {
            name: Name::Edge(branch.columns[column].edge),
            answer,
            subject: Subject::Column(column),
        }
    }

    /// A tour crosses a border an even number of times.
    fn border(model: &Model, set: &Set) -> Self {
        let cut = Cut::subtour(model, &set.nodes);
        let bounds = [(cut.floor, Some(cut.floor)), (cut.floor + STEP, None)];
        Self {
            name: Name::Border(set.name),
            answer: set.slack,
            subject: Subject::Row(Arc::new(cut), bounds),
        }
    }

    fn passage(model: &Model, arc: Edge, both_ways: bool, passage: &Passage) -> Self {
        let cut = Cut::passage(model, passage.sides.each_ref().map(Vec::as_slice), both_ways);
        let bounds = [(0, None), (cut.floor, Some(-STEP))];
        Self {
            name: Name::Passage(arc, both_ways),
            answer: passage.flow,
            subject: Subject::Row(Arc::new(cut), bounds),
        }
    }

    /// Gives `branch` a row for the question if it needs one, and returns the variable of its
    /// programme that is in question, with the bounds for no and for yes.
    pub(super) fn pose(&self, model: &Model, branch: &mut Branch) -> (usize, [(f64, f64); 2]) {
        match &self.subject {
            Subject::Column(column) => (*column, [(0.0, 0.0), (1.0, 1.0)]),
            Subject::Row(cut, bounds) => {
                let variable = branch.columns.len() + model.ports() + branch.rows.len();
                branch.rows.push(Row::new(Arc::clone(cut)));
                let scaled = |bound: i64| ROW_SCALE * bound as f64;
                (
                    variable,
                    bounds
                        .map(|(lower, upper)| (scaled(lower), upper.map_or(f64::INFINITY, scaled))),
                )
            }
        }
    }

    /// The branches for "no" and for "yes". Every tour of `branch` is in one of them.
    pub(super) fn split(&self, mut branch: Branch, estimates: [f64; 2]) -> [Branch; 2] {
        branch.depth += 1;
        branch.shelve();
        branch.retire_rows(0);
        let mut branches = [branch.clone(), branch];
        for (answer, branch) in branches.iter_mut().enumerate() {
            branch.estimate = estimates[answer];
            match &self.subject {
                Subject::Column(column) => branch.columns[*column].used = Some(answer == 1),
                Subject::Row(cut, bounds) => {
                    let mut row = Row::new(Arc::clone(cut));
                    (row.lower, row.upper) = bounds[answer];
                    branch.rows.push(row);
                }
            }
        }
        branches
    }
}

/// What `point` leaves open. The kinds take turns, each with its most open questions first.
pub(super) fn questions(
    model: &Model,
    branch: &Branch,
    point: &Point,
    sets: &[Set],
) -> Vec<Question> {
    let mut kinds = vec![borders(model, sets)];
    if model.is_directed() {
        let graph = Groups::new(model.nodes, point.flows());
        kinds.push(passages(model, point, &graph, false));
        kinds.push(passages(model, &point.seen_in(&model.undirected()), &graph, true));
    }
    kinds.push(edges(model, branch, point, if model.is_directed() { ARCS } else { QUESTIONS }));
    let mut ranked: Vec<_> =
        kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate()).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, question)| question).collect()
}

fn doubt(answer: f64) -> f64 {
    answer.min(1.0 - answer)
}

/// Long edges tend to matter more, so they get a mild preference.
fn most_open(model: &Model, point: &Point, least_doubt: f64) -> Vec<Flow> {
    let flows = point.flows().iter().copied();
    let mut flows: Vec<Flow> = flows.filter(|flow| doubt(flow.1) > least_doubt).collect();
    let weight =
        |&(edge, value): &Flow| doubt(value) * (1.0 + model.cost(edge) as f64).sqrt().sqrt();
    flows.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    flows
}

fn edges(model: &Model, branch: &Branch, point: &Point, most: usize) -> Vec<Question> {
    let question = |(edge, value): Flow| {
        let mut columns = branch.columns.iter();
        let column = columns.position(|column| column.edge == edge && column.used.is_none())?;
        Some(Question::edge(branch, column, value))
    };
    most_open(model, point, WHOLE).into_iter().filter_map(question).take(most).collect()
}

/// Large sets get a mild preference.
fn borders(model: &Model, sets: &[Set]) -> Vec<Question> {
    let is_edge = |set: &Set| set.nodes.len() == 2 && !model.is_directed();
    let mut sets: Vec<&Set> =
        sets.iter().filter(|set| doubt(set.slack) > LEAST_DOUBT && !is_edge(set)).collect();
    let weight = |set: &Set| doubt(set.slack) * (4 + set.nodes.len().ilog2()) as f64;
    sets.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    sets.into_iter().take(QUESTIONS).map(|set| Question::border(model, set)).collect()
}

/// For passages that count `both_ways`, the point is the undirected one.
fn passages(model: &Model, point: &Point, graph: &Groups, both_ways: bool) -> Vec<Question> {
    let (mut passages, mut questions) = (Vec::<Passage>::new(), Vec::new());
    for (arc, _) in most_open(model, point, LEAST_DOUBT) {
        if questions.len() < QUESTIONS && !passages.iter().any(|passage| passage.holds(arc)) {
            let passage = Passage::around(arc, both_ways, point, graph);
            questions.push(Question::passage(model, arc, both_ways, &passage));
            passages.push(passage);
        }
    }
    questions
}
