//! `--roads` for `route` and `plan`, in the town of the examples.

use serde_json::{Value, json};

use crate::support::Sandbox;

const CREDIT: &str = "© OpenStreetMap contributors";

/// The town as `town.pbf`, its orders as `orders.csv`, and `broken.pbf`, which fails once it is read.
fn town() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("town.pbf", include_bytes!("../../../../examples/town.osm.pbf"));
    sandbox.write("orders.csv", include_str!("../../../../examples/orders.csv"));
    sandbox.write("broken.pbf", "no map");
    sandbox
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The length of a line of `[longitude, latitude]` in the town.
fn metres(line: &Value) -> f64 {
    let step = |ends: &[Value]| {
        let [east, north] = [0, 1].map(|axis| number(&ends[1][axis]) - number(&ends[0][axis]));
        111_195.0 * north.hypot(east * 45.01_f64.to_radians().cos())
    };
    line.as_array().unwrap().windows(2).map(step).sum()
}

#[test]
fn the_mode_and_the_measure_reach_the_map() {
    let sandbox = town();
    let trip = |options: &str| {
        let ends = "--start Fishmonger --visit Boathouse";
        sandbox.run(&format!("route orders.csv --roads town.pbf --json {ends} {options}")).json()
    };
    let (car, foot) = (trip(""), trip("--by foot"));
    // Only the walker takes the footbridge.
    assert!(number(&car["metres"]) > 1000.0 && number(&foot["metres"]) < 500.0, "{car} {foot}");
    assert!((number(&foot["cost"]) - number(&foot["metres"]) * 3.6 / 5.0).abs() < 1.0, "{foot}");
    assert!((number(&car["cost"]) - number(&car["seconds"])).abs() < 0.1, "{car}");
    let shortest = trip("--cost distances");
    assert!((number(&shortest["cost"]) - number(&shortest["metres"])).abs() < 0.1, "{shortest}");
    assert_eq!((&car["walk"], &car["placed"][1]["stop"]), (&json!([4, 19]), &json!(19)));
    assert_eq!(car["placed"][1]["street"], "Meadow Lane");
}

#[test]
fn a_route_is_the_same_on_the_map_and_on_its_table() {
    let sandbox = town();
    for options in ["--round-trip", "--visit Mill,Dairy,School --end Library", "--no-revisit"] {
        let cost = |source: &str| {
            sandbox.run(&format!("route {source} --json {options}")).json()["cost"].clone()
        };
        let on_map = cost("orders.csv --roads town.pbf");
        assert_eq!(cost("orders.csv --roads town.pbf --matrix t.csv"), on_map, "{options}");
        assert_eq!(cost("orders.csv --costs t.csv"), on_map, "{options}");
        assert_eq!(cost("t.csv"), on_map, "{options}");
    }
}

#[test]
fn a_plan_keeps_its_rules_and_its_lines_follow_the_roads() {
    let sandbox = town();
    let files =
        "--out p.geojson --out p.gpx --out p.json --matrix t.csv --draw p.html --draw p.svg";
    let fleet = "--vehicles 2 --capacity 60 --time-limit 0.3";
    let text = sandbox.run(&format!("plan orders.csv --roads town.pbf {fleet} {files}")).ok();
    assert!(text.contains("Plan for 20 stops with 2 vehicles"), "{text}");
    let [plan, map] = ["p.json", "p.geojson"]
        .map(|name| serde_json::from_str::<Value>(&sandbox.read(name)).unwrap());
    let routes = plan["routes"].as_array().unwrap();
    for (route, line) in routes.iter().zip(map["features"].as_array().unwrap()) {
        let (told, drawn) = (number(&route["metres"]), metres(&line["geometry"]["coordinates"]));
        assert!(told > 3000.0 && (told - drawn).abs() < 0.002 * told, "{told} {drawn}");
    }
    assert!((number(&plan["seconds"]) - number(&plan["cost"])).abs() < 0.1, "{plan}");
    assert_eq!(plan["placed"].as_array().unwrap().len(), 21);
    assert!(text.lines().last().unwrap().contains(CREDIT), "{text}");
    for name in ["p.geojson", "p.gpx", "p.json", "p.html", "p.svg"] {
        assert!(sandbox.read(name).contains(CREDIT), "{name}");
    }
    // The table names its unit, which the clock times need.
    sandbox.run(&format!("plan orders.csv --costs t.csv {fleet}")).ok();
}

#[test]
fn any_input_with_degrees_gives_the_stops() {
    let sandbox = town();
    let response = r#"{"durations":[[0,1],[1,0]],"sources":[{"location":[-34.998,45.005]},{"location":[-34.97,45.011]}]}"#;
    let others = [
        "name,lat,lon,A,B\nA,45.005,-34.998,0,1\nB,45.011,-34.97,1,0\n",
        "lat,lon\n45.005,325.002\n45.011,325.03\n",
    ];
    let cost = |stops| {
        sandbox.pipe("route --roads town.pbf --json --cost distances --out r.tour", stops).json()["cost"].clone()
    };
    assert!(number(&cost(response)) > 2400.0);
    assert_eq!(others.map(cost), [cost(response), cost(response)]);
    assert!(sandbox.read("r.tour").lines().nth(1).unwrap().contains(CREDIT));
    for command in ["route", "plan"] {
        sandbox
            .pipe(
                &format!("{command} --roads town.pbf --out r.geojson --out r.gpx --draw r.html"),
                "lat,lon\n45.005,-34.998\n",
            )
            .ok();
    }
}

#[test]
fn stops_far_from_a_road_are_named() {
    let sandbox = town();
    let route = |rows: &str| {
        sandbox
            .pipe("route --roads town.pbf", format!("name,lat,lon\nDepot,45.005,-34.998\n{rows}"))
    };
    let note = route("Buoy,45.006,-35.0093\n").stderr;
    assert!(note.contains("\"Buoy\" is 3") && note.contains(" m from the nearest road"), "{note}");
    let buoys: String =
        (1..=7).map(|at| format!("B{at},45.006,-35.0{at}\n").replace("07", "065")).collect();
    let note = route(&buoys).stderr;
    assert!(
        note.contains("7 stops are far")
            && note.contains(": \"B7\" (4.")
            && note.contains("and 2 more"),
        "{note}"
    );
    route("Swapped,-34.99,45.01\n").refused("\"Swapped\" is 12,");
    route("Wreck,45.006,-35.08\n").refused("latitude and longitude");
}

#[test]
fn all_that_can_be_refused_is_refused_before_the_map_is_read() {
    let sandbox = town();
    sandbox.write("plane.csv", "x,y\n1,2\n3,4\n").write("table.csv", "0,1\n1,0\n");
    sandbox.write("gap.csv", "name,lat,lon\nA,45,-35\nB,,\n");
    sandbox.write("late.csv", "lat,lon,open,close\n45,-35,8:00,\n45,-35,9:00,8:00\n");
    sandbox.write("many.csv", format!("lat,lon\n{}", "45,-35\n".repeat(20_001)));
    for (arguments, words) in [
        ("orders.csv", "broken.pbf"),
        ("orders.csv --out day.txt", "does not tell a format"),
        ("orders.csv --draw day.png", "end it in .svg, .html"),
        ("orders.csv --matrix absent/t.csv", "folder does not exist"),
        ("orders.csv --out a.csv --matrix ./a.csv", "two outputs have this name"),
        ("orders.csv --out a.gpx --out broken.pbf", "would replace the input"),
        ("orders.csv --costs table.csv", "both --roads and --costs"),
        ("orders.csv --cost fuel", "--cost durations or --cost distances"),
        ("orders.csv --undirected", "is not for a map"),
        ("plane.csv", "points on a plane"),
        ("table.csv", "the stops have no positions"),
    ] {
        for command in ["route", "plan"] {
            sandbox.run(&format!("{command} {arguments} --roads broken.pbf")).refused(words);
        }
    }
    for (arguments, words) in [
        ("route many.csv", "20,001 stops are too many for a map"),
        ("route orders.csv --end Mil", "did you mean \"Mill\"?"),
        ("plan gap.csv", "\"B\" has no position"),
        ("plan late.csv", "late.csv, line 3"),
        ("plan orders.csv --speed 30", "add --cost distances"),
        ("plan orders.csv --cost distances", "leave out --cost distances, or give --speed"),
    ] {
        sandbox.run(&format!("{arguments} --roads broken.pbf")).refused(words);
    }
    sandbox.run("route orders.csv --by bike").refused("--by is for travel on a map");
    sandbox.run("route orders.csv --costs town.pbf").refused("and the map with --roads");
    sandbox.run("plan --roads -").refused("only one of the input files");
}

#[test]
fn an_explanation_takes_no_road_for_a_straight_line() {
    let text = town().run("route orders.csv --roads town.pbf --visit Mill --explain").ok();
    assert!(text.starts_with("Each leg of this route is a direct trip"), "{text}");
}

#[test]
fn a_speed_times_the_shortest_ways() {
    let sandbox = town();
    let options = "--cost distances --speed 36 --vehicles 2 --time-limit 0.2 --json";
    let plan = sandbox.run(&format!("plan orders.csv --roads town.pbf {options}")).json();
    assert!((10.0 * number(&plan["cost"]) - number(&plan["metres"])).abs() < 1.0, "{plan}");
    assert_eq!(plan["cost_unit"], "s");
}
