//! Puts the measures of the islands into columns, in the order of their first cells.
//!
//! A strip is held back until the next one has been joined to it. Most islands that begin in it
//! are finished by then, and go straight to their places. The others are inserted at the end,
//! which moves all that comes after them.

use std::ops::Range;

use super::total::{self, Total};
use crate::error::Result;
use crate::measures::{Columns, Recorder};
use crate::memory::Grow;
use crate::plan::Plan;
use crate::strip::{StripSummary, Tallies};
use crate::value::KeyKind;
use crate::weights::Weights;

/// The tallies of so many pieces stay in the first-level cache while each column is written.
const BATCH: usize = 256;

pub(super) struct Records<'a> {
    plan: &'a Plan<'a>,
    weights: &'a Weights,
    recorder: Recorder,
    kind: Option<KeyKind>,
    held: Held,
    /// Finished islands that begin in the held strip or the next, and those that began earlier.
    waiting: Vec<Finished>,
    late: Vec<Finished>,
    /// The serials of the finished islands that went straight to their places. They rise.
    placed: Vec<u64>,
}

/// What the records need of a strip.
#[derive(Default)]
struct Held {
    layers: Range<u64>,
    /// Those of its open pieces.
    serials: Range<u64>,
    closed: Vec<u32>,
    /// The closed pieces of all earlier strips.
    closed_before: u64,
    tallies: Tallies,
    keys: Vec<u64>,
}

/// An island of open pieces.
pub(super) struct Finished {
    /// That of its first piece.
    pub serial: u64,
    pub key: u64,
    pub total: Total,
}

impl<'a> Records<'a> {
    pub fn new(plan: &'a Plan<'a>, weights: &'a Weights) -> Self {
        Self {
            plan,
            weights,
            recorder: Recorder::new(plan.is_volume(), weights.are_given()),
            kind: None,
            held: Held::default(),
            waiting: Vec::new(),
            late: Vec::new(),
            placed: Vec::new(),
        }
    }

    pub fn add_island(&mut self, island: Finished) -> Result<()> {
        let is_late = island.serial < self.held.serials.start;
        if is_late { &mut self.late } else { &mut self.waiting }.try_push(island)
    }

    /// Records the held strip, and takes the tallies and keys of the next.
    pub fn add_strip(&mut self, strip: &mut StripSummary) -> Result<()> {
        // Where the height is unknown, only an island that crosses the last edge will need it.
        let height = self.plan.layout.height.unwrap_or(0);
        let Held { serials, closed: mut list, closed_before, .. } =
            self.record_held_strip(height)?;
        let closed_before = closed_before + list.len() as u64;
        list.clear();
        list.make_room(strip.table.closed as usize)?;
        strip.table.closed_pieces().for_each(|piece| list.push(piece as u32));
        self.kind = strip.kind;
        self.held = Held {
            layers: strip.layers.clone(),
            serials: serials.end..serials.end + strip.table.open.len() as u64,
            closed: list,
            closed_before,
            tallies: std::mem::take(&mut strip.tallies),
            keys: std::mem::take(&mut strip.keys),
        };
        Ok(())
    }

    pub fn finish(mut self, height: u64) -> Result<Columns> {
        self.record_held_strip(height)?;
        self.late.sort_unstable_by_key(|island| island.serial);
        let size = [self.plan.layout.width, height];
        self.recorder.finish(self.late.iter().map(|Finished { serial, key, total }| {
            let placed = self.placed.partition_point(|placed| placed < serial);
            let value = self.kind.map(|kind| kind.value(*key));
            (total.closed_before as usize + placed, total.record(size, self.weights), value)
        }))
    }

    fn record_held_strip(&mut self, height: u64) -> Result<Held> {
        let (held, mut waiting) =
            (std::mem::take(&mut self.held), std::mem::take(&mut self.waiting));
        waiting.sort_unstable_by_key(|island| island.serial);
        let due = waiting.partition_point(|island| island.serial < held.serials.end);
        let share = self.plan.layers.map_or(1.0, |all| held.layers.end as f64 / all as f64);
        self.recorder.make_room(held.closed.len() + due, self.kind.is_some(), share)?;
        let mut done = 0;
        for Finished { serial, key, total } in waiting.drain(..due) {
            let place = (total.closed_before - held.closed_before) as usize;
            self.record_closed_pieces(&held, &held.closed[done..place]);
            let record = total.record([self.plan.layout.width, height], self.weights);
            self.recorder.push(&record, self.kind.map(|kind| kind.value(key)));
            self.placed.try_push(serial)?;
            done = place;
        }
        self.record_closed_pieces(&held, &held.closed[done..]);
        self.waiting = waiting;
        Ok(held)
    }

    fn record_closed_pieces(&mut self, held: &Held, pieces: &[u32]) {
        let (tallies, origin) = (&held.tallies, self.plan.origin(held.layers.start));
        // A batch is of neighbours, so that its tallies are one slice.
        let is_next = |piece: &u32, next: &u32| piece + 1 == *next;
        for batch in pieces.chunks(BATCH).flat_map(|pieces| pieces.chunk_by(is_next)) {
            if held.layers.end <= total::QUICK_LAYERS {
                let first = batch[0] as usize;
                self.recorder.extend(
                    &tallies.plain[first..first + batch.len()],
                    #[inline(always)]
                    |at, tally| {
                        let weighted = tallies.weighted.get(first + at);
                        total::closed_record(tally, weighted, origin, self.weights)
                    },
                );
            } else {
                for &piece in batch {
                    // It crosses no wrapped edge, so the size of the raster does not matter.
                    let total = Total::of_piece(tallies, piece as usize, origin, 0);
                    self.recorder.push(&total.record([0; 2], self.weights), None);
                }
            }
            if let Some(kind) = self.kind {
                let values = batch.iter().map(|&piece| kind.value(held.keys[piece as usize]));
                self.recorder.extend_values(values);
            }
        }
    }
}
