//! Writes a room so that it reads back the same.

use std::io::{self, Write};

use tercet_dust::Room;

use super::{Format, array};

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
        Format::Npy => array::write(room, out),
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

/// Gives `take` all amounts in order, and whether they end a row.
pub(super) fn for_each_piece(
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
