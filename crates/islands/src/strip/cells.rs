//! The cells of a strip, one bit each.

use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;
use crate::value::KeyKind;

/// Rows of [`Plan::stride`] words. All but `rows` and `land` is empty unless islands go by value.
#[derive(Default)]
pub(crate) struct Cells {
    pub rows: usize,
    pub land: Vec<u64>,
    /// The first cell of each run of one value.
    pub value_starts: Vec<u64>,
    /// The value of each run. Run `n` has key `n - 1`.
    pub keys: Vec<u64>,
    pub kind: Option<KeyKind>,
}

impl Cells {
    pub fn clear(&mut self) {
        self.rows = 0;
        self.land.clear();
        self.value_starts.clear();
        self.keys.clear();
        self.kind = None;
    }

    /// Adds rows of sea until there are at least `rows`.
    pub fn grow(&mut self, plan: &Plan<'_>, rows: usize) -> Result<()> {
        self.rows = self.rows.max(rows);
        if plan.options.by_value {
            self.value_starts.try_resize(self.rows * plan.stride, 0)?;
        }
        self.land.try_resize(self.rows * plan.stride, 0)
    }
}
