//! Lists of words, which are kept in data files.

use std::sync::OnceLock;

/// One list of a file in the form of `words.txt`.
pub struct Words {
    file: &'static str,
    name: &'static str,
    words: OnceLock<Vec<String>>,
}

static SUMS: Words = Words::new(include_str!("words.txt"), "sum:");
static MEANS: Words = Words::new(include_str!("words.txt"), "mean:");

impl Words {
    /// The list that follows `name`, with its colon, in the text of `file`.
    pub const fn new(file: &'static str, name: &'static str) -> Self {
        Self { file, name, words: OnceLock::new() }
    }

    /// The words, in their order.
    pub fn all(&self) -> &[String] {
        self.words.get_or_init(|| {
            let lines = self.file.lines().filter(|line| !line.starts_with('#'));
            let words = lines.flat_map(str::split_whitespace).skip_while(|word| *word != self.name);
            let words = words.skip(1).take_while(|word| !word.ends_with(':'));
            words.map(|word| word.replace('_', " ")).collect()
        })
    }

    /// Whether `text` is one of them, in any case.
    pub fn has(&self, text: &str) -> bool {
        match text.is_ascii() {
            true => self.all().iter().any(|word| word.eq_ignore_ascii_case(text)),
            false => self.all().contains(&text.to_lowercase()),
        }
    }
}

/// Whether `text` heads a row or a column of sums or means. It may also be the name of a stop.
pub fn is_total(text: &str) -> bool {
    heads(&SUMS, text) || is_mean(text)
}

/// Whether `text` heads a row or a column of means.
pub fn is_mean(text: &str) -> bool {
    heads(&MEANS, text)
}

/// `Total km` and `Sum (min)` count, but not a name such as `Total Nord`.
fn heads(words: &Words, text: &str) -> bool {
    let is_listed = |text: &str| words.has(text.trim_end_matches(':'));
    let is_unit = |last: &str| last.starts_with(|first: char| first.is_lowercase() || first == '(');
    text.starts_with(char::is_alphabetic)
        && (is_listed(text)
            || text.rsplit_once(' ').is_some_and(|(start, last)| is_unit(last) && is_listed(start)))
}
