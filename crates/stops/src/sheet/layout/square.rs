//! The readings of a table as a square of costs: with or without a header, and names for its rows.

use std::collections::HashSet;

use tercet_io::{Error, Message, Result, counted, message};
use tercet_table::{
    Axis, Evidence, Extent, Layout, Number, Origin, Reading, Row, Sample, Shape, is_total,
};

use super::content::{Content, Square};
use super::header::{Header, is_row_of_units};
use super::heading::Heading;
use crate::limits::check_table_size;
use crate::names::{fold, tidy_id};
use crate::sheet::cost::{is_nothing, is_zero};

/// The names of the rows are looked for among so many columns at each side.
const OUTER_COLUMNS: usize = 8;

/// One way to lay a square over the table.
struct Frame<'a> {
    header: Header<'a>,
    labels: Option<usize>,
    costs: Vec<usize>,
    /// Whether the header is the first row of values.
    is_numbered: bool,
    extent: Extent,
}

pub(super) fn readings(sample: &Sample) -> Result<Vec<Reading<(Layout, Content)>>> {
    let Some(top) = sample.rows.first() else { return Ok(Vec::new()) };
    let (told, extent) = (sample.input().text_options(), sample.extent(top.line)?);
    let worded = header_of_words(sample, &extent);
    let mut frames = Vec::new();
    if worded.is_none() && sample.rows.len() > 1 && told.header != Some(false) {
        let extent = Extent { rows: extent.rows - 1, ..extent.clone() };
        frames.extend(Frame::all(sample, Some(top), extent));
    }
    if frames.is_empty() || told.header != Some(true) {
        frames.extend(Frame::all(sample, worded, extent));
    }
    Ok(frames.iter().filter_map(|frame| frame.reading(sample)).collect())
}

/// The row of words above the costs, if it names their columns and is no title.
fn header_of_words<'a>(sample: &'a Sample, extent: &Extent) -> Option<&'a Row> {
    let mut above = sample.above.iter().rev().filter(|row| row.used > 1);
    let (last, before) = (above.next()?, above.next());
    let row =
        before.filter(|before| is_row_of_units(&sample.below(before.line), before)).unwrap_or(last);
    let header = Header::at(sample, row);
    let names: HashSet<String> =
        header.headings.iter().map(|heading| fold(&heading.text)).collect();
    let names_a_row =
        header.below.iter().any(|row| row.has_words(0) && names.contains(&fold(row.text(0))));
    let top = &sample.rows[0];
    // A header of numbers is as wide as the rows, and starts with no value.
    let tops_a_header = top.used == extent.widest.0
        && extent.rows >= header.width()
        && !top.has_value(0)
        && !top.has_words(0)
        && !is_nothing(top.text(1))
        && !row.text(0).is_empty();
    let fits =
        [extent.widest.0, top.width, extent.rows, extent.rows + usize::from(top.has_words(0))]
            .contains(&header.width())
            || row.text(0).is_empty();
    let is_told = sample.input().text_options().header == Some(true);
    let is_title =
        (sample.is_prose(row) && !is_told) || tops_a_header || row.values() > row.words();
    ((fits && !is_title) || (names_a_row && 2 * header.width() > extent.rows)).then_some(row)
}

impl<'a> Frame<'a> {
    /// The frames below `row`, which is the header if there is one.
    fn all(sample: &'a Sample, row: Option<&'a Row>, extent: Extent) -> Vec<Self> {
        let (told, mut frames) = (sample.input().text_options().index, Vec::new());
        let is_numbered = row.is_some_and(|row| row.line == sample.rows[0].line);
        for has_labels in [false, true] {
            let mut header = match row {
                Some(row) => Header::at(sample, row),
                None => Header::none(sample.rows.iter().collect(), 0),
            };
            let mut extent = extent.clone();
            // Of the bare names above the first costs, only a stop's is a row. pandas puts a title there.
            let bare = header.below.iter().take_while(|row| row.line < sample.rows[0].line).count();
            let is_stop =
                |row: &&&Row| header.headings.iter().any(|heading| heading.text == row.text(0));
            let stops = header.below[..bare].iter().rev().take_while(is_stop).count();
            header.below.drain(..bare - stops);
            extent.rows += stops;
            let rows: Vec<&Row> = header.below.iter().copied().take(extent.rows).collect();
            let is_name = |row: &&&Row| row.has_words(0) && !is_nothing(row.text(0));
            let has_names = 2 * rows.iter().filter(is_name).count() > rows.len();
            if told.filter(|_| !has_names).is_some_and(|told| told != has_labels)
                || (has_names && !has_labels)
            {
                continue;
            }
            let start = usize::from(has_labels);
            if row.is_none() {
                let count = extent
                    .widest
                    .0
                    .saturating_sub(start)
                    .clamp(extent.rows, extent.rows + extent.tail.len());
                header = Header::none(header.below, start + count);
            } else if has_labels
                && !header.headings[0].text.is_empty()
                && (header.width() < extent.widest.0
                    || (!is_numbered && starts_with_a_stop(&header, &rows, &extent)))
            {
                header.headings.insert(0, Heading::default());
            }
            let labels = has_labels.then(|| column_of_names(&header, &rows).unwrap_or(0));
            let costs = (0..header.width()).filter(|&column| Some(column) != labels).collect();
            let mut frame = Self { header, labels, costs, is_numbered, extent };
            frame.drop_totals();
            if frame.fault(sample).is_some() && frame.labels.is_some() && row.is_some() {
                frame.drop_details();
            }
            frames.push(frame);
        }
        frames
    }

    /// The rows of the sample that hold the costs.
    fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        let sure = self.header.below.iter().copied().take(self.extent.rows);
        sure.chain(&self.extent.tail).take(self.costs.len())
    }

    /// The column in which each row meets its own stop, by name or else by order.
    fn diagonal(&self) -> Vec<(&Row, usize)> {
        let names: Vec<String> =
            self.costs.iter().map(|&at| key(&self.header.headings[at].text)).collect();
        let column = |(index, row): (usize, &Row)| {
            let name = self
                .labels
                .map(|labels| key(row.text(labels)))
                .filter(|name| names.get(index) != Some(name));
            self.costs[name
                .and_then(|name| names.iter().position(|known| *known == name))
                .unwrap_or(index)]
        };
        self.rows().zip(self.rows().enumerate().map(column)).collect()
    }

    /// Leaves out a last column of totals. A stop of that name has its row, and nothing where the two meet.
    fn drop_totals(&mut self) {
        while let [ref others @ .., last] = self.costs[..]
            && others.len() > 1
            && is_total(&self.header.headings[last].text)
        {
            let value = |row: &Row, column: usize| {
                Number::parse_any(row.text(column)).map_or(0.0, Number::to_f64)
            };
            let sums_up = |row: &Row| {
                let sum: f64 = others.iter().map(|&column| value(row, column)).sum();
                sum > 0.0 && (sum - value(row, last)).abs() <= 1e-6 * sum
            };
            let has_sums =
                others.len() > 2 && self.rows().filter(|row| !row.is_total()).all(sums_up);
            let has_row = self.extent.rows > others.len()
                || self.extent.tail.first().is_some_and(|row| {
                    self.extent.rows == others.len() && row.is_total() && is_nothing(row.text(last))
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
        let rows: Vec<&Row> = self.rows().collect();
        let stops: HashSet<String> =
            rows.iter().map(|row| key(row.text(self.labels.unwrap_or(0)))).collect();
        let is_cost = |&column: &usize| {
            let heading = &self.header.headings[column];
            let is_worded = rows.iter().any(|row| row.has_words(column))
                && !rows.iter().any(|row| row.has_value(column));
            stops.contains(&key(&heading.text))
                || !(heading.text.is_empty() || is_worded || heading.is_detail())
        };
        let costs: Vec<usize> = self.costs.iter().copied().filter(is_cost).collect();

        if costs.iter().any(|&column| stops.contains(&key(&self.header.headings[column].text))) {
            self.costs = costs;
        }
    }

    /// Why the costs make no square.
    fn fault(&self, sample: &Sample) -> Option<Error> {
        let (Extent { rows, widest, tail, .. }, count) = (&self.extent, self.costs.len());
        let (input, width) = (sample.input(), self.header.width());
        let too_many = check_table_size(count.max(*rows) as u64, |cause| input.error(cause)).err();
        // A row of words at the end is a stop's only if it has nothing on the diagonal.
        let lacks_rows = count > rows + tail.len()
            || self.rows().skip(*rows).zip(*rows..).any(|(row, at)| {
                let name = key(row.text(self.labels.unwrap_or(0)));
                !is_nothing(row.text(self.costs[at]))
                    || (self.header.row.is_some()
                        && !self.header.headings.iter().any(|heading| key(&heading.text) == name))
            });
        let is_narrow = self.header.row.is_none()
            && (widest.0 + 1 < width
                || (self.extent.width < width && sample.table.origin() != Origin::Workbook));
        if *rows <= count && !lacks_rows && !is_narrow && widest.0 <= width && count > 0 {
            return too_many;
        }
        let is_ragged = widest.0 > width && *rows == count;
        let columns = if is_ragged || self.header.row.is_none() {
            widest.0.saturating_sub(width - count)
        } else {
            count
        };
        let error = input.error(format!(
            "the table is not square: it has {} and {}",
            counted(*rows, "row"),
            counted(columns, "column")
        ));
        let error = error.at_line(if is_ragged { widest.1 } else { sample.rows[0].line });
        Some(error.hint(match columns == rows + 1 && self.labels.is_none() {
            true => message!(
                "a row may be missing; if the first column names the rows, give {index=true}"
            ),
            false => hint_at_lists(),
        }))
    }

    /// What speaks for the frame, unless it is ruled out.
    fn evidence(&self, sample: &Sample, fits: bool) -> Option<Evidence> {
        let (told, diagonal) = (sample.input().text_options(), self.diagonal());
        let texts = || diagonal.iter().map(|&(row, column)| row.text(column));
        let names = || self.costs.iter().map(|&column| self.header.headings[column].text.as_str());
        let labels = || self.rows().filter_map(|row| Some(row.text(self.labels?)));
        let (first, count) = (texts().next()?, self.costs.len());
        let is_even = texts().all(is_zero) || texts().all(|text| text == first);
        let is_blank = is_even || texts().all(is_nothing);
        let zeros = self
            .rows()
            .flat_map(|row| self.costs.iter().filter(|&&at| is_zero(row.text(at))))
            .count();
        let shape = match () {
            () if is_even && fits && zeros <= diagonal.len() => Evidence::Shape,
            () if is_blank && (fits || (1 < diagonal.len() && diagonal.len() < count)) => {
                Evidence::Hint
            }
            () => Evidence::Possible,
        };
        let (keys, label_keys): (HashSet<String>, HashSet<String>) =
            (names().map(key).collect(), labels().map(key).collect());
        let is_matched = self.header.row.is_some()
            && label_keys.len() == diagonal.len()
            && label_keys.is_subset(&keys)
            && (diagonal.len() > 1 || (fits && sample.above.len() < 2));
        let has_worded_labels =
            self.labels.is_some_and(|at| self.rows().any(|row| row.has_words(at)));
        let labels_count = Axis::of(labels()).counts(2);
        let (corner, names_count) =
            (&self.header.headings.first()?.text, Axis::of(names()).counts(2));
        let is_told = |told: Option<bool>| told == Some(true);
        let are_labels_clear = has_worded_labels
            || is_matched
            || is_told(told.index)
            || (fits && is_blank && labels_count)
            || (self.header.row.is_some() && corner.is_empty());
        // Two named rows of two numbers are two points, unless they have a diagonal.
        let are_two_points =
            self.header.row.is_none() && count < 3 && !is_blank && !is_told(told.index);
        if self.labels.is_some() && (!are_labels_clear || are_two_points) {
            return None;
        } else if !self.is_numbered || is_told(told.header) {
            return Some(match () {
                () if is_matched && is_blank => Evidence::Sure,
                () if is_matched => Evidence::Header,
                () => shape,
            });
        }
        // The first row of a symmetric table is its first column, so numbers that match tell less.
        let is_fraction =
            |name| Number::parse_any(name).is_some_and(|number| number.decimals() > 0);
        let could_be_cost = self.labels.is_some()
            && is_nothing(corner)
            && !has_worded_labels
            && self.header.width() == self.header.row?.used;
        let has_corner = self.header.width() == self.header.row?.used;
        match () {
            () if keys.len() < count
                || (has_corner && self.labels.is_some() && Number::parse_any(corner).is_some()) =>
            {
                None
            }
            () if self.labels.is_none() => {
                (fits && (texts().all(is_zero) || (names_count && count > 3))).then_some(shape)
            }
            () if could_be_cost && texts().all(|text| text == corner) => {
                match is_matched && fits && !names().any(is_fraction) {
                    true if names_count && count > 2 => Some(Evidence::Header),
                    true => Some(Evidence::Shape),
                    false => None,
                }
            }
            () if is_matched => Some(if is_blank { Evidence::Sure } else { Evidence::Header }),
            () if could_be_cost && !(names_count && labels_count) => {
                fits.then_some(shape.min(Evidence::Hint))
            }
            () => (fits && (corner.is_empty() || (is_blank && names_count)))
                .then_some(shape.max(Evidence::Hint)),
        }
    }

    fn reading(&self, sample: &Sample) -> Option<Reading<(Layout, Content)>> {
        let fault = self.fault(sample);
        let evidence = self.evidence(sample, fault.is_none())?;
        let (meaning, options) =
            match (self.is_numbered, self.labels, sample.rows[0].text(0).is_empty()) {
                (true, ..) => (" below a header", message!("{format=table} {header=true}")),
                (false, _, true) if self.header.row.is_none() => {
                    (" without a header", message!("{format=table} {header=false}"))
                }
                _ => ("", message!("{format=table}")),
            };
        let meaning = format!("a square table of {}{meaning}", counted(self.costs.len(), "stop"));
        Some(Reading {
            evidence,
            meaning,
            options,
            layout: fault.map_or_else(|| self.layout(sample), Err),
        })
    }

    fn layout(&self, sample: &Sample) -> Result<(Layout, Content)> {
        let (header, count) = (&self.header, self.costs.len());
        let headings = || self.costs.iter().map(|&column| &header.headings[column]);
        let units: HashSet<&str> = headings()
            .map(|heading| heading.unit.as_str())
            .filter(|unit| !unit.is_empty())
            .collect();
        let first_line = header.below[0].line;
        if units.len() > 1 {
            return Err(sample
                .error("the columns have different units")
                .hint("write all costs in one unit"));
        } else if header.row.is_none()
            && count > 2
            && header.below[0].used >= count
            && self.rows().skip(1).map(|row| row.used).eq(1..count)
        {
            return Err(sample
                .error("the first row could be names or costs")
                .hint("write 0 on the diagonal"));
        }
        let corner = self.labels.map(|labels| header.headings[labels].text.clone());
        let caption = units
            .into_iter()
            .map(String::from)
            .chain(corner.filter(|text| text.contains(['(', '['])))
            .next();
        let names = header
            .row
            .map(|row| (row.line, headings().map(|heading| heading.text.clone()).collect()));
        let square = Square {
            labels: self.labels,
            costs: self.costs.clone(),
            header: names,
            caption: caption.unwrap_or_default(),
        };
        let mut notes =
            Vec::from_iter(sample.note_on_titles(header.row.map_or(first_line, |row| row.line)));
        notes.extend(header.note_on_ignored(|column| {
            Some(column) == self.labels || self.costs.binary_search(&column).is_ok()
        }));
        let (numbers, texts) =
            (self.costs.iter().map(|&at| at..at + 1).collect(), Vec::from_iter(self.labels));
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

/// Whether the header starts with the first stop, as in R and between blanks.
fn starts_with_a_stop(header: &Header<'_>, rows: &[&Row], extent: &Extent) -> bool {
    let first = key(&header.headings[0].text);
    header.width() == extent.rows && rows.iter().any(|row| key(row.text(0)) == first)
}

/// The column of words in which each of `rows` has a name of the header, and no two the same.
fn column_of_names(header: &Header<'_>, rows: &[&Row]) -> Option<usize> {
    let (names, width): (HashSet<String>, _) =
        (header.headings.iter().map(|heading| key(&heading.text)).collect(), header.width());
    let is_outer = |&column: &usize| column < OUTER_COLUMNS || column + OUTER_COLUMNS >= width;
    (0..width).filter(is_outer).find(|&column| {
        let mut seen = HashSet::new();
        rows.iter().all(|row| {
            row.has_words(column)
                && names.contains(&key(row.text(column)))
                && seen.insert(row.text(column))
        })
    })
}

/// A name as rows and columns are matched by it.
fn key(name: &str) -> String {
    if Number::parse_any(name).is_some() { tidy_id(name).into_owned() } else { fold(name) }
}

pub(super) fn hint_at_lists() -> Message {
    let forms = "a table has a row and a column for each stop; a list needs a header such as \
                 from,to,cost or name,lat,lon or name,x,y";
    message!("{}, or else {column}", forms)
}
