//! A cell as a cost: a number, perhaps with its unit, a time, or a mark for no road.

use tercet_io::{DecimalMark, Input, Result, quoted, trim};
use tercet_table::{Body, Cell, Number};

use super::clock::{self, clock};
use crate::{CostList, Unit};

/// Units that may follow a number. A currency sign may also lead it.
const UNITS: [&str; 24] = [
    "km", "m", "mi", "miles", "ft", "nm", "s", "sec", "secs", "seconds", "min", "mins", "minutes",
    "h", "hr", "hrs", "hours", "분", "초", "원", "EUR", "USD", "GBP", "CHF",
];
const CURRENCIES: [&str; 6] = ["$", "€", "£", "¥", "₩", "₹"];

/// What a cell held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Held {
    Cost,
    Mark,
    Blank,
}

/// Collects the costs of a table, and sees that they share one unit.
#[derive(Default)]
pub(super) struct CostReader {
    pub(super) costs: CostList,
    /// How the first cost other than zero was written.
    notation: Option<Notation>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Plain,
    Clock,
    ShortClock,
    With(&'static str),
}

impl CostReader {
    /// Adds the cost in `column`, or no road.
    pub(super) fn read(&mut self, body: &Body, column: usize) -> Result<Held> {
        let (table, text) = (&body.table, body.row().text(column));
        let (cell, notation) = match text.parse::<u32>() {
            Ok(whole) => (Cell::Number(i64::from(whole).into()), Notation::Plain),
            Err(_) => parse(body, column)?,
        };
        let refuse = |cause: &str| table.error_at(column, format!("{} {cause}", quoted(text)));
        let (pushed, held) = match cell {
            Cell::Number(cost) if cost.is_negative() => {
                let error = refuse("is negative, which a cost cannot be");
                return Err(error.hint("where there is no road, write inf or leave the cell empty"));
            }
            Cell::Number(cost) => {
                if cost != Number::from(0) && *self.notation.get_or_insert(notation) != notation {
                    let error = refuse("is not written as the costs before it are");
                    return Err(error.hint("write all costs in one unit, and in the same way"));
                }
                (self.costs.push(cost), Held::Cost)
            }
            Cell::Empty => (self.costs.push_no_road(), Held::Blank),
            Cell::Missing | Cell::Infinite { negative: false } => {
                (self.costs.push_no_road(), Held::Mark)
            }
            _ => {
                let hint = "write a number or h:mm:ss; where there is no road, inf or nothing";
                return Err(refuse("is not a cost").hint(hint));
            }
        };
        pushed.map_err(|error| table.error(error))?;
        Ok(held)
    }

    /// The unit of the cells, or else the one that their heading names.
    pub(super) fn unit(&self, input: &Input, heading: &str) -> Unit {
        match self.notation {
            Some(Notation::Clock) => Unit::Clock,
            Some(Notation::ShortClock) => {
                input.note(
                    "read times such as 1:30 as hours and minutes; if that is wrong, write 0:01:30",
                );
                Unit::Clock
            }
            Some(Notation::With(unit)) => Unit::Named(unit.into()),
            Some(Notation::Plain) | None => unit_in(heading),
        }
    }
}

/// The unit in a heading such as `time (min)` or `length_m`.
pub(super) fn unit_in(heading: &str) -> Unit {
    let words =
        heading.split(|letter: char| !letter.is_alphanumeric() && !"/$€£¥₩₹".contains(letter));
    let last = words.rev().find(|word| !word.is_empty()).unwrap_or_default();
    let known = UNITS.iter().chain(&CURRENCIES).find(|unit| unit.eq_ignore_ascii_case(last));
    known.map_or(Unit::Unknown, |&unit| Unit::Named(unit.into()))
}

/// Whether a cell is a unit of costs, coordinates or rules alone, perhaps in brackets.
pub(super) fn is_unit(text: &str) -> bool {
    const ANGLES: [&str; 6] = ["deg", "degrees", "degrees_north", "degrees_east", "°", "dd"];
    const OF_RULES: [&str; 7] = ["kg", "lb", "lbs", "pcs", "h:mm", "hh:mm", "hh:mm:ss"];
    let bare = text.trim_matches(['(', ')', '[', ']']);
    UNITS
        .iter()
        .chain(&CURRENCIES)
        .chain(&ANGLES)
        .chain(&OF_RULES)
        .any(|unit| unit.eq_ignore_ascii_case(bare))
}

/// Whether a cell that is not empty could be a cost, or a mark for no road.
pub(super) fn is_cost(text: &str) -> bool {
    !Cell::is_text(text)
        || clock(text).is_some()
        || split_unit(text).is_some_and(|(number, _)| Number::parse_any(number).is_some())
}

pub(super) fn is_zero(text: &str) -> bool {
    text.starts_with('0') && !text.contains(|digit| matches!(digit, '1'..='9'))
}

/// Whether a cell is what people write on a diagonal: zero, nothing, or a mark for no road.
pub(super) fn is_nothing(text: &str) -> bool {
    let is_mark = ["x", "X", "*", "\\", "/", "."].contains(&text);
    let cell = || Cell::parse(text, DecimalMark::Point);
    is_zero(text)
        || is_mark
        || matches!(cell(), Cell::Empty | Cell::Missing | Cell::Infinite { .. })
}

fn parse(body: &Body, column: usize) -> Result<(Cell, Notation)> {
    let text = body.row().text(column);
    let cell = body.cell(column, text)?;
    if cell != Cell::Text {
        return Ok((cell, Notation::Plain));
    } else if let Some((seconds, is_short)) = clock(text) {
        return Ok((
            Cell::Number(seconds),
            if is_short { Notation::ShortClock } else { Notation::Clock },
        ));
    }
    match split_unit(text).filter(|(number, _)| Number::parse_any(number).is_some()) {
        Some((number, unit)) => Ok((body.cell(column, number)?, Notation::With(unit))),
        None => Ok((Cell::Text, Notation::Plain)),
    }
}

fn split_unit(text: &str) -> Option<(&str, &'static str)> {
    let leading = CURRENCIES.iter().find_map(|&sign| Some((text.strip_prefix(sign)?, sign)));
    let (number, unit) = leading.or_else(|| {
        let (number, unit) = clock::split_unit(text);
        Some((
            number,
            *UNITS.iter().chain(&CURRENCIES).find(|known| known.eq_ignore_ascii_case(unit))?,
        ))
    })?;
    Some((trim(number), unit))
}
