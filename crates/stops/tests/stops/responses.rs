//! The answers of matrix services.

use serde_json::{Value, json};

use crate::documents::{assert_refused, read, read_with};

/// Seconds between three stops, of which the last cannot be left for the first.
const TIMES: [[Option<u32>; 3]; 3] =
    [[Some(0), Some(5), Some(7)], [Some(6), Some(0), Some(3)], [None, Some(4), Some(0)]];
const PLACES: [[f64; 2]; 3] = [[7.5, 43.5], [7.25, 43.0], [8.0, 44.0]];

fn table(cell: impl Fn(usize, usize, Option<u32>) -> Value) -> Vec<Vec<Value>> {
    (0..3).map(|from| (0..3).map(|to| cell(from, to, TIMES[from][to])).collect()).collect()
}

fn numbers(factor: u32) -> Vec<Vec<Value>> {
    table(|_, _, time| json!(time.map(|time| time * factor)))
}

fn google_rows() -> Value {
    let rows = table(|_, _, time| match time {
        Some(time) => json!({
            "distance": {"text": "", "value": 10 * time}, "duration": {"value": time}, "status": "OK"
        }),
        None => json!({"status": "ZERO_RESULTS"}),
    });
    let rows: Vec<Value> = rows.iter().map(|row| json!({"elements": row})).collect();
    let names = ["Quay", "Mill", "Park"];
    json!({"destination_addresses": names, "origin_addresses": names, "rows": rows, "status": "OK"})
}

/// In no order, and without the fields that are 0.
fn google_trips() -> Vec<Value> {
    let trips = table(|from, to, time| {
        let mut trip = json!({
            "originIndex": from, "destinationIndex": to, "status": {},
            "distanceMeters": time.map_or(0, |time| 10 * time),
            "duration": format!("{}s", time.unwrap_or(0)),
            "condition": if time.is_some() { "ROUTE_EXISTS" } else { "ROUTE_NOT_FOUND" },
        });
        trip.as_object_mut().unwrap().retain(|_, value| *value != 0);
        trip
    });
    let mut trips = trips.concat();
    fastrand::Rng::with_seed(1).shuffle(&mut trips);
    trips
}

fn valhalla() -> Value {
    let places = PLACES.map(|[lon, lat]| json!({"lat": lat, "lon": lon}));
    let trips = table(
        |from, to, time| json!({"from_index": from, "to_index": to, "time": time, "distance": time.map(|time| 10 * time)}),
    );
    json!({"sources_to_targets": trips, "sources": places, "targets": places, "units": "miles"})
}

fn openrouteservice() -> Value {
    let places = PLACES.map(|place| json!({"location": place, "snapped_distance": 1.5}));
    json!({
        "durations": numbers(1), "distances": numbers(10), "sources": places, "destinations": places,
        "metadata": {"query": {"units": "km"}},
    })
}

fn changed(mut response: Value, path: &str, value: Value) -> String {
    *response.pointer_mut(path).unwrap() = value;
    response.to_string()
}

#[test]
fn every_service_gives_the_same_costs_in_its_own_unit() {
    let concise = json!({"durations": numbers(1), "distances": numbers(10)});
    for (response, format, unit) in [
        (google_rows(), "google", "m"),
        (json!(google_trips()), "google", "m"),
        (valhalla(), "valhalla", "mi"),
        (json!({"sources_to_targets": concise, "units": "kilometers"}), "valhalla", "km"),
        (openrouteservice(), "openrouteservice", "km"),
        (concise.clone(), "osrm", "m"),
    ] {
        for text in [response.to_string(), format!("HTTP/1.1 200 OK\r\n\r\n{response:#}")] {
            for format in ["", "json", format] {
                let times = read_with(&*text, format, "").unwrap();
                assert_eq!((&*times.costs(), &*times.notes), ("5 7 6 3 - 4 s", ""), "{text}");
                let distances = read_with(&*text, format, "distances").unwrap();
                assert_eq!(distances.costs(), format!("50 70 60 30 - 40 {unit}"), "{text}");
            }
        }
    }
}

#[test]
fn names_and_positions_are_kept() {
    assert_eq!(read(&google_rows().to_string()).names(), ["Quay", "Mill", "Park"]);
    let wrapped = changed(valhalla(), "/sources", json!([valhalla()["sources"]]));
    for text in [valhalla().to_string(), wrapped, openrouteservice().to_string()] {
        assert_eq!(read(&text).map(), (PLACES.to_vec(), true), "{text}");
    }
}

#[test]
fn an_array_of_rows_is_json_too() {
    for format in ["json", "osrm"] {
        assert_eq!(read_with("[[0, 1], [2, 0]]", format, "").unwrap().costs(), "1 2");
    }
}

#[test]
fn costs_that_are_not_what_they_seem_get_a_note() {
    let estimated = r#"{"durations":[[0,1],[2,0]],"fallback_speed_cells":[[0,1],[1,0]]}"#;
    assert!(read(estimated).notes.contains("2 trips, and estimated"));
    assert_eq!(read(r#"{"durations":[[0,1],[2,0]],"fallback_speed_cells":[]}"#).notes, "");

    let failed =
        read(&changed(google_rows(), "/rows/0/elements/1", json!({"status": "NOT_FOUND"})));
    assert_eq!(failed.costs(), "- 7 6 3 - 4 s");
    assert!(failed.notes.contains("NOT_FOUND"));

    let trip = json!({"duration": {"value": 5}, "duration_in_traffic": {"value": 9}});
    let busy = changed(google_rows(), "/rows/0/elements/1", trip);
    assert!(read(&busy).notes.contains("<cost duration_in_traffic>"));
    assert_eq!(read_with(busy, "", "duration_in_traffic").unwrap().costs(), "9 7 6 3 - 4 s");
}

#[test]
fn origins_must_be_the_destinations() {
    let same = "not the same places";
    let mut fewer = google_trips();
    fewer.retain(|trip| trip["originIndex"] != 2);
    assert_refused(&[
        (&changed(google_rows(), "/origin_addresses/2", json!("Inn")), same),
        (&changed(valhalla(), "/targets/1/lat", json!(1)), same),
        (&changed(openrouteservice(), "/sources/0/location/0", json!(1)), same),
        (&json!(fewer).to_string(), same),
        (&json!(google_trips()).to_string().replace("\"0s\"", "\"8s\""), same),
        (r#"{"sources_to_targets":{"durations":[[0,1],[2,3]]}}"#, same),
    ]);
}

#[test]
fn faults_are_named() {
    let trips = google_trips();
    assert_refused(&[
        (r#"{"durations":[[0,4,7],[4,0,-0.3],[8,1,0]]}"#, "\"-0.3\", from stop 1 to stop 2"),
        (r#"{"code":"TooBig","message":"Too many"}"#, "\"TooBig\", not a table: Too many"),
        (r#"{"rows":[],"origin_addresses":[],"status":"REQUEST_DENIED"}"#, "REQUEST_DENIED"),
        (r#"[{"error":{"code":400,"status":"INVALID_ARGUMENT"}}]"#, "INVALID_ARGUMENT"),
        (r#"{"error_code":171,"error":"No edges","status_code":400}"#, "No edges"),
        (r#"{"error":{"code":6004,"message":"Too large"},"info":{}}"#, "Too large"),
        (&json!(trips[1..]).to_string(), "is missing"),
        (&json!([&trips[..], &trips[..1]].concat()).to_string(), "a second trip"),
        (r#"[{"originIndex":30000,"destinationIndex":30000}]"#, "past the limit"),
        (&format!("{{\"durations\":[{}[]]}}", "[],".repeat(20_000)), "past the limit"),
    ]);
}
