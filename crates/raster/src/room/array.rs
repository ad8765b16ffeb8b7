//! A room as a NumPy array.

use std::io::{self, Write};

use tercet_dust::{Room, RoomBuilder, RoomError};
use tercet_io::npy::{Array, write_header};
use tercet_io::samples::{SampleType, Samples};
use tercet_io::{Input, Result};

use super::write::for_each_piece;

/// Floats become whole numbers in pieces of this many.
const PIECE: usize = 4096;

pub(super) fn open(input: &Input) -> Result<Array> {
    let array = Array::open(input)?;
    match array.shape().len() {
        2 => Ok(array),
        axes => Err(input.error(format!("a room has 2 dimensions, but this array has {axes}"))),
    }
}

pub(super) fn read(array: &Array, input: &Input, builder: &mut RoomBuilder) -> Result<()> {
    array.for_each_row(|row, samples| {
        let added = match samples {
            Samples::U8(amounts) => builder.push_row(amounts),
            Samples::I8(amounts) => builder.push_row(amounts),
            Samples::U16(amounts) => builder.push_row(amounts),
            Samples::I16(amounts) => builder.push_row(amounts),
            Samples::U32(amounts) => builder.push_row(amounts),
            Samples::I32(amounts) => builder.push_row(amounts),
            Samples::U64(amounts) => builder.push_row(amounts),
            Samples::I64(amounts) => builder.push_row(amounts),
            Samples::F32(floats) => return push_floats(floats, row, input, builder),
            Samples::F64(floats) => return push_floats(floats, row, input, builder),
        };
        added.map_err(|error| input.error(error))
    })
}

/// `numpy.zeros` makes floats, so whole ones are welcome.
fn push_floats<Float: Copy + Into<f64>>(
    floats: &[Float],
    row: u64,
    input: &Input,
    builder: &mut RoomBuilder,
) -> Result<()> {
    let refused = |error: RoomError| input.error(error);
    let mut amounts = Vec::with_capacity(PIECE.min(floats.len()));
    for (first_column, piece) in (0_u64..).step_by(PIECE).zip(floats.chunks(PIECE)) {
        amounts.clear();
        for (column, &float) in (first_column..).zip(piece) {
            let float: f64 = float.into();
            let amount = float as i64;
            if amount as f64 != float {
                return Err(input.error(format!(
                    "row {row}, column {column} (from 0): {float:?} is not a whole amount"
                )));
            }
            amounts.push(amount);
        }
        builder.extend_row(&amounts).map_err(refused)?;
    }
    builder.end_row().map_err(refused)
}

/// Writes 32-bit integers, or 64-bit ones if an amount needs them.
pub(super) fn write(room: &Room, mut out: &mut dyn Write) -> io::Result<()> {
    let is_wide = i32::try_from(room.largest()).is_err();
    let sample_type = if is_wide { SampleType::I64 } else { SampleType::I32 };
    write_header(&mut out, sample_type, &[room.rows() as u64, room.columns() as u64])?;
    let mut bytes = Vec::new();
    for_each_piece(room, |amounts, _| {
        bytes.clear();
        match is_wide {
            true => bytes.extend(amounts.iter().flat_map(|amount| amount.to_le_bytes())),
            false => bytes.extend(amounts.iter().flat_map(|&amount| (amount as i32).to_le_bytes())),
        }
        out.write_all(&bytes)
    })
}
