//! The one decision about a table's layout.
//!
//! Whoever wants a grid, a square or a list names the [`Reading`]s that the sample allows, each
//! with the evidence for it. The best-supported one is taken. If several share that place, the
//! user must choose.

use tercet_io::{Message, Result, message};

use crate::Sample;
use crate::workbook::refuse_uncomputed;

/// A doubt shows no more readings than this.
const SHOWN: usize = 6;

/// What speaks for a reading, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Nothing, but nothing rules it out.
    Possible,
    /// A pattern that comes by chance too.
    Hint,
    /// A pattern that is rare by chance, such as zeros on the diagonal and nowhere else.
    Shape,
    /// A header that says what the columns are.
    Header,
    /// The user's word, or names and a shape that agree.
    Sure,
}

/// One way to read a table.
pub struct Reading<T> {
    /// What speaks for it.
    pub evidence: Evidence,
    /// What the table is then, for the user: "a square table of 3 stops".
    pub meaning: String,
    /// The options that choose it.
    pub options: Message,
    /// How to read it so, or the fault that the table then has.
    pub layout: Result<T>,
}

impl Sample {
    /// The layout of the reading with the best evidence, with a note if another comes close.
    ///
    /// If that reading finds a fault, this is the error: a slip never turns a table into one of
    /// another kind. `None` if there are no readings.
    pub fn decide<T>(&self, mut readings: Vec<Reading<T>>) -> Result<Option<T>> {
        readings
            .sort_by_key(|reading| (std::cmp::Reverse(reading.evidence), reading.layout.is_err()));
        let mut readings = readings.into_iter();
        let Some(best) = readings.next() else { return Ok(None) };
        let rivals: Vec<_> = readings.filter(|rival| rival.layout.is_ok()).collect();
        let tied: Vec<_> = rivals.iter().filter(|rival| rival.evidence == best.evidence).collect();
        if best.layout.is_err() || !tied.is_empty() {
            self.above
                .iter()
                .chain(&self.rows)
                .try_for_each(|row| refuse_uncomputed(self.input(), row, 0..row.used))?;
        }
        if !tied.is_empty() {
            let mut choices = Message::from("say which it is");
            for Reading { meaning, options, .. } in [&best].into_iter().chain(tied).take(SHOWN) {
                choices = message!("{}\n    {}: {}", choices, meaning, options.clone());
            }
            return Err(self.error("the table can be read in several ways").hint(choices));
        }
        let is_close = |rival: &&Reading<T>| rival.evidence as u8 + 1 == best.evidence as u8;
        if let Some(rival) = rivals.first().filter(|_| best.layout.is_ok()).filter(is_close) {
            let (taken, other, options) = (&best.meaning, &rival.meaning, rival.options.clone());
            self.input().note(message!("read {}; for {}, give {}", taken, other, options));
        }
        best.layout.map(Some)
    }
}
