//! Every way for supervised work to end. A fault here shows as a test that hangs or fails.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::SyncSender;
use std::{iter, thread};

use tercet_runtime::supervise::{supervise, with_heartbeat};

fn wait_for(flag: &AtomicBool) {
    while !flag.load(Relaxed) {
        thread::yield_now();
    }
}

#[test]
fn every_message_reaches_the_calling_thread_from_another() {
    let caller = thread::current().id();
    for count in [0, 1, 7] {
        let workers = (0..count).map(|worker| {
            move |out: SyncSender<usize>| {
                assert_ne!(thread::current().id(), caller);
                (0..100).for_each(|step| out.send(100 * worker + step).unwrap());
            }
        });
        let mut received: Vec<usize> = supervise(&false.into(), workers, |inbox| {
            assert_eq!((thread::current().id(), inbox.started), (caller, count));
            with_heartbeat(inbox.messages).flatten().collect()
        });
        received.sort_unstable();
        assert!(received.into_iter().eq(0..100 * count));
    }
}

#[test]
fn silent_work_has_a_heartbeat_and_can_be_cancelled_for_its_result() {
    let stop = AtomicBool::new(false);
    let worker = |out: SyncSender<&str>| {
        wait_for(&stop);
        out.send("so far").unwrap();
    };
    supervise(&stop, iter::once(worker), |inbox| {
        let mut events = with_heartbeat(inbox.messages);
        assert_eq!([events.next(), events.next()], [Some(None); 2]);
        stop.store(true, Relaxed);
        assert!(events.flatten().eq(["so far"]));
    });
}

#[test]
fn leaving_early_ends_workers_that_poll_or_wait_to_send() {
    let (stop, sent) = (AtomicBool::new(false), AtomicUsize::new(0));
    let worker = |out: SyncSender<()>| {
        while out.send(()).is_ok() {
            sent.fetch_add(1, Relaxed);
        }
        wait_for(&stop);
    };
    supervise(&stop, iter::repeat_n(worker, 3), |_inbox| {
        while sent.load(Relaxed) < 6 {
            thread::yield_now();
        }
    });
    assert_eq!(sent.into_inner(), 6);
}

#[test]
fn a_panic_on_either_side_reaches_the_caller() {
    for side in ["worker", "supervisor"] {
        let stop = AtomicBool::new(false);
        let worker = |_: SyncSender<()>| match side {
            "worker" => panic!("worker"),
            _ => wait_for(&stop),
        };
        let supervisor = |_| {
            if side == "supervisor" {
                panic!("supervisor");
            }
        };
        let run = AssertUnwindSafe(|| supervise(&stop, iter::once(worker), supervisor));
        assert_eq!(catch_unwind(run).unwrap_err().downcast_ref(), Some(&side));
    }
}

/// Runs itself again, in a process whose threads ask for more stack than there are addresses.
#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn the_supervisor_is_told_of_refused_threads() {
    let vast = (1_u64 << 60).to_string();
    if std::env::var("RUST_MIN_STACK").as_ref() != Ok(&vast) {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.arg("refused_threads").env("RUST_MIN_STACK", vast).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains("ok. 1 passed"), "{output:?}");
    }
    let worker = |out: SyncSender<()>| out.send(()).unwrap();
    supervise(&false.into(), iter::repeat_n(worker, 2), |inbox| {
        assert!(inbox.started == 0 && inbox.refusal.is_some());
        assert_eq!(with_heartbeat(inbox.messages).count(), 0);
    });
}
