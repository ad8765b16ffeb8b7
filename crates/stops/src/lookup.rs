//! Finds the stops that options and cells name.

use std::collections::HashMap;

use tercet_io::Part::{Name, Subject};
use tercet_io::{Error, Message, Result, counted, message, trim};

use crate::names::tidy_id;
use crate::{Names, Stops};

/// A hint lists no more stops than this.
const SHOWN: usize = 6;

/// A stop, as a user gives it. An id will do where no name fits. Where the stops have no names, a
/// text is an index from 0.
#[derive(Clone, Debug)]
pub enum Stop {
    /// A name as it was typed, so that its spaces and its case may differ.
    Name(String),
    /// A name to the letter, as a program holds it.
    Label(String),
    /// A name if any name is a whole number, and else an index. A 0 that is no name is an index.
    Number(usize),
    /// An index that is known to be a stop's.
    Index(usize),
    /// A stop of an earlier answer, by its index and its name then. It may have moved, or be gone.
    Earlier(usize, String),
}

/// A stop, or the cause and the hint of an error.
type Lookup = std::result::Result<usize, (Message, Message)>;

impl Stop {
    /// Its index among `stops`, or an error that blames `option`.
    pub fn find(&self, stops: &Stops, option: &'static str) -> Result<usize> {
        let found = self.look_up(stops, &Subject(option).into());
        found.map_err(|(cause, hint)| match hint == Message::default() {
            true => Error::unplaced(cause),
            false => Error::unplaced(cause).hint(hint),
        })
    }

    /// As [`Self::find`] for each stop of several `lists`, in linear time. It skips those that are gone.
    pub fn find_all(
        lists: &[&[Self]],
        stops: &Stops,
        option: &'static str,
    ) -> Result<Vec<Vec<usize>>> {
        let finder = Finder::new(stops);
        let has_numbers =
            stops.names.iter().flat_map(Names::iter).any(|name| name.parse::<i64>().is_ok());
        let find = |stop: &Self| {
            let quick = match stop {
                Self::Number(row) if !has_numbers && *row < stops.count => Some(*row),
                Self::Number(number) => {
                    let name = number.to_string();
                    finder.by_name(&name).filter(|&found| stops.name(found) == name)
                }
                Self::Earlier(_, name) if finder.lacks(name) => return None,
                Self::Name(name) | Self::Earlier(_, name) => finder.by_name(name),
                Self::Label(_) | Self::Index(_) => None,
            };
            Some(quick.map_or_else(|| stop.find(stops, option), Ok))
        };
        lists.iter().map(|list| list.iter().filter_map(find).collect()).collect()
    }

    fn look_up(&self, stops: &Stops, subject: &Message) -> Lookup {
        let text = match self {
            Self::Index(index) => return Ok(*index),
            Self::Earlier(index, name) if *index < stops.count && stops.name(*index) == *name => {
                return Ok(*index);
            }
            Self::Number(number) => &number.to_string(),
            Self::Name(text) | Self::Label(text) | Self::Earlier(_, text) => text,
        };
        let refusal =
            |cause: &str| message!("{}: {} {}", subject.clone(), cause, Name(text.clone()));
        let unknown = || refusal("there is no stop");
        let index = trim(text).parse().ok().filter(|&index| index < stops.count);
        let Some(names) = &stops.names else {
            let hint = format!("the stops have no names, and count from 0 to {}", stops.count - 1);
            return index.ok_or_else(|| (unknown(), hint.into()));
        };
        let among = |names: &Names| match self {
            Self::Label(_) => names.find_exactly(text),
            _ => names.find(text),
        };
        let mut found = among(names);
        if found.is_empty() && !among(&stops.unplaced).is_empty() {
            return Err((refusal("there is no position for the stop"), Message::default()));
        } else if let (Some(ids), true) =
            (&stops.ids, found.is_empty() && !matches!(self, Self::Number(_)))
        {
            found = among(ids);
        }
        let has_numbers = || names.iter().any(|name| name.parse::<i64>().is_ok());
        match (&found[..], self, index) {
            (&[stop], ..) => Ok(stop),
            ([], Self::Number(_), Some(index)) if index == 0 || !has_numbers() => Ok(index),
            ([], Self::Number(_), None) => Self::Name(text.clone()).look_up(stops, subject),
            ([], ..) => Err((unknown(), suggestion(names, text))),
            (several, ..) => {
                let cause = format!("{} are called", counted(several.len(), "stop"));
                let ids =
                    stops.ids.iter().flat_map(|ids| several.iter().map(|&stop| ids.get(stop)));
                let hint = match &stops.ids {
                    Some(_) => message!("give its id: {}", listed(ids.take(SHOWN), " or ")),
                    None => "give each its own name".into(),
                };
                Err((refusal(&cause), hint))
            }
        }
    }
}

/// Finds the many stops that the cells of a table name.
pub(crate) struct Finder<'a> {
    stops: &'a Stops,
    known: Index,
    /// The same in lower case.
    lowered: Index,
}

/// The stop of each name or id, or `None` if several have it.
type Index = HashMap<String, Option<usize>>;

impl<'a> Finder<'a> {
    pub fn new(stops: &'a Stops) -> Self {
        let index = |key: fn(&str) -> String| {
            let mut all = Index::new();
            // A name outranks an id.
            for names in stops.ids.iter().chain(&stops.names) {
                let mut own = Index::new();
                for (stop, name) in names.iter().enumerate() {
                    own.entry(key(name)).and_modify(|found| *found = None).or_insert(Some(stop));
                }
                all.extend(own);
            }
            all
        };
        Self { stops, known: index(str::to_owned), lowered: index(str::to_lowercase) }
    }

    /// The one stop that has this name or id, however it is typed.
    pub fn by_name(&self, name: &str) -> Option<usize> {
        let plain = tidy_id(name);
        let exact = self.known.get(name).or_else(|| self.known.get(plain.as_ref()));
        *exact.or_else(|| self.lowered.get(&plain.to_lowercase()))?
    }

    /// Whether the stops have names, and none is like `name`.
    fn lacks(&self, name: &str) -> bool {
        self.stops.names.is_some() && !self.lowered.contains_key(&name.to_lowercase())
    }

    /// The stop, or else a cause that starts with `subject`, and a hint.
    pub fn find(&self, name: &str, subject: &str) -> Lookup {
        // This also takes an index, where there are no names.
        let look_up = || Stop::Name(name.to_owned()).look_up(self.stops, &subject.into());
        self.by_name(name).map_or_else(look_up, Ok)
    }
}

fn suggestion(names: &Names, name: &str) -> Message {
    let similar = names.similar(name);
    if !similar.is_empty() {
        return message!("did you mean {}?", listed(similar, " or "));
    }
    let more = if names.iter().len() > SHOWN { ", …" } else { "" };
    message!("give one of the names {}{}", listed(names.iter().take(SHOWN), ", "), more)
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>, joint: &str) -> Message {
    let mut list = Message::default();
    for (index, name) in names.into_iter().enumerate() {
        list = message!("{}{}{}", list, if index > 0 { joint } else { "" }, Name(name.to_owned()));
    }
    list
}
