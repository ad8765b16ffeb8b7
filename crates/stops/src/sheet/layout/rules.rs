//! The columns that hold the rules of a plan, by their headings.

use tercet_io::{Message, Part, message};
use tercet_table::Words;

use super::content::RuleColumn;
use super::header::Header;
use super::heading::{Heading, NAME, list, words};
use super::roles::Told;
use crate::Role;
use crate::sheet::clock::time_of_day;

pub(super) static OPEN: Words = list("open:");
pub(super) static CLOSE: Words = list("close:");
pub(super) static WINDOW: Words = list("window:");
pub(super) static VAGUE_OPEN: Words = list("vague_open:");
pub(super) static VAGUE_CLOSE: Words = list("vague_close:");
static SERVICE: Words = list("service:");
static DEMAND: Words = list("demand:");
static AFTER: Words = list("after:");
static PICKUP: Words = list("pickup:");
static NEUTRAL: Words = list("neutral:");
pub(in crate::sheet) static LOAD_UNIT: Words = list("load_unit:");
static TIME_UNITS: [(Words, u32); 4] = [
    (list("seconds:"), 1),
    (list("minutes:"), 60),
    (list("hours:"), 3600),
    (list("days:"), 86_400),
];

/// The seconds in a unit such as `min`.
pub(in crate::sheet) fn seconds_in(unit: &str) -> Option<u32> {
    TIME_UNITS.iter().find(|(words, _)| words.has(unit)).map(|&(_, seconds)| seconds)
}

/// The columns that could have each role that is not `settled`. A role comes twice if two fit alike.
pub(super) fn find(
    header: &Header<'_>,
    told: &Told,
    settled: impl Fn(Role) -> bool,
) -> Vec<(Role, usize)> {
    let mut found: Vec<(Role, usize)> = Vec::new();
    let is_free = |at: usize| told.is_free(at);
    let windows = header.best(&WINDOW, |at| is_free(at) && may_hold_amounts(header, at));
    let amounts =
        |list: &Words| best_amounts(header, list, |at| is_free(at) && !windows.contains(&at));
    let bounds = |list: &Words, vague: &Words| {
        let vague =
            amounts(vague).into_iter().filter(|&at| holds_clock_times(header, at)).collect();
        [amounts(list), windows.clone(), vague].into_iter().find(|found| !found.is_empty())
    };
    // "Stop time" is a service, but "Stop" is a name.
    let is_service = |&at: &usize| header.headings[at].rank(&NAME).is_none();
    let service = best_amounts(header, &SERVICE, |at| is_free(at) && is_service(&at));
    for (role, columns) in [
        (Role::Open, bounds(&OPEN, &VAGUE_OPEN).unwrap_or_default()),
        (Role::Close, bounds(&CLOSE, &VAGUE_CLOSE).unwrap_or_default()),
        (Role::Service, service),
        (Role::Demand, amounts(&DEMAND)),
        (Role::After, header.best(&AFTER, is_free)),
        (Role::Pickup, header.best(&PICKUP, is_free)),
    ] {
        found.extend(columns.into_iter().filter(|_| !settled(role)).map(|at| (role, at)));
    }
    found
}

/// As [`Header::best`], for times or loads, whose headings may name a unit.
pub(super) fn best_amounts(
    header: &Header<'_>,
    list: &Words,
    is_free: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let is_aside =
        |word: &str| NEUTRAL.has(word) || LOAD_UNIT.has(word) || seconds_in(word).is_some();
    let rank = |column: usize| {
        let words = header.headings[column].words.iter().filter(|word| !is_aside(word));
        let heading = Heading { core: words.map(String::as_str).collect(), ..Heading::default() };
        heading.rank(list).filter(|_| is_free(column) && may_hold_amounts(header, column))
    };
    header.best_by(rank)
}

/// A column of words alone, such as a "Service" that is "Express", holds no times or loads.
fn may_hold_amounts(header: &Header<'_>, column: usize) -> bool {
    let has_digits = |text: &str| text.contains(char::is_numeric) || text == "(a date)";
    header.below.iter().any(|row| has_digits(row.text(column)))
        || !header.below.iter().any(|row| row.has_words(column))
}

pub(super) fn holds_clock_times(header: &Header<'_>, column: usize) -> bool {
    header.below.iter().any(|row| time_of_day(row.text(column)).is_some())
}

/// The cause and the hint, if two of `columns` have one role.
pub(super) fn doubt(header: &Header<'_>, columns: &[(Role, usize)]) -> Option<(String, Message)> {
    let pair = columns.windows(2).find(|pair| pair[0].0 == pair[1].0)?;
    let (listed, role) = (header.listed([pair[0].1, pair[1].1]), pair[0].0.name());
    let [first, second] = [0, 1].map(|at| header.option(&pair[at..=at], false));
    let cause = format!("either of the columns {listed} could be the {role}");
    Some((cause, message!("give {} or {}", first, second)))
}

/// What a route says of the rules that it does not keep.
pub(super) fn note_for_route(header: &Header<'_>, columns: &[(Role, usize)]) -> Option<Message> {
    let mut columns: Vec<usize> = columns.iter().map(|found| found.1).collect();
    columns.sort_unstable();
    columns.dedup();
    let listed = Some(header.listed(columns)).filter(|listed| !listed.is_empty())?;
    Some(message!("a route keeps no rules; to obey {}, use {}", listed, Part::Plan))
}

impl Header<'_> {
    /// The column `at`, with the unit that its heading names.
    pub(super) fn rule_column(&self, at: usize) -> RuleColumn {
        let heading = self.headings[at].with_unit();
        let words = words(&heading);
        RuleColumn {
            at,
            seconds: words.iter().rev().find_map(|word| seconds_in(word)),
            load_unit: words.into_iter().rfind(|word| LOAD_UNIT.has(word)),
            heading,
        }
    }
}
