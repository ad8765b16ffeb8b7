//! Which columns of a list hold its roads or its places.

use tercet_io::Part::Subject;
use tercet_io::{Error, Message, Result, message, quoted};
use tercet_table::Table;

use super::cost::is_value;
use super::head::{Row, is_words};
use super::header::{self, Header};
use super::rows::{listed, note_ignored};
use super::{edges, places};
use crate::names::fold;
use crate::{Format, ReadOptions};

pub(super) enum Columns {
    Edges(edges::Columns),
    Places(places::Columns),
}

/// Finds columns, with `row` as the header.
pub(super) struct Finder<'a> {
    pub(super) table: &'a Table,
    pub(super) options: &'a ReadOptions,
    pub(super) row: &'a Row,
    pub(super) below: &'a [Row],
}

impl Finder<'_> {
    pub(super) fn by_header(&self) -> Result<Option<Columns>> {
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
                return Err(error.hint(message!("give {format=edges}, places or points")));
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
                let heading = self.row.heading(first);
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
                let heading = self.row.heading(cost);
                Columns::Edges(edges::Columns { from, to, cost, heading, width: self.row.width })
            }
            _ => return Ok(None),
        };
        Ok(Some(columns))
    }

    pub(super) fn by_position(&self, format: Format, has_heading: bool) -> Result<Option<Columns>> {
        let width = self
            .below
            .iter()
            .filter(|row| !row.is_comment)
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0);
        let heading = |column| if has_heading { self.row.heading(column) } else { String::new() };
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
            _ => {
                return Err(self.error(message!("there are too few columns for this {format}")));
            }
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
                let error = self.error(message!(
                    "{}: there is no column {}",
                    Subject("cost"),
                    quoted(wanted)
                ));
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
                Err(error.hint(message!("choose one with {cost}")))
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

    fn note_ignored(&self, columns: Vec<usize>) {
        note_ignored(self.table, columns.into_iter().map(|column| self.row.cell(column)));
    }

    fn headings(&self, columns: impl IntoIterator<Item = usize>) -> String {
        listed(columns.into_iter().map(|column| self.row.cell(column)))
    }

    fn error(&self, cause: impl Into<Message>) -> Error {
        self.table.input().error(cause).at_line(self.row.line)
    }
}
