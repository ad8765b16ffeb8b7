//! One pass over a source: each band is read and divided into pieces, on several threads.

use std::ops::{ControlFlow, Range};

use crate::band::{Band, Workspace};
use crate::error::{Error, Result};
use crate::input::Reader;
use crate::plan::Plan;
use crate::{Progress, Source, pipeline};

/// A thread's working memory.
#[derive(Default)]
struct Scratch {
    reader: Reader,
    band: Band,
    workspace: Workspace,
}

/// Calls `work` on each divided band, with the layers that it was asked to hold and its own item
/// of `extras`; `work` may take the band away. `take` is as in [`pipeline::run`].
pub(crate) fn over_bands<S: Source + ?Sized, Extra, Output: Send>(
    source: &S,
    plan: &Plan<'_>,
    ordered: bool,
    extras: impl Iterator<Item = Extra> + Send,
    work: impl Fn(&mut Band, Range<u64>, Extra) -> Result<Output> + Sync,
    mut take: impl FnMut(Option<Output>) -> Result<()>,
) -> Result<(), Error<S::Error>> {
    let read = |layers: &Range<u64>, scratch: &mut Scratch| {
        scratch.reader.read(source, plan, layers, &mut scratch.band.cells)
    };
    let (mut bands, mut has_ended) = (plan.bands().zip(extras), false);
    let claim = |scratch: &mut Scratch| {
        let (layers, extra) = if has_ended { None } else { bands.next() }?;
        let early_read = plan.layout.in_order.then(|| read(&layers, scratch));
        if let Some(outcome) = &early_read {
            let rows = scratch.band.cells.rows as u64;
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
            scratch.band.divide(plan, ordered, &mut scratch.workspace).map_err(Error::widen)?;
            work(&mut scratch.band, layers, extra).map_err(Error::widen)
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
