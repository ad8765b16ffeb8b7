//! A room shrunk to a grid of shades that a picture or a terminal has space for.

use std::ops::Range;

use tercet_dust::Room;

use super::Scale;

/// A long row is read in pieces of this many cells.
const PIECE: usize = 4096;

/// The shade of the mean amount in each block of a room.
pub(super) struct Heat {
    pub rows: usize,
    pub columns: usize,
    shades: Vec<u8>,
}

impl Heat {
    /// Cuts `room` into at most `rows` by `columns` blocks.
    pub fn of(room: &Room, rows: usize, columns: usize, scale: Scale) -> Self {
        let (rows, columns) = (rows.clamp(1, room.rows()), columns.clamp(1, room.columns()));
        let spans: Vec<_> =
            (0..columns).map(|block| span(block, columns, room.columns())).collect();
        let mut shades = Vec::with_capacity(rows * columns);
        let mut piece = vec![0; PIECE];
        for block_row in 0..rows {
            let mut sums = vec![0; columns];
            let room_rows = span(block_row, rows, room.rows());
            for row in room_rows.clone() {
                add_row(room, row, &spans, &mut sums, &mut piece);
            }
            let cells = spans.iter().map(|span| span.len() * room_rows.len());
            shades
                .extend(sums.iter().zip(cells).map(|(&sum, n)| scale.shade(sum as f64 / n as f64)));
        }
        Self { rows, columns, shades }
    }

    pub fn shade(&self, row: usize, column: usize) -> u8 {
        self.shades[row * self.columns + column]
    }

    /// The rows of blocks that hold the purifier's upper and lower cell. They may be the same.
    pub fn purifier_rows(&self, room: &Room) -> [usize; 2] {
        let upper = room.purifier_row() as u64;
        [upper, upper + 1].map(|row| (row * self.rows as u64 / room.rows() as u64) as usize)
    }
}

/// The cells of one of `blocks` nearly equal blocks.
fn span(block: usize, blocks: usize, cells: usize) -> Range<usize> {
    let start = |block: usize| (block as u64 * cells as u64).div_ceil(blocks as u64) as usize;
    start(block)..start(block + 1)
}

fn add_row(room: &Room, row: usize, spans: &[Range<usize>], sums: &mut [u64], piece: &mut [i64]) {
    let mut block = 0;
    for start in (0..room.columns()).step_by(PIECE) {
        let end = room.columns().min(start + PIECE);
        room.read_row(row, start, &mut piece[..end - start]);
        piece[0] = piece[0].max(0);
        let mut at = start;
        while at < end {
            let stop = spans[block].end.min(end);
            sums[block] += piece[at - start..stop - start].iter().sum::<i64>() as u64;
            block += usize::from(stop == spans[block].end);
            at = stop;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_has_the_shade_of_its_mean_across_pieces() {
        let mut rows = vec![vec![0; 3 * PIECE]; 4];
        (rows[1][0], rows[2][0]) = (-1, -1);
        rows[3][PIECE * 3 / 2..].fill(90);
        let room = Room::from_rows(rows).unwrap();
        let scale = Scale::of_one(&room);
        let heat = Heat::of(&room, 2, 2, scale);
        assert_eq!(heat.shades, [0, 0, 0, scale.shade(45.0)]);
        assert_eq!(heat.purifier_rows(&room), [0, 1]);
    }
}
