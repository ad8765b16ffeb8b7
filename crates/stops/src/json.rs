//! A walk through JSON that builds no tree, and leaves numbers as they were written.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use tercet_io::{Error, Input, Result};

/// A value of a well-formed document.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    input: &'a Input,
    document: &'a str,
    text: &'a str,
}

impl<'a> Json<'a> {
    /// The value that is all of `document`.
    pub(super) fn parse(input: &'a Input, document: &'a str) -> Result<Self> {
        let value: &RawValue = serde_json::from_str(document).map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            let line = (error.line() as u64).min(document.lines().count() as u64).max(1);
            input.error(format!("the JSON is damaged or cut short: {cause}")).at_line(line)
        })?;
        Ok(Self { input, document, text: value.get() })
    }

    /// The value as written.
    pub(super) fn text(self) -> &'a str {
        self.text
    }

    /// The value, if it is a string.
    pub(super) fn string(self) -> Option<String> {
        serde_json::from_str(self.text).ok()
    }

    /// The fields of these names; none if the value is no object.
    pub(super) fn fields<const N: usize>(self, names: [&str; N]) -> [Option<Self>; N] {
        let found = serde_json::Deserializer::from_str(self.text).deserialize_map(Fields(names));
        found.unwrap_or([None; N]).map(|text| Some(Self { text: text?, ..self }))
    }

    /// The elements, if the value is an array of no more than `limit`.
    pub(super) fn elements(self, limit: usize) -> Option<Vec<Self>> {
        let found = serde_json::Deserializer::from_str(self.text).deserialize_seq(Elements(limit));
        Some(found.ok()?.into_iter().map(|text| Self { text, ..self }).collect())
    }

    /// An error at the start of the value.
    pub(super) fn error(self, cause: impl fmt::Display) -> Error {
        let before = &self.document[..self.text.as_ptr().addr() - self.document.as_ptr().addr()];
        let column = before.chars().rev().take_while(|&character| character != '\n').count();
        let line = before.matches('\n').count() as u64;
        self.input.error(cause).at_line(line + 1).at_column(column + 1)
    }
}

struct Fields<'n, const N: usize>([&'n str; N]);

impl<'a, const N: usize> Visitor<'a> for Fields<'_, N> {
    type Value = [Option<&'a str>; N];

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
        let mut found = [None; N];
        while let Some(key) = map.next_key::<String>()? {
            match self.0.iter().position(|name| *name == key) {
                Some(index) => found[index] = Some(map.next_value::<&RawValue>()?.get()),
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(found)
    }
}

struct Elements(usize);

impl<'a> Visitor<'a> for Elements {
    type Value = Vec<&'a str>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an array")
    }

    /// Stopping short of the array's end makes the caller fail.
    fn visit_seq<A: SeqAccess<'a>>(self, mut seq: A) -> std::result::Result<Self::Value, A::Error> {
        let mut found = Vec::new();
        while found.len() < self.0
            && let Some(element) = seq.next_element::<&RawValue>()?
        {
            found.push(element.get());
        }
        Ok(found)
    }
}
