//! Workers on threads of their own, while the calling thread reports progress and can cancel.
//!
//! A caller's callback must stay on the calling thread, since only there does Python see signals.
//! So that thread reads what the workers send, and wakes now and then however long they are silent.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;
use std::{io, thread};

/// The longest that the calling thread waits between two reports.
const HEARTBEAT: Duration = Duration::from_millis(25);

/// What the calling thread has of the workers.
pub struct Inbox<Message> {
    /// What they send. It closes once all have ended.
    pub messages: Receiver<Message>,
    /// How many were started.
    pub started: usize,
    /// Why the system refused a thread to the others, which are dropped without being run.
    pub refusal: Option<io::Error>,
}

/// Starts each of `workers` on a [scoped thread](crate::threads), and runs `supervisor` on this one.
///
/// Once the supervisor returns or panics, `stop` is set and sending fails: workers must end soon
/// after either. They are then joined, and a panic in one goes on in the caller. Sending waits
/// while two messages for each worker are unread.
pub fn supervise<Message: Send, T>(
    stop: &AtomicBool,
    workers: impl ExactSizeIterator<Item: FnOnce(SyncSender<Message>) + Send>,
    supervisor: impl FnOnce(Inbox<Message>) -> T,
) -> T {
    thread::scope(|scope| {
        let stop_workers = SetOnDrop(stop);
        let (sender, messages) = mpsc::sync_channel(2 * workers.len());
        let (mut threads, mut refusal) = (Vec::new(), None);
        for worker in workers {
            let sender = sender.clone();
            match thread::Builder::new().spawn_scoped(scope, move || worker(sender)) {
                Ok(thread) => threads.push(thread),
                Err(error) => refusal = Some(error),
            }
        }
        drop(sender);
        let outcome = supervisor(Inbox { messages, started: threads.len(), refusal });
        drop(stop_workers);
        for thread in threads {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        outcome
    })
}

/// Each message until the channel closes, and a `None` for every 25 ms without one.
pub fn with_heartbeat<T>(messages: Receiver<T>) -> impl Iterator<Item = Option<T>> {
    std::iter::from_fn(move || match messages.recv_timeout(HEARTBEAT) {
        Err(RecvTimeoutError::Disconnected) => None,
        received => Some(received.ok()),
    })
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
