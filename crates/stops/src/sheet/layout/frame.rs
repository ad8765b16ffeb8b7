//! One way to lay a square of costs over a table: with or without a header, and names for its rows.

use std::collections::HashSet;

use tercet_io::{Error, Message, Result, counted, message};
use tercet_table::{Extent, Layout, Number, Origin, Row, Sample, Shape, is_total};

use super::content::{Content, Square};
use super::header::Header;
use super::heading::Heading;
use super::places::degrees_among;
use crate::limits::check_table_size;
use crate::names::{fold, tidy_id};
use crate::sheet::cost::is_nothing;

/// The names of the rows are looked for among so many columns at each side.
const OUTER_COLUMNS: usize = 8;

pub(super) struct Frame<'a> {
    pub(super) header: Header<'a>,
    /// The column of the rows' names.
    pub(super) labels: Option<usize>,
    pub(super) costs: Vec<usize>,
    extent: Extent,
}

impl<'a> Frame<'a> {
    /// The frame below the header `row`, for rows of costs that have this `extent`.
    pub(super) fn new(
        sample: &'a Sample,
        row: Option<&'a Row>,
        has_labels: bool,
        mut extent: Extent,
    ) -> Self {
        let mut header = match row {
            Some(row) => Header::at(sample, row),
            None => {
                // A last stop may be called as a total is, and in a triangle its row is the widest.
                let is_stop = |row: &&Row| row.is_total() && is_nothing(row.text(row.used - 1));
                for row in extent.tail.iter().take_while(is_stop) {
                    extent.widest = extent.widest.max((row.used, row.line));
                    extent.width = extent.width.max(row.width);
                }
                let count = extent.widest.0.saturating_sub(has_labels.into());
                let count = count.clamp(extent.rows, extent.rows + extent.tail.len());
                Header::none(sample.rows.iter().collect(), count + usize::from(has_labels))
            }
        };
        // Of the bare names above the first costs, only a stop's is a row. pandas puts a title there.
        let names = header.keys();
        let bare = header.below.iter().take_while(|row| row.line < sample.rows[0].line).count();
        let stops = header.below[..bare]
            .iter()
            .rev()
            .take_while(|row| names.contains(&key(row.text(0))))
            .count();
        header.below.drain(..bare - stops);
        extent.rows += stops;
        header.below.truncate(extent.rows);
        // R writes no corner, and blanks cannot show an empty one.
        let corner = &header.headings[0].text;
        let starts_with_a_stop = header.width() == extent.rows
            && header.below.iter().any(|row| row.has_words(0) && key(row.text(0)) == key(corner));
        if has_labels
            && !corner.is_empty()
            && (header.width() < extent.widest.0 || starts_with_a_stop)
        {
            header.headings.insert(0, Heading::default());
        }
        let labels = has_labels.then(|| column_of_names(&header, &names).unwrap_or(0));
        let costs = (0..header.width()).filter(|&column| Some(column) != labels).collect();
        let mut frame = Self { header, labels, costs, extent };
        if row.is_some() {
            frame.drop_details();
        }
        frame.drop_totals();
        frame
    }

    /// The rows of costs, as far as the sample has them.
    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        let tail = self.extent.tail.iter().filter(|_| self.header.below.len() == self.extent.rows);
        self.header.below.iter().copied().chain(tail).take(self.costs.len())
    }

    pub(super) fn has_too_many_rows(&self) -> bool {
        self.extent.rows > self.costs.len()
    }

    /// The name of each column of costs.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.costs.iter().map(|&column| self.header.headings[column].text.as_str())
    }

    /// The name of each row.
    pub(super) fn row_names(&self) -> impl Iterator<Item = &str> {
        self.rows().filter_map(|row| Some(row.text(self.labels?)))
    }

    /// The cell in which each row meets its own stop, by name or else by order.
    pub(super) fn diagonal(&self) -> Vec<&str> {
        let names: Vec<String> = self.names().map(key).collect();
        let column = |index: usize, row: &Row| {
            let name = key(row.text(self.labels?));
            names.iter().position(|known| *known == name).filter(|_| names[index] != name)
        };
        self.rows()
            .enumerate()
            .map(|(index, row)| row.text(self.costs[column(index, row).unwrap_or(index)]))
            .collect()
    }

    /// Whether `text` could stand on the diagonal: it is nothing, or what the first row has there.
    fn is_diagonal(&self, text: &str) -> bool {
        let first = self.header.below.first().zip(self.costs.first());
        is_nothing(text) || first.is_some_and(|(row, &column)| row.text(column) == text)
    }

    /// Leaves out last columns of totals. A stop of such a name has a row too, with nothing where the two meet.
    fn drop_totals(&mut self) {
        while let [ref others @ .., last] = self.costs[..]
            && others.len() > 1
            && is_total(&self.header.headings[last].text)
        {
            let value = |row: &Row, column: usize| {
                Number::parse_any(row.text(column)).map_or(0.0, Number::to_f64)
            };
            let sums_up = |row: &&Row| {
                let sum: f64 = others.iter().map(|&column| value(row, column)).sum();
                sum > 0.0 && (sum - value(row, last)).abs() <= 1e-6 * sum
            };
            let has_sums = others.len() > 2 && self.header.below.iter().all(sums_up);
            let has_row = others.len().checked_sub(self.extent.rows).is_none_or(|index| {
                self.extent
                    .tail
                    .get(index)
                    .is_some_and(|row| row.is_total() && self.is_diagonal(row.text(last)))
            });
            if has_row && !has_sums {
                return;
            }
            self.costs.pop();
        }
    }

    /// Leaves out ids, addresses and notes. A column that could be a stop's stays, so that a
    /// missing row is still an error.
    fn drop_details(&mut self) {
        let rows: Vec<&Row> = self.rows().filter(|row| row.used > 2).collect();
        let stops: HashSet<String> =
            rows.iter().filter_map(|row| Some(key(row.text(self.labels?)))).collect();
        let is_stop = |column: usize| stops.contains(&key(&self.header.headings[column].text));
        let is_cost = |&column: &usize| {
            let heading = &self.header.headings[column];
            let is_worded = rows.iter().any(|row| row.has_words(column))
                && !rows.iter().any(|row| row.has_value(column));
            is_stop(column) || !(heading.text.is_empty() || is_worded || heading.is_detail())
        };
        let costs: Vec<usize> = self.costs.iter().copied().filter(is_cost).collect();
        if costs.iter().filter(|&&column| is_stop(column)).count() > 1 {
            self.costs = costs;
        }
    }

    /// Whether the rows of words at the end make up the count of stops, and the rest are a footer.
    fn has_fitting_tail(&self) -> bool {
        let (Extent { rows, tail, .. }, names) = (&self.extent, self.header.keys());
        let Some((stops, footer)) =
            self.costs.len().checked_sub(*rows).and_then(|more| tail.split_at_checked(more))
        else {
            return false;
        };
        let is_stop = |(row, &diagonal): (&Row, &usize)| match self.header.row {
            Some(_) => names.contains(&key(row.text(self.labels.unwrap_or(0)))),
            None => self.is_diagonal(row.text(diagonal)),
        };
        let is_like_data = |row: &Row| {
            self.header.below.last().is_some_and(|last| row.used == last.used && row.is_like(last))
        };
        stops.iter().zip(&self.costs[*rows..]).all(is_stop)
            && footer.iter().all(|row| row.is_total() || !is_like_data(row))
    }

    /// Why the costs make no square.
    pub(super) fn fault(&self, sample: &Sample) -> Option<Error> {
        let (Extent { rows, widest, .. }, count, width) =
            (&self.extent, self.costs.len(), self.header.width());
        // A triangle may leave its last column empty, and a workbook does not store that.
        let is_cut = self.extent.width < width && sample.table.origin() != Origin::Workbook;
        let is_narrow = self.header.row.is_none() && (widest.0 + 1 < width || is_cut);
        if self.has_fitting_tail() && !is_narrow && widest.0 <= width {
            return check_table_size(count as u64, |cause| sample.input().error(cause)).err();
        }
        let is_wide = widest.0 > width && *rows == count;
        let columns = if is_wide || self.header.row.is_none() {
            widest.0.saturating_sub(width - count)
        } else {
            count
        };
        let error = sample.error(format!(
            "the table is not square: it has {} and {}",
            counted(*rows, "row"),
            counted(columns, "column")
        ));
        Some(match () {
            () if is_wide && self.rows().any(|row| row.used < widest.0) => error.at_line(widest.1),
            () if columns == rows + 1 && self.labels.is_none() => error.hint(message!(
                "a row may be missing; if the first column names the rows, give {index=true}"
            )),
            () => error.hint(hint_at_lists()),
        })
    }

    /// How to read a frame that has no fault.
    pub(super) fn layout(&self, sample: &Sample, keep_columns: bool) -> Result<(Layout, Content)> {
        let (header, count) = (&self.header, self.costs.len());
        let units = self.costs.iter().map(|&column| header.headings[column].unit.as_str());
        let units: HashSet<&str> = units.filter(|unit| !unit.is_empty()).collect();
        let widths: Vec<usize> = self.rows().map(|row| row.used).collect();
        if units.len() > 1 {
            return Err(sample
                .error("the columns have different units")
                .hint("write all costs in one unit"));
        } else if header.row.is_none()
            && count > 2
            && widths[0] >= count
            && widths[1..].iter().copied().eq(1..count)
        {
            // `1,2,3` above `7` and `4,5` is a triangle whose first row was all empty.
            return Err(sample
                .error("the first row could be names or costs")
                .hint("write 0 on the diagonal"));
        }
        let (names, mut row_names) = (header.keys(), self.row_names().peekable());
        if header.row.is_some()
            && row_names.peek().is_some()
            && !row_names.any(|name| names.contains(&key(name)))
            && !self.diagonal().into_iter().all(is_nothing)
        {
            let error = sample.error("the rows and the columns have different names");
            return Err(error.hint(hint_at_lists()));
        }
        let corner = self.labels.map(|labels| header.headings[labels].text.as_str());
        let caption =
            units.into_iter().chain(corner.filter(|text| text.contains(['(', '[']))).next();
        let is_read = |at: usize| Some(at) == self.labels || self.costs.binary_search(&at).is_ok();
        let degrees = degrees_among(header, |at| !is_read(at));
        let is_used = |at: usize| is_read(at) || degrees.is_some_and(|both| both.contains(&at));
        let square = Square {
            degrees,
            kept: if keep_columns { header.kept(is_used) } else { Vec::new() },
            labels: self.labels,
            costs: self.costs.clone(),
            header: header.row.map(|row| (row.line, self.names().map(String::from).collect())),
            caption: caption.unwrap_or_default().to_owned(),
        };
        let first_line = self.rows().next().map_or(0, |row| row.line);
        let mut notes =
            Vec::from_iter(sample.note_on_titles(header.row.map_or(first_line, |row| row.line)));
        notes.extend(header.note_on_ignored(|at| keep_columns || is_used(at)));
        let numbers = self.costs.iter().map(|&at| at..at + 1).collect();
        let texts = self.labels.into_iter().chain(square.kept.iter().map(|kept| kept.at)).collect();
        let layout = Layout {
            shape: Shape::Square(count),
            first_line,
            widths: 0..header.width(),
            numbers,
            texts,
            notes,
        };
        Ok((layout, Content::Square(square)))
    }
}

impl Header<'_> {
    /// The headings as rows are matched to them.
    pub(super) fn keys(&self) -> HashSet<String> {
        self.headings.iter().map(|heading| key(&heading.text)).collect()
    }
}

/// The column of words in which each row has one of these `names`, and no two the same.
fn column_of_names(header: &Header<'_>, names: &HashSet<String>) -> Option<usize> {
    let is_outer =
        |&column: &usize| column < OUTER_COLUMNS || column + OUTER_COLUMNS >= header.width();
    (0..header.width()).filter(is_outer).find(|&column| {
        let mut seen = HashSet::new();
        header.below.iter().all(|row| {
            row.has_words(column)
                && names.contains(&key(row.text(column)))
                && seen.insert(row.text(column))
        })
    })
}

/// A name as rows and columns are matched by it.
pub(super) fn key(name: &str) -> String {
    if Number::parse_any(name).is_some() { tidy_id(name).into_owned() } else { fold(name) }
}

pub(super) fn hint_at_lists() -> Message {
    let forms = "a table has a row and a column for each stop; a list needs a header such as \
                 from,to,cost or name,lat,lon or name,x,y";
    message!("{}, or else {column}", forms)
}
