//! Runs a room to its end, and stops for a frame where someone is looking.

use std::ops::ControlFlow;
use std::time::Duration;

use tercet_draw::dust::Animation;
use tercet_dust::{Room, Run};
use tercet_io::Error;

use super::files::Files;
use super::{Request, series};
use crate::{Failure, OnProgress, Progress, Result};

/// A run up to this long gets a frame for each second.
const EVERY_SECOND_UP_TO: u64 = 100;

/// In a longer run each frame is later than the one before by this fraction of the time so far.
/// Dust changes ever more slowly, and the end need not be known: a thousand seconds get under 100
/// frames, and each tenfold adds under 50.
const STRIDE_DIVISOR: u64 = 20;

/// A room of the puzzle's amounts settles within about this many seconds for each cell.
const SETTLING_SECONDS_A_CELL: u64 = 4;

const FIRST_FRAME: Duration = Duration::from_millis(700);
const LAST_FRAME: Duration = Duration::from_millis(2000);

/// Runs `room` up to second `end`, and fills the series and the animation on the way.
pub(super) fn play(
    room: Room,
    end: u64,
    request: &Request,
    files: &mut Files,
    on_progress: OnProgress<'_>,
) -> Result<Run> {
    let mut run = Run::new(room);
    let pace = Pace::new(request, run.room(), end);
    let Files { series, animation, .. } = files;
    if let Some(file) = series {
        series::begin(file, &run)?;
    }
    let name = animation.as_ref().map(|file| file.name().to_owned()).unwrap_or_default();
    let failed = |error| Error::io(&name, "write it", &error);
    let animation = animation.as_mut().map(|file| Animation::begin(&run, file));
    let mut animation = animation.transpose().map_err(failed)?;
    let mut advance = |run: Run, stop: u64, on_progress: OnProgress<'_>| {
        let mut written = Ok(());
        let run = run.advance(&request.options(stop), &mut |progress| {
            if let Some(file) = series {
                written = series::add(file, progress.totals());
            }
            if written.is_ok() {
                on_progress(pace.of(progress, stop))
            } else {
                ControlFlow::Break(())
            }
        });
        written?;
        Result::Ok(run?)
    };

    while animation.is_some() || request.watch {
        let is_clean_enough = request.until.is_some_and(|most| run.total() <= most);
        let is_last = run.seconds() == end || run.settled_at().is_some() || is_clean_enough;
        let duration = frame_duration(&run, is_last, end);
        if let Some(animation) = &mut animation {
            animation.add(&run, duration).map_err(failed)?;
        }
        if request.watch && on_progress(Progress::Frame { run: &run, duration, is_last }).is_break()
        {
            return Err(Failure::Cancelled);
        }
        if is_last {
            break;
        }
        let stop = next_frame(run.seconds(), end);
        run = advance(run, stop, on_progress)?;
    }
    run = advance(run, end, on_progress)?;
    if let Some(animation) = animation {
        animation.finish().map_err(failed)?;
    }
    Ok(run)
}

/// Tells how much of a run is done, but only where it is likely to last to its end.
pub(super) struct Pace {
    likely_end: Option<u64>,
}

impl Pace {
    pub fn new(request: &Request, room: &Room, end: u64) -> Self {
        let cells = room.rows() as u64 * room.columns() as u64;
        let ends_sooner = request.until.is_some() || end > cells * SETTLING_SECONDS_A_CELL;
        Self { likely_end: (!ends_sooner).then_some(end.max(1)) }
    }

    /// The `progress` of a stretch of the run that ends at second `stop`, as that of the whole.
    pub fn of<'a>(&self, progress: &'a tercet_dust::Progress<'a>, stop: u64) -> Progress<'a> {
        let fraction = self.likely_end.map(|end| progress.fraction() * stop as f64 / end as f64);
        Progress::Dust(progress, fraction)
    }
}

fn next_frame(second: u64, end: u64) -> u64 {
    let stride = if end <= EVERY_SECOND_UP_TO { 1 } else { 1 + second / STRIDE_DIVISOR };
    end.min(second + stride)
}

/// A short run plays slowly enough to follow each second.
fn frame_duration(run: &Run, is_last: bool, end: u64) -> Duration {
    match run.seconds() {
        _ if is_last => LAST_FRAME,
        0 => FIRST_FRAME,
        _ => Duration::from_millis((5000 / end).clamp(80, 700)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_has_few_frames() {
        let frames = |end| {
            let next = |&second: &u64| (second < end).then(|| next_frame(second, end));
            std::iter::successors(Some(0), next).count()
        };
        assert_eq!([frames(0), frames(100)], [1, 101]);
        assert!(frames(1000) < 100 && frames(1_000_000) < 250 && frames(10_u64.pow(18)) < 820);
    }
}
