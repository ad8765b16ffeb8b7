//! Jobs on several threads, while the calling thread reports their progress and can stop them.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc::SyncSender};

use tercet_runtime::supervise::{supervise, with_heartbeat};

use crate::Error;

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
    let helpers = other_tools.iter_mut().map(|tool| {
        let mut tick = tick;
        move |outcome: SyncSender<_>| _ = outcome.send(drain(tool, &mut tick))
    });
    supervise(&stop, helpers, |inbox| {
        let mut result = drain(own_tool, &mut tick_and_report);
        for outcome in with_heartbeat(inbox.messages) {
            match outcome {
                None => result = result.and_then(|()| tick_and_report(0)),
                Some(Ok(()) | Err(Error::Cancelled)) => {}
                Some(failure) => result = failure,
            }
        }
        result
    })
}
