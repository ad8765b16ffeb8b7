//! Google's Distance Matrix API, which answers in rows, and its Routes API, which lists the trips.

use serde::Deserialize;
use tercet_io::{DecimalMark, Input, Result, counted, message, quoted};
use tercet_table::Number;

use super::refusal::check_error;
use super::table::{Square, choose, places};
use crate::json::{Json, Object};
use crate::limits::{check_table_size, push};
use crate::names::tidy;
use crate::{Format, Names, ReadOptions, Stops, Trips};

/// Whether `root` is an answer of the Distance Matrix API.
pub(crate) fn has_rows(root: &Object<'_>) -> bool {
    let first = || places(root.get("rows")).first()?.at(&["elements"]);
    addresses(root, "origin").is_some() || first().is_some()
}

pub(crate) fn read_rows(
    input: &Input,
    options: &ReadOptions,
    root: &Object<'_>,
) -> Result<(Stops, Trips)> {
    let rows = root.get("rows").ok_or_else(|| input.error("the JSON has no \"rows\""))?;
    let kinds = [
        ("durations", "duration", "s"),
        ("distances", "distance", "m"),
        ("duration_in_traffic", "duration_in_traffic", "s"),
    ];
    let has = |field| rows.text().contains(&format!("\"{field}\""));
    let kinds = kinds.map(|(name, field, unit)| (name, has(field).then_some((field, unit))));
    let (field, unit) = choose(input, options, &kinds)?;
    if options.cost.is_none() && has("duration_in_traffic") {
        input.note(message!(
            "these are the usual times; for those in traffic, give {cost=duration_in_traffic}"
        ));
    }
    let mut failures = Failures::default();
    let cost_of = |trip| {
        let fields = Json::object(trip)?;
        match fields.plain("status").as_str() {
            "OK" | "" => {}
            "ZERO_RESULTS" => return Ok(None),
            status => return Ok(failures.add(status)),
        }
        // Where the traffic is not known, the usual time holds.
        let usual = || fields.get("duration").filter(|_| unit == "s");
        let cost = fields.get(field).or_else(usual).and_then(|cost| cost.at(&["value"]));
        cost.map(Some).ok_or_else(|| trip.error(format!("this trip has no {}", quoted(field))))
    };
    let square = Square::read(rows, |row| row.at(&["elements"]).unwrap_or(row), cost_of)?;
    failures.note(input);

    let [origins, destinations] = ["origin", "destination"].map(|side| -> Vec<_> {
        places(addresses(root, side)).into_iter().map(|name| Some(name.to_plain())).collect()
    });
    if origins.is_empty() || destinations.is_empty() {
        square.check_diagonal()?;
    }
    let addresses = square.same_places(origins, destinations)?;
    let (mut stops, trips) = square.finish(Format::Google, unit, None)?;
    if let Some(addresses) = addresses {
        let names = stops.names.insert(Names::default());
        for (stop, address) in addresses.into_iter().enumerate() {
            let name = if address.is_empty() { format!("stop {stop}") } else { address };
            names.push(&tidy(&name)).map_err(|cause| input.error(cause))?;
        }
    }
    Ok((stops, trips))
}

/// The web service and the JavaScript library spell this field differently.
fn addresses<'a>(root: &Object<'a>, side: &str) -> Option<Json<'a>> {
    root.get(&format!("{side}_addresses")).or(root.get(&format!("{side}Addresses")))
}

/// An element of `computeRouteMatrix`. Protocol buffers leave out what is 0.
#[derive(Deserialize)]
struct Pair {
    #[serde(default, alias = "originIndex")]
    origin_index: u32,
    #[serde(default, alias = "destinationIndex")]
    destination_index: u32,
}

/// Whether these are the trips that the Routes API lists.
pub(crate) fn are_trips(list: &[Json<'_>]) -> bool {
    let has_index = |trip: &Json<'_>| {
        ["originIndex", "destinationIndex"].iter().any(|index| trip.at(&[index]).is_some())
            || (trip.at(&["origin_index"]).is_some() && trip.at(&["condition"]).is_some())
    };
    list.iter().take(2).any(has_index)
}

pub(crate) fn read_trips(
    input: &Input,
    options: &ReadOptions,
    list: &[Json<'_>],
) -> Result<(Stops, Trips)> {
    let (mut trips, mut origins, mut destinations) = (Vec::new(), 1, 1);
    for &trip in list {
        check_error(&trip.object()?)?;
        let pair: Pair = trip.parse()?;
        let (from, to) = (u64::from(pair.origin_index), u64::from(pair.destination_index));
        (origins, destinations) = (origins.max(from + 1), destinations.max(to + 1));
        push(input, &mut trips, ((from as usize, to as usize), trip))?;
    }
    let count = check_table_size(origins, |cause| input.error(cause))?;
    let mut square = Square::new(input, count);
    if origins != destinations {
        return Err(square.not_the_same(format!("there are {origins} and {destinations}")));
    }
    let has = |field: &'static str| list.iter().any(|trip| trip.at(&[field]).is_some());
    let first_of =
        |fields: [_; 2], unit| Some((fields.into_iter().find(|&field| has(field))?, unit));
    let kinds = [
        ("durations", first_of(["duration", "staticDuration"], "s")),
        ("distances", first_of(["distanceMeters", "distance_meters"], "m")),
    ];
    let (field, unit) = choose(input, options, &kinds)?;

    trips.sort_by_key(|&(pair, _)| pair);
    if let Some(&[_, ((from, to), trip)]) = trips.windows(2).find(|two| two[0].0 == two[1].0) {
        return Err(trip.error(format!("a second trip from stop {from} to stop {to}")));
    }
    let mut failures = Failures::default();
    for index in 0..count * count {
        let (from, to) = (index / count, index % count);
        let Some((_, trip)) = trips.get(index).filter(|trip| trip.0 == (from, to)) else {
            return Err(input.error(format!("the trip from stop {from} to stop {to} is missing")));
        };
        let fields = trip.object()?;
        let status = fields.get("status").map(Json::object).transpose()?.unwrap_or_default();
        let is_found = match fields.plain("condition").as_str() {
            "ROUTE_EXISTS" | "1" => Some(true),
            "ROUTE_NOT_FOUND" | "2" => Some(false),
            _ => None,
        };
        match fields.get(field) {
            _ if !matches!(status.plain("code").as_str(), "" | "0") => {
                square.push(failures.add(&status.plain("message")))?;
            }
            _ if is_found == Some(false) => square.push(None)?,
            // A distance of 0 is left out too.
            None if unit == "m" && (is_found.is_some() || fields.plain("duration") == "0s") => {
                let zero = Number::parse("0", DecimalMark::Point);
                square.push_number(zero).map_err(|error| input.error(error))?;
            }
            cost => square.push(cost)?,
        }
    }
    failures.note(input);
    square.check_diagonal()?;
    square.finish(Format::Google, unit, None)
}

/// Trips that the server could not work out, which is not to say that there is no road.
#[derive(Default)]
struct Failures {
    count: usize,
    first_cause: Option<String>,
}

impl Failures {
    /// Gives the cost of such a trip: none.
    fn add<T>(&mut self, cause: &str) -> Option<T> {
        self.count += 1;
        self.first_cause.get_or_insert_with(|| quoted(cause));
        None
    }

    fn note(self, input: &Input) {
        if let Some(cause) = self.first_cause {
            let trips = counted(self.count, "trip");
            input.note(format_args!("the server failed on {trips}, taken for no road: {cause}"));
        }
    }
}
