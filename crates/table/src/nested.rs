//! A list of rows as JSON, Python, NumPy or C writes it, turned into tab-separated text.

use tercet_io::{
    DecimalMark, Error, Input, Lines, Result, Separator, TextOptions, grouped, is_blank, quoted,
    trim,
};

use crate::Cell;

const MAX_BYTES: usize = 512 << 20;
const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// The rows as text, if `input` is such a list. A row keeps its line where no other row has it.
pub(super) fn as_text(input: &Input) -> Result<Option<Input>> {
    let Some((first_line, mut start)) = find_start(input)? else { return Ok(None) };
    let (mut lines, mut list) = (Lines::new(input)?, List::default());
    while lines.advance_to_content()? {
        if lines.number() >= first_line {
            list.read_line(&lines, std::mem::take(&mut start))?;
        }
    }
    if list.depth > 0 {
        return Err(lines.error("the list is cut short: a bracket is never closed"));
    }
    let given = input.text_options().clone();
    let options = TextOptions {
        encoding: None,
        separator: Some(Separator::Character(b'\t')),
        decimal_mark: Some(DecimalMark::Point),
        header: given.header.or(Some(false)),
        index: given.index.or(Some(false)),
        ..given
    };
    Ok(Some(input.converted(list.text, options)))
}

/// The line and the position of the first bracket, below any title.
fn find_start(input: &Input) -> Result<Option<(u64, usize)>> {
    let mut lines = Lines::new(input)?;
    if !lines.advance_past_title(|line| list_in(line).is_some())? {
        return Ok(None);
    }
    let Some(list) = list_in(lines.text()) else { return Ok(None) };
    let start = (lines.number(), lines.text().len() - list.len());
    let inside = trim(&list[1..]);
    let is_row = || {
        let cells = inside.trim_end_matches(',').strip_suffix(']');
        cells.is_some_and(|cells| !cells.contains(OPENERS))
    };
    let is_list = inside.starts_with(OPENERS)
        || ((inside.is_empty() || is_row())
            && lines.advance_to_content()?
            && trim(lines.text()).starts_with(OPENERS));
    Ok(is_list.then_some(start))
}

/// `line` from its first bracket on, if at most `grid = `, `array(` or both come before that.
fn list_in(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(is_blank);
    let assigned = || line.starts_with(is_in_a_name).then(|| line.split_once('='))?;
    list_in_call(line).or_else(|| list_in_call(assigned()?.1.trim_start_matches(is_blank)))
}

fn list_in_call(text: &str) -> Option<&str> {
    let list = text.trim_start_matches(is_in_a_name).strip_prefix('(').unwrap_or(text);
    list.starts_with(['[', '{']).then_some(list)
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphabetic() || "._".contains(letter)
}

/// The text so far, and where in the brackets the reading stands.
#[derive(Default)]
struct List {
    text: String,
    line_breaks: u64,
    depth: u8,
    /// Where cells stand: at 2 in a list of rows, at 1 where rows are printed one by one.
    cell_depth: Option<u8>,
    row_has_cells: bool,
    is_closed: bool,
}

impl List {
    fn read_line(&mut self, lines: &Lines, start: usize) -> Result<()> {
        let mut rest = &lines.text()[start..];
        if self.is_closed && rest.contains(char::is_alphabetic) && !rest.contains('[') {
            lines.input().note("skipped the words after the list");
        }
        loop {
            rest = rest.trim_start_matches(|mark| is_blank(mark) || mark == ',');
            let Some(first) = rest.chars().next() else { return Ok(()) };
            if first == '#' || rest.starts_with("//") || (self.is_closed && !rest.contains('[')) {
                return Ok(());
            } else if self.is_closed {
                return Err(lines.error("a second list starts here").hint("keep one in a file"));
            } else if OPENERS.contains(&first) {
                self.open(lines)?;
            } else if CLOSERS.contains(&first) {
                self.close(lines)?;
            } else {
                let (cell, after) = split_cell(rest).ok_or_else(|| unclosed_quote(lines))?;
                if after.starts_with(':') {
                    let error = lines.error("a list of JSON objects is not supported");
                    return Err(error.hint("save it as CSV, or as a list of rows"));
                }
                self.add_cell(lines, &cell)?;
                rest = after;
                continue;
            }
            rest = &rest[1..];
        }
    }

    fn open(&mut self, lines: &Lines) -> Result<()> {
        if self.depth == self.cell_depth.unwrap_or(2) {
            let error = lines.error("the lists are nested past the limit of rows in a list");
            return Err(error.hint("save an array of more dimensions as .npy"));
        }
        self.depth += 1;
        Ok(())
    }

    fn close(&mut self, lines: &Lines) -> Result<()> {
        let ends_a_row = self.cell_depth.is_none_or(|depth| depth == self.depth);
        if self.depth == 0 {
            return Err(lines.error("a bracket is closed that was never opened"));
        } else if ends_a_row && !std::mem::take(&mut self.row_has_cells) {
            return Err(lines.error("this row of the list is empty"));
        }
        self.depth -= 1;
        self.is_closed = !ends_a_row;
        Ok(())
    }

    fn add_cell(&mut self, lines: &Lines, cell: &str) -> Result<()> {
        if cell == "..." {
            let error = lines.error("the list was printed with a part left out");
            return Err(error.hint("save the whole array, with numpy.save"));
        } else if self.depth == 0 || *self.cell_depth.get_or_insert(self.depth) != self.depth {
            let cause = format!("expected a row in brackets, but found {}", quoted(cell));
            return Err(lines.error(cause));
        }
        let breaks = match std::mem::replace(&mut self.row_has_cells, true) {
            true => None,
            false => Some((lines.number() - 1).saturating_sub(self.line_breaks)),
        };
        let breaks = breaks.map(|breaks| breaks.max(u64::from(!self.text.is_empty())));
        let length = breaks.unwrap_or(1) as usize + 2 * cell.len() + 2;
        if self.text.len() + length > MAX_BYTES {
            let cause = format!("the list is past the limit of {} bytes", grouped(MAX_BYTES));
            return Err(lines.error(cause).hint("save it as .npy or .csv"));
        }
        self.text.try_reserve(length).map_err(|_| lines.input().no_memory())?;
        match breaks {
            Some(breaks) => self.text.extend(std::iter::repeat_n('\n', breaks as usize)),
            None => self.text.push('\t'),
        }
        self.line_breaks += breaks.unwrap_or(0);
        if cell.bytes().all(|byte| byte.is_ascii_digit()) || !Cell::is_text(cell) {
            self.text.push_str(cell);
        } else {
            self.text.extend(["\"", &cell.replace('"', "\"\"").replace('\0', " "), "\""]);
        }
        Ok(())
    }
}

/// The cell at the start of `text`, without its quotes, and what follows it.
fn split_cell(text: &str) -> Option<(std::borrow::Cow<'_, str>, &str)> {
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let cell = strings.next()?.ok()?;
        return Some((cell.into(), &text[strings.byte_offset()..]));
    } else if let Some(inside) = text.strip_prefix('\'') {
        return inside.split_once('\'').map(|(cell, after)| (cell.into(), after));
    }
    let ends =
        |mark| is_blank(mark) || mark == ',' || OPENERS.contains(&mark) || CLOSERS.contains(&mark);
    let (cell, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
    Some((cell.into(), after))
}

fn unclosed_quote(lines: &Lines) -> Error {
    lines.error("a quote is never closed, or holds an unknown escape")
}
