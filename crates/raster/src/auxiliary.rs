//! `map.tif.aux.xml`, where GDAL, QGIS and ArcGIS keep what they did not write into `map.tif`.

use tercet_io::samples::Scalar;
use tercet_io::{Input, Result, message, quoted, read_to_string};

use crate::beside::Beside;
use crate::geo::Transform;
use crate::xml::{self, Element};
use crate::{Raster, Request, nodata};

/// What the file says; nothing if there is none.
#[derive(Default)]
pub(crate) struct Auxiliary {
    pub transform: Option<Transform>,
    /// The coordinate system, as text.
    pub system: Option<String>,
    bands: Vec<Band>,
}

struct Band {
    /// From 0.
    index: usize,
    nodata: Option<Scalar>,
    scaling: [Option<f64>; 2],
}

impl Auxiliary {
    pub fn read(beside: &mut Beside<'_>) -> Self {
        let path = beside.after_extension("aux.xml");
        path.and_then(|path| beside.read(&path, Self::parse)).unwrap_or_default()
    }

    fn parse(file: &Input) -> Result<Self> {
        let text = read_to_string(file, xml::MAX_BYTES)?;
        let root = Element::parse(&text).map_err(|cause| file.error(cause))?;
        let transform = value_in(file, &root, "GeoTransform", |element| {
            let numbers = element.text().split(',').map(|number| number.trim().parse().ok());
            match numbers.collect::<Option<Vec<f64>>>()?[..] {
                [x, across_x, down_x, y, across_y, down_y] => {
                    Transform::new([x, y], [across_x, across_y], [down_x, down_y])
                }
                _ => None,
            }
        })?;
        let by_arcgis = root.children("Metadata").find_map(|metadata| {
            metadata.child("GeodataXform")?.child("SpatialReference")?.child("WKT")
        });
        let system = by_arcgis.or(root.child("SRS")).map(Element::text);
        let mut bands = Vec::new();
        for band in root.children("PAMRasterBand") {
            let Some(number @ 1..) = band.number::<usize>("band") else { continue };
            let float = |name| value_in(file, band, name, |element| element.text().parse().ok());
            let nodata = value_in(file, band, "NoDataValue", nodata_of)?;
            bands.push(Band {
                index: number - 1,
                nodata,
                scaling: [float("Scale")?, float("Offset")?],
            });
        }
        let system = system.filter(|text| !text.is_empty()).map(str::to_owned);
        Ok(Self { transform, system, bands })
    }

    /// Gives `raster` the nodata value and the scaling of the bands that are read. Unless this
    /// file `outranks` the raster's, the raster keeps its own nodata value.
    pub fn apply(&self, input: &Input, request: &Request, raster: &mut Raster, outranks: bool) {
        let read: Vec<usize> = raster.shape.value_bands(request.band).collect();
        let mut values = vec![raster.nodata; raster.shape.bands];
        for band in self.bands.iter().filter(|band| read.binary_search(&band.index).is_ok()) {
            let value = &mut values[band.index];
            *value = if outranks { band.nodata.or(*value) } else { value.or(band.nodata) };
            raster.scaling = [0, 1].map(|term| band.scaling[term].unwrap_or(raster.scaling[term]));
        }
        let mut values = read.iter().map(|&band| values[band]);
        let first = values.next().flatten();
        let as_float = |value: Option<Scalar>| value.map(Scalar::to_f64).filter(|v| !v.is_nan());
        if values.all(|value| as_float(value) == as_float(first)) {
            raster.nodata = first;
        } else if request.nodata.is_none() {
            input.note(message!("ignored the nodata values in its .aux.xml, which differ from band to band; give {band} or {nodata}"));
        }
    }
}

/// What `parse` finds in the child of this name, if there is such a child.
fn value_in<T>(
    file: &Input,
    parent: &Element,
    name: &'static str,
    parse: impl Fn(&Element) -> Option<T>,
) -> Result<Option<T>> {
    let Some(child) = parent.child(name).filter(|child| !child.text().is_empty()) else {
        return Ok(None);
    };
    let bad = || file.error(format!("{} is no valid {name}", quoted(child.text())));
    parse(child).map(Some).ok_or_else(bad)
}

/// Where its digits would round a value, GDAL adds the bytes, the lowest first.
fn nodata_of(element: &Element) -> Option<Scalar> {
    let bytes = element.attribute("le_hex_equiv").and_then(|hex| u64::from_str_radix(hex, 16).ok());
    let exact = bytes.map(|bytes| Scalar::Float(f64::from_bits(bytes.swap_bytes())));
    exact.or_else(|| nodata::parse(element.text()))
}
