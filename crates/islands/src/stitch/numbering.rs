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
        let mut open = roster.open.iter().zip(&self.open_labels[*first_serial..]).peekable();
        let mut last = *labels_before;
        labels.clear();
        labels.try_extend((0..roster.pieces).map(|piece| {
            let label = match open.next_if(|(open, _)| open.piece as usize == piece) {
                Some((_, &label)) => label,
                None if roster.is_dropped(piece) => 0,
                None => last + 1,
            };
            last = last.max(label);
            L::narrow(label)
        }))
    }
}
