//! A queue of states in buckets of about a second or a metre (Dial 1969), which are not sorted within.
//!
//! Most lanes cost more than a bucket is wide, so few states are improved after they are taken. Those
//! come again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::bans::State;

const WIDTH: u64 = 1 << 10;
/// So many buckets from the present one on are kept in a ring. A heap holds the rest.
const RING: u64 = 1 << 10;

pub(crate) struct Queue {
    /// The number of the present bucket.
    present: u64,
    ring: Vec<Vec<State>>,
    in_ring: usize,
    later: BinaryHeap<Reverse<(u64, State)>>,
}

impl Queue {
    pub fn new() -> Self {
        let ring = vec![Vec::new(); RING as usize];
        Self { present: 0, ring, in_ring: 0, later: BinaryHeap::new() }
    }

    pub fn clear(&mut self) {
        self.ring.iter_mut().for_each(Vec::clear);
        self.later.clear();
        (self.present, self.in_ring) = (0, 0);
    }

    /// The label must not be below the last that [`Self::take`] gave.
    pub fn push(&mut self, label: u64, state: State) {
        let bucket = label / WIDTH;
        debug_assert!(bucket >= self.present);
        if bucket - self.present < RING {
            self.ring[(bucket % RING) as usize].push(state);
            self.in_ring += 1;
        } else {
            self.later.push(Reverse((label, state)));
        }
    }

    /// Puts the first bucket's states in place of `states`, and gives a label that none is below.
    pub fn take(&mut self, states: &mut Vec<State>) -> Option<u64> {
        if self.in_ring == 0 {
            self.present = self.later.peek()?.0.0 / WIDTH;
        }
        loop {
            while let Some(&Reverse((label, state))) = self.later.peek()
                && label / WIDTH == self.present
            {
                self.later.pop();
                self.push(label, state);
            }
            let bucket = &mut self.ring[(self.present % RING) as usize];
            if !bucket.is_empty() {
                states.clear();
                std::mem::swap(states, bucket);
                self.in_ring -= states.len();
                return Some(self.present * WIDTH);
            }
            self.present += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_buckets_come_in_the_order_of_a_sorted_list() {
        let (mut rng, mut queue, mut states) =
            (fastrand::Rng::with_seed(1), Queue::new(), Vec::new());
        let (mut plain, mut floor) = (Vec::new(), 0);
        for state in 0..20_000 {
            let most = 1 << rng.u32(..45);
            plain.push((floor + rng.u64(..most), state));
            queue.push(plain[plain.len() - 1].0, state);
            while !plain.is_empty() && rng.bool() {
                floor = queue.take(&mut states).unwrap();
                assert_eq!(Some(floor), plain.iter().map(|it| it.0 / WIDTH * WIDTH).min());
                states.sort_unstable();
                let first = plain.extract_if(.., |it| it.0 < floor + WIDTH).map(|it| it.1);
                assert_eq!(states, first.collect::<Vec<_>>());
            }
        }
    }
}
