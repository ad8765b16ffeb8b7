//! The first pass, which finds the islands.

use std::ops::ControlFlow;

use crate::band::{Band, Outline};
use crate::error::{Error, Result};
use crate::memory::Grow;
use crate::pass::{self, Reporter};
use crate::plan::Plan;
use crate::stitch::Stitcher;
use crate::weights::Weights;
use crate::{Connectivity, Labels, Measures, Options, Source};

/// A search for the islands of a raster, ready to run.
///
/// Each way of running it reads the raster once, in time that is all but linear in the cells. A
/// row, or a plane of a volume, must have fewer than 2³² cells; their number has no limit.
#[must_use]
pub struct Survey<'a, S: ?Sized> {
    source: &'a S,
    options: &'a Options,
    reporter: Reporter<'a>,
}

/// How many islands there are, and in what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    count: u64,
    land_cells: u64,
    width: u64,
    height: u64,
    depth: Option<u64>,
    connectivity: Connectivity,
}

/// How far a survey has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(crate) pass: u32,
    pub(crate) rows_done: u64,
    pub(crate) rows_total: Option<u64>,
}

impl<'a, S: Source + ?Sized> Survey<'a, S> {
    /// Reads nothing yet.
    pub fn new(source: &'a S, options: &'a Options) -> Self {
        Self { source, options, reporter: Reporter::default() }
    }

    /// Calls `callback` after each band of rows, on the calling thread. If it breaks, the survey
    /// ends with [`Error::Cancelled`].
    pub fn on_progress(
        mut self,
        callback: &'a mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Self {
        self.reporter = Reporter(Some(callback));
        self
    }

    /// Counts the islands, in memory for a band of rows a thread, whatever the height.
    pub fn count(self) -> Result<Summary, Error<S::Error>> {
        Ok(self.run(false, false)?.summary)
    }

    /// Measures each island. Needs the memory of [`count`](Self::count), and a record an island.
    pub fn measure(self) -> Result<Measures, Error<S::Error>> {
        let labels = self.run(true, false)?;
        Ok(Measures { summary: labels.summary, columns: labels.columns.unwrap_or_default() })
    }

    /// Finds and numbers the islands, so that their labels can be written.
    ///
    /// A raster that is small or [in memory](crate::Layout::in_memory) is kept as bits and runs.
    /// Of any other, only the pieces of land on the seams between bands are kept, and writing the
    /// labels reads it again.
    pub fn label(self) -> Result<Labels<'a, S>, Error<S::Error>> {
        self.run(false, true)
    }

    /// Does [`label`](Self::label) and [`measure`](Self::measure) in one pass; see
    /// [`Labels::take_measures`].
    pub fn label_and_measure(self) -> Result<Labels<'a, S>, Error<S::Error>> {
        self.run(true, true)
    }

    fn run(self, measure: bool, label: bool) -> Result<Labels<'a, S>, Error<S::Error>> {
        let Self { source, options, mut reporter } = self;
        let mut plan = Plan::new(source.layout(), options).map_err(Error::widen)?;
        let row_weights = options.row_weights.as_deref().filter(|_| measure);
        let weights = Weights::new(row_weights).map_err(Error::widen)?;
        let mut stitcher = Stitcher::new(&plan, &weights, measure, label);
        let (keep_bands, mut bands) = (label && plan.tuning.keep_bands, Vec::new());
        let outline = |band: &mut Band, layers, ()| {
            let outline = Outline::new(band, &plan, layers, measure.then_some(&weights))?;
            Ok((outline, keep_bands.then(|| std::mem::take(band))))
        };
        let extras = std::iter::repeat(());
        pass::over_bands(source, &plan, measure || label, extras, outline, |output| {
            if let Some((outline, band)) = output {
                stitcher.add(outline)?;
                bands.try_extend(band.into_iter())?;
            }
            reporter.report(&plan, 1, plan.rows(stitcher.layers()))
        })?;
        let findings = stitcher.finish().map_err(Error::widen)?;
        plan.layers = Some(findings.layers);
        let summary = Summary {
            count: findings.count,
            land_cells: findings.land_cells,
            width: plan.layout.width,
            height: plan.layout.height.unwrap_or(findings.layers),
            depth: plan.layout.depth,
            connectivity: plan.connectivity,
        };
        let (columns, numbering) = (findings.columns, findings.numbering);
        Ok(Labels { source, plan, reporter, summary, columns, numbering, bands })
    }
}

impl Summary {
    /// The number of islands.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The cells of all islands together.
    pub fn land_cells(&self) -> u64 {
        self.land_cells
    }

    /// The cells in a row.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The rows of the grid, or of a plane of the volume.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// The planes, if the raster is a volume.
    pub fn depth(&self) -> Option<u64> {
        self.depth
    }

    /// All cells, land and sea.
    pub fn cells(&self) -> u64 {
        self.width.saturating_mul(self.height).saturating_mul(self.depth.unwrap_or(1))
    }

    /// The connectivity that was used.
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }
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
