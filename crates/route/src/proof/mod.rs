//! Branch and cut (Padberg and Rinaldi 1991; Fischetti and Toth 1997 for asymmetric costs).
//!
//! The tours are divided among *branches*. A branch's linear programme is tightened with cuts while
//! that pays, and then the branch is split. It is dropped once a [`Certificate`] shows that it holds
//! no route cheaper than the best one known. When none is left, that route is optimal.

mod branch;
mod certificate;
mod cut;
mod model;
mod parity;
mod separation;
mod split;
mod start;
mod subtours;
#[cfg(test)]
mod tests;

use crate::problem::{Potentials, Problem, Tour};
use crate::simplex::{Simplex, Status};
use crate::watch::Watch;
use branch::{Branch, Column, PERTURBATION, WHOLE};
use certificate::Certificate;
use model::{Edge, Model};
use separation::{Finds, Separator};
use split::Question;

/// The most nodes of a problem that the proof takes on.
pub(crate) const MAX_NODES: usize = 2000;
/// When the waiting branches hold more bytes, the deepest goes first, which keeps their number down.
const MEMORY_FOR_BRANCHES: usize = 100 << 20;
/// Cutting goes on while so many rounds close this share of the gap: before any split, and after.
const ROOT_ROUNDS: usize = 5;
const ROOT_GAIN: f64 = 0.02;
const BRANCH_ROUNDS: usize = 2;
const BRANCH_GAIN: f64 = 0.1;
/// The rounds that a slack row stays in the programme.
const PATIENCE: u32 = 2;
/// Between rounds of cuts, pricing waits until they have taken this many times its own work.
const PRICING_INTERVAL: u64 = 4;

/// A proof that can be run in slices. The same calls do the same, unless the watch stops it.
pub(crate) struct Proof<'a> {
    model: Model<'a>,
    separator: Separator,
    current: Option<Visit>,
    waiting: Vec<Branch>,
    best: Option<Tour>,
    /// Only routes that cost this much or less are still of interest.
    goal: i64,
    /// Work done and not yet asked for, roughly in nanoseconds.
    work: u64,
}

/// A branch while it is being tightened.
struct Visit {
    branch: Branch,
    /// The objective before each round of cuts.
    objectives: Vec<f64>,
    work_since_pricing: u64,
    /// Whether the programme passed the cutoff, and yet the certificate fell short.
    inexact: bool,
}

impl Visit {
    fn new(branch: Branch) -> Self {
        Self { branch, objectives: Vec::new(), work_since_pricing: 0, inexact: false }
    }

    /// Whether the last rounds of cuts closed so little of the gap that splitting will do better.
    fn has_stalled(&self, cutoff: f64) -> bool {
        let (rounds, share) = if self.branch.depth == 0 {
            (ROOT_ROUNDS, ROOT_GAIN)
        } else {
            (BRANCH_ROUNDS, BRANCH_GAIN)
        };
        let mut latest = self.objectives.iter().rev();
        match (latest.next(), latest.nth(rounds - 1)) {
            (Some(now), Some(before)) => {
                now - before <= share * (cutoff - now).min(0.02 * now + 1.0)
            }
            _ => false,
        }
    }
}

impl<'a> Proof<'a> {
    /// `problem` has from 3 to [`MAX_NODES`] nodes. `potentials` and `tour` only guide the start.
    pub(crate) fn new(problem: &'a Problem, potentials: &Potentials, tour: Option<&Tour>) -> Self {
        let model = Model::new(problem);
        let root = Branch::root(&model, &start::core(&model, potentials, tour));
        let (goal, separator) = (model.ceiling, Separator::new());
        let work = 8 * (model.nodes * model.ports()) as u64;
        let mut proof =
            Self { model, separator, current: None, waiting: vec![root], best: None, goal, work };
        tour.inspect(|tour| proof.offer(tour));
        proof
    }

    /// Takes note of `tour` if it is a route, and the best so far.
    pub(crate) fn offer(&mut self, tour: &Tour) {
        let problem = self.model.problem;
        let cost = tour.length + problem.rebate();
        if cost <= self.goal && problem.is_route(tour) {
            (self.best, self.goal) = (Some(tour.clone()), cost - self.model.unit);
            self.waiting.retain(|branch| branch.bound < cost);
            self.current.take_if(|visit| visit.branch.bound >= cost);
        }
    }

    /// Goes on for `work` units of about a microsecond, or until it is finished or must stop.
    pub(crate) fn run(&mut self, work: u64, watch: &Watch) {
        let work = work.saturating_mul(1000);
        while self.work < work && !watch.must_stop() {
            let Some(visit) = self.current.take().or_else(|| self.next_branch().map(Visit::new))
            else {
                break;
            };
            self.current = self.advance(visit, watch);
        }
        self.work = self.work.saturating_sub(work);
    }

    /// Whether the best route is proven optimal or, if there is none, that none exists.
    pub(crate) fn is_finished(&self) -> bool {
        self.current.is_none() && self.waiting.is_empty()
    }

    /// No route is shorter than this, as a [`Tour::length`].
    pub(crate) fn bound(&self) -> i64 {
        let open = self.waiting.iter().chain(self.current.iter().map(|visit| &visit.branch));
        open.map(|branch| branch.bound).fold(self.goal + self.model.unit, i64::min)
            - self.model.problem.rebate()
    }

    pub(crate) fn best(&self) -> Option<&Tour> {
        self.best.as_ref()
    }

    /// The most promising branch; the latest while there is no route yet, or little memory.
    fn next_branch(&mut self) -> Option<Branch> {
        let last = self.waiting.len().checked_sub(1)?;
        let crowded =
            self.waiting.iter().map(Branch::footprint).sum::<usize>() > MEMORY_FOR_BRANCHES;
        let estimate = |index: usize| self.waiting[index].estimate.floor();
        let best = (0..=last).rev().min_by(|&a, &b| estimate(a).total_cmp(&estimate(b)))?;
        Some(self.waiting.remove(if crowded || self.best.is_none() { last } else { best }))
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
        let branch = &mut visit.branch;
        let pricing = (20 * branch.reserve.len()
            + 60 * branch.columns.len()
            + 2 * branch.rows.len() * self.model.ports()) as u64;
        let mut goes_on = !finds.rows.is_empty();
        let is_due = !goes_on || visit.work_since_pricing > PRICING_INTERVAL * pricing;
        let certificate = is_due.then(|| Certificate::new(&self.model, branch, &simplex.duals()));
        branch.retire_rows(PATIENCE);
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
        let point = visit.branch.point(simplex);
        let is_whole = point.iter().all(|&(_, value)| value > 1.0 - WHOLE);
        if is_whole && self.offer_edges(point.iter().map(|flow| flow.0)) {
            return Finds::default();
        }
        visit.objectives.push(simplex.objective());
        let thorough = !visit.has_stalled(self.cutoff());
        let finds = self.separator.separate(&self.model, &visit.branch, simplex, &point, thorough);
        self.work += std::mem::take(&mut self.separator.work);
        finds
    }

    /// Tells whether `edges` are a tour, and takes note of it.
    fn offer_edges(&mut self, edges: impl Iterator<Item = Edge>) -> bool {
        self.model.tour(edges).inspect(|tour| self.offer(tour)).is_some()
    }

    /// Replaces `branch` by smaller ones.
    fn divide(&mut self, mut branch: Branch, finds: &Finds, watch: &Watch) {
        branch.retire_rows(0);
        let questions = split::questions(&self.model, &mut branch, &finds.point, &finds.sets);
        let cutoff = self.cutoff();
        let (mut simplex, _) = self.solve(&mut branch, cutoff, watch);
        let chosen = split::choose(&self.model, &branch, &mut simplex, questions, cutoff, watch);
        self.work += simplex.take_work();
        // Where rounding leaves a whole solution unproven, any open edge will do, best a used one.
        let open =
            || (0..branch.columns.len()).filter(|&column| branch.columns[column].used.is_none());
        let values = simplex.values();
        let fallback = || open().max_by(|&a, &b| values[a].total_cmp(&values[b]));
        let fallback = || Some((Question::Edge(fallback()?), [simplex.objective(); 2]));
        if let Some((question, estimates)) = chosen.or_else(fallback) {
            let mut halves = split::split(branch, question, estimates);
            halves.sort_by(|a, b| b.estimate.total_cmp(&a.estimate));
            self.waiting.extend(halves);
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
