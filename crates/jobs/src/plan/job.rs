//! A sheet through the engine.

use std::time::Instant;

use tercet_draw::route::Wording;
use tercet_io::{Error, Input};
use tercet_plan::Options;
use tercet_stops::plan::{Problem, Sources};

use super::{Report, Request, initial};
use crate::travel::{Files, Matrix};
use crate::{Failure, OnProgress, Progress, Result};

/// A request whose inputs are read.
pub struct Job<'a> {
    /// The sheet, and then the others.
    inputs: Vec<&'a Input>,
    request: &'a Request,
    problem: Problem,
    started: Instant,
}

impl<'a> Job<'a> {
    /// Reads all of the `sources`. The time limit runs from when the front end `started`.
    pub fn open(sources: Sources<'a>, request: &'a Request, started: Instant) -> Result<Self> {
        let list = sources.vehicles.map(|list| list.input);
        let inputs =
            [sources.stops.input].into_iter().chain(sources.travel.input()).chain(list).collect();
        let problem = Problem::read(sources, &request.settings)?;
        Ok(Self { inputs, request, problem, started })
    }

    /// Opens the outputs, and searches until there is a proof, the time is up or the front end stops it.
    pub fn run(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let Self { inputs, request, problem, started } = self;
        let files = Files::create(&inputs, &request.outputs, "sol", &problem.stops)?;
        let options = Options::default().revisit(problem.revisit).seed(request.seed);
        let options = options.initial(initial::routes(&request.initial, &problem)?);
        let left = request.time_limit.saturating_sub(started.elapsed());
        let plan = tercet_plan::solve_with_progress(
            &problem.costs,
            &problem.rules,
            &options.threads(request.threads).time_limit(left),
            &mut |progress| on_progress(Progress::Plan(progress, &problem)),
        );
        if let Some(note) = plan.as_ref().ok().and_then(|plan| initial::note(plan, &problem)) {
            inputs[0].note(note);
        }
        let plan = plan.map_err(|error| failure(&error, &problem).in_file(Some(inputs[0])))?;
        let mut report = Report::new(problem, plan, None);
        let Problem { stops, costs, units, .. } = &report.problem;
        let matrix = Matrix { stops, costs, rescale: &|ticks| units.cost(ticks) };
        report.written =
            files.write(&matrix, on_progress, |kind, _, out| report.write(kind, out))?;
        Ok(report)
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
