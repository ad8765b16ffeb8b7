//! Keywords and sections.

use tercet_io::{Error, Input, Lines, Result, counted, grouped, trim};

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

    /// Sorts the lines of a section, each with its node's number and its own, and sees that each of
    /// `count` nodes has one. Also gives the first number.
    pub(super) fn in_order<T>(
        &self,
        mut nodes: Vec<(usize, u64, T)>,
        count: usize,
    ) -> Result<(usize, Vec<(u64, T)>)> {
        if nodes.len() != count {
            let (found, count) = (counted(nodes.len(), "node"), grouped(count));
            let cause = format!("the section ends after {found}, but DIMENSION is {count}");
            return Err(self.lines.error(cause));
        }
        nodes.sort_unstable_by_key(|&(number, line, _)| (number, line));
        // Some programs count from 0.
        let first = nodes[0].0.min(1);
        if let Some((index, &(number, line, _))) =
            nodes.iter().enumerate().find(|(index, node)| node.0 != first + index)
        {
            let cause = match number < first + index {
                true => format!("node {number} is listed twice"),
                false => format!("there is a node {number}, but no node {}", first + index),
            };
            return Err(self.lines.input().error(cause).at_line(line));
        }
        Ok((first, nodes.into_iter().map(|(_, line, values)| (line, values)).collect()))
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
        && !["inf", "infinity", "nan"].iter().any(|number| keyword.eq_ignore_ascii_case(number));
    is_keyword.then(|| (keyword.to_ascii_uppercase(), trim(trim(rest).trim_start_matches(':'))))
}
