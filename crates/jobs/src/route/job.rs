//! Stops through the engine.

use std::time::Instant;

use tercet_draw::route::Wording;
use tercet_io::{Error, Input};
use tercet_route::{Costs, Options, Route};
use tercet_stops::{Matched, Source, Stops, Travel, Trips};

use super::{Report, Request};
use crate::travel::{Files, Matrix};
use crate::{Failure, OnProgress, Progress, Result};

/// A request whose stops are read.
pub struct Job<'a> {
    /// It takes the notes. If the stops were in memory, it is empty and no error names it.
    input: Input,
    is_in_memory: bool,
    costs_input: Option<&'a Input>,
    request: &'a Request,
    stops: Stops,
    trips: Trips,
    options: Options,
    started: Instant,
}

impl<'a> Job<'a> {
    /// Reads all of `input`. The time limit runs from when the front end `started`.
    pub fn open(input: &'a Input, request: &'a Request, started: Instant) -> Result<Self> {
        Self::open_with(Source { input, is_frame: false }, Travel::Own, request, started)
    }

    /// Takes the names and the places from `sheet`, and matches the `costs` to them.
    pub fn open_with(
        sheet: Source<'a>,
        costs: Travel<'a>,
        request: &'a Request,
        started: Instant,
    ) -> Result<Self> {
        let costs_input = costs.input();
        let (stops, trips, matched) = Matched::read(sheet, costs, &request.reading)?;
        let job = Self::of_input(sheet.input, (stops, trips), request, started)?;
        let mut job = Self { costs_input, ..job };
        // The options are settled by now, so that none of them can name a junction.
        if let Some(matched) = matched {
            let revisit = request.allows_revisits(&job.stops);
            job.trips = matched.into_trips(sheet.input, &mut job.stops, revisit)?;
            if job.stops.junctions > 0 && request.visit.is_none() {
                job.options = job.options.visit(0..job.stops.rows());
            }
        }
        Ok(job)
    }

    /// For the CSV of a table in memory. `None` if that is no list of roads or places.
    pub fn open_list(
        csv: &'a Input,
        request: &'a Request,
        started: Instant,
    ) -> Result<Option<Self>> {
        let list = tercet_stops::read_list(csv, &request.reading)?;
        list.map(|list| Self::of_input(csv, list, request, started)).transpose()
    }

    /// For stops that come from no file. Its notes are in [`Report::notes`].
    pub fn new(stops: Stops, trips: Trips, request: &'a Request, started: Instant) -> Result<Self> {
        let (input, options) = (Input::from_bytes("the stops", []), request.options(&stops)?);
        let (is_in_memory, costs_input) = (true, None);
        Ok(Self { input, is_in_memory, costs_input, request, stops, trips, options, started })
    }

    fn of_input(
        input: &Input,
        (stops, trips): (Stops, Trips),
        request: &'a Request,
        started: Instant,
    ) -> Result<Self> {
        let job = Self::new(stops, trips, request, started);
        let job = job.map_err(|failure| failure.in_file(Some(input)))?;
        Ok(Self { input: input.clone(), is_in_memory: false, ..job })
    }

    /// Opens the outputs, and searches until there is a proof, the time is up or the front end stops it.
    pub fn run(mut self, on_progress: OnProgress<'_>) -> Result<Report> {
        let inputs: Vec<&Input> = [&self.input].into_iter().chain(self.costs_input).collect();
        let files = Files::create(&inputs, &self.request.outputs, "tour", &self.stops)?;
        let found = self.search(on_progress);
        let Self { input, is_in_memory, request, stops, .. } = self;
        let blamed = (!is_in_memory).then_some(&input);
        let (costs, route) = found.map_err(|failure| failure.in_file(blamed))?;
        if let Some(doubt) = stops.doubt_about(&route) {
            input.note(doubt);
        }
        let (revisit, tracks) = (request.allows_revisits(&stops), None);
        let mut report = Report { stops, route, tracks, written: Ok(()), input, costs, revisit };
        let matrix = Matrix { stops: &report.stops, costs: &report.costs, rescale: &|cost| cost };
        report.written =
            files.write(&matrix, on_progress, |kind, path, out| report.write(kind, path, out))?;
        Ok(report)
    }

    /// First without any huge costs, and with them on a coarser scale only if the route needs one.
    fn search(&mut self, on_progress: OnProgress<'_>) -> Result<(Costs, Route)> {
        let Self { request, stops, options, started, .. } = self;
        let mut trips = std::mem::replace(&mut self.trips, Trips::Absent);
        let with_outliers = trips.set_outliers_aside(stops.scale);
        let with_outliers =
            with_outliers.map_err(|error| Error::unplaced(error).for_lack_of_memory())?;
        // Only now are there the junctions that an earlier walk may pass.
        if let Some(initial) = &request.initial {
            *options = initial.add_to(options.clone(), stops)?;
        }
        let mut solve = |stops: &Stops, costs: &Costs| {
            let left = request.time_limit.saturating_sub(started.elapsed());
            tercet_route::solve_with_progress(
                costs,
                &options.clone().time_limit(left),
                &mut |progress| on_progress(Progress::Route(progress, stops)),
            )
        };
        let mut costs = costs_of(trips, stops)?;
        let mut route = solve(stops, &costs);
        if let Some((trips, scale)) = with_outliers
            && route != Err(tercet_route::Error::Cancelled)
            && !route.as_ref().is_ok_and(|route| stops.scale.is_below_outliers(route.cost()))
        {
            (costs, stops.scale) = (costs_of(trips, stops)?, scale);
            route = solve(stops, &costs);
        }
        Ok((costs, route.map_err(|error| failure(&error, stops))?))
    }
}

fn costs_of(trips: Trips, stops: &Stops) -> Result<Costs> {
    trips.into_costs(stops.count).map_err(|error| failure(&error, stops))
}

fn failure(error: &tercet_route::Error, stops: &Stops) -> Failure {
    Failure::of_route(error, error.describe(&|stop| Wording::new(stops).mention(stop)))
}
