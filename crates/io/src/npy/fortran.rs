//! Rows out of an array in Fortran order, where the first axis varies fastest.
//!
//! The file is a series of columns, one for each place in a row. A range of rows is a short piece
//! of every column.

use std::ops::Range;

use super::header::Header;
use crate::{Input, Result};

/// Skipping fewer bytes than this costs less than another read.
const SMALL_GAP: usize = 4096;
/// The bytes of the columns that are turned together, which should fit the cache.
const GROUP_BYTES: usize = 1 << 18;

/// Fills `out` with `rows` in C order.
pub(super) fn gather(
    input: &Input,
    header: &Header,
    data_offset: u64,
    rows: Range<u64>,
    out: &mut [u8],
) -> Result<()> {
    match header.sample_type.size() {
        1 => gather_sized::<1>(input, &header.shape, data_offset, rows, out.as_chunks_mut().0),
        2 => gather_sized::<2>(input, &header.shape, data_offset, rows, out.as_chunks_mut().0),
        4 => gather_sized::<4>(input, &header.shape, data_offset, rows, out.as_chunks_mut().0),
        _ => gather_sized::<8>(input, &header.shape, data_offset, rows, out.as_chunks_mut().0),
    }
}

fn gather_sized<const SIZE: usize>(
    input: &Input,
    shape: &[u64],
    data_offset: u64,
    rows: Range<u64>,
    out: &mut [[u8; SIZE]],
) -> Result<()> {
    let (height, width) = (shape[0] as usize, shape[1..].iter().product::<u64>() as usize);
    let wanted = (rows.end - rows.start) as usize;
    let reads_gaps = (height - wanted) * SIZE < SMALL_GAP;
    let stride = if reads_gaps { height } else { wanted };
    let group = (GROUP_BYTES / (stride * SIZE)).clamp(1, width);
    let mut pieces = vec![[0; SIZE]; group * stride];
    let mut places = Vec::with_capacity(group);
    for first in (0..width).step_by(group) {
        let columns = first..width.min(first + group);
        let offset =
            |column| data_offset + (column as u64 * height as u64 + rows.start) * SIZE as u64;
        if reads_gaps {
            let span = &mut pieces[..(columns.len() - 1) * stride + wanted];
            input.read_exact_at(offset(first), span.as_flattened_mut())?;
        } else {
            for (column, piece) in columns.clone().zip(pieces.chunks_mut(stride)) {
                input.read_exact_at(offset(column), piece.as_flattened_mut())?;
            }
        }
        places.clear();
        places.extend(columns.map(|column| place_in_row(column, &shape[1..])));
        for (y, row) in out.chunks_mut(width).enumerate() {
            for (&place, piece) in places.iter().zip(pieces.chunks(stride)) {
                row[place] = piece[y];
            }
        }
    }
    Ok(())
}

/// The C-order index of what has index `column` in Fortran order.
fn place_in_row(mut column: usize, axes: &[u64]) -> usize {
    axes.iter().fold(0, |place, &axis| {
        let index = column % axis as usize;
        column /= axis as usize;
        place * axis as usize + index
    })
}
