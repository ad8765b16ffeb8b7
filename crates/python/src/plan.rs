//! A plan for a sheet of stops.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tercet_io::{Input, TextOptions, choose};
use tercet_jobs::plan::{Job, Report, Request};
use tercet_jobs::travel::Outputs;
use tercet_stops::Stop;
use tercet_stops::plan::{
    CostUnit, Settings, Source, Sources, Travel, parse_capacity, parse_speed,
};

use crate::array::{AnyArray, Array};
use crate::costs::as_table;
use crate::errors::{self, exception};
use crate::file::{File, Origin};
use crate::route::GivenStop;
use crate::work;

/// `Request` of `python/tercet/_plan.py`.
#[derive(FromPyObject)]
pub struct Keywords<'py> {
    costs: Option<File<'py>>,
    table: Option<AnyArray<'py>>,
    mask: Option<AnyArray<'py>>,
    names: Option<Vec<String>>,
    fleet: Option<File<'py>>,
    vehicles: Option<usize>,
    depot: Option<GivenStop>,
    open: bool,
    revisit: Option<bool>,
    seconds: f64,
    seed: u64,
    threads: usize,
    out: Option<PathBuf>,
    draw: Option<PathBuf>,
    explain: bool,
}

/// The command's JSON, its timetables, its list of the stops left out, and its explanation.
type Answer = (String, String, Option<String>, Option<String>);

#[pyfunction]
pub fn plan_routes(py: Python<'_>, file: File<'_>, keywords: Keywords<'_>) -> PyResult<Answer> {
    let called_at = Instant::now();
    let (request, explain) = (keywords.request(&file)?, keywords.explain);
    let table = keywords.table.as_ref().map(Array::new).transpose()?;
    let mask = keywords.mask.as_ref().map(Array::new).transpose()?;
    let names = keywords.names.as_deref();
    let tables = [
        Some(Table::new(&file, |given| given.for_sheet(keywords.costs.is_some()))?),
        keywords
            .costs
            .as_ref()
            .map(|costs| Table::new(costs, TextOptions::for_second_file))
            .transpose()?,
        keywords
            .fleet
            .as_ref()
            .map(|fleet| Table::new(fleet, |given| given.for_second_file().for_sheet(true)))
            .transpose()?,
    ];
    let (outcome, notes) = work::released(py, |signals| {
        let [sheet, costs, fleet] = tables.map(|table| table.map(Table::open).transpose());
        let inputs = [sheet?, costs?, fleet?];
        let [sheet, costs, vehicles] = inputs.each_ref().map(|opened| {
            opened.as_ref().map(|(input, is_frame)| Source { input, is_frame: *is_frame })
        });
        let travel = match &table {
            Some(table) => {
                let (stops, trips) = as_table(table, mask.as_ref(), names, signals)?;
                Travel::Table(Box::new(stops), trips)
            }
            None => costs.map_or(Travel::Own, Travel::File),
        };
        let sources = Sources { stops: sheet.expect("there is always a sheet"), travel, vehicles };
        let outcome = Job::open(sources, &request, called_at)
            .and_then(|job| job.run(&mut |_| signals.flow()))
            .map_err(exception)
            .and_then(|report| answer(&report, explain));
        let notes = inputs.iter().flatten().flat_map(|(input, _)| input.notes(errors::as_keywords));
        Ok((outcome, notes.collect::<Vec<_>>()))
    })?;
    file.warn(&notes)?;
    outcome
}

/// One of the inputs, before it is opened.
struct Table(Origin, TextOptions);

impl Table {
    /// A path takes its `share` of what is said of the text. A frame has its own.
    fn new(file: &File<'_>, share: impl Fn(&TextOptions) -> TextOptions) -> PyResult<Self> {
        let given = file.text_options()?;
        Ok(Self(file.origin()?, if file.has("csv")? { given } else { share(&given) }))
    }

    /// Also whether it is a frame.
    fn open(self) -> PyResult<(Input, bool)> {
        let is_frame = matches!(self.0, Origin::Memory(..));
        Ok((self.0.open()?.with_text_options(self.1), is_frame))
    }
}

impl Keywords<'_> {
    fn request(&self, file: &File<'_>) -> PyResult<Request> {
        let settings = Settings {
            reading: file.read_options()?,
            vehicles: self.vehicles,
            capacity: file.parse("capacity", parse_capacity)?,
            depot: self.depot.as_ref().map(|depot| match depot {
                GivenStop::Number(number) => Stop::Number(*number),
                GivenStop::Text(name) => Stop::Name(name.clone()),
            }),
            open: self.open,
            revisit: self.revisit,
            speed: file.parse("speed", parse_speed)?,
            unit: file.parse("unit", |name| choose(CostUnit::NAMES, name))?,
        };
        Ok(Request {
            settings,
            initial: Vec::new(),
            time_limit: Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX),
            seed: self.seed,
            threads: self.threads,
            outputs: Outputs {
                answers: Vec::from_iter(self.out.clone()),
                pictures: Vec::from_iter(self.draw.clone()),
                matrix: None,
            },
            ..Request::default()
        })
    }
}

fn answer(report: &Report, explain: bool) -> PyResult<Answer> {
    report.written.clone().map_err(exception)?;
    let (answer, mut json) = (report.answer(), Vec::new());
    report.timetables().write_json(&mut json)?;
    let explanation = explain.then(|| answer.explanation());
    Ok((String::from_utf8(json)?, answer.timetables(), answer.omissions(), explanation))
}
