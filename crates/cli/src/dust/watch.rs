//! `--watch`: frames on the terminal's spare screen, which leaves what was shown before as it was.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tercet_draw::dust::{Scale, Screen, terminal_frame};
use tercet_jobs::Progress;
use terminal_size::{Height, Width, terminal_size_of};

use super::Args;
use crate::failure::Failure;
use crate::interrupt;

const ENTER_SPARE_SCREEN: &str = "\x1b[?1049h";
const LEAVE_SPARE_SCREEN: &str = "\x1b[?1049l";
const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const TO_TOP_LEFT: &str = "\x1b[H";
const CLEAR_RIGHT: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// How soon Ctrl-C is noticed between frames.
const POLL: Duration = Duration::from_millis(20);

/// Refuses `--watch` before any work is done, if there is nowhere to show it.
pub fn check_terminal(args: &Args) -> Result<(), Failure> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if args.watch && (is_dumb || !io::stderr().is_terminal()) {
        return Err(Failure::hinted(
            "--watch needs a terminal on standard error",
            "--draw FILE.gif saves the animation",
        ));
    }
    Ok(())
}

/// Holds the spare screen from the first frame to the last. Ctrl-C must be deferred for as long.
#[derive(Default)]
pub struct Watch(Option<SpareScreen>);

struct SpareScreen {
    scale: Scale,
    /// When the frame on show has had its time.
    due: Instant,
}

impl Watch {
    /// Shows a frame for at least its duration, once the one before has had its time.
    pub fn show(&mut self, progress: Progress<'_>) -> ControlFlow<()> {
        let Progress::Frame { run, duration, is_last } = progress else { return interrupt::flow() };
        let spare = self.0.get_or_insert_with(|| {
            send(ENTER_SPARE_SCREEN);
            SpareScreen { scale: Scale::of_run(run.room()), due: Instant::now() }
        });
        let lines = terminal_frame(run, spare.scale, screen()).join(&format!("{CLEAR_RIGHT}\r\n"));
        wait_until(spare.due)?;
        // The cursor is back after each frame, in case the process is stopped or killed.
        send(&format!("{HIDE_CURSOR}{TO_TOP_LEFT}{lines}{CLEAR_BELOW}{SHOW_CURSOR}"));
        spare.due = Instant::now() + duration;
        if is_last {
            wait_until(spare.due)?;
            self.0 = None;
        }
        ControlFlow::Continue(())
    }
}

fn wait_until(due: Instant) -> ControlFlow<()> {
    while let Some(left) = due.checked_duration_since(Instant::now()) {
        interrupt::flow()?;
        std::thread::sleep(left.min(POLL));
    }
    interrupt::flow()
}

impl Drop for SpareScreen {
    fn drop(&mut self) {
        send(LEAVE_SPARE_SCREEN);
    }
}

/// Asked for each frame, since the window may be resized.
fn screen() -> Screen {
    let (Width(columns), Height(lines)) =
        terminal_size_of(io::stderr()).unwrap_or((Width(80), Height(24)));
    let colours = std::env::var("COLORTERM").unwrap_or_default();
    let true_colour = matches!(colours.as_str(), "truecolor" | "24bit");
    // Clearing to the right of a full line would take its last character.
    Screen { lines: lines.into(), columns: columns.saturating_sub(1).into(), true_colour }
}

/// A terminal that has gone away is no reason to lose the run's files.
fn send(codes: &str) {
    let _ = io::stderr().write_all(codes.as_bytes());
}
