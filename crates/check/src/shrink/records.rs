//! Inputs that hold several test cases, each of its own length.
//!
//! A stretch of lines is a record if the validator takes it as the only one. Its first line often
//! tells where it ends, and a rule that has held for a few records is trusted for the rest.

use std::ops::Range;

use super::text::Text;

/// So many lines that look like a record's first are tried as the start of the next.
const NEAREST_ENDS: usize = 6;

/// What stands around the records.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Whether the first line counts them.
    is_counted: bool,
    /// Whether a line such as `0 0` follows them.
    is_closed: bool,
}

/// A record's number of lines: so many, plus `times` each of two numbers of its first line.
#[derive(Clone, Copy, Debug)]
struct Rule {
    lines: usize,
    times: [usize; 2],
}

impl Frame {
    /// Those that `text` may have.
    pub fn all(text: &Text) -> Vec<Self> {
        let total = text.lines.len();
        if total < 3 {
            return Vec::new();
        }
        let may_count = text.width(0) == 1
            && text.number((0, 0)).is_some_and(|count| (2..total as i64).contains(&count));
        let is_plain =
            |word: &str| !word.contains(|mark| ('2'..='9').contains(&mark)) && word.len() <= 10;
        let may_close = text.lines[total - 1].words.iter().all(|word| is_plain(word));
        let frames = [(true, false, may_count), (false, true, may_close), (false, false, true)];
        frames
            .into_iter()
            .filter(|frame| frame.2)
            .map(|(is_counted, is_closed, _)| Self { is_counted, is_closed })
            .collect()
    }

    /// The lines that hold the records.
    pub fn body(self, text: &Text) -> Range<usize> {
        usize::from(self.is_counted)..text.lines.len() - usize::from(self.is_closed)
    }

    /// `text` with only these `records`.
    pub fn around(self, text: &Text, records: &[Range<usize>]) -> String {
        let body = self.body(text);
        let lines = (0..body.start)
            .chain(records.iter().cloned().flatten())
            .chain(body.end..text.lines.len());
        let mut result = text.only(lines);
        if self.is_counted {
            result.set((0, 0), records.len());
        }
        result.to_string()
    }

    /// Where the record at line `start` may end: before a line like the first one's, or with the
    /// body.
    pub fn ends(self, text: &Text, start: usize) -> Vec<usize> {
        let body = self.body(text);
        let is_an_end = |&end: &usize| {
            end == body.end || (end < body.end && text.shape(end) == text.shape(body.start))
        };
        let nearest = (start + 1..=body.end).filter(is_an_end).take(NEAREST_ENDS);
        let mut ends = Vec::new();
        for end in
            Rule::all().filter_map(|rule| rule.end(text, start)).filter(is_an_end).chain(nearest)
        {
            if !ends.contains(&end) && (start..end) != body {
                ends.push(end);
            }
        }
        ends
    }

    /// All the records, if one rule gives the `known` first ones and then ends with the body.
    pub fn extrapolate(self, text: &Text, known: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
        let body = self.body(text);
        Rule::all().find_map(|rule| {
            let next = |start: usize| {
                Some(start..rule.end(text, Some(start).filter(|&start| start < body.end)?)?)
            };
            let records: Vec<_> =
                std::iter::successors(next(body.start), |last| next(last.end)).collect();
            (records.starts_with(known) && records.last()?.end == body.end).then_some(records)
        })
    }
}

impl Rule {
    fn all() -> impl Iterator<Item = Self> {
        let times = [[1, 0], [0, 1], [0, 0], [1, 1], [2, 0]];
        times.into_iter().flat_map(|times| [1, 2, 0, 3].map(|lines| Self { lines, times }))
    }

    fn end(self, text: &Text, start: usize) -> Option<usize> {
        let mut end = start + self.lines;
        for (word, times) in self.times.into_iter().enumerate().filter(|&(_, times)| times > 0) {
            let number = text.number(Some((start, word)).filter(|_| word < text.width(start))?)?;
            end +=
                times * usize::try_from(number).ok().filter(|&number| number < text.lines.len())?;
        }
        (end > start).then_some(end)
    }
}
