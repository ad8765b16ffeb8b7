//! Notes on what the user may not have meant.

use tercet_io::message;
use tercet_raster::Shape;

use super::origin::Opened;
use super::source::AnySource;
use super::{Request, Settings};

pub(super) fn on_a_globe(request: &Request, raster: &Opened<'_>) {
    let Shape { width, height, .. } = raster.shape();
    if let Some(place) = raster.georeference()
        && place.spans_the_globe([width, height.unwrap_or(0)], request.map_unit)
        && !request.settings.wrap.x()
    {
        raster.input.note(message!(
            "it goes round the globe; {wrap=x} joins the islands that its edges cut"
        ));
    }
}

/// Tells where land being all that is not zero may not be what the user wants.
pub(super) fn on_the_default_rule(
    source: &AnySource<'_>,
    settings: &Settings,
    raster: &Opened<'_>,
) {
    match source.is_more_than_a_mask() {
        Some(true) => raster.input.note(message!(
            "it has more than two values, and land is {}; to change that, give {above}, {below} or {equals}",
            land_in_words(settings, raster)
        )),
        Some(false) if settings.sieve > 1 && settings.land.nodata != Some(0.into()) => raster.input.note(message!(
            "the sieve leaves cells of 0 alone, as sea; with {above=-1} they are a class like any other"
        )),
        _ => {}
    }
}

pub(super) fn land_in_words(settings: &Settings, raster: &Opened<'_>) -> String {
    settings.land.in_words(raster.shape().value_bands(None).count())
}
