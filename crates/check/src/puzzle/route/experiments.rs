//! The mistake that shows as a hang, and a hint for the forms of another that have no model.

use super::Trip;
use super::cases::{uniform, with_a_remote_planet};
use crate::puzzle::diagnose::{Diagnosable, Harness};
use crate::{Ending, Error, Finding, Mistake, Trial};

impl Diagnosable for Trip {
    fn experiment(harness: &mut Harness<Trip>) -> Result<Option<Finding>, Error> {
        if tries_every_walk(harness)? {
            let detail = "The search tries walks that revisit planets. It is right on a few \
                          planets, but the number of walks explodes long before ten.";
            return Ok(Some(Mistake::ExponentialWalks.found(detail)));
        }
        let failures: Vec<_> = harness.seen.iter().filter(|seen| seen.trial.failed()).collect();
        if failures.len() >= 4 && failures.iter().all(|seen| seen.case.has_a_free_trip()) {
            let hint = "Every failure had a time of 0 between two planets. Look for a place where 0 \
                        also stands for something else, such as \"not yet known\".";
            harness.hints.push(hint.to_owned());
        }
        Ok(None)
    }
}

/// Right on four planets, yet lost on eight, whose 5,040 orders any program tries in a moment.
fn tries_every_walk(harness: &mut Harness<Trip>) -> Result<bool, Error> {
    let runs_away = |Trial { run, verdict, .. }: &Trial| {
        (verdict.is_exhaustion() && run.ending != Ending::Stalled) || run.overflowed_its_stack()
    };
    let small = |rng: &mut fastrand::Rng| {
        let planets = rng.usize(2..=4);
        uniform(rng, planets, 3..=20)
    };
    if !runs_away(&harness.failure.trial) || !harness.passes_fresh(16, small)? {
        return Ok(false);
    }
    let eight = harness.observe_fresh(1, |rng| with_a_remote_planet(rng, 8))?;
    Ok(eight.iter().all(|seen| runs_away(&seen.trial)))
}
