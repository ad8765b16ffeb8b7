//! Makes a failing input of any problem smaller, with no knowledge of its grammar.
//!
//! The text is lines of words. The passes guess at its structure, and the validator rules out each
//! wrong guess:
//!
//! | Module | Guess |
//! |---|---|
//! | `records` | The first number counts test cases of any length |
//! | `dimension`, `guesses` | A number counts some lines, words or letters, and bounds some indices |
//! | `values` | Numbers can be lowered, alone or together; letters can be made alike |
//! | `variation` | A shorter input that passes may fail after a few random changes |
//!
//! `shrinker` runs them. Every step gives a text that is shorter or has lower values, so a descent
//! ends. It is repeated from the smallest failures at hand, and the shortest result wins.

mod dimension;
mod guesses;
mod records;
mod shrinker;
mod text;
mod values;
mod variation;

use std::time::{Duration, Instant};

use fastrand::Rng;

use self::shrinker::{Shrinker, TestOf};
use self::text::has_leading_zeros;
pub(crate) use self::variation::varied;
use crate::judge::{Judge, judgeable};
use crate::problem::Evidence;
use crate::{Error, Limits, Stop, Trial, Verdict};

const BUDGET: Duration = Duration::from_secs(30);
/// After so long, no descent begins from another start.
const RESTARTS: Duration = Duration::from_secs(5);
/// A descent starts from each of so many of the smallest failures.
pub(crate) const MOST_STARTS: usize = 4;

/// Where time or memory runs out, every success costs a whole run, so there are only a few.
pub(crate) fn time_for_shrinking(limits: Limits, verdict: Verdict) -> Duration {
    match verdict.is_exhaustion() {
        true => (5 * limits.time).clamp(Duration::from_secs(2), BUDGET),
        false => BUDGET,
    }
}

/// Makes `evidence.shown` the smallest input found that fails as `evidence.found` does.
pub(crate) fn shrink(
    judge: &mut Judge,
    test_of: TestOf,
    evidence: &mut Evidence,
) -> Result<(), Error> {
    // A lax validator takes `007` for a number, but no judge would give it.
    let pads = evidence.seen.iter().any(|trial| has_leading_zeros(&trial.test.input));
    let test_of = &|text: &str, stop: Stop| match !pads && has_leading_zeros(text) {
        true => Err(Error::Unusable(String::new())),
        false => test_of(text, stop),
    };

    if let Some(trial) = shrink_an_endless_loop(judge, test_of, evidence)? {
        evidence.shown = trial;
    } else {
        judge.workers.allow(time_for_shrinking(judge.rules.limits, evidence.found.verdict));
        evidence.shown = smallest(judge, test_of, evidence)?;
    }
    judge.workers.deadline = None;
    Ok(())
}

/// A small input that runs out of time most likely does so under a far shorter limit, and for the
/// same reason. `None` unless what shrinks under that limit also fails under the real one.
fn shrink_an_endless_loop(
    judge: &mut Judge,
    test_of: TestOf,
    evidence: &mut Evidence,
) -> Result<Option<Trial>, Error> {
    const SMALL_INPUT: usize = 4096;
    const HASTE: Duration = Duration::from_secs(5);
    let limits = judge.rules.limits;
    let passed = evidence.seen.iter().filter(|trial| !trial.failed()).map(|trial| trial.run.time);
    let time = (limits.time / 40).max(4 * passed.min().unwrap_or_default());
    let found = &evidence.found;
    if found.verdict != Verdict::TimeLimit
        || found.test.input.len() > SMALL_INPUT
        || 4 * time > limits.time
    {
        return Ok(None);
    }
    // What fails only under the short limit is no evidence.
    let known = evidence.seen.len();
    judge.rules.limits.time = time;
    judge.workers.allow(HASTE);
    let small = smallest(judge, test_of, evidence);
    (judge.rules.limits, judge.workers.deadline) = (limits, None);
    evidence.seen.truncate(known);
    let test = small?.test;
    let again = judge.with_margin(Verdict::TimeLimit, |judge| judgeable(judge.run(&test)))?;
    Ok(again.ok().filter(|again| again.is_like(&evidence.found)))
}

fn smallest(judge: &mut Judge, test_of: TestOf, evidence: &mut Evidence) -> Result<Trial, Error> {
    let Evidence { found, seen, plan, .. } = evidence;
    let mut starts: Vec<Trial> =
        seen.iter().filter(|trial| trial.is_like(found)).cloned().collect();
    starts.sort_by_key(|trial| trial.test.input.len());
    starts.truncate(if found.verdict.is_exhaustion() { 1 } else { MOST_STARTS });
    let mut shrinker = Shrinker::new(judge, test_of, found.clone(), seen);
    let mut smallest = found.clone();
    let began = Instant::now();
    for start in starts.into_iter().take_while(|_| began.elapsed() < RESTARTS) {
        shrinker.best = start;
        shrinker.descend()?;
        if weight(&shrinker.best) < weight(&smallest) {
            smallest = shrinker.best.clone();
        }
    }
    shrinker.best = smallest;
    let mut rng = Rng::with_seed(plan.seed);
    while !found.verdict.is_exhaustion() && shrinker.jump(&mut rng)? {
        shrinker.descend()?;
    }
    Ok(shrinker.best)
}

fn weight(trial: &Trial) -> (usize, &str) {
    (trial.test.input.len(), &trial.test.input)
}
