//! The shortest route through a square array of costs, or through the stops of a file.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tercet_jobs::route::{Job, Report, Request, Visit};
use tercet_stops::{Scale, Stop};

use crate::array::{AnyArray, Array};
use crate::costs::as_table;
use crate::errors::{self, exception};
use crate::file::File;
use crate::work;

/// `Request` of `python/tercet/_route.py`.
#[derive(FromPyObject)]
pub struct Keywords {
    start: Option<GivenStop>,
    any_start: bool,
    end: Option<GivenStop>,
    round_trip: Option<bool>,
    revisit: Option<bool>,
    visit: Option<Vec<GivenStop>>,
    seconds: f64,
    seed: u64,
    threads: usize,
}

#[derive(FromPyObject)]
pub enum GivenStop {
    Number(usize),
    Text(String),
}

/// The cost and the lower bound as exact decimals, whether they meet, the order and the walk.
type Answer = (String, String, bool, Vec<usize>, Vec<usize>);

/// The answer, whether the costs are whole numbers, and the names.
type FileAnswer = (Answer, bool, Option<Vec<String>>);

#[pyfunction]
pub fn shortest_route(
    costs: &AnyArray<'_>,
    mask: Option<&AnyArray<'_>>,
    names: Option<Vec<String>>,
    keywords: Keywords,
) -> PyResult<Answer> {
    let called_at = Instant::now();
    let request = keywords.request(Stop::Index, Stop::Label);
    let (py, costs, mask) = (costs.py(), Array::new(costs)?, mask.map(Array::new).transpose()?);
    let report = work::released(py, |signals| {
        let (stops, trips) = as_table(&costs, mask.as_ref(), names.as_deref(), signals)?;
        let job = Job::new(stops, trips, &request, called_at).map_err(exception)?;
        job.run(&mut |_| signals.flow()).map_err(exception)
    })?;
    if let Some(doubt) = report.stops.doubt_about(&report.route) {
        errors::warn(py, &doubt)?;
    }
    Ok(answer(&report))
}

/// `None` for the text of a frame that is no list.
#[pyfunction]
pub fn route_of_file(file: File<'_>, keywords: Keywords) -> PyResult<Option<FileAnswer>> {
    let called_at = Instant::now();
    let (reading, is_frame) = (file.read_options()?, file.has("csv")?);
    let request = Request { reading, ..keywords.request(Stop::Number, Stop::Name) };
    let report = file.run(|input, signals| {
        let job = match is_frame {
            true => Job::open_list(input, &request, called_at)?,
            false => Some(Job::open(input, &request, called_at)?),
        };
        job.map(|job| job.run(&mut |_| signals.flow())).transpose()
    })?;
    let Some(report) = report else { return Ok(None) };
    let names = report.stops.names.as_ref().map(|names| names.iter().map(String::from).collect());
    Ok(Some((answer(&report), report.stops.scale == Scale::WHOLE, names)))
}

impl Keywords {
    /// What a number and a text mean as a stop depends on where the stops come from.
    fn request(self, number: fn(usize) -> Stop, text: fn(String) -> Stop) -> Request {
        let stop = |given| match given {
            GivenStop::Number(given) => number(given),
            GivenStop::Text(given) => text(given),
        };
        Request {
            start: self.start.map(stop),
            any_start: self.any_start,
            end: self.end.map(stop),
            round_trip: self.round_trip,
            revisit: self.revisit,
            visit: self.visit.map(|stops| Visit::Stops(stops.into_iter().map(stop).collect())),
            time_limit: Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX),
            seed: self.seed,
            threads: self.threads,
            ..Request::default()
        }
    }
}

fn answer(Report { stops, route, .. }: &Report) -> Answer {
    let [cost, bound] = [route.cost(), route.lower_bound()].map(|units| stops.scale.to_text(units));
    (cost, bound, route.is_optimal(), route.order().to_vec(), route.walk().to_vec())
}
