//! The second pass, which writes labels.

use crate::error::{Error, Result};
use crate::memory::Grow;
use crate::pass::{self, Reporter};
use crate::plan::Plan;
use crate::stitch::Numbering;
use crate::strip::Strip;
use crate::{Columns, Label, Measures, Source, Summary, pipeline};

/// A sink gets about this many labels at a time, so that they are still in the cache.
const SLAB_CELLS: usize = 1 << 16;

/// The islands of a raster, found and numbered, whose labels can now be written.
///
/// Sea is 0. Islands count from 1 in the order of their first cells, row by row, as
/// `scipy.ndimage.label` numbers them.
pub struct Labels<'a, S: ?Sized> {
    pub(crate) source: &'a S,
    pub(crate) plan: Plan<'a>,
    pub(crate) reporter: Reporter<'a>,
    pub(crate) summary: Summary,
    pub(crate) columns: Option<Columns>,
    pub(crate) numbering: Numbering,
    /// All strips, or none if the source is to be read again.
    pub(crate) strips: Vec<Strip>,
}

/// Working memory for painting: the labels of one strip.
struct Palette<L> {
    by_piece: Vec<L>,
    by_run: Vec<L>,
}

impl<S: Source + ?Sized> Labels<'_, S> {
    /// The count, which is also the largest label, and the size of the raster.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The measures, once, after [`Survey::label_and_measure`](crate::Survey::label_and_measure).
    pub fn take_measures(&mut self) -> Option<Measures> {
        Some(Measures { summary: self.summary, columns: self.columns.take()? })
    }

    /// Writes the labels into `image`, which must hold one zero for each cell. Open sea is not
    /// touched, so fresh zeroed memory costs nothing there.
    pub fn write_into<L: Label>(&mut self, image: &mut [L]) -> Result<(), Error<S::Error>> {
        self.check_fit::<L>()?;
        if image.len() as u64 != self.summary.cells() {
            return Err(Error::Mismatch("the buffer for the labels does not match the size"));
        }
        let Self { plan, numbering, reporter, .. } = self;
        let strip_cells = plan.rows(plan.tuning.strip_layers) as usize * plan.width;
        let parts = image.chunks_mut(strip_cells).enumerate();
        let paint = |strip: &Strip, (index, part): (usize, &mut [L]), palette: &mut Palette<L>| {
            strip.paint(plan, 0..strip.cells.rows, palette.mix(numbering, index, strip)?, part);
            Ok(strip.cells.rows as u64)
        };
        let mut rows_done = 0;
        let report = |rows: Option<u64>| {
            rows_done += rows.unwrap_or(0);
            reporter.report(plan, 2, rows_done)
        };
        if plan.tuning.keep_strips {
            let mut jobs = self.strips.iter().zip(parts);
            let work = |(strip, part), palette: &mut _| paint(strip, part, palette);
            pipeline::run(plan.tuning.threads, |_| jobs.next(), work, report).map_err(Error::widen)
        } else {
            let work = |strip: &mut Strip, _, part| paint(strip, part, &mut Palette::default());
            pass::over_strips(self.source, plan, true, parts, work, report)
        }
    }

    /// Hands all labels to `sink` in order, a few whole rows at a time, with the number of the
    /// first of them. The sink runs on the calling thread, and its first error ends the pass.
    pub fn for_each_band<L: Label, E: From<Error<S::Error>>>(
        &mut self,
        mut sink: impl FnMut(u64, &[L]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut failure = None;
        let outcome = self.stream(&mut |row, labels| {
            failure = sink(row, labels).err();
            if failure.is_some() { Err(Error::Cancelled) } else { Ok(()) }
        });
        failure.map_or_else(|| Ok(outcome?), Err)
    }

    fn stream<L: Label>(
        &mut self,
        sink: &mut dyn FnMut(u64, &[L]) -> Result<()>,
    ) -> Result<(), Error<S::Error>> {
        self.check_fit::<L>()?;
        let Self { plan, numbering, reporter, .. } = self;
        let (mut palette, mut slab) = (Palette::default(), Vec::new());
        let (slab_rows, mut rows_done) = (SLAB_CELLS.div_ceil(plan.width), 0);
        let mut deliver = |strip: Option<(usize, &Strip)>| {
            let Some((index, strip)) = strip else { return reporter.report(plan, 2, rows_done) };
            let by_run = palette.mix(numbering, index, strip)?;
            for first in (0..strip.cells.rows).step_by(slab_rows) {
                let rows = first..strip.cells.rows.min(first + slab_rows);
                slab.refill(rows.len() * plan.width, L::narrow(0))?;
                strip.paint(plan, rows.clone(), by_run, &mut slab);
                sink(rows_done, &slab)?;
                rows_done += rows.len() as u64;
                reporter.report(plan, 2, rows_done)?;
            }
            Ok(())
        };
        if plan.tuning.keep_strips {
            self.strips.iter().enumerate().map(Some).try_for_each(deliver).map_err(Error::widen)
        } else {
            let work = |strip: &mut Strip, _, index| Ok((index, std::mem::take(strip)));
            pass::over_strips(self.source, plan, true, 0.., work, |output| {
                deliver(output.as_ref().map(|(index, strip)| (*index, strip)))
            })
        }
    }

    fn check_fit<L: Label>(&self) -> Result<(), Error<S::Error>> {
        let count = self.summary.count();
        if count > L::LARGEST { Err(Error::TooManyLabels(count)) } else { Ok(()) }
    }
}

impl<L> Default for Palette<L> {
    fn default() -> Self {
        Self { by_piece: Vec::new(), by_run: Vec::new() }
    }
}

impl<L: Label> Palette<L> {
    /// The label of each run of the strip with this index.
    fn mix(&mut self, numbering: &Numbering, index: usize, strip: &Strip) -> Result<&[L]> {
        if strip.pieces != numbering.pieces(index) {
            return Err(Error::Mismatch("the raster changed while it was being labelled"));
        }
        numbering.label_pieces(index, &mut self.by_piece)?;
        strip.label_runs(&self.by_piece, &mut self.by_run)?;
        Ok(&self.by_run)
    }
}
