//! How far a survey has come, and the callback that hears of it.

use std::ops::ControlFlow;

use crate::error::{Error, Result};
use crate::plan::Plan;

/// The caller's progress callback, if there is one.
#[derive(Default)]
pub(crate) struct Reporter<'a>(pub Option<Callback<'a>>);

type Callback<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

impl Reporter<'_> {
    pub fn report(&mut self, plan: &Plan<'_>, pass: u32, rows_done: u64) -> Result<()> {
        let Some(callback) = &mut self.0 else { return Ok(()) };
        let rows_total = plan.layers.map(|layers| plan.rows(layers));
        match callback(&Progress { pass, rows_done, rows_total }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}

/// How far a survey has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pass: u32,
    rows_done: u64,
    rows_total: Option<u64>,
}

impl Progress {
    /// 1 while islands are found, 2 while they are written. Either may go through the rows
    /// several times.
    pub fn pass(&self) -> u32 {
        self.pass
    }

    /// The rows that this pass has finished; in a volume, of all planes together.
    pub fn rows_done(&self) -> u64 {
        self.rows_done
    }

    /// The rows of a pass, once that is known.
    pub fn rows_total(&self) -> Option<u64> {
        self.rows_total
    }
}
