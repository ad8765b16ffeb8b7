//! OSRM's table service, and the matrix of openrouteservice, which has the same form.

use tercet_io::{Input, Result, counted};

use super::table::{Square, length_unit, places};
use crate::json::{Json, Object};
use crate::{Format, ReadOptions, Stops, Trips};

pub(crate) fn read(
    input: &Input,
    options: &ReadOptions,
    root: &Object<'_>,
) -> Result<(Stops, Trips)> {
    let units = root.get("metadata").and_then(|about| about.at(&["query", "units"]));
    let length = units.map_or(Ok("m"), length_unit)?;
    let (square, unit) = Square::read_numbers(input, options, root, length)?;

    let [sources, destinations] = ["sources", "destinations"].map(|side| places(root.get(side)));
    let positions = |list: &[Json<'_>]| -> Vec<Option<[f64; 2]>> {
        list.iter()
            .map(|place| serde_json::from_str(place.at(&["location"])?.text()).ok())
            .collect()
    };
    let positions = square.same_places(positions(&sources), positions(&destinations))?;
    // Tables that people write in this form may have anything on the diagonal.
    if (sources.is_empty() || destinations.is_empty()) && square.check_diagonal().is_err() {
        input.note("the diagonal is not all 0; the sources are taken to be the destinations");
    }
    let estimated = root
        .get("fallback_speed_cells")
        .map_or(0, |cells| cells.text().bytes().skip(1).filter(|&byte| byte == b'[').count());
    if estimated > 0 {
        input.note(format_args!(
            "the server found no road for {}, and estimated the cost from the straight line (fallback_speed_cells)",
            counted(estimated, "trip")
        ));
    }
    let (mut stops, trips) = square.finish(Format::Osrm, unit, positions)?;
    if stops.map.is_some() {
        let listed = if sources.len() == stops.count { sources } else { destinations };
        let street = |place: Json<'_>| place.at(&["name"]).map(Json::to_plain).unwrap_or_default();
        stops.streets = listed.into_iter().map(street).collect();
    }
    Ok((stops, trips))
}
