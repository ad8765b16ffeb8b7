//! What every reader gives.

use serde::Serialize;
use tercet_io::{Choices, quoted};
use tercet_route::{Costs, Metric};

use crate::written::WrittenRules;
use crate::{Details, Names, Scale};

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A line `planets start` and a square of times.
    Puzzle,
    /// A square table, with or without names.
    Table,
    /// A road in each row: `from,to,cost`.
    Edges,
    /// A place on the globe in each row: `name,lat,lon`.
    Places,
    /// A point on a plane in each row: `name,x,y`.
    Points,
    /// A response of OSRM's table service, or of openrouteservice.
    Osrm,
    /// A response of Google's Distance Matrix API or Routes API.
    Google,
    /// A response of Valhalla's `sources_to_targets`.
    Valhalla,
    /// Any JSON: a response, GeoJSON, records, or an array of rows.
    Json,
    /// The points of GeoJSON.
    GeoJson,
    /// The waypoints of GPX.
    Gpx,
    /// The placemarks of KML or KMZ.
    Kml,
    /// TSPLIB or VRPLIB.
    Tsplib,
}

impl Format {
    /// What a user may call each.
    pub const NAMES: Choices<Self> = &[
        (Self::Puzzle, &["puzzle"]),
        (Self::Table, &["table", "matrix", "npy"]),
        (Self::Edges, &["edges"]),
        (Self::Places, &["places"]),
        (Self::Points, &["points"]),
        (Self::Osrm, &["osrm", "openrouteservice", "ors"]),
        (Self::Google, &["google"]),
        (Self::Valhalla, &["valhalla"]),
        (Self::Json, &["json", "jsonl", "ndjson"]),
        (Self::GeoJson, &["geojson"]),
        (Self::Gpx, &["gpx"]),
        (Self::Kml, &["kml", "kmz"]),
        (Self::Tsplib, &["tsplib", "vrplib"]),
    ];
}

/// The stops of an input, which count from 0, and what is known about them.
#[derive(Clone, Debug, PartialEq)]
pub struct Stops {
    /// The format that it was read as.
    pub format: Format,
    /// How many there are.
    pub count: usize,
    /// So many of the last are only in the costs, and not in the sheet. They have no position.
    pub junctions: usize,
    /// Where a route starts unless the user says otherwise.
    pub start: usize,
    /// What the file calls them.
    pub names: Option<Names>,
    /// What else picks each of them.
    pub ids: Option<Names>,
    /// The rows that were left out for lack of a position.
    pub unplaced: Names,
    /// The street of each, which need not tell it from the others; empty if unknown.
    pub streets: Vec<String>,
    /// Where they are.
    pub map: Option<Map>,
    /// Where they are on the roads, in rising order of stops, if the costs are from a map.
    pub placed: Option<Vec<Placement>>,
    /// The sheet's other columns.
    pub details: Details,
    /// What one unit of a cost stands for.
    pub scale: Scale,
    /// What the costs measure.
    pub unit: Unit,
    /// Their rules, if they were read for a plan.
    pub rules: Option<WrittenRules>,
}

/// What a trip between two stops costs, in units of [`Stops::scale`].
#[derive(Clone, Debug, PartialEq)]
pub enum Trips {
    /// Row by row, with [`NO_ROAD`](crate::NO_ROAD) for a missing road. The diagonal means nothing.
    Matrix(Vec<u64>),
    /// One-way roads `(from, to, cost)`.
    Roads(Vec<(u32, u32, u64)>),
    /// The distances between points.
    Points(Vec<[f64; 3]>, Metric),
    /// Unknown: the stops are from a sheet, and some or all have no position.
    Absent,
}

impl Trips {
    /// The costs between `count` stops, as the engines take them.
    pub fn into_costs(self, count: usize) -> Result<Costs, tercet_route::Error> {
        match self {
            Self::Matrix(matrix) => Costs::matrix(count, matrix),
            Self::Roads(roads) => {
                let roads =
                    roads.into_iter().map(|(from, to, cost)| (from as usize, to as usize, cost));
                Costs::roads(count, roads)
            }
            Self::Points(points, metric) => Costs::points(points, metric),
            Self::Absent => Costs::roads(count, []),
        }
    }
}

/// A position for each stop, to draw it at.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// `[x, y]` with y upwards, or `[longitude, latitude]` in degrees.
    pub positions: Vec<[f64; 2]>,
    /// Whether they are longitudes and latitudes.
    pub on_globe: bool,
}

impl Map {
    /// The position of `stop`, with a longitude of at most 180°.
    pub fn position(&self, stop: usize) -> [f64; 2] {
        match self.positions[stop] {
            [x, y] if self.on_globe && x.abs() > 180.0 => [x - 360_f64.copysign(x), y],
            position => position,
        }
    }
}

/// Where a stop is on a road.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Placement {
    /// Which stop.
    pub stop: usize,
    /// The latitude of that place.
    pub lat: f64,
    /// Its longitude.
    pub lon: f64,
    /// How far it is from the stop, to a tenth.
    pub metres: f64,
    /// The name of the road, which may be empty.
    pub street: String,
}

/// What costs measure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The input does not say.
    Unknown,
    /// Seconds, written as `h:mm:ss`.
    Clock,
    /// A unit such as `s`, `m` or `km`.
    Named(String),
}

impl Stops {
    /// Stops of which nothing more is known.
    pub fn new(format: Format, count: usize, scale: Scale) -> Self {
        Self {
            format,
            count,
            junctions: 0,
            start: 0,
            names: None,
            ids: None,
            unplaced: Names::default(),
            streets: Vec::new(),
            map: None,
            placed: None,
            details: Details::default(),
            scale,
            unit: Unit::Unknown,
            rules: None,
        }
    }

    /// How many are rows of the sheet, and no junctions.
    pub fn rows(&self) -> usize {
        self.count - self.junctions
    }

    /// Where `stop` is on the roads, if it was put on a map.
    pub fn placement(&self, stop: usize) -> Option<&Placement> {
        let placed = self.placed.as_ref()?;
        Some(&placed[placed.binary_search_by_key(&stop, |place| place.stop).ok()?])
    }

    /// A `walk` without its junctions, so that all that is left can be drawn.
    pub fn without_junctions(&self, walk: &[usize]) -> Vec<usize> {
        walk.iter().copied().filter(|&stop| stop < self.rows()).collect()
    }

    /// `stop` in a message: its name in quotes, or else `stop 3`.
    pub fn mention(&self, stop: usize) -> String {
        self.names.as_ref().map_or_else(|| self.label(stop), |names| quoted(names.get(stop)))
    }

    /// Its name, or else `stop 3`.
    pub(crate) fn label(&self, stop: usize) -> String {
        if self.names.is_some() { self.name(stop) } else { format!("stop {stop}") }
    }

    /// What to call `stop`: its name, or else its index.
    pub fn name(&self, stop: usize) -> String {
        self.names.as_ref().map_or_else(|| stop.to_string(), |names| names.get(stop).to_owned())
    }
}
