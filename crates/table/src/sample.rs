//! The start of a table, and where in it the titles end.

use tercet_io::{Error, Input, MAX_TITLE_LINES, Message, Result, counted};

use crate::extent::Extent;
use crate::{Origin, Row, Table};

/// A sample ends once it has so many cells, and some rows of values.
const CELLS: usize = 20_000;
const VALUE_ROWS: usize = 5;
/// Of a run of comments, so many at its end are kept: NumPy writes a header as a comment.
const COMMENTS: usize = 4;

/// The first rows of a table: the evidence for its layout.
pub struct Sample {
    /// A cursor before the first row.
    pub table: Table,
    /// The titles, the header and the comments above the values.
    pub above: Vec<Row>,
    /// The rows from the first that holds values on, without comments. That may be a header too.
    pub rows: Vec<Row>,
    /// Whether the table ends here.
    pub is_whole: bool,
}

impl Sample {
    /// Reads the start of `table`.
    pub fn of(table: Table) -> Result<Self> {
        let (mut scout, mut rows, mut comments) = (table.restart()?, Vec::new(), Vec::new());
        let (mut cells, mut value_rows, mut is_whole) = (0, 0, true);
        while is_whole && scout.advance()? {
            let row = scout.row();
            if !row.is_comment {
                cells += row.used;
                value_rows += usize::from(row.has_value(row.used - 1));
                rows.push(row.cut());
            } else if rows.len() <= MAX_TITLE_LINES && value_rows < VALUE_ROWS {
                comments.push(row.cut());
                comments.drain(..comments.len().saturating_sub(COMMENTS));
            }
            let is_enough = value_rows >= VALUE_ROWS || rows.len() > MAX_TITLE_LINES + VALUE_ROWS;
            is_whole = cells < CELLS || !is_enough;
        }
        let mut titles = 0..rows.len().min(MAX_TITLE_LINES + 1);
        let first = titles.find(|&index| !is_title(&rows, index));
        let mut above: Vec<Row> =
            rows.drain(..first.unwrap_or(MAX_TITLE_LINES).min(rows.len())).collect();
        rows.truncate(first.map_or(0, |_| rows.len()));
        comments.retain(|comment| rows.first().is_none_or(|first| comment.line < first.line));
        above.append(&mut comments);
        above.sort_by_key(|row| row.line);
        let mut sample = Self { table, above, rows, is_whole };
        if sample.starts_with_its_count()? {
            sample.above.push(sample.rows.remove(0));
        }
        Ok(sample)
    }

    /// Whether a lone number tells how many rows follow it, as courses write their inputs.
    fn starts_with_its_count(&self) -> Result<bool> {
        Ok(match &self.rows[..] {
            [count, first, second, ..] if count.used == 1 && first.used > 1 => {
                (count.width == 1 && first.used == second.used)
                    && count.text(0).parse() == Ok(self.extent(first.line)?.rows)
            }
            _ => false,
        })
    }

    /// The input, for its options and its notes.
    pub fn input(&self) -> &Input {
        self.table.input()
    }

    /// How far the rows of numbers reach from `first_line` on.
    pub fn extent(&self, first_line: u64) -> Result<Extent> {
        Extent::of(&self.table, first_line, |row| !row.is_total() && !row.is_remark())
    }

    /// The rows below `line`, without comments.
    pub fn below(&self, line: u64) -> Vec<&Row> {
        let all = self.above.iter().chain(&self.rows);
        all.filter(|row| row.line > line && !row.is_comment).collect()
    }

    /// Whether `row` reads as a sentence, whose words only blanks have made into cells.
    pub fn is_prose(&self, row: &Row) -> bool {
        let is_small = |word: &&str| {
            word.chars().count() > 1
                && word.trim_matches(['(', ')', ',', '.', ':']).chars().all(char::is_lowercase)
        };
        let opens_a_sentence = row.is_comment || row.text(0).starts_with(char::is_uppercase);
        self.table.is_spaced()
            && opens_a_sentence
            && (row.is_comment || !row.is_printed())
            && 2 * row.texts().skip(1).filter(is_small).count() >= row.used.max(2) - 1
    }

    /// What to say of the lines above `line`, if they are more than comments and a header.
    pub fn note_on_titles(&self, line: u64) -> Option<Message> {
        let titles = self.above.iter().filter(|row| row.line < line && !row.is_comment).count();
        (titles > 0).then(|| format!("skipped {} of title", counted(titles, "line")).into())
    }

    /// An error about the first row of values, or else about the first row.
    pub fn error(&self, cause: impl Into<Message>) -> Error {
        let first = self.rows.first().or(self.above.first());
        let is_text = self.table.origin() != Origin::Records;
        self.table.error_in(first.filter(|_| is_text).map_or(1, |row| row.line), cause)
    }
}

/// Whether a row can be no row of values: it has none, or it is mostly words and unlike the next,
/// or it is a detail such as `Rows,3` above wider rows. A row with a slip in it is no title.
fn is_title(rows: &[Row], index: usize) -> bool {
    let (row, below) = (&rows[index], &rows[index + 1..]);
    let is_mark = |text: &&str| matches!(*text, "x" | "X" | "*");
    let (values, words) = (row.values(), row.words() - row.texts().filter(is_mark).count());
    let is_named = |next: &Row| next.has_words(0) && (next.values() > 0 || next.used == 1);
    let next_has_a_name = below.first().is_some_and(is_named);
    if row.used == 2 && row.is_label() && below.first().is_some_and(|next| next.above.gap) {
        return true;
    } else if row.used == 2 && values == 1 && row.has_words(0) {
        let is_below_header = rows[..index].iter().any(|above| above.used > 2);
        let tops_a_triangle = next_has_a_name && (is_below_header || row.text(1).starts_with('0'));
        return !tops_a_triangle && below.iter().any(|row| row.used > 2 && row.values() > 0);
    }
    // A list may have one row, between its header and a footer.
    let is_headed =
        rows[..index].last().is_some_and(|above| above.used == row.used && above.values() == 0);
    let is_like_next =
        below.first().is_none_or(|next| row.is_like(next) || (is_headed && next.is_remark()));
    values == 0 || (values < words && !is_like_next)
}
