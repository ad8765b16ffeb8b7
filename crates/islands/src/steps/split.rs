//! Cuts islands at their necks. Each is gathered and cut in a box of its own, and only the cuts are
//! remembered. From then on islands go by a key, which is another for each part.

use tercet_runtime::threads;

use crate::error::{Error, Result};
use crate::gather::{Frame, Gatherer, Span, World};
use crate::memory::Grow;
use crate::pass::Strips;
use crate::plan::Plan;
use crate::progress::Reporter;
use crate::search::search_unfiltered;
use crate::stitch::{Findings, Numbering};
use crate::strip::{Division, KeyedRun, Strip, Workspace};
use crate::sweep::for_each_row;
use crate::value::KeyKind;
use crate::watershed::{self, Cut, Geometry, LEAST_CELLS};
use crate::{Source, Value};

/// Threads share islands whose boxes have about this many cells in all. A larger island is cut on
/// the calling thread, which can report progress meanwhile.
const BATCH_CELLS: u64 = 1 << 22;
/// With fewer cells, starting threads costs more than they save.
const THREADED_CELLS: u64 = 1 << 17;
/// The key of a part has the label of its island above so many bits, and its number below.
const PART_BITS: u32 = 32;

/// If islands go by value, the values that the keys of the parts stand for.
pub(crate) struct Values {
    kind: Option<KeyKind>,
    keys: Vec<u64>,
}

/// A [`Cut`] at this cell of a strip, counted row by row.
#[derive(Clone, Copy)]
struct Mark {
    cell: u32,
    part: u32,
}

struct Splitter<'a> {
    plan: &'a Plan<'a>,
    world: World,
    geometry: Geometry,
    threads: usize,
    batch: Vec<(Vec<Span>, Frame)>,
    batch_cells: u64,
    /// For each strip.
    marks: Vec<Vec<Mark>>,
}

/// Finds the cuts, and adds the step that makes them. Later passes must go by value.
pub(crate) fn split<S: Source + ?Sized>(
    strips: &mut Strips<'_, S>,
    plan: &Plan<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<Values, Error<S::Error>> {
    let cell_size = plan.options.cell_size.unwrap_or([1.0; 3]);
    let geometry = Geometry::new(plan.connectivity, cell_size).map_err(Error::widen)?;
    let (plan, Findings { summary, numbering, census, kind, .. }) =
        search_unfiltered(strips, plan, reporter)?;
    if summary.count >> (u64::BITS - PART_BITS) > 0 {
        return Err(Error::TooManyLabels(summary.count));
    }

    let world = World::new([summary.width, summary.height], summary.depth, plan.options.wrap);
    let mut splitter = Splitter::new(&plan, world, geometry).map_err(Error::widen)?;
    let mut gatherer = Gatherer::<Vec<Span>>::new(&census.cells).map_err(Error::widen)?;
    for_each_row(strips, &plan, &numbering, reporter, 1, &mut |row, reporter| {
        for run in row.runs.iter().filter(|run| census.cells[run.label as usize - 1] >= LEAST_CELLS)
        {
            let span = world.span(row.number, run.columns());
            let whole = gatherer.add(run.label as usize - 1, span, |spans| spans.try_push(span))?;
            if let Some(spans) = whole {
                splitter.add(spans, &mut || reporter.report(&plan, 1, row.number))?;
            }
        }
        Ok(())
    })?;
    let marks = splitter.finish().map_err(Error::widen)?;
    strips.add_step(Box::new(move |plan, index, strip, workspace| {
        apply(plan, (&numbering, index), &marks[index], strip, workspace)
    }));
    Ok(Values { kind, keys: census.keys })
}

impl Values {
    /// Turns what was measured as the value of each part into that of its island.
    pub fn restore(&self, values: &mut [Value]) {
        let Some(kind) = self.kind else { return };
        for value in values {
            *value = kind.value(self.keys[(KeyKind::key(*value) >> PART_BITS) as usize - 1]);
        }
    }
}

impl<'a> Splitter<'a> {
    fn new(plan: &'a Plan<'a>, world: World, geometry: Geometry) -> Result<Self> {
        let (mut marks, threads) = (Vec::new(), threads::resolve(plan.options.threads));
        marks.refill(plan.strips().count(), Vec::new())?;
        Ok(Self { plan, world, geometry, threads, batch: Vec::new(), batch_cells: 0, marks })
    }

    fn add(&mut self, spans: Vec<Span>, report: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let frame = Frame::around(&spans, self.world)?.with_margin();
        if frame.cells() < BATCH_CELLS {
            self.batch_cells += frame.cells();
            self.batch.try_push((spans, frame))?;
            if self.batch_cells >= BATCH_CELLS {
                self.cut_batch()?;
                report()?;
            }
            return Ok(());
        }
        let mut unreported = 0;
        let cuts = watershed::cut(&spans, &frame, self.geometry, &mut |cells| {
            unreported += cells;
            if unreported < BATCH_CELLS as usize {
                return Ok(());
            }
            unreported = 0;
            report()
        })?;
        self.mark(&spans, &cuts)
    }

    fn finish(mut self) -> Result<Vec<Vec<Mark>>> {
        self.cut_batch()?;
        for marks in &mut self.marks {
            marks.sort_unstable_by_key(|mark| mark.cell);
        }
        Ok(self.marks)
    }

    fn cut_batch(&mut self) -> Result<()> {
        let (batch, cells) =
            (std::mem::take(&mut self.batch), std::mem::take(&mut self.batch_cells));
        let threads = if cells < THREADED_CELLS { 1 } else { self.threads };
        let cuts = threads::map(threads, &batch, |(spans, frame)| {
            watershed::cut(spans, frame, self.geometry, &mut |_| Ok(()))
        });
        for ((spans, _), cuts) in batch.iter().zip(cuts) {
            self.mark(spans, &cuts?)?;
        }
        Ok(())
    }

    fn mark(&mut self, spans: &[Span], cuts: &[Cut]) -> Result<()> {
        let strip_rows = self.plan.rows(self.plan.tuning.strip_layers);
        for &Cut { span, x, part } in cuts {
            let row = spans[span].z * self.world.size[1] + spans[span].y;
            let cell = (row % strip_rows * self.world.size[0]) as u32 + x;
            self.marks[(row / strip_rows) as usize].try_push(Mark { cell, part })?;
        }
        Ok(())
    }
}

/// Gives each run of the strip with this index the key of its part.
fn apply(
    plan: &Plan<'_>,
    (numbering, index): (&Numbering, usize),
    marks: &[Mark],
    strip: &mut Strip,
    workspace: &mut Workspace,
) -> Result<()> {
    strip.divide(plan, Division::Ordered, workspace)?;
    let mut labels = Vec::<u64>::new();
    numbering.label_pieces(index, strip.pieces, &mut labels)?;
    strip.cells.value_starts.try_resize(strip.cells.land.len(), 0)?;
    let (mut runs, mut keys) = (Vec::new(), Vec::new());
    runs.make_room(plan.width.min(strip.most_runs_in_row(plan) + marks.len()))?;
    let mut marks = marks.iter().peekable();
    for row in 0..strip.cells.rows {
        runs.clear();
        strip.for_each_piece_run(plan, row, |mut columns, piece| {
            let (island, first_cell) = (labels[piece] << PART_BITS, row * plan.width);
            let mut key = island;
            while let Some(mark) =
                marks.next_if(|mark| (mark.cell as usize) < first_cell + columns.end)
            {
                let x = mark.cell as usize - first_cell;
                if x > columns.start {
                    runs.push(KeyedRun { columns: columns.start..x, key });
                }
                (columns.start, key) = (x, island | u64::from(mark.part));
            }
            runs.push(KeyedRun { columns, key });
        });
        strip.cells.mark_runs(plan, row, &runs, &mut keys)?;
    }
    strip.cells_to_change().keys = keys;
    Ok(())
}
