//! Whether a table lists roads or places, and in which columns: by its header, or else its cells.

use std::collections::HashSet;

use super::cost::is_value;
use super::head::{Head, Row, is_nothing, is_words, number};
use super::header::{self, Header};
use super::{Rows, edges, places};
use crate::stops::names::fold;
use crate::stops::{Format, ReadOptions};
use crate::text::{MAX_TITLE_LINES, Table};
use crate::words::quoted;
use crate::{Error, Result};

/// Lists are no wider than this; a square table may be.
const MAX_COLUMNS: usize = 500;

pub(super) struct List {
    /// No data stands above this line.
    pub(super) line: u64,
    pub(super) columns: Columns,
}

pub(super) enum Columns {
    Edges(edges::Columns),
    Places(places::Columns),
}

/// `None` for a square table.
pub(super) fn find(table: &Table, head: &Head, options: &ReadOptions) -> Result<Option<List>> {
    if options.format == Some(Format::Table) {
        return Ok(None);
    }
    let first_values = head.first_values();
    for index in possible_headers(head, first_values) {
        let row = &head.rows[index];
        let below = &head.rows[index + 1..];
        let finder = Finder { table, options, row, below };
        let may_be_list = options.format.is_some() || !heads_a_square(head, index);
        if row.cells.len() <= MAX_COLUMNS
            && may_be_list
            && let Some(columns) = finder.by_header()?
        {
            return Ok(Some(List { line: row.line + 1, columns }));
        }
    }
    let Some(first) = first_values else { return Ok(None) };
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
    Ok(finder
        .by_position(format, heading.is_some())?
        .map(|columns| List { line: row.line, columns }))
}

/// The rows of words above the data. Those as wide as the data come first, from the top, since a
/// road such as `A,B` below the header also reads as one; then the others, from the bottom.
fn possible_headers(head: &Head, first_values: Option<usize>) -> Vec<usize> {
    let end = first_values.unwrap_or(head.rows.len().min(MAX_TITLE_LINES + 1));
    let is_worded = |&index: &usize| {
        let cells = &head.rows[index].cells;
        3 * cells.iter().filter(|cell| is_value(cell)).count() < cells.len()
    };
    let width = head.rows.last().map_or(0, |row| row.width);
    let (fitting, others): (Vec<usize>, Vec<usize>) =
        (0..end).filter(is_worded).partition(|&index| head.rows[index].cells.len() == width);
    fitting.into_iter().chain(others.into_iter().rev()).collect()
}

/// Whether the headings are names of stops that happen to be like `X,Y,Z` or `A,B,C`.
fn heads_a_square(head: &Head, index: usize) -> bool {
    let (row, below) = (&head.rows[index], &head.rows[index + 1..]);
    let names_rows = !below.is_empty()
        && below
            .iter()
            .take(3)
            .all(|next| row.cells.iter().any(|name| fold(name) == fold(next.cell(0))));
    let is_square = head.is_whole && below.len() == row.cells.len();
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
    let doubt = |choices: &str| {
        let error = table.input().error("there is no header that tells what the columns are");
        Err(error.at_line(head.rows[first].line).hint(format!("add one, or give {choices}")))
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
            true => doubt("--format table, or --format edges for from,to,cost"),
            false => Ok(Format::Table),
        };
    }
    let is_whole = |column| {
        rows.iter().all(|row| {
            row.cell(column).parse::<u64>().is_ok()
                || number(row.cell(column)).is_some_and(|id| id.decimals() == 0)
        })
    };
    let may_be_edges = width == 3 && is_whole(0) && is_whole(1);
    let is_beyond = |limit, column| {
        rows.iter()
            .any(|row| number(row.cell(column)).is_some_and(|value| value.to_f64().abs() > limit))
    };
    let is_no_latitude = is_beyond(90.0, width - 2) && is_beyond(90.0, width - 1);
    match () {
        () if may_be_edges && !has_heading && repeats_first_cell(table, head.rows[first].line)? => {
            Ok(Format::Edges)
        }
        () if may_be_edges => {
            doubt("--format edges for from,to,cost, or --format points for id,x,y")
        }
        () if is_no_latitude && !has_heading && (width == 2 || has_words(0) || is_whole(0)) => {
            Ok(Format::Points)
        }
        () => doubt("--format places for name,lat,lon, or --format points for name,x,y"),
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
        if !seen.insert(number(rows.table.text(0)).and_then(|id| id.to_whole::<i128>())) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Finds columns, with `row` as the header.
struct Finder<'a> {
    table: &'a Table,
    options: &'a ReadOptions,
    row: &'a Row,
    below: &'a [Row],
}

impl Finder<'_> {
    fn by_header(&self) -> Result<Option<Columns>> {
        let (header, format) = (Header::of(self.row), self.options.format);
        let pair = |first, second| header.find(first).zip(header.find(second));
        let ends =
            pair(header::FROM, header::TO).filter(|_| matches!(format, None | Some(Format::Edges)));
        let on_globe = pair(header::LATITUDE, header::LONGITUDE);
        let on_plane = pair(header::X, header::Y);
        let position = match format {
            Some(Format::Edges) => None,
            // A GIS writes the longitude as x.
            Some(Format::Places) => on_globe.or(on_plane.map(|(x, y)| (y, x))).zip(Some(true)),
            Some(_) => on_plane.zip(Some(false)),
            None => on_globe.zip(Some(true)).or(on_plane.zip(Some(false))),
        };
        let free = |taken: &[usize]| -> Vec<usize> {
            (0..self.row.cells.len()).filter(|column| !taken.contains(column)).collect()
        };
        let has_cost = |(from, to)| {
            self.options.cost.is_some() || !header.costs(&free(&[from, to])).is_empty()
        };
        let columns = match (ends, position) {
            (Some(ends), Some(_)) if has_cost(ends) => {
                let error = self.error("the header fits both roads and places");
                return Err(error.hint("give --format edges, places or points"));
            }
            (_, Some(((first, second), on_globe))) => {
                let z = header.find(header::Z).filter(|_| !on_globe);
                let axes: Vec<usize> = [first, second].into_iter().chain(z).collect();
                self.check_unique(&header, if on_globe { header::LATITUDE } else { header::X })?;
                let is_text = |&column: &usize| {
                    self.below.first().is_some_and(|row| is_words(row.cell(column)))
                };
                let name = header.name().filter(|name| !axes.contains(name));
                let name = name.or_else(|| free(&axes).into_iter().find(is_text));
                self.note_ignored(free(&[&axes[..], name.as_slice()].concat()));
                let heading = self.row.cell(first).to_owned();
                Columns::Places(places::Columns {
                    name,
                    axes,
                    on_globe,
                    heading,
                    width: self.row.width,
                })
            }
            (Some((from, to)), None)
                if self.row.cells.len() > 2
                    || self.below.iter().all(|row| row.cells.len() <= 2) =>
            {
                let cost = self.cost_column(&header, &free(&[from, to]))?;
                self.note_ignored(free(&[from, to, cost]));
                let heading = self.row.cell(cost).to_owned();
                Columns::Edges(edges::Columns { from, to, cost, heading, width: self.row.width })
            }
            _ => return Ok(None),
        };
        Ok(Some(columns))
    }

    fn by_position(&self, format: Format, has_heading: bool) -> Result<Option<Columns>> {
        let width = self
            .below
            .iter()
            .filter(|row| !row.is_comment)
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0);
        let heading =
            |column| if has_heading { self.row.cell(column).to_owned() } else { String::new() };
        let (columns, order) = match (format, width) {
            (Format::Edges, 3..) => {
                let cost = match self.options.cost {
                    Some(_) => self.cost_column(&Header::of(self.row), &[])?,
                    None => 2,
                };
                (
                    Columns::Edges(edges::Columns {
                        from: 0,
                        to: 1,
                        cost,
                        heading: heading(cost),
                        width,
                    }),
                    "from,to,cost",
                )
            }
            (Format::Places | Format::Points, 2..) => {
                let (first, on_globe) = (usize::from(width > 2), format == Format::Places);
                let (name, axes) = (first.checked_sub(1), vec![first, first + 1]);
                let order = [["x,y", "name,x,y"], ["lat,lon", "name,lat,lon"]]
                    [usize::from(on_globe)][first];
                (
                    Columns::Places(places::Columns {
                        name,
                        axes,
                        on_globe,
                        heading: heading(first),
                        width,
                    }),
                    order,
                )
            }
            (Format::Table, _) => return Ok(None),
            _ => return Err(self.error("there are too few columns for this --format")),
        };
        if self.options.format.is_none() || width > 3 {
            self.table.input().note(format_args!("took the columns for {order}"));
        }
        Ok(Some(columns))
    }

    fn cost_column(&self, header: &Header, free: &[usize]) -> Result<usize> {
        if let Some(wanted) = &self.options.cost {
            let is_wanted = |cell: &String| fold(cell) == fold(wanted);
            let starts_so = |cell: &String| fold(cell).starts_with(&fold(wanted));
            let cells = &self.row.cells;
            let only_start = cells
                .iter()
                .position(starts_so)
                .filter(|_| cells.iter().filter(|cell| starts_so(cell)).count() == 1);
            return cells.iter().position(is_wanted).or(only_start).ok_or_else(|| {
                let error = self.error(format!("--cost: there is no column {}", quoted(wanted)));
                error.hint(format!("the columns are {}", self.headings(0..cells.len())))
            });
        }
        let holds_values = |&column: &usize| {
            !self.row.cell(column).is_empty()
                && self.below.iter().take(5).any(|row| is_value(row.cell(column)))
        };
        let mut candidates = header.costs(free);
        if candidates.is_empty() {
            candidates = free.iter().copied().filter(holds_values).collect();
            if let [column] = candidates[..] {
                self.table
                    .input()
                    .note(format_args!("took the column {} for the cost", self.headings([column])));
            }
        }
        match candidates[..] {
            [column] => Ok(column),
            [] => Err(self.error("the roads have no costs").hint("add a column headed cost")),
            _ => {
                let error =
                    self.error(format!("the cost could be any of {}", self.headings(candidates)));
                Err(error.hint("choose one with --cost"))
            }
        }
    }

    fn check_unique(&self, header: &Header, synonyms: &[&str]) -> Result<()> {
        match header.all(synonyms) {
            columns if columns.len() > 1 => {
                let error = self
                    .error(format!("the position could be in any of {}", self.headings(columns)));
                Err(error.hint("rename all but one"))
            }
            _ => Ok(()),
        }
    }

    fn note_ignored(&self, mut columns: Vec<usize>) {
        columns.retain(|&column| !self.row.cell(column).is_empty());
        if !columns.is_empty() {
            let noun = if columns.len() == 1 { "column" } else { "columns" };
            self.table.input().note(format_args!("ignored the {noun} {}", self.headings(columns)));
        }
    }

    fn headings(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const SHOWN: usize = 12;
        let mut headings = columns.into_iter().map(|column| quoted(self.row.cell(column)));
        let shown: Vec<String> = headings.by_ref().take(SHOWN).collect();
        format!("{}{}", shown.join(", "), headings.next().map_or("", |_| ", …"))
    }

    fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.table.input().error(cause).at_line(self.row.line)
    }
}

/// Refuses a row that has more cells than the header, since its cells are then out of place.
pub(super) fn check_width(table: &Table, width: usize) -> Result<()> {
    if table.width() <= width || table.used_width() <= width {
        return Ok(());
    }
    let cause = format!("this row has {} cells, but there are {width} columns", table.used_width());
    Err(table.error(cause).hint("put quotes around a name or number that holds the separator"))
}
