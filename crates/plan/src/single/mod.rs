//! The exact method for one vehicle.
//!
//! A dynamic programme over the visited set and the last node (Dumas, Desrosiers, Gélinas and
//! Solomon 1995) runs in beams that widen, from either end. A pass that drops no path is the proof,
//! and otherwise the least bound that it drops holds for all tours.
//!
//! Paths are ranked and pruned by the cheapest walk that completes them, under Lagrangian
//! multipliers (Baldacci, Mingozzi and Roberti 2012) for the visits and for subtour and precedence
//! cuts. Between passes the multipliers are improved, and the arcs that they rule out are deleted.
//! Where windows are loose, beams see too little, and a local search takes a third of the work.

mod ascent;
mod beam;
mod clock;
mod cuts;
mod exchange;
mod graph;
mod layer;
mod passes;
mod prices;
mod set;
#[cfg(test)]
mod tests;
mod tighten;
mod volume;
mod walks;

use crate::model::Model;
use crate::prover::Prover;
use passes::{Effort, Passes};

/// The method for a model with one vehicle, unless it is too large.
pub(crate) fn prover<'a>(model: &'a Model) -> Option<Box<dyn Prover + 'a>> {
    Some(match model.nodes.len() {
        _ if model.vehicles() != 1 || model.customers == 0 => return None,
        ..=64 => Box::new(Passes::<1>::new(model, Effort::USUAL)),
        65..=128 => Box::new(Passes::<2>::new(model, Effort::USUAL)),
        129..=256 => Box::new(Passes::<4>::new(model, Effort::USUAL)),
        257..=set::MAX_NODES => Box::new(Passes::<8>::new(model, Effort::USUAL)),
        _ => return None,
    })
}
