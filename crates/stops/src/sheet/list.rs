//! Whether a table lists roads or places: by its header, or else by its cells.

use std::collections::HashSet;

use tercet_io::{MAX_TITLE_LINES, Message, Result, counted, message};
use tercet_table::{Number, Table};

use super::columns::{Columns, Finder};
use super::cost::is_value;
use super::head::{Head, Row, is_nothing, is_words};
use super::rows::Rows;
use crate::{Format, ReadOptions};

pub(super) struct List {
    /// No data stands above this line.
    pub(super) line: u64,
    /// Empty if the columns are known by their order.
    pub(super) header: Vec<String>,
    pub(super) columns: Columns,
}

/// `None` for a square table.
pub(super) fn find(table: &Table, head: &Head, options: &ReadOptions) -> Result<Option<List>> {
    if options.format == Some(Format::Table) {
        return Ok(None);
    }
    let first_values = head.first_values();
    for index in possible_headers(head, first_values) {
        let below = &head.rows[index + 1..];
        let row = &head.rows[index].with_corner(table, below);
        let finder = Finder { table, options, row, below };
        let may_be_list = options.format.is_some() || !heads_a_square(head, index);
        if may_be_list && let Some(columns) = finder.by_header()? {
            let line = below.first().map_or(row.line + 1, |first| first.line);
            return Ok(Some(List { line, header: row.cells.clone(), columns }));
        }
    }
    let Some(first) = first_row_of_list(head, first_values, options) else { return Ok(None) };
    let first =
        first + usize::from(first == 0 && table.input().text_options().header == Some(true));
    let Some(row) = head.rows.get(first) else { return Ok(None) };
    let above = first.checked_sub(1).map(|above| &head.rows[above]);
    let heading = above.filter(|above| above.cells.len() == row.cells.len());
    let format = match options.format {
        Some(format) => format,
        None => guess(table, head, first, heading.is_some())?,
    };
    let finder = Finder { table, options, row: heading.unwrap_or(row), below: &head.rows[first..] };
    let Some(columns) = finder.by_position(format, heading.is_some())? else { return Ok(None) };
    if first > 0 {
        table.input().note(format_args!("skipped {} as headings", counted(row.line - 1, "line")));
    }
    Ok(Some(List { line: row.line, header: Vec::new(), columns }))
}

/// Where a list without a known header starts. Its rows may have more words than a table's.
fn first_row_of_list(
    head: &Head,
    first_values: Option<usize>,
    options: &ReadOptions,
) -> Option<usize> {
    let has_a_value = |row: &Row| !row.is_comment && row.cells.iter().any(|cell| is_value(cell));
    let any_values = || head.rows.iter().position(has_a_value).filter(|_| options.format.is_some());
    let first = first_values.or_else(any_values)?;
    let is_data = |row: &&Row| {
        !row.is_comment
            && row.width >= head.rows[first].width
            && row.has_values_like(&head.rows[first])
    };
    Some(first - head.rows[..first].iter().rev().take_while(is_data).count())
}

/// The rows of words above the data. Those as wide as the data come first, from the top, since a
/// road such as `A,B` below the header also reads as one; then the others, from the bottom.
fn possible_headers(head: &Head, first_values: Option<usize>) -> Vec<usize> {
    let end = first_values.unwrap_or(head.rows.len().min(MAX_TITLE_LINES + 1));
    let is_worded = |&index: &usize| {
        let (row, next) = (&head.rows[index], head.rows.get(index + 1));
        let values = |row: &Row| row.cells.iter().filter(|cell| is_value(cell)).count();
        let is_like_next =
            next.is_some_and(|next| row.has_values_like(next) && values(row) == values(next));
        3 * values(row) < row.cells.len() && !is_like_next
    };
    let width = head.rows.last().map_or(0, |row| row.width);
    let (fitting, others): (Vec<usize>, Vec<usize>) =
        (0..end).filter(is_worded).partition(|&index| head.rows[index].cells.len() == width);
    fitting.into_iter().chain(others.into_iter().rev()).collect()
}

/// Whether the headings are names of stops that happen to be like `X,Y,Z` or `A,B,C`.
fn heads_a_square(head: &Head, index: usize) -> bool {
    let (row, below) = (&head.rows[index], &head.rows[index + 1..]);
    let names_rows = row.column_of_names(&below[..below.len().min(3)]).is_some();
    let is_square = match head.is_whole {
        true => below.len() == row.cells.len(),
        false => below.len() < row.cells.len(),
    };
    let has_diagonal =
        |offset| below.iter().enumerate().all(|(at, next)| is_nothing(next.cell(at + offset)));
    names_rows
        || (is_square && has_diagonal(0))
        || (head.is_whole
            && below.len() + 1 == row.cells.len()
            && row.cell(0).is_empty()
            && has_diagonal(1))
}

/// The format of rows that no known header explains.
fn guess(table: &Table, head: &Head, first: usize, has_heading: bool) -> Result<Format> {
    let is_remark = |row: &Row| row.is_comment || row.cells.iter().all(|cell| is_words(cell));
    let rows: Vec<&Row> = head.rows[first..].iter().filter(|row| !is_remark(row)).collect();
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let has_diagonal = |offset| {
        rows.iter().enumerate().take(width).all(|(at, row)| is_nothing(row.cell(at + offset)))
    };
    let has_words =
        |column| rows.iter().any(|row| is_words(row.cell(column)) && !is_nothing(row.cell(column)));
    let doubt = |choices: Message| {
        let error = table.input().error("there is no header that tells what the columns are");
        Err(error.at_line(head.rows[first].line).hint(message!("add one, or give {}", choices)))
    };
    let has_header = head.rows[first].cell(0).is_empty()
        || (first.saturating_sub(2)..first).any(|above| heads_a_square(head, above));
    if !(2..=3).contains(&width) || has_header {
        return Ok(Format::Table);
    } else if width == 3 && has_words(1) {
        return Ok(Format::Edges);
    }
    let is_numbered = rows.len() == width + 1
        && rows[1..].iter().enumerate().all(|(at, row)| is_nothing(row.cell(at)));
    if rows.len() <= width && (has_diagonal(0) || has_diagonal(1)) || is_numbered {
        return Ok(Format::Table);
    } else if rows.len() == width && !has_words(0) {
        return match width == 3 && join_few_stops(&rows) {
            true => doubt(message!("{format=table}, or {format=edges} for from,to,cost")),
            false => Ok(Format::Table),
        };
    }
    let is_whole = |column| {
        rows.iter().all(|row| {
            row.cell(column).parse::<u64>().is_ok()
                || Number::parse_any(row.cell(column)).is_some_and(|id| id.decimals() == 0)
        })
    };
    let may_be_edges = width == 3 && is_whole(0) && is_whole(1);
    let is_beyond = |limit, column| {
        rows.iter().any(|row| {
            Number::parse_any(row.cell(column)).is_some_and(|value| value.to_f64().abs() > limit)
        })
    };
    let is_no_latitude = is_beyond(90.0, width - 2) && is_beyond(90.0, width - 1);
    match () {
        () if may_be_edges && !has_heading && repeats_first_cell(table, head.rows[first].line)? => {
            Ok(Format::Edges)
        }
        () if may_be_edges => {
            doubt(message!("{format=edges} for from,to,cost, or {format=points} for id,x,y"))
        }
        () if is_no_latitude && !has_heading && (width == 2 || has_words(0) || is_whole(0)) => {
            Ok(Format::Points)
        }
        () => doubt(message!("{format=places} for name,lat,lon, or {format=points} for name,x,y")),
    }
}

/// Whether three rows could be roads that hang together.
fn join_few_stops(rows: &[&Row]) -> bool {
    let ends: HashSet<&str> = rows.iter().flat_map(|row| [row.cell(0), row.cell(1)]).collect();
    let is_even_diagonal = rows[0].cell(0) == rows[1].cell(1) && rows[0].cell(0) == rows[2].cell(2);
    ends.len() <= 4 && !is_even_diagonal && ends.iter().all(|end| end.parse::<u64>().is_ok())
}

/// The places of a list each have their own id, but a junction mostly has several roads.
fn repeats_first_cell(table: &Table, line: u64) -> Result<bool> {
    const MOST_ROWS: usize = 100_000;
    let (mut rows, mut seen) = (Rows::from(table, line)?, HashSet::new());
    while seen.len() < MOST_ROWS && rows.advance()? {
        if !seen.insert(Number::parse_any(rows.table.text(0)).and_then(|id| id.to_whole::<i128>()))
        {
            return Ok(true);
        }
    }
    Ok(false)
}
