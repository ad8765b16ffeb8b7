//! Keywords and sections.

use tercet_io::{Error, Input, Lines, Result, trim};

/// The lines of the file, with one line of look-ahead: a section ends where a keyword comes.
pub(super) struct Text {
    pub lines: Lines,
    pub is_at_end: bool,
}

impl Text {
    pub(super) fn new(input: &Input) -> Result<Self> {
        let mut text = Self { lines: Lines::new(input)?, is_at_end: false };
        text.advance()?;
        Ok(text)
    }

    pub(super) fn advance(&mut self) -> Result<()> {
        self.is_at_end = !self.lines.advance_to_content()?;
        Ok(())
    }

    /// Moves to the next line, and tells whether it still holds data.
    pub(super) fn advance_in_section(&mut self) -> Result<bool> {
        self.advance()?;
        while self.is_comment() {
            self.advance()?;
        }
        Ok(!self.is_at_end && entry(self.lines.text()).is_none())
    }

    pub(super) fn is_comment(&self) -> bool {
        trim(self.lines.text()).starts_with('#')
    }

    pub(super) fn missing(&self, entry: &str, section: &str) -> Error {
        self.lines.error(format!("{entry} must be given before {section}"))
    }
}

/// The keyword, in capitals, and the value of a line such as `TYPE : TSP` or `EOF`.
pub(super) fn entry(line: &str) -> Option<(String, &str)> {
    let line = trim(line);
    let end = line.find(|letter: char| !letter.is_ascii_alphabetic() && letter != '_');
    let (keyword, rest) = line.split_at(end.unwrap_or(line.len()));
    let is_keyword = (3..=40).contains(&keyword.len())
        && !["inf", "nan"].iter().any(|number| keyword.eq_ignore_ascii_case(number));
    is_keyword.then(|| (keyword.to_ascii_uppercase(), trim(trim(rest).trim_start_matches(':'))))
}
