//! The names of stops, and how one that is written differently is still found.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use tercet_io::{DecimalMark, Input, is_blank, quoted, split_words};
use tercet_table::Number;
use unicode_normalization::UnicodeNormalization;

use crate::limits::{MAX_STOPS, past_the_limit};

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
        let exact = self.find_exactly(&name);
        if !exact.is_empty() {
            return exact;
        }
        let name = name.to_lowercase();
        (0..self.ends.len()).filter(|&stop| self.get(stop).to_lowercase() == name).collect()
    }

    /// The stops called `name`, to the letter.
    pub(super) fn find_exactly(&self, name: &str) -> Vec<usize> {
        (0..self.ends.len()).filter(|&stop| self.get(stop) == name).collect()
    }

    /// Up to three names that `name` may be a misspelling of, the likeliest first.
    pub(super) fn similar(&self, name: &str) -> Vec<&str> {
        const LONGEST: usize = 200;
        let wanted = fold(&name[..name.floor_char_boundary(LONGEST)]);
        let length = wanted.chars().count();
        let tolerance = length.div_ceil(3).min(4);
        let mut close: Vec<(usize, &str)> = Vec::new();
        for other in self.iter() {
            let folded = fold(other);
            let edits = (folded.chars().count().abs_diff(length) <= tolerance)
                .then(|| strsim::osa_distance(&wanted, &folded))
                .filter(|&edits| edits <= tolerance && edits < length);
            let is_part = length > 1 && folded.contains(&wanted);
            if let Some(rank) = edits.or(is_part.then_some(tolerance)) {
                close.push((rank, other));
                close.sort_by_key(|&(rank, _)| rank);
                close.truncate(3);
            }
        }
        close.into_iter().map(|(_, name)| name).collect()
    }

    /// Adds the name of the next stop.
    pub fn push(&mut self, name: &str) -> Result<(), &'static str> {
        self.text.try_reserve(name.len()).and(self.ends.try_reserve(1)).map_err(|_| NO_MEMORY)?;
        self.text.push_str(name);
        self.ends.push(self.text.len());
        Ok(())
    }

    /// The names, with `7` for `7.0` if all are whole numbers: a program has then written ids as
    /// floats. Beside a name such as `2.1`, `2.0` is text like any other.
    pub(super) fn with_plain_ids(self) -> Self {
        let is_whole = |name: &str| tidy_id(name).parse::<i128>().is_ok();
        if !self.text.contains('.') || !self.iter().all(is_whole) {
            return self;
        }
        let mut plain = Self::default();
        for name in self.iter() {
            plain.text.push_str(&tidy_id(name));
            plain.ends.push(plain.text.len());
        }
        plain
    }

    /// As [`Self::with_plain_ids`], with one stop for `7` and `7.0`. Also the new number of each stop.
    pub(super) fn merge_ids(self, input: &Input) -> tercet_io::Result<(Self, Vec<u32>)> {
        let (length, plain) = (self.text.len(), self.with_plain_ids());
        if plain.text.len() == length {
            let numbers = (0..plain.ends.len() as u32).collect();
            return Ok((plain, numbers));
        }
        let mut index = NameIndex::default();
        let numbers: Result<_, _> = plain.iter().map(|name| index.find_or_add(name)).collect();
        Ok((index.names, numbers.map_err(|cause| input.error(cause))?))
    }

    /// Tells the user of the first two stops whose names differ at most in case, in the width of
    /// their letters, in leading zeros or in a full stop.
    pub(super) fn note_look_alikes(&self, input: &Input) {
        let (hasher, mut seen) = (RandomState::new(), HashMap::new());
        if seen.try_reserve(self.ends.len()).is_err() {
            return;
        }
        for name in self.iter() {
            let core = name.trim_start_matches('0').trim_end_matches('.');
            let key = hasher.hash_one(match core.is_ascii() {
                true => core.to_ascii_lowercase(),
                false => core.nfkc().flat_map(char::to_lowercase).collect(),
            });
            if let Some(other) = seen.insert(key, name) {
                let (other, name) = (quoted(other), quoted(name));
                return input.note(format_args!("{other} and {name} are taken for two stops"));
            }
        }
    }
}

const NO_MEMORY: &str = "there is not enough memory for this many names";

/// Numbers the names in the order in which they first come.
#[derive(Default)]
pub(super) struct NameIndex {
    names: Names,
    hasher: RandomState,
    /// By the hash of the name or, where that is taken, the next number that is free.
    stops: HashMap<u64, u32>,
}

impl NameIndex {
    pub(super) fn find(&self, name: &str) -> Option<u32> {
        self.probe(name).ok()
    }

    pub(super) fn find_or_add(&mut self, name: &str) -> Result<u32, String> {
        let key = match self.probe(name) {
            Ok(stop) => return Ok(stop),
            Err(key) => key,
        };
        let stop = self.stops.len();
        if stop == MAX_STOPS {
            return Err(past_the_limit(MAX_STOPS, "stops"));
        }
        self.stops.try_reserve(1).map_err(|_| NO_MEMORY)?;
        self.names.push(name)?;
        self.stops.insert(key, stop as u32);
        Ok(stop as u32)
    }

    pub(super) fn names(&self) -> &Names {
        &self.names
    }

    pub(super) fn into_names(self) -> Names {
        self.names
    }

    /// The stop of this name, or else the key to file it under.
    fn probe(&self, name: &str) -> Result<u32, u64> {
        let mut key = self.hasher.hash_one(name);
        while let Some(&stop) = self.stops.get(&key) {
            if self.names.get(stop as usize) == name {
                return Ok(stop);
            }
            key = key.wrapping_add(1);
        }
        Err(key)
    }
}

/// As [`tidy`], and an id that a program wrote as a float, `7.0` or `7.000e+00`, becomes `7`.
pub(super) fn tidy_id(name: &str) -> Cow<'_, str> {
    let is_float = name.ends_with(".0") || (name.contains('.') && name.contains("e+"));
    let id = is_float.then(|| Number::parse(name, DecimalMark::Point)?.to_whole::<i128>());
    id.flatten().map_or_else(|| tidy(name), |id| Cow::Owned(id.to_string()))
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
