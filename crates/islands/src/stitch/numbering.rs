//! The label of every piece: islands count from 1, in the order of their first cells.

use crate::Label;
use crate::error::{Error, Result};
use crate::memory::Grow;
use crate::strip::PieceTable;

/// In place of an earlier piece: the filter dropped the island.
pub(super) const DROPPED: u64 = u64::MAX;

/// Holds a label only for each open piece; closed pieces are numbered by counting on.
#[derive(Default)]
pub(crate) struct Numbering {
    strips: Vec<NumberedStrip>,
    open_labels: Vec<u64>,
    /// If only some islands are kept after all: their labels less 1, which rise.
    pub chosen: Option<Vec<usize>>,
}

struct NumberedStrip {
    table: PieceTable,
    labels_before: u64,
    first_serial: usize,
}

impl Numbering {
    /// `earlier` has, for each open piece, an earlier one of its island, itself, or [`DROPPED`].
    pub(super) fn new(tables: Vec<PieceTable>, earlier: Vec<u64>) -> Result<Self> {
        let (mut strips, mut open_labels) = (Vec::new(), earlier);
        let (mut labels, mut serial) = (0, 0);
        for table in tables {
            let (labels_before, first_serial) = (labels, serial);
            for open in &table.open {
                open_labels[serial] = match open_labels[serial] {
                    DROPPED => 0,
                    earlier if earlier < serial as u64 => open_labels[earlier as usize],
                    _ => {
                        labels += 1;
                        labels + u64::from(open.closed_before)
                    }
                };
                serial += 1;
            }
            labels += table.closed;
            strips.try_push(NumberedStrip { table, labels_before, first_serial })?;
        }
        Ok(Self { strips, open_labels, chosen: None })
    }

    pub(super) fn label_of_open(&self, serial: u64) -> u64 {
        self.open_labels[serial as usize]
    }

    /// Fills `labels` with the label of each piece of a strip, which now has so many `pieces`.
    pub fn label_pieces<L: Label>(
        &self,
        strip: usize,
        pieces: usize,
        labels: &mut Vec<L>,
    ) -> Result<()> {
        if self.strips.get(strip).is_none_or(|strip| strip.table.pieces != pieces) {
            return Err(Error::Mismatch("the raster changed while it was being labelled"));
        }
        let Some(chosen) = &self.chosen else { return self.label_all(strip, labels) };
        let mut among_all = Vec::<u64>::new();
        self.label_all(strip, &mut among_all)?;
        labels.clear();
        labels.try_extend(among_all.iter().map(|&label| {
            let place = chosen.binary_search(&(label as usize).wrapping_sub(1));
            L::narrow(place.map_or(0, |place| place as u64 + 1))
        }))
    }

    fn label_all<L: Label>(&self, strip: usize, labels: &mut Vec<L>) -> Result<()> {
        let NumberedStrip { table, labels_before, first_serial } = &self.strips[strip];
        labels.try_resize(table.pieces, L::narrow(0))?;
        let (mut last, mut done) = (*labels_before, 0);
        for (open, &label) in table.open.iter().zip(&self.open_labels[*first_serial..]) {
            let piece = open.piece as usize;
            last = count_on(table, done, &mut labels[done..piece], last).max(label);
            labels[piece] = L::narrow(label);
            done = piece + 1;
        }
        count_on(table, done, &mut labels[done..], last);
        Ok(())
    }
}

/// Labels the pieces from `first` on, none of them open, and returns the last label given.
fn count_on<L: Label>(table: &PieceTable, first: usize, labels: &mut [L], mut last: u64) -> u64 {
    for (piece, label) in (first..).zip(labels) {
        let is_kept = u64::from(!table.is_dropped(piece));
        last += is_kept;
        *label = L::narrow(last * is_kept);
    }
    last
}
