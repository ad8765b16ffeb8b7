//! A room as a NumPy array.

use tercet_dust::{RoomBuilder, RoomError, RoomFault};
use tercet_io::npy::Array;
use tercet_io::samples::Samples;
use tercet_io::{Error, Input, Result};

/// Floats become whole numbers in pieces of this many.
const PIECE: usize = 4096;

pub(super) fn open(input: &Input) -> Result<Array> {
    let array = Array::open(input)?;
    match array.shape().len() {
        2 => Ok(array),
        axes => Err(input.error(format!("a room has 2 dimensions, but this array has {axes}"))),
    }
}

/// Adds the amounts of the row with this index.
pub fn push_row(builder: &mut RoomBuilder, row: u64, amounts: Samples<'_>) -> Result<()> {
    let added = match amounts {
        Samples::U8(amounts) => builder.push_row(amounts),
        Samples::I8(amounts) => builder.push_row(amounts),
        Samples::U16(amounts) => builder.push_row(amounts),
        Samples::I16(amounts) => builder.push_row(amounts),
        Samples::U32(amounts) => builder.push_row(amounts),
        Samples::I32(amounts) => builder.push_row(amounts),
        Samples::U64(amounts) => builder.push_row(amounts),
        Samples::I64(amounts) => builder.push_row(amounts),
        Samples::F32(floats) => return push_floats(builder, row, floats),
        Samples::F64(floats) => return push_floats(builder, row, floats),
    };
    added.map_err(refusal)
}

/// The error for a room that the engine does not take.
pub fn refusal(error: RoomError) -> Error {
    match error.fault() {
        RoomFault::OutOfMemory => Error::unplaced(error).for_lack_of_memory(),
        _ => Error::unplaced(error),
    }
}

/// `numpy.zeros` makes floats, so whole ones are welcome.
fn push_floats<Float: Copy + Into<f64> + std::fmt::Debug>(
    builder: &mut RoomBuilder,
    row: u64,
    floats: &[Float],
) -> Result<()> {
    let mut amounts = Vec::with_capacity(PIECE.min(floats.len()));
    for (first_column, piece) in (0_u64..).step_by(PIECE).zip(floats.chunks(PIECE)) {
        amounts.clear();
        for (column, &float) in (first_column..).zip(piece) {
            let amount = float.into() as i64;
            if amount as f64 != float.into() {
                let cause = format!("{float:?} is not a whole amount of dust that a cell can hold");
                return Err(Error::unplaced(format!(
                    "row {row}, column {column} (from 0): {cause}"
                )));
            }
            amounts.push(amount);
        }
        builder.extend_row(&amounts).map_err(refusal)?;
    }
    builder.end_row().map_err(refusal)
}
