//! The inputs of `route`, and a route as a file.
//!
//! [`read`] finds the format from the content, and gives the same [`Stops`] for all of them.
//!
//! Internal to tercet: any release may change this crate.

mod json;
mod matrix;
mod names;
mod osrm;
mod scale;
mod sheet;
mod tsplib;
mod write;

use tercet_io::npy::Array;
use tercet_io::text::{Lines, split_words};
use tercet_io::words::{counted, grouped};
use tercet_io::{Error, Input, Result};
pub use tercet_route::{Metric, NO_ROAD};
use tercet_table::is_workbook;
use tercet_table::puzzle::RouteText;

pub use self::json::write_json_names;
pub use self::names::Names;
pub use self::scale::{CostError, CostList, Scale};
pub use self::write::{Journey, Step, cut_at_date_line};

/// The most stops of an input that gives a cost for each pair.
pub const MAX_TABLE_STOPS: usize = 20_000;

/// The most stops of any input, as in the engine.
pub const MAX_STOPS: usize = 4_000_000;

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
    /// A response of OSRM's table service.
    Osrm,
    /// TSPLIB or VRPLIB.
    Tsplib,
}

/// What a user can say about the input.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// `--format`
    pub format: Option<Format>,
    /// `--cost`: the column of an edge list, or the table of an OSRM response.
    pub cost: Option<String>,
    /// `--undirected`: each road runs both ways.
    pub undirected: bool,
}

/// The stops of an input, which count from 0, and what is known about them.
#[derive(Clone, Debug, PartialEq)]
pub struct Stops {
    /// The format that it was read as.
    pub format: Format,
    /// How many there are.
    pub count: usize,
    /// Where a route starts unless the user says otherwise.
    pub start: usize,
    /// What the file calls them.
    pub names: Option<Names>,
    /// The street of each, which need not tell it from the others; empty if unknown.
    pub streets: Vec<String>,
    /// Where they are.
    pub map: Option<Map>,
    /// What one unit of a cost stands for.
    pub scale: Scale,
    /// What the costs measure.
    pub unit: Unit,
}

/// What a trip between two stops costs, in units of [`Stops::scale`].
#[derive(Clone, Debug, PartialEq)]
pub enum Trips {
    /// Row by row, with [`NO_ROAD`] for a missing road. The diagonal means nothing.
    Matrix(Vec<u64>),
    /// One-way roads `(from, to, cost)`.
    Roads(Vec<(u32, u32, u64)>),
    /// The distances between points.
    Points(Vec<[f64; 3]>, Metric),
}

/// A position for each stop, to draw it at.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// `[x, y]` with y upwards, or `[longitude, latitude]` in degrees.
    pub positions: Vec<[f64; 2]>,
    /// Whether they are longitudes and latitudes.
    pub on_globe: bool,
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
        let (names, streets, map, unit) = (None, Vec::new(), None, Unit::Unknown);
        Self { format, count, start: 0, names, streets, map, scale, unit }
    }

    /// What to call `stop`: its name, or else its index.
    pub fn name(&self, stop: usize) -> String {
        self.names.as_ref().map_or_else(|| stop.to_string(), |names| names.get(stop).to_owned())
    }
}

/// Reads all of `input`.
pub fn read(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let is_array = Array::recognises(input)?;
    let format = match options.format {
        None if !is_array && !is_workbook(input)? => find_text_format(input)?,
        format => format,
    };
    let (stops, mut trips) = match format {
        Some(Format::Puzzle) => read_puzzle(input),
        Some(Format::Osrm) => osrm::read(input, options),
        Some(Format::Tsplib) => tsplib::read(input),
        _ if is_array => matrix::read_array(input, options),
        _ => sheet::read(input, options),
    }?;
    if let Trips::Matrix(costs) = &mut trips
        && stops.format != Format::Table
        && options.undirected
    {
        matrix::make_two_way(costs, stops.count);
    }
    if options.cost.is_some() && !matches!(stops.format, Format::Edges | Format::Osrm) {
        return Err(input.error("--cost is for an edge list or an OSRM table, and this is neither"));
    }
    Ok((stops, trips))
}

/// `None` for rows of cells.
fn find_text_format(input: &Input) -> Result<Option<Format>> {
    Ok(match () {
        () if osrm::recognises(input)? => Some(Format::Osrm),
        () if tsplib::recognises(input)? => Some(Format::Tsplib),
        () if RouteText::recognises(input)? && !is_table_of_two(input)? => Some(Format::Puzzle),
        () => None,
    })
}

/// Whether the text is two rows of two, which starts as a puzzle does but cannot be one.
fn is_table_of_two(input: &Input) -> Result<bool> {
    let (mut lines, mut rows) = (Lines::new(input)?, Vec::new());
    while rows.len() < 3 && lines.advance_to_content()? {
        rows.push(split_words(lines.text()).take(3).map(String::from).collect::<Vec<_>>());
    }
    let is_table = |top: &[String], bottom: &[String]| top[0] == bottom[1] && top[0] != "2";
    Ok(
        matches!(&rows[..], [top, bottom] if top.len() == 2 && bottom.len() == 2 && is_table(top, bottom)),
    )
}

fn read_puzzle(input: &Input) -> Result<(Stops, Trips)> {
    let mut text = RouteText::open(input)?;
    let count = check_table_size(text.planets(), |cause| text.error_at(0, cause))?;
    let mut costs = CostList::default();
    while let Some(row) = text.next_row()? {
        let pushed = row.iter().try_for_each(|time| costs.push_whole(time.unsigned_abs()));
        pushed.map_err(|error| input.error(error))?;
    }
    let (matrix, scale) = finish_matrix(input, costs, count)?;
    let stops = Stops { start: text.start() as usize, ..Stops::new(Format::Puzzle, count, scale) };
    Ok((stops, Trips::Matrix(matrix)))
}

/// `count`, if a table may have so many stops.
fn check_table_size(count: u64, error: impl FnOnce(String) -> Error) -> Result<usize> {
    if count > MAX_TABLE_STOPS as u64 {
        let (stops, limit) = (counted(count, "stop"), grouped(MAX_TABLE_STOPS));
        let error = error(format!("a table of {stops} is past the limit of {limit}"));
        return Err(error.hint("give coordinates or an edge list, which need no table"));
    }
    Ok(count as usize)
}

/// Scales the costs of a table of `count` rows.
fn finish_matrix(input: &Input, costs: CostList, count: usize) -> Result<(Vec<u64>, Scale)> {
    finish_costs(input, costs, count, |index| {
        format!("cost {} of row {}", index % count + 1, index / count + 1)
    })
}

/// Scales the costs among `stops` stops, and tells the user if that rounds them.
fn finish_costs(
    input: &Input,
    costs: CostList,
    stops: usize,
    describe: impl FnOnce(usize) -> String,
) -> Result<(Vec<u64>, Scale)> {
    let (costs, scale) = costs.finish(stops).map_err(|(index, error)| {
        let error =
            input.error(format!("{error} for {}: {}", counted(stops, "stop"), describe(index)));
        error.hint("write inf where there is no road, or use a larger unit")
    })?;
    if !scale.is_exact() {
        let decimals = counted(scale.decimals(), "decimal");
        input.note(format_args!("the costs have too many digits, and are rounded to {decimals}"));
    }
    Ok((costs, scale))
}

/// Adds `item` to a list that grows with the input.
fn push<T>(input: &Input, list: &mut Vec<T>, item: T) -> Result<()> {
    list.try_reserve(1).map_err(|_| input.no_memory())?;
    list.push(item);
    Ok(())
}

/// A table of `count` stops with no roads.
fn empty_matrix(input: &Input, count: usize) -> Result<Vec<u64>> {
    let mut matrix = Vec::new();
    matrix.try_reserve_exact(count * count).map_err(|_| input.no_memory())?;
    matrix.resize(count * count, NO_ROAD);
    Ok(matrix)
}
