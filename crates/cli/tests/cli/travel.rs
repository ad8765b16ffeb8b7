//! What `route` and `plan` share without a map: costs from a second file, and their outputs.

use serde_json::{Value, json};

use crate::support::Sandbox;

const SHEET: &str = "name,lat,lon\nDepot,45,7\nMill,45.1,7\nInn,45,7.1\n";
/// Every way passes the cross, which is not in the sheet. Nobody needs the farm.
const STAR: &str = "from,to,time (min)\nInn,Cross,4\nMill,Cross,2\nDepot,Cross,1\nFarm,Cross,90\n";

#[test]
fn a_route_passes_the_junctions_of_its_costs() {
    let sandbox = Sandbox::new();
    sandbox.write("sheet.csv", SHEET).write("star.csv", STAR);
    let route = |options: &str| {
        sandbox.run(&format!("route sheet.csv --costs star.csv --undirected {options}"))
    };
    let files = "--out r.csv --out r.geojson --out r.gpx --out r.json --draw r.svg --draw r.html --matrix t.csv";
    let answer = route(&format!("--json {files}")).json();
    assert_eq!((&answer["cost"], &answer["walk"]), (&json!(9), &json!([0, 3, 1, 3, 2])));
    assert_eq!(serde_json::from_str::<Value>(&sandbox.read("r.json")).unwrap(), answer);
    assert!(sandbox.read("r.csv").contains("\n1,3,Cross,false,1,1,,\n2,1,Mill,true,2,3,7,45.1\n"));
    assert!(sandbox.read("r.geojson").contains("[[7.0,45.0],[7.0,45.1],[7.1,45.0]]"));
    assert_eq!(
        sandbox.read("t.csv"),
        "stop (min),Depot,Mill,Inn\nDepot,0,3,5\nMill,3,0,6\nInn,5,6,0\n"
    );
    assert!(sandbox.run("route t.csv").ok().contains("total 9 min"));
    assert_eq!(route("--json --visit Inn").json()["cost"], 5);
    route("--end Cross").refused("there is no stop \"Cross\"");
    route("--out star.csv").refused("would replace the input");
    assert_eq!(route("--no-revisit").code, Some(1));
}

#[test]
fn a_route_with_costs_needs_only_names_and_reads_no_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", ",Inn,Depot,Mill\nInn,0,9,9\nDepot,9,0,1\nMill,2,9,0\n");
    let route = |sheet: &str| sandbox.pipe("route --costs t.csv --json", sheet);
    for sheet in [
        "Customer\nDepot\nMill\nInn\n",
        "Customer,Opens\nDepot,2030-01-01\nMill,soon\nInn,8:00\n",
        "name,lat,lon,demand\nDepot,45,7,\nMill,,,2\nInn,45,8,3\nTotal,,,5\n",
    ] {
        let answer = route(sheet).json();
        assert_eq!((&answer["cost"], &answer["order"]), (&json!(3), &json!([0, 1, 2])), "{sheet}");
    }
    assert!(route("name,demand\nDepot,0\nInn,2\n").stderr.contains("a route keeps no rules"));
    route("name\nDepot\nMil\n").refused("line 3: in the costs: there is no stop \"Mil\"");
}

#[test]
fn huge_costs_in_another_order_spoil_no_others() {
    let sandbox = Sandbox::new();
    sandbox.write("table.csv", ",A,B,C\nA,0,0.125,1e16\nB,0.25,0,0.333\nC,0.5,1e16,0\n");
    sandbox.write("roads.csv", "from,to,cost\nA,B,0.125\nA,C,1e16\nB,C,0.333\nC,A,0.5\nA,B,7\n");
    for command in ["route --round-trip", "plan"] {
        for costs in ["table.csv", "roads.csv --no-revisit"] {
            let answer =
                sandbox.pipe(&format!("{command} --json --costs {costs}"), "name\nC\nA\nB\nA\n");
            assert_eq!(answer.json()["cost"], 0.958, "{command} {costs}");
        }
    }
}

#[test]
fn a_table_of_costs_reads_back_to_the_same_plan() {
    let sandbox = Sandbox::new();
    sandbox
        .write("sheet.csv", "name,lat,lon\nDepot,45,7\nShop,45.1,7\nShop,45,7.1\n=Inn,45.3,7.2\n");
    let cost = |options: &str| {
        sandbox.run(&format!("plan sheet.csv --json {options}")).json()["cost"].clone()
    };
    for (speed, table) in [("", "t.csv"), ("--speed 30", "t.csv"), ("--speed 30", "t.npy")] {
        let written = cost(&format!("{speed} --matrix {table}"));
        assert_eq!(cost(&format!("--costs {table}")), written, "{speed} {table}");
    }
    assert!(sandbox.read("t.csv").starts_with("stop (s),Depot,Shop #1,Shop #2,'=Inn\n"));
}

#[test]
fn kept_columns_stay_text_under_headings_of_their_own() {
    let sandbox = Sandbox::new();
    let sheet = "Customer,lat,lon,Order no,Stop,Phone,close\nDepot,45,7,,,,\n\
                 Mill,45.1,7,007,\"Gate 2,\nleft\",=1+1,30\n";
    sandbox.write("sheet.csv", sheet);
    for command in ["route", "plan --speed 50"] {
        let files = "--column name=Customer --out o.csv --out o.geojson --draw o.html";
        let outcome = sandbox.run(&format!("{command} sheet.csv {files} --keep-columns"));
        assert!(!outcome.stderr.contains("ignored"), "{outcome:?}");
        let table = sandbox.read("o.csv");
        assert!(table.contains(",Order no,Stop_2,Phone,close\n"), "{table}");
        assert!(table.contains(",007,\"Gate 2, left\",'=1+1,30\n"), "{table}");
        let map: Value = serde_json::from_str(&sandbox.read("o.geojson")).unwrap();
        let mill = &map["features"][2]["properties"];
        assert_eq!(
            [&mill["stop"], &mill["Order no"], &mill["Stop_2"]],
            [&json!(1), &json!("007"), &json!("Gate 2, left")]
        );
        assert!(sandbox.read("o.html").contains("Gate 2, left"));
        sandbox.run(&format!("{command} sheet.csv {files}")).ok();
        assert!(!sandbox.read("o.csv").contains("Gate"));
    }
}

#[test]
fn gpx_lists_the_stops_in_order_and_reads_back() {
    let sandbox = Sandbox::new();
    let sheet = "name,lat,lon\nA & <B>,0,179.9\nFar,0,180.3\nNear\u{FFFF},0.0000001,180\n";
    let cost = sandbox.pipe("route --json --out r.gpx", sheet).json()["cost"].clone();
    let file = sandbox.read("r.gpx");
    assert!(
        file.contains(r#"<wpt lat="0.0000001" lon="-180"><name>2 Near�</name></wpt>"#),
        "{file}"
    );
    assert!(!file.contains("<trk>") && !file.contains("OpenStreetMap"), "{file}");
    let again = sandbox.run("route r.gpx --json").json();
    assert_eq!(
        (&again["cost"], &again["names"]),
        (&cost, &json!(["1 A & <B>", "2 Near�", "3 Far"]))
    );
    sandbox.pipe("route --out r.gpx", "x,y\n1,2\n3,4\n").refused("GPX needs latitudes");
}

#[test]
fn the_positions_beside_a_square_make_its_map() {
    let sandbox = Sandbox::new();
    let table = "name,lat,lon,A,B,C\nA,45,7,0,5,1\nB,45.1,7,5,0,2\nC,45,7.1,1,2,0\n";
    for (command, cost) in [("route", 3), ("plan", 6)] {
        let outcome = sandbox.pipe(&format!("{command} --json --out r.geojson"), table);
        assert!(!outcome.stderr.contains("ignored"), "{outcome:?}");
        assert_eq!(outcome.json()["cost"], cost);
        assert!(sandbox.read("r.geojson").contains("[[7.0,45.0],[7.1,45.0],[7.0,45.1]"));
    }
    let outcome = sandbox.pipe("route --json", table.replace("45.1", ""));
    assert!(outcome.stderr.contains("as \"B\" has none"), "{outcome:?}");
    assert_eq!(outcome.json()["cost"], 3);
}
