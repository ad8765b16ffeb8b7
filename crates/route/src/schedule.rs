//! Decides whether the search or the proof works next, from the work that each has had.
//!
//! Work is counted in units of about a microsecond, never timed, so the turns are the same in
//! every run. The search goes first, and on for as long as it keeps gaining. Beyond that, the larger
//! the problem, the less likely a proof, and the more of the time the search gets.

use std::ops::RangeInclusive;

/// A turn is an eighth of the work so far, within these limits.
const TURN: RangeInclusive<u64> = 200..=100_000;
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
        Self {
            nodes: nodes as f64,
            threads,
            search: 0,
            proof: 0,
            search_at_last_gain: 0,
            elapsed: 0,
        }
    }

    /// The next turn, which is entered as done. The proof can keep `most_for_proof` threads busy.
    pub(crate) fn next(&mut self, most_for_proof: usize) -> Turn {
        let work = (self.elapsed / 8).clamp(*TURN.start(), *TURN.end());
        let threads = if work >= TURN_FOR_THREADS { self.threads } else { 1 };
        let (search, proof) = (self.search as f64, self.proof as f64);
        let head_start = (HEAD_START * self.nodes.powi(2)).min(LONGEST_HEAD_START);
        let share = (self.nodes / EVEN_SHARES).powi(2).clamp(LEAST_SHARE, MOST_SHARE);
        let due =
            (PERSISTENCE * self.search_at_last_gain as f64 + share * proof).min(MOST_SHARE * proof);
        let wanted = match search >= head_start + due {
            true => threads,
            false => usize::from(threads > 1 && (share <= 1.0 || threads as f64 > MOST_SHARE)),
        };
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
