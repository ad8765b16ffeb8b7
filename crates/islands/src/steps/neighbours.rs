//! The largest neighbour of each small patch, found as the rows go by.
//!
//! Of neighbours that are equally large, GDAL takes the one that it meets first. It goes through the
//! cells in order, and compares each with the cell above, above left, above right, and left. So each
//! contact has a *rank* in that order, and contacts may be looked at in any order.

use std::collections::VecDeque;

use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;
use crate::row::{Row, Run};

/// Above every comparison that a cell makes with an earlier row.
const LEFT: u64 = 15;

pub(super) struct Neighbours<'a> {
    plan: &'a Plan<'a>,
    contacts: Contacts<'a>,
    /// The rows of the last layer and of this one, as far back as any can still be touched.
    recent: VecDeque<Line>,
    /// The first row, if the last one will touch it.
    first: Option<Line>,
}

/// The runs of a row, and which of them belong to small patches.
#[derive(Clone, Default)]
struct Line {
    number: u64,
    runs: Vec<Run>,
    small: Vec<u32>,
}

struct Contacts<'a> {
    cells: &'a [u64],
    least: u64,
    width: i64,
    wraps: bool,
    /// For each patch, its best neighbour so far, by label, and the rank of their first contact.
    best: Vec<(u64, Rank)>,
}

/// The row of the cell that compares, and then its column and the number of the comparison.
type Rank = (u64, u64);

impl<'a> Neighbours<'a> {
    /// `cells` has the size of each patch, and those below `least` are small.
    pub fn new(plan: &'a Plan<'a>, cells: &'a [u64], least: u64) -> Result<Self> {
        let (mut best, width, wraps) = (Vec::new(), plan.width as i64, plan.options.wrap.x());
        best.refill(cells.len(), (0, (0, 0)))?;
        let contacts = Contacts { cells, least, width, wraps, best };
        Ok(Self { plan, contacts, recent: VecDeque::new(), first: None })
    }

    /// Takes the next row.
    pub fn add(&mut self, row: Row<'_>) -> Result<()> {
        let Self { plan, contacts, recent, first } = self;
        let is_full = recent.len() >= 2 * plan.layer_rows;
        let mut line = recent.pop_front_if(|_| is_full).unwrap_or_default();
        contacts.refill(&mut line, row)?;
        contacts.within(&line);
        recent.push_back(line);

        let (number, layer_rows) = (row.number(), plan.layer_rows as u64);
        if plan.wraps_layers() {
            let first = first.get_or_insert_with(|| recent[0].clone());
            if Some(number + 1) == plan.layers {
                contacts.between(&recent[recent.len() - 1], first, 0, plan.neighbours()[0].corners);
            }
        }
        if !(number + 1).is_multiple_of(layer_rows) {
            return Ok(());
        }
        // A layer is complete, so each of its rows finds all that it touches among the recent ones.
        let layer = recent.len() - plan.layer_rows;
        for own in 0..plan.layer_rows {
            for (order, neighbour) in (0..).zip(plan.neighbours()) {
                let beside = own.cast_signed() + neighbour.row_step;
                let wrapped = beside.rem_euclid(plan.layer_rows.cast_signed());
                if let Some(start) = layer.checked_sub(neighbour.layers_back * plan.layer_rows)
                    && (wrapped == beside || plan.wraps_rows())
                {
                    let earlier = &recent[start + wrapped as usize];
                    contacts.between(earlier, &recent[layer + own], order, neighbour.corners);
                }
            }
        }
        Ok(())
    }

    /// The index of each patch's largest neighbour, if the patch is small and has one.
    pub fn into_largest(self) -> Vec<Option<usize>> {
        self.contacts.best.into_iter().map(|(label, _)| (label as usize).checked_sub(1)).collect()
    }
}

impl Contacts<'_> {
    fn size(&self, label: u64) -> u64 {
        self.cells[label as usize - 1]
    }

    fn refill(&self, line: &mut Line, row: Row<'_>) -> Result<()> {
        line.number = row.number();
        line.runs.clear();
        line.runs.try_extend(row.runs().iter().copied())?;
        line.small.try_resize(line.runs.len(), 0)?;
        let mut count = 0;
        for (index, run) in line.runs.iter().enumerate() {
            line.small[count] = index as u32;
            count += usize::from(self.size(run.label) < self.least);
        }
        line.small.truncate(count);
        Ok(())
    }

    /// Lets the small patch of `run` consider that of `other`.
    fn meet(&mut self, run: Run, other: Run, rank: Rank) {
        let (best, best_rank) = self.best[run.label as usize - 1];
        let is_better = || {
            let [size, best_size] = [other.label, best].map(|label| self.size(label));
            size > best_size || size == best_size && rank < best_rank
        };
        if other.label != run.label && (best == 0 || is_better()) {
            self.best[run.label as usize - 1] = (other.label, rank);
        }
    }

    fn within(&mut self, line: &Line) {
        let (last, width, wraps) = (line.runs.len().saturating_sub(1), self.width, self.wraps);
        let abut = |left: Run, right: Run| {
            left.end == right.start || wraps && (i64::from(left.end), right.start) == (width, 0)
        };
        let rank = |right: Run| (line.number, u64::from(right.start) << 4 | LEFT);
        for index in line.small.iter().map(|&index| index as usize) {
            let run = line.runs[index];
            let left = line.runs[index.checked_sub(1).unwrap_or(last)];
            let right = line.runs[if index == last { 0 } else { index + 1 }];
            if abut(left, run) {
                self.meet(run, left, rank(run));
            }
            if abut(run, right) {
                self.meet(run, right, rank(right));
            }
        }
    }

    /// Looks at two rows that touch. `earlier` is the neighbour of `own` with this `order`.
    fn between(&mut self, earlier: &Line, own: &Line, order: u64, corners: bool) {
        let reach = i64::from(corners);
        // The first cell of a run of `own` that reaches the other run, which is moved by `shift`.
        let rank = |run: Run, other: Run, shift: i64| {
            let [start, end] = [other.start, other.end].map(|x| i64::from(x) + shift);
            let x = i64::from(run.start).max(start - reach);
            let side = if x >= end { 1 } else { 2 * u64::from(x < start) };
            (own.number, (x as u64) << 4 | (3 * order + side))
        };
        self.meet_small(own, earlier, reach, rank);
        self.meet_small(earlier, own, reach, |run, other, shift| rank(other, run, -shift));
    }

    /// Lets each small run of `line` meet the runs of `others` that it touches.
    fn meet_small(
        &mut self,
        line: &Line,
        others: &Line,
        reach: i64,
        rank: impl Fn(Run, Run, i64) -> Rank,
    ) {
        let (Some(&first), Some(&last)) = (others.runs.first(), others.runs.last()) else { return };
        let mut rest = &others.runs[..];
        for run in line.small.iter().map(|&index| line.runs[index as usize]) {
            let (start, end) = (i64::from(run.start) - reach, i64::from(run.end) + reach);
            let passed = rest.iter().take_while(|other| i64::from(other.end) <= start).count();
            rest = &rest[passed..];
            for &other in rest.iter().take_while(|other| i64::from(other.start) < end) {
                self.meet(run, other, rank(run, other, 0));
            }
            if self.wraps && start < 0 && i64::from(last.end) == self.width {
                self.meet(run, last, rank(run, last, -self.width));
            }
            if self.wraps && end > self.width && first.start == 0 {
                self.meet(run, first, rank(run, first, self.width));
            }
        }
    }
}
