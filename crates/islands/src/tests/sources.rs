//! Sources that deliver the same cells in every way there is.

use std::ops::Range;
use std::sync::Mutex;

use super::oracle::Case;
use crate::{Layout, Rows, Source};

#[derive(Clone, Copy, Debug)]
pub enum Delivery {
    AllRows,
    RowByRow,
    UnknownHeight,
    Tiles { width: usize, height: usize },
}

pub struct Delivered<'a> {
    case: &'a Case,
    delivery: Delivery,
    /// If the cells are 0 and 1, they may come packed, inverted or not.
    packed: Option<bool>,
    next_row: Mutex<u64>,
}

impl<'a> Delivered<'a> {
    pub fn at_random(case: &'a Case, random: &mut fastrand::Rng) -> Self {
        let delivery = match random.u8(0..5) {
            0 => Delivery::AllRows,
            1 => Delivery::RowByRow,
            2 if !case.is_volume() => Delivery::UnknownHeight,
            _ => Delivery::Tiles {
                width: random.choice([1, 3, 16, 64, 70, 128]).unwrap(),
                height: random.usize(1..6),
            },
        };
        let can_pack = case.cells.iter().all(|&cell| cell <= 1);
        let packed = (can_pack && random.bool()).then(|| random.bool());
        Self { case, delivery, packed, next_row: Mutex::new(0) }
    }

    /// A rectangle of cells, with land where it overhangs.
    fn cut(&self, columns: Range<usize>, rows: Range<usize>) -> Vec<u8> {
        let width = self.case.size[0];
        let cell =
            |x, y| self.case.cells.get(y * width + x).filter(|_| x < width).map_or(1, |&cell| cell);
        let row = |y| -> Vec<u8> {
            let cells: Vec<u8> = columns.clone().map(|x| cell(x, y)).collect();
            let Some(inverted) = self.packed else { return cells };
            let bit = |cells: &[u8], at| cells.get(at).unwrap_or(&1) ^ u8::from(inverted);
            let byte = |cells| (0..8).fold(0, |byte, at| byte << 1 | bit(cells, at));
            cells.chunks(8).map(byte).collect()
        };
        rows.flat_map(row).collect()
    }

    fn push(&self, rows: Range<usize>, into: &mut Rows<'_>) {
        let bytes = self.cut(0..self.case.size[0], rows);
        match self.packed {
            None => into.push(&bytes),
            Some(inverted) => into.push_bits(&bytes, inverted),
        }
    }
}

impl Source for Delivered<'_> {
    type Error = String;

    fn layout(&self) -> Layout {
        let [width, height, depth] = self.case.size.map(|size| size as u64);
        let layout = match self.case.is_volume() {
            true => Layout::volume(width, height, depth),
            false => Layout::new(width, height),
        };
        match self.delivery {
            Delivery::UnknownHeight => Layout::unknown_height(width),
            Delivery::RowByRow => layout.in_order(),
            _ => layout,
        }
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<(), String> {
        if self.layout().in_order {
            let expected = std::mem::replace(&mut *self.next_row.lock().unwrap(), rows.end);
            if rows.start != 0 && rows.start != expected {
                return Err(format!("asked for {rows:?}, but row {expected} is next"));
            }
        }
        let [raster_width, raster_height, depth] = self.case.size;
        let rows = rows.start as usize..(raster_height * depth).min(rows.end as usize);
        match self.delivery {
            Delivery::AllRows => self.push(rows, into),
            Delivery::RowByRow | Delivery::UnknownHeight => {
                rows.for_each(|y| self.push(y..y + 1, into));
            }
            Delivery::Tiles { width, height } => {
                for y in (rows.start / height * height..rows.end).step_by(height) {
                    for x in (0..raster_width).step_by(width) {
                        let tile = self.cut(x..x + width, y..y + height);
                        match self.packed {
                            None => into.put(x as u64, y as u64, width, &tile),
                            Some(inverted) => {
                                into.put_bits(x as u64, y as u64, width, &tile, inverted)
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
