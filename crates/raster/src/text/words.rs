//! The words of a text, wherever its lines break.

use tercet_io::{Error, Input, Lines, Result, is_blank};

/// A cursor over words. It skips comments, from `#` to the end of the line.
pub(crate) struct Words {
    lines: Lines,
    /// Where the rest of the line starts.
    at: usize,
}

impl Words {
    pub fn new(input: &Input) -> Result<Self> {
        Ok(Self { lines: Lines::new(input)?, at: 0 })
    }

    pub fn input(&self) -> &Input {
        self.lines.input()
    }

    /// An error on the line of the last word.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.lines.error(cause)
    }

    /// The next word, which is not passed.
    pub fn peek(&mut self) -> Result<Option<&str>> {
        Ok(self.reach_word()?.then(|| first_word(&self.lines.text()[self.at..])))
    }

    pub fn next(&mut self) -> Result<Option<&str>> {
        self.take(|rest| first_word(rest).len())
    }

    pub fn next_character(&mut self) -> Result<Option<&str>> {
        self.take(|rest| rest.ceil_char_boundary(1))
    }

    pub fn skip_line(&mut self) {
        self.at = self.lines.text().len();
    }

    fn take(&mut self, length: impl Fn(&str) -> usize) -> Result<Option<&str>> {
        if !self.reach_word()? {
            return Ok(None);
        }
        let rest = &self.lines.text()[self.at..];
        let word = &rest[..length(rest)];
        self.at += word.len();
        Ok(Some(word))
    }

    fn reach_word(&mut self) -> Result<bool> {
        loop {
            let line = self.lines.text();
            let rest = line[self.at..].trim_start_matches(is_blank);
            if !rest.is_empty() && !rest.starts_with('#') {
                self.at = line.len() - rest.len();
                return Ok(true);
            }
            self.at = 0;
            if !self.lines.advance_to_content()? {
                return Ok(false);
            }
        }
    }
}

fn first_word(text: &str) -> &str {
    &text[..text.find(|character| is_blank(character) || character == '#').unwrap_or(text.len())]
}
