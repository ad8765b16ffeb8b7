//! A sheet through the engine.

use std::time::Instant;

use tercet_draw::plan::Answer;
use tercet_draw::route::Wording;
use tercet_io::{Error, Input};
use tercet_plan::{Options, Plan};
use tercet_stops::plan::{Problem, Sources, Timetables, Travel};

use super::Request;
use super::files::Files;
use crate::{Failure, OnProgress, Progress, Result};

/// A request whose inputs are read.
pub struct Job<'a> {
    sheet: &'a Input,
    other_inputs: Vec<&'a Input>,
    request: &'a Request,
    problem: Problem,
    started: Instant,
}

/// A plan, with all that it takes to show it.
pub struct Report {
    problem: Problem,
    plan: Plan,
    reasons: Vec<String>,
    /// Whether the files were written. A full disk must not lose the plan.
    pub written: tercet_io::Result<()>,
}

impl<'a> Job<'a> {
    /// Reads all of the `sources`. The time limit runs from when the front end `started`.
    pub fn open(sources: Sources<'a>, request: &'a Request, started: Instant) -> Result<Self> {
        let costs = if let Travel::File(costs) = sources.travel { Some(costs) } else { None };
        let other_inputs = costs.iter().chain(&sources.vehicles).map(|other| other.input).collect();
        let sheet = sources.stops.input;
        let problem = Problem::read(sources, &request.settings)?;
        Ok(Self { sheet, other_inputs, request, problem, started })
    }

    /// Opens the outputs, and searches until there is a proof, the time is up or the front end stops it.
    pub fn run(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let Self { sheet, other_inputs, request, problem, started } = self;
        let files = Files::create(sheet, &other_inputs, request, &problem.stops)?;
        let options = Options::default().revisit(problem.revisit).seed(request.seed);
        let left = request.time_limit.saturating_sub(started.elapsed());
        let plan = tercet_plan::solve_with_progress(
            &problem.costs,
            &problem.rules,
            &options.threads(request.threads).time_limit(left),
            &mut |progress| on_progress(Progress::Plan(progress, &problem)),
        );
        let plan = plan.map_err(|error| failure(&error, &problem).in_file(Some(sheet)))?;
        let reasons = Answer { problem: &problem, plan: &plan, tracks: None }.reasons();
        let mut report = Report { problem, plan, reasons, written: Ok(()) };
        report.written = files.write(report.timetables());
        Ok(report)
    }
}

impl Report {
    /// The plan for words and pictures.
    pub fn answer(&self) -> Answer<'_> {
        Answer { problem: &self.problem, plan: &self.plan, tracks: None }
    }

    /// The plan for JSON and other files.
    pub fn timetables(&self) -> Timetables<'_> {
        Timetables { problem: &self.problem, plan: &self.plan, reasons: &self.reasons }
    }
}

fn failure(error: &tercet_plan::Error, problem: &Problem) -> Failure {
    let stop = |stop| Wording::new(&problem.stops).mention(stop);
    let cause = error.describe(&stop, &|vehicle| problem.vehicle_name(vehicle));
    match error {
        tercet_plan::Error::Ways(error) => Failure::of_route(error, cause),
        tercet_plan::Error::TravelTooLong { .. } => Error::unplaced(cause)
            .hint("write inf where there is no road, or use a larger unit")
            .into(),
        _ => Error::unplaced(cause).into(),
    }
}
