//! The flags of `tercet islands`.

use std::path::{Path, PathBuf};

use tercet_io::samples::Scalar;
use tercet_islands::{Connectivity, Options, Rule, Value, Wrap};
use tercet_raster::geo::MapUnit;
use tercet_raster::{Format, Request};

use crate::args::{CommonArgs, InputArgs, whole_number};

const LAND: &str = "Which cells are land (by default, those that are not zero)";
const JOINING: &str = "What makes one island";
const OUTPUTS: &str = "Outputs";
const RASTERS: &str = "Rasters";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub(super) common: CommonArgs,

    /// Land is greater than this
    #[arg(long, value_name = "V", allow_hyphen_values = true, value_parser = comparable, help_heading = LAND)]
    above: Option<Value>,

    /// Land is less than this
    #[arg(long, value_name = "V", allow_hyphen_values = true, value_parser = comparable, help_heading = LAND)]
    below: Option<Value>,

    /// Land has one of these values
    #[arg(long, value_name = "V,…", allow_hyphen_values = true, value_parser = comparable, value_delimiter = ',', help_heading = LAND)]
    equals: Vec<Value>,

    /// The band that gives a cell its value, from 1 [default: its largest sample]
    #[arg(long, value_name = "N", value_parser = from_one, help_heading = LAND)]
    band: Option<u64>,

    /// The value that means no data, in place of the file's; nan for none
    #[arg(long, value_name = "V", allow_hyphen_values = true, value_parser = number, help_heading = LAND)]
    nodata: Option<Value>,

    /// A cell's neighbours: 4 or 8; in a volume 6, 18 or 26 [default: 8 or 26]
    #[arg(long, value_name = "N", value_parser = connectivity, help_heading = JOINING)]
    connectivity: Option<Connectivity>,

    /// Touching cells join only when their values are equal
    #[arg(long, help_heading = JOINING)]
    pub(super) by_value: bool,

    /// Opposite edges touch: x (the date line), y or xy
    #[arg(long, value_name = "AXES", value_parser = wrap, help_heading = JOINING)]
    wrap: Option<Wrap>,

    /// Smaller islands become sea, in the count and in every output
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_number, help_heading = JOINING)]
    pub(super) min_cells: u64,

    /// Write a CSV row for each island; - prints them in place of the count
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub(super) stats: Option<PathBuf>,

    /// Write each cell's island number as .npy, .tif (georeferencing kept) or .png
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub(super) labels: Option<PathBuf>,

    /// Draw the islands in colour, as .png
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub(super) draw: Option<PathBuf>,

    /// Tell in words and a small map how the count comes about
    #[arg(long, help_heading = OUTPUTS)]
    pub(super) explain: bool,

    /// puzzle, grid, netpbm, png, bmp, jpeg, tiff, asc, npy or npz [default: found from the content]
    #[arg(long, value_name = "NAME", help_heading = RASTERS)]
    format: Option<Format>,

    /// One page of a TIFF, or one map of puzzle text, from 1
    #[arg(long, value_name = "N", value_parser = from_one, help_heading = RASTERS)]
    page: Option<u64>,

    /// Take all pages of a TIFF as a volume
    #[arg(long, conflicts_with = "page", help_heading = RASTERS)]
    stack: bool,

    /// The array of an .npz that has several
    #[arg(long, value_name = "NAME", help_heading = RASTERS)]
    array: Option<String>,

    /// What map coordinates count, for areas: degrees, m, km, ft or us-ft [default: as the file says]
    #[arg(long, value_name = "UNIT", help_heading = RASTERS)]
    pub(super) map_unit: Option<MapUnit>,

    #[command(flatten)]
    pub(super) input: InputArgs,
}

impl Args {
    pub(super) fn request(&self) -> Request {
        let nodata = self.nodata.map(|nodata| match nodata {
            Value::Int(int) => Scalar::Int(int),
            Value::Float(float) => Scalar::Float(float),
        });
        let any_values = self.has_comparison() || self.by_value || nodata.is_some();
        let (format, page, stack, array) = (self.format, self.page, self.stack, self.array.clone());
        Request { format, page, stack, array, band: self.band_index(), nodata, any_values }
    }

    /// The engine's options, for a raster with this value for no data.
    pub(super) fn options(&self, nodata: Option<Value>) -> Options {
        let mut rule = Rule::default();
        rule = self.above.into_iter().fold(rule, Rule::above);
        rule = self.below.into_iter().fold(rule, Rule::below);
        rule = nodata.into_iter().fold(rule, Rule::nodata);
        rule = self.band_index().into_iter().fold(rule, Rule::band);
        if !self.equals.is_empty() {
            rule = rule.equals(self.equals.iter().copied());
        }
        let options = Options::default().rule(rule).threads(self.common.threads);
        let options = options.by_value(self.by_value).wrap(self.wrap()).min_cells(self.min_cells);
        self.connectivity.into_iter().fold(options, Options::connectivity)
    }

    pub(super) fn has_comparison(&self) -> bool {
        self.above.is_some() || self.below.is_some() || !self.equals.is_empty()
    }

    /// The band, from 0.
    pub(super) fn band_index(&self) -> Option<usize> {
        self.band.map(|band| usize::try_from(band - 1).unwrap_or(usize::MAX))
    }

    pub(super) fn wrap(&self) -> Wrap {
        self.wrap.unwrap_or_default()
    }

    pub(super) fn prints_stats(&self) -> bool {
        self.stats.as_deref() == Some(Path::new("-"))
    }

    /// The rule in words that follow "land is", for a raster of so many bands, alpha aside.
    pub(super) fn land_in_words(&self, bands: usize, nodata: Option<Value>) -> String {
        let equals: Vec<String> = self.equals.iter().map(Value::to_string).collect();
        let tests = [
            self.above.map(|value| format!("above {value}")),
            self.below.map(|value| format!("below {value}")),
            (!equals.is_empty()).then(|| equals.join(" or ")),
            (!self.has_comparison()).then(|| "not 0".to_owned()),
        ];
        let tests = tests.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let subject = match self.band {
            Some(band) => format!("whose band {band} is"),
            None if bands == 1 => "that is".to_owned(),
            None if self.has_comparison() => "whose largest band is".to_owned(),
            None => "with a band that is".to_owned(),
        };
        let nodata = nodata.map(Value::to_f64).filter(|nodata| !nodata.is_nan()).zip(nodata);
        let exception = nodata.map_or_else(String::new, |(size, nodata)| match size.abs() < 1e20 {
            true => format!(" ({nodata} means no data)"),
            false => format!(" ({size:e} means no data)"),
        });
        format!("every cell {subject} {tests}{exception}")
    }
}

fn number(text: &str) -> Result<Value, &'static str> {
    text.trim().replace('−', "-").parse().map_err(|_| "it must be a number")
}

fn comparable(text: &str) -> Result<Value, &'static str> {
    let value = number(text)?;
    if value.to_f64().is_nan() { Err("NaN is never land") } else { Ok(value) }
}

fn from_one(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("it must be a whole number from 1")
}

fn connectivity(text: &str) -> Result<Connectivity, &'static str> {
    let known = text.parse::<u32>().ok().and_then(|neighbours| neighbours.try_into().ok());
    known.ok_or("it must be 4 or 8, or for a volume 6, 18 or 26")
}

fn wrap(text: &str) -> Result<Wrap, &'static str> {
    match text.to_lowercase().as_str() {
        "x" => Ok(Wrap::X),
        "y" => Ok(Wrap::Y),
        "xy" => Ok(Wrap::Xy),
        _ => Err("it must be x, y or xy"),
    }
}
