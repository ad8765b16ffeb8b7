//! Streams that close or fill up, and Ctrl-C.

use std::io::Write;

use crate::support::{Outcome, Sandbox};

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("islands").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"1 1\n1\n").unwrap();
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "1 1\n1\n");
    let full = std::fs::File::create("/dev/full").unwrap();
    let outcome = Outcome::from(sandbox.command("islands map.txt").stdout(full).output().unwrap());
    outcome.refused("standard output: cannot write to it: No space left");
}

#[test]
fn a_message_never_passes_on_control_codes() {
    let outcome = Sandbox::new().pipe("route", "2 0\n0 \x1b[2J\n1 0\n");
    assert!(!outcome.stderr.contains('\x1b'));
    outcome.refused("\\u{1b}[2J");
}
