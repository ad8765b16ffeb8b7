//! Where the costs of a square table lie, and which row and column hold its names.

use std::collections::HashSet;

use tercet_io::{Error, Message, Result, counted, message, quoted};
use tercet_table::{Number, Table};

use super::head::{Head, Row, is_nothing, is_words, is_zero};
use super::rows::Rows;
use crate::limits::check_table_size;
use crate::names::{fold, tidy_id};

pub(super) struct Layout {
    /// The line of the first row of costs.
    pub(super) line: u64,
    pub(super) count: usize,
    /// Whether each row starts with a name.
    pub(super) has_labels: bool,
    pub(super) header: Option<Heading>,
}

/// The row that names the columns.
pub(super) struct Heading {
    pub(super) line: u64,
    /// What may name the unit of the costs.
    pub(super) caption: String,
    pub(super) names: Vec<String>,
}

/// The rows from the first with values to the last, and the most cells in any.
#[derive(Clone, Copy)]
struct Extent {
    rows: usize,
    used_width: usize,
}

pub(super) fn find(table: &Table, head: &Head) -> Result<Layout> {
    let mut first = head.first_values().ok_or_else(|| nothing_known(table, head))?;
    // A triangle without its diagonal starts with a bare name.
    if let [.., above, bare] = &head.rows[..first]
        && bare.cells.len() == 1
        && above.cells.len() > 1
        && above.cells[..2].contains(&bare.cells[0])
    {
        first -= 1;
    }
    let mut rows: Vec<&Row> = head.rows[first..].iter().filter(|row| !row.is_comment).collect();
    let mut extent = Extent::of(table, &rows, head.rows[..first].last())?;
    let mut above = head.rows[..first].iter().rev().take(2).find(|row| row.cells.len() > 1);
    let is_numbered = is_header(table, &rows, extent, above)?;
    if !is_numbered && above.is_none() && heads_a_bare_triangle(&rows) {
        let error = table.input().error("the first row could be names or costs");
        return Err(error.at_line(rows[0].line).hint("write 0 on the diagonal"));
    }
    if is_numbered {
        above = Some(rows.remove(0));
        extent.rows -= 1;
    }
    let Some(top_line) = rows.first().map(|row| row.line).filter(|_| extent.rows > 0) else {
        return Err(table.input().error("there are no rows below the header"));
    };
    let count = check_table_size(extent.rows as u64, |cause| {
        table.input().error(cause).hint(hint_at_lists())
    })?;
    rows.truncate(count);
    let has_labels = match table.input().text_options().index {
        Some(has_index) if rows.iter().all(|row| !is_words(row.cell(0))) => has_index,
        index => index == Some(true) || has_labels(&rows, extent, above),
    };
    let columns = extent.used_width.saturating_sub(has_labels.into());
    let above = above.filter(|row| is_numbered || names_columns(row, &rows, count, has_labels));
    if let Some(header) = above.filter(|header| header.has_mixed_units()) {
        let error = table.input().error("the columns have different units").at_line(header.line);
        return Err(error.hint("write all costs in one unit"));
    }
    let header = above.map(|row| Heading::of(row, count, has_labels));
    let named = header.as_ref().map(|header| header.names.len());
    let widest =
        rows.iter().map(|row| row.width).max().unwrap_or(0).saturating_sub(has_labels.into());
    let is_narrow =
        named.is_none() && head.is_whole && widest < count && !table.omits_empty_cells();
    let odd = named.filter(|&named| named != count).or(is_narrow.then_some(widest));
    let is_wide = |row: &&&Row| row.cells.len() > count + usize::from(has_labels);
    if let Some(columns) =
        odd.or((2 * rows.iter().filter(is_wide).count() > rows.len()).then_some(columns))
    {
        let may_have_ids = columns == count + 1 && !has_labels;
        let (rows, columns) = (counted(count, "row"), counted(columns, "column"));
        let error =
            table.input().error(format!("the table is not square: it has {rows} and {columns}"));
        let ids =
            message!("a row may be missing; if the first column names the rows, give {index=true}");
        return Err(error.at_line(top_line).hint(if may_have_ids { ids } else { hint_at_lists() }));
    }
    Ok(Layout { line: top_line, count, has_labels, header })
}

fn hint_at_lists() -> Message {
    let forms = "a table has a row and a column for each stop; a list needs a header such as \
                 from,to,cost or name,lat,lon or name,x,y";
    message!("{}, or else {format}", forms)
}

impl Heading {
    fn of(row: &Row, count: usize, has_labels: bool) -> Self {
        let has_corner = has_labels && (row.cells.len() != count || row.cell(0).is_empty());
        let (corner, names) = row.cells.split_at(usize::from(has_corner));
        let caption = [corner.concat(), row.heading(row.cells.len().saturating_sub(1))];
        let is_with_unit = |text: &String| text.contains(['(', '[']) && !names.contains(text);
        let caption = caption.into_iter().find(is_with_unit).unwrap_or_default();
        Self { line: row.line, caption, names: names.to_vec() }
    }
}

impl Extent {
    /// Words and totals at the end are a footer, unless they name a stop.
    fn of(table: &Table, sample: &[&Row], above: Option<&Row>) -> Result<Self> {
        let mut rows = Rows::from(table, sample.first().map_or(0, |row| row.line))?;
        let (mut extent, mut seen) = (Self { rows: 0, used_width: 0 }, 0);
        let names = above.map(Row::folded).unwrap_or_default();
        while rows.advance()? {
            let (table, used) = (&rows.table, rows.table.used_width());
            seen += 1;
            let is_remark = table.texts().take(used).all(|text| text.is_empty() || is_words(text))
                || (is_words(table.text(0)) && table.may_start_footer(extent.used_width));
            let has_diagonal = is_zero(table.text(seen));
            let is_footer = is_remark
                && !has_diagonal
                && !names.contains(&fold(table.text(0)))
                && (above.is_some() || extent.used_width <= seen);
            if !is_footer {
                extent = Self { rows: seen, used_width: extent.used_width.max(used) };
            }
        }
        Ok(extent)
    }
}

/// Whether the first row with values is a header that calls the stops by numbers.
fn is_header(table: &Table, rows: &[&Row], extent: Extent, above: Option<&Row>) -> Result<bool> {
    let [top, below @ ..] = rows else { return Ok(false) };
    let count = extent.rows.saturating_sub(1);
    let is_below_header =
        above.is_some_and(|above| above.cells.len() >= top.cells.len().max(extent.rows));
    match table.input().text_options().header {
        _ if is_below_header || count == 0 => return Ok(false),
        Some(has_header) => return Ok(has_header),
        None => {}
    }
    let below = &below[..below.len().min(count)];
    let corner = top.cell(0);
    let names = top.cells.get(usize::from(top.cells.len() != count)..).unwrap_or_default();
    let ids: HashSet<_> = names.iter().map(|name| tidy_id(name)).collect();
    let names_rows = below.iter().all(|row| ids.contains(&tidy_id(row.cell(0))));
    let counts_from =
        |start| names.iter().zip(start..).all(|(name, index)| name.parse() == Ok(index));
    let counts_up = counts_from(0_usize) || counts_from(1);
    let is_fraction =
        |name: &String| Number::parse_any(name).is_some_and(|name| name.decimals() > 0);
    let diagonal = |offset| below.iter().enumerate().map(move |(at, row)| row.cell(at + offset));
    if names.len() != count || ids.len() != count {
        return Ok(false);
    } else if top.cells.len() == count {
        // No corner: pandas without its index, or as it prints, or R.
        let is_short = top.width < extent.used_width;
        return Ok((is_short && names_rows)
            || (extent.used_width == count && (counts_up || diagonal(0).all(is_zero))));
    } else if Number::parse_any(corner).is_some() {
        return Ok(false);
    }
    let has_worded_labels = below.iter().any(|row| is_words(row.cell(0)));
    let is_like_diagonal = diagonal(1).all(|cell| cell == corner);
    match () {
        () if names_rows && (!is_like_diagonal || has_worded_labels) => Ok(true),
        () if has_worded_labels => Ok(corner.is_empty() || extent.used_width == extent.rows),
        () if !is_nothing(corner) => Ok(true),
        () if is_like_diagonal && (!names_rows || names.iter().any(is_fraction)) => Ok(false),
        () if names_rows && counts_up && count > 2 => {
            table.input().note(message!(
                "took the first row and column for names; if they are costs, give {header=false}"
            ));
            Ok(true)
        }
        () => {
            let error = table.input().error("the first row and column could be names or costs");
            Err(error.at_line(top.line).hint(message!("give {header=true} or {header=false}")))
        }
    }
}

/// Whether `rows` are like `1,2,3` above `7` and `4,5`: a triangle whose first row was all empty.
fn heads_a_bare_triangle(rows: &[&Row]) -> bool {
    let widths = rows.iter().map(|row| row.cells.len());
    rows.len() > 2 && rows[0].cells.len() >= rows.len() && widths.skip(1).eq(1..rows.len())
}

fn has_labels(rows: &[&Row], extent: Extent, above: Option<&Row>) -> bool {
    let is_name = |row: &&Row| is_words(row.cell(0)) && !is_nothing(row.cell(0));
    let is_wider = extent.used_width == extent.rows + 1;
    let counts_from =
        |start| rows.iter().zip(start..).all(|(row, index)| row.cell(0).parse() == Ok(index));
    let has_diagonal = rows.iter().enumerate().all(|(at, row)| is_nothing(row.cell(at + 1)));
    let names = rows.iter().filter(|row| is_name(row)).count();
    2 * names > rows.len()
        || above.is_some_and(|above| {
            let has_corner = above.cells.len() == extent.rows + 1;
            let names_rows = rows
                .iter()
                .all(|row| above.cells.iter().any(|name| tidy_id(name) == tidy_id(row.cell(0))));
            (has_corner && above.cell(0).is_empty()) || ((has_corner || is_wider) && names_rows)
        })
        || (is_wider && has_diagonal && (names > 0 || counts_from(0_usize) || counts_from(1)))
}

/// Whether the row above the costs is their header, and not a title.
fn names_columns(row: &Row, rows: &[&Row], count: usize, has_labels: bool) -> bool {
    let names = row.folded();
    let names_a_row = has_labels && rows.iter().any(|row| names.contains(&fold(row.cell(0))));
    let fits = row.cells.len() == count + usize::from(has_labels);
    let is_as_wide =
        !row.is_comment && rows.iter().all(|below| below.cells.len() == row.cells.len());
    fits || is_as_wide || (names_a_row && 2 * row.cells.len() > count)
}

fn nothing_known(table: &Table, head: &Head) -> Error {
    let (line, start) = head.rows.first().map_or((1, ""), |row| (row.line, row.cell(0)));
    let cause = format!("expected costs, roads or places, but found {}", quoted(start));
    table.input().error(cause).at_line(line).hint(hint_at_lists())
}
