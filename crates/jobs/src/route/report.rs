//! A route that is found, and its files.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use tercet_draw::route::Answer;
use tercet_io::{Input, Spelling};
use tercet_roads::Tracks;
use tercet_route::{Costs, Route};
use tercet_stops::{Journey, Stops};

use crate::travel::Kind;

/// A route, with all that it takes to show it.
pub struct Report {
    /// The names, positions and unit.
    pub stops: Stops,
    /// The route and its bound.
    pub route: Route,
    /// The ways on a map, if the costs are from one.
    pub tracks: Option<Tracks>,
    /// Whether the files were written. A full disk must not lose the route.
    pub written: tercet_io::Result<()>,
    pub(super) input: Input,
    pub(super) costs: Costs,
    pub(super) revisit: bool,
}

impl Report {
    /// The route for words and pictures.
    pub fn answer(&self) -> Answer<'_> {
        Answer {
            stops: &self.stops,
            costs: &self.costs,
            route: &self.route,
            revisit: self.revisit,
            tracks: self.tracks.as_ref(),
        }
    }

    /// The route as one JSON object.
    pub fn json(&self) -> impl Serialize {
        self.journey().json()
    }

    /// The notes of a job whose stops were in memory, so that the front end has no input to ask.
    pub fn notes(&self, spelling: Spelling) -> Vec<String> {
        self.input.notes(spelling)
    }

    pub(super) fn write(&self, kind: Kind, path: &Path, out: &mut dyn Write) -> io::Result<()> {
        let map = || self.stops.map.as_ref().expect("checked when the file was created");
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match kind {
            Kind::Csv => self.journey().write_csv(out),
            Kind::Json => self.journey().write_json(out),
            Kind::GeoJson => self.journey().write_geojson(out, map()),
            Kind::Gpx => self.journey().write_gpx(out, map()),
            Kind::Benchmark => self.journey().write_tour(out, &name),
            Kind::Svg => self.answer().write_svg(out),
            Kind::Html => self.answer().write_html(out),
        }
    }

    fn journey(&self) -> Journey<'_> {
        Journey::new(&self.stops, &self.costs, &self.route, self.tracks.as_ref())
    }
}
