//! The answer.

/// A route, with a bound on how much better any other can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) lower_bound: u64,
    pub(crate) order: Vec<usize>,
    pub(crate) walk: Vec<usize>,
    pub(crate) legs: Vec<Leg>,
}

/// The part of a route from one served stop to the next, or back to the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub(crate) from: usize,
    pub(crate) via: Vec<usize>,
    pub(crate) to: usize,
    pub(crate) cost: u64,
}

impl Route {
    /// The sum of the direct costs along the walk.
    pub fn cost(&self) -> u64 {
        self.legs.iter().map(Leg::cost).sum()
    }

    /// It is proven that no route costs less than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether the bound meets the cost, which proves the route best.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.cost()
    }

    /// Each stop to visit once, as served: when the walk first passes it, but a fixed end last.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// Every stop passed, the return of a round trip included.
    pub fn walk(&self) -> &[usize] {
        &self.walk
    }

    /// The walk, cut at each stop where it is served.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }
}

impl Leg {
    /// The stop that the leg leaves.
    pub fn from(&self) -> usize {
        self.from
    }

    /// The stops passed on the way; none if the leg is a direct trip.
    pub fn via(&self) -> &[usize] {
        &self.via
    }

    /// The stop that the leg ends at.
    pub fn to(&self) -> usize {
        self.to
    }

    /// The sum of the direct costs along the leg.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}
