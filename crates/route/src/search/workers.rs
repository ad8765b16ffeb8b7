//! Runs jobs on threads and adds up their work.

use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use super::work::Work;

/// A thread is started for no fewer ticks than these.
const TICKS_WORTH_A_THREAD: u64 = 400_000;

/// The threads of one call, and the ticks that they have spent together.
pub(super) struct Workers<'a> {
    pub threads: usize,
    pub watch: &'a Watch,
    pub spent: u64,
    /// Each job gets a fork of it before any starts, so that no choice depends on the threads.
    pub rng: &'a mut Rng,
}

impl Workers<'_> {
    /// How many threads pay for work of so many `ticks` in all.
    pub fn threads_for(&self, ticks: u64) -> usize {
        (ticks / TICKS_WORTH_A_THREAD).clamp(1, self.threads.max(1) as u64) as usize
    }

    /// Does one job on this thread.
    pub fn run<Output>(&mut self, task: impl FnOnce(&mut Work) -> Output) -> Output {
        let mut work = Work::new(self.watch);
        let output = task(&mut work);
        self.spent += work.ticks();
        output
    }

    /// Does `jobs` of about `job_ticks` each, and returns their results in order. Neither these nor
    /// the ticks depend on which thread did which job.
    pub fn map<Job: Send, Output: Send>(
        &mut self,
        jobs: Vec<Job>,
        job_ticks: u64,
        task: impl Fn(Job, &mut Work) -> Output + Sync,
    ) -> Vec<Output> {
        let done = threads::map(self.threads_for(jobs.len() as u64 * job_ticks), jobs, |job| {
            let mut work = Work::new(self.watch);
            (task(job, &mut work), work.ticks())
        });
        self.spent += done.iter().map(|(_, ticks)| ticks).sum::<u64>();
        done.into_iter().map(|(output, _)| output).collect()
    }
}

/// Scratch space that is lent to one job at a time.
pub(super) struct Spares<T>(Mutex<Vec<T>>);

impl<T> Spares<T> {
    pub fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn lend<R>(&self, make: impl FnOnce() -> T, task: impl FnOnce(&mut T) -> R) -> R {
        let shelf = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = shelf().pop();
        let mut spare = spare.unwrap_or_else(make);
        let result = task(&mut spare);
        shelf().push(spare);
        result
    }
}
