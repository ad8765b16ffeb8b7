//! What all failures have in common, for a mistake that has no name.
//!
//! A trait that every failure has is put to the test: the program gets cases that lack it. It is
//! reported only if those all pass, and are too many for that to be chance.

use std::time::Duration;

use super::diagnose::{Diagnosable, Harness};
use super::{Seen, Trait, suite};
use crate::{DEFAULT_CASES, Ending, Error, Progress};

const SAMPLE: usize = 40;
const CHALLENGES: usize = 30;
/// How many cases may be made, without being run, in search of those that lack a trait.
const MAX_DRAWS: usize = 600;
const FEWEST_FAILURES: usize = 4;
const GREATEST_CHANCE: f64 = 1e-4;
const BUDGET: Duration = Duration::from_secs(10);

pub fn hint<P: Diagnosable>(
    harness: &mut Harness<P>,
    shown: &Seen<P>,
) -> Result<Option<String>, Error> {
    // Each further failure would take its whole limit.
    if shown.trial.verdict.is_exhaustion() || shown.trial.run.ending == Ending::Flooded {
        return Ok(None);
    }
    harness.judge.workers.progress = Progress::Diagnosing;
    harness.judge.workers.allow(BUDGET);
    harness.seen.push(shown.clone());
    harness.observe_fresh(SAMPLE, any_case)?;
    let mut found: Vec<&Trait<P>> = Vec::new();
    while let Some(next) = best_trait(&harness.seen, &found) {
        let lacks_only_that = |case: &P| !next.1(case) && found.iter().all(|(_, has)| has(case));
        let drawn = (0..MAX_DRAWS).map(|_| any_case(&mut harness.rng));
        let challenges: Vec<P> = drawn.filter(lacks_only_that).take(CHALLENGES).collect();
        // A failure among them rules the trait out of the next round.
        if harness.passes(challenges)? {
            if !is_beyond_chance(&harness.seen, &found, next) {
                break;
            }
            found.push(next);
        }
    }
    harness.judge.workers.deadline = None;

    let has_all = |seen: &&Seen<P>| found.iter().all(|(_, has)| has(&seen.case));
    let others = harness.seen.len() - harness.seen.iter().filter(has_all).count();
    let failures = harness.seen.iter().filter(|seen| seen.trial.failed()).count();
    let words: Vec<&str> = found.iter().map(|&&(words, _)| words).collect();
    Ok((!found.is_empty()).then(|| {
        let words = words.join("; and ");
        format!("All {failures} failures had {words}. The {others} other inputs passed.")
    }))
}

fn any_case<P: Diagnosable>(rng: &mut fastrand::Rng) -> P {
    if rng.bool() { P::probe(rng) } else { suite::case(rng.u64(..), rng.usize(..DEFAULT_CASES)) }
}

/// Of the traits that all failures have, the one that most of the cases with those `found` lack.
fn best_trait<P: Diagnosable>(seen: &[Seen<P>], found: &[&Trait<P>]) -> Option<&'static Trait<P>> {
    let is_shared = |(_, has): &&Trait<P>| seen.iter().all(|s| !s.trial.failed() || has(&s.case));
    let lacking = |(_, has): &Trait<P>| with_all(seen, found).filter(|s| !has(&s.case)).count();
    let shared = P::TRAITS.iter().filter(is_shared);
    shared
        .map(|one| (lacking(one), one))
        .filter(|&(count, _)| count > 0)
        .max_by_key(|&(count, _)| count)
        .map(|(_, one)| one)
}

/// Whether failures that fell at random would hardly all have `next`: Fisher's exact test.
fn is_beyond_chance<P>(seen: &[Seen<P>], found: &[&Trait<P>], next: &Trait<P>) -> bool {
    let all = with_all(seen, found).count();
    let having = with_all(seen, found).filter(|seen| next.1(&seen.case)).count();
    let failures = with_all(seen, found).filter(|seen| seen.trial.failed()).count();
    let chance: f64 = (0..failures).map(|at| (having - at) as f64 / (all - at) as f64).product();
    failures >= FEWEST_FAILURES && chance <= GREATEST_CHANCE
}

fn with_all<'a, P>(
    seen: &'a [Seen<P>],
    traits: &'a [&Trait<P>],
) -> impl Iterator<Item = &'a Seen<P>> {
    seen.iter().filter(|seen| traits.iter().all(|(_, has)| has(&seen.case)))
}
