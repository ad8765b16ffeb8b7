//! The shortest route through the stops of a sheet, or of arrays.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tercet_jobs::route::{Initial, Job, Report, Request, Visit};
use tercet_stops::{Scale, Travel};

use crate::errors::{self, exception};
use crate::progress::Listener;
use crate::travel::{Extras, GivenStop, Inputs, Line, Opened, line};

/// `Request` of `python/tercet/_route.py`.
#[derive(FromPyObject)]
pub(crate) struct Keywords {
    start: Option<GivenStop>,
    any_start: bool,
    end: Option<GivenStop>,
    round_trip: Option<bool>,
    revisit: Option<bool>,
    visit: Option<Vec<GivenStop>>,
    /// The stops, and whether they are a walk.
    initial: Option<(Vec<GivenStop>, bool)>,
    seconds: f64,
    seed: u64,
    threads: usize,
    extras: Option<Extras>,
}

/// The cost and the lower bound as exact decimals, whether they meet, the order and the walk.
type Found = (String, String, bool, Vec<usize>, Vec<usize>);

/// That, whether the costs are whole numbers, a sheet's names, the line, and on a map the JSON.
type Answer = (Found, bool, Option<Vec<String>>, Option<Line>, Option<String>);

/// `None` if the sheet `may_be_table`, and is no list of roads or places.
#[pyfunction]
pub(crate) fn shortest_route(
    py: Python<'_>,
    inputs: Inputs<'_>,
    keywords: Keywords,
    on_progress: Option<Py<PyAny>>,
    may_be_table: bool,
) -> PyResult<Option<Answer>> {
    let called_at = Instant::now();
    let (request, mut listener) = (keywords.request(&inputs)?, Listener::new(on_progress));
    inputs.run(py, |Opened { sheet, travel, notes, .. }, signals| {
        let job = match (sheet, travel) {
            (Some(sheet), _) if may_be_table => Job::open_list(sheet.input, &request, called_at),
            (Some(sheet), travel) => Job::open(sheet, travel, &request, called_at).map(Some),
            (None, Travel::Table(stops, trips)) => {
                Job::new(*stops, trips, &request, called_at).map(Some)
            }
            (None, _) => return Err(errors::bad_input("there are no stops to visit")),
        };
        let Some(job) = job.map_err(exception)? else { return Ok(None) };
        let report = job.run(&mut |progress| listener.flow(progress, signals));
        let report = report.map_err(|failure| listener.exception(failure))?;
        if sheet.is_none() {
            notes.extend(report.notes(errors::as_keywords));
        }
        answer(&report, sheet.is_some()).map(Some)
    })
}

impl Keywords {
    fn request(self, inputs: &Inputs<'_>) -> PyResult<Request> {
        let stop = |given: GivenStop| given.stop(inputs.sheet.is_some());
        let stops = |given: Vec<GivenStop>| given.into_iter().map(stop).collect();
        let (reading, roads, outputs) =
            self.extras.unwrap_or_default().with(inputs.sheet.as_ref())?;
        Ok(Request {
            reading,
            start: self.start.map(stop),
            any_start: self.any_start,
            end: self.end.map(stop),
            round_trip: self.round_trip,
            revisit: self.revisit,
            visit: self.visit.map(stops).map(Visit::Stops),
            initial: self.initial.map(|(given, is_walk)| Initial { stops: stops(given), is_walk }),
            time_limit: Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX),
            seed: self.seed,
            threads: self.threads,
            roads,
            outputs,
        })
    }
}

fn answer(report: &Report, with_names: bool) -> PyResult<Answer> {
    let Report { stops, route, tracks, written, .. } = report;
    written.clone().map_err(exception)?;
    let [cost, bound] = [route.cost(), route.lower_bound()].map(|units| stops.scale.to_text(units));
    let found = (cost, bound, route.is_optimal(), route.order().to_vec(), route.walk().to_vec());
    let names = stops.names.as_ref().filter(|_| with_names);
    let names = names.map(|names| names.iter().map(String::from).collect());
    let mut json = None;
    if tracks.is_some() {
        tercet_io::write_json(json.insert(Vec::new()), &report.json())?;
    }
    let json = json.map(String::from_utf8).transpose()?;
    Ok((
        found,
        stops.scale == Scale::WHOLE,
        names,
        line(stops, tracks.as_ref(), route.walk()),
        json,
    ))
}
