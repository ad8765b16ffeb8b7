//! One pass over a source: each strip is read and divided into pieces, on several threads.

use std::ops::{ControlFlow, Range};

use crate::error::{Error, Result};
use crate::input::Reader;
use crate::plan::Plan;
use crate::strip::{Strip, Workspace};
use crate::{Source, pipeline};

/// A thread's working memory.
#[derive(Default)]
struct Scratch {
    reader: Reader,
    strip: Strip,
    workspace: Workspace,
}

/// Calls `work` on each divided strip, with the layers that it was asked to hold and its own item
/// of `extras`; `work` may take the strip away. `take` is as in [`pipeline::run`].
pub(crate) fn over_strips<S: Source + ?Sized, Extra, Output: Send>(
    source: &S,
    plan: &Plan<'_>,
    ordered: bool,
    extras: impl Iterator<Item = Extra> + Send,
    work: impl Fn(&mut Strip, Range<u64>, Extra) -> Result<Output> + Sync,
    mut take: impl FnMut(Option<Output>) -> Result<()>,
) -> Result<(), Error<S::Error>> {
    let read = |layers: &Range<u64>, scratch: &mut Scratch| {
        let Scratch { reader, strip, .. } = scratch;
        reader.read(plan, layers, &mut strip.cells, |rows, into| source.read(rows, into))
    };
    let (mut strips, mut has_ended) = (plan.strips().zip(extras), false);
    let claim = |scratch: &mut Scratch| {
        let (layers, extra) = if has_ended { None } else { strips.next() }?;
        let early_read = plan.layout.in_order.then(|| read(&layers, scratch));
        if let Some(outcome) = &early_read {
            let rows = scratch.strip.cells.rows as u64;
            has_ended = outcome.is_err() || rows < plan.rows(layers.end - layers.start);
            if outcome.is_ok() && rows == 0 {
                return None;
            }
        }
        Some((layers, extra, early_read))
    };
    pipeline::run(
        plan.tuning.threads,
        claim,
        |(layers, extra, early_read), scratch| {
            early_read.unwrap_or_else(|| read(&layers, scratch))?;
            scratch.strip.divide(plan, ordered, &mut scratch.workspace).map_err(Error::widen)?;
            work(&mut scratch.strip, layers, extra).map_err(Error::widen)
        },
        |output| take(output).map_err(Error::widen),
    )
}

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
    /// 1 while islands are found, 2 while labels are written.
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
