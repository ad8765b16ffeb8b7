//! `tercet plan`: its answers, files and words. The costs of the small plans come from trying every
//! order and every way to share the stops.

use serde_json::{Value, json};

use crate::support::{Outcome, Sandbox};

const TABLE: &str = ",Depot,Bakery,School,Mill,Quay,Farm\nDepot,0,5,12,17,10,10\n\
    Bakery,6,0,7,12,9,5\nSchool,13,8,0,7,12,6\nMill,18,13,8,0,7,7\nQuay,11,10,13,8,0,6\n\
    Farm,11,6,7,8,7,0\n";
/// With a speed of 60, a kilometre takes a minute. The windows allow one plan.
const DAY: &str = "name,x (km),y (km),Opens,Closes,Service (min),Demand\nDepot,0,0,8:00,12:00,,\n\
    =Mill,3,4,8:30,8:40,10,2.5\n\"<b>&, Co\",3,0,8:00,9:00,5,4\nFar,0,90,8:00,8:20,5,1\n";

/// Plans the stops of `TABLE`, with a row of `cells` for each under the `headings`.
fn plan(headings: &str, cells: [&str; 6], options: &str) -> Outcome {
    let names = ["Depot", "Bakery", "School", "Mill", "Quay", "Farm"];
    let rows: String =
        names.iter().zip(cells).map(|(name, row)| format!("{name},{row}\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", TABLE).write("s.csv", format!("name,{headings}\n{rows}"));
    sandbox.run(&format!("plan s.csv --json --no-revisit --costs t.csv {options}"))
}

#[track_caller]
fn incomplete(outcome: &Outcome) -> Value {
    assert_eq!(outcome.code, Some(1), "{outcome:?}");
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn each_rule_shapes_the_plan() {
    let hours = ["0,200,0", "40,60,3", "0,15,3", "50,70,3", "0,40,3", "0,200,3"];
    let pickups = ["0,", "6,Mill", "0,", "0,", "6,School", "0,"];
    for (headings, cells, options, cost) in [
        ("service", ["0"; 6], "", 42),
        ("open,close,service", hours, "", 64),
        ("demand", ["0", "4", "5", "3", "4", "2"], "--vehicles 2 --capacity 9", 61),
        ("after", ["", "Mill", "", "", "School", ""], "", 44),
        ("demand,pickup", pickups, "--capacity 8", 51),
    ] {
        let answer = plan(headings, cells, options).json();
        let expected = (&json!(cost), &json!(cost), &json!(true));
        assert_eq!((&answer["cost"], &answer["lower_bound"], &answer["optimal"]), expected);
    }
}

#[test]
fn a_stop_that_is_left_out_has_a_reason_and_the_rest_a_plan() {
    let late = plan("Due", ["", "", "", "5", "", ""], "");
    let reason = "impossible: it closes at 5 (\"Due\"), but no vehicle can be there before 17";
    let unserved = json!([{"stop": 3, "name": "Mill", "reason": reason, "impossible": true}]);
    assert_eq!(
        (&incomplete(&late)["cost"], &incomplete(&late)["unserved"]),
        (&json!(36), &unserved)
    );
    assert_eq!(late.stderr, format!("1 stop is not served:\n  Mill: {reason}\n"));

    let heavy = plan("demand,after", ["0,", "1,Farm", "1,", "1,", "1,", "12,"], "--capacity 9");
    assert!(heavy.stderr.contains("Farm: impossible: it needs 12, but no vehicle"), "{heavy:?}");
    assert!(heavy.stderr.contains("Bakery: impossible: it must follow Farm"), "{heavy:?}");

    let full = incomplete(&plan("demand", ["0", "5", "5", "1", "1", "1"], "--capacity 9"));
    assert_eq!(full["unserved"].as_array().unwrap().len(), 1);
    assert_eq!(
        (&full["unserved"][0]["impossible"], &full["serves_most"]),
        (&json!(false), &json!(true))
    );
}

#[test]
fn rules_that_contradict_each_other_are_refused() {
    plan("after", ["", "Mill", "", "Bakery", "", ""], "").refused("\"Bakery\" after \"Mill\"");
    plan("open,close", ["0,9", "50,20", ",", ",", ",", ","], "")
        .refused("line 3: \"Bakery\" closes");
    plan("after", ["", "Mil", "", "", "", ""], "").refused("did you mean \"Mill\"?");
    plan("demand", ["3", "", "", "", "", ""], "").refused("name it with --depot");
    plan("demand", [""; 6], "--vehicles 0").refused("--vehicles: give from 1 to 20,000");
    plan("demand", [""; 6], "--out t.csv").refused("this output would replace the input");
    plan("demand", [""; 6], "--out a.geojson").refused("GeoJSON needs coordinates");
}

#[test]
fn a_route_may_start_elsewhere_and_end_anywhere() {
    let answer = plan("service", ["0"; 6], "--depot mill --open").json();
    let route = &answer["routes"][0];
    assert_eq!((&answer["cost"], &route["stops"]), (&json!(34), &json!([4, 5, 2, 1, 0])));
    assert_eq!(route["starts"], json!([7, 13, 20, 28, 34]));
}

#[test]
fn the_timetable_is_the_same_in_each_format() {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.pipe(&format!("plan --speed 60 {options}"), DAY);
    let text = run("--out a.csv --draw a.svg --explain").stdout;
    assert!(
        text.contains("2  0:04:00  8:12:00  0:18:00  8:30:00  8:40:00   0.0  =Mill\n"),
        "{text}"
    );
    assert!(text.contains("18 min at =Mill, which opens at 8:30\n"), "{text}");
    assert!(text.ends_with("Plan for 2 of 3 stops with 1 vehicle: travel 0:12:00, proven best.\n"));
    let rows = sandbox.read("a.csv");
    assert!(
        rows.contains("Vehicle 1,2,1,'=Mill,240,8:12:00,0:18:00,8:30:00,8:40:00,0,3,4,\n"),
        "{rows}"
    );
    assert!(rows.contains("\n,,3,Far,,,,,,,0,90,\"impossible: it closes at 8:20"), "{rows}");
    let picture = sandbox.read("a.svg");
    assert!(picture.contains("&lt;b&gt;&amp;, Co") && picture.contains("1 stop not served: Far"));

    let answer = incomplete(&run("--json --out a.geojson"));
    assert_eq!(answer["routes"][0]["starts"], json!([28_980, 30_600]));
    let features: Value = serde_json::from_str(&sandbox.read("a.geojson")).unwrap();
    let line = json!([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [0.0, 0.0]]);
    assert_eq!(features["features"][0]["geometry"]["coordinates"], line);
    assert_eq!(features["features"][3]["properties"]["wait"], 1080);
    assert_eq!(features["features"][5]["properties"]["impossible"], true);
    run("--out a.json");
    assert_eq!(serde_json::from_str::<Value>(&sandbox.read("a.json")).unwrap(), answer);
    run("--out a.sol");
    assert_eq!(sandbox.read("a.sol"), "Route #1: 2 1\nCost 720\n");
}

#[test]
fn a_leg_may_pass_a_junction_that_is_no_stop() {
    let sandbox = Sandbox::new();
    sandbox.write("r.csv", "from,to,minutes\nCross,Mill,2\nDepot,Cross,1\nMill,Depot,9\n");
    let options = "plan --json --costs r.csv --undirected --draw a.svg";
    let answer = sandbox.pipe(options, "name\nDepot\nMill\n").json();
    assert_eq!((&answer["cost"], &answer["names"]), (&json!(6), &json!(["Depot", "Mill"])));
    assert_eq!(answer["routes"][0]["timetable"][1]["via"], json!(["Cross"]));
    assert!(sandbox.read("a.svg").contains("3 min via 1"));
}

#[test]
fn a_route_says_which_rules_it_ignores() {
    let outcome = Sandbox::new().pipe("route", DAY);
    let note = "to obey \"Opens\", \"Closes\", \"Service (min)\", \"Demand\", use tercet plan";
    assert!(outcome.code == Some(0) && outcome.stderr.contains(note), "{outcome:?}");
    assert!(
        !Sandbox::new().pipe("route", "name,x,y,note\nA,0,0,a\nB,1,1,b\n").stderr.contains("plan")
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_plan_so_far() {
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(1));
    let stops: String =
        (0..500).map(|_| format!("{},{},1\n", random.u16(..), random.u16(..))).collect();
    sandbox.write("s.csv", format!("x,y,demand\n0,0,0\n{stops}")).shell("mkfifo out.sol").ok();
    let options = "--vehicles 40 --capacity 20 --time-limit inf --json --out out.sol";
    let child = sandbox.command(&format!("plan s.csv {options}")).spawn().unwrap();
    // Opening a named pipe waits for the other side, which opens it just before it solves.
    let solution = std::fs::File::open(sandbox.path("out.sol")).unwrap();
    crate::support::send("INT", &child);
    assert!(std::io::read_to_string(solution).unwrap().starts_with("Route #1: "));
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    let answer: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!((outcome.code, &answer["optimal"]), (Some(130), &json!(false)));
}
