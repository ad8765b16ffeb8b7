//! One run of a process: started in a group of its own, watched, and ended with that whole group.

use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Resource, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, waitid,
};
use wait4::Wait4;

use super::run::{Ending, Launch, Limits, MEGABYTE, Run, Stop};
use super::usage::{self, Monitor};
use crate::Error;

/// So much is kept of each end of standard error.
const KEPT_ERRORS: usize = 16 << 10;
const SHORTEST_NAP: Duration = Duration::from_micros(50);
const LONGEST_NAP: Duration = Duration::from_millis(10);

/// Sets the stack size and, in case tercet itself is killed, a last limit on CPU time.
const LAUNCHER: &str = r#"{ ulimit -c 0; ulimit -t "$1"; ulimit -s "$2"; } 2>/dev/null
shift 2; exec "$@""#;

pub(super) fn run(launch: &Launch, input: &str, limits: Limits, stop: Stop) -> Result<Run, Error> {
    let stack = stack_size(limits);
    let mut run = run_with_stack(launch, input, limits, stack, stop)?;
    // A full stack and a wild index end alike, but only with the stack does the memory follow its
    // size. Large frames leave some of its pages untouched.
    if is_memory_fault(run.ending) && run.memory >= stack / 2 {
        let cramped = run_with_stack(launch, input, limits, stack / 4, stop)?;
        if is_memory_fault(cramped.ending) && cramped.memory + stack / 4 <= run.memory {
            run.ending = Ending::StackOverflow;
        }
    }
    Ok(run)
}

fn run_with_stack(
    launch: &Launch,
    input: &str,
    limits: Limits,
    stack: u64,
    stop: Stop,
) -> Result<Run, Error> {
    let mut child = start(launch, input, limits, stack)?;
    let group = Pid::from_child(&child);
    let mut streams = Streams::of(&mut child, launch, limits);
    let mut monitor = Monitor::new(group);
    let stopped = watch(group, &mut streams, &mut monitor, limits, stop);
    // The leader is not yet reaped, so the group's number cannot have passed to another. Both
    // calls fail if there is nobody left to end.
    let _ = kill_process_group(group, Signal::KILL);
    let _ = child.kill();
    let reaped = child.wait4()?;
    let stopped = stopped?;
    streams.drain()?;

    // The system counts what tercet held at the start towards the child's peak.
    let reported = Some(reaped.rusage.maxrss).filter(|&peak| peak > usage::own_peak() + MEGABYTE);
    let memory = monitor.memory.max(reported.unwrap_or(0));
    let flooded = streams.is_flooded().then_some(Ending::Flooded);
    Ok(Run {
        ending: stopped.or(flooded).unwrap_or_else(|| ending(reaped.status)),
        output: String::from_utf8_lossy(&streams.output).into_owned(),
        errors: String::from_utf8_lossy(&streams.errors).into_owned(),
        time: monitor.time.max(reaped.rusage.utime + reaped.rusage.stime),
        memory,
    })
}

fn start(launch: &Launch, input: &str, limits: Limits, stack: u64) -> io::Result<Child> {
    // A file, as on a judge: it can be mapped or opened again, and need not be read at all.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut command = Command::new("/bin/sh");
    command.args(["-c", LAUNCHER, "sh"]);
    command.args([2 * limits.time.as_secs() + 5, stack >> 10].map(|n| n.to_string()));
    command.args(&launch.command).env("ONLINE_JUDGE", "1").process_group(0);
    command.envs(launch.environment.iter().cloned());
    if let Some(folder) = &launch.folder {
        command.current_dir(folder).env("TMPDIR", folder);
    }
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// Generous, as on a judge, yet below the memory limit so that endless recursion shows as a crash.
/// The system may allow less: macOS stops at 64 MB.
fn stack_size(limits: Limits) -> u64 {
    let allowed = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
    (limits.memory / 8 * 7).clamp(32 * MEGABYTE, 256 * MEGABYTE).min(allowed)
}

/// Returns once the leader has ended, or with the reason to stop it.
fn watch(
    leader: Pid,
    streams: &mut Streams,
    monitor: &mut Monitor,
    limits: Limits,
    stop: Stop,
) -> Result<Option<Ending>, Error> {
    // Waiting for a busy machine is not idling, so only the far backstop can hit a starved program.
    let longest_idling = 2 * limits.time + Duration::from_secs(2);
    let backstop = Instant::now() + 20 * limits.time + Duration::from_secs(30);
    let mut nap = SHORTEST_NAP;
    loop {
        let was_active = streams.read(nap)?;
        nap = if was_active { SHORTEST_NAP } else { LONGEST_NAP.min(2 * nap) };
        let unreaped = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if waitid(WaitId::Pid(leader), unreaped).map_err(io::Error::from)?.is_some() {
            return Ok(None);
        }
        if stop() {
            return Err(Error::Cancelled);
        }
        monitor.update();
        if streams.is_flooded() {
            return Ok(Some(Ending::Flooded));
        }
        if monitor.time > limits.time || monitor.memory > limits.memory {
            return Ok(Some(Ending::OverLimit));
        }
        if monitor.idling > longest_idling || Instant::now() > backstop {
            return Ok(Some(Ending::Stalled));
        }
    }
}

fn ending(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Finished,
        Some(code) => Ending::Failed(code),
        None => Ending::Signalled(status.signal().unwrap_or(0)),
    }
}

fn is_memory_fault(ending: Ending) -> bool {
    [Signal::SEGV, Signal::BUS].map(|signal| Ending::Signalled(signal.as_raw())).contains(&ending)
}

/// Standard output and standard error.
struct Streams {
    pipes: [Option<io::PipeReader>; 2],
    output: Vec<u8>,
    errors: Vec<u8>,
    are_joined: bool,
    most_output: usize,
}

impl Streams {
    fn of(child: &mut Child, launch: &Launch, limits: Limits) -> Self {
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Self {
            pipes: pipes.map(|pipe| pipe.map(Into::into)),
            output: Vec::new(),
            errors: Vec::new(),
            are_joined: launch.joins_streams,
            most_output: limits.output,
        }
    }

    fn is_flooded(&self) -> bool {
        self.output.len() > self.most_output
    }

    /// Reads what the pipes still hold. A child that left the group may keep them open for ever.
    fn drain(&mut self) -> io::Result<()> {
        const MOST_READS: usize = 32;
        for _ in 0..MOST_READS {
            if !self.read(Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }

    /// Waits up to `patience` for either pipe, and tells whether one had bytes or closed.
    fn read(&mut self, patience: Duration) -> io::Result<bool> {
        let ready = self.ready(patience)?;
        let mut buffer = [0; 1 << 16];
        for &index in &ready {
            let Some(pipe) = &mut self.pipes[index] else { continue };
            match pipe.read(&mut buffer)? {
                0 => self.pipes[index] = None,
                length if index == 0 || self.are_joined => self.output.extend(&buffer[..length]),
                length => self.errors.extend(&buffer[..length]),
            }
        }
        if self.errors.len() > 2 * KEPT_ERRORS {
            self.errors.drain(KEPT_ERRORS..self.errors.len() - KEPT_ERRORS);
        }
        Ok(!ready.is_empty())
    }

    /// The indexes of the pipes that can be read without blocking.
    fn ready(&self, patience: Duration) -> io::Result<Vec<usize>> {
        let open = self.pipes.iter().enumerate();
        let (indexes, mut polled): (Vec<_>, Vec<_>) = open
            .filter_map(|(index, pipe)| Some((index, PollFd::new(pipe.as_ref()?, PollFlags::IN))))
            .unzip();
        match poll(&mut polled, Timespec::try_from(patience).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let answers = indexes.into_iter().zip(polled);
        Ok(answers.filter(|(_, pipe)| !pipe.revents().is_empty()).map(|(index, _)| index).collect())
    }
}
