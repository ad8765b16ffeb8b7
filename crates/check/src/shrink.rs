//! Makes a failing input smaller while it keeps its verdict.
//!
//! Each puzzle offers passes, and each pass a list of simpler valid inputs. The first of them that
//! still fails takes over, until no pass finds one or the time is up.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::diagnose::Harness;
use crate::judge::Judge;
use crate::puzzle::{Cases, Puzzle, Seen};
use crate::{Ending, Error, Limits, Progress, Trial};

/// An input of so many numbers can be followed by hand.
pub const READABLE: usize = 45;

const BUDGET: Duration = Duration::from_secs(30);
/// Fresh small cases to try when shrinking gets stuck above [`READABLE`].
const FRESH_STARTS: usize = 200;

/// The smallest input found that fails as the harness's failure does.
pub(crate) fn shrink<P: Cases>(harness: &mut Harness<P>) -> Result<Seen<P>, Error> {
    let (limits, verdict) = (harness.judge.limits, harness.failure.trial.verdict);
    let mut budget = BUDGET;
    if verdict.is_exhaustion() {
        // Every success costs a whole run, and must be clear enough to happen again.
        budget = (4 * limits.time).clamp(Duration::from_secs(2), BUDGET);
        harness.judge.limits = Limits { time: limits.time * 5 / 4, memory: limits.memory / 4 * 5 };
    }
    harness.judge.deadline = Some(Instant::now() + budget);

    let alike = harness.seen.iter().filter(|seen| is_alike(&seen.trial, &harness.failure.trial));
    let best = alike.min_by_key(|seen| seen.case.numbers()).unwrap_or(&harness.failure).clone();
    let mut shrinker = Shrinker { judge: harness.judge, tried: [best.case.clone()].into(), best };
    shrinker.descend()?;
    if shrinker.best.case.numbers() > READABLE && !verdict.is_exhaustion() {
        shrinker.judge.deadline = Some(Instant::now() + budget);
        let fresh = (0..20 * FRESH_STARTS).map(|_| P::probe(&mut harness.rng));
        let fresh: Vec<P> =
            fresh.filter(|case| case.numbers() <= READABLE).take(FRESH_STARTS).collect();
        shrinker.adopt_first_failing(&fresh)?;
        shrinker.descend()?;
    }
    let best = shrinker.best;
    (harness.judge.limits, harness.judge.deadline) = (limits, None);
    Ok(best)
}

/// Whether two trials fail in the same way, as far as can be seen from outside.
fn is_alike(one: &Trial, other: &Trial) -> bool {
    let manner = |trial: &Trial| {
        (trial.verdict, trial.run.overflowed_its_stack(), trial.run.ending == Ending::Flooded)
    };
    manner(one) == manner(other)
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
        if self.judge.is_past_deadline() {
            return Ok(None);
        }
        self.judge.progress = Progress::Shrinking { numbers: self.best.case.numbers() };
        let mut listed = HashSet::new();
        let is_new =
            |(_, case): &(usize, &P)| !self.tried.contains(case) && listed.insert((*case).clone());
        let new: Vec<(usize, &P)> = candidates.iter().enumerate().filter(is_new).collect();
        let fails_alike = |trial: &Trial| is_alike(trial, &self.best.trial);
        let mut trials = self.judge.run_until(new.len(), &|at| new[at].1.test(), &fails_alike)?;
        self.tried.extend(new[..trials.len()].iter().map(|&(_, case)| case.clone()));
        let Some(trial) = trials.pop().filter(fails_alike) else { return Ok(None) };
        let (index, case) = new[trials.len()];
        self.best = Seen { case: case.clone(), trial };
        Ok(Some(index))
    }
}
