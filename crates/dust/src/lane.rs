//! The integer types that hold amounts, and the loops that move amounts between them.
//!
//! If M is the largest amount, no cell ever exceeds max(M, 5⌊M/5⌋ + 3). The largest value of each
//! type is a multiple of 5, so a lane is safe for every amount but that one.

use bytemuck::Pod;
use fearless_simd::SimdIntElement;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

/// The least amount that spreads.
pub const SPREADS: u32 = 5;

/// An unsigned integer that holds one cell. Vector arithmetic wraps: only results must fit.
pub trait Lane: SimdIntElement + Pod + Ord + Send + Sync + Into<u32> {
    /// The largest amount that can never grow out of this lane.
    const LIMIT: u32;

    fn truncate(amount: u32) -> Self;

    /// What each of these cells gives to each neighbour.
    fn shares<S: Simd>(cells: Self::Native<S>) -> Self::Native<S>;

    /// The same for amounts up to [`SMALL_LIMIT`], where a lane may have a shorter way.
    #[inline(always)]
    fn small_shares<S: Simd>(cells: Self::Native<S>) -> Self::Native<S> {
        Self::shares(cells)
    }

    #[inline(always)]
    fn times_four<S: Simd>(shares: Self::Native<S>) -> Self::Native<S> {
        shares << 2
    }
}

/// Amounts up to this never grow past it, and [`FIFTH`] divides them exactly.
pub const SMALL_LIMIT: u32 = 16_383;

/// 2^16 / 5, rounded up: exact for a small word, and for one byte in either half of a word.
const FIFTH: u16 = 13_108;

impl Lane for u8 {
    const LIMIT: u32 = u8::MAX as u32 - 1;

    #[inline(always)]
    fn truncate(amount: u32) -> Self {
        amount as Self
    }

    /// Bytes have no multiply, so the low and the high byte of each pair go through that of words.
    #[inline(always)]
    fn shares<S: Simd>(cells: S::u8s) -> S::u8s {
        const HIGH_BYTE: u16 = 0xFF00;
        let pairs: S::u16s = cells.bitcast();
        let low = times_fraction::<S>(pairs & !HIGH_BYTE, FIFTH);
        let high = times_fraction::<S>(pairs & HIGH_BYTE, FIFTH) & HIGH_BYTE;
        (low | high).bitcast()
    }

    /// Bytes have no shift either. Four shares fit a byte, so that of words carries nothing over.
    #[inline(always)]
    fn times_four<S: Simd>(shares: S::u8s) -> S::u8s {
        (shares.bitcast::<S::u16s>() << 2).bitcast()
    }
}

impl Lane for u16 {
    const LIMIT: u32 = u16::MAX as u32 - 1;

    #[inline(always)]
    fn truncate(amount: u32) -> Self {
        amount as Self
    }

    #[inline(always)]
    fn shares<S: Simd>(cells: S::u16s) -> S::u16s {
        /// 2^16 * 4 / 5, rounded up: exact for every word.
        const FOUR_FIFTHS: u16 = 52_429;
        times_fraction::<S>(cells, FOUR_FIFTHS) >> 2
    }

    #[inline(always)]
    fn small_shares<S: Simd>(cells: S::u16s) -> S::u16s {
        times_fraction::<S>(cells, FIFTH)
    }
}

impl Lane for u32 {
    const LIMIT: u32 = u32::MAX - 1;

    #[inline(always)]
    fn truncate(amount: u32) -> Self {
        amount
    }

    #[inline(always)]
    fn shares<S: Simd>(cells: S::u32s) -> S::u32s {
        S::u32s::from_fn(
            cells.token(),
            #[inline(always)]
            |lane| cells[lane] / 5,
        )
    }
}

/// Each word times `fraction` / 2^16, rounded down: one instruction on x86.
#[inline(always)]
fn times_fraction<S: Simd>(words: S::u16s, fraction: u16) -> S::u16s {
    // Lane by lane, since `widening_mul` leaves two needless shuffles in the loop on bytes.
    S::u16s::from_fn(
        words.token(),
        #[inline(always)]
        |lane| ((u32::from(words[lane]) * u32::from(fraction)) >> 16) as u16,
    )
}

/// A lane, chosen at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    #[default]
    U8,
    U16,
    U32,
}

impl Width {
    /// The narrowest lane that is safe for amounts up to `largest`.
    pub fn holding(largest: u32) -> Self {
        match largest {
            _ if largest <= u8::LIMIT => Self::U8,
            _ if largest <= u16::LIMIT => Self::U16,
            _ => Self::U32,
        }
    }
}

/// Evaluates `$body` with `$lane` as the type that `$width` names.
macro_rules! with_lane {
    ($width:expr, $lane:ident => $body:expr) => {
        match $width {
            $crate::lane::Width::U8 => {
                type $lane = u8;
                $body
            }
            $crate::lane::Width::U16 => {
                type $lane = u16;
                $body
            }
            $crate::lane::Width::U32 => {
                type $lane = u32;
                $body
            }
        }
    };
}
pub(crate) use with_lane;

/// The least and the largest of some amounts.
#[simd]
pub fn extremes<S: Simd, L: Lane>(_: S, amounts: &[L]) -> (u32, u32) {
    let (mut least, mut largest) = (L::truncate(u32::MAX), L::truncate(0));
    for &amount in amounts {
        least = Ord::min(least, amount);
        largest = Ord::max(largest, amount);
    }
    (least.into(), largest.into())
}

/// Copies amounts into another lane, and adds `offset` to each, wrapping.
#[simd]
pub fn convert<S: Simd, A: Lane, B: Lane>(_: S, from: &[A], to: &mut [B], offset: u32) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = B::truncate(offset.wrapping_add(from.into()));
    }
}
