//! Rows of a table that hold no data: comments, totals and footers.

use tercet_io::{MAX_TITLE_LINES, Result, Separator, quoted};

use crate::{Cell, Table};

/// What spreadsheets and pandas call the sums of a table, with a bar between the words.
const SUMS: &str = "total|totals|grand total|sum|all|summe|gesamt|gesamtergebnis|totale|\
                    합계|총계|총합계|合計|総計|合计|总计|итого";
const MEANS: &str = "mean|average|avg|mittelwert|moyenne|평균|平均";

/// Whether `text` heads a row or a column of sums or means. It may also be the name of a stop.
pub fn is_total(text: &str) -> bool {
    is_one_of(SUMS, text) || is_mean(text)
}

/// Whether `text` heads a row or a column of means.
pub fn is_mean(text: &str) -> bool {
    is_one_of(MEANS, text)
}

/// `Total km` and `Sum (min)` count, but not a name such as `Total Nord`.
fn is_one_of(words: &str, text: &str) -> bool {
    let is_listed = |text: &str| {
        let text = text.trim_end_matches(':').to_lowercase();
        words.split('|').any(|word| word == text)
    };
    let is_unit = |last: &str| last.starts_with(|first: char| first.is_lowercase() || first == '(');
    is_listed(text)
        || text.rsplit_once(' ').is_some_and(|(start, last)| is_unit(last) && is_listed(start))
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
        self.is_total() || (self.is_remark(width) && (is_marked || self.follows_a_gap()))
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
            if !(self.is_remark(width) || self.is_total() || self.is_comment()) {
                break;
            }
        }
        Ok(false)
    }

    /// What to tell the user of a footer that starts at this row.
    pub fn footer_note(&self) -> String {
        format!("skipped the footer from line {} on: {}", self.line(), quoted(self.first_text()))
    }

    /// Whether the row is called a total, at either end.
    pub fn is_total(&self) -> bool {
        is_total(self.first_text()) || is_total(self.text(self.used_width().saturating_sub(1)))
    }

    /// The first cell that is not empty.
    pub fn first_text(&self) -> &str {
        self.texts().find(|text| !text.is_empty()).unwrap_or_default()
    }
}
