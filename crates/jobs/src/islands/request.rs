//! What can be asked about islands.

use std::path::PathBuf;

use tercet_io::samples::Scalar;
use tercet_islands::{Connectivity, Options, Value, Wrap};
use tercet_raster::geo::MapUnit;

use super::Land;

/// What makes an island, in a file or in an array. The engine's [`Options`] say what each means.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the names are the engine's")]
pub struct Settings {
    pub land: Land,
    pub connectivity: Option<Connectivity>,
    pub by_value: bool,
    pub wrap: Wrap,
    pub min_cells: u64,
    pub threads: usize,
}

/// How to read a raster's file, and what to make of it. Its count is always found.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// What makes an island.
    pub settings: Settings,
    /// Which raster of the file to read. What it says of values follows from the settings.
    pub reading: tercet_raster::Request,
    /// What map coordinates count, in place of what the file says.
    pub map_unit: Option<MapUnit>,
    /// Whether to report the stats.
    pub measure: bool,
    /// Whether to report each cell's label, all in memory.
    pub label: bool,
    /// Whether to report in words how the count comes about.
    pub explain: bool,
    /// Where to write the stats.
    pub stats_file: Option<PathBuf>,
    /// Where to write the labels.
    pub labels_file: Option<PathBuf>,
    /// Where to draw the islands.
    pub picture_file: Option<PathBuf>,
}

impl Settings {
    /// The same for the engine.
    pub fn options(&self) -> Options {
        let options = Options::default().rule(self.land.rule()).threads(self.threads);
        let options = options.by_value(self.by_value).wrap(self.wrap).min_cells(self.min_cells);
        match self.connectivity {
            Some(connectivity) => options.connectivity(connectivity),
            None => options,
        }
    }

    /// Whether more is asked of a value than that it is not zero.
    pub fn values_matter(&self) -> bool {
        self.land.has_comparison() || self.by_value || self.land.nodata.is_some()
    }
}

impl Request {
    /// Whether the job writes any file.
    pub fn has_files(&self) -> bool {
        self.stats_file.is_some() || self.has_images()
    }

    pub(super) fn has_images(&self) -> bool {
        self.labels_file.is_some() || self.picture_file.is_some()
    }

    pub(super) fn has_stats(&self) -> bool {
        self.measure || self.stats_file.is_some()
    }

    /// The part that the readers need.
    pub(super) fn reading(&self) -> tercet_raster::Request {
        let Land { band, nodata, .. } = self.settings.land;
        let nodata = nodata.map(|nodata| match nodata {
            Value::Int(int) => Scalar::Int(int),
            Value::Float(float) => Scalar::Float(float),
        });
        let any_values = self.settings.values_matter();
        let wraps = [Wrap::X, Wrap::Y].map(|axis| [axis, Wrap::Xy].contains(&self.settings.wrap));
        tercet_raster::Request { band, nodata, any_values, wraps, ..self.reading.clone() }
    }
}
