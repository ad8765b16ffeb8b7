//! The readings of a grid: whether its first row and its first column are headings or values.

use tercet_io::{DecimalMark, Message, Result, Separator, counted, message, quoted};

use crate::{Axis, Cell, Evidence, Layout, Number, Origin, Reading, Row, Sample, Shape, is_total};

/// From this length on, values that happen to read 0, 1, 2… are as rare as numbered headings. A row
/// that starts at 0 counts as one longer, since that is what pandas writes.
const LONG_COUNT: usize = 5;

/// The layout, and whether a header stands above it.
pub(super) fn find(sample: &Sample) -> Result<(Layout, bool)> {
    let (told, mut header) = (sample.input().text_options(), header_of_words(sample));
    let mut rows = sample.below(header.map_or(0, |header| header.line));
    // Names with no values below a header are empty rows of a drawing; other words are titles.
    let is_named = |row: &Row| {
        header.is_some_and(|header| {
            row.width == header.width || sample.table.origin() == Origin::Workbook
        }) && row.has_words(0)
    };
    let titles = rows.len() - sample.rows.len();
    if !rows.iter().take(titles + 1).all(|row| is_named(row)) {
        rows.drain(..titles);
    }
    let Some(&top) = rows.first() else {
        let found = quoted(sample.above.first().map_or("", Row::first_text));
        return Err(sample.error(format!("expected a grid of numbers, but found {found}")));
    };
    let is_below_header = header.is_some_and(|header| header.used + 1 >= top.used);
    let is_numbered = match told.header {
        Some(has_header) => has_header && (!is_below_header || top.text(0).is_empty()),
        None => {
            let evidence = numbered_header(sample, &rows, is_below_header);
            choose(
                sample,
                "row",
                evidence,
                [message!("{header=true}"), message!("{header=false}")],
            )?
        }
    };
    if is_numbered {
        header = Some(rows.remove(0));
    }
    let top = rows.first().ok_or_else(|| sample.error("there are no rows below the header"))?;
    let mut width = top.used;
    if top.used < top.width || sample.table.origin() == Origin::Workbook {
        let fits = |row: &&Row| is_numbered || row.text(0).is_empty() || row.used == top.width;
        let headed = header.filter(fits).map_or(0, |header| header.used);
        width = sample.extent(top.line)?.widest.0.max(headed);
    }
    let has_index = match told.index {
        Some(has_index) if has_index || !top.has_words(0) => has_index,
        _ => {
            let evidence = index(sample, header, is_numbered, &rows, width);
            choose(
                sample,
                "column",
                evidence,
                [message!("{index=true}"), message!("{index=false}")],
            )?
        }
    };
    let full_header = header.filter(|header| header.used == width && !sample.is_prose(header));
    let first = if has_index { 1 + full_header.map_or(0, more_indexes) } else { 0 };
    let end = full_header.map_or(width, end_of_values);
    if first >= end {
        return Err(sample.error("the rows hold headings, but no values"));
    }
    let mut notes: Vec<Message> = Vec::new();
    if is_numbered || has_index || sample.above.iter().any(|row| !row.is_comment) {
        let (lines, columns) = (counted(top.line - 1, "line"), counted(first, "column"));
        let skipped = if has_index { format!("{lines} and {columns}") } else { lines };
        notes.push(format!("skipped {skipped} as headings").into());
    }
    if header.is_some() && top.texts().all(|text| text == "-") {
        notes.push("read the dashes below the header as a row of cells without a value".into());
    }
    notes.extend((end < width).then(|| "skipped the last column as totals".into()));
    let (numbers, texts) = (Vec::from_iter(Some(first..end)), (0..first).collect());
    let (shape, first_line, widths) = (Shape::Grid, top.line, width..width);
    let has_header =
        header.is_some_and(|header| header.used + 1 >= width && !sample.is_prose(header));
    Ok((Layout { shape, first_line, widths, numbers, texts, notes }, has_header))
}

/// Whether the first row or column holds headings. That it holds values is always a fair guess.
fn choose(
    sample: &Sample,
    part: &str,
    evidence: Option<Evidence>,
    options: [Message; 2],
) -> Result<bool> {
    let Some(evidence) = evidence else { return Ok(false) };
    let reading = |is_heading, evidence, noun, options| Reading {
        evidence,
        meaning: format!("the first {part} as {noun}"),
        options,
        layout: Ok(is_heading),
    };
    let [skip, keep] = options;
    let readings = vec![
        reading(true, evidence, "headings", skip),
        reading(false, Evidence::Hint, "values", keep),
    ];
    Ok(sample.decide(readings)? == Some(true))
}

/// The last row of several cells above the values.
fn header_of_words(sample: &Sample) -> Option<&Row> {
    let last = sample.above.iter().rfind(|row| row.used > 1)?;
    (!last.is_comment || !sample.table.is_spaced()).then_some(last)
}

/// What speaks for the first of `rows` as column numbers or coordinates.
fn numbered_header(sample: &Sample, rows: &[&Row], is_below_header: bool) -> Option<Evidence> {
    let (top, below) = rows.split_first()?;
    let (next, corner) = (below.first()?, top.text(0));
    // Markdown draws a rule below its header alone.
    let has_rule = next.above.rule && below.get(1).is_some_and(|row| !row.above.rule);
    if has_rule && !is_below_header && sample.table.separator() == Separator::Character(b'|') {
        return Some(Evidence::Header);
    }
    let below: Vec<&Row> =
        below.iter().copied().filter(|row| !row.is_total() && !row.is_remark()).collect();
    if top.has_value(0) {
        let (across, next_row) =
            (Axis::of(top.texts().take(end_of_values(top))), Axis::of(next.texts()));
        // pandas writes `True` and `2.0` where the numbers of its columns are bare digits.
        let is_bare = |text: &str| text.parse::<i64>().is_ok();
        let is_unlike_the_rest = below.len() > 1
            && corner == "0"
            && !below.iter().flat_map(|row| row.texts()).any(is_bare);
        return match () {
            () if across.counts(2) && is_unlike_the_rest && !next_row.is_ramp() => {
                Some(Evidence::Shape)
            }
            () if !across.counts(3) => None,
            // Spaces cannot show an empty corner.
            () if next.used == top.used + 1 => Some(Evidence::Header),
            () if top.used > 3 && is_mask(&below, 0) => Some(Evidence::Shape),
            () => Some(count_evidence(top.used + usize::from(corner == "0"), &next_row)),
        };
    }
    let start = 1 + more_indexes(top);
    let across = Axis::of(top.texts().take(end_of_values(top)).skip(start));
    let down = Axis::of(below.iter().map(|row| row.text(0)));
    // The index of a sliced, filtered or sorted frame does not count up.
    let is_from_pandas =
        (corner.is_empty() || heads_an_index(corner)) && across.counts(3) && top.text(start) == "0";
    let frames_a_mask = below.len() > 1 && is_mask(&below, 1) && !is_mask(&[top], 1);
    let are_axes =
        (across.counts(2) && down.counts(1)) || (across.runs_one_way(3) && down.runs_one_way(3));
    let is_only_gap =
        || rows.iter().flat_map(|row| row.texts()).filter(|text| text.is_empty()).count() == 1;
    match () {
        () if !across.runs_one_way(2) => None,
        () if corner.is_empty() && next.has_words(0) => Some(Evidence::Header),
        () if is_from_pandas || are_axes || frames_a_mask => Some(Evidence::Shape),
        () => is_only_gap().then_some(Evidence::Possible),
    }
}

/// What speaks for the first column of `rows` as their names, numbers or coordinates.
fn index(
    sample: &Sample,
    header: Option<&Row>,
    is_numbered: bool,
    rows: &[&Row],
    width: usize,
) -> Option<Evidence> {
    // One word among numbers is a slip.
    let has_names = rows.iter().take(2).all(|row| row.has_words(0));
    let rows: Vec<&Row> =
        rows.iter().copied().filter(|row| !row.is_total() && !row.is_remark()).collect();
    let column = |at| Axis::of(rows.iter().map(|row| row.text(at)));
    let counts = column(0).counts(2);
    if let Some(header) =
        header.filter(|header| (width.saturating_sub(1)..=width).contains(&header.used))
    {
        let (corner, is_prose) = (header.text(0).to_lowercase(), sample.is_prose(header));
        let is_label = |text: &str| text.chars().count() == 1 || text.contains(char::is_numeric);
        let numbers_the_rest = header.used > 2
            && header
                .texts()
                .enumerate()
                .all(|(at, text)| text.contains(char::is_numeric) == (at > 0));
        let names_it = corner.is_empty()
            || heads_an_index(&corner)
            || (counts && (["id", "row"].contains(&&*corner) || numbers_the_rest));
        let lacks_corner = header.used < width;
        if has_names
            || (is_numbered && (lacks_corner || !header.has_value(0)))
            || (names_it && !lacks_corner && !is_prose)
        {
            return Some(Evidence::Header);
        } else if lacks_corner && counts && (header.used > 2 || header.is_printed()) {
            // R and pandas leave the corner out, but a title too may have a word less than the grid.
            let is_printed =
                !sample.table.is_spaced() || header.is_printed() || header.texts().all(is_label);
            return Some(match () {
                () if is_printed => Evidence::Header,
                () if is_prose => Evidence::Possible,
                () => Evidence::Hint,
            });
        }
    }
    // pandas writes its index even where it writes no header.
    let is_from_pandas = rows.first().is_some_and(|row| row.text(0) == "0");
    let is_headed = header.is_some_and(|header| header.used == width && !sample.is_prose(header));
    let may_count = !is_numbered && width > 1 && (is_from_pandas || is_headed);
    (may_count && column(0).counts(3)).then(|| {
        match is_from_pandas && rows.len() > 3 && is_mask(&rows, 1) {
            true => Evidence::Shape,
            false => count_evidence(rows.len(), &column(1)),
        }
    })
}

/// What a count of this `length` says, beside the next row or column.
fn count_evidence(length: usize, next: &Axis) -> Evidence {
    if length >= LONG_COUNT && !next.is_ramp() { Evidence::Hint } else { Evidence::Possible }
}

/// Whether `rows` hold only 0, 1 and truth values from column `start` on.
fn is_mask(rows: &[&Row], start: usize) -> bool {
    rows.iter().flat_map(|row| row.texts().skip(start)).all(|text| {
        match Cell::parse(text, DecimalMark::Point) {
            Cell::Number(number) => number == Number::from(0) || number == Number::from(1),
            cell => cell != Cell::Text,
        }
    })
}

/// Whether pandas made up `heading` for an index that became a column.
fn heads_an_index(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    heading == "index" || heading.starts_with("unnamed: ") || heading.starts_with("level_")
}

fn more_indexes(header: &Row) -> usize {
    header.texts().skip(1).take_while(|text| heads_an_index(text)).count()
}

/// The width of `header` without a last column of totals.
fn end_of_values(header: &Row) -> usize {
    header.used - usize::from(header.used > 2 && is_total(header.text(header.used - 1)))
}
