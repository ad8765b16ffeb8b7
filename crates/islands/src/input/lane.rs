//! The arithmetic of each type of sample, and the vector comparisons that turn it into bits.

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use crate::memory::prefetch_ahead;
use crate::value::{KeyKind, Value};

/// A sample that fills a lane of a vector.
pub(super) trait Lane: Copy + Default + PartialOrd + Into<Value> + Send + 'static {
    const LOWEST: Self;
    const HIGHEST: Self;
    const KIND: KeyKind;

    fn least_above(value: Value) -> Option<Self>;

    fn greatest_below(value: Value) -> Option<Self>;

    /// The sample that `value` names, if there is one.
    fn matching(value: Value) -> Option<Self>;

    /// Equal samples, and no others, have equal keys.
    fn key(self) -> u64;

    /// Sets the bit of each sample from `low` to `high`. Bits past the last sample are arbitrary.
    fn mark_within(level: Level, samples: &[Self], low: Self, high: Self, bits: &mut [u64]);

    /// Sets the bit of each sample that differs from the next. The last bit is arbitrary.
    fn mark_changes(level: Level, samples: &[Self], bits: &mut [u64]);
}

macro_rules! lane {
    ($sample:ty, $vector:ident, { $($arithmetic:item)* }) => {
        impl Lane for $sample {
            $($arithmetic)*

            fn mark_within(level: Level, samples: &[Self], low: Self, high: Self, bits: &mut [u64]) {
                #[inline(always)]
                fn on<S: Simd>(simd: S, samples: &[$sample], ends: [$sample; 2], bits: &mut [u64]) {
                    mark_within::<S, S::$vector>(simd, samples, ends, bits);
                }
                dispatch!(level, simd => on(simd, samples, [low, high], bits));
            }

            fn mark_changes(level: Level, samples: &[Self], bits: &mut [u64]) {
                #[inline(always)]
                fn on<S: Simd>(simd: S, samples: &[$sample], bits: &mut [u64]) {
                    mark_changes::<S, S::$vector>(simd, samples, bits);
                }
                dispatch!(level, simd => on(simd, samples, bits));
            }
        }
    };
}

macro_rules! integers {
    ($kind:ident: $($sample:ty => $vector:ident),*) => {$(
        lane!($sample, $vector, {
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;
            const KIND: KeyKind = KeyKind::$kind;

            fn least_above(value: Value) -> Option<Self> {
                let least = whole(value, f64::floor)?.saturating_add(1);
                least.max(Self::MIN.into()).try_into().ok()
            }

            fn greatest_below(value: Value) -> Option<Self> {
                let greatest = whole(value, f64::ceil)?.saturating_sub(1);
                greatest.min(Self::MAX.into()).try_into().ok()
            }

            fn matching(value: Value) -> Option<Self> {
                let sample: Self = whole(value, f64::floor)?.try_into().ok()?;
                (Value::from(sample) == value).then_some(sample)
            }

            fn key(self) -> u64 {
                i128::from(self) as u64
            }
        });
    )*};
}

macro_rules! floats {
    ($($sample:ty => $vector:ident),*) => {$(
        lane!($sample, $vector, {
            const LOWEST: Self = Self::NEG_INFINITY;
            const HIGHEST: Self = Self::INFINITY;
            const KIND: KeyKind = KeyKind::Float;

            fn least_above(value: Value) -> Option<Self> {
                let near = value.to_f64() as Self;
                [near, near.next_up()].into_iter().find(|&sample| Value::from(sample) > value)
            }

            fn greatest_below(value: Value) -> Option<Self> {
                let near = value.to_f64() as Self;
                [near, near.next_down()].into_iter().find(|&sample| Value::from(sample) < value)
            }

            fn matching(value: Value) -> Option<Self> {
                let near = value.to_f64() as Self;
                (near.is_finite() || value.to_f64().is_infinite()).then_some(near)
            }

            fn key(self) -> u64 {
                // Adding zero turns -0 into 0.
                (f64::from(self) + 0.0).to_bits()
            }
        });
    )*};
}

integers!(Unsigned: u8 => u8s, u16 => u16s, u32 => u32s, u64 => u64s);
integers!(Signed: i8 => i8s, i16 => i16s, i32 => i32s, i64 => i64s);
floats!(f32 => f32s, f64 => f64s);

/// The value as a whole number, held to the range of `i128`. NaN has none.
fn whole(value: Value, round: fn(f64) -> f64) -> Option<i128> {
    match value {
        Value::Int(int) => Some(int),
        Value::Float(float) => (!float.is_nan()).then(|| round(float) as i128),
    }
}

#[simd]
fn mark_within<S: Simd, V: SimdBase<S>>(
    simd: S,
    samples: &[V::Element],
    [low, high]: [V::Element; 2],
    bits: &mut [u64],
) {
    let (low, high) = (V::splat(simd, low), V::splat(simd, high));
    let (chunks, rest) = samples.as_chunks::<64>();
    for (word, chunk) in bits.iter_mut().zip(chunks) {
        prefetch_ahead(chunk);
        *word |= within(simd, chunk, low, high);
    }
    if !rest.is_empty() {
        let mut padded = [rest[0]; 64];
        padded[..rest.len()].copy_from_slice(rest);
        bits[chunks.len()] |= within(simd, &padded, low, high);
    }
}

#[inline(always)]
fn within<S: Simd, V: SimdBase<S>>(simd: S, chunk: &[V::Element; 64], low: V, high: V) -> u64 {
    let mut word = 0;
    for index in 0..64 / V::LEN {
        let lanes = V::from_slice(simd, &chunk[index * V::LEN..][..V::LEN]);
        word |= (lanes.simd_ge(low) & lanes.simd_le(high)).to_bitmask() << (index * V::LEN);
    }
    word
}

#[simd]
fn mark_changes<S: Simd, V: SimdBase<S>>(simd: S, samples: &[V::Element], bits: &mut [u64]) {
    let Some(next) = samples.get(1..) else { return };
    let mut done = 0;
    for (here, next) in samples.chunks_exact(V::LEN).zip(next.chunks_exact(V::LEN)) {
        let changes = V::from_slice(simd, here).simd_ne(V::from_slice(simd, next));
        bits[done / 64] |= changes.to_bitmask() << (done % 64);
        done += V::LEN;
    }
    for index in done..next.len() {
        bits[index / 64] |= u64::from(samples[index] != next[index]) << (index % 64);
    }
}
