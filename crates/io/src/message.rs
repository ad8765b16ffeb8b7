//! Errors and notes that name an option without spelling it: the command writes `--format table`
//! where Python writes `format='table'`.

use std::fmt::Display;

use crate::quoted;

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
    /// The option `column`, which gives each of these roles to the column of that heading or number.
    /// No heading here holds a quote, a backslash or a control code.
    Columns(Vec<(&'static str, String)>),
    /// An option that is turned on or off.
    Switch(&'static str, bool),
    /// The option whose value is at fault, before a colon.
    Subject(&'static str),
    /// The command or the function that makes a plan.
    Plan,
}

/// How a front end writes each part.
pub type Spelling = fn(&Part) -> String;

/// Words for the user. Anything that can be displayed is one, and [`message!`](crate::message!)
/// makes one that names options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(pub Vec<Part>);

/// A [`Message`] from a sentence whose braces hold an option: `{page}`, `{format=table}` or
/// `{header=false}`. Each `{}` takes the next argument, in which braces mean nothing.
#[macro_export]
macro_rules! message {
    ($sentence:literal $(, $argument:expr)* $(,)?) => {
        $crate::Message::new($sentence, [$($crate::Message::from($argument)),*])
    };
}

impl Message {
    /// See [`message!`](crate::message!).
    pub fn new<const N: usize>(sentence: &'static str, arguments: [Self; N]) -> Self {
        let (mut parts, mut arguments) = (Vec::new(), arguments.into_iter());
        for (index, piece) in sentence.split(['{', '}']).enumerate() {
            match piece.split_once('=') {
                _ if index % 2 == 0 => parts.push(Part::Text(piece.into())),
                None if piece.is_empty() => parts.extend(arguments.next().unwrap_or_default().0),
                None => parts.push(Part::Setting(piece)),
                Some((option, on @ ("true" | "false"))) => {
                    parts.push(Part::Switch(option, on == "true"))
                }
                Some((option, value)) => parts.push(Part::Choice(option, value)),
            }
        }
        Self(parts)
    }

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
            Self::Plan => "<plan>".into(),
            Self::Name(name) => quoted(name),
            Self::Setting(option) | Self::Subject(option) => format!("<{option}>"),
            Self::Choice(option, value) => format!("<{option} {value}>"),
            Self::Switch(option, is_on) => format!("<{option} {is_on}>"),
            Self::Columns(columns) => {
                columns.iter().map(|(role, column)| format!("<column {role}={column}>")).collect()
            }
        }
    }
}
