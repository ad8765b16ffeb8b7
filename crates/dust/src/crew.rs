//! Jobs on several threads, while the calling thread reports their progress and can stop them.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crate::Error;

/// How often the calling thread reports once it only waits for the others.
const REPORT_EVERY: Duration = Duration::from_millis(20);

/// A job calls this often, with the work done since its last call, and ends on an error.
pub type Tick<'a> = &'a mut dyn FnMut(u64) -> Result<(), Error>;

/// Does each job, on one thread for each of the `tools`. The calling thread is one of them, and
/// alone calls `report`, with the work done so far.
pub fn work_through<Tool: Send, Job>(
    tools: &mut [Tool],
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Tool, Job, Tick<'_>) -> Result<(), Error> + Sync,
    report: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> Result<(), Error> {
    let Some((own_tool, other_tools)) = tools.split_first_mut() else { return Ok(()) };
    let (queue, done, stop) = (Mutex::new(jobs), AtomicU64::new(0), AtomicBool::new(false));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = |tool: &mut Tool, tick: Tick<'_>| {
        let result = std::iter::from_fn(next).try_for_each(|job| work(tool, job, tick));
        result.inspect_err(|_| stop.store(true, Relaxed))
    };
    let tick = |work| {
        done.fetch_add(work, Relaxed);
        if stop.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    };
    let mut tick_and_report = |work| {
        tick(work)?;
        if report(done.load(Relaxed)).is_break() {
            stop.store(true, Relaxed);
        }
        tick(0)
    };
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last helper ends.
        let (at_work, all_ended) = mpsc::channel::<()>();
        let start = |tool| {
            let (at_work, mut tick) = (at_work.clone(), tick);
            let help = move || {
                let _at_work = at_work;
                drain(tool, &mut tick)
            };
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = other_tools.iter_mut().filter_map(start).collect();
        drop(at_work);
        let mut result = drain(own_tool, &mut tick_and_report);
        while all_ended.recv_timeout(REPORT_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
            result = result.and_then(|()| tick_and_report(0));
        }
        for helper in helpers {
            match helper.join().unwrap_or_else(|panic| resume_unwind(panic)) {
                Ok(()) | Err(Error::Cancelled) => {}
                failure => result = failure,
            }
        }
        result
    })
}
