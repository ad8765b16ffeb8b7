//! All rasters of an input: the one of most formats, or each map of puzzle text.

use tercet_io::{Error, Input, OutputFile, counted, message};
use tercet_raster::{Format, Request as Reading};

use super::cell::CellSize;
use super::cleaned::Cleaner;
use super::files::{Files, Uncommitted};
use super::measures::{Groups, Scale, ValuesRaster};
use super::origin::{Feed, Opened, Origin};
use super::survey::{Findings, Task};
use super::{Group, Request, Stats};
use crate::{OnProgress, Result, outputs};

/// A request whose input and outputs are open.
pub struct Job<'a> {
    input: &'a Input,
    request: &'a Request,
    rasters: Feed<'a>,
    beside: Beside<'a>,
    stats_file: Option<OutputFile>,
    files: Files,
}

/// What is read beside the engine's own feed.
struct Beside<'a> {
    edge: Option<Feed<'a>>,
    values: Option<Feed<'a>>,
    has_own_values: bool,
    cleaned: Option<Feed<'a>>,
}

/// What was found in an input.
pub struct Report {
    /// An entry for each raster.
    pub maps: Vec<Findings>,
    /// The islands of all of them, if they were to be measured.
    pub stats: Option<Stats>,
}

impl<'a> Job<'a> {
    /// Opens the outputs, and reads as much of `raster` as tells its size. `values` is a second
    /// raster, for the group of that name to measure in place of the first.
    pub fn open(
        raster: Origin<'a>,
        values: Option<Origin<'a>>,
        request: &'a Request,
    ) -> Result<Self> {
        let input = raster.input;
        request.check()?;
        let (files, stats_file) = Files::create(input, request)?;
        let rasters = Feed::open(raster, request.reading())?;
        let beside = Beside::open(raster, values, request)?;
        let is_read = |path: &&std::path::PathBuf| {
            rasters.reads(path) || beside.values.as_ref().is_some_and(|values| values.reads(path))
        };
        if let Some(path) = request.paths().into_iter().flatten().find(is_read) {
            let cause = "this output would replace a file that is read with the input";
            return Err(Error::new(&path.display().to_string(), cause)
                .hint("give the output another name")
                .into());
        }
        if let Some(file) = &stats_file
            && !["", "csv", "txt"].contains(&file.extension().as_str())
        {
            input.note(format_args!(
                "its stats go to {} as CSV, whatever that name says",
                file.name()
            ));
        }
        if request.has_files() {
            // Wait for the end of a pipe while Ctrl-C still acts at once.
            input.size()?;
            values.map(|values| values.input.size()).transpose()?;
        }
        Ok(Self { input, request, rasters, beside, stats_file, files })
    }

    /// Surveys each raster, and writes the files.
    pub fn run(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let (report, files) = self.run_uncommitted(on_progress)?;
        outputs::commit(files, on_progress)?;
        Ok(report)
    }

    /// The same, but the files have yet to take their names.
    pub(super) fn run_uncommitted(
        self,
        on_progress: OnProgress<'_>,
    ) -> Result<(Report, Uncommitted)> {
        let Self { input, request, mut rasters, mut beside, mut stats_file, mut files } = self;
        let (mut maps, mut tables) = (Vec::new(), Vec::new());
        while let Some(raster) = rasters.next_raster()? {
            let files = if maps.is_empty() { &mut files } else { &mut Files::default() };
            let found = beside.task(raster, request)?.run(files, on_progress);
            let (findings, stats) = found.map_err(|failure| failure.in_file(Some(input)))?;
            maps.push(findings);
            tables.extend(stats);
        }
        if request.has_images() && maps.is_empty() {
            return Err(input.error("there is no map to label or draw").into());
        } else if request.has_images() && maps.len() > 1 {
            let maps = counted(maps.len(), "map");
            input.note(message!("the image shows the first of {}; {page} picks another", maps));
        }
        let stats = request.has_stats().then(|| Stats::of_maps(tables)).transpose()?;
        if let (Some(file), Some(stats)) = (&mut stats_file, &stats) {
            outputs::write(file, on_progress, |out| {
                stats.write_csv(out, request.settings.threads)
            })?;
        }
        Ok((Report { maps, stats }, files.into_array(stats_file)))
    }
}

impl<'a> Beside<'a> {
    fn open(raster: Origin<'a>, values: Option<Origin<'a>>, request: &Request) -> Result<Self> {
        let (measuring, reading) = (&request.measuring, request.reading());
        let again = |band| Feed::open(raster, Reading { band, ..reading.clone() });
        let cleaned =
            (request.clean || request.cleaned_file.is_some()).then(|| again(None)).transpose()?;
        let mut beside =
            Self { edge: None, values: None, has_own_values: values.is_none(), cleaned };
        if !request.has_stats() {
            if values.is_some() {
                raster
                    .input
                    .note(message!("{values} has no effect but on the stats and the outlines"));
            } else if measuring.is_asked() {
                raster
                    .input
                    .note(message!("{measure} has no effect but on the stats and the outlines"));
            } else if measuring.cell_size.is_some()
                && !request.settings.split
                && !request.has_images()
            {
                raster.input.note(message!(
                    "{cell_size} has no effect but on {split=true} and the outputs"
                ));
            }
            return Ok(beside);
        }
        beside.edge = measuring.has(Group::Edge).then(|| again(reading.band)).transpose()?;
        beside.values = match values {
            Some(values) => Some(Feed::open(values, reading_of_values(values, raster, request)?)?),
            None => measuring
                .has(Group::Values)
                .then(|| again(measuring.values_band.or(reading.band)))
                .transpose()?,
        };
        Ok(beside)
    }

    fn task(&mut self, mut raster: Opened<'a>, request: &'a Request) -> Result<Task<'a>> {
        let is_read_again = request.settings.land.otsu.is_some()
            || request.overlay
            || self.edge.is_some()
            || self.cleaned.is_some()
            || self.values.is_some() && self.has_own_values;
        let is_held = is_read_again && raster.hold()?;
        // The next raster of a feed, or the one that is `held` if that is the same.
        let next =
            |feed: Option<&mut Feed<'a>>, held: Option<&Opened<'a>>| {
                let again = feed.map(Feed::next_beside).transpose()?;
                Result::Ok(again.map(|again| {
                    held.filter(|held| held.band == again.band).cloned().unwrap_or(again)
                }))
            };
        // Only the first raster is written.
        let cleaned = next(self.cleaned.take().as_mut(), is_held.then_some(&raster))?;
        let cleaner = cleaned.map(|again| Cleaner::new(again, raster.band)).transpose()?;
        if is_held && let Some(grey) = raster.as_grey()? {
            raster = grey;
        }
        let held = is_held.then_some(&raster);
        let values = next(self.values.as_mut(), held.filter(|_| self.has_own_values))?;
        let cell = CellSize::new(&raster, request)?;
        let has = |group| request.has_stats() && request.measuring.has(group);
        let groups = Groups {
            edge: next(self.edge.as_mut(), held)?,
            size: has(Group::Size).then(|| Scale::new(&raster, &cell, request)).transpose()?,
            has_shape: has(Group::Shape),
            values: values
                .map(|values| ValuesRaster::new(values, &raster, self.has_own_values))
                .transpose()?,
        };
        Ok(Task { request, raster, cell, groups, cleaner })
    }
}

/// A second raster is read as its own file says. But its pages are a volume if the first is one, and
/// a page or a frame that was picked is picked here too, unless there is only one to hold for all.
fn reading_of_values(values: Origin<'_>, raster: Origin<'_>, request: &Request) -> Result<Reading> {
    let Reading { page, frame, keeps_empty_sides, .. } = request.reading;
    let band = request.measuring.values_band;
    let mut own = Reading { band, keeps_empty_sides, any_values: true, ..Reading::default() };
    if values.array.is_some() {
        return Ok(own);
    }
    let first_of = |origin, reading| Feed::open(origin, reading)?.next_raster();
    if Format::of(values.input)? == Format::Tiff {
        let first = first_of(raster, request.reading())?;
        own.stack = first.is_some_and(|first| first.shape().depth.is_some());
    }
    own.page = page.filter(|_| first_of(values, Reading { page: Some(2), ..own.clone() }).is_ok());
    own.frame =
        frame.filter(|_| first_of(values, Reading { frame: Some(2), ..own.clone() }).is_ok());
    Ok(own)
}
