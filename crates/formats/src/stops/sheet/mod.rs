//! What a table of text or a workbook holds: a square of costs, roads or places.

mod cost;
mod edges;
mod head;
mod header;
mod layout;
mod list;
mod places;
mod square;

use self::head::Head;
use self::list::Columns;
use super::{ReadOptions, Stops, Trips};
use crate::text::{Separator, Table};
use crate::{Input, Result};

pub(super) fn read(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let table = Table::open(input)?;
    let head = Head::read(&table)?;
    match list::find(&table, &head, options)? {
        Some(list) => match list.columns {
            Columns::Edges(columns) => {
                edges::read(Rows::from(&table, list.line)?, columns, options)
            }
            Columns::Places(columns) => places::read(Rows::from(&table, list.line)?, &columns),
        },
        None => {
            let layout = layout::find(&table, &head)?;
            let (stops, matrix) = square::read(Rows::from(&table, layout.line)?, layout, options)?;
            Ok((stops, Trips::Matrix(matrix)))
        }
    }
}

/// A cursor over the rows of data, which skips what stands above them, and comments.
struct Rows {
    table: Table,
    first_line: u64,
}

impl Rows {
    fn from(table: &Table, first_line: u64) -> Result<Self> {
        Ok(Self { table: table.restart()?, first_line })
    }

    fn advance(&mut self) -> Result<bool> {
        while self.table.advance()? {
            if self.table.line() >= self.first_line && !self.is_comment() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A row such as `#12,3,4` is data: a name may start with that mark.
    fn is_comment(&self) -> bool {
        let first = self.table.text(0);
        if first.starts_with("# ") && self.table.used_width() > 1 {
            self.table.input().note("skipped the rows that start with \"# \" as comments");
            return true;
        }
        first.starts_with('#')
            && (self.table.used_width() == 1
                || (first == "#" && self.table.separator() == Separator::Spaces))
    }
}
