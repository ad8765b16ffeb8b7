//! Fills holes: the islands of the sea, under the other connectivity, that reach no edge and do not
//! go round the world. Only the pieces of sea on the seams between strips are remembered.

use crate::Source;
use crate::bits;
use crate::error::{Error, Result};
use crate::filter::Filter;
use crate::memory::Grow;
use crate::pass::Strips;
use crate::plan::Plan;
use crate::progress::Reporter;
use crate::stitch::{Findings, Numbering, Stitcher, Wanted};
use crate::strip::{Change, Division, KeyedRun, Strip, StripSummary, Workspace};
use crate::weights::Weights;

struct Holes {
    numbering: Numbering,
    /// If islands go by value, the key that fills each hole.
    keys: Vec<u64>,
}

/// Finds the holes, and adds the step that fills them.
pub(crate) fn fill<S: Source + ?Sized>(
    strips: &mut Strips<'_, S>,
    plan: &Plan<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<(), Error<S::Error>> {
    let (sea_plan, no_weights) = (of_the_sea(plan), Weights::default());
    let wanted = Wanted { measures: false, census: plan.by_value, labels: true };
    let mut stitcher = Stitcher::new(&sea_plan, &no_weights, wanted);
    let summarise = |strip: &Strip, layers| {
        let sea = sea_of(strip, &sea_plan, &mut Workspace::default())?;
        let mut summary = StripSummary::new(&sea, &sea_plan, layers, None, true)?;
        if plan.by_value {
            summary.keys = shore_keys(strip, &sea, plan)?;
        }
        Ok(summary)
    };
    strips.pass(plan, Division::None, true, summarise, |summary| {
        summary.map_or(Ok(()), |summary| stitcher.add(summary))?;
        reporter.report(plan, 1, plan.rows(stitcher.layers()))
    })?;
    let Findings { numbering, census, .. } = stitcher.finish().map_err(Error::widen)?;
    let holes = Holes { numbering, keys: census.keys };
    strips.add_step(Box::new(move |plan, index, strip, workspace| {
        holes.fill(plan, index, strip, workspace)
    }));
    Ok(())
}

fn of_the_sea<'a>(plan: &Plan<'a>) -> Plan<'a> {
    let filter = Filter { clears_edge: true, winding_is_edge: true, ..Filter::default() };
    Plan { connectivity: plan.connectivity.of_the_sea(), by_value: false, filter, ..*plan }
}

/// The strip with land and sea exchanged, and divided.
fn sea_of(strip: &Strip, sea_plan: &Plan<'_>, workspace: &mut Workspace) -> Result<Strip> {
    let mut sea = Strip::default();
    sea.cells.rows = strip.cells.rows;
    sea.cells.land.try_extend(strip.cells.land.iter().map(|land| !land))?;
    for row in sea.cells.land.chunks_exact_mut(sea_plan.stride) {
        row[sea_plan.stride - 1] &= (1 << (sea_plan.width % 64)) - 1;
    }
    sea.divide(sea_plan, Division::Ordered, workspace)?;
    Ok(sea)
}

/// For each piece of sea, the key of the land before its first cell. For the first piece of a hole,
/// that is the island around the hole, and none inside it.
fn shore_keys(strip: &Strip, sea: &Strip, plan: &Plan<'_>) -> Result<Vec<u64>> {
    let (mut keys, mut land, mut runs_done) = (Vec::new(), Vec::new(), 0);
    keys.make_room(sea.pieces)?;
    for row in 0..strip.cells.rows {
        strip.cells.keyed_runs(plan, row, &mut runs_done, &mut land)?;
        sea.for_each_piece_run(plan, row, |columns, piece| {
            if piece == keys.len() {
                let before = land.partition_point(|run| run.columns.start < columns.start);
                // Only across a wrapped edge can a hole start a row.
                keys.push(land[..before].last().or(land.last()).map_or(0, |run| run.key));
            }
        });
    }
    Ok(keys)
}

impl Holes {
    fn fill(
        &self,
        plan: &Plan<'_>,
        index: usize,
        strip: &mut Strip,
        workspace: &mut Workspace,
    ) -> Result<()> {
        let sea_plan = of_the_sea(plan);
        let sea = sea_of(strip, &sea_plan, workspace)?;
        let mut hole_of = Vec::<u64>::new();
        self.numbering.label_pieces(index, sea.pieces, &mut hole_of)?;
        if hole_of.iter().all(|&hole| hole == 0) {
            return Ok(());
        }
        let cells = strip.cells_to_change();
        let (mut runs, mut filled, mut keys, mut runs_done) = (vec![], vec![], vec![], 0);
        filled.make_room(sea.most_runs_in_row(&sea_plan))?;
        for row in 0..cells.rows {
            let words = row * plan.stride..(row + 1) * plan.stride;
            filled.clear();
            sea.for_each_piece_run(plan, row, |columns, piece| {
                if let Some(hole) = (hole_of[piece] as usize).checked_sub(1) {
                    let key = self.keys.get(hole).copied().unwrap_or(0);
                    filled.push(KeyedRun { columns, key });
                }
            });
            if plan.by_value {
                cells.keyed_runs(plan, row, &mut runs_done, &mut runs)?;
            }
            let last_land = bits::last(&cells.land[words.clone()]);
            for KeyedRun { columns, key } in &filled {
                bits::set_range(&mut cells.land[words.clone()], columns.clone());
                if plan.lists_changes {
                    let shore = columns.start.checked_sub(1).or(last_land);
                    cells.changes.try_push(Change {
                        row,
                        columns: columns.clone(),
                        shore,
                        key: *key,
                    })?;
                }
            }
            if plan.by_value {
                runs.try_extend(filled.drain(..))?;
                runs.sort_by_key(|run| run.columns.start);
                cells.mark_runs(plan, row, &runs, &mut keys)?;
            }
        }
        cells.keys = keys;
        Ok(())
    }
}
