//! A cell as a time, a window or a load.

use tercet_io::{DecimalMark, Error, Result, quoted, trim};
use tercet_table::{Body, Cell, MINUS_SIGNS, Number};

use super::cost::clock;
use super::layout::{LOAD_UNIT, RuleColumn, seconds_in};
use crate::written::{Notation, Time};

/// Reads the times and loads of one table, and sees that they are written alike.
#[derive(Default)]
pub(super) struct AmountReader {
    /// Whether the first time of day, other than 0, was a bare number.
    has_bare_moments: Option<bool>,
    pub load_unit: Option<String>,
}

impl AmountReader {
    /// The start and the end of a window, from two columns or from one that both share.
    pub fn window(
        &mut self,
        body: &Body,
        columns: [Option<&RuleColumn>; 2],
    ) -> Result<[Option<Time>; 2]> {
        let mut texts =
            columns.map(|column| column.map_or("", |column| body.row().text(column.at)));
        if let [Some(open), Some(close)] = columns
            && open.at == close.at
            && !is_absent(texts[0])
        {
            texts = split_window(texts[0]).ok_or_else(|| {
                let error = refusal(body, open, "is not one span of time");
                error.hint("write its start and its end, such as 8:00-12:30")
            })?;
        }
        let mut window = [None; 2];
        for (side, column) in columns.into_iter().enumerate() {
            let Some(column) = column else { continue };
            // Infinity is no limit, but only as an end.
            let is_endless = Cell::parse(texts[side], DecimalMark::Point)
                == Cell::Infinite { negative: side == 0 };
            window[side] = if is_endless { None } else { time(body, column, texts[side])? };
            let Some(time) = window[side].filter(|time| time.value != Number::from(0)) else {
                continue;
            };
            let is_bare = time.notation == Notation::Bare;
            if is_bare && texts[side].len() == 4 && is_military(texts[side]) {
                let error = refusal(body, column, "could be a clock time or a number");
                return Err(error.hint("write a clock time with a colon, such as 08:30"));
            } else if *self.has_bare_moments.get_or_insert(is_bare) != is_bare {
                let error = refusal(body, column, "is not written as the times before it are");
                return Err(error.hint("write all as clock times such as 8:30, or all as numbers"));
            }
        }
        Ok(window)
    }

    pub fn duration(&self, body: &Body, column: &RuleColumn) -> Result<Option<Time>> {
        let text = body.row().text(column.at);
        if clock(text).is_some_and(|(_, is_short)| is_short) {
            body.table.input().note(format_args!(
                "read {} as hours and minutes; if it has minutes and seconds, write 0:01:30",
                quoted(&column.heading)
            ));
        }
        time(body, column, text)
    }

    pub fn load(&mut self, body: &Body, column: &RuleColumn) -> Result<Option<Number>> {
        let text = body.row().text(column.at);
        let (number, unit) = match split_unit(text) {
            (number, unit) if LOAD_UNIT.has(unit) => (number, Some(unit.to_lowercase())),
            _ => (text, None),
        };
        for unit in unit.iter().chain(&column.load_unit) {
            if self.load_unit.get_or_insert_with(|| unit.clone()) != unit {
                let error = refusal(body, column, "is not in the unit of the other loads");
                return Err(error.hint("write all loads in one unit"));
            }
        }
        match body.cell(column.at, number)? {
            Cell::Empty | Cell::Missing => Ok(None),
            Cell::Number(load) if load.is_negative() => {
                let error = refusal(body, column, "is negative, which a load cannot be");
                Err(error.hint("for goods that are fetched, name their stop in a column pickup"))
            }
            Cell::Number(load) => Ok(Some(load)),
            _ => Err(refusal(body, column, "is not a number")),
        }
    }
}

pub(super) fn is_absent(text: &str) -> bool {
    matches!(Cell::parse(text, DecimalMark::Point), Cell::Empty | Cell::Missing) || text == "NaT"
}

/// `text` is the cell of `column`, or a part of it.
fn time(body: &Body, column: &RuleColumn, text: &str) -> Result<Option<Time>> {
    if is_absent(text) {
        return Ok(None);
    } else if let Some(value) = time_of_day(text) {
        return Ok(Some(Time { value, notation: Notation::Clock }));
    }
    let (number, seconds) = match split_unit(text) {
        (number, unit) if seconds_in(unit).is_some() => (number, seconds_in(unit)),
        _ => (text, column.seconds),
    };
    match body.cell(column.at, number)? {
        Cell::Number(value) if value.is_negative() => {
            Err(refusal(body, column, "is negative, which a time cannot be"))
        }
        Cell::Number(value) => {
            Ok(Some(Time { value, notation: seconds.map_or(Notation::Bare, Notation::Unit) }))
        }
        _ => Err(refusal(body, column, "is not a time")
            .hint("write a clock time such as 8:30, without a date, or a number")),
    }
}

/// The seconds in `8:30`, `08:30:00`, `8h30`, `8:30 pm` or `8am`.
fn time_of_day(text: &str) -> Option<Number> {
    const HALF_DAY: i64 = 12 * 3600;
    let (time, suffix) = split_unit(text);
    let half = match suffix.to_lowercase().replace(['.', ' '], "").as_str() {
        "am" => 0,
        "pm" => HALF_DAY,
        "" | "h" | "uhr" => return Some(clock(&time.replacen('h', ":", 1))?.0),
        _ => return None,
    };
    let time = time.replace('.', ":");
    let (seconds, _) = clock(&time).or_else(|| clock(&format!("{time}:00")))?;
    let seconds = seconds.to_whole::<i64>().filter(|&seconds| seconds < HALF_DAY + 3600)?;
    Some((seconds % HALF_DAY + half).into())
}

/// `0830`
fn is_military(text: &str) -> bool {
    text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The text up to its last digit, and the rest.
fn split_unit(text: &str) -> (&str, &str) {
    let number = text.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    (number, trim(&text[number.len()..]))
}

/// The two sides of `8:00-12:30`, of which one may be empty.
fn split_window(text: &str) -> Option<[&str; 2]> {
    let is_dash = |mark: char| MINUS_SIGNS.contains(&mark) || matches!(mark, '—' | '~');
    let (open, close) = text.split_once(is_dash).or_else(|| text.split_once(" to "))?;
    // In "1-5 pm" the first may be in the morning or not.
    let [first, second] = [open, close].map(|side| split_unit(side).1.to_lowercase());
    let is_half_told = first.is_empty() && !trim(open).is_empty() && second.starts_with('p');
    (!close.contains(is_dash) && !is_half_told).then(|| [trim(open), trim(close)])
}

fn refusal(body: &Body, column: &RuleColumn, cause: &str) -> Error {
    let text = quoted(body.row().text(column.at));
    let cause = match column.heading.as_str() {
        "" => format!("{text} {cause}"),
        heading => format!("{text} under {} {cause}", quoted(heading)),
    };
    body.table.error_at(column.at, cause)
}
