//! A heat map of a room, with its purifier, its wind, a colour scale and the time.

use std::io::{self, Write};

use tercet_dust::{Room, Run};
use tercet_io::grouped;

use super::heat::Heat;
use super::scale::{self, PURIFIER_COLOUR, SHADES, WIND_COLOUR};
use super::{Scale, caption};
use crate::{Canvas, Rgb};

// The colours after the shades.
const PAPER: u8 = SHADES;
const INK: u8 = SHADES + 1;
const WIND: u8 = SHADES + 2;
const PURIFIER: u8 = SHADES + 3;

/// The most pixels along the map's longer side, and the fewest along its shorter side.
const LONG_SIDE: usize = 600;
const SHORT_SIDE: usize = 160;
const LARGEST_CELL: usize = 64;
const MARGIN: usize = 16;
const LINE: usize = Canvas::LETTER_HEIGHT + 6;
const BAR_WIDTH: usize = 16;
/// The length of an arrowhead, and how far it reaches to each side.
const ARROW: usize = 5;

/// Writes the room of `run` as a PNG.
pub fn write_png(run: &Run, out: impl Write) -> io::Result<()> {
    draw(run, Scale::of_one(run.room())).write_png(&palette(), out)
}

pub(super) fn palette() -> Vec<Rgb> {
    let others = [[250, 250, 248], [24, 24, 32], WIND_COLOUR, PURIFIER_COLOUR];
    (0..SHADES).map(scale::colour).chain(others).collect()
}

/// Every picture of one run with one scale has the same size.
pub(super) fn draw(run: &Run, scale: Scale) -> Canvas {
    let room = run.room();
    let map = Map::of(room, scale);
    let longest_label = scale.ticks().last().map_or(0, |&tick| grouped(tick).len());
    let beside = MARGIN + BAR_WIDTH + (longest_label + 1) * Canvas::LETTER_WIDTH;
    // Wide enough for the caption at any second that a run can live to see.
    let longest_caption = 40 + grouped(run.total() + run.purified()).len();
    let width = (map.width() + beside).max(longest_caption * Canvas::LETTER_WIDTH) + 2 * MARGIN;
    let mut canvas = Canvas::new(width, Map::TOP + map.height() + 2 * LINE + MARGIN);
    canvas.fill(0, 0, canvas.width(), canvas.height(), PAPER);
    canvas.text(MARGIN, MARGIN, &caption(run), INK);
    map.paint_dust(&mut canvas);
    map.paint_wind(&mut canvas);
    map.paint_amounts(&mut canvas);
    map.paint_purifier(&mut canvas);
    map.paint_scale(&mut canvas, scale);
    map.paint_key(&mut canvas);
    canvas
}

/// The room's part of the picture.
struct Map<'a> {
    room: &'a Room,
    heat: Heat,
    /// The pixels of one block of the heat.
    block_width: usize,
    block_height: usize,
}

impl<'a> Map<'a> {
    const TOP: usize = MARGIN + LINE + 4;

    /// Cells are square, unless the room is so long that it would become a line.
    fn of(room: &'a Room, scale: Scale) -> Self {
        let longer = room.rows().max(room.columns());
        let in_proportion = |cells: usize| cells as u64 * LONG_SIDE as u64 / longer as u64;
        let blocks = |cells: usize| (in_proportion(cells) as usize).max(SHORT_SIDE);
        let heat = Heat::of(room, blocks(room.rows()), blocks(room.columns()), scale);
        let zoom = (LONG_SIDE / longer).clamp(1, LARGEST_CELL);
        let pixels = |blocks: usize| zoom.max(SHORT_SIDE.div_ceil(blocks));
        Self { room, block_width: pixels(heat.columns), block_height: pixels(heat.rows), heat }
    }

    fn width(&self) -> usize {
        self.heat.columns * self.block_width
    }

    fn height(&self) -> usize {
        self.heat.rows * self.block_height
    }

    /// The top left corner of a block.
    fn corner(&self, row: usize, column: usize) -> (usize, usize) {
        (MARGIN + column * self.block_width, Self::TOP + row * self.block_height)
    }

    /// The height at which the purifier's two cells meet, with space for a loop on each side.
    fn purifier_middle(&self) -> usize {
        let (_, y) = self.corner(self.heat.purifier_rows(self.room)[1], 0);
        y.clamp(Self::TOP + 3 * ARROW, Self::TOP + self.height() - 3 * ARROW)
    }

    fn blocks(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.heat.rows).flat_map(|row| (0..self.heat.columns).map(move |column| (row, column)))
    }

    fn paint_dust(&self, canvas: &mut Canvas) {
        for (row, column) in self.blocks() {
            let (x, y) = self.corner(row, column);
            canvas.fill(x, y, self.block_width, self.block_height, self.heat.shade(row, column));
        }
    }

    /// The loops run through the middle of their cells, or just beside cells too small for that.
    fn paint_wind(&self, canvas: &mut Canvas) {
        let (across, down) =
            ((self.block_width / 2).max(ARROW), (self.block_height / 2).max(ARROW));
        let (left, right) = (MARGIN + across, MARGIN + self.width() - across);
        let (middle, top, bottom) = (self.purifier_middle(), Self::TOP, Self::TOP + self.height());
        for (near, far) in [(middle - down, top + down), (middle + down, bottom - down)] {
            let corners = [(left, near), (right, near), (right, far), (left, far), (left, near)];
            for side in corners.windows(2) {
                let cell =
                    if side[0].1 == side[1].1 { self.block_width } else { self.block_height };
                paint_arrows(canvas, side[0], side[1], cell);
            }
        }
    }

    /// Writes each amount in its cell, where all cells are large and it fits.
    fn paint_amounts(&self, canvas: &mut Canvas) {
        if self.block_width.min(self.block_height) < 2 * Canvas::LETTER_HEIGHT + 2 * ARROW {
            return;
        }
        let amounts = self.room.to_rows();
        for (row, column) in self.blocks().filter(|&(row, column)| amounts[row][column] > 0) {
            let (text, shade) = (amounts[row][column].to_string(), self.heat.shade(row, column));
            let (width, height) = (text.len() * Canvas::LETTER_WIDTH, Canvas::LETTER_HEIGHT);
            let Some(spare) = self.block_width.checked_sub(width) else { continue };
            let (x, y) = self.corner(row, column);
            let (x, y) = (x + spare / 2, y + (self.block_height - height) / 2);
            canvas.fill(x, y, width, height, shade);
            canvas.text(x, y, &text, if scale::is_light(shade) { INK } else { PAPER });
        }
    }

    fn paint_purifier(&self, canvas: &mut Canvas) {
        let (width, half) = (self.block_width.max(2 * ARROW), self.block_height.max(2 * ARROW));
        canvas.fill(MARGIN, self.purifier_middle() - half, width, 2 * half, PURIFIER);
    }

    fn paint_scale(&self, canvas: &mut Canvas, scale: Scale) {
        let (x, last) = (2 * MARGIN + self.width(), self.height() - 1);
        for up in 0..=last {
            let shade = (up * usize::from(SHADES - 1)).div_ceil(last) as u8;
            canvas.fill(x, Self::TOP + last - up, BAR_WIDTH, 1, shade);
        }
        canvas.fill(x, Self::TOP + last, BAR_WIDTH, 4, scale.shade(0.0));
        for tick in scale.ticks() {
            let y = Self::TOP + last - (scale.position(tick as f64) * last as f64) as usize;
            canvas.fill(x + BAR_WIDTH, y, 4, 1, INK);
            let (x, y) = (x + BAR_WIDTH + Canvas::LETTER_WIDTH, y - Canvas::LETTER_HEIGHT / 2);
            canvas.text(x, y, &grouped(tick), INK);
        }
    }

    fn paint_key(&self, canvas: &mut Canvas) {
        let (y, side) = (Self::TOP + self.height() + 12, Canvas::LETTER_HEIGHT);
        canvas.fill(MARGIN, y, side, side, PURIFIER);
        canvas.text(MARGIN + 20, y, "purifier", INK);
        paint_arrows(canvas, (MARGIN + 104, y + side / 2), (MARGIN + 128, y + side / 2), 24);
        canvas.text(MARGIN + 136, y, "wind", INK);
        let (rows, columns) = (self.room.rows(), self.room.columns());
        let shrunk = (self.heat.rows, self.heat.columns) != (rows, columns);
        let means = if shrunk { ", as means" } else { "" };
        let size = format!("{} x {} cells{means}", grouped(rows), grouped(columns));
        canvas.text(MARGIN, y + LINE, &size, INK);
    }
}

/// A level or upright line, with arrowheads where some of its cells of `cell` pixels meet.
fn paint_arrows(canvas: &mut Canvas, from: (usize, usize), to: (usize, usize), cell: usize) {
    const SPACING: usize = 56;
    let (width, height) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    canvas.fill(from.0.min(to.0), from.1.min(to.1), width + 1, height + 1, WIND);
    let (length, spacing) = (width + height, SPACING.next_multiple_of(cell));
    let advance = |from: usize, to: usize, by: usize| match to.cmp(&from) {
        std::cmp::Ordering::Less => from - by,
        std::cmp::Ordering::Equal => from,
        std::cmp::Ordering::Greater => from + by,
    };
    let first = (spacing / cell / 2).min(length / cell / 2) * cell + cell / 2 + ARROW / 2;
    for tip in (first.max(ARROW)..length).step_by(spacing) {
        for back in 0..ARROW {
            let (x, y) = (advance(from.0, to.0, tip - back), advance(from.1, to.1, tip - back));
            match height {
                0 => canvas.fill(x, y - back, 1, 2 * back + 1, WIND),
                _ => canvas.fill(x - back, y, 2 * back + 1, 1, WIND),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_shows_its_purifier_its_wind_and_its_dust() {
        let mut cases = 0;
        for (rows, columns) in [(4, 2), (6, 6), (50, 50), (4, 5000), (5000, 2), (601, 610)] {
            for purifier in [1, rows / 2 - 1, rows - 3] {
                let mut cells = vec![vec![7; columns]; rows];
                (cells[purifier][0], cells[purifier + 1][0]) = (-1, -1);
                let run = Run::new(Room::from_rows(cells).unwrap());
                let canvas = draw(&run, Scale::of_one(run.room()));
                assert!(canvas.width().max(canvas.height()) < 800);
                let above_key = canvas.width() * (canvas.height() - 2 * LINE - 6);
                let count =
                    |colour| canvas.pixels()[..above_key].iter().filter(|&&c| c == colour).count();
                assert!(count(PURIFIER) >= 200 && count(WIND) > 300 && count(SHADES - 1) > 10_000);
                cases += 1;
            }
        }
        assert_eq!(cases, 18);
    }
}
