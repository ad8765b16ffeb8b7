//! Decides whether the search or the proof works next, from the work that each has had.
//!
//! Work is counted in units of about a microsecond, never timed, so the turns are the same in
//! every run. The search goes first, and on for as long as it keeps gaining. Beyond that, the larger
//! the problem, the less likely a proof, and the more of the time the search gets.

use std::ops::RangeInclusive;

/// A turn is an eighth of the work so far, within these limits.
const TURN: RangeInclusive<u64> = 200..=100_000;
/// All threads wait for the last stride of the proof, so on several a turn may last for this many
/// for each branch that a thread has, up to the second number.
const STRIDES_PER_BRANCH: u64 = 4;
const MOST_STRIDES: u64 = 24;
/// A shorter turn does not pay for starting a thread.
const TURN_FOR_THREADS: u64 = 1000;
/// The search's head start for each pair of nodes, and the most that it can be.
const HEAD_START: f64 = 0.1;
const LONGEST_HEAD_START: f64 = 10_000.0;
/// The search goes on until it has had this many times the work that its last gain took.
const PERSISTENCE: f64 = 1.5;
/// With this many nodes, it then gets as much as the proof; the share grows with their square.
const EVEN_SHARES: f64 = 500.0;
/// The least and the most that the search gets for each unit of the proof.
const LEAST_SHARE: f64 = 0.1;
const MOST_SHARE: f64 = 4.0;
/// Past this much work for each pair of nodes the search seldom gains, and its share falls to this.
const SPENT: f64 = 12.0;
const LAST_SHARE: f64 = 0.03;
/// A proof that is not done at once hints at a hard problem, whose best tour may still be unfound.
/// So the search also matches the proof's work within this range.
const MATCHED: RangeInclusive<u64> = 100_000..=2_000_000;

#[derive(Default)]
pub(crate) struct Schedule {
    nodes: f64,
    threads: usize,
    search: u64,
    proof: u64,
    /// The work of the search when it last found a shorter tour.
    search_at_last_gain: u64,
    elapsed: u64,
}

/// `work` units on each thread. Either side may have no thread.
pub(crate) struct Turn {
    pub work: u64,
    pub search_threads: usize,
    pub proof_threads: usize,
}

impl Schedule {
    pub(crate) fn new(nodes: usize, threads: usize) -> Self {
        Self { nodes: nodes as f64, threads, ..Self::default() }
    }

    /// The next turn, which is entered as done. The proof can keep `most_for_proof` threads busy,
    /// and works in steps of about `stride`.
    pub(crate) fn next(&mut self, most_for_proof: usize, stride: u64) -> Turn {
        let branches = (most_for_proof / self.threads).max(1) as u64;
        let strides = branches.saturating_mul(STRIDES_PER_BRANCH).min(MOST_STRIDES);
        let longest = if self.threads > 1 { strides * stride } else { 0 };
        let work = (self.elapsed / 8).clamp(*TURN.start(), longest.max(*TURN.end()));
        let threads = if work >= TURN_FOR_THREADS { self.threads } else { 1 };
        let (search, proof) = (self.search as f64, self.proof as f64);
        let head_start = (HEAD_START * self.nodes.powi(2)).min(LONGEST_HEAD_START);
        let share = (self.nodes / EVEN_SHARES).powi(2).clamp(LEAST_SHARE, MOST_SHARE);
        let matched = (self.proof.clamp(*MATCHED.start(), *MATCHED.end()) - MATCHED.start()) as f64;
        let earned = PERSISTENCE * self.search_at_last_gain as f64 + matched.max(share * proof);
        let due = earned.min(matched.max(SPENT * self.nodes.powi(2)) + LAST_SHARE * proof);
        let keeps_a_thread = threads > 1 && (share <= 1.0 || threads as f64 > MOST_SHARE);
        let is_proofs_turn = search >= head_start + due.min(MOST_SHARE * proof);
        let wanted = if is_proofs_turn { threads } else { usize::from(keeps_a_thread) };
        let proof_threads = wanted.min(most_for_proof);
        let turn = Turn { work, search_threads: threads - proof_threads, proof_threads };
        self.search += work * turn.search_threads as u64;
        self.proof += work * proof_threads as u64;
        self.elapsed += work;
        turn
    }

    /// Takes note that the search has found a shorter tour.
    pub(crate) fn note_gain(&mut self) {
        self.search_at_last_gain = self.search;
    }

    /// The work that the proof has had.
    pub(crate) fn proof_work(&self) -> u64 {
        self.proof
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The search's part of the work after `seconds`, if it never gains.
    fn part_of_search(nodes: usize, threads: usize, seconds: f64) -> f64 {
        let mut schedule = Schedule::new(nodes, threads);
        while (schedule.elapsed as f64) < seconds * 1e6 {
            let turn = schedule.next(usize::MAX, 0);
            assert!((1..=threads).contains(&(turn.search_threads + turn.proof_threads)));
        }
        schedule.search as f64 / (schedule.search + schedule.proof) as f64
    }

    #[test]
    fn small_problems_go_to_the_proof_and_large_or_hard_ones_to_the_search() {
        for threads in [1, 2, 8] {
            assert!(part_of_search(100, threads, 0.01) < 0.5);
            assert!((0.35..0.6).contains(&part_of_search(200, threads, 2.0 / threads as f64)));
            assert!(part_of_search(200, threads, 60.0) < 0.15);
            assert!(part_of_search(500, threads, 120.0) < 0.15);
            assert!((0.75..0.85).contains(&part_of_search(5000, threads, 30.0)));
        }
    }
}
