//! The generated cases that come after the first failure: one of them may be a smaller one.

use std::time::Duration;

use super::cases::{Cases, Origin};
use crate::judge::{Judge, usable};
use crate::problem::Evidence;
use crate::{DEFAULT_CASES, Error, Stop, Test, Trial, Verdict};

/// For making the inputs, and again for running them.
const BUDGET: Duration = Duration::from_secs(10);
/// Hundreds of inputs wait for their turn, so one of more bytes is dropped and made again.
const LONGEST_KEPT: usize = 128 << 10;

/// Makes the test of a case, from its validated input if that is given.
type TestOf<'a> = &'a (dyn Fn(Origin, Option<&str>, Stop) -> Result<Test, Error> + Sync);

struct Later {
    bytes: usize,
    number: usize,
    origin: Origin,
    input: Option<String>,
}

/// Runs them, smallest first, up to `most` failures. A smaller one becomes the failure found.
pub(super) fn try_cases(
    cases: &Cases,
    test: TestOf,
    judge: &mut Judge,
    evidence: &mut Evidence,
    most: usize,
) -> Result<(), Error> {
    let mut later = by_size(cases, judge, evidence)?;
    // A larger case is of use only as another start for shrinking.
    later.retain(|case| most > 1 || case.bytes < evidence.found.test.input.len());
    judge.workers.allow(if cases.validator.is_some() { BUDGET } else { 3 * BUDGET });
    let mut rest = later.as_slice();
    for _ in 0..most {
        let test = |at: usize, stop: Stop| test(rest[at].origin, rest[at].input.as_deref(), stop);
        let attempts = judge.with_margin(Verdict::TimeLimit, |judge| {
            judge.attempt_until(rest.len(), &test, &Trial::failed)
        })?;
        let tried = rest.split_off(..attempts.len()).unwrap_or_default();
        for (case, trial) in tried.iter().zip(attempts) {
            let Ok(trial) = trial else { continue };
            if trial.failed() && case.bytes < evidence.found.test.input.len() {
                (evidence.found, evidence.shown) = (trial.clone(), trial.clone());
                evidence.number = Some(case.number);
            }
            if trial.verdict.is_exhaustion() {
                rest = &[];
            }
            evidence.seen.push(trial);
        }
    }
    judge.workers.deadline = None;
    Ok(())
}

fn by_size(cases: &Cases, judge: &mut Judge, evidence: &Evidence) -> Result<Vec<Later>, Error> {
    let Evidence { plan, number: Some(failed), .. } = *evidence else { return Ok(Vec::new()) };
    let numbers = (failed + 1..plan.cases).map(|number| (number, cases.origin(plan, number)));
    let generated = numbers.filter(|(_, origin)| matches!(origin, Origin::Generated { .. }));
    let generated: Vec<_> = generated.take(2 * DEFAULT_CASES).collect();
    let measure = |at: usize, stop: Stop| {
        let (number, origin) = generated[at];
        let Ok(input) = usable(cases.input(origin, stop))? else { return Ok(None) };
        let bytes = input.len();
        Ok(Some(Later { bytes, number, origin, input: (bytes <= LONGEST_KEPT).then_some(input) }))
    };
    judge.workers.allow(BUDGET);
    let mut later: Vec<Later> =
        judge.workers.map(generated.len(), &measure)?.into_iter().flatten().collect();
    later.sort_by_key(|case| case.bytes);
    Ok(later)
}
