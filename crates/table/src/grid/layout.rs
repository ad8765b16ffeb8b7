//! Where in a table its grid of values lies.

use tercet_io::{Result, Separator, counted, message};

use super::survey::{Axis, Survey, all_below};
use super::title::{self, Heading, heads_an_index};
use crate::{Cell, Table};

/// Each row from `first_line` on has `width` cells, of which `first..end` hold the values.
pub(super) struct Layout {
    pub(super) first: usize,
    pub(super) end: usize,
    pub(super) width: usize,
    first_line: u64,
    /// Made when a doubt arises, and at most once.
    survey: Option<Survey>,
}

impl Layout {
    /// Leaves `table` on the first row of values.
    pub(super) fn find(table: &mut Table) -> Result<Self> {
        let mut heading = title::skip(table)?;
        let mut layout = Self::at(table);
        let is_below_header = heading.as_ref().is_some_and(|above| above.width + 1 >= layout.width);
        let is_numbered = layout.is_numbered_header(table, is_below_header)?;
        if is_numbered {
            heading = Some(Heading::of(table));
            if !table.advance()? {
                return Err(table.error("there are no rows below the header"));
            }
            layout = Self::at(table);
        }
        if table.used_width() < table.width() || table.omits_empty_cells() {
            let is_header = |above: &&Heading| {
                is_numbered || above.corner.is_empty() || above.width == table.width()
            };
            let headed = heading.as_ref().filter(is_header).map_or(0, |above| above.width);
            layout.width = layout.survey(table)?.widest_used.max(headed);
        }
        let has_index = match (table.input().text_options().index, &heading) {
            (Some(true), _) => true,
            (Some(false), _) if !starts_with_name(table) => false,
            (_, Some(heading)) if layout.is_headed_as_index(table, heading, is_numbered)? => true,
            _ => !is_numbered && layout.has_bare_index(table)?,
        };
        let header = heading.as_ref().filter(|heading| heading.width == layout.width);
        if has_index {
            layout.first = 1 + header.map_or(0, |header| header.more_indexes);
        }
        let has_total = header.is_some_and(|header| header.ends_with_total);
        layout.end = layout.width - usize::from(has_total);
        if layout.first >= layout.end {
            return Err(table.error("the rows hold headings, but no values"));
        }
        if heading.is_some() {
            layout.note_headings(table, is_numbered);
        }
        Ok(layout)
    }

    pub(super) fn has_empty_cells(&mut self, table: &Table) -> Result<bool> {
        let survey = self.survey(table)?;
        Ok(survey.gaps > 0 || survey.narrowest_used < survey.widest_used)
    }

    fn at(table: &Table) -> Self {
        let width = table.used_width();
        Self { first: 0, end: width, width, first_line: table.line(), survey: None }
    }

    /// A row of column numbers or coordinates is also a possible row of values.
    fn is_numbered_header(&mut self, table: &Table, is_below_header: bool) -> Result<bool> {
        let corner = table.text(0);
        if let Some(has_header) = table.input().text_options().header {
            return Ok(has_header && (!is_below_header || corner.is_empty()));
        }
        // Markdown draws a rule below its header alone.
        if table.separator() == Separator::Character(b'|')
            && !is_below_header
            && all_below(table, 2, |below, distance| below.follows_a_rule() == (distance == 1))?
        {
            return Ok(true);
        }
        let has_corner = corner.is_empty() || Cell::is_text(corner);
        let heading = Heading::of(table);
        let start = if has_corner { 1 + heading.more_indexes } else { 0 };
        let end = self.width - usize::from(heading.ends_with_total);
        let row = Axis::of(table.texts().take(end).skip(start));
        match row.length > 1 && row.is_monotone() {
            true if has_corner => self.heads_two_axes(table, row),
            true if row.length > 2 && row.counts() => self.numbers_the_columns(table, row),
            _ => Ok(false),
        }
    }

    /// Whether `row`, beside a corner without a number, and the first column are headings.
    fn heads_two_axes(&mut self, table: &Table, row: Axis) -> Result<bool> {
        let corner = table.text(0);
        // The index of a sliced, filtered or sorted frame does not count up.
        let is_from_pandas = corner.is_empty() || heads_an_index(corner);
        if (is_from_pandas && row.length > 2 && row.counts_from_zero())
            || (corner.is_empty() && all_below(table, 1, |below, _| starts_with_name(below))?)
        {
            return Ok(true);
        }
        let survey = self.survey(table)?;
        let column = survey.first_column;
        let are_coordinates = column.is_monotone() && row.length.min(column.length) > 2;
        let frames_a_mask = survey.is_mask_inside && !survey.is_mask_beside && survey.rows > 2;
        let is_header = (row.counts() && column.counts()) || are_coordinates || frames_a_mask;
        if !is_header && corner.is_empty() && survey.gaps == 1 {
            let note = message!(
                "took the first row and column for data; if they are headings, give {header=true}"
            );
            table.input().note(note);
        }
        Ok(is_header)
    }

    /// Whether `row`, which counts up, is a header.
    fn numbers_the_columns(&mut self, table: &Table, row: Axis) -> Result<bool> {
        // Spaces cannot show an empty corner.
        if all_below(table, 1, |below, _| below.used_width() == self.width + 1)? {
            return Ok(true);
        }
        let survey = self.survey(table)?;
        let is_header = survey.is_mask_below && survey.rows > 1 && row.length > 3;
        if !is_header {
            let note = message!(
                "took the first row for data; if it numbers the columns, give {header=true}"
            );
            table.input().note(note);
        }
        Ok(is_header)
    }

    fn is_headed_as_index(
        &mut self,
        table: &Table,
        heading: &Heading,
        is_numbered: bool,
    ) -> Result<bool> {
        let corner = heading.corner.as_str();
        Ok(match self.width.checked_sub(heading.width) {
            Some(0) if corner.is_empty() || heads_an_index(corner) => true,
            Some(0) if is_numbered && Cell::is_text(corner) => true,
            Some(0) if ["id", "row"].contains(&corner) && self.first_column_counts(table)? => true,
            Some(1) if is_numbered => true,
            Some(1) if heading.width > 2 && self.first_column_counts(table)? => true,
            // One word among numbers is a slip.
            Some(0 | 1) => {
                starts_with_name(table)
                    && !all_below(table, 1, |below, _| !starts_with_name(below))?
            }
            _ => false,
        })
    }

    /// pandas writes its index even where it writes no header.
    fn has_bare_index(&mut self, table: &Table) -> Result<bool> {
        if table.text(0) != "0"
            || self.width < 2
            || !all_below(table, 2, |below, row| below.text(0).parse() == Ok(row))?
            || !self.first_column_counts(table)?
        {
            return Ok(false);
        }
        let survey = self.survey(table)?;
        let is_index = survey.is_mask_beside && survey.rows > 3;
        table.input().note(match is_index {
            true => message!(
                "took the column 0, 1, 2… for row numbers; if it is data, give {index=false}"
            ),
            false => message!(
                "took the column 0, 1, 2… for data; if it numbers the rows, give {index=true}"
            ),
        });
        Ok(is_index)
    }

    fn first_column_counts(&mut self, table: &Table) -> Result<bool> {
        let survey = self.survey(table)?;
        Ok(survey.rows > 1 && survey.first_column.counts())
    }

    fn note_headings(&self, table: &Table, is_numbered: bool) {
        let lines = counted(table.line() - 1, "line");
        let columns = match self.first {
            0 => String::new(),
            1 => " and the first column".to_owned(),
            more => format!(" and the first {more} columns"),
        };
        let is_guess = is_numbered && table.input().text_options().header.is_none();
        let way_out = match is_guess {
            true => message!("; if that is data, give {header=false}"),
            false => "".into(),
        };
        let input = table.input();
        input.note(message!("skipped {}{} as headings{}", lines, columns, way_out));
        if self.end < self.width {
            input.note("skipped the last column as totals");
        }
    }

    fn survey(&mut self, table: &Table) -> Result<Survey> {
        let survey =
            self.survey.map_or_else(|| Survey::of(table.restart()?, self.first_line), Ok)?;
        Ok(*self.survey.insert(survey))
    }
}

fn starts_with_name(table: &Table) -> bool {
    Cell::is_text(table.text(0))
}
