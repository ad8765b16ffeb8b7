//! One thread's share of the proof: it tightens, drops and splits the branches that it is dealt.

use std::cmp::Reverse;

use tercet_runtime::watch::Watch;

use super::branch::{Branch, Column, PERTURBATION, WHOLE};
use super::certificate::Certificate;
use super::model::{Edge, Model};
use super::question::{self, Question};
use super::rounding;
use super::separation::{Finds, Separator};
use super::split::Records;
use crate::problem::Tour;
use crate::simplex::{Simplex, Status};

/// Before any split, cutting goes on while so many rounds close this share of the gap.
const ROOT_ROUNDS: usize = 5;
const ROOT_GAIN: f64 = 0.02;
/// After it, while each round closes this share of the gap that was left then.
const BRANCH_GAIN: f64 = 0.015;
/// The rounds that a slack row stays in the programme.
const PATIENCE: u32 = 1;
/// Between rounds of cuts, pricing waits until they have taken this many times its own work.
const PRICING_INTERVAL: u64 = 4;
/// The work between two hints for each pair of nodes: some 30 times what the search spends on one.
const HINT_INTERVAL: u64 = 300;

pub(super) struct Worker<'a> {
    model: Model<'a>,
    pub separator: Separator,
    records: Records,
    current: Option<Visit>,
    pub waiting: Vec<Branch>,
    pub best: Option<Tour>,
    /// Tours near some of the points, on asymmetric costs.
    pub hints: Vec<Tour>,
    work_since_hint: u64,
    /// Only routes that cost this much or less are still of interest.
    pub goal: i64,
    /// Work done and not yet asked for, roughly in nanoseconds.
    work: u64,
    /// The work of a round of late. A slice can end only between two.
    pub stride: u64,
}

/// A branch while it is being tightened.
struct Visit {
    branch: Branch,
    rounds: u32,
    /// The objective before each round of cuts, but for those that only mend gross subtours.
    objectives: Vec<f64>,
    work_since_pricing: u64,
    /// Whether the programme passed the cutoff, and yet the certificate fell short. It is then
    /// solved to the end, to have something to split on.
    inexact: bool,
}

impl Visit {
    fn new(branch: Branch) -> Self {
        Self { branch, rounds: 0, objectives: Vec::new(), work_since_pricing: 0, inexact: false }
    }

    /// Whether the last rounds of cuts closed so little of the gap that splitting will do better.
    fn has_stalled(&self, cutoff: f64) -> bool {
        // Until there is a good route, the gap is a guess.
        let gap = |objective: f64| (cutoff - objective).min(0.02 * objective + 1.0);
        let Some((&now, earlier)) = self.objectives.split_last() else { return false };
        let (rounds, least_gain) = match self.branch.depth {
            0 => (ROOT_ROUNDS, ROOT_GAIN * gap(now)),
            _ => (1, (BRANCH_GAIN * gap(self.branch.root_objective)).min(gap(now) / 2.0)),
        };
        earlier.iter().rev().nth(rounds - 1).is_some_and(|before| now - before <= least_gain)
    }
}

impl<'a> Worker<'a> {
    pub(super) fn new(model: Model<'a>) -> Self {
        Self {
            model,
            separator: Separator::new(&model),
            records: Records::default(),
            current: None,
            waiting: Vec::new(),
            best: None,
            hints: Vec::new(),
            work_since_hint: 0,
            goal: model.ceiling,
            work: 0,
            stride: 0,
        }
    }

    /// A worker with no branches, which knows what this one has learnt.
    pub(super) fn colleague(&self) -> Self {
        let mut colleague =
            Self { best: self.best.clone(), goal: self.goal, ..Self::new(self.model) };
        colleague.learn_from(self);
        colleague
    }

    /// Takes in the cuts and the records of `other`.
    pub(super) fn learn_from(&mut self, other: &Self) {
        self.separator.learn_from(&other.separator);
        self.records.learn_from(&other.records);
    }

    /// Takes note of `tour` if it is a route, and the best so far.
    pub(super) fn offer(&mut self, tour: &Tour) {
        let problem = self.model.problem;
        let cost = tour.length + problem.offset();
        if cost <= self.goal && problem.is_route(tour) {
            (self.best, self.goal) = (Some(tour.clone()), cost - self.model.unit);
            self.waiting.retain(|branch| branch.bound < cost);
            self.current.take_if(|visit| visit.branch.bound >= cost);
        }
    }

    /// Goes on for `work` units of about a microsecond, or until it has no branch or must stop.
    pub(super) fn run(&mut self, work: u64, memory: usize, watch: &Watch) {
        let work = work.saturating_mul(1000);
        while self.work < work && !watch.must_stop() {
            let Some(visit) =
                self.current.take().or_else(|| self.next_branch(memory).map(Visit::new))
            else {
                break;
            };
            let before = self.work;
            self.current = self.advance(visit, watch);
            self.stride = (7 * self.stride + self.work - before) / 8;
        }
        self.work = self.work.saturating_sub(work);
    }

    pub(super) fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.waiting.iter().chain(self.current.iter().map(|visit| &visit.branch))
    }

    /// Puts the branch in hand back among the waiting ones.
    pub(super) fn shelve(&mut self) {
        self.waiting.extend(self.current.take().map(|visit| visit.branch));
    }

    /// The most promising branch; the deepest while there is no route yet, or no more `memory`.
    fn next_branch(&mut self, memory: usize) -> Option<Branch> {
        let dives = self.best.is_none()
            || self.waiting.iter().map(Branch::footprint).sum::<usize>() > memory;
        let rank = |&index: &usize| {
            let Branch { depth, estimate, .. } = self.waiting[index];
            (Reverse(if dives { depth } else { 0 }), estimate as i64, Reverse(depth))
        };
        let best = (0..self.waiting.len()).rev().min_by_key(rank)?;
        Some(self.waiting.swap_remove(best))
    }

    /// The objective, in units and perturbed, above which a branch holds nothing of interest.
    fn cutoff(&self) -> f64 {
        (self.goal / self.model.unit) as f64 * (1.0 + 1e-11) + 5.0 * PERTURBATION
    }

    fn solve(&mut self, branch: &mut Branch, cutoff: f64, watch: &Watch) -> (Simplex, Status) {
        let size = if self.best.is_some() {
            self.cutoff()
        } else {
            (branch.bound / self.model.unit) as f64
        };
        let mut simplex = branch.simplex(&self.model, size, &mut self.work);
        let status = simplex.solve(cutoff, watch);
        branch.keep_basis(&simplex);
        self.work += simplex.take_work();
        (simplex, status)
    }

    /// One round: solves the programme, then adds cuts or columns, or else settles the branch.
    /// Returns the visit if it goes on.
    fn advance(&mut self, mut visit: Visit, watch: &Watch) -> Option<Visit> {
        let work_before = self.work;
        let cutoff = if visit.inexact { 2.0 * self.cutoff() + 1.0 } else { self.cutoff() };
        let (simplex, status) = self.solve(&mut visit.branch, cutoff, watch);
        if watch.must_stop() {
            return Some(visit);
        }
        let mut finds = if status == Status::Optimal {
            self.inspect(&mut visit, &simplex)
        } else {
            Finds::default()
        };
        visit.work_since_pricing += self.work - work_before;
        self.work_since_hint += self.work - work_before;
        self.take_hint(&finds);
        let branch = &mut visit.branch;
        let pricing = Certificate::work(&self.model, branch);
        let mut goes_on = !finds.rows.is_empty();
        let is_due = !goes_on || visit.work_since_pricing > PRICING_INTERVAL * pricing;
        let certificate = is_due.then(|| Certificate::new(&self.model, branch, &simplex.duals()));
        // Patience grows with the rounds, so that the same rows cannot come and go for ever.
        branch.retire_rows(PATIENCE + visit.rounds / 32);
        branch.rows.append(&mut finds.rows);
        if let Some(certificate) = certificate {
            (self.work, visit.work_since_pricing) = (self.work + pricing, 0);
            branch.bound = branch.bound.max(certificate.bound());
            if branch.bound > self.goal {
                return None;
            }
            goes_on |= certificate.apply(branch, self.goal);
        }
        if goes_on {
            return Some(visit);
        }
        if status == Status::CutOff && !visit.inexact {
            return Some(Visit { inexact: true, ..visit });
        }
        self.divide(visit.branch, &finds, watch);
        None
    }

    /// Looks at the solution of the programme: for cuts, and whether it is a tour.
    fn inspect(&mut self, visit: &mut Visit, simplex: &Simplex) -> Finds {
        let point = visit.branch.point(&self.model, simplex);
        let is_whole = point.flows().iter().all(|&(_, value)| value > 1.0 - WHOLE);
        if is_whole && self.offer_edges(point.flows().iter().map(|flow| flow.0)) {
            return Finds::default();
        }
        visit.objectives.push(simplex.objective());
        let thorough = !visit.has_stalled(self.cutoff());
        let finds = self.separator.separate(&self.model, &visit.branch, simplex, point, thorough);
        self.work += std::mem::take(&mut self.separator.work);
        visit.rounds += 1;
        if finds.is_gross {
            visit.objectives.pop();
        }
        finds
    }

    fn take_hint(&mut self, finds: &Finds) {
        let is_due = self.work_since_hint > HINT_INTERVAL * (self.model.nodes as u64).pow(2);
        if is_due && self.model.is_directed() && !finds.is_gross && !finds.rows.is_empty() {
            self.hints.push(rounding::tour_near(&self.model, &finds.point));
            self.work_since_hint = 0;
        }
    }

    /// Tells whether `edges` are a tour, and takes note of it.
    fn offer_edges(&mut self, edges: impl Iterator<Item = Edge>) -> bool {
        let Some(tour) = self.model.tour(edges) else { return false };
        self.offer(&tour);
        true
    }

    /// Replaces `branch` by smaller ones.
    fn divide(&mut self, mut branch: Branch, finds: &Finds, watch: &Watch) {
        branch.retire_rows(0);
        let questions = question::questions(&self.model, &branch, &finds.point, &finds.sets);
        let trials = self.records.trials(&self.model, &mut branch, questions);
        let cutoff = self.cutoff();
        let (mut simplex, _) = self.solve(&mut branch, cutoff, watch);
        let chosen = self.records.choose(trials, &mut simplex, cutoff, watch);
        self.work += simplex.take_work();
        if branch.depth == 0 {
            branch.root_objective = simplex.objective();
        }
        // Where rounding leaves a whole solution unproven, any open edge will do, best a used one.
        let fallback = || {
            let values = simplex.values();
            let open = (0..branch.columns.len()).filter(|&at| branch.columns[at].used.is_none());
            let column = open.max_by(|&a, &b| values[a].total_cmp(&values[b]))?;
            Some((Question::edge(&branch, column, values[column]), [0.0; 2]))
        };
        let chosen = chosen.map(|trial| (trial.question, trial.gains));
        if let Some((question, gains)) = chosen.or_else(fallback) {
            let estimates = gains.map(|gain| simplex.objective() + gain);
            self.waiting.extend(question.split(branch, estimates));
        } else if branch.reserve.is_empty() {
            let used = branch.columns.iter().filter(|column| column.used == Some(true));
            self.offer_edges(used.map(|column| column.edge));
        } else {
            let reserve = std::mem::take(&mut branch.reserve);
            branch.columns.extend(reserve.iter().map(|&edge| Column::new(edge)));
            self.waiting.push(branch);
        }
    }
}
