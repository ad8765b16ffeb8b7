//! The cells of a strip, one bit each.

use std::ops::Range;

use crate::bits::{self, Shift};
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;
use crate::value::KeyKind;

/// Rows of [`Plan::stride`] words. The values are empty unless islands go by them.
#[derive(Default)]
pub(crate) struct Cells {
    pub rows: usize,
    pub land: Vec<u64>,
    /// The first cell of each run of one value.
    pub value_starts: Vec<u64>,
    /// The value of each run. Run `n` has key `n - 1`.
    pub keys: Vec<u64>,
    pub kind: Option<KeyKind>,
    /// What the steps have done, by row.
    pub changes: Vec<Change>,
}

/// Cells that a step has changed; see [`Changed`](crate::Changed).
pub(crate) struct Change {
    pub row: usize,
    pub columns: Range<usize>,
    pub shore: Option<usize>,
    pub key: u64,
}

/// A run of one value.
pub(crate) struct KeyedRun {
    pub columns: Range<usize>,
    pub key: u64,
}

impl Cells {
    pub fn clear(&mut self) {
        self.rows = 0;
        self.land.clear();
        self.value_starts.clear();
        self.keys.clear();
        self.kind = None;
        self.changes.clear();
    }

    /// Adds rows of sea until there are at least `rows`.
    pub fn grow(&mut self, plan: &Plan<'_>, rows: usize) -> Result<()> {
        self.rows = self.rows.max(rows);
        if plan.by_value {
            self.value_starts.try_resize(self.rows * plan.stride, 0)?;
        }
        self.land.try_resize(self.rows * plan.stride, 0)
    }

    /// Replaces `runs` with those of a row, and adds them to the count of the runs `before` it.
    pub fn keyed_runs(
        &self,
        plan: &Plan<'_>,
        row: usize,
        before: &mut usize,
        runs: &mut Vec<KeyedRun>,
    ) -> Result<()> {
        let words = row * plan.stride..(row + 1) * plan.stride;
        let (mut shift, mut ended) = (Shift::default(), 0);
        runs.clear();
        for (word, (&land, &starts)) in
            self.land[words.clone()].iter().zip(&self.value_starts[words]).enumerate()
        {
            runs.make_room(64)?;
            for start in bits::each(starts) {
                let key = self.keys[*before + runs.len()];
                runs.push(KeyedRun { columns: word * 64 + start.index()..0, key });
            }
            for past_end in bits::each(shift.next(land) & (!land | starts)) {
                runs[ended].columns.end = word * 64 + past_end.index();
                ended += 1;
            }
        }
        *before += runs.len();
        Ok(())
    }

    /// Makes `runs` those of a row whose land they cover, and appends their keys to `keys`. Runs
    /// that meet and have the same key become one.
    pub fn mark_runs(
        &mut self,
        plan: &Plan<'_>,
        row: usize,
        runs: &[KeyedRun],
        keys: &mut Vec<u64>,
    ) -> Result<()> {
        let starts = &mut self.value_starts[row * plan.stride..][..plan.stride];
        starts.fill(0);
        keys.make_room(runs.len())?;
        let mut last = None;
        for KeyedRun { columns, key } in runs {
            if last != Some((columns.start, *key)) {
                bits::set(starts, columns.start);
                keys.push(*key);
            }
            last = Some((columns.end, *key));
        }
        Ok(())
    }
}
