//! What a table holds: a square of costs, roads or places.
//!
//! `list`, `order` and `square` name the readings that the sample allows, and the decision takes one.

mod alignment;
mod content;
mod fleet;
mod frame;
mod header;
mod heading;
mod list;
mod order;
mod places;
mod plan;
mod roads;
mod roles;
mod rules;
mod square;

use tercet_io::{Result, message, quoted};
use tercet_table::{Layout, MAX_COLUMNS, Sample};

pub(super) use self::content::{Back, Content, Places, Roads, RuleColumn, Square};
pub(super) use self::fleet::decide_fleet;
pub(super) use self::heading::{BACKWARD_ONLY, BOTH_WAYS, FORWARD_ONLY};
use self::list::List;
pub(super) use self::rules::{LOAD_UNIT, seconds_in};
use crate::limits::check_table_size;
use crate::{Column, Format, Purpose, ReadOptions, Role};

pub(super) fn decide(sample: &Sample, options: &ReadOptions) -> Result<(Layout, Content)> {
    if let Some(row) = sample.rows.first().filter(|row| row.used > MAX_COLUMNS) {
        check_table_size(row.used as u64, |cause| sample.error(cause))?;
    }
    let columns = told_columns(options);
    let ReadOptions { format, purpose, keep_columns, .. } = *options;
    let list = List { sample, format, columns: &columns, purpose, keep_columns };
    let mut readings = Vec::new();
    if options.format != Some(Format::Table) {
        readings = match purpose.takes_every_row() {
            true => list.by_header(List::plan_readings),
            false => list.by_header(List::readings),
        };
        if readings.is_empty() {
            readings = list.by_order()?;
        }
    } else if !columns.is_empty() {
        return Err(
            sample.error(message!("{column} and {cost} are for lists, and not for {format=table}"))
        );
    }
    // A square takes a pass over the table, which a list longer than it is wide can do without.
    let is_long =
        sample.rows.len() > 2 * sample.rows.iter().map(|row| row.used).max().unwrap_or(0) + 64;

    if columns.is_empty()
        && !purpose.has_costs_elsewhere()
        && matches!(options.format, None | Some(Format::Table))
        && (!is_long || readings.is_empty())
    {
        readings.extend(square::readings(sample, keep_columns)?);
    }
    sample.decide(readings)?.ok_or_else(|| {
        match (options.format, sample.above.iter().chain(&sample.rows).next()) {
            _ if purpose.has_costs_elsewhere() => {
                let error = sample.error("expected a sheet of stops, but no heading is known");
                error.hint(message!("head a column name, or give {column}"))
            }
            _ if !columns.is_empty() => {
                let error = sample
                    .error("this is no list of roads or places with the columns that are given");
                error.hint(message!(
                    "give {column} for from, to and cost, for lat and lon, or for x and y"
                ))
            }
            (None | Some(Format::Table), first) => {
                let found = quoted(first.map_or("", |row| row.first_text()));
                let cause = format!("expected costs, roads or places, but found {found}");
                sample
                    .table
                    .error_in(first.map_or(1, |row| row.line), cause)
                    .hint(frame::hint_at_lists())
            }
            _ => sample.error(message!("there are too few columns for this {format}")),
        }
    })
}

/// Whether some row above the values names the columns of a list.
pub(super) fn has_known_header(sample: &Sample) -> bool {
    let list =
        List { sample, format: None, columns: &[], purpose: Purpose::Route, keep_columns: false };
    !list.by_header(List::readings).is_empty()
}

fn told_columns(options: &ReadOptions) -> Vec<Column> {
    let cost = options.cost.clone().map(|heading| Column { role: Role::Cost, heading });
    cost.into_iter().chain(options.columns.iter().cloned()).collect()
}
