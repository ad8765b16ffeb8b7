//! Errors and notes that name an option without spelling it: the command writes `--format table`
//! where Python writes `format='table'`.

use std::fmt::Display;

use crate::words::quoted;

/// A piece of a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Words that read the same everywhere.
    Text(String),
    /// A name that the user gave or could give, to be put in quotes.
    Name(String),
    /// An option, by its name in snake case, with any value.
    Setting(&'static str),
    /// An option with this value.
    Choice(&'static str, &'static str),
    /// An option that is turned on or off.
    Switch(&'static str, bool),
    /// The option whose value is at fault, before a colon.
    Subject(&'static str),
}

/// How a front end writes each part.
pub type Spelling = fn(&Part) -> String;

/// Words for the user. Anything that can be displayed is one, and [`message!`](crate::message!)
/// joins several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(pub Vec<Part>);

/// Joins texts, [`Part`]s and other messages: `message!["give ", Choice("format", "table")]`.
#[macro_export]
macro_rules! message {
    ($($piece:expr),+ $(,)?) => {
        $crate::Message([$($crate::Message::from($piece).0),+].concat())
    };
}

impl Message {
    /// The text, as a front end spells it.
    pub fn spell(&self, spelling: Spelling) -> String {
        self.0.iter().map(spelling).collect()
    }
}

impl<T: Display> From<T> for Message {
    fn from(text: T) -> Self {
        Part::Text(text.to_string()).into()
    }
}

impl From<Part> for Message {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}

impl Part {
    /// The spelling where there is no front end, as in tests.
    pub fn plain(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Name(name) => quoted(name),
            Self::Setting(option) | Self::Subject(option) => format!("<{option}>"),
            Self::Choice(option, value) => format!("<{option} {value}>"),
            Self::Switch(option, is_on) => format!("<{option} {is_on}>"),
        }
    }
}
