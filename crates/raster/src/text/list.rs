//! The lines of an XYZ list: which columns count, and the numbers in them.

use tercet_io::{
    DecimalMark, Input, Lines, MAX_TITLE_LINES, Result, Separator, counted, quoted, split_words,
    trim,
};
use tercet_table::{Cell, Number};

use super::grid::value_of;

const MAX_COLUMNS: usize = 16;
/// The headings of x, y and the value.
const HEADINGS: [&[&str]; 3] = [
    &["x", "lon", "long", "lng", "longitude", "east", "easting", "col", "column"],
    &["y", "lat", "latitude", "north", "northing", "row"],
    &["z", "alt", "altitude", "height", "elev", "elevation", "value"],
];

/// A cursor over the lines of a list.
pub(super) struct List {
    lines: Lines,
    separator: Separator,
    /// `None` until a number has shown it.
    mark: Option<DecimalMark>,
    /// The number of columns, and which hold x, y and the value.
    pub width: usize,
    pub columns: [usize; 3],
    /// Whether a header names x and y.
    pub is_headed: bool,
    /// Whether the current line has yet to be given.
    is_waiting: bool,
}

impl List {
    /// A cursor before the first line of numbers, if that could be a cell.
    pub fn open(input: &Input) -> Result<Option<Self>> {
        let usual = [b';', b'\t', b'|', b','].map(Separator::Character).into_iter();
        let separators: Vec<Separator> = match input.text_options().separator {
            Some(given) => vec![given],
            None => usual.chain([Separator::Spaces]).collect(),
        };
        let (mut lines, mut header, mut titles) = (Lines::new(input)?, None, 0);
        while titles <= MAX_TITLE_LINES && lines.advance_to_content()? {
            let line = trim(lines.text());
            if line.len() > 1 << 12 {
                break;
            }
            for &separator in &separators {
                let cells: Vec<&str> =
                    split(line.trim_start_matches(['#', '/']), separator).collect();
                let width = cells.len() - usize::from(cells.len() > 3 && cells.ends_with(&[""]));
                let numbers = cells.iter().filter_map(|cell| Number::parse_any(cell)).count();
                let named = header.filter(|(named, _)| (width..=cells.len()).contains(named));
                if is_remark(line) || width < 3 || numbers < if named.is_some() { 1 } else { 2 } {
                    if let Some(columns) = named_columns(&cells[..width]) {
                        header = Some((width, columns));
                        break;
                    }
                } else if named.is_some() || !cells[..3].iter().any(|cell| Cell::is_text(cell)) {
                    let ((width, columns), is_headed) =
                        (named.unwrap_or((width, [0, 1, 2])), named.is_some());
                    let by_separator =
                        (separator == Separator::Character(b',')).then_some(DecimalMark::Point);
                    let mark = input.text_options().decimal_mark.or(by_separator);
                    let list = Self {
                        lines,
                        separator,
                        mark,
                        width,
                        columns,
                        is_headed,
                        is_waiting: true,
                    };
                    return Ok((width <= MAX_COLUMNS).then_some(list));
                }
            }
            if !is_remark(line) && !line.contains(char::is_alphabetic) {
                break;
            }
            titles += usize::from(!is_remark(line));
        }
        Ok(None)
    }

    /// The x, y and value of the next line.
    pub fn next(&mut self) -> Result<Option<[f64; 3]>> {
        while !std::mem::take(&mut self.is_waiting) {
            if !self.lines.advance_to_content()? {
                return Ok(None);
            }
            self.is_waiting = !is_remark(self.lines.text());
        }
        let (mut cell, mut width) = ([f64::NAN; 3], 0);
        for (column, text) in split(self.lines.text(), self.separator).enumerate() {
            width += usize::from(column < self.width || !text.is_empty());
            if let Some(role) = self.columns.iter().position(|&wanted| wanted == column) {
                let number = number(text, &mut self.mark);
                let bad = || self.lines.error(format!("{} is not a number", quoted(text)));
                cell[role] = number.filter(|at| role == 2 || at.is_finite()).ok_or_else(bad)?;
            }
        }
        if width != self.width {
            let (found, first) = (counted(width, "column"), self.width);
            return Err(self
                .lines
                .error(format!("this line has {found}, but the first has {first}")));
        }
        Ok(Some(cell))
    }
}

/// A comment, a rule, or an empty row of a sheet.
fn is_remark(line: &str) -> bool {
    const SHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    let line = trim(line);
    line.starts_with(['#', '/']) && !SHEET_ERRORS.iter().any(|error| line.starts_with(error))
        || !line.contains(char::is_alphanumeric)
}

fn split(line: &str, separator: Separator) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let (cells, words) = match separator {
        Separator::Character(mark) => {
            let ends_cell = move |at: char| {
                is_quoted ^= at == '"';
                at == char::from(mark) && !is_quoted
            };
            (Some(line.split(ends_cell)), None)
        }
        Separator::Spaces => (None, Some(split_words(line))),
    };
    let cells = cells.into_iter().flatten().chain(words.into_iter().flatten());
    cells.map(|cell| trim(cell).trim_matches('"'))
}

/// The first number that reads in one way only sets the `mark`. Until then, as in GDAL, a point or
/// a comma is a decimal mark.
fn number(text: &str, mark: &mut Option<DecimalMark>) -> Option<f64> {
    use DecimalMark::{Comma, Point};
    if mark.is_none() && text.contains(['.', ',']) {
        *mark = match [Point, Comma].map(|mark| Number::parse(text, mark).is_some()) {
            [true, false] => Some(Point),
            [false, true] => Some(Comma),
            _ => None,
        };
    }
    let mark = mark.unwrap_or(if text.contains(',') { Comma } else { Point });
    let plain = if mark == Point { text.parse().ok() } else { None };
    plain.or_else(|| value_of(Cell::parse(text, mark)))
}

/// The columns of x, y and the value, if these `headings` name the first two. A heading counts by
/// its first word, as in `x (m)`. A value with no known heading is the column after them.
fn named_columns(headings: &[&str]) -> Option<[usize; 3]> {
    let [x, y, value] = HEADINGS.map(|names| {
        headings.iter().position(|heading| {
            let word = heading.split(|at: char| !at.is_alphabetic()).next().unwrap_or_default();
            names.contains(&word.to_lowercase().as_str())
        })
    });
    let (x, y, width) = (x?, y?, headings.len());
    let other = (x.min(y)..width).chain(0..width).find(|column| ![x, y].contains(column));
    Some([x, y, value.or(other)?])
}
