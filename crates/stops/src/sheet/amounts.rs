//! A cell as a time, a window or a load.

use tercet_io::{DecimalMark, Error, Result, quoted};
use tercet_table::{Body, Cell, Number};

use super::clock::{clock, split_unit, split_window, time_of_day};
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

/// Whether the row is like `,-,-`, which stands where others have a row of units.
pub(super) fn is_filler(body: &Body, name: Option<usize>) -> bool {
    let row = body.row();
    name.is_some_and(|name| row.text(name).is_empty()) && row.texts().all(is_absent)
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

/// `0830`
fn is_military(text: &str) -> bool {
    text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn refusal(body: &Body, column: &RuleColumn, cause: &str) -> Error {
    let text = quoted(body.row().text(column.at));
    let cause = match column.heading.as_str() {
        "" => format!("{text} {cause}"),
        heading => format!("{text} under {} {cause}", quoted(heading)),
    };
    body.table.error_at(column.at, cause)
}
