//! The flags of `tercet islands`.

use std::path::{Path, PathBuf};

use tercet_io::choose;
use tercet_islands::{Connectivity, Value, Wrap};
use tercet_jobs::islands::{Group, Land, Measuring, Request, Settings, Side};
use tercet_raster::geo::MapUnit;
use tercet_raster::{Format, Unit};

use crate::args::{CommonArgs, TextArgs, one_of, whole_number};
use crate::failure::Failure;

const LAND: &str = "Which cells are land (by default, those that are not zero)";
const JOINING: &str = "What makes one island";
const STEPS: &str = "Cleaning, in this order, for the count and for every output";
const MEASURES: &str = "More columns of the stats and the outlines";
const OUTPUTS: &str = "Outputs";
const RASTERS: &str = "Rasters";
const EXAMPLES: &str = "\
Examples:
  tercet islands heights.tif --below 400 --measure all --outlines lakes.geojson
  tercet islands cover.tif --by-value --sieve 10 --outlines patches.fgb
  tercet islands images/ --above otsu --fill-holes --split --measure all --stats nuclei.csv
  tercet islands mask.nii.gz --measure size --stats lesions.csv --draw lesions.png --overlay";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    pub(super) common: CommonArgs,

    /// Files or folders; - or nothing is standard input. Several share one table of stats, and {} in
    /// the name of any other output stands for the stem of each
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Land is greater than this; otsu finds a threshold for each file
    #[arg(long, value_name = "V", allow_hyphen_values = true, value_parser = limit, help_heading = LAND)]
    above: Option<Limit>,

    /// Land is less than this; otsu takes the cells that --above otsu leaves
    #[arg(long, value_name = "V", allow_hyphen_values = true, value_parser = limit, help_heading = LAND)]
    below: Option<Limit>,

    /// Land has one of these values
    #[arg(long, value_name = "V,…", allow_hyphen_values = true, value_parser = comparable, value_delimiter = ',', help_heading = LAND)]
    equals: Vec<Value>,

    /// The band or channel that gives a cell its value, from 1 [default: its largest sample]
    #[arg(long, value_name = "N", value_parser = from_one, help_heading = LAND)]
    band: Option<u64>,

    /// The value that means no data, in place of the file's; nan for none
    #[arg(long, value_name = "V", allow_hyphen_values = true, value_parser = number, help_heading = LAND)]
    nodata: Option<Value>,

    /// A cell's neighbours: 4 or 8; in a volume 6, 18 or 26 [default: 8 or 26]
    #[arg(long, value_name = "N", value_parser = connectivity, help_heading = JOINING)]
    connectivity: Option<Connectivity>,

    /// Touching cells join only when their values are equal, in every band
    #[arg(long, help_heading = JOINING)]
    by_value: bool,

    /// Opposite edges touch: x (the date line), y or xy
    #[arg(long, value_name = "AXES", value_parser = wrap, help_heading = JOINING)]
    wrap: Option<Wrap>,

    /// Sea that land encloses becomes land
    #[arg(long, help_heading = STEPS)]
    fill_holes: bool,

    /// With --by-value: a patch of fewer cells takes the value of its largest neighbour
    #[arg(long, value_name = "N", value_parser = whole_number, help_heading = STEPS)]
    sieve: Option<u64>,

    /// Cut islands at their necks, such as nuclei that touch
    #[arg(long, help_heading = STEPS)]
    split: bool,

    /// Smaller islands become sea
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_number, help_heading = STEPS)]
    min_cells: u64,

    /// Larger islands become sea
    #[arg(long, value_name = "N", value_parser = whole_number, help_heading = STEPS)]
    max_cells: Option<u64>,

    /// Islands on an edge that does not wrap become sea
    #[arg(long, help_heading = STEPS)]
    clear_edge: bool,

    /// All but the N largest islands become sea
    #[arg(long, value_name = "N", value_parser = whole_number, help_heading = STEPS)]
    largest: Option<u64>,

    /// Write a CSV row for each island; - prints them in place of the count
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    stats: Option<PathBuf>,

    /// Write each cell's island number as .npy or .png, or with place and cell size as .tif or .nii[.gz]
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    labels: Option<PathBuf>,

    /// Write each island's polygons and stats as .geojson or .fgb
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    outlines: Option<PathBuf>,

    /// Write the cleaned raster in its own type and place, as .tif, .nii[.gz], .npy, .png, .asc or .csv
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    out: Option<PathBuf>,

    /// Draw the islands in colour, as .png
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    draw: Option<PathBuf>,

    /// With --draw: outline and number the islands over the input's own picture
    #[arg(long, help_heading = OUTPUTS)]
    overlay: bool,

    /// Tell in words and a small map how the count comes about
    #[arg(long, help_heading = OUTPUTS)]
    explain: bool,

    /// Groups of columns to add
    #[arg(long, value_name = "GROUP,…", value_delimiter = ',', value_parser = one_of(Group::NAMES, about), help_heading = MEASURES)]
    measure: Vec<Group>,

    /// Measure the values of this raster, which must lie on the same grid [default: the input]
    #[arg(long, value_name = "FILE", help_heading = MEASURES)]
    pub(super) values: Option<PathBuf>,

    /// Measure the values of this band, from 1
    #[arg(long, value_name = "N", value_parser = from_one, help_heading = MEASURES)]
    values_band: Option<u64>,

    /// The size of a cell, for sizes, --split and the files that are written [default: as the file says]
    #[arg(long, value_name = "X,Y[,Z]", value_delimiter = ',', value_parser = cell_size, help_heading = MEASURES)]
    cell_size: Vec<f64>,

    /// The unit of length of --cell-size; without that, the one to turn the file's sizes into: km
    /// gives km², and cm gives ml
    #[arg(long, value_name = "NAME", help_heading = MEASURES)]
    unit: Option<Unit>,

    /// puzzle, grid, netpbm, png, bmp, jpeg, tiff, asc, xyz, npy, npz or nifti [default: found from the content]
    #[arg(long, value_name = "NAME", value_parser = |name: &str| choose(Format::NAMES, name), help_heading = RASTERS)]
    format: Option<Format>,

    /// One page of a TIFF, or one map of puzzle text, from 1
    #[arg(long, value_name = "N", value_parser = from_one, help_heading = RASTERS)]
    page: Option<u64>,

    /// Take all pages or slices of a TIFF as a volume
    #[arg(long, conflicts_with = "page", help_heading = RASTERS)]
    stack: bool,

    /// One time point of an ImageJ, OME or NIfTI file, from 1
    #[arg(long, value_name = "N", value_parser = from_one, conflicts_with = "page", help_heading = RASTERS)]
    frame: Option<u64>,

    /// The array of an .npz that has several
    #[arg(long, value_name = "NAME", help_heading = RASTERS)]
    array: Option<String>,

    /// Empty columns and rows around a grid of text: keep them as sea, or skip them [default: skip, but --wrap asks]
    #[arg(long, value_name = "WHAT", value_parser = |name: &str| choose(tercet_raster::Request::EMPTY_SIDES, name), help_heading = RASTERS)]
    empty_sides: Option<bool>,

    /// What map coordinates count, for areas: degrees, m, km, ft or us-ft [default: as the file says]
    #[arg(long, value_name = "UNIT", help_heading = RASTERS)]
    map_unit: Option<MapUnit>,

    #[command(flatten)]
    pub(super) text: TextArgs,
}

#[derive(Clone, Copy)]
enum Limit {
    At(Value),
    Otsu,
}

impl Limit {
    fn value(self) -> Option<Value> {
        if let Self::At(value) = self { Some(value) } else { None }
    }
}

impl Args {
    pub(super) fn request(&self) -> Result<Request, Failure> {
        let otsu = match (self.above, self.below) {
            (Some(Limit::Otsu), Some(Limit::Otsu)) => {
                return Err(Failure::bad(
                    "no cell is both --above otsu and --below otsu; give one of them",
                ));
            }
            (Some(Limit::Otsu), _) => Some(Side::Above),
            (_, Some(Limit::Otsu)) => Some(Side::Below),
            _ => None,
        };
        let land = Land {
            above: self.above.and_then(Limit::value),
            below: self.below.and_then(Limit::value),
            otsu,
            equals: (!self.equals.is_empty()).then(|| self.equals.clone()),
            nodata: self.nodata,
            band: self.band.map(from_zero),
        };
        let Self { connectivity, by_value, min_cells, format, page, stack, frame, .. } = *self;
        let (wrap, threads, array) =
            (self.wrap.unwrap_or_default(), self.common.threads, self.array.clone());
        let Self { fill_holes, split, max_cells, clear_edge, largest, .. } = *self;
        let sieve = self.sieve.unwrap_or(0);
        Ok(Request {
            settings: Settings {
                land,
                connectivity,
                by_value,
                wrap,
                fill_holes,
                sieve,
                split,
                min_cells,
                max_cells,
                clear_edge,
                largest,
                threads,
            },
            measuring: Measuring {
                groups: self.measure.clone(),
                cell_size: (!self.cell_size.is_empty()).then(|| self.cell_size.clone()),
                unit: self.unit.clone(),
                values_band: self.values_band.map(from_zero),
            },
            reading: tercet_raster::Request {
                format,
                page,
                stack,
                frame,
                array,
                keeps_empty_sides: self.empty_sides,
                ..Default::default()
            },
            map_unit: self.map_unit,
            measure: self.prints_stats(),
            explain: self.explain,
            stats_file: self.stats.clone().filter(|_| !self.prints_stats()),
            labels_file: self.labels.clone(),
            picture_file: self.draw.clone(),
            overlay: self.overlay,
            cleaned_file: self.out.clone(),
            outlines_file: self.outlines.clone(),
            ..Request::default()
        })
    }

    pub(super) fn has_otsu(&self) -> bool {
        [self.above, self.below].iter().any(|limit| matches!(limit, Some(Limit::Otsu)))
    }

    pub(super) fn prints_stats(&self) -> bool {
        self.stats.as_deref() == Some(Path::new("-"))
    }
}

fn number(text: &str) -> Result<Value, &'static str> {
    text.trim().replace('−', "-").parse().map_err(|_| "it must be a number")
}

fn comparable(text: &str) -> Result<Value, &'static str> {
    let value = number(text)?;
    if value.to_f64().is_nan() { Err("NaN is never land") } else { Ok(value) }
}

fn limit(text: &str) -> Result<Limit, &'static str> {
    if text.trim().eq_ignore_ascii_case("otsu") {
        return Ok(Limit::Otsu);
    }
    number(text).map_err(|_| "it must be a number, or otsu")?;
    comparable(text).map(Limit::At)
}

fn from_one(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("it must be a whole number from 1")
}

fn from_zero(band: u64) -> usize {
    usize::try_from(band - 1).unwrap_or(usize::MAX)
}

fn cell_size(text: &str) -> Result<f64, &'static str> {
    Measuring::check_cell_size(number(text)?.to_f64())
}

fn about(group: Group) -> Option<&'static str> {
    Some(match group {
        Group::Edge => "Whether an island touches the raster's edge, or cells with no data",
        Group::Size => "Area and boundary, or volume, in the file's unit of length",
        Group::Shape => {
            "Axes; in a grid also eccentricity, orientation, circularity, solidity and Feret diameter"
        }
        Group::Values => {
            "The count, least, greatest, mean, deviation and sum of the values under it"
        }
        Group::All => "Each of these",
    })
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
