//! Stops through the engine.

use std::time::Instant;

use tercet_draw::route::Wording;
use tercet_io::{Error, Input};
use tercet_route::{Costs, Options, Route};
use tercet_stops::{Matched, Source, Stops, Travel, Trips};

use super::{Report, Request};
use crate::travel::{Files, Matrix, RoadMap};
use crate::{Failure, OnProgress, Progress, Result};

/// A request whose stops are read.
pub struct Job<'a> {
    /// It takes the notes: the `file`, or else an empty stand-in.
    input: Input,
    /// That of the stops, unless they were in memory.
    file: Option<&'a Input>,
    costs_file: Option<&'a Input>,
    map: Option<RoadMap>,
    request: &'a Request,
    stops: Stops,
    trips: Trips,
    options: Options,
    started: Instant,
}

impl<'a> Job<'a> {
    /// Reads the `sheet`, and matches any other `costs` to its stops. The time limit runs from when
    /// the front end `started`.
    pub fn open(
        sheet: Source<'a>,
        costs: Travel<'a>,
        request: &'a Request,
        started: Instant,
    ) -> Result<Self> {
        let (costs_file, reading) =
            (costs.input(), request.roads.for_stops(&request.reading, &costs)?);
        let (stops, trips, matched) = Matched::read(sheet, costs, &reading)?;
        let job = Self::of(Some(sheet.input), (stops, trips), request, started)?;
        let mut job = Self { costs_file, ..job };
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
        let reading = request.roads.for_stops(&request.reading, &Travel::Own)?;
        let list = tercet_stops::read_list(csv, &reading)?;
        list.map(|list| Self::of(Some(csv), list, request, started)).transpose()
    }

    /// For stops that come from no file. Its notes are in [`Report::notes`].
    pub fn new(stops: Stops, trips: Trips, request: &'a Request, started: Instant) -> Result<Self> {
        request.roads.for_stops(&request.reading, &Travel::Own)?;
        Self::of(None, (stops, trips), request, started)
    }

    fn of(
        file: Option<&'a Input>,
        (mut stops, trips): (Stops, Trips),
        request: &'a Request,
        started: Instant,
    ) -> Result<Self> {
        let input = file.cloned().unwrap_or_else(|| Input::from_bytes("the stops", []));
        let blame = |error| Failure::Bad(error).in_file(file);
        let options = request.options(&stops).map_err(blame)?;
        let Request { roads, reading, threads, .. } = request;
        let map =
            roads.open((&input, &mut stops), |stops| request.needed(stops), reading, *threads)?;
        Ok(Self { input, file, costs_file: None, map, request, stops, trips, options, started })
    }

    /// Opens the outputs, reads any map, and searches until there is a proof, the time is up or the
    /// front end stops it.
    pub fn run(mut self, on_progress: OnProgress<'_>) -> Result<Report> {
        let others = self.costs_file.into_iter().chain(self.map.as_ref().map(|map| &map.input));
        let inputs: Vec<&Input> = [&self.input].into_iter().chain(others).collect();
        let files = Files::create(&inputs, &self.request.outputs, "tour", &self.stops)?;
        let mut navigator = None;
        if let Some(map) = self.map.take() {
            let (ready, trips) = map.read(&mut self.stops, on_progress)?;
            (navigator, self.trips, self.started) = (Some(ready), trips, Instant::now());
        }
        let (costs, route) =
            self.search(on_progress).map_err(|failure| failure.in_file(self.file))?;
        let Self { input, request, stops, .. } = self;
        if let Some(doubt) = stops.doubt_about(&route) {
            input.note(doubt);
        }
        let (revisit, is_drawn) =
            (request.allows_revisits(&stops), !request.outputs.pictures.is_empty());
        let tracks = navigator.map(|navigator| navigator.tracks(&[route.walk()], is_drawn));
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
