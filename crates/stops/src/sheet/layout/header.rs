//! A row that may be the header, with the rows below it.

use tercet_io::{Message, Part, printable, quoted};
use tercet_table::{MAX_COLUMNS, Origin, Row, Sample, Words};

use super::heading::Heading;
use crate::Role;
use crate::details::KeptColumn;
use crate::names::fold;
use crate::sheet::cost::is_unit;

pub(super) struct Header<'a> {
    /// `None` where the columns have no headings.
    pub(super) row: Option<&'a Row>,
    /// One for each column.
    pub(super) headings: Vec<Heading>,
    /// The rows of the sample below it, and below any row of units.
    pub(super) below: Vec<&'a Row>,
    /// Those of them that hold a value, and are no label such as `Year:`.
    pub(super) data: Vec<&'a Row>,
    margin: usize,
}

impl<'a> Header<'a> {
    pub(super) fn at(sample: &'a Sample, row: &'a Row) -> Self {
        let mut below = sample.below(row.line);
        let units = is_row_of_units(&below, row).then(|| below.remove(0));
        let unit = |column| units.map_or("", |units| units.text(column)).trim_start_matches('-');
        // The last column of a frame may be its index, which has no heading.
        let width = if sample.table.origin() == Origin::Records { row.width } else { row.used };
        let mut texts: Vec<&str> = (0..width.min(MAX_COLUMNS)).map(|at| row.text(at)).collect();
        if row.is_comment {
            texts[0] = texts[0].trim_start_matches(['#', ' ']);
            texts.drain(..usize::from(sample.table.is_spaced()));
        }
        // Between blanks, `(km)` is the end of a heading.
        let is_bracketed = |next: &&str| {
            sample.table.is_spaced()
                && next.starts_with(['(', '['])
                && next.contains(char::is_alphabetic)
        };
        let texts = texts.chunk_by(|_, next| is_bracketed(next)).map(|words| words.join(" "));
        let headings = texts.enumerate().map(|(at, text)| Heading::new(&text, unit(at)));
        Self {
            row: Some(row),
            headings: headings.collect(),
            margin: row.margin,
            ..Self::none(below, 0)
        }
    }

    /// So many columns without headings.
    pub(super) fn none(below: Vec<&'a Row>, width: usize) -> Self {
        let margin = below.first().map_or(0, |row| row.margin);
        let is_data = |row: &&Row| (0..row.used).any(|at| row.has_value(at)) && !row.is_label();
        let (headings, data) = (
            vec![Heading::default(); width.min(MAX_COLUMNS)],
            below.iter().copied().filter(is_data).collect(),
        );
        Self { row: None, headings, below, data, margin }
    }

    pub(super) fn width(&self) -> usize {
        self.headings.len()
    }

    /// Whether most cells of the column that are not empty hold values.
    pub(super) fn holds_values(&self, column: usize) -> bool {
        let count = |test: fn(&Row, usize) -> bool| {
            self.data.iter().take(100).filter(|row| test(row, column)).count()
        };
        count(Row::has_value) > count(Row::has_words)
    }

    /// The columns among `free` whose heading comes first in `list`.
    pub(super) fn best(&self, list: &Words, free: impl Fn(usize) -> bool) -> Vec<usize> {
        self.best_by(|column| self.headings[column].rank(list).filter(|_| free(column)))
    }

    /// The columns that share the least `rank`, among those that have one.
    pub(super) fn best_by<T: Ord>(&self, rank: impl Fn(usize) -> Option<T>) -> Vec<usize> {
        let ranks: Vec<_> = (0..self.width()).map(rank).collect();
        let best = ranks.iter().flatten().min();
        (0..self.width()).filter(|&at| best.is_some() && ranks[at].as_ref() == best).collect()
    }

    /// The column that a user means by a heading, by the start of just one, or by its number.
    pub(super) fn find(&self, wanted: &str) -> Option<usize> {
        let folded = fold(wanted);
        let only = |test: &dyn Fn(&str) -> bool| {
            let mut columns = (0..self.width()).filter(|&column| test(&self.headings[column].text));
            columns.next().filter(|_| columns.next().is_none() && !wanted.is_empty())
        };
        let by_number =
            |number: usize| number.checked_sub(self.margin + 1).filter(|&at| at < self.width());
        only(&|text| text == wanted).or_else(|| match wanted.parse() {
            Ok(number) => by_number(number),
            Err(_) => only(&|text| fold(text) == folded)
                .or_else(|| only(&|text| fold(text).starts_with(&folded))),
        })
    }

    /// The option that gives these roles: by heading where that is safe to paste, else by number.
    pub(super) fn option(&self, roles: &[(Role, usize)], by_number: bool) -> Message {
        let spelled = |column: usize| {
            let text = &self.headings[column].text;
            let is_safe =
                !text.contains(['\'', '"', '\\']) && printable(text) == *text && text.len() < 60;
            match !by_number && is_safe && self.find(text) == Some(column) {
                true => text.clone(),
                false => (self.margin + column + 1).to_string(),
            }
        };
        Part::Columns(roles.iter().map(|&(role, column)| (role.name(), spelled(column))).collect())
            .into()
    }

    /// The first few headings of `columns`, for a message.
    pub(super) fn listed(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const SHOWN: usize = 12;
        let texts = columns.into_iter().map(|column| &self.headings[column].text);
        let mut texts = texts.filter(|text| !text.is_empty()).map(|text| quoted(text));
        let shown: Vec<String> = texts.by_ref().take(SHOWN).collect();
        format!("{}{}", shown.join(", "), texts.next().map_or("", |_| ", …"))
    }

    /// The columns that no output would show. One without a heading goes by its number.
    pub(super) fn kept(&self, is_shown: impl Fn(usize) -> bool) -> Vec<KeptColumn> {
        let kept = |at: usize| {
            let heading = match &self.headings[at] {
                heading if heading.text.is_empty() => format!("column {}", self.margin + at + 1),
                heading => heading.with_unit(),
            };
            KeptColumn { at, heading, is_rule: false }
        };
        (0..self.width()).filter(|&at| !is_shown(at)).map(kept).collect()
    }

    /// What to say of the columns that are not read.
    pub(super) fn note_on_ignored(&self, is_used: impl Fn(usize) -> bool) -> Option<Message> {
        let is_ignored =
            |&column: &usize| !is_used(column) && !self.headings[column].text.is_empty();
        let ignored: Vec<usize> = (0..self.width()).filter(is_ignored).collect();
        let noun = if ignored.len() == 1 { "column" } else { "columns" };
        (!ignored.is_empty()).then(|| format!("ignored the {noun} {}", self.listed(ignored)).into())
    }
}

/// Whether the first of `rows` is like `,km,km`: units that head values, and are no names of stops.
pub(super) fn is_row_of_units(rows: &[&Row], header: &Row) -> bool {
    let [row, below @ ..] = rows else { return false };
    let mut units =
        row.texts().enumerate().filter(|(_, text)| !matches!(*text, "" | "-")).peekable();
    let heads_values = |column| below.iter().any(|row| row.has_value(column));
    header.used >= row.used.max(2)
        && units.peek().is_some()
        && units.all(|(at, unit)| {
            is_unit(unit) && heads_values(at) && below.iter().all(|row| row.text(0) != unit)
        })
}
