//! The text of a sheet, in which a merged cell stands wherever it shows.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::iter::repeat_n;

use calamine::Dimensions;
use tercet_io::{Error, Input, Result, grouped};

/// The most that a workbook may unpack to, and the most text that a sheet may become.
pub(super) const MAX_UNPACKED_BYTES: u64 = 512 << 20;
const MAX_MERGED_CELLS: u64 = 4_000_000;

/// A row and a column, from 0.
type Place = (u32, u32);

/// Takes the cells in their order, and gives a line for each row.
pub(super) struct SheetText<'a> {
    input: &'a Input,
    text: String,
    last: Option<Place>,
    /// The last cell of each merged range, by its first.
    merged: HashMap<Place, Place>,
    /// The ranges that are being filled, by the next cell of each.
    filling: BTreeMap<Place, (Dimensions, String)>,
}

impl<'a> SheetText<'a> {
    pub(super) fn new(input: &'a Input, merged: Vec<Dimensions>) -> Result<Self> {
        let span = |start: u32, end: u32| u64::from(end.saturating_sub(start)) + 1;
        let size =
            |&Dimensions { start, end }| span(start.0, end.0).saturating_mul(span(start.1, end.1));
        if merged.iter().map(size).fold(0, u64::saturating_add) > MAX_MERGED_CELLS {
            let limit = grouped(MAX_MERGED_CELLS);
            return Err(input.error(format!("the sheet is past the limit of {limit} merged cells")));
        }
        let merged = merged.into_iter().map(|range| (range.start, range.end)).collect();
        Ok(Self { input, text: String::new(), last: None, merged, filling: BTreeMap::new() })
    }

    /// Adds a cell. Words are in quotes.
    pub(super) fn add(&mut self, place: Place, cell: &str) -> Result<()> {
        // A range hides whatever else is stored in it.
        let is_hidden = self.fill_up_to(place)?;
        if is_hidden || cell.is_empty() {
            return Ok(());
        }
        let Some(&(last_row, last_column)) = self.merged.get(&place) else {
            return self.write(place, cell);
        };
        // Words across several columns are one title, and not a heading for each.
        let end = (last_row, if cell.starts_with('"') { place.1 } else { last_column });
        self.filling.insert(place, (Dimensions { start: place, end }, cell.to_owned()));
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<String> {
        self.fill_up_to((u32::MAX, u32::MAX))?;
        Ok(self.text)
    }

    /// Writes the merged cells up to `end`, and tells whether that is one.
    fn fill_up_to(&mut self, end: Place) -> Result<bool> {
        let mut has_reached = false;
        while let Some(next) = self.filling.first_entry().filter(|next| *next.key() <= end) {
            let ((row, column), (range, cell)) = next.remove_entry();
            self.write((row, column), &cell)?;
            has_reached = (row, column) == end;
            if column < range.end.1 {
                self.filling.insert((row, column + 1), (range, cell));
            } else if row < range.end.0 {
                self.filling.insert((row + 1, range.start.1), (range, cell));
            }
        }
        Ok(has_reached)
    }

    fn write(&mut self, (row, column): Place, cell: &str) -> Result<()> {
        if self.last >= Some((row, column)) {
            return Err(damaged(self.input, "its cells are out of order"));
        }
        let (last_row, last_column) = self.last.replace((row, column)).unwrap_or_default();
        let breaks = (row - last_row) as usize;
        let tabs = if breaks == 0 { column - last_column } else { column } as usize;
        let length = 2 * breaks + tabs + cell.len();
        if (self.text.len() + length) as u64 > MAX_UNPACKED_BYTES
            || self.text.try_reserve(length).is_err()
        {
            return Err(too_large(self.input, MAX_UNPACKED_BYTES));
        }
        // A tab on every line makes an empty row one of bare separators, as in an exported file.
        self.text.extend(repeat_n("\t\n", breaks).chain(repeat_n("\t", tabs)));
        self.text.push_str(cell);
        Ok(())
    }
}

pub(super) fn damaged(input: &Input, cause: impl Display) -> Error {
    input.error(format!("the workbook is damaged: {cause}"))
}

pub(super) fn too_large(input: &Input, limit: u64) -> Error {
    let cause = format!("the workbook unpacks past the limit of {} bytes", grouped(limit));
    input.error(cause).hint("save the sheet as .csv")
}
