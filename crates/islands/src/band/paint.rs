//! Writes the label of each run into its cells.

use std::ops::Range;

use fearless_simd::{dispatch, mask32x8, prelude::*, u8x32, u32x8};
use fearless_simd_macros::simd;

use super::{Band, Run};
use crate::bits;
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;

/// A type that labels can be written in: `u32` or `u64`.
pub trait Label: Copy + Send + Sync + Into<u64> + Sealed {}

impl Label for u32 {}
impl Label for u64 {}

pub trait Sealed: bytemuck::Pod {
    const LARGEST: u64;

    fn narrow(label: u64) -> Self;
}

impl Sealed for u32 {
    const LARGEST: u64 = Self::MAX as u64;

    fn narrow(label: u64) -> Self {
        label as Self
    }
}

impl Sealed for u64 {
    const LARGEST: u64 = Self::MAX;

    fn narrow(label: u64) -> Self {
        label
    }
}

/// Cells are painted in groups of this many, one vector of `u32`.
const GROUP: usize = 8;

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

impl Band {
    /// Fills `by_run` with the label of each run, and spare labels for a vector to read past them.
    pub fn label_runs<L: Label>(&self, by_piece: &[L], by_run: &mut Vec<L>) -> Result<()> {
        by_run.try_resize(self.piece_of.len() + GROUP, L::narrow(0))?;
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
        if size_of::<L>() == size_of::<u32>() {
            self.paint_narrow(
                plan,
                rows,
                bytemuck::cast_slice(by_run),
                bytemuck::cast_slice_mut(image),
            );
        } else {
            self.paint_wide(
                plan,
                rows,
                bytemuck::cast_slice(by_run),
                bytemuck::cast_slice_mut(image),
            );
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
    band: &Band,
    plan: &Plan<'_>,
    rows: Range<usize>,
    by_run: &[u32],
    image: &mut [u32],
) {
    for (row, image) in rows.zip(image.chunks_exact_mut(plan.width)) {
        let (land, line) = band.row(plan, row);
        for (word, (cells, &land)) in image.chunks_mut(64).zip(land).enumerate() {
            if land == 0 {
                continue;
            }
            let (starts, before) =
                (band.starts.words[line + word], band.starts.before[line + word]);
            let (groups, rest) = cells.as_chunks_mut::<GROUP>();
            for (index, group) in groups.iter_mut().enumerate() {
                let x = index * GROUP;
                let run = bits::rank(before, starts, u64::MAX >> (63 - x));
                let labels = u32x8::from_slice(simd, &by_run[run..run + GROUP]);
                let spread =
                    u8x32::load_array_ref(simd, &SPREAD[(starts >> x >> 1) as usize % 128]);
                let is_land = mask32x8::from_bitmask(simd, land >> x);
                is_land
                    .select(labels.swizzle_dyn(spread), u32x8::splat(simd, 0))
                    .store_array(group);
            }
            for (x, cell) in (groups.len() * GROUP..).zip(rest) {
                let run = bits::rank(before, starts, u64::MAX >> (63 - x));
                *cell = by_run[run] * (land >> x & 1) as u32;
            }
        }
    }
}
