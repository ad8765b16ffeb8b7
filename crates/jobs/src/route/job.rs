//! Stops through the engine.

use std::time::Instant;

use serde::Serialize;
use tercet_draw::route::{Answer, Wording};
use tercet_io::{Error, Input};
use tercet_route::{Costs, Options, Route};
use tercet_stops::{Proof, Scale, Stops, Trips};

use super::Request;
use super::files::Files;
use crate::{Failure, OnProgress, Progress, Result};

/// A request whose stops are read.
pub struct Job<'a> {
    input: Option<&'a Input>,
    request: &'a Request,
    stops: Stops,
    costs: Costs,
    /// All trips on a coarser scale, if `costs` leave out some huge ones.
    with_outliers: Option<(Trips, Scale)>,
    options: Options,
    started: Instant,
}

/// A route, with all that it takes to show it.
pub struct Report {
    /// The names, positions and unit.
    pub stops: Stops,
    /// The route and its bound.
    pub route: Route,
    /// Whether the files were written. A full disk must not lose the route.
    pub written: tercet_io::Result<()>,
    costs: Costs,
    revisit: bool,
}

impl<'a> Job<'a> {
    /// Reads all of `input`. The time limit runs from when the front end `started`.
    pub fn open(input: &'a Input, request: &'a Request, started: Instant) -> Result<Self> {
        Self::of_input(input, tercet_stops::read(input, &request.reading)?, request, started)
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

    fn of_input(
        input: &'a Input,
        (stops, trips): (Stops, Trips),
        request: &'a Request,
        started: Instant,
    ) -> Result<Self> {
        let job = Self::new(stops, trips, request, started);
        Ok(Self { input: Some(input), ..job.map_err(|failure| failure.in_file(Some(input)))? })
    }

    /// For costs that come from no file. It writes none either.
    pub fn new(
        stops: Stops,
        mut trips: Trips,
        request: &'a Request,
        started: Instant,
    ) -> Result<Self> {
        let options = request.options(&stops)?;
        let with_outliers = trips.set_outliers_aside(stops.scale);
        let with_outliers =
            with_outliers.map_err(|error| Error::unplaced(error).for_lack_of_memory())?;
        let costs = costs_of(trips, &stops)?;
        Ok(Self { input: None, request, stops, costs, with_outliers, options, started })
    }

    /// Opens the outputs, and searches until there is a proof, the time is up or the front end stops it.
    pub fn run(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let Self { input, request, mut stops, mut costs, with_outliers, options, started } = self;
        let files = input.map(|input| Files::create(input, request, &stops)).transpose()?;
        let mut solve = |stops: &Stops, costs: &Costs| {
            let left = request.time_limit.saturating_sub(started.elapsed());
            tercet_route::solve_with_progress(
                costs,
                &options.clone().time_limit(left),
                &mut |progress| on_progress(Progress::Route(progress, stops)),
            )
        };
        let mut route = solve(&stops, &costs);
        if let Some((trips, scale)) = with_outliers
            && route != Err(tercet_route::Error::Cancelled)
            && !route.as_ref().is_ok_and(|route| stops.scale.is_below_outliers(route.cost()))
        {
            (costs, stops.scale) = (costs_of(trips, &stops)?, scale);
            route = solve(&stops, &costs);
        }
        let route = route.map_err(|error| failure(&error, &stops).in_file(input))?;
        if let (Some(input), Some(doubt)) = (input, stops.doubt_about(&route)) {
            input.note(doubt);
        }
        let revisit = request.allows_revisits(&stops);
        let mut report = Report { stops, route, written: Ok(()), costs, revisit };
        if let Some(files) = files {
            report.written = files.write(&report.answer());
        }
        Ok(report)
    }
}

impl Report {
    /// The route for words and pictures.
    pub fn answer(&self) -> Answer<'_> {
        Answer {
            stops: &self.stops,
            costs: &self.costs,
            route: &self.route,
            revisit: self.revisit,
            tracks: None,
        }
    }

    /// The route as one JSON object.
    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            proof: Proof,
            order: &'a [usize],
            walk: &'a [usize],
            #[serde(skip_serializing_if = "Option::is_none")]
            names: Option<Vec<&'a str>>,
        }
        let Self { stops, route, .. } = self;
        let proof = Proof::new(stops.scale, route.cost(), route.lower_bound());
        let names = stops.names.as_ref().map(|names| names.iter().collect());
        Json { proof, order: route.order(), walk: route.walk(), names }
    }
}

fn costs_of(trips: Trips, stops: &Stops) -> Result<Costs> {
    trips.into_costs(stops.count).map_err(|error| failure(&error, stops))
}

fn failure(error: &tercet_route::Error, stops: &Stops) -> Failure {
    Failure::of_route(error, error.describe(&|stop| Wording::new(stops).mention(stop)))
}
