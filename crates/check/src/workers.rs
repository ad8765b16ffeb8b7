//! Numbered jobs on several threads, with progress, cancelling and a deadline.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use tercet_runtime::supervise::{supervise, with_heartbeat};

use crate::{Error, OnProgress, Progress, Stop};

/// Does the job with the given number.
pub type Job<'a, T> = &'a (dyn Fn(usize, Stop) -> Result<T, Error> + Sync);

pub struct Workers<'a> {
    pub threads: usize,
    on_progress: OnProgress<'a>,
    /// What to report. A search has its count of cases advanced.
    pub progress: Progress,
    /// When to give up on jobs, without an error.
    pub deadline: Option<Instant>,
}

impl<'a> Workers<'a> {
    /// 0 `threads` means one for each core.
    pub fn new(threads: usize, progress: Progress, on_progress: OnProgress<'a>) -> Self {
        let threads = tercet_runtime::threads::resolve(threads);
        Self { threads, on_progress, progress, deadline: None }
    }

    /// Does one job on this thread, whatever the deadline.
    pub fn alone<T>(&mut self, job: impl FnOnce(Stop) -> Result<T, Error>) -> Result<T, Error> {
        job(&mut || (self.on_progress)(&self.progress).is_break())
    }

    /// The results of jobs `0..count`, in order, up to the first that `is_last` or the deadline.
    /// Of several errors, it is the first in that order that counts.
    pub fn map_until<T: Send>(
        &mut self,
        count: usize,
        job: Job<T>,
        is_last: &(dyn Fn(&T) -> bool + Sync),
    ) -> Result<Vec<T>, Error> {
        if self.is_past_deadline() {
            return Ok(Vec::new());
        }
        // Jobs from `end` on are not needed, and are stopped if they have begun.
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
        let stop = AtomicBool::new(false);
        let worker = |done: SyncSender<_>| loop {
            let index = next.fetch_add(1, SeqCst);
            let mut is_needless = || index >= end.load(SeqCst) || stop.load(SeqCst);
            if is_needless() {
                return;
            }
            let result = job(index, &mut is_needless);
            if !matches!(result, Err(Error::Cancelled)) {
                if result.as_ref().map_or(true, is_last) {
                    end.fetch_min(index + 1, SeqCst);
                }
                _ = done.send((index, result));
            }
        };
        let mut results: Vec<_> = (0..count).map(|_| None).collect();
        supervise(&stop, std::iter::repeat_n(worker, self.threads.min(count)), |inbox| {
            if let Some(refusal) = inbox.refusal {
                return Err(Error::Io(refusal));
            }
            for message in with_heartbeat(inbox.messages) {
                if let Some((index, result)) = message {
                    results[index] = Some(result);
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
        results.into_iter().take(end.into_inner()).map_while(|result| result).collect()
    }

    /// The results of jobs `0..count`, in order, up to the deadline.
    pub fn map<T: Send>(&mut self, count: usize, job: Job<T>) -> Result<Vec<T>, Error> {
        self.map_until(count, job, &|_| false)
    }

    /// Reports progress, and fails if the answer is to stop.
    pub fn report(&mut self) -> Result<(), Error> {
        (self.on_progress)(&self.progress).continue_value().ok_or(Error::Cancelled)
    }

    /// Sets the deadline so far from now.
    pub fn allow(&mut self, time: Duration) {
        self.deadline = Some(Instant::now() + time);
    }

    pub fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}
