//! One raster through the engine, to all that the request asks for.

use tercet_draw::islands::{Joining, Map, Sketch};
use tercet_io::samples::{Samples, zeroed};
use tercet_io::{Error, Input, OutputFile, message};
use tercet_islands::{Labels, Summary, Survey, Wrap};
use tercet_raster::geo::CellArea;
use tercet_raster::labels::{LabelFormat, LabelImage};
use tercet_raster::{Raster, Shape};

use super::source::{RasterSource, nodata_of};
use super::stats::{Area, Stats};
use super::{Request, Settings};
use crate::{Failure, OnProgress, Progress, Result};

/// What was found in one raster.
pub struct Findings {
    /// The count, and the raster's size.
    pub summary: Summary,
    /// How the count comes about, if that was asked.
    pub explanation: Option<String>,
    /// Each cell's label, if that was asked.
    pub labels: Option<LabelArray>,
}

/// Labels, row by row, in a type whose signed twin holds them too.
pub enum LabelArray {
    /// Of fewer than 2³¹ islands.
    Narrow(Vec<u32>),
    /// Of more.
    Wide(Vec<u64>),
}

/// The files that show one raster.
#[derive(Default)]
pub(super) struct Images {
    pub labels: Option<(OutputFile, LabelFormat)>,
    pub picture: Option<OutputFile>,
}

pub(super) fn run(
    input: &Input,
    request: &Request,
    raster: &Raster,
    images: &mut Images,
    on_progress: OnProgress<'_>,
) -> Result<(Findings, Option<Stats>)> {
    let Shape { width, height, depth, bands, alpha } = raster.shape;
    if let Some((file, format)) = &images.labels {
        // All that can be refused before the work is done.
        let height = height.unwrap_or(1);
        check_format(
            file,
            *format,
            &LabelImage { width, height, depth, count: 0, georeference: None },
        )?;
    }
    let mut settings = request.settings.clone();
    settings.land.nodata = nodata_of(raster);
    let (options, area) = match cell_area(input, request, raster)? {
        Some(CellArea::ByRow(areas)) => (settings.options().row_weights(areas), Some(Area::Weight)),
        other => (settings.options(), other.map(Area::Cells)),
    };
    if let Some(place) = &raster.georeference
        && place.spans_the_globe([width, height.unwrap_or(0)], request.map_unit)
        && !matches!(settings.wrap, Wrap::X | Wrap::Xy)
    {
        input.note(message!(
            "it goes round the globe; {wrap=x} joins the islands that its edges cut"
        ));
    }
    let source = RasterSource::new(input, raster, &settings);
    let options = source.adapted(options);
    let mut on_progress = |progress: &_| on_progress(Progress::Islands(progress));
    let survey = Survey::new(&source, &options).on_progress(&mut on_progress);
    let failed = |error| match error {
        tercet_islands::Error::OutOfMemory if request.has_stats() => {
            let hint = message!("{min_cells} makes the table of islands smaller");
            input.error(error).for_lack_of_memory().hint(hint).into()
        }
        error => Failure::from(error),
    };

    let paints = request.explain || images.labels.is_some() || images.picture.is_some();
    let needs_measures = request.explain || request.has_stats();
    let (mut sketch, mut array) = (None, None);
    let (summary, measures) = if paints || request.label {
        let labels = if needs_measures { survey.label_and_measure() } else { survey.label() };
        let mut labels = labels.map_err(failed)?;
        if paints {
            sketch = paint(&mut labels, request, raster, images)?;
        }
        if request.label {
            array = Some(label_array(&mut labels, input)?);
        }
        (*labels.summary(), labels.take_measures())
    } else if needs_measures {
        let measures = survey.measure().map_err(failed)?;
        (*measures.summary(), Some(measures))
    } else {
        (survey.count().map_err(failed)?, None)
    };

    let Settings { ref land, by_value, wrap, min_cells, .. } = settings;
    let land = || land.in_words(bands - usize::from(alpha.is_some()));
    if source.is_more_than_a_mask() {
        input.note(message!("it has more than two values, and land is {}; to change that, give {above}, {below} or {equals}", land()));
    }
    let explanation = sketch.zip(measures.as_ref()).map(|(sketch, measures)| {
        let joining = Joining { by_value, wrap, min_cells };
        format!(
            "Land is {}.\n{}",
            land(),
            sketch.explain(measures, joining, &|value| source.stored(value))
        )
    });
    let transform = raster.georeference.as_ref().and_then(|place| place.transform());
    let stats = measures.filter(|_| request.has_stats()).map(|measures| {
        let mut columns = measures.into_columns();
        for value in &mut columns.value {
            *value = source.stored(*value);
        }
        Stats::new(columns, depth.is_some(), by_value, area, transform)
    });
    Ok((Findings { summary, explanation, labels: array }, stats.transpose()?))
}

/// The area of a cell, if the stats are to have areas.
fn cell_area(input: &Input, request: &Request, raster: &Raster) -> Result<Option<CellArea>> {
    let Shape { width, height, depth, .. } = raster.shape;
    if let Some(place) = &raster.georeference
        && request.has_stats()
        && depth.is_none()
    {
        return Ok(place.cell_area(input, [width, height.unwrap_or(0)], request.map_unit)?);
    }
    if request.map_unit.is_some() {
        input.note(message!("{map_unit} has no effect but on the stats of a georeferenced grid"));
    }
    Ok(None)
}

/// Makes the second pass, which writes the images and sketches the map for the explanation.
fn paint(
    labels: &mut Labels<'_, RasterSource<'_>>,
    request: &Request,
    raster: &Raster,
    images: &mut Images,
) -> Result<Option<Sketch>> {
    let summary = *labels.summary();
    let name = images.labels.as_ref().map(|(file, _)| file.name().to_owned()).unwrap_or_default();
    let failed = |error| Failure::from(Error::io(&name, "write it", &error));
    let mut writer = None;
    if let Some((file, format)) = &mut images.labels {
        let image = LabelImage {
            width: summary.width(),
            height: summary.height(),
            depth: summary.depth(),
            count: summary.count(),
            georeference: raster.georeference.as_ref(),
        };
        check_format(file, *format, &image)?;
        writer = Some(format.start(file, image, request.settings.threads).map_err(failed)?);
    }
    let mut map = images.picture.is_some().then(|| Map::new(&summary));
    let mut sketch = request.explain.then(|| Sketch::new(&summary));
    let mut write = |rows: Samples<'_>| match &mut writer {
        Some(writer) => writer.write(rows).map_err(failed),
        None => Ok(()),
    };
    if summary.count() > u32::MAX.into() && map.is_none() && sketch.is_none() {
        labels.for_each_band(|_, rows: &[u64]| write(rows.into()))?;
    } else {
        labels.for_each_band(|first, rows: &[u32]| {
            if let Some(map) = &mut map {
                map.add_rows(first, rows);
            }
            if let Some(sketch) = &mut sketch {
                sketch.add_rows(first, rows);
            }
            write(rows.into())
        })?;
    }
    if let Some(writer) = writer {
        writer.finish().map_err(failed)?;
    }
    if let (Some(map), Some(file)) = (map, &mut images.picture) {
        file.write_with(|file| map.write_png(file))?;
    }
    Ok(sketch)
}

fn label_array(labels: &mut Labels<'_, RasterSource<'_>>, input: &Input) -> Result<LabelArray> {
    let summary = *labels.summary();
    let cells = summary.cells() as usize;
    let no_memory =
        |_| input.error("there is not enough memory for its labels").for_lack_of_memory();
    if summary.count() <= i32::MAX as u64 {
        let mut image = zeroed(cells).map_err(no_memory)?;
        labels.write_into(&mut image)?;
        Ok(LabelArray::Narrow(image))
    } else {
        let mut image = zeroed(cells).map_err(no_memory)?;
        labels.write_into(&mut image)?;
        Ok(LabelArray::Wide(image))
    }
}

fn check_format(file: &OutputFile, format: LabelFormat, image: &LabelImage<'_>) -> Result<()> {
    let hint =
        if format == LabelFormat::Png { "name a .tif or .npy file" } else { "name an .npy file" };
    Ok(format.check(image).map_err(|cause| Error::new(file.name(), cause).hint(hint))?)
}
