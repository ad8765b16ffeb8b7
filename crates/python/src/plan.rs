//! A plan for a sheet of stops.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tercet_io::choose;
use tercet_jobs::plan::{Initial, Job, Report, Request};
use tercet_stops::plan::{CostUnit, Settings, Sources, parse_capacity, parse_speed};

use crate::errors::{self, exception};
use crate::file::File;
use crate::progress::Listener;
use crate::travel::{Extras, GivenStop, Inputs, Line, Opened, line};

/// `Request` of `python/tercet/_plan.py`.
#[derive(FromPyObject)]
pub(crate) struct Keywords {
    vehicles: Option<usize>,
    depot: Option<GivenStop>,
    open: bool,
    revisit: Option<bool>,
    /// For each route, any name of its vehicle, and its stops.
    initial: Vec<(Option<String>, Vec<GivenStop>)>,
    seconds: f64,
    seed: u64,
    threads: usize,
    extras: Option<Extras>,
    explain: bool,
}

/// The command's JSON, its timetables, its list of the stops left out, its explanation, and the line
/// of each route.
type Answer = (String, String, Option<String>, Option<String>, Vec<Option<Line>>);

#[pyfunction]
pub(crate) fn plan_routes(
    py: Python<'_>,
    inputs: Inputs<'_>,
    keywords: Keywords,
    on_progress: Option<Py<PyAny>>,
) -> PyResult<Answer> {
    let (called_at, explain) = (Instant::now(), keywords.explain);
    let file = inputs.sheet.as_ref().ok_or_else(|| errors::bad_input("there are no stops"))?;
    let (request, mut listener) = (keywords.request(file)?, Listener::new(on_progress));
    inputs.run(py, |Opened { sheet, travel, fleet, .. }, signals| {
        let sources = Sources { stops: sheet.expect("checked above"), travel, vehicles: fleet };
        let job = Job::open(sources, &request, called_at).map_err(exception)?;
        let report = job.run(&mut |progress| listener.flow(progress, signals));
        answer(&report.map_err(|failure| listener.exception(failure))?, explain)
    })
}

impl Keywords {
    fn request(self, file: &File<'_>) -> PyResult<Request> {
        let stop = |given: GivenStop| given.stop(true);
        let (reading, roads, outputs) = self.extras.unwrap_or_default().with(Some(file))?;
        let settings = Settings {
            reading,
            vehicles: self.vehicles,
            capacity: file.parse("capacity", parse_capacity)?,
            depot: self.depot.map(stop),
            open: self.open,
            revisit: self.revisit,
            speed: file.parse("speed", parse_speed)?,
            unit: file.parse("unit", |name| choose(CostUnit::NAMES, name))?,
        };
        let route = |(vehicle, stops): (_, Vec<GivenStop>)| Initial {
            vehicle,
            stops: stops.into_iter().map(stop).collect(),
        };
        Ok(Request {
            settings,
            initial: self.initial.into_iter().map(route).collect(),
            time_limit: Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX),
            seed: self.seed,
            threads: self.threads,
            roads,
            outputs,
        })
    }
}

fn answer(report: &Report, explain: bool) -> PyResult<Answer> {
    report.written.clone().map_err(exception)?;
    let (answer, mut json) = (report.answer(), Vec::new());
    report.timetables().write_json(&mut json)?;
    let explanation = explain.then(|| answer.explanation());
    let walks = answer.plan.routes().iter().map(|route| answer.problem.walk(route));
    let lines = walks.map(|walk| line(&answer.problem.stops, answer.tracks, &walk)).collect();
    Ok((String::from_utf8(json)?, answer.timetables(), answer.omissions(), explanation, lines))
}
