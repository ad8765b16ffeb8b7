//! The label of every piece: islands count from 1, in the order of their first cells.

use crate::Label;
use crate::band::Roster;
use crate::error::Result;
use crate::memory::Grow;

/// In place of an earlier piece: the island was too small.
pub(super) const DROPPED: u64 = u64::MAX;

/// Holds a label only for each open piece; closed pieces are numbered by counting on.
#[derive(Default)]
pub(crate) struct Numbering {
    bands: Vec<NumberedBand>,
    open_labels: Vec<u64>,
}

struct NumberedBand {
    roster: Roster,
    labels_before: u64,
    first_serial: usize,
}

impl Numbering {
    /// `earlier` has, for each open piece, an earlier one of its island, itself, or [`DROPPED`].
    pub(super) fn new(rosters: Vec<Roster>, earlier: Vec<u64>) -> Result<Self> {
        let (mut bands, mut open_labels) = (Vec::new(), earlier);
        let (mut labels, mut serial) = (0, 0);
        for roster in rosters {
            let (labels_before, first_serial) = (labels, serial);
            for open in &roster.open {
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
            labels += roster.closed;
            bands.try_push(NumberedBand { roster, labels_before, first_serial })?;
        }
        Ok(Self { bands, open_labels })
    }

    /// The number of pieces that a band had in the first pass.
    pub fn pieces(&self, band: usize) -> usize {
        self.bands[band].roster.pieces
    }

    /// Fills `labels` with the label of each piece of a band.
    pub fn label_pieces<L: Label>(&self, band: usize, labels: &mut Vec<L>) -> Result<()> {
        let NumberedBand { roster, labels_before, first_serial } = &self.bands[band];
        labels.try_resize(roster.pieces, L::narrow(0))?;
        let (mut last, mut done) = (*labels_before, 0);
        for (open, &label) in roster.open.iter().zip(&self.open_labels[*first_serial..]) {
            let piece = open.piece as usize;
            last = count_on(roster, done, &mut labels[done..piece], last).max(label);
            labels[piece] = L::narrow(label);
            done = piece + 1;
        }
        count_on(roster, done, &mut labels[done..], last);
        Ok(())
    }
}

/// Labels the pieces from `first` on, none of them open, and returns the last label given.
fn count_on<L: Label>(roster: &Roster, first: usize, labels: &mut [L], mut last: u64) -> u64 {
    for (piece, label) in (first..).zip(labels) {
        let is_kept = u64::from(!roster.is_dropped(piece));
        last += is_kept;
        *label = L::narrow(last * is_kept);
    }
    last
}
