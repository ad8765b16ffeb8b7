//! One pass over a raster: each strip is read, changed by the steps so far and divided into pieces,
//! on several threads.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::input::Reader;
use crate::memory::Grow;
use crate::plan::Plan;
use crate::strip::{Division, Strip, Workspace};
use crate::{Source, pipeline};

/// A change to the cells of the strip with this index, such as filling holes. It holds what an
/// earlier pass found out about the whole raster, so the changed raster is never stored.
pub(crate) type Step =
    Box<dyn Fn(&Plan<'_>, usize, &mut Strip, &mut Workspace) -> Result<()> + Sync>;

/// The strips of a source after some steps: kept from the last pass, or else read again.
pub(crate) struct Strips<'a, S: ?Sized> {
    source: &'a S,
    /// The steps that the strips have yet to go through.
    steps: Vec<Step>,
    kept: Option<Vec<Strip>>,
}

/// A thread's working memory.
#[derive(Default)]
struct Scratch {
    reader: Reader,
    strip: Strip,
    workspace: Workspace,
}

impl<'a, S: Source + ?Sized> Strips<'a, S> {
    /// `kept` has the cells of all strips, if they have been read already.
    pub fn new(source: &'a S, kept: Option<Vec<Strip>>) -> Self {
        Self { source, steps: Vec::new(), kept }
    }

    pub fn add_step(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// The strips as the last pass left them, if they were kept.
    pub fn kept(&self) -> Option<&[Strip]> {
        self.kept.as_deref()
    }

    /// Calls `work` on each strip, with the layers that it was asked to hold. `take` is as in
    /// [`pipeline::run`]. If `is_needed_again`, the strips are kept where the tuning allows.
    pub fn pass<Output: Send>(
        &mut self,
        plan: &Plan<'_>,
        division: Division,
        is_needed_again: bool,
        work: impl Fn(&Strip, Range<u64>) -> Result<Output> + Sync,
        mut take: impl FnMut(Option<Output>) -> Result<()>,
    ) -> Result<(), Error<S::Error>> {
        if let Some(kept) = &mut self.kept {
            let (steps, mut jobs) = (&self.steps, kept.iter_mut().zip(plan.strips()));
            let work = |(strip, layers): (&mut Strip, _), workspace: &mut Workspace| {
                prepare(plan, steps, division, &layers, strip, workspace)?;
                work(strip, layers)
            };
            pipeline::run(plan.tuning.threads, |_| jobs.next(), work, take)
                .map_err(Error::widen)?;
            self.steps.clear();
            return Ok(());
        }
        let (keeps, mut kept) = (is_needed_again && plan.tuning.keep_strips, Vec::new());
        let work = |strip: &mut Strip, layers, ()| {
            Ok((work(strip, layers)?, keeps.then(|| strip.take_to_keep())))
        };
        self.read(plan, division, std::iter::repeat(()), work, |output| {
            let Some((output, strip)) = output else { return take(None) };
            kept.try_extend(strip.into_iter())?;
            take(Some(output))
        })?;
        if keeps {
            self.kept = Some(kept);
            self.steps.clear();
        }
        Ok(())
    }

    /// A pass that reads the source. `work` also gets its own item of `extras`, and may take the
    /// strip away.
    pub fn read<Extra, Output: Send>(
        &self,
        plan: &Plan<'_>,
        division: Division,
        extras: impl Iterator<Item = Extra> + Send,
        work: impl Fn(&mut Strip, Range<u64>, Extra) -> Result<Output> + Sync,
        mut take: impl FnMut(Option<Output>) -> Result<()>,
    ) -> Result<(), Error<S::Error>> {
        debug_assert!(self.kept.is_none(), "the steps that kept strips went through are gone");
        let Self { source, steps, .. } = self;
        let read = |layers: &Range<u64>, scratch: &mut Scratch| {
            let Scratch { reader, strip, .. } = scratch;
            let plan = &plan.before_the_split();
            reader.read(plan, layers, strip.cells_to_change(), |rows, into| source.read(rows, into))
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
                let Scratch { strip, workspace, .. } = scratch;
                prepare(plan, steps, division, &layers, strip, workspace).map_err(Error::widen)?;
                work(strip, layers, extra).map_err(Error::widen)
            },
            |output| take(output).map_err(Error::widen),
        )
    }
}

fn prepare(
    plan: &Plan<'_>,
    steps: &[Step],
    division: Division,
    layers: &Range<u64>,
    strip: &mut Strip,
    workspace: &mut Workspace,
) -> Result<()> {
    let index = (layers.start / plan.tuning.strip_layers) as usize;
    for step in steps {
        step(&plan.before_the_split(), index, strip, workspace)?;
    }
    strip.divide(plan, division, workspace)
}
