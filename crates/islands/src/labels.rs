//! The later passes, which give the labels as cells, as runs or as outlines.

use crate::error::{Error, Result};
use crate::memory::Grow;
use crate::outline::Outliner;
use crate::pass::Strips;
use crate::plan::Plan;
use crate::progress::Reporter;
use crate::stitch::Numbering;
use crate::strip::{Division, Strip};
use crate::sweep::{for_each_row, for_each_strip};
use crate::{Columns, Label, Measures, Outline, Row, Source, Summary, pipeline};

/// A sink gets about this many labels at a time, so that they are still in the cache.
const SLAB_CELLS: usize = 1 << 16;

/// The islands of a raster, found and numbered, whose labels can now be written.
///
/// Sea is 0. Islands count from 1 in the order of their first cells, row by row, as
/// `scipy.ndimage.label` numbers them.
pub struct Labels<'a, S: ?Sized> {
    pub(crate) strips: Strips<'a, S>,
    pub(crate) plan: Plan<'a>,
    pub(crate) reporter: Reporter<'a>,
    pub(crate) summary: Summary,
    pub(crate) columns: Option<Columns>,
    pub(crate) numbering: Numbering,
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
        let Self { strips, plan, numbering, reporter, .. } = self;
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
        if let Some(kept) = strips.kept() {
            let mut jobs = kept.iter().zip(parts);
            let work = |(strip, part), palette: &mut _| paint(strip, part, palette);
            pipeline::run(plan.tuning.threads, |_| jobs.next(), work, report).map_err(Error::widen)
        } else {
            let work = |strip: &mut Strip, _, part| paint(strip, part, &mut Palette::default());
            strips.read(plan, Division::Ordered, parts, work, report)
        }
    }

    /// Hands all labels to `sink` in order, a few whole rows at a time, with the number of the
    /// first of them. The sink runs on the calling thread, and its first error ends the pass.
    pub fn for_each_band<L: Label, E: From<Error<S::Error>>>(
        &mut self,
        mut sink: impl FnMut(u64, &[L]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_fit::<L>()?;
        let Self { strips, plan, numbering, reporter, .. } = self;
        let (mut palette, mut slab) = (Palette::default(), Vec::new());
        let (slab_rows, mut rows_done) = (SLAB_CELLS.div_ceil(plan.width), 0);
        let mut failure = Failure(None);
        let outcome = for_each_strip(strips, plan, &mut |strip| {
            let Some((index, strip)) = strip else { return reporter.report(plan, 2, rows_done) };
            let by_run = palette.mix(numbering, index, strip)?;
            for first in (0..strip.cells.rows).step_by(slab_rows) {
                let rows = first..strip.cells.rows.min(first + slab_rows);
                slab.refill(rows.len() * plan.width, L::narrow(0))?;
                strip.paint(plan, rows.clone(), by_run, &mut slab);
                failure.keep(sink(rows_done, &slab))?;
                rows_done += rows.len() as u64;
                reporter.report(plan, 2, rows_done)?;
            }
            Ok(())
        });
        failure.or(outcome)
    }

    /// Hands each row to `sink` in order, as its runs of land. This is the quick way to sum up
    /// something over each island. The sink is as for [`for_each_band`](Self::for_each_band).
    pub fn for_each_row<E: From<Error<S::Error>>>(
        &mut self,
        mut sink: impl FnMut(Row<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { strips, plan, numbering, reporter, .. } = self;
        let mut failure = Failure(None);
        let mut sink = |row: Row<'_>, _: &mut Reporter<'_>| failure.keep(sink(row));
        let outcome = for_each_row(strips, plan, numbering, reporter, 2, &mut sink);
        failure.or(outcome)
    }

    /// Hands the label and the outline of each island of a grid to `sink`, soon after its last row,
    /// and so not in the order of the labels. Only the runs of unfinished islands are held.
    ///
    /// ```
    /// use tercet_islands::{Error, Grid, Options, Survey};
    ///
    /// let (grid, options) = (Grid::new(&[0_u8, 1, 1], 3, 1)?, Options::default());
    /// Survey::new(&grid, &options).label()?.for_each_outline(|_label, outline| {
    ///     let rings: Vec<_> = outline.polygons().flatten().collect();
    ///     assert_eq!(rings, [[[1, 0], [3, 0], [3, 1], [1, 1]]]);
    ///     Ok::<(), Error>(())
    /// })?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn for_each_outline<E: From<Error<S::Error>>>(
        &mut self,
        mut sink: impl FnMut(u64, &Outline) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { strips, plan, numbering, reporter, summary, .. } = self;
        let mut outliner = Outliner::new(plan, summary.count()).map_err(Error::widen)?;
        let mut failure = Failure(None);
        let mut sink = |label, outline: &Outline| failure.keep(sink(label, outline));
        let mut add = |row: Row<'_>, _: &mut Reporter<'_>| outliner.add(row, &mut sink);
        let outcome = for_each_row(strips, plan, numbering, reporter, 2, &mut add)
            .and_then(|()| outliner.finish(&mut sink).map_err(Error::widen));
        failure.or(outcome)
    }

    fn check_fit<L: Label>(&self) -> Result<(), Error<S::Error>> {
        let count = self.summary.count();
        if count > L::LARGEST { Err(Error::TooManyLabels(count)) } else { Ok(()) }
    }
}

/// Carries the error of a caller's sink past code that knows only the engine's.
struct Failure<E>(Option<E>);

impl<E> Failure<E> {
    fn keep(&mut self, outcome: Result<(), E>) -> Result<()> {
        self.0 = outcome.err();
        if self.0.is_some() { Err(Error::Cancelled) } else { Ok(()) }
    }

    fn or<Other: Into<E>>(self, outcome: Result<(), Other>) -> Result<(), E> {
        self.0.map_or_else(|| outcome.map_err(Into::into), Err)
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
        numbering.label_pieces(index, strip.pieces, &mut self.by_piece)?;
        strip.label_runs(&self.by_piece, &mut self.by_run)?;
        Ok(&self.by_run)
    }
}
