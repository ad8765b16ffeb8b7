//! One row of text split into cells. CSV crates cannot take a run of spaces for one separator.

use tercet_io::{Lines, Result, Separator, is_blank, trim};

use crate::separator;

/// A quoted cell may hold this many line breaks; more mean that its closing quote is missing.
const MAX_BREAKS_IN_CELL: usize = 20;

/// The cells of a row, trimmed and without their quotes.
#[derive(Clone, Default)]
pub(super) struct Record {
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
}

impl Record {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Cell `index`; empty past the end of the row.
    pub(super) fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        trim(&self.text[start as usize..end as usize])
    }

    /// A copy of no more than so many `cells`, each cut to so many `bytes`.
    pub(super) fn cut(&self, cells: usize, bytes: usize) -> Self {
        let mut copy = Self::default();
        for cell in (0..self.len().min(cells)).map(|index| self.get(index)) {
            copy.text.push_str(&cell[..cell.floor_char_boundary(bytes)]);
            copy.ends.push(copy.text.len() as u32);
        }
        copy
    }

    /// Splits the current line, and the next ones while a quote is open.
    pub(super) fn split(&mut self, lines: &mut Lines, separator: Separator) -> Result<()> {
        self.text.clear();
        self.ends.clear();
        self.make_room(lines)?;
        let is_separator = |character| separator::matches(separator, character);
        let is_padding = |character| {
            is_blank(character) && (separator == Separator::Spaces || !is_separator(character))
        };
        let mut position = 0;
        loop {
            let cell = lines.text()[position..].trim_start_matches(is_padding);
            if cell.is_empty() && separator == Separator::Spaces {
                return Ok(());
            }
            position = lines.text().len() - cell.len();
            // `="007"` is how exports keep a spreadsheet from dropping the zeros.
            if let Some(inside) = cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"') {
                position = self.take_quoted(lines, lines.text().len() - inside.len())?;
            }
            let rest = &lines.text()[position..];
            let (cell, after) = rest
                .split_once(is_separator)
                .map_or((rest, None), |(cell, after)| (cell, Some(after)));
            self.text.push_str(cell);
            let end =
                u32::try_from(self.text.len()).ok().filter(|_| self.ends.try_reserve(1).is_ok());
            self.ends.push(end.ok_or_else(|| lines.error(TOO_LONG))?);
            let Some(after) = after else { return Ok(()) };
            position = lines.text().len() - after.len();
        }
    }

    /// Takes the text from `position` up to the closing quote, and returns the position after it.
    fn take_quoted(&mut self, lines: &mut Lines, mut position: usize) -> Result<usize> {
        let (line, mut breaks) = (lines.number(), 0);
        loop {
            let rest = &lines.text()[position..];
            match rest.split_once('"') {
                Some((inside, after)) => {
                    self.text.push_str(inside);
                    position += inside.len() + 1;
                    if !after.starts_with('"') {
                        return Ok(position);
                    }
                    self.text.push('"');
                    position += 1;
                }
                None => {
                    self.text.push_str(rest);
                    (position, breaks) = (0, breaks + 1);
                    if breaks > MAX_BREAKS_IN_CELL || !lines.advance()? {
                        return Err(lines
                            .error("a quote is opened and never closed")
                            .at_line(line));
                    }
                    self.make_room(lines)?;
                    self.text.push('\n');
                }
            }
        }
    }

    fn make_room(&mut self, lines: &Lines) -> Result<()> {
        self.text.try_reserve(lines.text().len() + 1).map_err(|_| lines.error(TOO_LONG))
    }
}

const TOO_LONG: &str = "there is not enough memory for this row";
