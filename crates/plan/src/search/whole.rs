//! Anneals one solution for a while, whole or in parts.

use fastrand::Rng;
use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use super::chain::{Chain, Draft, Outcome, Stint};
use super::part::{Frame, Part};
use super::recreate::construct;
use super::split::{self, Piece, Share};
use super::state::State;
use crate::model::Model;
use crate::solution::{Solution, Tour};

/// The whole model as one part.
pub(super) struct Whole<'a> {
    pub model: &'a Model<'a>,
    pub part: Part<'a>,
}

impl<'a> Whole<'a> {
    pub(super) fn new(model: &'a Model<'a>, curve: &[usize]) -> Self {
        let mut frames = Vec::new();
        for (index, class) in model.classes.iter().enumerate() {
            let count = class.vehicles.len().min(model.customers);
            frames.extend(std::iter::repeat_n(Frame::of_class(model, index), count));
        }
        Self { model, part: Part::new(model, curve, frames) }
    }

    /// All customers, near ones together.
    pub(super) fn curve(&self) -> &[usize] {
        &self.part.legs.origins[..self.model.customers]
    }

    /// Adds to `start` by cheapest insertion along the curve.
    pub(super) fn construct(&self, start: &Solution) -> Solution {
        let mut state = State::new(&self.part, &self.tours(start));
        construct(&mut state);
        self.solution(&Draft::of(&state))
    }

    /// `solution` with each group on one vehicle, as the search needs it. One from elsewhere may
    /// split a group of which it leaves out the customer that joins the others.
    pub(super) fn gathered(&self, solution: &Solution) -> Solution {
        let Some(links) = &self.part.links else { return solution.clone() };
        let (mut gathered, mut homes) = (Solution::default(), vec![None; links.groups.len()]);
        for (index, Tour { class, customers }) in solution.tours.iter().enumerate() {
            let mut customers = customers.clone();
            customers.retain(|&customer| {
                *homes[links.group_of[self.part.local[customer]]].get_or_insert(index) == index
            });
            let cost = self.model.evaluate(*class, &customers).filter(|_| !customers.is_empty());
            gathered.cost += cost.unwrap_or(0);
            gathered.tours.extend(cost.map(|_| Tour { class: *class, customers }));
        }
        gathered
    }

    /// Completes a `child` that leaves customers out, and anneals the tours that its `parents` lack.
    pub(super) fn educate(
        &self,
        child: &Solution,
        parents: [&Solution; 2],
        stint: Stint,
        rng: Rng,
        watch: &Watch,
    ) -> Outcome<Solution> {
        let mut state = State::new(&self.part, &self.tours(child));
        construct(&mut state);
        let mut chain = Chain::new(state, rng);
        for tour in self.solution(chain.best()).tours {
            if !parents.iter().any(|parent| parent.tours.contains(&tour)) {
                chain
                    .focus
                    .extend(tour.customers.iter().map(|&customer| self.part.local[customer]));
            }
        }
        chain.run(stint, watch).map(|draft| self.solution(&draft))
    }

    /// With several `parts`, the work of the `stint` is that of each.
    pub(super) fn anneal(
        &self,
        start: &Solution,
        stint: Stint,
        parts: usize,
        threads: usize,
        mut rng: Rng,
        watch: &Watch,
    ) -> Outcome<Solution> {
        if parts == 1 {
            let chain = Chain::new(State::new(&self.part, &self.tours(start)), rng);
            return chain.run(stint, watch).map(|draft| self.solution(&draft));
        }
        let shares = split::split(self.model, start, self.curve(), parts, &mut rng);
        let jobs: Vec<(Share, Rng)> = shares.into_iter().map(|share| (share, rng.fork())).collect();
        let outcomes =
            threads::map(threads, jobs, |(share, rng)| self.anneal_share(share, stint, rng, watch));
        let price = outcomes.iter().filter_map(|outcome| outcome.price).reduce(f64::max);
        let (current, best) =
            outcomes.into_iter().map(|outcome| (outcome.current, outcome.best)).unzip();
        Outcome { current, best, price }.map(|shares: Vec<(Vec<Piece>, i64)>| {
            let cost = start.cost + shares.iter().map(|(_, change)| change).sum::<i64>();
            split::join(start, shares.into_iter().flat_map(|(pieces, _)| pieces).collect(), cost)
        })
    }

    /// Gives the pieces as they have become, and the change in their cost.
    fn anneal_share(
        &self,
        share: Share,
        stint: Stint,
        rng: Rng,
        watch: &Watch,
    ) -> Outcome<(Vec<Piece>, i64)> {
        let Share { pieces, absent: mut customers } = share;
        customers.extend(pieces.iter().flat_map(|piece| &piece.customers));
        if customers.is_empty() || pieces.is_empty() || watch.must_stop() {
            return Outcome { current: (pieces.clone(), 0), best: (pieces, 0), price: stint.price };
        }
        customers.sort_unstable_by_key(|&customer| self.part.local[customer]);
        let part =
            Part::new(self.model, &customers, pieces.iter().map(|piece| piece.frame).collect());
        let tour =
            |piece: &Piece| piece.customers.iter().map(|&customer| part.local[customer]).collect();
        let state = State::new(&part, &pieces.iter().map(tour).collect::<Vec<_>>());
        let before = state.cost;
        Chain::new(state, rng).run(stint, watch).map(|draft| {
            let mut pieces = pieces.clone();
            for (piece, tour) in pieces.iter_mut().zip(&draft.tours) {
                piece.customers = tour.iter().map(|&customer| customers[customer]).collect();
            }
            (pieces, draft.cost - before)
        })
    }

    /// The tour of each frame.
    fn tours(&self, solution: &Solution) -> Vec<Vec<usize>> {
        let frames = &self.part.frames;
        let (mut tours, mut used) =
            (vec![Vec::new(); frames.len()], vec![0; self.model.classes.len()]);
        for tour in &solution.tours {
            let first = frames.partition_point(|frame| frame.class < Some(tour.class));
            tours[first + used[tour.class]] =
                tour.customers.iter().map(|&customer| self.part.local[customer]).collect();
            used[tour.class] += 1;
        }
        tours
    }

    fn solution(&self, draft: &Draft) -> Solution {
        let mut tours = Vec::new();
        for (tour, frame) in draft.tours.iter().zip(&self.part.frames) {
            if let (Some(class), false) = (frame.class, tour.is_empty()) {
                tours.push(Tour {
                    class,
                    customers: tour.iter().map(|&customer| self.curve()[customer]).collect(),
                });
            }
        }
        Solution { tours, cost: draft.cost }
    }
}
