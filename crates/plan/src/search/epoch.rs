//! Anneals one solution for a while at one temperature, whole or in parts.

use fastrand::Rng;
use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use super::chain::{Chain, Draft, Stint};
use super::part::{Frame, Part};
use super::split::{self, Piece, Share};
use crate::model::Model;
use crate::solution::{Solution, Tour};

/// The whole model as one part.
pub(super) struct Whole<'a> {
    pub model: &'a Model<'a>,
    pub part: Part<'a>,
    /// The part's number for each customer.
    local: Vec<usize>,
}

/// Where an epoch has led.
pub(super) struct Outcome {
    pub current: Solution,
    pub best: Solution,
    /// What a unit of overload has come to cost.
    pub price: f64,
}

impl<'a> Whole<'a> {
    pub(super) fn new(model: &'a Model<'a>, curve: &[usize]) -> Self {
        let mut frames = Vec::new();
        for (index, class) in model.classes.iter().enumerate() {
            let count = class.vehicles.len().min(model.customers);
            frames.extend(std::iter::repeat_n(Frame::of_class(model, index), count));
        }
        Self { model, part: Part::new(model, curve, frames), local: indexes(model, curve) }
    }

    /// All customers, near ones together.
    pub(super) fn curve(&self) -> &[usize] {
        &self.part.legs.origins[..self.model.customers]
    }

    /// A first solution, by cheapest insertion along the curve.
    pub(super) fn construct(&self) -> Solution {
        let mut chain = Chain::new(&self.part, &[], Rng::with_seed(0));
        chain.construct();
        self.solution(&chain.best)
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
    ) -> Outcome {
        if parts == 1 {
            let (current, best, price) =
                Chain::new(&self.part, &self.tours(start), rng).run(stint, watch);
            return Outcome { current: self.solution(&current), best: self.solution(&best), price };
        }
        let shares = split::split(self.model, start, self.curve(), parts, &mut rng);
        let jobs: Vec<(Share, Rng)> = shares.into_iter().map(|share| (share, rng.fork())).collect();
        let results =
            threads::map(threads, jobs, |(share, rng)| self.anneal_share(share, stint, rng, watch));
        let price =
            results.iter().map(|result| result.price.ln()).sum::<f64>() / results.len() as f64;
        let join = |which: usize| {
            let pieces = results.iter().flat_map(|result| result.pieces[which].iter().cloned());
            let change: i64 = results.iter().map(|result| result.changes[which]).sum();
            split::join(start, pieces.collect(), start.cost + change)
        };
        Outcome { current: join(0), best: join(1), price: price.exp() }
    }

    fn anneal_share(&self, share: Share, stint: Stint, rng: Rng, watch: &Watch) -> Annealed {
        let Share { pieces, absent: mut customers } = share;
        customers.extend(pieces.iter().flat_map(|piece| &piece.customers));
        if customers.is_empty() || pieces.is_empty() || watch.must_stop() {
            return Annealed {
                pieces: [pieces.clone(), pieces],
                changes: [0; 2],
                price: stint.price,
            };
        }
        customers.sort_unstable_by_key(|&customer| self.local[customer]);
        let local = indexes(self.model, &customers);
        let part =
            Part::new(self.model, &customers, pieces.iter().map(|piece| piece.frame).collect());
        let tour =
            |piece: &Piece| piece.customers.iter().map(|&customer| local[customer]).collect();
        let chain = Chain::new(&part, &pieces.iter().map(tour).collect::<Vec<_>>(), rng);
        let before = chain.best.cost;
        let (current, best, price) = chain.run(stint, watch);
        let filled = |draft: &Draft| {
            let mut pieces = pieces.clone();
            for (piece, tour) in pieces.iter_mut().zip(&draft.tours) {
                piece.customers = tour.iter().map(|&customer| customers[customer]).collect();
            }
            pieces
        };
        Annealed {
            pieces: [filled(&current), filled(&best)],
            changes: [current.cost - before, best.cost - before],
            price,
        }
    }

    /// The tour of each frame.
    fn tours(&self, solution: &Solution) -> Vec<Vec<usize>> {
        let frames = &self.part.frames;
        let (mut tours, mut used) =
            (vec![Vec::new(); frames.len()], vec![0; self.model.classes.len()]);
        for tour in &solution.tours {
            let first = frames.partition_point(|frame| frame.class < Some(tour.class));
            tours[first + used[tour.class]] =
                tour.customers.iter().map(|&customer| self.local[customer]).collect();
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

/// The pieces of a share as they are now and as they were at their best, with the change in cost.
struct Annealed {
    pieces: [Vec<Piece>; 2],
    changes: [i64; 2],
    price: f64,
}

/// For each customer of the model, its index in `customers`.
fn indexes(model: &Model, customers: &[usize]) -> Vec<usize> {
    let mut indexes = vec![usize::MAX; model.customers];
    for (index, &customer) in customers.iter().enumerate() {
        indexes[customer] = index;
    }
    indexes
}
