//! Map files and JSON records.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use tercet_io::{Input, TextOptions};
use tercet_route::{Costs, Options};
use tercet_stops::{Journey, Trips};

use crate::documents::{assert_refused, read, read_with};

const NAMES: [&str; 3] = ["Café & Co", "Mill", "Quay"];
const PLACES: [[f64; 2]; 3] = [[139.5, 36.25], [-3.125, 54.0], [20.0, -33.5]];

fn each(text: impl Fn(&str, f64, f64) -> String, between: &str) -> String {
    let stops = NAMES.iter().zip(PLACES).map(|(name, [lon, lat])| text(name, lon, lat));
    stops.collect::<Vec<_>>().join(between)
}

fn feature(name: &str, kind: &str, coordinates: Value) -> String {
    let geometry = json!({"type": kind, "coordinates": coordinates});
    // Properties must not pass for the position.
    let properties = json!({"name": name, "lat": 1, "x": 2});
    json!({"type": "Feature", "properties": properties, "geometry": geometry}).to_string()
}

fn points(between: &str) -> String {
    each(|name, lon, lat| feature(name, "Point", json!([lon, lat, 9])), between)
}

fn collection(more: &str, features: &str) -> String {
    format!(r#"{{"type":"FeatureCollection",{more}"features":[{features}]}}"#)
}

fn gpx(tag: &str) -> String {
    let point = |name: &str, lon, lat| {
        let name = name.replace('&', "&amp;").replace('é', "&#233;");
        format!("<{tag} lon='{lon}' lat='{lat}'><ele>4</ele><name>{name}</name></{tag}>")
    };
    each(point, "\n")
}

fn kml(more: &str) -> String {
    let placemark = |name: &str, lon, lat| {
        let data = "<ExtendedData><Data name='lat'><value>1</value></Data></ExtendedData>";
        let point = format!("<Point><coordinates>\n {lon}, {lat},0\n</coordinates></Point>");
        format!("<Placemark>{data}<name><![CDATA[{name}]]></name>{point}</Placemark>")
    };
    let folders = each(placemark, "</Folder><Folder><name>More</name>");
    format!(
        "<?xml version='1.0'?>\n<kml><Document><Folder>{folders}</Folder>{more}</Document></kml>"
    )
}

fn objects(between: &str) -> String {
    each(|name, lon, lat| json!({"name": name, "lat": lat, "lon": lon}).to_string(), between)
}

#[test]
fn every_form_gives_the_same_places() {
    let single = |name: &str, lon, lat| feature(name, "MultiPoint", json!([[lon, lat]]));
    let nested = |name: &str, lon, lat| {
        json!({"name": name, "location": {"lat": lat, "lng": lon}}).to_string()
    };
    let in_data = kml("").replace("<name><!", "<SimpleData name='name'><!");
    let wgs84 = r#""crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::4326"}},"#;
    for (text, format) in [
        (collection("", &points(",")), "geojson"),
        (collection(wgs84, &each(single, ",")), "json"),
        (format!("[{}]", points(",")), "geojson"),
        (format!("\u{1E}{}", points("\n\u{1E}")), "geojson"),
        (format!("<gpx><metadata><name>Walk</name></metadata>{}</gpx>", gpx("wpt")), "gpx"),
        (format!("<gpx><rte><name>Walk</name>{}</rte></gpx>", gpx("rtept")), "gpx"),
        (kml(""), "kml"),
        (in_data.replace("]]></name>", "]]></SimpleData>"), "kml"),
        (format!("[\n{}\n]", objects(",\n")), "json"),
        (objects("\n"), "jsonl"),
        (format!("[{}]", each(nested, ",")), "json"),
        (format!(r#"{{"status":"success","data":{{"stops":[{}]}}}}"#, objects(",")), "json"),
    ] {
        for format in ["", "places", format] {
            let found = read_with(&*text, format, "").unwrap_or_else(|e| panic!("{text}: {e}"));
            assert_eq!(found.names(), NAMES, "{text}");
            assert_eq!(found.map(), (PLACES.to_vec(), true), "{text}");
        }
    }
}

#[test]
fn a_kmz_is_its_kml() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [("images/icon.png", ""), ("doc.kml", &kml(""))] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    assert_eq!(read_with(archive.finish().unwrap().into_inner(), "", "").unwrap().names(), NAMES);
}

#[test]
fn what_is_no_point_is_counted_and_left_out() {
    let line = feature("Road", "LineString", json!([[0, 0], [1, 1]]));
    let nowhere = r#"{"type":"Feature","properties":{"name":"Annex"},"geometry":null}"#;
    let area =
        "<Placemark><name>Park</name><Polygon><coordinates>1,2</coordinates></Polygon></Placemark>";
    let others = format!("<rte>{}</rte><trk>{}</trk>", gpx("rtept"), gpx("trkpt"));
    for (text, note) in [
        (collection("", &format!("{line},{},{nowhere},{line}", points(","))), "left out 2 lines"),
        (kml(area), "left out 1 polygon"),
        (format!("<gpx>{others}{}</gpx>", gpx("wpt")), "left out 1 route, 1 track"),
    ] {
        let found = read(&text);
        assert_eq!(found.names(), NAMES);
        assert!(found.notes.contains(note), "{}", found.notes);
    }
}

#[test]
fn a_projection_is_not_taken_for_degrees() {
    let crs = r#""crs":{"type":"name","properties":{"name":"EPSG:32633"}},"#;
    let far = each(|name, x, y| feature(name, "Point", json!([1000.0 * x, 1000.0 * y])), ",");
    let found = read(&collection(crs, &far));
    assert!(!found.map().1 && found.notes.contains("EPSG:32633"));
    let near = collection(crs, &points(","));
    assert_refused(&[(&near, "may or may not"), (&collection("", &far), "<format points>")]);
    assert_eq!(read_with(near, "points", "").unwrap().map(), (PLACES.to_vec(), false));
}

#[test]
fn a_written_route_reads_back() {
    for header in ["name,lat,lon", "name,x,y"] {
        let given = read(&format!("{header}\nA,1,1\nB,2,3\nC,4,4"));
        let Trips::Points(points, metric) = given.trips.clone() else { panic!("{header}") };
        let costs = Costs::points(points, metric).unwrap();
        let route = tercet_route::solve(&costs, &Options::default()).unwrap();
        let (mut file, map) = (Vec::new(), given.stops.map.as_ref().unwrap());
        Journey::new(&given.stops, &costs, &route, None).write_geojson(&mut file, map).unwrap();
        let again = read_with(file, "", "").unwrap();
        assert_eq!((again.names(), &again.trips), (given.names(), &given.trips));
    }
}

#[test]
fn records_may_be_roads_and_a_list_may_be_named() {
    let links = r#"[{"from":"A","to":"B","cost":1.5},{"cost":2,"to":"C","from":"B"}]"#;
    let roads = Trips::Roads(vec![(0, 1, 15), (1, 2, 20)]);
    assert_eq!(read(links).trips, roads);
    let both = format!(r#"{{"nodes":[{}],"links":{links}}}"#, objects(","));
    assert_refused(&[(&both, "\"nodes\", \"links\"")]);
    let options = TextOptions { sheet: Some("links".into()), ..TextOptions::default() };
    let input = Input::from_bytes("t", both).with_text_options(options);
    assert_eq!(tercet_stops::read(&input, &Default::default()).unwrap().1, roads);
}

#[test]
fn faults_are_named() {
    let own_fields: Vec<String> = (0..5000).map(|key| format!("{{\"k{key}\":1}}")).collect();
    assert_refused(&[
        (&collection("", &feature("A", "Polygon", json!([]))), "no points, only 1 polygon"),
        (&collection("", &feature("A", "Point", json!([1]))), "is not a position"),
        (&collection("", &feature("A", "Point", json!([36, 139]))), "swapped"),
        (&format!("[{},\n7]", objects(",")), "line 2, column 1: expected an object"),
        ("<gpx><trk/></gpx>", "only 1 track"),
        ("<gpx>\n<wpt lat='1,5' lon='2'/></gpx>", "line 2"),
        (&kml("").replace("139.5, 36.25", "139,5,36,25"), "is not a longitude"),
        (&kml("").replace("</Document></kml>", ""), "cut short"),
        ("<?xml version='1.0'?><osm/>", "\"osm\" is not supported"),
        (&format!("<kml>{}", "<Folder>".repeat(200)), "past the limit"),
        (&own_fields.join("\n"), "past the limit"),
    ]);
}
