//! A heat map in coloured characters.

use tercet_dust::{Room, Run};
use tercet_io::grouped;

use super::heat::Heat;
use super::scale::{self, PURIFIER_COLOUR, SHADES, WIND_COLOUR};
use super::{Scale, caption};
use crate::Rgb;

const RESET: &str = "\x1b[0m";

/// What a terminal can show.
#[derive(Clone, Copy)]
pub struct Screen {
    /// Its height in lines.
    pub lines: usize,
    /// Its width in characters.
    pub columns: usize,
    /// Whether it takes any colour, and not only the usual 256.
    pub true_colour: bool,
}

/// The lines that show the room of `run`. They fit the screen, and each resets its colours.
pub fn terminal_frame(run: &Run, scale: Scale, screen: Screen) -> Vec<String> {
    let room = run.room();
    let (lines, columns) = (screen.lines.saturating_sub(2).max(1), screen.columns.max(1));
    let mut frame = vec![caption(run).chars().take(columns).collect()];
    if room.rows() <= lines && 2 * room.columns() <= columns {
        frame.extend(wide_cells(room, scale, screen));
    } else {
        let shrink = room.rows().div_ceil(2 * lines).max(room.columns().div_ceil(columns));
        // A long room keeps some breadth.
        let blocks = |cells: usize, most: usize| cells.div_ceil(shrink).max(8).min(most);
        let heat =
            Heat::of(room, blocks(room.rows(), 2 * lines), blocks(room.columns(), columns), scale);
        frame.extend(half_blocks(room, &heat, screen));
    }
    frame.push(key(scale, screen));
    frame.truncate(screen.lines);
    frame
}

/// Two characters a cell, with an arrow in those of the loops.
fn wide_cells(room: &Room, scale: Scale, screen: Screen) -> Vec<String> {
    let heat = Heat::of(room, room.rows(), room.columns(), scale);
    let cell = |row, column| {
        let (background, mark) = match wind_at(room, row, column) {
            Some('■') => (PURIFIER_COLOUR, ' '),
            mark => (scale::colour(heat.shade(row, column)), mark.unwrap_or(' ')),
        };
        format!("{}{mark} ", screen.colours(WIND_COLOUR, background))
    };
    let line = |row| (0..heat.columns).map(|column| cell(row, column)).collect::<String>() + RESET;
    (0..heat.rows).map(line).collect()
}

/// Where the dust of a cell goes, or a square for the purifier.
fn wind_at(room: &Room, row: usize, column: usize) -> Option<char> {
    let is_upper = row <= room.purifier_row();
    let (near_row, far_row, outwards, inwards) = match is_upper {
        true => (room.purifier_row(), 0, '↑', '↓'),
        false => (room.purifier_row() + 1, room.rows() - 1, '↓', '↑'),
    };
    match column {
        0 if row == near_row => Some('■'),
        0 => Some(inwards),
        _ if row == far_row => Some('←'),
        _ if column == room.columns() - 1 => Some(outwards),
        _ => (row == near_row).then_some('→'),
    }
}

/// Two blocks of the heat a character, one above the other.
fn half_blocks(room: &Room, heat: &Heat, screen: Screen) -> Vec<String> {
    let purifier = heat.purifier_rows(room);
    let colour = |row, column| match column == 0 && purifier.contains(&row) {
        true => PURIFIER_COLOUR,
        false => scale::colour(heat.shade(row, column)),
    };
    let pair = |row: usize, column| match row + 1 < heat.rows {
        true => screen.colours(colour(row, column), colour(row + 1, column)) + "▀",
        false => format!("\x1b[38;{}m▀", screen.code(colour(row, column))),
    };
    let line = |row| (0..heat.columns).map(|column| pair(row, column)).collect::<String>() + RESET;
    (0..heat.rows).step_by(2).map(line).collect()
}

/// Each labelled amount beside its colour, as far as they fit.
fn key(scale: Scale, screen: Screen) -> String {
    let shade = |tick: u64| scale::colour(scale.shade(tick as f64).min(SHADES - 1));
    let entries = scale.ticks().into_iter().map(|tick| (shade(tick), grouped(tick)));
    let (mut line, mut used) = (String::new(), 0);
    for (colour, label) in entries.chain([(PURIFIER_COLOUR, "purifier".to_owned())]) {
        used += label.len() + 5;
        if used <= screen.columns {
            line += &format!("{}  {RESET} {label}  ", screen.colours(colour, colour));
        }
    }
    line
}

impl Screen {
    fn colours(self, text: Rgb, background: Rgb) -> String {
        format!("\x1b[38;{};48;{}m", self.code(text), self.code(background))
    }

    fn code(self, [red, green, blue]: Rgb) -> String {
        if self.true_colour {
            return format!("2;{red};{green};{blue}");
        }
        // Colours 16 to 231 are a cube, with the levels 0, 95, 135, 175, 215 and 255 on each axis.
        let level = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
        format!("5;{}", 16 + 36 * level(red) + 6 * level(green) + level(blue))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visible(rows: usize, columns: usize, screen: Screen) -> Vec<String> {
        let mut cells = vec![vec![9; columns]; rows];
        (cells[2][0], cells[3][0]) = (-1, -1);
        let run = Run::new(Room::from_rows(cells).unwrap());
        let frame = terminal_frame(&run, Scale::of_run(run.room()), screen);
        let without_codes = |line: &String| {
            let mut pieces = line.split('\x1b');
            let first = pieces.next().unwrap().to_owned();
            first + &pieces.map(|piece| piece.split_once('m').unwrap().1).collect::<String>()
        };
        frame.iter().map(without_codes).collect()
    }

    #[test]
    fn a_small_room_shows_its_wind() {
        let frame = visible(6, 4, Screen { lines: 24, columns: 80, true_colour: true });
        let map = ["↓ ← ← ← ", "↓     ↑ ", "  → → ↑ ", "  → → ↓ ", "↑     ↓ ", "↑ ← ← ← "];
        assert_eq!(frame[0], "second 0: 198 left");
        assert_eq!(frame[1..7], map);
    }

    #[test]
    fn any_room_fits_any_screen() {
        for (lines, columns) in [(1, 1), (3, 10), (24, 80), (51, 201)] {
            for (rows, width) in [(5, 2), (23, 40), (50, 50), (5, 900), (900, 2), (333, 333)] {
                let frame = visible(rows, width, Screen { lines, columns, true_colour: false });
                assert!((1..=lines).contains(&frame.len()));
                assert!(frame.iter().all(|line| line.chars().count() <= columns));
            }
        }
    }
}
