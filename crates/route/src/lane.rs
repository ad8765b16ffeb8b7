//! The integer types that the vector loops run on. Narrower ones fit more to a vector.

use crate::NO_ROAD;

/// A cost in a vector lane.
pub(crate) trait Lane: Copy + Ord + Send + Sync {
    /// Stands for "no way". Two of them still add up without overflow.
    const FAR: Self;

    /// `cost`, or `FAR` if it is that large.
    fn narrow(cost: u64) -> Self;

    /// The cost, or [`NO_ROAD`] for `FAR`.
    fn widen(self) -> u64;

    fn plus(self, other: Self) -> Self;

    /// Whether `cost` is below `FAR`.
    fn holds(cost: u64) -> bool {
        Self::narrow(cost) < Self::FAR
    }
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const FAR: Self = Self::MAX / 2;

            #[inline(always)]
            fn narrow(cost: u64) -> Self {
                cost.min(Self::FAR as u64) as Self
            }

            #[inline(always)]
            fn widen(self) -> u64 {
                if self >= Self::FAR { NO_ROAD } else { self as u64 }
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}

// AVX2 compares 64-bit lanes only as signed.
lanes!(u16, u32, i64);

/// Lowers each of `best` to `first + onward`: the step of both Floyd–Warshall and the subset programme.
#[inline(always)]
pub(crate) fn relax<T: Lane, const N: usize>(best: &mut [T; N], first: T, onward: &[T; N]) {
    for (best, &onward) in best.iter_mut().zip(onward) {
        *best = (*best).min(first.plus(onward));
    }
}
