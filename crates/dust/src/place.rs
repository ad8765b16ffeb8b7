//! Questions about totals alone, which need only the cells within reach of the purifier.

use std::ops::ControlFlow;

use tercet_runtime::threads;

use crate::error::reserve;
use crate::loops::Plan;
use crate::workers::{Tick, work_through};
use crate::{Error, Floor, Options, Progress, Room, Run};

/// The cell updates that make a thread worth starting.
const THREAD_WORK: u64 = 1 << 21;

/// The most cells that the threads' copies hold together, unless one copy alone is larger.
const MAX_COPIED_CELLS: usize = 1 << 28;

/// The steps in which one placement's progress is counted.
const TICKS: u64 = 1 << 16;

/// A row for the purifier, and the dust that it leaves there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    row: usize,
    total: u64,
}

impl Placement {
    /// The row of the purifier's upper cell, from 0.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The dust left at the end.
    pub fn total(&self) -> u64 {
        self.total
    }
}

/// Tries the purifier on every row that has a row above and below, and ranks the rows: least dust
/// left first, ties by row. Dust under the purifier counts as purified.
///
/// [`Options::until`] has no effect here. Each row costs what [`total_after`] does; the rows run
/// in parallel, each thread on its own copy of the cells within reach.
///
/// # Errors
///
/// [`Error::Cancelled`] if `progress` breaks, and [`Error::OutOfMemory`].
pub fn place(
    floor: &Floor,
    options: &Options,
    progress: &mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>,
) -> Result<Vec<Placement>, Error> {
    let mut placements = Vec::new();
    reserve(&mut placements, floor.rows - 3)?;
    placements.extend((1..floor.rows - 2).map(|row| Placement { row, total: floor.total }));

    let count = placements.len();
    let threads = threads_for(floor, options).min(count);
    let each = Options::default().seconds(options.seconds).threads(1);
    let try_row = |(): &mut (), placement: &mut Placement, tick: Tick<'_>| {
        let room = Room::around(floor, placement.row, each.seconds)?;
        let covered = [0, 1].map(|row| floor.cells.get((placement.row + row) * floor.columns));
        let mut ticked = 0;
        let run = Run::new(room).advance(&each, &mut |progress| {
            let due = ((progress.fraction * TICKS as f64) as u64).max(ticked);
            let result = tick(due - std::mem::replace(&mut ticked, due));
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        placement.total -= run.purified() + covered.map(u64::from).iter().sum::<u64>();
        tick(TICKS - ticked)
    };
    work_through(&mut vec![(); threads], placements.iter_mut(), try_row, &mut |ticks| {
        let fraction = ticks as f64 / (TICKS * count as u64) as f64;
        progress(&Progress { fraction, second: 0, total: floor.total, totals: &[] })
    })?;
    placements.sort_unstable_by_key(|placement| (placement.total, placement.row));
    Ok(placements)
}

/// The [`Run::total`] that [`simulate`](crate::simulate) gives, and nothing else.
///
/// Dust travels at most two cells a second, so T seconds take time in proportion to T³ at most,
/// however large the room is.
///
/// # Errors
///
/// [`Error::Cancelled`] if `progress` breaks, and [`Error::OutOfMemory`].
pub fn total_after(
    room: Room,
    options: &Options,
    progress: &mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>,
) -> Result<u64, Error> {
    let (plan, total) = (room.plan(), room.total());
    let worth_a_copy = plan.within_reach(options.seconds).area() <= plan.bounds().area() / 2;
    let near = match worth_a_copy {
        true => Room::around(&{ room }.floor, plan.purifier, options.seconds)?,
        false => room,
    };
    let far_dust = total - near.total();
    let mut run = Run::new(near);
    run.count_also(far_dust);
    Ok(run.advance(options, progress)?.total())
}

fn threads_for(floor: &Floor, options: &Options) -> usize {
    let in_the_middle =
        Plan { rows: floor.rows, columns: floor.columns, purifier: floor.rows / 2 - 1 };
    let copy = in_the_middle.within_reach(options.seconds).area();
    let work = (copy as u64).saturating_mul(floor.rows as u64).saturating_mul(options.seconds);
    let most = if work < THREAD_WORK { 1 } else { (MAX_COPIED_CELLS / copy).max(1) };
    threads::resolve(options.threads).min(most)
}
