//! The labels of one raster: as a file, as a picture, as a sketch and as an array.

use tercet_draw::islands::{Sheet, Sketch};
use tercet_io::samples::{Samples, zeroed};
use tercet_io::{Error, Input, OutputFile};
use tercet_islands::Labels;
use tercet_raster::SampleRow;
use tercet_raster::write::{Image, ImageFormat};

use super::cell::CellSize;
use super::files::{Files, refusal};
use super::origin::Opened;
use super::source::AnySource;
use super::{Request, picture};
use crate::{Failure, Result};

/// Labels, row by row, in a type whose signed twin holds them too.
pub enum LabelArray {
    /// Of fewer than 2³¹ islands.
    Narrow(Vec<u32>),
    /// Of more.
    Wide(Vec<u64>),
}

/// What a file for `count` labels of a raster of this `height` holds, if it can.
pub(super) fn label_image<'a>(
    (file, format): &(OutputFile, ImageFormat),
    (raster, cell): (&'a Opened<'_>, &'a CellSize),
    height: u64,
    count: u64,
) -> Result<Image<'a>> {
    let shape = raster.shape();
    let image = format.for_labels([shape.width, height], shape.depth, count, raster.georeference());
    let image = image.map_err(|cause| refusal(file, *format, cause))?;
    Ok(Image { calibration: cell.calibration.as_ref(), scan: raster.scan(), ..image })
}

/// Makes the pass that writes the labels, and fills the picture's sheet and the explanation's sketch.
pub(super) fn paint(
    labels: &mut Labels<'_, AnySource<'_>>,
    request: &Request,
    (raster, cell): (&Opened<'_>, &CellSize),
    files: &mut Files,
) -> Result<(Option<Sheet>, Option<Sketch>)> {
    let summary = *labels.summary();
    let name = files.labels.as_ref().map(|(file, _)| file.name().to_owned()).unwrap_or_default();
    let failed = |error| Failure::from(Error::io(&name, "write it", &error));
    let mut writer = None;
    if let Some(output) = &mut files.labels {
        let image = label_image(output, (raster, cell), summary.height(), summary.count())?;
        let (file, format) = output;
        writer = Some(format.start(file, image, request.settings.threads).map_err(failed)?);
    }
    let sides = cell.calibration.as_ref().map_or([1.0; 2], |calibration| calibration.cell);
    let is_shown = files.picture.is_some() || request.explain;
    let planes = if is_shown { picture::planes_with_land(labels)? } else { Vec::new() };
    let mut sheet = files.picture.is_some().then(|| Sheet::new(&summary, sides, &planes));
    let mut sketch = request.explain.then(|| Sketch::new(&summary, &planes));
    let mut write = |rows: Samples<'_>| match &mut writer {
        Some(writer) => writer.write(SampleRow::unmasked(rows)).map_err(failed),
        None => Ok(()),
    };
    if summary.count() > u32::MAX.into() && sheet.is_none() && sketch.is_none() {
        labels.for_each_band(|_, rows: &[u64]| write(rows.into()))?;
    } else {
        labels.for_each_band(|first, rows: &[u32]| {
            if let Some(sheet) = &mut sheet {
                sheet.add_rows(first, rows);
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
    Ok((sheet, sketch))
}

pub(super) fn label_array(
    labels: &mut Labels<'_, AnySource<'_>>,
    input: &Input,
) -> Result<LabelArray> {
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
