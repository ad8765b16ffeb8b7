//! The picture of one raster: its islands in colours, or their outlines over its own values.

use tercet_draw::islands::{Backdrop, Shades, Sheet};
use tercet_io::{OutputFile, with_samples};
use tercet_islands::{Labels, Value};
use tercet_raster::SampleRow;

use super::land::value_of;
use super::numbers::{Numbers, Sample};
use super::origin::Opened;
use super::source::AnySource;
use crate::progress::RowProgress;
use crate::{Failure, OnProgress, Result};

/// None for a grid. A volume takes a pass.
pub(super) fn planes_with_land(labels: &mut Labels<'_, AnySource<'_>>) -> Result<Vec<u64>> {
    let (summary, mut planes) = (*labels.summary(), Vec::new());
    if summary.depth().is_some() {
        labels.for_each_row(|row| {
            let plane = row.number() / summary.height();
            if planes.last() != Some(&plane) && row.runs().iter().any(|run| run.label() != 0) {
                planes.push(plane);
            }
            Ok::<(), Failure>(())
        })?;
    }
    Ok(planes)
}

/// Writes a filled sheet, over the raster that is `beneath` if there is one.
pub(super) fn write(
    sheet: &Sheet,
    beneath: Option<&Opened<'_>>,
    threshold: Option<Value>,
    file: &mut OutputFile,
    on_progress: OnProgress<'_>,
) -> Result<()> {
    let remark = match threshold {
        Some(Value::Float(value)) => format!(", threshold {:?}", value as f32),
        Some(value) => format!(", threshold {value}"),
        None => String::new(),
    };
    let shades = beneath.map(|raster| shades(sheet, raster, on_progress)).transpose()?;
    Ok(file.write_with(|file| match shades {
        Some(shades) => sheet.write_overlay(&shades, &remark, file),
        None => sheet.write_map(&remark, file),
    })?)
}

/// Three bands are shown as red, green and blue, and any others by the value that the rule sees.
fn shades(sheet: &Sheet, raster: &Opened<'_>, on_progress: OnProgress<'_>) -> Result<Shades> {
    let shape = raster.shape();
    let mut progress = RowProgress::new(shape, on_progress);
    let mut rows = 0..;
    if let [red, green, blue] = shape.value_bands(raster.band).collect::<Vec<_>>()[..] {
        let (mut backdrop, mut reader) = (Backdrop::new(sheet), raster.clone().into_rows());
        let no_colour =
            [raster.nodata.map_or(f32::NAN, |nodata| value_of(nodata).to_f64() as f32); 3];
        while !backdrop.is_full()
            && let Some((SampleRow { samples, .. }, row)) = reader.next_row()?.zip(rows.next())
        {
            if backdrop.shows(row) {
                with_samples!(samples, samples => {
                    let colour = |cell: &[_]| [red, green, blue].map(|band| Sample::to_f64(cell[band]) as f32);
                    let colours = samples.chunks_exact(shape.bands).map(colour);
                    backdrop.add_row(row, colours.map(|own| if own == no_colour { [f32::NAN; 3] } else { own }));
                });
            }
            progress.add_row()?;
        }
        return Ok(backdrop.into_shades());
    }
    let (mut backdrop, mut numbers) = (Backdrop::new(sheet), Numbers::new(raster.clone()));
    while let Some(row) = rows.next().filter(|_| !backdrop.is_full()) {
        if !backdrop.shows(row) {
            numbers.skip_row()?;
        } else {
            let values = numbers
                .next_row()?
                .ok_or_else(|| raster.input.error("it changed while it was being read"))?;
            backdrop.add_row(row, values.iter().map(|&value| [value as f32]));
        }
        progress.add_row()?;
    }
    Ok(backdrop.into_shades())
}
