//! Lower bounds for a fleet, from the cheapest to the strongest.
//!
//! 1. [`quick`] counts: the two legs at each customer, and the radial bound (Haimovich and Rinnooy
//!    Kan 1985).
//! 2. `ascent` prices a spanning `tree` (Held and Karp 1971; Fisher 1994), with the radial bound as
//!    cuts on rings around the depot.
//! 3. `generation` prices ng-routes (Baldacci, Mingozzi and Roberti 2011), whose memories grow where
//!    cycles pay (Roberti and Mingozzi 2014).
//! 4. `closing` lists the tours that those prices leave to a better plan, and searches them
//!    (Baldacci, Christofides and Mingozzi 2008). This is what proves a small fleet.
//!
//! The bounds are Lagrangian, so true for any multipliers. Floats only choose those; all else is
//! computed from their rounded values, in integers. Until the last stage, precedence and pickups
//! only rule out arcs, but for the few `pairs` that pricing keeps together.

mod ascent;
mod closing;
mod enumeration;
mod fronts;
mod generation;
mod graph;
mod guess;
mod labels;
mod master;
mod network;
mod pairs;
mod partition;
mod pool;
mod priced;
mod pricing;
mod quick;
#[cfg(test)]
mod tests;
mod tree;

use tercet_runtime::watch::Watch;

use self::ascent::Ascent;
use self::closing::Closing;
use self::enumeration::Set;
use self::generation::Generation;
use self::graph::Graph;
use self::network::Network;
pub(crate) use self::quick::quick;
use crate::model::Model;
use crate::prover::{Known, Prover, Turn};

/// Past this, one round of pricing takes seconds. It also keeps the sums along a route in 64 bits.
const MAX_GENERATION_CUSTOMERS: usize = 1200;
/// With more pairs of a customer and a class, the first turn would hold up the search for seconds.
const MAX_END_LEGS: usize = 30_000_000;
/// The watch is read after this many ticks.
const POLL_WORK: u64 = 200_000;

/// The method that raises the bound with time, if there is one for this model.
pub(crate) fn prover<'a>(model: &'a Model) -> Option<Box<dyn Prover + 'a>> {
    let bounder = Bounder { model, network: None, served: 0, stage: Stage::Fresh, debt: 0 };
    let end_legs = model.customers * model.classes.len();
    (1..=MAX_END_LEGS).contains(&end_legs).then(|| Box::new(bounder) as _)
}

struct Bounder<'a> {
    model: &'a Model<'a>,
    /// Made in the first turn, which has a watch.
    network: Option<Network<'a>>,
    /// It aims at the plans that serve at least so many.
    served: usize,
    stage: Stage,
    /// The work that earlier turns did beyond their allowance.
    debt: u64,
}

enum Stage {
    Fresh,
    Ascent(Box<Ascent>),
    Generation(Box<Generation>),
    Closing(Box<Closing>),
    Spent,
}

impl Prover for Bounder<'_> {
    fn run(&mut self, known: &mut Known, work: u64, watch: &Watch) -> Turn {
        if self.network.is_none() {
            self.network = Network::new(self.model, watch);
        }
        let mut unpolled = 0;
        while self.debt < work {
            let Some(done) = self.advance(known, watch) else { return Turn::Spent };
            (self.debt, unpolled) = (self.debt + done, unpolled + done);
            if unpolled >= POLL_WORK {
                unpolled = 0;
                if watch.must_stop() {
                    break;
                }
            }
        }
        self.debt = self.debt.saturating_sub(work);
        Turn::More
    }
}

impl Bounder<'_> {
    /// Does a little and returns its work, unless nothing is left to do.
    fn advance(&mut self, known: &mut Known, watch: &Watch) -> Option<u64> {
        // The bound that counts is the one on plans that serve as many as the best.
        let has_plan = !known.best.tours.is_empty();
        let served = if has_plan { known.best.served() } else { known.most_served };
        if served == 0 || (has_plan && known.lower_bound() >= known.best.cost) {
            return None;
        }
        let network = self.network.as_ref()?;
        if std::mem::replace(&mut self.served, served) != served {
            match &mut self.stage {
                Stage::Ascent(ascent) => ascent.aim(network, served),
                stage => *stage = Stage::Fresh,
            }
        }
        let work = match &mut self.stage {
            Stage::Ascent(ascent) if !ascent.is_spent => Some(ascent.advance(network, known)),
            Stage::Generation(own) if !own.is_spent => Some(own.advance(network, known)),
            Stage::Closing(closing) => closing.advance(network, known),
            _ => None,
        };
        work.or_else(|| self.begin_next_stage(known, watch))
    }

    /// Returns the work of setting it up, unless there is none.
    fn begin_next_stage(&mut self, known: &Known, watch: &Watch) -> Option<u64> {
        let (network, customers) = (self.network.as_ref()?, self.model.customers);
        match std::mem::replace(&mut self.stage, Stage::Spent) {
            Stage::Fresh => {
                self.stage = Stage::Ascent(Box::new(Ascent::new(network, self.served, watch)?));
                let scanned = if network.are_distances { customers.min(1000) } else { customers };
                Some(10 * (scanned * customers) as u64)
            }
            Stage::Ascent(_) if customers <= MAX_GENERATION_CUSTOMERS => {
                let graph = Graph::new(network, known.best.tours.len(), watch)?;
                let generation = Generation::new(network, graph, known, self.served);
                self.stage = Stage::Generation(Box::new(generation));
                Some(40 * customers.pow(2) as u64)
            }
            Stage::Generation(own)
                if customers <= Set::BITS as usize && known.best.served() > 0 =>
            {
                let priced = own.round.filter(|round| round.is_exact())?;
                self.stage = Stage::Closing(Box::new(Closing::new(own.graph, priced, known)));
                Some(0)
            }
            _ => None,
        }
    }
}
