//! Makes a failing input smaller while it keeps its verdict.
//!
//! Each puzzle offers passes, and each pass a list of simpler valid inputs. The first of them that
//! still fails takes over, until no pass finds one or the time is up.

use std::collections::HashSet;

use super::diagnose::Harness;
use super::{Cases, Puzzle, Seen};
use crate::judge::Judge;
use crate::shrink::time_for_shrinking;
use crate::{Error, Progress, Trial};

/// An input of so many numbers can be followed by hand.
pub const READABLE: usize = 45;

/// Fresh small cases to try when shrinking gets stuck above [`READABLE`].
const FRESH_STARTS: usize = 200;

/// The smallest input found that fails as the harness's failure does.
pub(crate) fn shrink<P: Cases>(harness: &mut Harness<P>) -> Result<Seen<P>, Error> {
    let verdict = harness.failure.trial.verdict;
    let budget = time_for_shrinking(harness.judge.rules.limits, verdict);
    harness.judge.workers.allow(budget);

    let alike = harness.seen.iter().filter(|seen| seen.trial.is_like(&harness.failure.trial));
    let best = alike.min_by_key(|seen| seen.case.numbers()).unwrap_or(&harness.failure).clone();
    let mut shrinker = Shrinker { judge: harness.judge, tried: [best.case.clone()].into(), best };
    shrinker.descend()?;
    if shrinker.best.case.numbers() > READABLE && !verdict.is_exhaustion() {
        shrinker.judge.workers.allow(budget);
        let fresh = (0..20 * FRESH_STARTS).map(|_| P::probe(&mut harness.rng));
        let fresh: Vec<P> =
            fresh.filter(|case| case.numbers() <= READABLE).take(FRESH_STARTS).collect();
        shrinker.adopt_first_failing(&fresh)?;
        shrinker.descend()?;
    }
    shrinker.judge.workers.deadline = None;
    Ok(shrinker.best)
}

struct Shrinker<'a, 'b, P> {
    judge: &'a mut Judge<'b>,
    best: Seen<P>,
    tried: HashSet<P>,
}

impl<P: Puzzle> Shrinker<'_, '_, P> {
    fn descend(&mut self) -> Result<(), Error> {
        loop {
            let before = self.best.case.clone();
            for pass in P::PASSES {
                // What came before a success in the list is unlikely to work now: go on from there.
                let mut start = 0;
                while let Some(rest) = pass(&self.best.case).get(start..)
                    && let Some(offset) = self.adopt_first_failing(rest)?
                {
                    start += offset;
                }
            }
            if self.best.case == before {
                return Ok(());
            }
        }
    }

    /// Makes the first of `candidates` that fails alike the best, and returns its index.
    fn adopt_first_failing(&mut self, candidates: &[P]) -> Result<Option<usize>, Error> {
        if self.judge.workers.is_past_deadline() {
            return Ok(None);
        }
        self.judge.workers.progress =
            Progress::Shrinking { bytes: self.best.trial.test.input.len() };
        let mut listed = HashSet::new();
        let is_new =
            |(_, case): &(usize, &P)| !self.tried.contains(case) && listed.insert((*case).clone());
        let new: Vec<(usize, &P)> = candidates.iter().enumerate().filter(is_new).collect();
        let fails_alike = |trial: &Trial| trial.is_like(&self.best.trial);
        let test = |at: usize| new[at].1.test();
        let mut trials = self.judge.with_margin(self.best.trial.verdict, |judge| {
            judge.run_until(new.len(), &test, &fails_alike)
        })?;
        self.tried.extend(new[..trials.len()].iter().map(|&(_, case)| case.clone()));
        let Some(trial) = trials.pop().filter(fails_alike) else { return Ok(None) };
        let (index, case) = new[trials.len()];
        self.best = Seen { case: case.clone(), trial };
        Ok(Some(index))
    }
}
