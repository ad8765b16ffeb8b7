//! Runs a room to its end, and stops for a frame where someone is looking.

use std::ops::ControlFlow;
use std::time::Duration;

use tercet_draw::dust::Animation;
use tercet_dust::{Room, Run};
use tercet_io::OutputFile;

use super::Job;
use super::files::Files;
use super::meter::Meter;
use super::series::Series;
use super::watch::Watch;
use crate::failure::Failure;
use crate::interrupt;

/// A run up to this long gets a frame for each second.
const EVERY_SECOND_UP_TO: u64 = 100;

/// In a longer run each frame is later than the one before by this fraction of the time so far.
/// Dust changes ever more slowly, and the end need not be known: a thousand seconds get under 100
/// frames, and each tenfold adds under 50.
const STRIDE_DIVISOR: u64 = 20;

const FIRST_FRAME: Duration = Duration::from_millis(700);
const LAST_FRAME: Duration = Duration::from_millis(2000);

pub fn play(job: &Job<'_>, room: Room, files: &mut Files) -> Result<Run, Failure> {
    let mut run = Run::new(room);
    let mut series = files.series.as_mut().map(|file| Series::begin(file, &run)).transpose()?;
    let mut film = files.animation.as_mut().map(|file| Film::begin(file, &run)).transpose()?;
    let mut watch = job.args.watch.then(|| Watch::begin(&run));
    let meter = watch.is_none().then(|| Meter::of_run(job, run.room()));
    while film.is_some() || watch.is_some() {
        let is_clean_enough = job.args.until.is_some_and(|most| run.total() <= most);
        let is_last = run.seconds() == job.seconds || run.settled_at().is_some() || is_clean_enough;
        let duration = frame_duration(&run, is_last, job.seconds);
        film.iter_mut().try_for_each(|film| film.add(&run, duration))?;
        watch.iter_mut().try_for_each(|watch| watch.show(&run, duration))?;
        if is_last {
            break;
        }
        let stop = next_frame(run.seconds(), job.seconds);
        run = advance(job, run, stop, meter.as_ref(), series.as_mut())?;
    }
    watch.map(Watch::finish).transpose()?;
    run = advance(job, run, job.seconds, meter.as_ref(), series.as_mut())?;
    drop(meter);
    film.map(Film::finish).transpose()?;
    // `--until` alone names no last second to fill the series up to.
    let has_an_end = job.args.until.is_none() || job.args.seconds.is_some();
    series.filter(|_| has_an_end).map(|series| series.finish(&run)).transpose()?;
    Ok(run)
}

fn advance(
    job: &Job<'_>,
    run: Run,
    stop: u64,
    meter: Option<&Meter>,
    mut series: Option<&mut Series<'_>>,
) -> Result<Run, Failure> {
    let mut written = Ok(());
    let run = run.advance(&job.options().seconds(stop), &mut |progress| {
        meter.inspect(|meter| meter.show(progress, stop));
        written = series.as_mut().map_or(Ok(()), |series| series.add(progress.totals()));
        if written.is_ok() { interrupt::flow() } else { ControlFlow::Break(()) }
    });
    written?;
    run.map_err(|error| job.failure(error))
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

/// An animation, and the name of its file for errors.
struct Film<'a> {
    name: String,
    animation: Animation<&'a mut OutputFile>,
}

impl<'a> Film<'a> {
    fn begin(file: &'a mut OutputFile, run: &Run) -> Result<Self, Failure> {
        let name = file.name().to_owned();
        let animation =
            Animation::begin(run, file).map_err(|error| write_failure(&name, &error))?;
        Ok(Self { name, animation })
    }

    fn add(&mut self, run: &Run, duration: Duration) -> Result<(), Failure> {
        self.animation.add(run, duration).map_err(|error| write_failure(&self.name, &error))
    }

    fn finish(self) -> Result<(), Failure> {
        self.animation.finish().map(drop).map_err(|error| write_failure(&self.name, &error))
    }
}

fn write_failure(name: &str, error: &std::io::Error) -> Failure {
    tercet_io::Error::io(name, "write it", error).into()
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
