//! Scoped threads, started for one job and joined at its end.
//!
//! A library's pool would outlive the call, and hang a forked process, which has none of its
//! threads. With ours a Python process may fork between two calls, and a small job pays nothing.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

/// The most threads that one job starts, whatever was asked for.
pub const MAX_THREADS: usize = 256;

/// The number of threads to use when the caller asked for `requested`; 0 means all cores.
pub fn resolve(requested: usize) -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    let threads = match requested {
        0 => *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get)),
        requested => requested,
    };
    threads.min(MAX_THREADS)
}

/// Applies `work` to each job on up to `threads` threads, and returns the results in job order.
///
/// The calling thread is one of the workers, so the jobs also get done when the system refuses to
/// start a thread. A job must therefore never wait for a later one.
pub fn map<Job: Send, Output: Send>(
    threads: usize,
    jobs: impl IntoIterator<Item = Job, IntoIter: ExactSizeIterator + Send>,
    work: impl Fn(Job) -> Output + Sync,
) -> Vec<Output> {
    let jobs = jobs.into_iter();
    let threads = threads.min(jobs.len());
    if threads <= 1 {
        return jobs.map(work).collect();
    }
    let queue = Mutex::new(jobs.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || -> Vec<(usize, Output)> {
        std::iter::from_fn(next).map(|(index, job)| (index, work(job))).collect()
    };
    let mut done = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, drain).ok())
            .collect();
        let mut done = drain();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, output)| output).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_jobs() {
        let squares: Vec<usize> = (0..100).map(|n| n * n).collect();
        for threads in [1, 2, 7, 200] {
            assert_eq!(map(threads, 0..100_usize, |n| n * n), squares);
        }
    }

    #[test]
    fn a_request_is_kept_up_to_the_limit() {
        assert!(resolve(0) >= 1);
        assert_eq!(resolve(3), 3);
        assert_eq!(resolve(usize::MAX), MAX_THREADS);
    }
}
