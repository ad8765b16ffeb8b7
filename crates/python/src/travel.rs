//! What a route and a plan share: their inputs, their stops by name, a map, and their files.

use std::path::PathBuf;

use pyo3::prelude::*;
use tercet_io::{Input, TextOptions, choose};
use tercet_jobs::travel::{Outputs, Roads};
use tercet_roads::{Mode, Tracks};
use tercet_stops::{ReadOptions, Source, Stop, Stops, Travel};

use crate::costs::Arrays;
use crate::errors;
use crate::file::{File, Origin};
use crate::work::{self, Signals};

/// `Inputs` of `python/tercet/_travel.py`. The costs are a file or `arrays`.
#[derive(FromPyObject)]
pub(crate) struct Inputs<'py> {
    pub sheet: Option<File<'py>>,
    costs: Option<File<'py>>,
    arrays: Option<Arrays<'py>>,
    fleet: Option<File<'py>>,
}

/// The same, open.
pub(crate) struct Opened<'a> {
    pub sheet: Option<Source<'a>>,
    pub travel: Travel<'a>,
    pub fleet: Option<Source<'a>>,
    /// For those that no input takes.
    pub notes: &'a mut Vec<String>,
}

impl Inputs<'_> {
    /// Runs `job` on them without the GIL. Their notes become warnings, even if it fails.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Opened<'_>, &mut Signals) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let arrays = self.arrays.as_ref().map(Arrays::borrow).transpose()?;
        let tables = [
            Table::new(&self.sheet, |given| given.for_sheet(self.costs.is_some()))?,
            Table::new(&self.costs, TextOptions::for_second_file)?,
            Table::new(&self.fleet, |given| given.for_second_file().for_sheet(true))?,
        ];
        let (outcome, notes) = work::released(py, |signals| {
            let [sheet, costs, fleet] = tables.map(|table| table.map(Table::open).transpose());
            let (inputs, mut notes) = ([sheet?, costs?, fleet?], Vec::new());
            let [sheet, costs, fleet] = inputs.each_ref().map(|opened| {
                opened.as_ref().map(|(input, is_frame)| Source { input, is_frame: *is_frame })
            });
            let travel = match arrays.map(|arrays| arrays.read(signals, &mut notes)).transpose()? {
                Some((stops, trips)) => Travel::Table(Box::new(stops), trips),
                None => costs.map_or(Travel::Own, Travel::File),
            };
            let outcome = job(Opened { sheet, travel, fleet, notes: &mut notes }, signals);
            let opened = inputs.iter().flatten();
            notes.extend(opened.flat_map(|(input, _)| input.notes(errors::as_keywords)));
            Ok((outcome, notes))
        })?;
        notes.iter().try_for_each(|note| errors::warn(py, note))?;
        outcome
    }
}

/// One of the inputs, before it is opened.
struct Table(Origin, TextOptions);

impl Table {
    /// A path takes its `share` of what is said of the text. A frame has its own.
    fn new(
        file: &Option<File<'_>>,
        share: impl Fn(&TextOptions) -> TextOptions,
    ) -> PyResult<Option<Self>> {
        let Some(file) = file else { return Ok(None) };
        let given = file.text_options()?;
        Ok(Some(Self(file.origin()?, if file.has("csv")? { given } else { share(&given) })))
    }

    /// Also whether it is a frame.
    fn open(self) -> PyResult<(Input, bool)> {
        let is_frame = matches!(self.0, Origin::Memory(..));
        Ok((self.0.open()?.with_text_options(self.1), is_frame))
    }
}

/// `Extras` of `python/tercet/_travel.py`.
#[derive(Default, FromPyObject)]
pub(crate) struct Extras {
    roads: Option<PathBuf>,
    by: Option<String>,
    /// What a map's costs are to measure, where no sheet says so.
    cost: Option<String>,
    out: Vec<PathBuf>,
    draw: Vec<PathBuf>,
    matrix: Option<PathBuf>,
    keep_columns: bool,
}

impl Extras {
    /// Their parts of a request, with what is said of how to read the `sheet`.
    pub fn with(self, sheet: Option<&File<'_>>) -> PyResult<(ReadOptions, Roads, Outputs)> {
        let Self { roads: map, by, cost, out: answers, draw: pictures, matrix, keep_columns } =
            self;
        let mode = |name: String| {
            choose(Mode::NAMES, &name).map_err(|cause| errors::bad_word("by", &name, cause))
        };
        let reading = sheet.map(File::read_options).transpose()?.unwrap_or_default();
        let reading = ReadOptions { cost: reading.cost.or(cost), keep_columns, ..reading };
        let roads = Roads { map, by: by.map(mode).transpose()? };
        Ok((reading, roads, Outputs { answers, pictures, matrix }))
    }
}

/// `Stop` of `python/tercet/_stops.py`.
#[derive(FromPyObject)]
pub(crate) enum GivenStop {
    Number(usize),
    Text(String),
    /// The row that it had in an earlier answer, and any name.
    Earlier(usize, Option<String>),
}

impl GivenStop {
    /// Python has looked up the stops of arrays already, but not those of a sheet.
    pub fn stop(self, is_in_sheet: bool) -> Stop {
        match self {
            Self::Number(number) if is_in_sheet => Stop::Number(number),
            Self::Text(name) if is_in_sheet => Stop::Name(name),
            Self::Number(row) | Self::Earlier(row, None) => Stop::Index(row),
            Self::Text(name) => Stop::Label(name),
            Self::Earlier(row, Some(name)) => Stop::Earlier(row, name),
        }
    }
}

/// `(x, y)` or `(longitude, latitude)` along a walk.
pub(crate) type Line = Vec<(f64, f64)>;

/// The line through the rows of `walk`, along the roads if there is a map. `None` without positions.
pub(crate) fn line(stops: &Stops, tracks: Option<&Tracks>, walk: &[usize]) -> Option<Line> {
    let map = stops.map.as_ref()?;
    let mut line = tracks.map(|tracks| tracks.line(walk)).unwrap_or_default();
    if line.is_empty() {
        line.extend(walk.iter().filter_map(|&stop| map.positions.get(stop)));
    }
    Some(line.into_iter().map(Into::into).collect())
}
