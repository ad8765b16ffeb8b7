//! `tercet route` on real work: options, files and pictures.

use serde_json::{Value, json};

use crate::support::Sandbox;

const NAMED: &str = ",Depot,Mill,Café\nDepot,0,1,2\nMill,1,0,50\nCafé,9,50,0\n";
const DATE_LINE: &str = "name,lat,lon\n=1+1,0,179.5\n\"<b>&, Co\",2,-178.5\nE\x1b[2J,1,-179.5\n";

/// Too many places to prove in no time.
fn many_places() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    (0..3000)
        .fold("x,y\n".into(), |text, _| text + &format!("{},{}\n", random.u16(..), random.u16(..)))
}

#[test]
fn each_option_shapes_the_route() {
    for (options, cost, walk) in [
        ("", 4, json!([0, 1, 0, 2])),
        ("--start mill", 3, json!([1, 0, 2])),
        ("--any-start", 3, json!([1, 0, 2])),
        ("--end Mill", 12, json!([0, 2, 0, 1])),
        ("--no-revisit", 51, json!([0, 1, 2])),
        ("--round-trip --no-revisit", 53, json!([0, 2, 1, 0])),
        ("--visit Cafe\u{301}", 2, json!([0, 2])),
        ("--undirected --start Café", 3, json!([2, 0, 1])),
    ] {
        let answer = Sandbox::new().pipe(&format!("route --json {options}"), NAMED).json();
        assert_eq!((&answer["cost"], &answer["walk"]), (&json!(cost), &walk), "{options}");
    }
}

#[test]
fn stops_are_found_by_name_or_suggested() {
    let sandbox = Sandbox::new();
    sandbox.pipe("route --start Mil", NAMED).refused("did you mean \"Mill\"?");
    sandbox.pipe("route --end 2", "0,1\n1,0").refused("from 0 to 1");
    let roads = "from,to,cost\nA,\"B,C\",0.1\n\"B,C\",D,0.2\nA,E,5";
    assert!(sandbox.pipe("route --json --visit B,C,D", roads).ok().starts_with(r#"{"cost":0.3,"#));
}

#[test]
fn no_route_is_exit_1_and_names_the_stops() {
    let outcome = Sandbox::new().pipe("route", "from,to,cost\nHub,North,1\nHub,South,1");
    assert_eq!((outcome.code, &*outcome.stdout), (Some(1), ""));
    assert!(outcome.stderr.contains("North") && outcome.stderr.contains("South"), "{outcome:?}");
}

#[test]
fn an_unproven_answer_says_so() {
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(2));
    assert!(sandbox.pipe("route --time-limit 0", many_places()).ok().contains("not proven best"));
    let times: Vec<String> = (0..200 * 200).map(|_| random.u32(100..1000).to_string()).collect();
    let outcome = sandbox.pipe("route --time-limit 0", format!("200 0 {}", times.join(" ")));
    assert!(outcome.stderr.contains("not proven best"), "{outcome:?}");
    assert!(outcome.ok().trim().parse::<u64>().is_ok());
}

#[test]
fn names_stay_text_in_every_output() {
    let sandbox = Sandbox::new();
    let itinerary = sandbox.pipe("route --out r.csv --draw r.svg", DATE_LINE).ok();
    let (table, picture) = (sandbox.read("r.csv"), sandbox.read("r.svg"));
    assert!(
        table.starts_with("step,stop,name,served,cost,total,lon,lat\n0,0,'=1+1,true,0,0,179.5,0\n")
    );
    assert!(table.contains(",\"<b>&, Co\",") && picture.contains("&lt;b&gt;&amp;, Co"));
    assert!(![itinerary, table, picture].concat().contains('\x1b'));
}

#[test]
fn geojson_is_cut_at_the_date_line() {
    let sandbox = Sandbox::new();
    sandbox.pipe("route --out r.geojson", DATE_LINE).ok();
    let features: Value = serde_json::from_str(&sandbox.read("r.geojson")).unwrap();
    let parts =
        json!([[[179.5, 0.0], [180.0, 0.5]], [[-180.0, 0.5], [-179.5, 1.0], [-178.5, 2.0]]]);
    assert_eq!(features["features"][0]["geometry"]["coordinates"], parts);
    assert_eq!(features["features"][3]["properties"]["name"], "<b>&, Co");
    sandbox.pipe("route --out r.geojson", NAMED).refused("needs coordinates");
}

#[test]
fn a_tour_lists_each_stop_once_from_1() {
    let sandbox = Sandbox::new();
    sandbox.pipe("route --end Mill --out r.tour", NAMED).ok();
    assert!(sandbox.read("r.tour").ends_with("DIMENSION : 3\nTOUR_SECTION\n1\n3\n2\n-1\nEOF\n"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_and_writes_the_best_route_so_far() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", many_places()).shell("mkfifo out.tour").ok();
    let child =
        sandbox.command("route p.csv --json --time-limit inf --out out.tour").spawn().unwrap();
    // Opening a named pipe waits for the other side, which opens it just before it solves.
    let tour = std::fs::File::open(sandbox.path("out.tour")).unwrap();
    crate::support::send("INT", &child);
    assert!(std::io::read_to_string(tour).unwrap().contains("TOUR_SECTION"));
    let output = child.wait_with_output().unwrap();
    let route: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(
        (route["order"].as_array().unwrap().len(), &route["optimal"]),
        (3000, &json!(false))
    );
}
