//! The rows of data in a table, and what is said of the rest.

use tercet_io::{Result, quoted};
use tercet_table::Table;

use super::cost::is_value;

/// A cursor that skips what stands above the data, and comments.
pub(super) struct Rows {
    pub(super) table: Table,
    first_line: u64,
    /// Files that were joined have it again among their rows.
    header: Vec<String>,
}

impl Rows {
    pub(super) fn from(table: &Table, first_line: u64) -> Result<Self> {
        Ok(Self { table: table.restart()?, first_line, header: Vec::new() })
    }

    pub(super) fn with_header(self, header: Vec<String>) -> Self {
        Self { header, ..self }
    }

    pub(super) fn advance(&mut self) -> Result<bool> {
        while self.table.advance()? {
            let table = &self.table;
            if table.line() < self.first_line || table.is_comment() {
                continue;
            } else if table.used_width() != self.header.len()
                || !table.texts().zip(&self.header).all(|(cell, heading)| cell == heading)
            {
                return Ok(true);
            }
            table.input().note("skipped the header where it comes again");
        }
        Ok(false)
    }

    /// Gives `read` each row of a list of `width` columns. A row that it refuses may start a footer.
    pub(super) fn read_list(
        &mut self,
        width: usize,
        mut read: impl FnMut(&Table) -> Result<()>,
    ) -> Result<()> {
        while self.advance()? {
            if let Err(error) = check_width(&self.table, width).and_then(|()| read(&self.table)) {
                let is_end = may_end_list(&self.table, width) && self.table.skip_footer(width)?;
                return if is_end { Ok(()) } else { Err(error) };
            }
        }
        Ok(())
    }
}

/// A name and a number are a row that lacks a value, unless the name is a label such as `Year:`.
fn may_end_list(table: &Table, width: usize) -> bool {
    let first = table.first_text();
    let is_label = first.ends_with(':') || first.starts_with(['(', '[']);
    table.may_start_footer(width) && (is_label || table.is_total() || !table.texts().any(is_value))
}

/// Refuses a row that has more cells than the header, since its cells are then out of place.
fn check_width(table: &Table, width: usize) -> Result<()> {
    if table.width() <= width || table.used_width() <= width {
        return Ok(());
    }
    let cause = format!("this row has {} cells, but there are {width} columns", table.used_width());
    Err(table.error(cause).hint("put quotes around a name or number that holds the separator"))
}

/// Tells the user of the columns with these headings.
pub(super) fn note_ignored<'a>(table: &Table, headings: impl IntoIterator<Item = &'a str>) {
    let headings: Vec<&str> = headings.into_iter().filter(|text| !text.is_empty()).collect();
    if !headings.is_empty() {
        let noun = if headings.len() == 1 { "column" } else { "columns" };
        table.input().note(format_args!("ignored the {noun} {}", listed(headings)));
    }
}

/// The first few of `headings`, for a message.
pub(super) fn listed<'a>(headings: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 12;
    let mut headings = headings.into_iter().map(quoted);
    let shown: Vec<String> = headings.by_ref().take(SHOWN).collect();
    format!("{}{}", shown.join(", "), headings.next().map_or("", |_| ", …"))
}
