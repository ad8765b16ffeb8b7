//! Runs cases in parallel, and gives each run its verdict.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use tercet_runtime::supervise::{supervise, with_heartbeat};

use crate::{Ending, Error, Limits, OnProgress, Program, Progress, Run};

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    /// The name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::RuntimeError => "runtime_error",
            Self::CompileError => "compile_error",
        }
    }

    /// Whether time or memory ran out: such a run is slow to repeat, and a close one may not repeat.
    pub(crate) fn is_exhaustion(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    fn of(run: &Run, expected: &str, limits: Limits) -> Self {
        let was_refused_memory = run.ending != Ending::Finished
            && run.complains_of(&[
                "MemoryError",
                "bad_alloc",
                "out of memory",
                "memory allocation",
            ]);
        match run.ending {
            Ending::Flooded => Self::WrongAnswer,
            _ if run.memory > limits.memory || was_refused_memory => Self::MemoryLimit,
            _ if run.time > limits.time => Self::TimeLimit,
            Ending::OverLimit | Ending::Stalled => Self::TimeLimit,
            Ending::Failed(_) | Ending::Signalled(_) | Ending::StackOverflow => Self::RuntimeError,
            Ending::Finished if judged_lines(&run.output).eq(expected.lines()) => Self::Accepted,
            Ending::Finished => Self::WrongAnswer,
        }
    }
}

/// An input and its right output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// In the judge's format.
    pub input: String,
    /// One answer a line.
    pub expected: String,
}

/// A test, and what the program made of it.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The input and the right output.
    pub test: Test,
    /// What the program did.
    pub run: Run,
    /// What a judge would say to that.
    pub verdict: Verdict,
}

impl Trial {
    pub(crate) fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// The numbers that the program printed, if it finished and printed one a line.
    pub(crate) fn answers(&self) -> Option<Vec<i64>> {
        let finished = matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        finished.then(|| judged_lines(&self.run.output).map(|line| line.parse().ok()).collect())?
    }
}

/// The lines of `output` without the white space that judges ignore.
pub(crate) fn judged_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}

/// Runs one program on many tests.
pub(crate) struct Judge<'a> {
    pub program: &'a dyn Program,
    pub limits: Limits,
    pub threads: usize,
    pub on_progress: OnProgress<'a>,
    /// What to report. A search has its count of cases advanced.
    pub progress: Progress,
    /// When to give up on runs, without an error.
    pub deadline: Option<Instant>,
}

impl Judge<'_> {
    /// Runs `test` once, with nothing beside it.
    pub fn run(&mut self, test: &Test) -> Result<Trial, Error> {
        let mut stop = || (self.on_progress)(&self.progress).is_break();
        attempt(self.program, test.clone(), self.limits, &mut stop)
    }

    /// The trials of tests `0..count`, in order, up to the first that `is_last` or the deadline.
    pub fn run_until(
        &mut self,
        count: usize,
        test: &(dyn Fn(usize) -> Test + Sync),
        is_last: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Vec<Trial>, Error> {
        let (program, limits) = (self.program, self.limits);
        // Tests from `end` on are not needed, and are stopped if they have begun.
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
        let stop = AtomicBool::new(false);
        let worker = |done: SyncSender<_>| loop {
            let index = next.fetch_add(1, SeqCst);
            let mut is_needless = || index >= end.load(SeqCst) || stop.load(SeqCst);
            if is_needless() {
                return;
            }
            let trial = attempt(program, test(index), limits, &mut is_needless);
            if trial.as_ref().is_ok_and(is_last) {
                end.fetch_min(index + 1, SeqCst);
            }
            if !matches!(trial, Err(Error::Cancelled)) {
                _ = done.send((index, trial));
            }
        };
        let mut trials: Vec<Option<Trial>> = vec![None; count];
        supervise(&stop, std::iter::repeat_n(worker, self.threads.min(count)), |inbox| {
            if let Some(refusal) = inbox.refusal {
                return Err(Error::Io(refusal));
            }
            for message in with_heartbeat(inbox.messages) {
                if let Some((index, trial)) = message {
                    trials[index] = Some(trial?);
                    if let Progress::Searching { done, .. } = &mut self.progress {
                        *done += 1;
                    }
                }
                self.report()?;
                if self.is_past_deadline() {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(trials.into_iter().take(end.into_inner()).map_while(|trial| trial).collect())
    }

    /// Reports progress, and fails if the answer is to stop.
    pub fn report(&mut self) -> Result<(), Error> {
        (self.on_progress)(&self.progress).continue_value().ok_or(Error::Cancelled)
    }

    pub fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

fn attempt(
    program: &dyn Program,
    test: Test,
    limits: Limits,
    stop: &mut dyn FnMut() -> bool,
) -> Result<Trial, Error> {
    let run = program.run(&test.input, limits, stop)?;
    Ok(Trial { verdict: Verdict::of(&run, &test.expected, limits), test, run })
}
