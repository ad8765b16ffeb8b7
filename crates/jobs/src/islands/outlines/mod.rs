//! The outlines of the islands on the map, with their stats: as a file, or as arrays.
//!
//! The engine gives each outline when its island ends. They wait in a [`Spool`], so that features
//! come in the order of their labels while memory holds only one at a time.

mod flatgeobuf;
mod geojson;
mod polygons;
mod spool;

use tercet_io::OutputFile;
use tercet_islands::Labels;
use tercet_raster::geo::Crs;

pub use self::polygons::Polygons;
pub(super) use self::spool::Spool;
use super::origin::Opened;
use super::source::AnySource;
use super::stats::Stats;
use crate::{Failure, OnProgress, Progress, Result, outputs};

/// A kind of file for outlines.
#[derive(Clone, Copy)]
pub(super) enum OutlineFormat {
    GeoJson,
    FlatGeobuf,
}

/// The outlines of all islands, in the order of their labels.
pub struct OutlineArrays {
    /// The polygons of all islands.
    pub polygons: Polygons,
    /// Where the polygons of each island end.
    pub island_ends: Vec<usize>,
    /// The coordinate system.
    pub crs: Option<Crs>,
}

/// Traces each island of `raster`.
pub(super) fn trace(labels: &mut Labels<'_, AnySource<'_>>, raster: &Opened<'_>) -> Result<Spool> {
    let place = raster.georeference();
    let transform = place.and_then(|place| place.transform());
    let crs = transform.and(place).and_then(|place| place.crs());
    if transform.is_some() && crs.is_none() && raster.file().is_some() {
        raster.input.note("it has no coordinate system that the outlines can name, so assign one where you open them");
    }
    Spool::fill(labels, transform, crs)
}

pub(super) fn write_file(
    spool: &mut Spool,
    stats: &Stats,
    (file, format): (&mut OutputFile, OutlineFormat),
    on_progress: OnProgress<'_>,
) -> Result<()> {
    outputs::write_anywhere(file, on_progress, |out| match format {
        OutlineFormat::GeoJson => geojson::write(out, spool, stats),
        OutlineFormat::FlatGeobuf => flatgeobuf::write(out, spool, stats),
    })
}

pub(super) fn into_arrays(mut spool: Spool, on_progress: OnProgress<'_>) -> Result<OutlineArrays> {
    const BETWEEN_REPORTS: usize = 1 << 10;
    let (mut polygons, mut island_ends) = (Polygons::default(), Vec::new());
    for island in 0..spool.islands() {
        if island % BETWEEN_REPORTS == 0 && on_progress(Progress::Writing).is_break() {
            return Err(Failure::Cancelled);
        }
        spool.append_to(island, &mut polygons).map_err(|error| spool::failure(&error))?;
        island_ends.push(polygons.polygon_ends.len());
    }
    Ok(OutlineArrays { polygons, island_ends, crs: spool.crs })
}
