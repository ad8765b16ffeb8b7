//! Makes islands of the pieces of consecutive strips.
//!
//! An island is retired as soon as no seam that is still to be joined holds a piece of it, so
//! counting needs no memory for the strips that are past.

mod census;
mod forest;
mod numbering;
mod records;
mod seams;
mod total;

pub(crate) use census::Census;
use forest::Forest;
pub(crate) use numbering::Numbering;
use records::{Finished, Records};
use total::Total;

use crate::error::Result;
use crate::measures::Columns;
use crate::memory::Grow;
use crate::plan::Plan;
use crate::strip::{Face, PieceTable, StripSummary};
use crate::value::KeyKind;
use crate::weights::Weights;
use crate::{Layout, Summary};

pub(crate) struct Stitcher<'a> {
    plan: &'a Plan<'a>,
    forest: Forest,
    /// The first layer of the raster, if the last will touch it.
    first_layer: Face,
    last_layer: Face,
    kind: Option<KeyKind>,
    layers: u64,
    closed: u64,
    retired: u64,
    land_cells: u64,
    records: Option<Records<'a>>,
    /// Kept only for labels, like `dropped`: the first open pieces of islands that were dropped.
    tables: Vec<PieceTable>,
    dropped: Vec<u64>,
    /// If wanted: the closed pieces, and the other islands.
    census: Option<(Census, Vec<census::Late>)>,
}

/// What a pass is to find beside the count.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub measures: bool,
    pub census: bool,
    pub labels: bool,
}

/// All that the first pass finds.
pub(crate) struct Findings {
    pub layers: u64,
    pub summary: Summary,
    pub columns: Option<Columns>,
    pub numbering: Numbering,
    pub census: Census,
    /// What the keys stand for, if the source was read by value.
    pub kind: Option<KeyKind>,
}

impl Findings {
    /// Drops all but so many of the largest islands. It needs the census.
    pub fn keep_largest(&mut self, count: u64) -> Result<()> {
        let chosen = self.census.largest(count)?;
        self.summary.count = chosen.len() as u64;
        self.summary.land_cells = chosen.iter().map(|&index| self.census.cells[index]).sum();
        if let Some(columns) = &mut self.columns {
            columns.keep(&chosen);
        }
        self.numbering.chosen = Some(chosen);
        Ok(())
    }
}

impl<'a> Stitcher<'a> {
    pub fn new(plan: &'a Plan<'a>, weights: &'a Weights, wanted: Wanted) -> Self {
        Self {
            plan,
            forest: Forest::new(plan, wanted.labels || wanted.census),
            first_layer: Face::default(),
            last_layer: Face::default(),
            kind: None,
            layers: 0,
            closed: 0,
            retired: 0,
            land_cells: 0,
            records: wanted.measures.then(|| Records::new(plan, weights)),
            tables: Vec::new(),
            dropped: Vec::new(),
            census: wanted.census.then(Default::default),
        }
    }

    pub fn layers(&self) -> u64 {
        self.layers
    }

    /// Takes the next strip.
    pub fn add(&mut self, mut strip: StripSummary) -> Result<()> {
        if std::mem::replace(&mut self.kind, strip.kind) != strip.kind && self.layers > 0 {
            return Err(KeyKind::MIXED);
        }
        self.plant_open_pieces(&mut strip)?;
        if let Some((census, _)) = &mut self.census {
            census.add_closed_pieces(&strip)?;
        }
        self.closed += strip.table.closed;
        self.land_cells += strip.land_cells;
        self.layers = strip.layers.end;

        seams::within_strip(&mut self.forest, self.plan, &strip);
        if strip.layers.start == 0 {
            self.first_layer = std::mem::take(&mut strip.first_layer);
        } else {
            let faces = [&self.last_layer, &strip.first_layer];
            seams::between_layers(&mut self.forest, self.plan, faces, 0);
        }
        self.last_layer = std::mem::take(&mut strip.last_layer);
        self.retire_finished()?;
        if let Some(records) = &mut self.records {
            records.add_strip(&mut strip)?;
        }
        if self.forest.earlier.is_some() {
            self.tables.try_push(strip.table)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Findings> {
        if self.plan.wraps_layers() && self.layers > 0 {
            let faces = [&self.last_layer, &self.first_layer];
            seams::between_layers(&mut self.forest, self.plan, faces, 1);
        } else {
            // Where the height was unknown, the last strip may not have known that it was the last.
            for &node in &self.last_layer.pieces {
                self.forest.put_on_edge(node);
            }
        }
        (self.first_layer, self.last_layer) = Default::default();
        self.retire_finished()?;

        let mut earlier = self.forest.earlier.unwrap_or_default();
        for serial in self.dropped {
            earlier[serial as usize] = numbering::DROPPED;
        }
        let Layout { width, height, depth, .. } = self.plan.layout;
        let (height, connectivity) = (height.unwrap_or(self.layers), self.plan.connectivity);
        let (count, land_cells) = (self.closed + self.retired, self.land_cells);
        let summary = Summary { count, land_cells, width, height, depth, connectivity };
        let numbering = Numbering::new(self.tables, earlier)?;
        let (mut census, uncounted) = self.census.unwrap_or_default();
        census.insert(uncounted, &numbering)?;
        Ok(Findings {
            layers: self.layers,
            summary,
            columns: self.records.map(|records| records.finish(height)).transpose()?,
            numbering,
            census,
            kind: self.kind,
        })
    }

    /// Adds a node for each open piece, and makes the strip's seams name those nodes.
    fn plant_open_pieces(&mut self, strip: &mut StripSummary) -> Result<()> {
        let first_node = self.forest.len() as u32;
        let origin = self.plan.origin(strip.layers.start);
        for open in &strip.table.open {
            let piece = open.piece as usize;
            let closed_before = self.closed + u64::from(open.closed_before);
            let total = self
                .records
                .is_some()
                .then(|| Total::of_piece(&strip.tallies, piece, origin, closed_before));
            let key = strip.keys.get(piece).copied().unwrap_or(0);
            let cells = strip.sizes.get(piece).copied().unwrap_or(0);
            self.forest.plant(key, cells.into(), strip.is_on_edge(piece), total)?;
        }
        strip.for_each_on_seam(|piece| *piece += first_node);
        Ok(())
    }

    fn retire_finished(&mut self) -> Result<()> {
        let (filter, labelling) = (self.plan.filter, self.forest.earlier.is_some());
        let faces = [&mut self.first_layer.pieces[..], &mut self.last_layer.pieces[..]];
        self.forest.prune(faces, |root, total| {
            if filter.drops(root.cells, root.is_on_edge) {
                self.land_cells -= root.cells;
                return if labelling { self.dropped.try_push(root.serial) } else { Ok(()) };
            }
            self.retired += 1;
            if let Some((_, late)) = &mut self.census {
                late.try_push((root.serial, root.cells, root.key))?;
            }
            let Some((records, &total)) = self.records.as_mut().zip(total) else { return Ok(()) };
            records.add_island(Finished { serial: root.serial, key: root.key, total })
        })
    }
}
