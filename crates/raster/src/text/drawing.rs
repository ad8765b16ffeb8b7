//! A grid with one character for each cell: digits with no spaces, or `#` on `.`.

use std::ops::Range;

use tercet_io::{
    Input, Lines, MAX_TITLE_LINES, Message, Result, counted, is_blank, message, quoted, trim,
};
use tercet_table::is_workbook;

use crate::{Block, Raster, Shape, Sink, Stream};

/// So many lines, or bytes, decide whether a text is a drawing.
const SAMPLE_LINES: usize = 100;
const SAMPLE_BYTES: usize = 1 << 20;

/// The drawing, unless the input is a table.
pub(super) fn open(input: &Input) -> Result<Option<Raster>> {
    if input.text_options().separator.is_some() || is_workbook(input)? {
        return Ok(None);
    }
    let Some((mut lines, title)) = first_row(input)? else { return Ok(None) };
    let width = cells(lines.text()).count();
    let style = if cells(lines.text()).all(|cell| Style::Marks.value(cell).is_some()) {
        // A line of `#` may also be a rule above a table.
        let is_rule = !lines.text().contains('.')
            && lines.advance_to_content()?
            && lines.text().contains(char::is_alphanumeric);
        (!is_rule).then_some(Style::Marks)
    } else {
        has_touching_digits(&mut lines)?.then_some(Style::Digits)
    };
    let Some(style) = style else { return Ok(None) };
    if title > 0 {
        input.note(format_args!("skipped {} of title", counted(title, "line")));
    }
    let shape = Shape { height: None, ..Shape::grid(width as u64, 0) };
    let (lines, row) = (Lines::new(input)?, Vec::new());
    let drawing = Drawing { lines, title, style, width, row, has_blanks: false, has_sea: false };
    Ok(Some(Raster::streamed(shape, drawing)))
}

/// A cursor on the first line without letters, and the number of lines with letters before it.
///
/// `None` if the line above it is a row with a letter among its marks, such as `S.#.`.
fn first_row(input: &Input) -> Result<Option<(Lines, u64)>> {
    let mut lines = Lines::new(input)?;
    let mut dotted_width_above = None;
    let (mut title, mut comments) = (0, 0);
    while title - comments <= MAX_TITLE_LINES as u64 && lines.advance_to_content()? {
        let line = trim(lines.text());
        if !line.contains(char::is_alphabetic) {
            let is_below_a_row =
                dotted_width_above == Some(line.len()) && line.contains(['.', '#']);
            return Ok((!is_below_a_row).then_some((lines, title)));
        }
        dotted_width_above =
            (line.contains(['.', '#']) && !line.contains(is_blank)).then_some(line.len());
        title += 1;
        comments += u64::from(line.starts_with('#'));
    }
    Ok(None)
}

/// Whether lines of digits are rows of cells, and not one column of numbers.
fn has_touching_digits(lines: &mut Lines) -> Result<bool> {
    const LONGEST_NUMBER: usize = 20;
    let width = trim(lines.text()).len();
    let (mut is_even, mut is_binary, mut is_no_number) = (true, true, false);
    let (mut widest, mut bytes) = (0, 0);
    for _ in 0..SAMPLE_LINES {
        let line = trim(lines.text());
        if !line.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(is_no_number);
        }
        is_even &= line.len() == width;
        is_binary &= line.bytes().all(|byte| byte <= b'1');
        is_no_number |= line.len() > LONGEST_NUMBER || (line.len() > 1 && line.starts_with('0'));
        (widest, bytes) = (widest.max(line.len()), bytes + line.len());
        if bytes > SAMPLE_BYTES || !lines.advance_to_content()? {
            break;
        }
    }
    let is_table = matches!(lines.input().extension().as_str(), "csv" | "tsv");
    let is_likely = widest > 1 && (is_binary || (is_even && !is_table));
    if is_likely && !is_no_number && !is_binary {
        lines.input().note(message!("took each digit for a cell; {}", as_column()));
    }
    Ok(is_no_number || is_likely)
}

fn cells(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&character| !is_blank(character))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Digits,
    Marks,
}

impl Style {
    fn value(self, cell: char) -> Option<u8> {
        match (self, cell) {
            (Self::Digits, '0'..='9') => Some(cell as u8 - b'0'),
            (Self::Marks, '#' | '.') => Some(u8::from(cell == '#')),
            _ => None,
        }
    }
}

struct Drawing {
    lines: Lines,
    /// The lines above the first row.
    title: u64,
    style: Style,
    width: usize,
    row: Vec<u8>,
    /// Whether any row so far has had blanks, and any a cell of sea.
    has_blanks: bool,
    has_sea: bool,
}

impl Drawing {
    fn parse_row(&mut self) -> Result<()> {
        const OTHER: u8 = u8::MAX;
        let (line, style) = (trim(self.lines.text()), self.style);
        self.row.clear();
        self.row.try_reserve(line.len()).map_err(|_| self.lines.input().no_memory())?;
        self.row.extend(line.bytes().map(|byte| style.value(byte.into()).unwrap_or(OTHER)));
        if self.row.contains(&OTHER) {
            self.row.clear();
            for (index, cell) in cells(line).enumerate() {
                let expected = if style == Style::Digits { "a digit" } else { "# or ." };
                let cause = || format!("expected {expected}, not {}", quoted(&cell.to_string()));
                let value = style.value(cell);
                self.row.push(value.ok_or_else(|| self.lines.error(cause()).at_column(index + 1))?);
            }
        }
        self.has_blanks |= self.row.len() < self.lines.text().len();
        self.has_sea = self.has_sea || self.row.contains(&0);
        if self.row.len() == self.width {
            return Ok(());
        }
        self.refuse_blanks_for_sea()?;
        let (found, expected) = (counted(self.row.len(), "cell"), counted(self.width, "column"));
        let error = self.lines.error(format!("this row has {found}, but the grid has {expected}"));
        Err(if style == Style::Digits { error.hint(as_column()) } else { error })
    }

    /// Blanks only space the cells out, so a drawing whose sea is blank would be squeezed.
    fn refuse_blanks_for_sea(&self) -> Result<()> {
        if self.style == Style::Marks && self.has_blanks && !self.has_sea {
            let error = self.lines.input().error("the drawing has blanks, which are no cells");
            return Err(error.hint("write . for sea, and # for land"));
        }
        Ok(())
    }

    /// Moves to the end, if this line and all after it are mostly letters.
    fn skip_footer(&mut self) -> Result<bool> {
        let first = self.lines.number();
        for _ in 0..MAX_TITLE_LINES {
            let line = self.lines.text();
            let letters = cells(line).filter(|cell| cell.is_alphabetic()).count();
            if letters < 2 || 2 * letters <= cells(line).count() || !trim(line).contains(is_blank) {
                break;
            } else if !self.lines.advance_to_content()? {
                self.lines.input().note(format_args!("skipped the footer from line {first} on"));
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Stream for Drawing {
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        if rows.start == 0 {
            (0..self.title).try_for_each(|_| self.lines.advance_to_content().map(drop))?;
        }
        for y in rows {
            if !self.lines.advance_to_content()? {
                return self.refuse_blanks_for_sea();
            }
            if let Err(error) = self.parse_row() {
                return if self.skip_footer()? { Ok(()) } else { Err(error) };
            }
            sink(Block::row(y, self.width, &self.row[..]));
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<()> {
        Lines::new(self.lines.input()).map(|lines| self.lines = lines)
    }
}

fn as_column() -> Message {
    message!("if each line is one number, give {separator=comma}")
}
