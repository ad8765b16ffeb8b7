//! A run: picks the way to advance a room, and finds when it settles.

use std::ops::ControlFlow;

use crate::cuts::{Cuts, Tuning};
use crate::floor::with_cells;
use crate::lane::Lane;
use crate::ledger::{Clock, Ledger, MAX_UNREPORTED};
use crate::loops::Plan;
use crate::tiles::Tiles;
use crate::window::Window;
use crate::{Error, Options, Progress, Room};

/// Simulates a room from second 0. [`Run::advance`] does the same with progress and cancelling.
///
/// # Errors
///
/// [`Error::OutOfMemory`].
pub fn simulate(room: Room, options: &Options) -> Result<Run, Error> {
    Run::new(room).advance(options, &mut |_| ControlFlow::Continue(()))
}

/// A room at some second, and what has happened to it since second 0.
#[derive(Clone, Debug)]
pub struct Run {
    room: Room,
    first_total: u64,
    clock: Clock,
    settled_at: Option<u64>,
}

impl Run {
    /// The run at second 0.
    pub fn new(room: Room) -> Self {
        let calm_from = u64::from(!room.floor.is_calm());
        let clock = Clock { second: 0, total: room.total(), calm_from, last_purified: 0 };
        let settled = clock.is_calm() && seconds_to_clear_loops(&room) == 0;
        Self { first_total: room.total(), room, clock, settled_at: settled.then_some(0) }
    }

    /// Runs on to the end that `options` set; if that has passed, nothing happens. Advancing in
    /// steps, to look at the room in between, gives the same results as advancing at once.
    ///
    /// Takes time in proportion to the cells times the seconds, counted only until the room
    /// settles. Works in place, with about a quarter as much memory again and a few megabytes a
    /// thread. `progress` is called on this thread, every few milliseconds and at the end.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if `progress` breaks, and [`Error::OutOfMemory`]. Either may leave
    /// parts of the room at different seconds, so the run is gone: clone it first to keep it.
    pub fn advance(
        self,
        options: &Options,
        progress: &mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        self.advance_tuned(options, Tuning::default(), progress)
    }

    /// The dust left.
    pub fn total(&self) -> u64 {
        self.clock.total
    }

    /// The dust that has entered the purifier.
    pub fn purified(&self) -> u64 {
        self.first_total - self.total()
    }

    /// The second that the run has reached.
    pub fn seconds(&self) -> u64 {
        self.clock.second
    }

    /// The first second from which nothing changes, if the run has reached it. Every room settles,
    /// with less than 5 in each cell and nothing on the loops.
    pub fn settled_at(&self) -> Option<u64> {
        self.settled_at
    }

    /// The room as it is now.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The room as it is now, without a copy.
    pub fn into_room(self) -> Room {
        self.room
    }

    /// Adds dust to the totals that lies outside the room, and stays there.
    pub(crate) fn count_also(&mut self, dust: u64) {
        self.first_total += dust;
        self.clock.total += dust;
    }

    pub(crate) fn advance_tuned(
        mut self,
        options: &Options,
        tuning: Tuning,
        progress: &mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        let mut ledger = Ledger::new(self.clock, options, progress);
        let plan = self.room.plan();
        with_cells!(&mut self.room.floor.cells, cells => {
            match Cuts::of(plan, tuning, options.threads) {
                Some(cuts) => run_in_tiles(cells, plan, tuning, cuts, &mut ledger)?,
                None => run_whole(cells, plan, tuning, &mut ledger)?,
            }
        });
        if ledger.clock.is_calm() && self.settled_at.is_none() {
            self.settled_at = blow_clear(&mut self.room, &mut ledger)?;
            if let Some(second) = self.settled_at {
                ledger.rewind(second);
            }
        }
        ledger.report()?;
        if self.settled_at.is_some() && !ledger.is_over() {
            ledger.clock.second = options.seconds;
        }
        self.clock = ledger.clock;
        self.room.floor.total = self.clock.total;
        Ok(self)
    }
}

/// Runs a room that is one window, until it is calm or the run is over.
fn run_whole<Stored: Lane>(
    cells: &mut [Stored],
    plan: Plan,
    tuning: Tuning,
    ledger: &mut Ledger<'_>,
) -> Result<(), Error> {
    let bounds = plan.bounds();
    // Each round loads the window anew, so that its lane narrows as the room clears.
    let round = (tuning.report_work / bounds.area()).clamp(2 * tuning.depth, MAX_UNREPORTED);
    let mut window = Window::default();
    while ledger.must_spread() {
        let row_of = |row| &cells[row * plan.columns..][..plan.columns];
        window.load(tuning.level, plan, bounds.clone(), round, row_of)?;
        window.run(tuning.level, plan, &mut |purified, spreading| {
            ledger.record(purified);
            ledger.clock.calm_from = ledger.clock.second + u64::from(spreading);
            if ledger.must_spread() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        window.store(tuning.level, cells, &bounds);
        if ledger.must_spread() {
            ledger.report()?;
        }
    }
    Ok(())
}

/// Runs a room of many tiles, until it is calm or the run is over.
fn run_in_tiles<Stored: Lane>(
    cells: &mut [Stored],
    plan: Plan,
    tuning: Tuning,
    cuts: Cuts,
    ledger: &mut Ledger<'_>,
) -> Result<(), Error> {
    let bounds = plan.bounds();
    let (mut window, mut tiles) = (Window::default(), Tiles::new(plan, tuning.level, cuts));
    while ledger.must_spread() {
        // The purifier's surroundings go first, on a copy: they tell the totals of the pass, and
        // so at which second it must end.
        let before = ledger.clock;
        let most = ledger.seconds_left(tuning.depth);
        let row_of = |row| &cells[row * plan.columns..][..plan.columns];
        if window.load(tuning.level, plan, plan.within_reach(0), most, row_of)? {
            window.run(tuning.level, plan, &mut |purified, _| {
                ledger.record(purified);
                if ledger.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        } else {
            (0..most).for_each(|_| ledger.record(0));
        }

        let seconds = (ledger.clock.second - before.second) as usize;
        let seconds_a_cell = seconds as f64 / bounds.area() as f64;
        let mut report = |cells| ledger.report_work(before, cells as f64 * seconds_a_cell);
        let last_spreading = tiles.pass(cells, seconds, &mut report)?;
        ledger.clock.calm_from = before.second + last_spreading as u64 + 1;
        if ledger.must_spread() {
            ledger.report()?;
        }
    }
    Ok(())
}

/// Runs a calm room, in which the loops only empty. Returns when it settled, if it has.
fn blow_clear(room: &mut Room, ledger: &mut Ledger<'_>) -> Result<Option<u64>, Error> {
    let needed = seconds_to_clear_loops(room);
    let loops = room.plan().loops();
    let cells = &mut room.floor.cells;
    let mut seconds = 0;
    while seconds < needed && !ledger.is_over() {
        let arriving = loops.iter().filter(|wind| seconds < wind.len());
        ledger.record(arriving.map(|wind| u64::from(cells.get(wind.cell(seconds)))).sum());
        seconds += 1;
        if seconds % MAX_UNREPORTED == 0 {
            ledger.report()?;
        }
    }
    for wind in loops {
        let dusty = wind.len().min(needed);
        for wait in 0..dusty {
            let from = wait + seconds;
            cells.set(wind.cell(wait), if from < dusty { cells.get(wind.cell(from)) } else { 0 });
        }
    }
    // The last change was either the last spread or the last dust purified.
    Ok((seconds == needed).then_some(ledger.clock.calm_from.max(ledger.clock.last_purified)))
}

/// The seconds in which the wind alone empties both loops.
fn seconds_to_clear_loops(room: &Room) -> usize {
    let [upper, lower] = room.plan().loops().map(|wind| {
        let farthest = (0..wind.len()).rfind(|&wait| room.floor.cells.get(wind.cell(wait)) > 0);
        farthest.map_or(0, |wait| wait + 1)
    });
    upper.max(lower)
}
