//! The endless, seeded sequence of a puzzle's cases.

use fastrand::Rng;

use super::{Cases, Kind};

/// Case `number` of a check.
pub fn case<P: Cases>(seed: u64, number: usize) -> P {
    let (kind, turn) = kind_of::<P>(number);
    (kind.make)(&mut rng_for(seed, number), turn)
}

/// The kind of case `number`, and which of that kind it is.
pub fn kind_of<P: Cases>(number: usize) -> (&'static Kind<P>, usize) {
    let (mut index, mut turn) = (0, number);
    while index + 1 < P::KINDS.len() && turn >= P::KINDS[index].count {
        turn -= P::KINDS[index].count;
        index += 1;
    }
    (&P::KINDS[index], turn)
}

/// Case `number` of one kind. The seed also picks the turn to start from.
pub fn sample<P>(kind: &Kind<P>, seed: u64, number: usize) -> P {
    let turn = (seed % kind.count as u64) as usize + number;
    (kind.make)(&mut rng_for(seed, number), turn % kind.count)
}

fn rng_for(seed: u64, number: usize) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!(number as u64)).u64(..))
}
