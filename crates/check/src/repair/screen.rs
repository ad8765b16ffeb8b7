//! A few quick tests that nearly every wrong edit fails.

use std::time::Duration;

use crate::judge::{Rules, judgeable};
use crate::problem::Evidence;
use crate::{Error, Limits, Program, Stop, Test, Trial, Verdict};

const FAILURES: usize = 4;
const PASSES: usize = 12;
/// An input of more bytes may need real time.
const SMALL_INPUT: usize = 4096;
/// What any run gets, beside a multiple of the time that the user's program took.
const GRACE: Duration = Duration::from_millis(40);
/// An edit that has mended a failure gets so many times as long.
const PROMISE: u32 = 8;

pub struct Screen<'a> {
    rules: Rules<'a>,
    /// How many times slower than the user's build a draft may be.
    slowdown: u32,
    /// The usual time of a run that ends.
    typical: Duration,
    /// In the order of their use.
    hurdles: Vec<Hurdle>,
}

struct Hurdle {
    test: Test,
    time: Duration,
    /// Whether the user's program fails it.
    is_a_failure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screened {
    Passed,
    Failed,
    /// It ran out of the short time, which nearly always means a loop without end.
    Late,
}

impl<'a> Screen<'a> {
    pub fn new(rules: Rules<'a>, evidence: &Evidence, slowdown: u32) -> Self {
        let ended = evidence.seen.iter().filter(|trial| !trial.verdict.is_exhaustion());
        let mut times: Vec<Duration> = ended.map(|trial| trial.run.time).collect();
        times.sort();
        let typical = times.get(times.len() / 2).copied().unwrap_or(rules.limits.time / 100);
        let mut screen = Self { rules, slowdown, typical, hurdles: Vec::new() };

        let small = evidence.seen.iter().filter(|trial| trial.test.input.len() <= SMALL_INPUT);
        let (failed, passed): (Vec<&Trial>, Vec<&Trial>) = small.partition(|trial| trial.failed());
        for (trials, count) in [(failed, FAILURES), (passed, PASSES)] {
            for trial in trials.iter().step_by(trials.len().div_ceil(count).max(1)) {
                screen.hurdles.push(screen.hurdle(trial));
            }
        }
        screen.add(&evidence.shown, 0);
        screen
    }

    /// Puts `trial`'s test at `position` if it is quick, and otherwise last.
    pub fn add(&mut self, trial: &Trial, position: usize) {
        let time = self.time_for(trial);
        let is_quick = time <= 4 * (self.slowdown * self.typical + GRACE);
        // Without optimisation, even the right edit may be too slow for it.
        if time < self.rules.limits.time
            || self.slowdown <= 3
            || trial.verdict != Verdict::TimeLimit
        {
            let position =
                if is_quick { position.min(self.hurdles.len()) } else { self.hurdles.len() };
            self.hurdles.insert(position, self.hurdle(trial));
        }
    }

    /// A `patient` screen gives each test the whole time limit.
    pub fn run(&self, program: &dyn Program, patient: bool, stop: Stop) -> Result<Screened, Error> {
        // Few edits mend a failure. Those may need longer than a program that crashed early did.
        let mut is_promising = false;
        for Hurdle { test, time, is_a_failure } in &self.hurdles {
            let mut rules = self.rules;
            let time = match (patient, is_promising) {
                (true, _) => rules.limits.time.max(*time),
                (false, true) => (PROMISE * *time).min(rules.limits.time).max(*time),
                (false, false) => *time,
            };
            rules.limits = Limits { time, ..rules.limits };
            // A checker that cannot judge an edit's output has not accepted it.
            match judgeable(rules.run_once(program, test.clone(), stop))?.map(|trial| trial.verdict)
            {
                Ok(Verdict::Accepted) => is_promising |= is_a_failure,
                Ok(Verdict::TimeLimit) if time < self.rules.limits.time => {
                    return Ok(Screened::Late);
                }
                _ => return Ok(Screened::Failed),
            }
        }
        Ok(Screened::Passed)
    }

    /// The limits under which to watch a draft on `trial`'s test.
    pub fn limits_for(&self, trial: &Trial) -> Limits {
        Limits { time: 2 * self.time_for(trial), ..self.rules.limits }
    }

    fn hurdle(&self, trial: &Trial) -> Hurdle {
        Hurdle {
            test: trial.test.clone(),
            time: self.time_for(trial),
            is_a_failure: trial.failed(),
        }
    }

    fn time_for(&self, trial: &Trial) -> Duration {
        let base = match (trial.verdict.is_exhaustion(), trial.test.input.len() <= SMALL_INPUT) {
            (false, _) => trial.run.time.max(self.typical),
            (true, true) => self.typical,
            (true, false) => return self.rules.limits.time,
        };
        (self.slowdown * base + GRACE).min(3 * self.rules.limits.time)
    }
}
