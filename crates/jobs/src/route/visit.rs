//! The stops that must be visited.

use tercet_io::Part::Subject;
use tercet_io::{Error, Result, message, trim};
use tercet_stops::{Names, Stop, Stops};

/// Several stops.
#[derive(Clone, Debug)]
pub enum Visit {
    /// One by one.
    Stops(Vec<Stop>),
    /// Names as they were typed, with commas or line breaks between them.
    Lists(Vec<String>),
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
