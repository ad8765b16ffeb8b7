//! An input as lines of words, which gives back its exact text.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// A line, and a word in it, both from 0.
pub type Place = (usize, usize);

/// A change to a text, which is made only when its turn comes.
pub type Change = Box<dyn Fn(&mut Text) + Sync>;

#[derive(Clone, Debug)]
pub struct Text<'a> {
    pub lines: Vec<Line<'a>>,
    ends_with_a_break: bool,
}

#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// What stands between single spaces. Two spaces have an empty word between them.
    pub words: Vec<Cow<'a, str>>,
    /// The white space at the end.
    tail: &'a str,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Self {
        let line = |line: &'a str| {
            let (content, tail) = line.split_at(line.trim_ascii_end().len());
            Line { words: content.split_terminator(' ').map(Cow::Borrowed).collect(), tail }
        };
        Self {
            lines: text.split_terminator('\n').map(line).collect(),
            ends_with_a_break: text.ends_with('\n'),
        }
    }

    pub fn changed(&self, change: &Change) -> String {
        let mut text = self.clone();
        change(&mut text);
        text.to_string()
    }

    pub fn only(&self, lines: impl Iterator<Item = usize>) -> Self {
        Self { lines: lines.map(|line| self.lines[line].clone()).collect(), ..*self }
    }

    pub fn word(&self, (line, word): Place) -> &str {
        &self.lines[line].words[word]
    }

    /// The word at `place`, if it is a whole number in its usual spelling.
    pub fn number(&self, place: Place) -> Option<i64> {
        let word = self.word(place);
        let digits = word.strip_prefix('-').unwrap_or(word);
        let is_usual = word == "0" || digits.starts_with(|first| ('1'..='9').contains(&first));
        word.parse().ok().filter(|_| is_usual)
    }

    pub fn set(&mut self, (line, word): Place, value: impl ToString) {
        self.lines[line].words[word] = value.to_string().into();
    }

    pub fn width(&self, line: usize) -> usize {
        self.lines[line].words.len()
    }

    /// Every place in `lines`.
    pub fn places(&self, lines: Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| (0..self.width(line)).map(move |word| (line, word)))
    }

    /// What lines of one table have in common: their width, and whether a number starts them.
    pub fn shape(&self, line: usize) -> (usize, bool) {
        let first = self.lines[line].words.first();
        (
            self.width(line),
            first.is_some_and(|word| {
                word.starts_with(|first: char| first.is_ascii_digit() || first == '-')
            }),
        )
    }

    /// The stretches of lines of one shape, from line `first` on.
    pub fn blocks(&self, first: usize) -> Vec<Range<usize>> {
        let shapes = runs(first..self.lines.len(), |line| Some(self.shape(line)));
        shapes.into_iter().map(|(block, _)| block).collect()
    }

    /// The places that are likely to hold one quantity: each column of `block`, or its one long
    /// line.
    pub fn columns(&self, block: Range<usize>) -> Vec<Vec<Place>> {
        const WIDEST_RECORD: usize = 6;
        match self.width(block.start) {
            width if width > WIDEST_RECORD => vec![self.places(block).collect()],
            width => {
                (0..width).map(|word| block.clone().map(|line| (line, word)).collect()).collect()
            }
        }
    }
}

/// The stretches of `lines` in which `key` gives one value.
pub fn runs<K: PartialEq>(
    lines: Range<usize>,
    key: impl Fn(usize) -> Option<K>,
) -> Vec<(Range<usize>, K)> {
    let mut runs: Vec<(Range<usize>, K)> = Vec::new();
    for line in lines {
        match (runs.last_mut(), key(line)) {
            (Some((run, value)), Some(next)) if run.end == line && *value == next => run.end += 1,
            (_, next) => runs.extend(next.map(|value| (line..line + 1, value))),
        }
    }
    runs
}

/// Whether a word of `text` is digits with a 0 in front, as in `007`.
pub fn has_leading_zeros(text: &str) -> bool {
    let is_padded = |word: &str| {
        word.len() > 1 && word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    text.split_ascii_whitespace().any(|word| is_padded(word.trim_start_matches('-')))
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, line) in self.lines.iter().enumerate() {
            out.write_str(&line.words.join(" "))?;
            out.write_str(line.tail)?;
            if self.ends_with_a_break || index + 1 < self.lines.len() {
                out.write_str("\n")?;
            }
        }
        Ok(())
    }
}
