//! Writes the label of each run into its cells.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x32, u32x8};
use fearless_simd_macros::simd;

use super::touch::Word;
use super::{Run, Strip};
use crate::bits;
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;

/// A type that labels can be written in: `u32` or `u64`.
pub trait Label: Copy + Send + Sync + Into<u64> + Sealed {}

impl Label for u32 {}
impl Label for u64 {}

/// Internal to tercet: any release may change this trait.
pub trait Sealed: Sized {
    #[doc(hidden)]
    const LARGEST: u64;

    #[doc(hidden)]
    fn narrow(label: u64) -> Self;

    #[doc(hidden)]
    fn typed<'a>(by_run: &'a [Self], image: &'a mut [Self]) -> Typed<'a>;
}

/// The labels of the runs and the image, in their actual type.
pub enum Typed<'a> {
    Narrow(&'a [u32], &'a mut [u32]),
    Wide(&'a [u64], &'a mut [u64]),
}

impl Sealed for u32 {
    const LARGEST: u64 = Self::MAX as u64;

    #[inline]
    fn narrow(label: u64) -> Self {
        label as Self
    }

    fn typed<'a>(by_run: &'a [Self], image: &'a mut [Self]) -> Typed<'a> {
        Typed::Narrow(by_run, image)
    }
}

impl Sealed for u64 {
    const LARGEST: u64 = Self::MAX;

    #[inline]
    fn narrow(label: u64) -> Self {
        label
    }

    fn typed<'a>(by_run: &'a [Self], image: &'a mut [Self]) -> Typed<'a> {
        Typed::Wide(by_run, image)
    }
}

/// Cells are painted in groups of this many, one vector of `u32`.
const GROUP: usize = 8;
/// With AVX-512, in groups of this many.
const WIDE_GROUP: usize = 16;

/// For each way that runs can start in cells 1 to 7 of a group, the byte shuffle that spreads the
/// labels of consecutive runs over the cells. Starts `...1..1.` give runs `00011122`.
static SPREAD: [[u8; 4 * GROUP]; 128] = {
    let mut table = [[0; 4 * GROUP]; 128];
    let mut entry = 0;
    while entry < 128 * 4 * GROUP {
        let (starts, byte) = (entry / (4 * GROUP), entry % (4 * GROUP));
        let run = (starts & ((1 << (byte / 4)) - 1)).count_ones() as usize;
        table[starts][byte] = (run * 4 + byte % 4) as u8;
        entry += 1;
    }
    table
};

/// For each way that land can lie in a group, a mask that keeps its cells.
static LAND: [[u32; GROUP]; 256] = {
    let mut table = [[0; GROUP]; 256];
    let mut entry = 0;
    while entry < 256 * GROUP {
        let (land, cell) = (entry / GROUP, entry % GROUP);
        table[land][cell] = (land as u32 >> cell & 1).wrapping_neg();
        entry += 1;
    }
    table
};

impl Strip {
    /// Fills `by_run` with the label of each run, and spare labels for a vector to read past them.
    pub fn label_runs<L: Label>(&self, by_piece: &[L], by_run: &mut Vec<L>) -> Result<()> {
        by_run.try_resize(self.piece_of.len() + WIDE_GROUP, L::narrow(0))?;
        for (label, &piece) in by_run[1..].iter_mut().zip(&self.piece_of[1..]) {
            *label = by_piece[piece as usize];
        }
        Ok(())
    }

    /// Writes the labels of `rows` into `image`, which holds zeros. Open sea is left untouched.
    pub fn paint<L: Label>(
        &self,
        plan: &Plan<'_>,
        rows: Range<usize>,
        by_run: &[L],
        image: &mut [L],
    ) {
        match L::typed(by_run, image) {
            Typed::Narrow(by_run, image) => self.paint_narrow(plan, rows, by_run, image),
            Typed::Wide(by_run, image) => self.paint_wide(plan, rows, by_run, image),
        }
    }

    fn paint_narrow(&self, plan: &Plan<'_>, rows: Range<usize>, by_run: &[u32], image: &mut [u32]) {
        dispatch!(plan.tuning.level, simd => paint_groups(simd, self, plan, rows, by_run, image));
    }

    fn paint_wide(&self, plan: &Plan<'_>, rows: Range<usize>, by_run: &[u64], image: &mut [u64]) {
        for (row, image) in rows.zip(image.chunks_exact_mut(plan.width)) {
            let fill = |Run { start, end, number }| image[start..end].fill(by_run[number]);
            self.for_each_run(plan, row, fill);
        }
    }
}

#[simd]
fn paint_groups<S: Simd>(
    simd: S,
    strip: &Strip,
    plan: &Plan<'_>,
    rows: Range<usize>,
    by_run: &[u32],
    image: &mut [u32],
) {
    let word_at = |land, word: usize| Word {
        land,
        starts: strip.starts.words[word],
        before: strip.starts.before[word],
    };
    if plan.width <= GROUP {
        for ((index, row), &land) in rows.clone().enumerate().zip(&strip.cells.land[rows]) {
            let labels = label_group(simd, word_at(land, strip.blocks.first_word(row)), 0, by_run);
            store(labels, &mut image[index * plan.width..]);
        }
        return;
    }
    let lands = strip.cells.land[rows.start * plan.stride..].chunks_exact(plan.stride);
    for (index, (row, land)) in rows.zip(lands).enumerate() {
        if bits::is_empty(land) {
            continue;
        }
        let line = strip.blocks.first_word(row);
        for (word, &land) in land.iter().enumerate().filter(|&(_, &land)| land != 0) {
            let (x, word) = (word * 64, word_at(land, line + word));
            let cells = &mut image[index * plan.width + x..];
            if x + 64 <= plan.width {
                paint_word(simd, word, by_run, &mut cells[..64]);
            } else {
                for x in (0..(plan.width - x).div_ceil(GROUP)).map(|group| group * GROUP) {
                    store(label_group(simd, word, x, by_run), &mut cells[x..]);
                }
            }
        }
    }
}

#[inline(always)]
fn paint_word<S: Simd>(simd: S, word: Word, by_run: &[u32], cells: &mut [u32]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        for (index, group) in cells.as_chunks_mut().0.iter_mut().enumerate() {
            let x = index * WIDE_GROUP;
            let labels = &by_run[word.run(u64::MAX >> (63 - x))..];
            *group = label_wide(avx512, labels, (word.starts >> x) as u16, (word.land >> x) as u16);
        }
        return;
    }
    for (index, group) in cells.as_chunks_mut().0.iter_mut().enumerate() {
        label_group(simd, word, index * GROUP, by_run).store_array(group);
    }
}

/// Stores the last group of a row. It may spill zeros into the next rows, which come later.
#[inline(always)]
fn store<S: Simd>(labels: u32x8<S>, cells: &mut [u32]) {
    match cells.first_chunk_mut() {
        Some(group) => labels.store_array(group),
        None => cells.copy_from_slice(&labels.as_slice()[..cells.len()]),
    }
}

/// The labels of the cells of a word from `x` on.
#[inline(always)]
fn label_group<S: Simd>(simd: S, word: Word, x: usize, by_run: &[u32]) -> u32x8<S> {
    let run = word.run(u64::MAX >> (63 - x));
    let labels = u32x8::from_slice(simd, &by_run[run..run + GROUP]);
    let shuffle = &SPREAD[(word.starts >> x >> 1) as usize % 128];
    spread(simd, labels, shuffle)
        & u32x8::load_array_ref(simd, &LAND[(word.land >> x) as usize % 256])
}

#[inline(always)]
fn spread<S: Simd>(simd: S, labels: u32x8<S>, shuffle: &[u8; 4 * GROUP]) -> u32x8<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return spread_avx2(avx2, labels.into(), *shuffle).simd_into(simd);
    }
    labels.swizzle_dyn(u8x32::load_array_ref(simd, shuffle))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// AVX2 takes six instructions to shuffle bytes across a whole vector, and one for words.
    #[inline(always)]
    fn spread_avx2(_avx2: Avx2, labels: [u32; GROUP], shuffle: [u8; 4 * GROUP]) -> [u32; GROUP] {
        use std::arch::x86_64::{_mm256_permutevar8x32_epi32, _mm256_srli_epi32};

        let runs = _mm256_srli_epi32::<2>(bytemuck::cast(shuffle));
        bytemuck::cast(_mm256_permutevar8x32_epi32(bytemuck::cast(labels), runs))
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// AVX-512 needs no tables: each cell counts the starts after the first cell and up to itself.
    #[inline(always)]
    fn label_wide(avx512: Avx512, labels: &[u32], starts: u16, land: u16) -> [u32; WIDE_GROUP] {
        use fearless_simd::u32x16;
        use std::arch::x86_64::{_mm512_maskz_permutexvar_epi32, _mm512_popcnt_epi32};

        let passed = u32x16::from_fn(avx512, |x| (2 << x) - 2) & u32::from(starts);
        let labels = u32x16::from_slice(avx512, &labels[..WIDE_GROUP]);
        let runs = _mm512_popcnt_epi32(passed.into());
        let cells: u32x16<_> =
            _mm512_maskz_permutexvar_epi32(land, runs, labels.into()).simd_into(avx512);
        cells.into()
    }
);
