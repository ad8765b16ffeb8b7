//! Works on strips in several threads, and hands the results to the calling thread in order.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};

use tercet_runtime::supervise::{supervise, with_heartbeat};

/// Runs jobs until `claim` has no more or one of them fails.
///
/// Threads `claim` jobs one at a time, and `work` on them at once, each with its own `Scratch`.
/// The calling thread gets each output in `take`, in the order of the claims, and `None` now and
/// then while it waits. No more than about two outputs a thread are ever waiting.
pub(crate) fn run<Scratch: Default, Job, Output: Send, E: Send>(
    threads: usize,
    claim: impl FnMut(&mut Scratch) -> Option<Job> + Send,
    work: impl Fn(Job, &mut Scratch) -> Result<Output, E> + Sync,
    mut take: impl FnMut(Option<Output>) -> Result<(), E>,
) -> Result<(), E> {
    let claim = Mutex::new(claim);
    // Each job posts a mailbox for its output as it is claimed, so the mailboxes are in order.
    let serve = |mailboxes: SyncSender<Receiver<Result<Output, E>>>| -> Option<()> {
        let mut scratch = Scratch::default();
        loop {
            let (sender, mailbox) = mpsc::sync_channel(1);
            let mut claim = claim.lock().ok()?;
            mailboxes.send(mailbox).ok()?;
            let job = claim(&mut scratch)?;
            drop(claim);
            sender.send(work(job, &mut scratch)).ok()?;
        }
    };
    if threads > 1 {
        let workers = std::iter::repeat_n(|mailboxes| _ = serve(mailboxes), threads);
        let outcome = supervise(&false.into(), workers, |inbox| {
            (inbox.started > 0).then(|| collect(inbox.messages, &mut take))
        });
        if let Some(outcome) = outcome {
            return outcome;
        }
    }
    let mut claim = claim.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
    let mut scratch = Scratch::default();
    while let Some(job) = claim(&mut scratch) {
        take(Some(work(job, &mut scratch)?))?;
    }
    Ok(())
}

/// Returning drops the mailboxes, which tells the threads to stop.
fn collect<Output, E>(
    mailboxes: Receiver<Receiver<Result<Output, E>>>,
    mut take: impl FnMut(Option<Output>) -> Result<(), E>,
) -> Result<(), E> {
    'jobs: for mailbox in mailboxes {
        for output in with_heartbeat(mailbox) {
            let is_done = output.is_some();
            take(output.transpose()?)?;
            if is_done {
                continue 'jobs;
            }
        }
        // There was no job left, or its thread panicked, which `supervise` passes on.
        break;
    }
    Ok(())
}
