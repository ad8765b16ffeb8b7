//! Rows of a table that hold no data: rules, comments, totals and footers.

use super::{Cell, MAX_TITLE_LINES, Separator, Table};
use crate::Result;
use crate::words::quoted;

/// What spreadsheets and pandas call the sums of a table, and what people add beside them.
const TOTALS: [&str; 22] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "all",
    "mean",
    "average",
    "summe",
    "gesamt",
    "gesamtergebnis",
    "total général",
    "total general",
    "total geral",
    "totale",
    "합계",
    "총계",
    "총합계",
    "合計",
    "総計",
    "合计",
    "总计",
    "итого",
];

/// Whether `text` heads a row or a column of sums. It may also be the name of a stop.
pub(crate) fn is_total(text: &str) -> bool {
    TOTALS.contains(&text.trim_end_matches(':').to_lowercase().as_str())
}

/// Whether `line` is drawn between rows, as in Markdown or by a database's console.
pub(super) fn is_rule(line: &str) -> bool {
    let is_drawn = |mark| matches!(mark, '-' | '=' | '+' | '|' | ':' | ' ' | '─'..='╿');
    line.chars().all(is_drawn)
        && ["---", "===", "|--", ":-", "-:", "─", "═", "━"].iter().any(|run| line.contains(run))
}

/// Words, but not a spreadsheet's error such as `#DIV/0!`, which stands for a value.
pub(super) fn is_wording(text: &str) -> bool {
    Cell::is_text(text) && !(text.starts_with('#') && text.ends_with(['!', '?']))
}

impl Table {
    /// Whether the row is a comment. `#12,3,4` is none: a name may start with that mark.
    pub fn is_comment(&self) -> bool {
        let first = self.text(0);
        if first.starts_with("# ") && self.used_width() > 1 {
            self.input().note("skipped the rows that start with \"# \" as comments");
            return true;
        }
        first.starts_with('#')
            && ((self.used_width() == 1 && is_wording(first))
                || (first == "#" && self.separator() == Separator::Spaces))
    }

    /// Whether the row, in a table of `width` columns, is a total, or a remark that stands apart
    /// from the data or is punctuated as one. A bare name may be a row that lacks its values.
    pub fn may_start_footer(&self, width: usize) -> bool {
        let first = self.first_text();
        let is_marked = first.contains(':') || first.starts_with(['(', '[', '*', '©']);
        is_total(first) || (self.is_remark(width) && (is_marked || self.follows_a_gap()))
    }

    /// Whether the row starts with words and holds too few values for a table of `width` columns.
    pub(super) fn is_remark(&self, width: usize) -> bool {
        let used = self.used_width();
        let values = || self.texts().filter(|text| !text.is_empty() && !is_wording(text)).count();
        is_wording(self.first_text()) && (2 * values() < used || (used == 2 && width > 2))
    }

    /// Moves to the end of the table, with a note, if only remarks and totals follow this row.
    /// If more follows, the row was faulty data, and the cursor is of no further use.
    pub fn skip_footer(&mut self, width: usize) -> Result<bool> {
        let note = self.footer_note();
        for _ in 0..MAX_TITLE_LINES {
            if !self.advance()? {
                self.input().note(note);
                return Ok(true);
            }
            if !(self.is_remark(width) || is_total(self.first_text()) || self.is_comment()) {
                break;
            }
        }
        Ok(false)
    }

    /// What to tell the user of a footer that starts at this row.
    pub fn footer_note(&self) -> String {
        format!("skipped the footer from line {} on: {}", self.line(), quoted(self.first_text()))
    }

    fn first_text(&self) -> &str {
        self.texts().find(|text| !text.is_empty()).unwrap_or_default()
    }
}
