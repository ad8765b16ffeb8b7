//! The CPU time and memory of a running process group.
//!
//! Memory is judged by resident size, and so by looking: under a limit on address space, Java and
//! Node would not start.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::Pid;

const HAS_PROC: bool = cfg!(any(target_os = "linux", target_os = "android"));
const BETWEEN_LOOKS: Duration = Duration::from_millis(if HAS_PROC { 10 } else { 100 });
/// Finding the members means reading about every process of the machine.
const LOOKS_PER_CENSUS: u32 = 20;

/// Keeps the highest figures seen of one group.
pub struct Monitor {
    group: u32,
    members: Vec<u32>,
    looks: u32,
    last_look: Instant,
    pub time: Duration,
    pub memory: u64,
    /// The time in which no thread wanted to run.
    pub idling: Duration,
}

/// One process at one moment.
#[derive(Debug)]
struct Usage {
    time: Duration,
    memory: u64,
    is_busy: bool,
}

impl Monitor {
    pub fn new(leader: Pid) -> Self {
        let group = leader.as_raw_nonzero().get().unsigned_abs();
        let (time, idling, last_look) = (Duration::ZERO, Duration::ZERO, Instant::now());
        Self { group, members: vec![group], looks: 0, last_look, time, memory: 0, idling }
    }

    /// Looks again, if it is time to.
    pub fn update(&mut self) {
        let waited = self.last_look.elapsed();
        if waited < BETWEEN_LOOKS {
            return;
        }
        self.last_look = Instant::now();
        let members = if HAS_PROC { self.look_in_proc() } else { ask_ps(self.group) };
        self.time = self.time.max(members.iter().map(|member| member.time).sum());
        self.memory = self.memory.max(members.iter().map(|member| member.memory).sum());
        if !members.is_empty() && !members.iter().any(|member| member.is_busy) {
            // A long gap means that tercet itself was suspended or starved.
            self.idling += waited.min(4 * BETWEEN_LOOKS);
        }
    }

    fn look_in_proc(&mut self) -> Vec<Usage> {
        self.looks += 1;
        if self.looks.is_multiple_of(LOOKS_PER_CENSUS) {
            let is_member = |id: &u32| {
                Stat::read(&id.to_string())
                    .is_some_and(|stat| stat.number(GROUP) == u64::from(self.group))
            };
            self.members = numbered_entries("/proc").filter(is_member).collect();
        }
        self.members.iter().filter_map(|&id| read_proc(id)).collect()
    }
}

/// The most memory that this process has held, in bytes; 0 where children do not inherit that.
pub fn own_peak() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok()).unwrap_or(0) << 10
}

// Fields of `/proc/ID/stat`, numbered as in proc(5).
const STATE: usize = 3;
const GROUP: usize = 5;
/// User and system time, of the process and of the children it has waited for.
const TICKS: [usize; 4] = [14, 15, 16, 17];
const RESIDENT_PAGES: usize = 24;

/// The fields from the state on. The name before them may hold spaces and brackets.
struct Stat(String);

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{folder}/stat")).ok()?;
        Some(Self(String::from_utf8_lossy(&bytes).rsplit_once(") ")?.1.to_owned()))
    }

    fn number(&self, field: usize) -> u64 {
        self.0.split(' ').nth(field - STATE).and_then(|text| text.parse().ok()).unwrap_or(0)
    }
}

fn read_proc(id: u32) -> Option<Usage> {
    let stat = Stat::read(&id.to_string())?;
    let ticks: u64 = TICKS.map(|field| stat.number(field)).iter().sum();
    let mut threads = numbered_entries(&format!("/proc/{id}/task"))
        .filter_map(|thread| Stat::read(&format!("{id}/task/{thread}")));
    Some(Usage {
        time: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory: stat.number(RESIDENT_PAGES) * rustix::param::page_size() as u64,
        is_busy: threads.any(|thread| is_busy(&thread.0)),
    })
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Whether a state means running, ready to run, or waiting for a disk.
fn is_busy(state: &str) -> bool {
    state.starts_with(['R', 'D', 'U'])
}

/// The members of `group`, on a system with no `/proc`.
fn ask_ps(group: u32) -> Vec<Usage> {
    let columns = ["-o", "pgid=", "-o", "rss=", "-o", "time=", "-o", "state="];
    let listing = Command::new("ps").arg("-A").args(columns).output();
    let listing = listing.map(|listing| listing.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing).lines().filter_map(|line| parse_ps(line, group)).collect()
}

fn parse_ps(line: &str, group: u32) -> Option<Usage> {
    let [its_group, kilobytes, clock, state] = line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let mut parts = clock.split(':').map(|part| part.parse::<f64>().ok());
    let seconds = parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part?))?;
    (its_group.parse() == Ok(group)).then_some(Usage {
        time: Duration::try_from_secs_f64(seconds).ok()?,
        memory: kilobytes.parse::<u64>().ok()? << 10,
        is_busy: is_busy(state),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_ps_is_read() {
        let usage = parse_ps("  412  2048   1:02.50 R+", 412).unwrap();
        assert_eq!((usage.time.as_millis(), usage.memory, usage.is_busy), (62_500, 2 << 20, true));
        assert!(!parse_ps("412 2048 00:00:01 S", 412).unwrap().is_busy);
        assert!(parse_ps("413 2048 0:00.01 R", 412).is_none());
    }
}
