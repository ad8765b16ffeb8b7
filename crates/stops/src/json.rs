//! A walk through JSON that builds no tree, leaves numbers as they were written, and knows where
//! each value stands. A derived type has no such places, and no limit on the length of its lists.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use tercet_io::{Error, Input, Message, Result};

use crate::document::Document;
use crate::limits::{MAX_FIELDS, MAX_RECORDS, past_the_limit, push};

/// A value of a well-formed document.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    document: &'a Document<'a>,
    text: &'a str,
}

/// The fields of an object that are not null, in their order.
#[derive(Default)]
pub(crate) struct Object<'a>(pub Vec<(String, Json<'a>)>);

impl<'a> Json<'a> {
    /// The values that follow each other in `document`: one, unless it is JSON Lines.
    pub fn all_of(document: &'a Document<'a>) -> Result<Vec<Self>> {
        let (input, mut values) = (document.input, Vec::new());
        for value in serde_json::Deserializer::from_str(&document.text).into_iter::<&RawValue>() {
            let value = value.map_err(|error| {
                let line = error.line().min(document.text.lines().count()).max(1);
                let cause = format!("the JSON is damaged or cut short: {}", cause_of(&error));
                input.error(cause).at_line(line as u64)
            })?;
            let value = Self { document, text: value.get() };
            if values.len() == MAX_RECORDS {
                return Err(value.past_the_limit(MAX_RECORDS, "records"));
            }
            push(input, &mut values, value)?;
        }
        Ok(values)
    }

    pub fn input(self) -> &'a Input {
        self.document.input
    }

    /// The value as written.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// What a string holds, or any other value as written.
    pub fn to_plain(self) -> String {
        let string = self.is_string().then(|| serde_json::from_str(self.text).ok()).flatten();
        string.unwrap_or_else(|| self.text.to_owned())
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    /// Whether it is an array that starts with an object.
    pub fn is_list_of_objects(self) -> bool {
        self.is_array() && self.text[1..].trim_start().starts_with('{')
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Result<T> {
        serde_json::from_str(self.text).map_err(|error| self.error(cause_of(&error)))
    }

    /// The fields; none if the value is no object.
    pub fn object(self) -> Result<Object<'a>> {
        self.fields().map_err(|error| match error.is_data() {
            true => self.past_the_limit(MAX_FIELDS, "fields"),
            false => self.error(format!("the JSON is damaged: {}", cause_of(&error))),
        })
    }

    /// The value at the end of a `path` of fields.
    pub fn at(self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(self, |value, name| value.fields().ok()?.get(name))
    }

    /// The elements of an array, which may hold `limit` of these `things`.
    pub fn elements(self, limit: usize, things: &str) -> Result<Vec<Self>> {
        if !self.is_array() {
            return Err(self.error(format!("expected an array of {things}")));
        }
        let mut array = serde_json::Deserializer::from_str(self.text);
        array.deserialize_seq(Elements(self, limit)).map_err(|_| self.past_the_limit(limit, things))
    }

    /// The elements, if the value is an array that is no longer than a position.
    pub fn short_array(self) -> Option<Vec<Self>> {
        let mut array = self.is_array().then(|| serde_json::Deserializer::from_str(self.text))?;
        array.deserialize_seq(Elements(self, 4)).ok()
    }

    /// An error at the start of the value. It counts the lines above, so it is not for a loop.
    pub fn error(self, cause: impl Into<Message>) -> Error {
        let offset = self.text.as_ptr().addr() - self.document.text.as_ptr().addr();
        self.document.error_at(offset, cause)
    }

    fn fields(self) -> serde_json::Result<Object<'a>> {
        match self.is_object() {
            true => serde_json::Deserializer::from_str(self.text).deserialize_map(Fields(self)),
            false => Ok(Object::default()),
        }
    }

    fn past_the_limit(self, limit: usize, things: &str) -> Error {
        self.error(past_the_limit(limit, things))
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        self.0.iter().rfind(|(key, _)| key == name).map(|&(_, value)| value)
    }

    /// The field as [`Json::to_plain`] gives it, or an empty string.
    pub fn plain(&self, name: &str) -> String {
        self.get(name).map(Json::to_plain).unwrap_or_default()
    }
}

fn cause_of(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}

struct Fields<'a>(Json<'a>);

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Object<'a>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> std::result::Result<Object<'a>, A::Error> {
        let mut found = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, Option<&RawValue>>()? {
            if found.len() == MAX_FIELDS {
                return Err(serde::de::Error::custom("too many fields"));
            }
            found.extend(value.map(|value| (key, Json { text: value.get(), ..self.0 })));
        }
        Ok(Object(found))
    }
}

struct Elements<'a>(Json<'a>, usize);

impl<'a> Visitor<'a> for Elements<'a> {
    type Value = Vec<Json<'a>>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an array")
    }

    /// Stopping short of the array's end makes the caller fail.
    fn visit_seq<A: SeqAccess<'a>>(self, mut seq: A) -> std::result::Result<Self::Value, A::Error> {
        let mut found = Vec::new();
        while found.len() < self.1
            && let Some(element) = seq.next_element::<&RawValue>()?
        {
            found.push(Json { text: element.get(), ..self.0 });
        }
        Ok(found)
    }
}
