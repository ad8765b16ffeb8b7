//! Columns beside the costs of a square table: totals, ids, addresses and notes.

use std::collections::HashSet;

use tercet_io::Result;
use tercet_table::{Number, Table, is_total};

use super::cost::is_value;
use super::head::{Head, Row, is_nothing, is_words, is_zero};
use super::header::Header;
use super::rows::{Rows, note_ignored};
use crate::names::fold;

/// The table without its last column, if that holds totals, as a pivot table's does.
pub(super) fn without_totals(table: &Table, head: &Head) -> Result<Option<(Table, Head)>> {
    let Some(first) = head.first_values() else { return Ok(None) };
    let is_header = |row: &&Row| matches!(&row.cells[..], [_, _, .., last] if is_total(last));
    let Some(header) = head.rows[..=first].iter().rev().find(is_header) else { return Ok(None) };
    let name = header.cell(header.cells.len() - 1);
    // A header between spaces has no cell for the corner.
    let width = header.cells.len().max(head.rows[first].cells.len());
    // A stop of that name has a cell on the diagonal, where a table of sums has its largest.
    let (mut rows, mut is_stop) = (Rows::from(table, header.line + 1)?, false);
    while rows.advance()? {
        if fold(rows.table.text(0)) == fold(name) {
            is_stop = is_nothing(rows.table.text(width - 1));
            break;
        } else if rows.table.width() >= width {
            is_stop = is_zero(rows.table.text(width - 1));
        }
    }
    if is_stop && !holds_sums(&head.rows[first..], header, width - 1) {
        return Ok(None);
    }
    note_ignored(table, [name]);
    let view = table.with_columns(&Vec::from_iter(0..width - 1), width)?;
    let mut head = Head::read(&view)?;
    let shown = head.rows.iter_mut().filter(|row| row.line == header.line);
    shown.for_each(|row| row.cells.truncate(header.cells.len() - 1));
    Ok(Some((view, head)))
}

/// Whether `column` is the sum of the costs before it in each of `rows`, with three stops or more.
fn holds_sums(rows: &[Row], header: &Row, column: usize) -> bool {
    let value = |text: &str| Number::parse_any(text).map_or(0.0, Number::to_f64);
    let is_data = |row: &&Row| row.line > header.line && !is_total(row.cell(0));
    let sums_up = |row: &Row| {
        let sum: f64 = row.cells.iter().take(column).skip(1).map(|cell| value(cell)).sum();
        sum > 0.0 && (sum - value(row.cell(column))).abs() <= 1e-6 * sum
    };
    let mut rows = rows.iter().filter(is_data).filter(|row| row.cells.len() > column).peekable();
    column > 3 && rows.peek().is_some() && rows.all(sums_up)
}

/// The table as its column of names and its costs, if other columns stand among them. A column that
/// could be a stop's stays, so that a missing row is still an error.
pub(super) fn without_details<'a>(
    table: &Table,
    head: &'a Head,
) -> Result<Option<(Table, Vec<&'a str>)>> {
    let Some(first @ 1..) = head.first_values() else { return Ok(None) };
    let (header, width) = (&head.rows[first - 1], head.rows[first - 1].cells.len());
    let is_data = |row: &&Row| row.cells.len() > 2 && !row.is_comment && !is_total(row.cell(0));
    let rows: Vec<&Row> = head.rows[first..].iter().filter(is_data).collect();
    let Some(names) = header.column_of_names(&rows) else { return Ok(None) };
    let stops: HashSet<String> = rows.iter().map(|row| fold(row.cell(names))).collect();
    // A header without a corner stands one column off.
    if stops.contains(&fold(header.cell(names))) || rows.iter().any(|row| row.cells.len() > width) {
        return Ok(None);
    }
    let known = Header::of(header);
    let is_detail = |&column: &usize| {
        let cells = || rows.iter().map(|row| row.cell(column));
        let is_worded = cells().any(is_words) && !cells().any(is_value);
        let heading = header.cell(column);
        (heading.is_empty() || is_worded || known.is_detail(column))
            && !stops.contains(&fold(heading))
    };
    let (details, costs): (Vec<usize>, Vec<usize>) =
        (0..width).filter(|&column| column != names).partition(is_detail);
    let view = table.with_columns(&[&[names], &costs[..]].concat(), width)?;
    Ok(Some((view, details.into_iter().map(|column| header.cell(column)).collect())))
}
