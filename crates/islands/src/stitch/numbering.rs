//! The label of every piece: islands count from 1, in the order of their first cells.

use crate::Label;
use crate::error::Result;
use crate::memory::Grow;
use crate::strip::PieceTable;

/// In place of an earlier piece: the island was too small.
pub(super) const DROPPED: u64 = u64::MAX;

/// Holds a label only for each open piece; closed pieces are numbered by counting on.
#[derive(Default)]
pub(crate) struct Numbering {
    strips: Vec<NumberedStrip>,
    open_labels: Vec<u64>,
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
        Ok(Self { strips, open_labels })
    }

    /// The number of pieces that a strip had in the first pass.
    pub fn pieces(&self, strip: usize) -> usize {
        self.strips[strip].table.pieces
    }

    /// Fills `labels` with the label of each piece of a strip.
    pub fn label_pieces<L: Label>(&self, strip: usize, labels: &mut Vec<L>) -> Result<()> {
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
