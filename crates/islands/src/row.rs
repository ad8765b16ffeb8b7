//! The islands of one row, as runs.

use std::ops::Range;

use crate::Value;
use crate::strip::Change;
use crate::value::KeyKind;

/// One row of a labelled raster; see [`Labels::for_each_row`](crate::Labels::for_each_row).
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(crate) number: u64,
    pub(crate) runs: &'a [Run],
    pub(crate) changes: &'a [Change],
    pub(crate) kind: Option<KeyKind>,
}

/// A longest stretch of land in one row; of one value, if islands go by value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) label: u64,
}

/// Cells of a row that were filled or sieved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Changed {
    /// The cells.
    pub columns: Range<usize>,
    /// If they were sea, the column of the nearest land to their left.
    pub shore: Option<usize>,
    /// Their new value, if islands go by value.
    pub value: Option<Value>,
}

impl<'a> Row<'a> {
    /// Its number, from 0. Row `y` of plane `z` has the number `z * height + y`.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its land, from left to right, with that of dropped islands.
    pub fn runs(&self) -> &'a [Run] {
        self.runs
    }

    /// What [filling holes](crate::Options::fill_holes) did to it, and then what the
    /// [sieve](crate::Options::sieve) did.
    pub fn changes(&self) -> impl Iterator<Item = Changed> + use<'a> {
        let kind = self.kind;
        self.changes.iter().map(move |change| Changed {
            columns: change.columns.clone(),
            shore: change.shore,
            value: kind.map(|kind| kind.value(change.key)),
        })
    }
}

impl std::fmt::Debug for Row<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Row");
        fields.field("number", &self.number).field("runs", &self.runs).finish_non_exhaustive()
    }
}

impl Run {
    /// Its cells.
    #[inline]
    pub fn columns(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The label of its island, or 0 if that was dropped.
    #[inline]
    pub fn label(&self) -> u64 {
        self.label
    }
}
