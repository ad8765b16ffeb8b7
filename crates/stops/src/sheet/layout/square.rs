//! The readings of a table as a square of costs, and the evidence for each.

use std::collections::HashSet;

use tercet_io::{Result, counted, message};
use tercet_table::{Axis, Evidence, Extent, Number, Reading, Row, Sample};

use super::content::Readings;
use super::frame::{Frame, key};
use super::header::{Header, is_row_of_units};
use crate::sheet::cost::{is_nothing, is_zero};

pub(super) fn readings(sample: &Sample, keep_columns: bool) -> Result<Readings> {
    let Some(top) = sample.rows.first() else { return Ok(Vec::new()) };
    let (told, extent) = (sample.input().text_options(), sample.extent(top.line)?);
    let worded = header_of_words(sample, &extent);
    // The first row of values may be a header that calls the stops by numbers.
    let is_headed = worded.is_some_and(|row| row.used >= top.used.max(extent.rows));
    let may_be_numbered =
        !is_headed && extent.rows > 1 && sample.rows.len() > 1 && told.header != Some(false);
    let mut readings = Vec::new();
    for is_numbered in [true, false] {
        if may_be_numbered != is_numbered && (is_numbered || told.header == Some(true)) {
            continue;
        }
        let extent = Extent { rows: extent.rows - usize::from(is_numbered), ..extent.clone() };
        let rows = sample.rows.iter().skip(is_numbered.into()).take(extent.rows);
        let has_names =
            2 * rows.clone().filter(|row| row.has_words(0) && !is_nothing(row.text(0))).count()
                > rows.count();
        let known = if has_names { Some(true) } else { told.index };
        for has_labels in
            [false, true].into_iter().filter(|&has| known.is_none_or(|known| known == has))
        {
            let frame = Frame::new(
                sample,
                if is_numbered { Some(top) } else { worded },
                has_labels,
                extent.clone(),
            );
            let fault = frame.fault(sample);
            let Some(evidence) = evidence(sample, &frame, is_numbered, fault.is_none()) else {
                continue;
            };
            let (header, options) = match (is_numbered, top.has_value(0)) {
                (true, _) => (" below a header", message!("{format=table} {header=true}")),
                (false, false) if may_be_numbered && !has_labels => {
                    (" without a header", message!("{format=table} {header=false}"))
                }
                _ => ("", message!("{format=table}")),
            };
            let meaning =
                format!("a square table of {}{header}", counted(frame.costs.len(), "stop"));
            readings.push(Reading {
                evidence,
                meaning,
                options,
                layout: fault.map_or_else(|| frame.layout(sample, keep_columns), Err),
            });
        }
    }
    Ok(readings)
}

/// The row of words above the costs, if it names their columns and is no title.
fn header_of_words<'a>(sample: &'a Sample, extent: &Extent) -> Option<&'a Row> {
    let mut above = sample.above.iter().rev().filter(|row| row.used > 1);
    let (last, before) = (above.next()?, above.next());
    let row =
        before.filter(|before| is_row_of_units(&sample.below(before.line), before)).unwrap_or(last);
    let (header, top) = (Header::at(sample, row), &sample.rows[0]);
    let names = header.keys();
    let names_a_row =
        header.below.iter().any(|row| row.has_words(0) && names.contains(&key(row.text(0))));
    let widths =
        [extent.widest.0, top.width, extent.rows, extent.rows + usize::from(top.has_words(0))];
    let is_title = (sample.is_prose(row) || (row.is_label() && row.values() > 0))
        && sample.input().text_options().header != Some(true);
    let fits = (widths.contains(&header.width()) || row.text(0).is_empty()) && !is_title;
    (fits || (names_a_row && 2 * header.width() > extent.rows)).then_some(row)
}

/// What speaks for `frame`, unless it is ruled out. It `fits` if it has as many rows as columns.
fn evidence(sample: &Sample, frame: &Frame<'_>, is_numbered: bool, fits: bool) -> Option<Evidence> {
    let (told, diagonal, count) =
        (sample.input().text_options(), frame.diagonal(), frame.costs.len());
    let is_even = diagonal.iter().all(|cell| is_zero(cell))
        || diagonal.iter().all(|cell| *cell == diagonal[0]);
    let is_blank = (is_even && diagonal.len() > 1) || diagonal.iter().all(|cell| is_nothing(cell));
    let zeros = frame
        .rows()
        .flat_map(|row| frame.costs.iter().filter(|&&at| is_zero(row.text(at))))
        .count();
    let shape = match () {
        () if fits && is_blank && is_even && zeros <= diagonal.len() => Evidence::Shape,
        () if fits && (is_blank || is_symmetric(frame)) => Evidence::Hint,
        // A row is missing.
        () if is_blank && (2..count).contains(&diagonal.len()) => Evidence::Hint,
        () => Evidence::Possible,
    };
    let (names, row_names): (HashSet<_>, HashSet<_>) =
        (frame.names().map(key).collect(), frame.row_names().map(key).collect());
    let is_matched = row_names.len() == diagonal.len().max(2) && row_names.is_subset(&names);
    let by_names = match () {
        () if is_blank => Evidence::Sure,
        // Two points may be called as their axes are.
        () if count == 2 || frame.has_too_many_rows() => Evidence::Hint,
        () => Evidence::Header,
    };
    let by_names = is_matched.then_some(by_names);
    let is_worded = |&column: &usize| frame.rows().all(|row| row.has_words(column));
    let corner = frame.header.row.map(|_| frame.header.headings[0].text.as_str());
    let (names_count, rows_count) =
        (Axis::of(frame.names()).counts(2), Axis::of(frame.row_names()).counts(2));
    let has_worded_rows = frame.labels.is_some_and(|at| frame.rows().any(|row| row.has_words(at)));
    // Two named rows of two numbers are two points, unless they have a diagonal.
    let are_labels = (has_worded_rows && (is_blank || count > 2))
        || is_matched
        || corner == Some("")
        || (fits && is_blank && rows_count);
    if (frame.labels.is_some() && !are_labels && told.index != Some(true))
        || (!is_matched && diagonal.len() > 1 && frame.costs.iter().any(is_worded))
    {
        return None;
    } else if !is_numbered || told.header == Some(true) {
        return by_names.or(Some(shape));
    } else if names.len() < count
        || corner.and_then(Number::parse_any).is_some_and(|_| frame.labels.is_some())
    {
        return None;
    } else if frame.labels.is_none() {
        let is_clear =
            diagonal.iter().all(|cell| is_zero(cell)) || (names_count && (is_blank || count > 3));
        return (fits && is_clear).then_some(shape);
    }
    // The corner could start the diagonal of a larger table, whose first row is its first column
    // if it is symmetric. So numbers that match tell less here than names do.
    let corner = sample.rows[0].text(0);
    let could_be_cost =
        is_nothing(corner) && !has_worded_rows && frame.header.width() == sample.rows[0].used;
    let has_fractions = frame.names().filter_map(Number::parse_any).any(|name| name.decimals() > 0);
    match () {
        () if could_be_cost && diagonal.iter().all(|cell| *cell == corner) => {
            let evidence =
                if names_count && count > 2 { Evidence::Header } else { Evidence::Shape };
            (fits && is_matched && !has_fractions).then_some(evidence)
        }
        () if is_matched => by_names,
        () if could_be_cost && !(names_count && rows_count) => {
            fits.then_some(shape.min(Evidence::Hint))
        }
        () => (fits && (corner.is_empty() || (is_blank && names_count)))
            .then_some(shape.max(Evidence::Hint)),
    }
}

/// Whether three stops or more have the same costs both ways, as far as the sample shows.
fn is_symmetric(frame: &Frame<'_>) -> bool {
    let rows: Vec<(&Row, &usize)> = frame.rows().zip(&frame.costs).collect();
    rows.len() > 2
        && rows.iter().all(|(from, at_from)| {
            rows.iter().all(|(to, at_to)| from.text(**at_to) == to.text(**at_from))
        })
}
