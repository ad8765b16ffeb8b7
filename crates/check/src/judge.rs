//! Runs a program on tests, and gives each run its verdict.

use crate::workers::{Job, Workers};
use crate::{Error, Language, Limits, Program, Stop, Test, Trial, Verdict};

/// A program may use so many times what a reference needs on this machine, whatever the limit.
const LENIENCE: f64 = 1.5;
/// A smaller input must pass a limit by this factor, so that it will do so again.
const MARGIN: f64 = 1.5;

/// Decides whether an output is right.
pub trait Jury: Sync {
    /// `None` for a right output; otherwise a checker's remark, which may be empty.
    fn objection(&self, test: &Test, output: &str, stop: Stop) -> Result<Option<String>, Error>;

    /// Is asked before a failure counts. Fails with [`Error::Unusable`] if `test` itself is in
    /// doubt.
    fn vouch_for(&self, _test: &Test, _: Option<Language>, _: Stop) -> Result<Strain, Error> {
        Ok(Strain::default())
    }
}

/// The share of the problem's limits that its own solutions use on a test, on this machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strain {
    pub time: f64,
    pub memory: f64,
}

/// A trial, or the reason why its input cannot be used.
pub type Attempt = Result<Trial, String>;

/// Runs one program on many tests.
pub struct Judge<'a> {
    pub rules: Rules<'a>,
    pub program: &'a dyn Program,
    pub workers: Workers<'a>,
}

impl Judge<'_> {
    /// Runs `test` once, with nothing beside it.
    pub fn run(&mut self, test: &Test) -> Result<Trial, Error> {
        let (rules, program) = (self.rules, self.program);
        self.workers.alone(|stop| rules.try_out(program, test.clone(), stop))
    }

    /// The trials of tests `0..count`, in order, up to the first that `is_last` or the deadline.
    pub fn run_until(
        &mut self,
        count: usize,
        test: &(dyn Fn(usize) -> Test + Sync),
        is_last: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Vec<Trial>, Error> {
        let (rules, program) = (self.rules, self.program);
        self.workers.map_until(count, &|at, stop| rules.try_out(program, test(at), stop), is_last)
    }

    /// The same for tests that may turn out not to be [`judgeable`].
    pub fn attempt_until(
        &mut self,
        count: usize,
        test: Job<Test>,
        is_last: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Vec<Attempt>, Error> {
        let (rules, program) = (self.rules, self.program);
        let attempt = |at, stop: Stop| {
            judgeable(test(at, stop).and_then(|test| rules.try_out(program, test, stop)))
        };
        self.workers.map_until(count, &attempt, &|attempt| attempt.as_ref().is_ok_and(is_last))
    }

    /// Does `work` under wider limits, if it looks for a `verdict` that is about a limit.
    pub fn with_margin<T>(&mut self, verdict: Verdict, work: impl FnOnce(&mut Self) -> T) -> T {
        let limits = self.rules.limits;
        if verdict.is_exhaustion() {
            self.rules.limits = limits.scaled(MARGIN, 1.25);
        }
        let result = work(self);
        self.rules.limits = limits;
        result
    }
}

/// All that decides a verdict, for use on any thread.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub jury: &'a dyn Jury,
    pub limits: Limits,
    /// Whether the limits are the problem's own, which give way on a slow machine.
    pub is_lenient: bool,
}

impl Rules<'_> {
    /// Runs `program`, and makes sure that a failure is its own.
    pub fn try_out(self, program: &dyn Program, test: Test, stop: Stop) -> Result<Trial, Error> {
        let trial = self.run_once(program, test, stop)?;
        if !trial.failed() {
            return Ok(trial);
        }
        let strain = self.jury.vouch_for(&trial.test, program.language(), stop)?;
        let [time, memory] = [strain.time, strain.memory].map(|share| (LENIENCE * share).max(1.0));
        let factor = if trial.verdict == Verdict::TimeLimit { time } else { memory };
        if self.is_lenient && trial.verdict.is_exhaustion() && factor > 1.0 {
            let limits = self.limits.scaled(time, memory);
            return Self { limits, ..self }.run_once(program, trial.test, stop);
        }
        Ok(trial)
    }

    /// Runs `program` on a test that is known to be sound.
    pub fn run_once(self, program: &dyn Program, test: Test, stop: Stop) -> Result<Trial, Error> {
        let output = self.limits.output.max(2 * test.expected.len());
        let run = program.run(&test.input, Limits { output, ..self.limits }, stop)?;
        let (verdict, remark) = match Verdict::on_conduct(&run, self.limits) {
            Some(verdict) => (verdict, String::new()),
            None => match self.jury.objection(&test, &run.output, stop)? {
                Some(remark) => (Verdict::WrongAnswer, remark),
                None => (Verdict::Accepted, String::new()),
            },
        };
        Ok(Trial { test, run, verdict, remark })
    }
}

/// Sets an unusable input, with its reason, apart from the errors that end a check.
pub fn usable<T>(result: Result<T, Error>) -> Result<Result<T, String>, Error> {
    match result {
        Err(Error::Unusable(reason)) => Ok(Err(reason)),
        other => other.map(Ok),
    }
}

/// As [`usable`], but also sets apart an output that the checker cannot judge. That might hide a
/// wrong answer, so it is not for a run on which the program's verdict rests.
pub fn judgeable<T>(result: Result<T, Error>) -> Result<Result<T, String>, Error> {
    match result {
        Err(Error::Unjudged(reason)) => Ok(Err(reason)),
        other => usable(other),
    }
}
