//! Valhalla's `sources_to_targets`: an object for each trip or, if it is concise, tables of numbers.

use serde::Deserialize;
use tercet_io::{Input, Result};

use super::table::{Square, choose, length_unit, places};
use crate::json::{Json, Object};
use crate::{Format, ReadOptions, Stops, Trips};

#[derive(Deserialize)]
struct Location {
    lon: f64,
    lat: f64,
}

pub(crate) fn read(
    input: &Input,
    options: &ReadOptions,
    root: &Object<'_>,
) -> Result<(Stops, Trips)> {
    let table = root.get("sources_to_targets");
    let table = table.ok_or_else(|| input.error("the JSON has no \"sources_to_targets\""))?;
    let length = root.get("units").map_or(Ok("km"), length_unit)?;
    let (square, unit) = if table.is_object() {
        Square::read_numbers(input, options, &table.object()?, length)?
    } else {
        let kinds = [("durations", Some(("time", "s"))), ("distances", Some(("distance", length)))];
        let (field, unit) = choose(input, options, &kinds)?;
        let cost_of = |trip| match Json::is_object(trip) {
            true => Ok(trip.object()?.get(field)),
            false => Err(trip.error("expected a trip, with its time and distance")),
        };
        (Square::read(table, |row| row, cost_of)?, unit)
    };
    let [sources, targets] = ["sources", "targets"].map(|side| positions(root.get(side)));
    if sources.is_empty() || targets.is_empty() {
        square.check_diagonal()?;
    }
    let positions = square.same_places(sources, targets)?;
    square.finish(Format::Valhalla, unit, positions)
}

fn positions(list: Option<Json<'_>>) -> Vec<Option<[f64; 2]>> {
    let mut list = places(list);
    // Older servers wrap the list in another.
    if let [inner] = list[..]
        && inner.is_array()
    {
        list = places(Some(inner));
    }
    let location = |place: Json<'_>| serde_json::from_str::<Location>(place.text()).ok();
    list.into_iter().map(|place| location(place).map(|place| [place.lon, place.lat])).collect()
}
