//! The labels in each state, which is a customer with the pairs that are open, that no other beats.
//!
//! They arrive in the order of their clock, so a new one need only be compared by its merit.

/// Where the load counts, it has this many levels, each with its own ceilings.
const LEVELS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Merit {
    pub cost: i64,
    /// Before the customer, or 0 where it does not count.
    pub load: i64,
    pub memory: u32,
}

impl Merit {
    #[inline]
    fn beats(&self, other: &Self) -> bool {
        (self.cost <= other.cost) & (self.load <= other.load) & (self.memory & !other.memory == 0)
    }
}

pub(super) struct Fronts {
    /// For each state, the cheapest first.
    merits: Vec<Vec<Merit>>,
    /// For each level and state, a cost from which every label is beaten. They only fall.
    pub ceilings: Vec<Vec<i64>>,
    /// A level spans 2 to the power of this.
    level_bits: u32,
    /// A new label must be cheaper by more than this. Only with 0 is no route missed.
    tolerance: i64,
    pub work: u64,
}

impl Fronts {
    pub(super) fn new(states: usize, most_load: i64, tolerance: i64) -> Self {
        let level_bits = (most_load / LEVELS as i64).checked_ilog2().map_or(0, |log| log + 1);
        let ceilings = vec![vec![i64::MAX; states]; (most_load >> level_bits) as usize + 1];
        Self { merits: vec![Vec::new(); states], ceilings, level_bits, tolerance, work: 0 }
    }

    #[inline]
    pub(super) fn level(&self, load: i64) -> usize {
        (load >> self.level_bits) as usize
    }

    /// The least load of the level of `load`.
    #[inline]
    pub(super) fn rounded(&self, load: i64) -> i64 {
        load >> self.level_bits << self.level_bits
    }

    pub(super) fn holds(&self, state: usize, merit: &Merit) -> bool {
        self.merits[state].contains(merit)
    }

    #[inline]
    pub(super) fn beat(&mut self, state: usize, merit: &Merit) -> bool {
        let merit = Merit { cost: merit.cost + self.tolerance, ..*merit };
        let cheaper = self.merits[state].iter().take_while(|other| other.cost <= merit.cost);
        self.work += 40;
        cheaper.inspect(|_| self.work += 1).any(|other| other.beats(&merit))
    }

    /// Adds a label, unless it is beaten.
    pub(super) fn admit(&mut self, state: usize, merit: Merit) -> bool {
        if self.beat(state, &merit) {
            return false;
        }
        if merit.memory == 1 {
            let first = self.level(merit.load + (1 << self.level_bits) - 1);
            for ceilings in self.ceilings.iter_mut().skip(first) {
                ceilings[state] = ceilings[state].min(merit.cost - self.tolerance);
            }
        }
        let front = &mut self.merits[state];
        front.retain(|other| !merit.beats(other));
        front.insert(front.partition_point(|other| other.cost < merit.cost), merit);
        self.work += 100 + 2 * front.len() as u64;
        true
    }
}
