//! Finds the stops that options name.

use tercet_io::Part::{Name, Subject};
use tercet_io::{Error, Message, Result, counted, message, trim};
use tercet_stops::{Names, Stops};

/// A hint lists no more stops than this.
const SHOWN: usize = 6;

/// A stop, as a user gives it. An id will do where no name fits. Where the stops have no names, a text is an index from 0.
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
}

/// Several stops.
#[derive(Clone, Debug)]
pub enum Visit {
    /// One by one.
    Stops(Vec<Stop>),
    /// Names as they were typed, with commas or line breaks between them.
    Lists(Vec<String>),
}

impl Stop {
    /// Its index among `stops`, or an error that blames `option`.
    pub(super) fn find(&self, stops: &Stops, option: &'static str) -> Result<usize> {
        let text = match self {
            Self::Index(index) => return Ok(*index),
            Self::Number(number) => &number.to_string(),
            Self::Name(text) | Self::Label(text) => text,
        };
        let refusal = |cause: &str| {
            Error::unplaced(message!("{}: {} {}", Subject(option), cause, Name(text.clone())))
        };
        let unknown = || refusal("there is no stop");
        let index = trim(text).parse().ok().filter(|&index| index < stops.count);
        let Some(names) = &stops.names else {
            let hint = format!("the stops have no names, and count from 0 to {}", stops.count - 1);
            return index.ok_or_else(|| unknown().hint(hint));
        };
        let among = |names: &Names| match self {
            Self::Label(_) => names.find_exactly(text),
            _ => names.find(text),
        };
        let mut found = among(names);
        if found.is_empty() && !among(&stops.unplaced).is_empty() {
            return Err(refusal("there is no position for the stop"));
        } else if let (Some(ids), true) =
            (&stops.ids, found.is_empty() && !matches!(self, Self::Number(_)))
        {
            found = among(ids);
        }
        let has_numbers = || names.iter().any(|name| name.parse::<i64>().is_ok());
        match (&found[..], self, index) {
            (&[stop], ..) => Ok(stop),
            ([], Self::Number(_), Some(index)) if index == 0 || !has_numbers() => Ok(index),
            ([], Self::Number(_), None) => Self::Name(text.clone()).find(stops, option),
            ([], ..) => Err(unknown().hint(suggestion(names, text))),
            (several, ..) => {
                let cause = format!("{} are called", counted(several.len(), "stop"));
                let ids =
                    stops.ids.iter().flat_map(|ids| several.iter().map(|&stop| ids.get(stop)));
                Err(refusal(&cause).hint(match &stops.ids {
                    Some(_) => message!("give its id: {}", listed(ids.take(SHOWN), " or ")),
                    None => "give each its own name".into(),
                }))
            }
        }
    }
}

impl Visit {
    pub(super) fn find(&self, stops: &Stops) -> Result<Vec<usize>> {
        let mut listed = Vec::new();
        let wanted = match self {
            Self::Stops(wanted) => wanted,
            Self::Lists(lists) => {
                for list in lists {
                    listed.extend(split(list, stops.names.as_ref())?);
                }
                &listed
            }
        };
        wanted.iter().map(|stop| stop.find(stops, "visit")).collect()
    }
}

/// A name may itself hold commas, so the longest run of pieces that is a name is taken.
fn split(list: &str, names: Option<&Names>) -> Result<Vec<Stop>> {
    let commas = names.and_then(|names| names.iter().map(|name| name.matches(',').count()).max());
    let mut found = Vec::new();
    for line in list.lines() {
        let pieces: Vec<&str> = line.split(',').collect();
        let mut rest = &pieces[..];
        while let [first, ..] = rest {
            let is_name = |&length: &usize| {
                names.is_some_and(|names| !names.find(&rest[..length].join(",")).is_empty())
            };
            let longest = rest.len().min(commas.unwrap_or(0) + 1);
            let length = (2..=longest).rev().find(is_name).unwrap_or(1);
            if length > 1 || !trim(first).is_empty() {
                found.push(Stop::Name(rest[..length].join(",")));
            }
            rest = &rest[length..];
        }
    }
    if found.is_empty() {
        return Err(Error::unplaced(message!("{} names no stop", Subject("visit"))));
    }
    Ok(found)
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
