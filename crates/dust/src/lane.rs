//! The integer types that hold amounts, and the loops that move amounts between them.
//!
//! If M is the largest amount, no cell ever exceeds max(M, 5⌊M/5⌋ + 3). The largest value of each
//! type is a multiple of 5, so a lane is safe for every amount but that one.

use bytemuck::Pod;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

/// The least amount that spreads.
pub const SPREADS: u32 = 5;

/// An unsigned integer that holds one cell. Its arithmetic wraps: only results must fit.
pub trait Lane: Pod + Ord + Send + Sync + Into<u32> {
    /// The largest amount that can never grow out of this lane.
    const LIMIT: u32;

    fn truncate(amount: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// What a cell gives to each neighbour.
    fn share(self) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const LIMIT: u32 = <$lane>::MAX as u32 - 1;

            #[inline(always)]
            fn truncate(amount: u32) -> Self {
                amount as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn share(self) -> Self {
                self / 5
            }
        }
    )*};
}
lanes!(u8, u16, u32);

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
        least = least.min(amount);
        largest = largest.max(amount);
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
