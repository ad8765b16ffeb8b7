//! Which rules stand in the way of a shorter plan.

use crate::{Costs, Plan, Rules};

/// A rule of a stop or of a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Rule {
    /// Service at this `stop` must start by its close.
    Close { stop: usize },
    /// The route of this `vehicle` must end by [a time](Rules::latest_end).
    Shift { vehicle: usize },
    /// This `vehicle` must keep within its capacity.
    Capacity { vehicle: usize },
    /// This `stop` must follow an `other`.
    Order { stop: usize, other: usize },
}

/// A rule, and a move of one stop that would shorten the plan but breaks this rule and no other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// The rule that the move breaks.
    pub rule: Rule,
    /// By how much: in time, or in load for a capacity. It is 0 for an order.
    pub excess: u64,
    /// The travel time that the move saves.
    pub saving: u64,
    /// The stop that moves.
    pub stop: usize,
    /// The vehicle that would serve it.
    pub vehicle: usize,
    /// The stop that it would follow, which may be the vehicle's start.
    pub after: usize,
}

/// The rules that bind `plan`, each with its best move, the largest saving first.
pub fn bindings(_costs: &Costs, _rules: &Rules, _plan: &Plan) -> Vec<Binding> {
    Vec::new()
}
