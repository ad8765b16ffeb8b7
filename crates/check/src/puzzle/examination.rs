//! What a failure on a puzzle goes through.

use super::diagnose::{Diagnosable, Harness};
use super::{common_traits, shrink};
use crate::Error;
use crate::judge::Judge;
use crate::problem::Evidence;

pub fn examine<P: Diagnosable>(judge: &mut Judge, evidence: &mut Evidence) -> Result<(), Error> {
    let seen = std::mem::take(&mut evidence.seen);
    let mut harness = Harness::<P>::new(judge, evidence.plan.seed, seen, evidence.found.clone());
    evidence.findings = harness.diagnose()?;
    let shown =
        if evidence.shrinks { shrink::shrink(&mut harness)? } else { harness.failure.clone() };
    if evidence.findings.is_empty() && harness.hints.is_empty() {
        let known = harness.seen.len();
        let hint = common_traits::hint(&mut harness, &shown)?;
        // With its many runs, a program that always crashes would seem to ignore its input.
        harness.seen.truncate(known);
        harness.hints.extend(hint);
    }
    evidence.shown = shown.trial;
    evidence.hints = harness.hints;
    evidence.seen = harness.seen.into_iter().map(|seen| seen.trial).collect();
    Ok(())
}
