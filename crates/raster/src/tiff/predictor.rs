//! Rows that are stored as differences.

use std::io;

use bytemuck::cast_slice_mut;
use tercet_io::Result;
use tercet_io::samples::{ByteOrder, zeroed};

use super::codec::Codec;
use super::directory::Directory;
use super::tag;
use crate::slab::Packing;
use crate::unsupported;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Predictor {
    None,
    /// Each sample less that of the cell to its left.
    Horizontal,
    /// The high bytes of all samples, then their next bytes and so on, each less the one before
    /// (Adobe's TIFF Technical Note 3).
    Float,
}

impl Predictor {
    pub fn read(tags: &Directory<'_>, codec: &Codec, packing: Packing) -> Result<Self> {
        let Packing { bits, sample_type, .. } = packing;
        match tags.number(tag::PREDICTOR)? {
            _ if matches!(codec, Codec::None | Codec::Fax { .. } | Codec::Jpeg { .. }) => {
                Ok(Self::None)
            }
            None | Some(0 | 1) => Ok(Self::None),
            Some(2) if bits == 8 * sample_type.size() => Ok(Self::Horizontal),
            Some(3) if sample_type.is_float() => Ok(Self::Float),
            Some(other) => {
                let form = format!("TIFF predictor {other} on these samples of {bits} bits");
                Err(unsupported(&tags.tiff.input, form))
            }
        }
    }

    /// The packing of rows once [`Self::undo`] has been over them.
    pub fn result(self, stored: Packing) -> Packing {
        if self == Self::None { stored } else { stored.widened() }
    }

    /// Restores `rows`, which are aligned for their samples.
    pub fn undo(self, packing: Packing, rows: &mut [u8]) -> io::Result<()> {
        let (size, bands) = (packing.sample_type.size(), packing.bands);
        match self {
            Self::None => {}
            Self::Horizontal => {
                packing.byte_order.make_native(rows, size);
                rows.chunks_mut(packing.row_bytes()).for_each(|row| match size {
                    1 => add_up(row, bands, u8::wrapping_add),
                    2 => add_up(cast_slice_mut(row), bands, u16::wrapping_add),
                    4 => add_up(cast_slice_mut(row), bands, u32::wrapping_add),
                    _ => add_up(cast_slice_mut(row), bands, u64::wrapping_add),
                });
            }
            Self::Float => {
                let mut planes = zeroed(packing.row_bytes())?;
                for row in rows.chunks_mut(packing.row_bytes()) {
                    planes.copy_from_slice(row);
                    add_up(&mut planes, bands, u8::wrapping_add);
                    match size {
                        2 => weave::<2>(&planes, row),
                        4 => weave::<4>(&planes, row),
                        _ => weave::<8>(&planes, row),
                    }
                }
            }
        }
        Ok(())
    }
}

fn add_up<T: Copy + Default>(row: &mut [T], stride: usize, add: impl Fn(T, T) -> T) {
    for band in 0..stride {
        let mut sum = T::default();
        for sample in row[band..].iter_mut().step_by(stride) {
            sum = add(sum, *sample);
            *sample = sum;
        }
    }
}

/// Puts samples together, in the machine's order, from planes of their bytes.
fn weave<const SIZE: usize>(planes: &[u8], row: &mut [u8]) {
    let samples = row.as_chunks_mut::<SIZE>().0;
    let planes: [&[u8]; SIZE] = std::array::from_fn(|byte| {
        let plane = if ByteOrder::NATIVE == ByteOrder::Big { byte } else { SIZE - 1 - byte };
        &planes[plane * samples.len()..][..samples.len()]
    });
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample = planes.map(|plane| plane[index]);
    }
}
