//! A sheet through the engine.

use std::time::Instant;

use tercet_draw::route::Wording;
use tercet_io::{Error, Input};
use tercet_plan::Options;
use tercet_stops::plan::{Draft, Problem, Settings, Sources};
use tercet_stops::{Stops, Trips};

use super::{Report, Request, initial};
use crate::travel::{Files, Matrix, RoadMap};
use crate::{Failure, OnProgress, Progress, Result};

/// A request whose inputs are read, all but a map.
pub struct Job<'a> {
    /// The sheet, and then the costs and the vehicles.
    inputs: Vec<&'a Input>,
    map: Option<RoadMap>,
    request: &'a Request,
    draft: Draft<'a>,
    trips: Trips,
    started: Instant,
}

impl<'a> Job<'a> {
    /// Reads all of the `sources`. The time limit runs from when the front end `started`.
    pub fn open(sources: Sources<'a>, request: &'a Request, started: Instant) -> Result<Self> {
        let Request { settings, roads, threads, .. } = request;
        let (sheet, list) = (sources.stops.input, sources.vehicles.map(|list| list.input));
        let inputs = [sheet].into_iter().chain(sources.travel.input()).chain(list).collect();
        let reading = roads.for_stops(&settings.reading, &sources.travel)?;
        let (mut draft, trips) = Draft::read(sources, &Settings { reading, ..settings.clone() })?;
        let all = |stops: &Stops| Ok((0..stops.count).collect());
        let map = roads.open((sheet, &mut draft.stops), all, &settings.reading, *threads)?;
        if map.is_some() {
            draft.check()?;
        }
        Ok(Self { inputs, map, request, draft, trips, started })
    }

    /// Opens the outputs, reads any map, and searches until there is a proof, the time is up or the
    /// front end stops it.
    pub fn run(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let Self { inputs, map, request, mut draft, mut trips, mut started } = self;
        let all: Vec<&Input> =
            inputs.iter().copied().chain(map.as_ref().map(|map| &map.input)).collect();
        let files = Files::create(&all, &request.outputs, "sol", &draft.stops)?;
        let mut navigator = None;
        if let Some(map) = map {
            let (ready, on_roads) = map.read(&mut draft.stops, on_progress)?;
            (navigator, trips, started) = (Some(ready), on_roads, Instant::now());
        }
        let problem = draft.finish(trips)?;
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
        let is_drawn = !request.outputs.pictures.is_empty();
        let tracks = navigator.map(|navigator| navigator.tracks(&problem.walks(&plan), is_drawn));
        let mut report = Report::new(problem, plan, tracks);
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
