//! What the three formats share: a header of a few numbers, then rows.

use tercet_io::{
    DecimalMark, Error, Input, Lines, MAX_TITLE_LINES, Result, counted, quoted, split_words,
};

use crate::number::parse_plain_row;
use crate::{Cell, Number};

/// Hands out groups of whole numbers: a line each, or the next few of an input on one line.
pub(super) struct Scanner {
    lines: Lines,
    /// The numbers of the group last read.
    numbers: Vec<i64>,
    /// Whether `lines` stands on a line that has not been handed out.
    line_is_waiting: bool,
    one_line: Option<OneLine>,
}

struct OneLine {
    numbers: Vec<i64>,
    taken: usize,
    group_start: usize,
}

impl Scanner {
    /// Whether the first line after any title could be a header of `length` numbers, or the whole
    /// input on one line.
    pub(super) fn starts_with_header(input: &Input, length: usize) -> Result<bool> {
        let mut lines = Lines::new(input)?;
        if skip_title(&mut lines)?.is_none() {
            return Ok(false);
        }
        // Two tabs between numbers are an empty cell of a table that was copied from a sheet.
        let (text, has_empty_corner) = (lines.text(), lines.text().starts_with('\t'));
        if text.trim().contains("\t\t") {
            return Ok(false);
        }
        let may_be_table = has_empty_corner && text.trim().contains('\t');
        let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        if split_words(lines.text()).take(length).filter(|word| is_plain(word)).count() < length {
            return Ok(false);
        }
        let is_longer = split_words(lines.text()).nth(length).is_some();
        if !is_longer && !may_be_table {
            return Ok(true);
        }
        Ok(!has_more_numbers(&mut lines)? || (!is_longer && lines.text().starts_with('\t')))
    }

    pub(super) fn new(input: &Input, header_length: usize) -> Result<Self> {
        let mut lines = Lines::new(input)?;
        match skip_title(&mut lines)? {
            None => return Err(no_numbers(input)?),
            Some(0) => {}
            Some(count) => input.note(format_args!("skipped {} of title", counted(count, "line"))),
        }
        let mut scanner =
            Self { lines, numbers: Vec::new(), line_is_waiting: true, one_line: None };
        if split_words(scanner.lines.text()).nth(header_length).is_some() {
            let mut ahead = Lines::new(input)?;
            skip_title(&mut ahead)?;
            if !has_more_numbers(&mut ahead)? {
                scanner.parse_line()?;
                let numbers = std::mem::take(&mut scanner.numbers);
                scanner.one_line = Some(OneLine { numbers, taken: 0, group_start: 0 });
            }
        }
        Ok(scanner)
    }

    pub(super) fn is_one_line(&self) -> bool {
        self.one_line.is_some()
    }

    /// The numbers of the header or row last read.
    pub(super) fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    /// Reads a header whose numbers are described by `names`; `None` at the end of the input.
    pub(super) fn header<const N: usize>(&mut self, names: [&str; N]) -> Result<Option<[u64; N]>> {
        if !self.next_group(N)? {
            return Ok(None);
        }
        if self.numbers.len() != N {
            let (found, names) = (counted(self.numbers.len(), "number"), names.join(", "));
            return Err(self
                .error(format!("expected a header of {N} numbers ({names}), but found {found}")));
        }
        match self.numbers.iter().position(|&number| number < 0) {
            Some(index) => {
                Err(self.error_at(index, format!("the {} cannot be negative", names[index])))
            }
            None => Ok(Some(std::array::from_fn(|index| self.numbers[index].unsigned_abs()))),
        }
    }

    /// Reads row `index` of `height` rows. `digits_may_touch` accepts `1001` for `1 0 0 1`.
    pub(super) fn row(
        &mut self,
        index: u64,
        width: u64,
        height: u64,
        digits_may_touch: bool,
    ) -> Result<()> {
        let is_there = (digits_may_touch && width > 1 && self.next_touching_digits()?)
            || self.next_group(usize::try_from(width).unwrap_or(usize::MAX))?;
        if !is_there {
            let (found, height) = (counted(index, "row"), counted(height, "row"));
            return Err(self
                .error(format!("the input ends after {found}, but the header promises {height}")));
        }
        if self.numbers.len() as u64 != width {
            let (found, width) = (counted(self.numbers.len(), "number"), counted(width, "column"));
            return Err(
                self.error(format!("this row has {found}, but the header promises {width}"))
            );
        }
        Ok(())
    }

    /// Refuses numbers past the end. Words may follow, as when the output was copied along.
    pub(super) fn finish(&mut self, end: &str) -> Result<()> {
        let more = match &self.one_line {
            Some(line) => line.taken < line.numbers.len(),
            None => self.next_line()?,
        };
        if more && (self.is_one_line() || !is_title(self.lines.text())) {
            return Err(self.error(format!("the input goes on after {end}")));
        }
        if more {
            let line = self.lines.number();
            self.lines
                .input()
                .note(format_args!("ignored the text from line {line} on, after {end}"));
        }
        Ok(())
    }

    /// An error on the line last read.
    pub(super) fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.lines.error(cause)
    }

    /// An error about one of [`Self::numbers`].
    pub(super) fn error_at(&self, index: usize, cause: impl std::fmt::Display) -> Error {
        let before = self.one_line.as_ref().map_or(0, |line| line.group_start);
        self.error(cause).at_column(before + index + 1)
    }

    fn next_line(&mut self) -> Result<bool> {
        Ok(std::mem::take(&mut self.line_is_waiting) || self.lines.advance_to_content()?)
    }

    fn next_group(&mut self, length: usize) -> Result<bool> {
        if let Some(line) = &mut self.one_line {
            let rest = &line.numbers[line.taken..];
            self.numbers.clear();
            self.numbers.extend(rest.iter().take(length));
            line.group_start = line.taken;
            line.taken += self.numbers.len();
            return Ok(!self.numbers.is_empty());
        }
        let found = self.next_line()?;
        if found {
            self.parse_line()?;
        }
        Ok(found)
    }

    /// Takes the next line if it is one word of digits, and else leaves it waiting.
    fn next_touching_digits(&mut self) -> Result<bool> {
        if self.is_one_line() || !self.next_line()? {
            return Ok(false);
        }
        let digits = tercet_io::trim(self.lines.text()).as_bytes();
        self.line_is_waiting = !digits.iter().all(u8::is_ascii_digit);
        if !self.line_is_waiting {
            self.numbers.clear();
            self.numbers.try_reserve(digits.len()).map_err(|_| self.lines.error(TOO_LONG))?;
            self.numbers.extend(digits.iter().map(|digit| i64::from(digit - b'0')));
        }
        Ok(!self.line_is_waiting)
    }

    fn parse_line(&mut self) -> Result<()> {
        if parse_plain_row(self.lines.text(), b' ', &mut self.numbers) {
            return Ok(());
        }
        self.numbers.clear();
        for (index, word) in split_words(self.lines.text()).enumerate() {
            let number = whole_number(word).map_err(|fault| {
                self.lines.error(format!("{} {fault}", quoted(word))).at_column(index + 1)
            })?;
            self.numbers.try_reserve(1).map_err(|_| self.lines.error(TOO_LONG))?;
            self.numbers.push(number);
        }
        Ok(())
    }
}

const TOO_LONG: &str = "there is not enough memory for this line";

fn whole_number(word: &str) -> std::result::Result<i64, &'static str> {
    let read = |mark| Number::parse(word, mark);
    let number = match (read(DecimalMark::Point), read(DecimalMark::Comma)) {
        (Some(point), Some(comma)) if point != comma => {
            return Err("could be thousands or decimals: write digits alone");
        }
        (Some(number), _) => number,
        (None, _) => return Err("is not a whole number"),
    };
    match number.to_whole() {
        Some(whole) => Ok(whole),
        None if number.decimals() > 0 => Err("is not a whole number"),
        None => Err("is past the limit of 9,223,372,036,854,775,807"),
    }
}

/// A title starts with a word and is no header with a slip in it, such as `O 2`.
fn is_title(line: &str) -> bool {
    let first = split_words(line).next().unwrap_or_default();
    let starts_like_a_number =
        first.starts_with(|character: char| character.is_numeric() || "+-−".contains(character));
    let letters = line.chars().filter(|character| character.is_alphabetic()).count();
    !starts_like_a_number && Cell::is_text(first) && (letters >= 2 || line.starts_with(['#', '=']))
}

/// Stops on the first line of numbers, and tells how many lines of title came before it.
fn skip_title(lines: &mut Lines) -> Result<Option<usize>> {
    let (mut skipped, mut comments) = (0, 0);
    while skipped - comments <= MAX_TITLE_LINES && lines.advance_to_content()? {
        if !is_title(lines.text()) {
            return Ok(Some(skipped));
        }
        skipped += 1;
        comments += usize::from(lines.text().starts_with('#'));
    }
    Ok(None)
}

fn has_more_numbers(lines: &mut Lines) -> Result<bool> {
    Ok(lines.advance_to_content()? && !is_title(lines.text()))
}

fn no_numbers(input: &Input) -> Result<Error> {
    let mut lines = Lines::new(input)?;
    Ok(match lines.advance_to_content()? {
        true => lines.error(format!("expected numbers, but found {}", quoted(lines.text()))),
        false => input.error("the input is empty"),
    })
}
