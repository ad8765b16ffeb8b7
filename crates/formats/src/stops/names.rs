//! The names of stops, and how one that is written differently is still found.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::text::{is_blank, split_words};

/// A name for each stop, in one buffer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    text: String,
    /// Where each name ends in `text`.
    ends: Vec<usize>,
}

impl Names {
    /// The name of `stop`.
    pub fn get(&self, stop: usize) -> &str {
        let start = stop.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[stop]]
    }

    /// All names, in the order of their stops.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|stop| self.get(stop))
    }

    /// The stops called `name`; if there are none, those that differ from it only in case.
    pub fn find(&self, name: &str) -> Vec<usize> {
        let name = tidy(name);
        let stops_where = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.ends.len()).filter(|&stop| matches(self.get(stop))).collect()
        };
        let exact = stops_where(&|other| other == name);
        if !exact.is_empty() {
            return exact;
        }
        let name = name.to_lowercase();
        stops_where(&|other| other.to_lowercase() == name)
    }

    /// Up to three names that `name` may be a slip for, the likeliest first.
    pub fn similar(&self, name: &str) -> Vec<&str> {
        let wanted = fold(name);
        let length = wanted.chars().count();
        let tolerance = length.div_ceil(3).min(4);
        let mut close: Vec<(usize, &str)> = Vec::new();
        for other in self.iter() {
            let folded = fold(other);
            let slips = (folded.chars().count().abs_diff(length) <= tolerance)
                .then(|| strsim::osa_distance(&wanted, &folded))
                .filter(|&slips| slips <= tolerance && slips < length);
            let is_part = length > 1 && folded.contains(&wanted);
            if let Some(rank) = slips.or(is_part.then_some(tolerance)) {
                close.push((rank, other));
                close.sort_by_key(|&(rank, _)| rank);
                close.truncate(3);
            }
        }
        close.into_iter().map(|(_, name)| name).collect()
    }
}

/// A name as it is kept: composed (NFC), with one space between its words.
pub(super) fn tidy(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Cow::Borrowed(name);
    }
    let words: Vec<&str> = split_words(name).collect();
    Cow::Owned(words.join(" ").nfc().collect())
}

/// What is left of a name without case, Latin accents, spaces and punctuation.
pub(super) fn fold(name: &str) -> String {
    let is_accent = |character| matches!(character, '\u{300}'..='\u{36F}');
    let counts = |&character: &char| match character {
        _ if is_accent(character) || is_blank(character) => false,
        _ => !character.is_ascii_punctuation(),
    };
    name.nfkd().filter(counts).flat_map(char::to_lowercase).nfc().collect()
}
