//! Writes a room so that it reads back the same.

use std::io::{self, Write};

use tercet_dust::Room;
use tercet_io::npy::write_header;
use tercet_io::samples::SampleType;

use super::Format;

/// A long row is written in pieces of this many cells.
const PIECE: usize = 4096;

/// Writes `room`, with -1 for the purifier. Only puzzle text has a place for `seconds`.
pub fn write(room: &Room, seconds: u64, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Puzzle => {
            writeln!(out, "{} {} {seconds}", room.rows(), room.columns())?;
            write_text(room, b' ', out)
        }
        Format::Table => write_text(room, b',', out),
        Format::Npy => write_array(room, out),
    }
}

fn write_text(room: &Room, separator: u8, out: &mut dyn Write) -> io::Result<()> {
    let (mut text, mut digits) = (Vec::new(), itoa::Buffer::new());
    for_each_piece(room, |amounts, ends_row| {
        text.clear();
        for &amount in amounts {
            text.extend_from_slice(digits.format(amount).as_bytes());
            text.push(separator);
        }
        if ends_row {
            text.pop();
            text.push(b'\n');
        }
        out.write_all(&text)
    })
}

/// Writes 32-bit integers, or 64-bit ones if an amount needs them.
fn write_array(room: &Room, mut out: &mut dyn Write) -> io::Result<()> {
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

/// Gives `take` all amounts in order, and whether they end a row.
fn for_each_piece(
    room: &Room,
    mut take: impl FnMut(&[i64], bool) -> io::Result<()>,
) -> io::Result<()> {
    let mut piece = vec![0; PIECE];
    for row in 0..room.rows() {
        for start in (0..room.columns()).step_by(PIECE) {
            let amounts = &mut piece[..PIECE.min(room.columns() - start)];
            room.read_row(row, start, amounts);
            take(amounts, start + PIECE >= room.columns())?;
        }
    }
    Ok(())
}
