//! The outlines of a grid's islands, as polygons that are valid by the OGC's rules.
//!
//! The runs of each island are gathered until a row has none of it; [`trace`] then finds its rings.

mod trace;

pub use self::trace::Outline;
use self::trace::{Edge, Tracer};
use crate::error::{Error, Result};
use crate::memory::{Grow, zeroed};
use crate::plan::Plan;
use crate::row::Row;

pub(crate) type Sink<'a> = &'a mut dyn FnMut(u64, &Outline) -> Result<()>;

/// The islands that later rows may still add to.
pub(crate) struct Outliner {
    /// For each label, 1 more than its index in `open`, or 0.
    slots: Vec<u32>,
    open: Vec<Open>,
    /// Emptied lists of edges, to be used again.
    spare: Vec<Vec<Edge>>,
    wraps_y: bool,
    tracer: Tracer,
}

struct Open {
    label: u64,
    edges: Vec<Edge>,
}

impl Outliner {
    pub fn new(plan: &Plan<'_>, count: u64) -> Result<Self> {
        if plan.is_volume() || plan.layers.is_none_or(|rows| rows > Edge::MOST_ROWS) {
            return Err(Error::NoOutlines);
        }
        let (open, spare, tracer) = Default::default();
        Ok(Self { slots: zeroed(count + 1)?, open, spare, wraps_y: plan.wraps_layers(), tracer })
    }

    /// Takes the next row, and gives `sink` each island that ended above it.
    pub fn add(&mut self, row: Row<'_>, sink: Sink<'_>) -> Result<()> {
        let y = row.number() as u32;
        for run in row.runs().iter().filter(|run| run.label != 0) {
            let slot = &mut self.slots[run.label as usize];
            if *slot == 0 {
                let edges = self.spare.pop().unwrap_or_default();
                self.open.try_push(Open { label: run.label, edges })?;
                *slot = u32::try_from(self.open.len()).map_err(|_| Error::OutOfMemory)?;
            }
            self.open[*slot as usize - 1]
                .edges
                .try_extend(Edge::of_run(y, run.start, run.end).into_iter())?;
        }
        // An island in the first row may go on in the last.
        let wraps_y = self.wraps_y;
        self.retire(sink, |edges| edges[edges.len() - 1].y() < y && !(wraps_y && edges[0].y() == 0))
    }

    pub fn finish(mut self, sink: Sink<'_>) -> Result<()> {
        self.retire(sink, |_| true)
    }

    fn retire(&mut self, sink: Sink<'_>, has_ended: impl Fn(&[Edge]) -> bool) -> Result<()> {
        /// A longer list is freed, or in the end every small island would hold a long one.
        const LONGEST_SPARE: usize = 128;
        for index in (0..self.open.len()).rev() {
            if !has_ended(&self.open[index].edges) {
                continue;
            }
            let Open { label, mut edges } = self.open.swap_remove(index);
            if let Some(moved) = self.open.get(index) {
                self.slots[moved.label as usize] = index as u32 + 1;
            }
            sink(label, self.tracer.trace(&edges)?)?;
            if edges.capacity() <= LONGEST_SPARE {
                edges.clear();
                self.spare.try_push(edges)?;
            }
        }
        Ok(())
    }
}
