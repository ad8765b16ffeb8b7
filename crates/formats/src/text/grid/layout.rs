//! Where in a table its grid of values lies.

use crate::Result;
use crate::text::{Cell, MAX_TITLE_LINES, Number, Table};
use crate::words::{counted, quoted};

/// The columns `first..end` hold the values, from `first_line` on.
pub(super) struct Layout {
    pub(super) first: usize,
    pub(super) end: usize,
    first_line: u64,
    survey: Option<Survey>,
}

/// What only a look at all rows can tell. It is made when a doubt arises, and at most once.
#[derive(Clone, Copy)]
struct Survey {
    narrowest_used: usize,
    widest_used: usize,
    has_gaps: bool,
    first_column_counts: bool,
    /// Whether there is more than one row, and all after the first hold only 0, 1 and truth values.
    rest_is_a_mask: bool,
}

/// The row above the values.
struct Heading {
    width: usize,
    corner: String,
}

impl Layout {
    /// Leaves `table` on the first row of values.
    pub(super) fn find(table: &mut Table) -> Result<Self> {
        let mut heading = skip_title(table)?;
        let mut layout = Self::at(table);
        if layout.is_numbered_header(table, heading.is_some())? {
            heading = Some(Heading::of(table));
            if !table.advance()? {
                return Err(table.error("there are no rows below the header"));
            }
            layout = Self::at(table);
        }
        if let Some(heading) = heading {
            layout.first = usize::from(layout.has_index_column(table, &heading)?);
            let column = if layout.first == 1 { " and the first column" } else { "" };
            let rows = counted(table.line() - 1, "line");
            table.input().note(format_args!("skipped the first {rows}{column} as headings"));
        }
        if table.used_width() < table.width() || table.omits_empty_cells() {
            layout.end = layout.survey(table)?.widest_used;
        }
        if layout.first >= layout.end {
            return Err(table.error(format!("{} is not a number", quoted(table.text(0)))));
        }
        Ok(layout)
    }

    pub(super) fn has_empty_cells(&mut self, table: &Table) -> Result<bool> {
        let survey = self.survey(table)?;
        Ok(survey.has_gaps || survey.narrowest_used < survey.widest_used)
    }

    fn at(table: &Table) -> Self {
        Self { first: 0, end: table.used_width(), first_line: table.line(), survey: None }
    }

    /// pandas heads its columns 0, 1, 2…, which is also a possible row of values.
    fn is_numbered_header(&mut self, table: &Table, is_below_words: bool) -> Result<bool> {
        match table.input().text_options().header {
            Some(has_header) => {
                return Ok(has_header && (!is_below_words || table.text(0).is_empty()));
            }
            // The index of a sliced, filtered or sorted frame does not count up.
            None if table.text(0).is_empty() && self.end > 3 && counts_up(table, 1, 0) => {
                return Ok(true);
            }
            None if table.text(0).is_empty() => {
                let counts = counts_up(table, 1, 0) || counts_up(table, 1, 1);
                return Ok(counts && self.end > 2 && self.survey(table)?.first_column_counts);
            }
            None if self.end < 3 || !counts_up(table, 0, 0) => return Ok(false),
            None => {}
        }
        let is_header = self.survey(table)?.rest_is_a_mask && self.end > 3;
        table.input().note(match is_header {
            true => "took the row 0, 1, 2… for column numbers; if it is data, give --no-header",
            false => "took the row 0, 1, 2… for data; if it numbers the columns, give --header",
        });
        Ok(is_header)
    }

    fn has_index_column(&mut self, table: &Table, heading: &Heading) -> Result<bool> {
        let corner = heading.corner.to_lowercase();
        if heading.width == self.end && (corner.is_empty() || Cell::is_text(table.text(0))) {
            return Ok(true);
        }
        let is_announced = match self.end.checked_sub(heading.width) {
            Some(0) => ["index", "id", "row", "unnamed: 0"].contains(&corner.as_str()),
            Some(1) => heading.width > 2,
            _ => false,
        };
        Ok(is_announced && self.survey(table)?.first_column_counts)
    }

    fn survey(&mut self, table: &Table) -> Result<Survey> {
        let survey =
            self.survey.map_or_else(|| Survey::of(table.restart()?, self.first_line), Ok)?;
        Ok(*self.survey.insert(survey))
    }
}

impl Heading {
    fn of(table: &Table) -> Self {
        Self { width: table.used_width(), corner: table.text(0).to_owned() }
    }
}

impl Survey {
    fn of(mut table: Table, first_line: u64) -> Result<Self> {
        let mut survey = Self {
            narrowest_used: usize::MAX,
            widest_used: 0,
            has_gaps: false,
            first_column_counts: true,
            rest_is_a_mask: true,
        };
        let (mut rows, mut last_index) = (0, None);
        while table.advance()? {
            if table.line() < first_line {
                continue;
            }
            let used = table.used_width();
            survey.narrowest_used = survey.narrowest_used.min(used);
            survey.widest_used = survey.widest_used.max(used);
            survey.has_gaps |= table.texts().take(used).any(str::is_empty);
            survey.rest_is_a_mask &= rows == 0 || table.texts().all(is_mask_value);
            let index = table.text(0).parse::<u64>().ok();
            let is_corner = rows == 0 && table.text(0).is_empty();
            survey.first_column_counts &= is_corner
                || index.is_some_and(|index| {
                    last_index.map_or(index <= 1, |last| index.checked_sub(1) == Some(last))
                });
            (rows, last_index) = (rows + 1, index);
        }
        survey.rest_is_a_mask &= rows > 1;
        survey.first_column_counts &= rows > 1;
        Ok(survey)
    }
}

/// Moves to the first row that holds values, and returns the row of words above it.
fn skip_title(table: &mut Table) -> Result<Option<Heading>> {
    let mut heading = None;
    // Such a row is a detail of an export ("Rows,3") only if the grid turns out wider.
    let mut detail = None;
    for _ in 0..=MAX_TITLE_LINES {
        if !table.advance()? {
            break;
        }
        let starts_with_words = Cell::is_text(table.text(0));
        let is_comment = table.text(0).starts_with('#')
            && !table.text(0).ends_with(['!', '?'])
            && starts_with_words;
        let values = table.texts().filter(|text| !text.is_empty() && !Cell::is_text(text)).count();
        if starts_with_words && !is_comment && values == 1 && table.used_width() == 2 {
            detail.get_or_insert_with(|| {
                table.error_at(0, format!("{} is not a number", quoted(table.text(0))))
            });
        } else if !is_comment
            && values > 0
            && !(starts_with_words && 2 * values < table.used_width())
        {
            return detail.filter(|_| table.width() <= 2).map_or(Ok(heading), Err);
        }
        heading = Some(Heading::of(table));
    }
    let mut first = table.restart()?;
    first.advance()?;
    Err(first.error(format!("expected a grid of numbers, but found {}", quoted(first.text(0)))))
}

/// Whether the row reads `start`, `start + 1`… from `column` to its end.
fn counts_up(table: &Table, column: usize, start: usize) -> bool {
    (column..table.used_width()).all(|at| table.text(at).parse() == Ok(at - column + start))
}

fn is_mask_value(text: &str) -> bool {
    match Cell::parse(text, crate::text::DecimalMark::Point) {
        Cell::Number(number) => number == Number::from(0) || number == Number::from(1),
        cell => cell != Cell::Text,
    }
}
