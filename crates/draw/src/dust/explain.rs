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
    writeln!(out, "At the start: {} in all", grouped(room.total()))?;
    writeln!(out, "{}\n", grid(&room.into()).join("\n"))?;
    tell_seconds(room, seconds, most_seconds, Second::stacked, out)
}

/// The steps of [`explain`] in few lines, for a reader who has the rule and a narrow room at hand.
pub fn explain_briefly(room: &Room, seconds: u64, most_seconds: u64) -> String {
    let mut text = Vec::new();
    tell_seconds(room, seconds, most_seconds, Second::side_by_side, &mut text)
        .expect("memory takes every write");
    String::from_utf8_lossy(&text).into_owned()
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

fn tell_seconds(
    room: &Room,
    seconds: u64,
    most_seconds: u64,
    layout: fn(&Second) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut room = plain::Room::from(room);
    for number in 1..=seconds {
        let second = Second::after(&room, number);
        if second.blown == room {
            return writeln!(
                out,
                "Nothing changes any more: no cell holds 5, and the loops are clean.\n"
            );
        }
        if number > most_seconds {
            return writeln!(
                out,
                "Only the first {} are shown.\n",
                counted(most_seconds, "second")
            );
        }
        writeln!(out, "{}\n", layout(&second))?;
        room = second.blown;
    }
    Ok(())
}

/// A room after the spread and after the wind of one second.
struct Second {
    number: u64,
    spread: plain::Room,
    blown: plain::Room,
    /// What the purifier took, and what is left.
    balance: String,
}

impl Second {
    fn after(room: &plain::Room, number: u64) -> Self {
        let mut spread = room.clone();
        spread.spread();
        let mut blown = spread.clone();
        let purified = grouped(blown.wind());
        let balance = format!("{purified} purified, {} left", grouped(blown.total()));
        Self { number, spread, blown, balance }
    }

    fn stacked(&self) -> String {
        let Self { number, balance, .. } = self;
        let [spread, blown] = [&self.spread, &self.blown].map(|room| grid(room).join("\n"));
        format!(
            "Second {number}, after the spread\n{spread}\n\n\
             Second {number}, after the wind: {balance}\n{blown}"
        )
    }

    fn side_by_side(&self) -> String {
        let heading = format!("Second {}, after the spread", self.number);
        let spread = grid(&self.spread);
        let width = heading.len().max(spread[0].len());
        let mut lines = vec![format!("{heading:width$}    After the wind: {}", self.balance)];
        for (left, right) in spread.iter().zip(grid(&self.blown)) {
            lines.push(format!("{left:width$}    {right}"));
        }
        lines.join("\n")
    }
}

/// The rows of `room`, all of one length.
fn grid(room: &plain::Room) -> Vec<String> {
    let largest = room.cells.iter().flatten().max().unwrap_or(&0);
    let width = largest.to_string().len().max("-1".len());
    let line = |row: &Vec<_>| row.iter().map(|amount| format!(" {amount:>width$}")).collect();
    room.cells.iter().map(line).collect()
}
