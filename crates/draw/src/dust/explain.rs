//! A small room after each spread and each wind.

use std::io::{self, Write};

use tercet_dust::{Room, plain};
use tercet_io::{counted, grouped};

/// The most rows and columns of a room that is printed. The puzzle's rooms all fit.
const MAX_SIDE: usize = 64;

/// Tells the rule, and prints `room` after each spread and each wind of the first `seconds`.
///
/// It prints at most `most_seconds` of them, and stops when nothing changes any more. The grids
/// are plain numbers with -1 for the purifier, as a solution to the puzzle would print them.
pub fn explain(
    room: &Room,
    seconds: u64,
    most_seconds: u64,
    out: &mut dyn Write,
) -> io::Result<()> {
    tell_rule(room, out)?;
    if !shows_steps(room) {
        return writeln!(out, "The steps are shown for rooms of up to {MAX_SIDE} by {MAX_SIDE}.\n");
    }
    let mut room = plain::Room::from(room);
    writeln!(out, "At the start: {} in all", grouped(room.total()))?;
    print_grid(&room, out)?;
    for second in 1..=seconds {
        let mut spread = room.clone();
        spread.spread();
        let mut blown = spread.clone();
        let purified = grouped(blown.wind());
        if blown == room {
            return writeln!(
                out,
                "Nothing changes any more: no cell holds 5, and the loops are clean.\n"
            );
        }
        if second > most_seconds {
            return writeln!(
                out,
                "Only the first {} are shown.\n",
                counted(most_seconds, "second")
            );
        }
        room = blown;
        writeln!(out, "Second {second}, after the spread")?;
        print_grid(&spread, out)?;
        let left = grouped(room.total());
        writeln!(out, "Second {second}, after the wind: {purified} purified, {left} left")?;
        print_grid(&room, out)?;
    }
    Ok(())
}

/// Whether `room` is small enough for [`explain`] to print.
pub fn shows_steps(room: &Room) -> bool {
    room.rows().max(room.columns()) <= MAX_SIDE
}

fn tell_rule(room: &Room, out: &mut dyn Write) -> io::Result<()> {
    let (rows, columns) = (grouped(room.rows()), grouped(room.columns()));
    let (upper, lower) = (room.purifier_row(), room.purifier_row() + 1);
    writeln!(
        out,
        "The room has {rows} rows and {columns} columns. The purifier (-1) is in rows {upper} and \
         {lower}, counted from 0.\n\
         Spread: all cells at once give a fifth, rounded down, to each side, except to a wall or \
         the purifier.\n\
         Wind: dust moves one cell, right along row {upper} and back by the top wall, and right \
         along row {lower}\n\
         and back by the bottom wall. What enters the purifier is gone.\n"
    )
}

fn print_grid(room: &plain::Room, out: &mut dyn Write) -> io::Result<()> {
    let largest = room.cells.iter().flatten().max().unwrap_or(&0);
    let width = largest.to_string().len().max("-1".len());
    for row in &room.cells {
        row.iter().try_for_each(|amount| write!(out, " {amount:>width$}"))?;
        writeln!(out)?;
    }
    writeln!(out)
}
