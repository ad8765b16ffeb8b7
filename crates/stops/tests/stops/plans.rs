//! A plan's sheet, its costs and its vehicles.

use tercet_io::{Input, Part, Result};
use tercet_stops::plan::{CostUnit, Problem, Settings, Sources};
use tercet_stops::{Source, Travel};

const MINUTES: &str = "Time (min),A,B,C\nA,0,1,2\nB,3,0,4\nC,5,6,0\n";
const PLAIN: &str = ",A,B,C\nA,0,1,2\nB,3,0,4\nC,5,6,0\n";
const SECONDS: &str = r#"{"durations": [[0, 1, 2], [3, 0, 4], [5, 6, 0]]}"#;

/// Reads the stops, the costs and the vehicles, of which the last two may be empty. Also the notes.
pub fn read(texts: [&str; 3], settings: &Settings) -> Result<(Problem, String)> {
    let inputs = texts.map(|text| (!text.is_empty()).then(|| Input::from_bytes("file", text)));
    let [stops, costs, vehicles] = inputs
        .each_ref()
        .map(|input| input.as_ref().map(|input| Source { input, is_frame: false }));
    let travel = costs.map_or(Travel::Own, Travel::File);
    let problem = Problem::read(Sources { stops: stops.unwrap(), travel, vehicles }, settings)?;
    Ok((problem, inputs.iter().flatten().flat_map(|input| input.notes(Part::plain)).collect()))
}

#[track_caller]
pub fn refused(texts: [&str; 3], settings: &Settings, words: &str) {
    let error = read(texts, settings).err().expect(words).to_string();
    assert!(error.contains(words), "{error}");
}

/// The rules of `stop` as `open-close +service demand`, in the units of the output.
pub fn rules(problem: &Problem, stop: usize) -> String {
    let (stop, units) = (&problem.rules.stops()[stop], &problem.units);
    let time = |ticks| units.time_scale.to_text(units.time(ticks));
    let (close, demand) =
        (stop.close.map(time).unwrap_or_default(), units.load_scale.to_text(stop.demand));
    format!("{}-{close} +{} {demand}", time(stop.open), time(stop.service))
}

fn problem(stops: &str, costs: &str) -> Problem {
    read([stops, costs, ""], &Settings::default()).unwrap().0
}

#[test]
fn one_window_in_many_spellings() {
    for (headings, cells) in [
        ("open,close,service,demand", "510,780,10,4"),
        ("Opens,Closes,Service (min),Demand", "8:30,13:00,10,4"),
        ("READY TIME,DUE DATE,SERVICE TIME,Weight (kg)", "08:30:00,13:00:00,0:10:00,4"),
        ("earliest_h,latest_h,service_s,qty", "8.5,13,600,4.0"),
        ("twStart,twEnd,Stop time,Load", "8:30 AM,1 p.m.,10 min,4 kg"),
        ("From,To,Duration,Parcels", "8:30,13h00,0 days 00:10:00,4"),
        ("Opening hours,Notes,Unloading,Pallets", "8:30 – 13:00,ring,0:10,4"),
    ] {
        for costs in [MINUTES, SECONDS] {
            let problem = problem(&format!("Monday\n\nname,{headings}\nA\nB,{cells}\nC\n"), costs);
            let is_plain = costs == MINUTES && cells.starts_with("510");
            let expected = if is_plain { "510-780 +10 4" } else { "30600-46800 +600 4" };
            assert_eq!(rules(&problem, 1), expected, "{headings}");
        }
    }
}

#[test]
fn a_tick_is_no_finer_than_it_must_be() {
    for (cell, costs, close, travel) in [
        ("8:30", MINUTES, 510, 4),
        ("8:30:20", MINUTES, 1531, 12),
        ("2.25", PLAIN, 9, 16),
        ("0.30000000000000004", PLAIN, 3, 40),
        ("0.5", SECONDS, 30, 4),
    ] {
        let problem = problem(&format!("name,close\nA,\nB,{cell}\nC,\n"), costs);
        assert_eq!(
            (problem.rules.stops()[1].close, problem.costs.direct(1, 2)),
            (Some(close), Some(travel))
        );
        assert_eq!(problem.stops.scale.to_text(problem.units.cost(travel)), "4");
    }
}

#[test]
fn costs_lose_digits_rather_than_pass_the_largest_time() {
    let costs = ",A,B\nA,0,1.23456789012345\nB,2,0\n";
    let (problem, notes) =
        read(["name,close\nA,\nB,5001\n", costs, ""], &Settings::default()).unwrap();
    assert_eq!(
        (rules(&problem, 1), problem.costs.direct(0, 1)),
        ("0-5001 +0 0".into(), Some(1_234_567_890))
    );
    assert!(notes.contains("rounded to 9 decimals"), "{notes}");
}

#[test]
fn a_huge_close_or_capacity_takes_no_digits_from_the_rest() {
    let settings = Settings { capacity: Some(i64::MAX.into()), ..Settings::default() };
    let sheet = "x,y,close,demand\n0,0,9223372036854775807,\n1,1,999999999,0.25\n2,2,7,\n";
    let (problem, notes) = read([sheet, "", ""], &settings).unwrap();
    assert_eq!([1, 2].map(|stop| rules(&problem, stop)), ["0- +0 0.25", "0-7 +0 0"]);
    assert_eq!((problem.costs.direct(0, 1), notes.as_str()), (Some(141_421_356), ""));
    // Seconds since 1970 are large too, but they bind.
    let stamps = "name,open,close\nA,1700000000,\nB,,1700000005\nC,,\n";
    assert_eq!(rules(&self::problem(stamps, PLAIN), 1), "0-1700000005 +0 0");
}

#[test]
fn a_speed_makes_seconds_of_distances() {
    let settings = Settings { speed: Some(36.0), ..Settings::default() };
    let seconds = |texts, settings| {
        let problem = read(texts, settings).unwrap().0;
        problem.stops.scale.to_f64(problem.units.cost(problem.costs.direct(0, 1).unwrap()))
    };
    assert_eq!(seconds(["name,lat,lon\nA,0,0\nB,0,1\n", "", ""], &settings), 11_119.508);
    assert_eq!(seconds(["name,x (km),y (km)\nA,0,0\nB,3,4\n", "", ""], &settings), 500.0);
    assert_eq!(seconds(["name\nA\nB\n", "from,to,km\nA,B,1.5\n", ""], &settings), 150.0);
    refused(["name,x,y\nA,0,0\nB,3,4\n", "", ""], &settings, "needs the unit of the distances");
    let in_miles = Settings { unit: Some(CostUnit::Length(1609.344)), ..settings.clone() };
    assert_eq!(seconds(["name,x,y\nA,0,0\nB,3,4\n", "", ""], &in_miles), 804.672);
}

#[test]
fn costs_are_matched_by_name_and_else_by_order() {
    let row =
        |problem: &Problem| Vec::from_iter((0..3).map(|to| problem.costs.direct(0, to).unwrap()));
    assert_eq!(row(&problem("name,service\nc,0\nA,0\nB,0\n", PLAIN)), [0, 5, 6]);
    assert_eq!(row(&problem("name,id,service\nQuay,C,0\nMill,A,0\nInn,B,0\n", PLAIN)), [0, 5, 6]);
    assert_eq!(row(&problem("name,service\nP,0\nQ,0\nR,0\n", PLAIN)), [0, 1, 2]);
    assert_eq!(row(&problem("name,service\nB,0\nC,0\nC,0\n", PLAIN)), [0, 4, 4]);
    let part = problem("name\nC\nB\n", PLAIN);
    assert_eq!(
        (row(&part), part.stops.rows(), part.rules.stops()[2].skip),
        (vec![0, 6, 5], 2, true)
    );
    refused(
        ["name\nB\nA\nD\n", PLAIN, ""],
        &Settings::default(),
        "line 4: in the costs: there is no stop \"D\"",
    );
    refused(
        ["name\nA\nB\n", SECONDS, ""],
        &Settings::default(),
        "there are 2 stops, but costs for 3",
    );
}

#[test]
fn rules_name_stops_by_name_or_id_in_any_row() {
    let sheet = "name,id,x,y,after,Pickup from\nA,1,0,0,,\nB,2,1,0,c; 4,\nC,3,2,0,-,4.0\nD;E,4,3,0,,\nF,5,4,0,D;E,\n";
    let problem = problem(sheet, "");
    let stops = problem.rules.stops();
    assert_eq!(
        (&stops[1].after[..], stops[2].pickup, &stops[4].after[..]),
        (&[2, 3][..], Some(3), &[3][..])
    );
}

#[test]
fn a_json_record_may_list_the_stops_before_it() {
    let records =
        r#"[{"id": 1}, {"id": 2}, {"id": 3, "after": [1, 2]}, {"id": 4, "after": ["3"]}]"#;
    let costs = "[[0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 0]]";
    let problem = problem(records, costs);
    let after = |stop: usize| &problem.rules.stops()[stop].after[..];
    assert_eq!((after(2), after(3)), (&[1][..], &[2][..]));
}

#[test]
fn a_column_can_be_named_or_left_unread() {
    let mut settings = Settings::default();
    settings.reading.columns =
        ["close=Spätestens", "demand="].map(|told| told.parse().unwrap()).into();
    let sheet = "name,Spätestens,weight,Service\nA,,,\nB,7,3,Express\nC,,,\nTotal,,,\n";
    assert_eq!(rules(&read([sheet, PLAIN, ""], &settings).unwrap().0, 1), "0-7 +0 0");
    assert_eq!(problem("name,demand\nA,\nB,3\nC,4\nTotal,7\n", PLAIN).stops.rows(), 3);
}

#[test]
fn a_row_of_units_or_of_dashes_is_no_stop_and_no_vehicle() {
    for (time, load) in [("min", "kg"), ("-", "-")] {
        let sheet = format!("name,service,demand\n,{time},{load}\nA,0,0\nB,2,3\nC,0,0\n");
        let fleet = format!("name,capacity\n,{load}\nVan,9\n");
        let problem = read([&sheet, SECONDS, &fleet], &Settings::default()).unwrap().0;
        assert_eq!((rules(&problem, 1), problem.rules.vehicles().len()), ("0- +120 3".into(), 1));
    }
}

#[test]
fn vehicles_differ_and_the_options_fill_their_gaps() {
    let settings = Settings { capacity: Some(7.into()), ..Settings::default() };
    for fleet in [
        "name,capacity,shift,start,end,count\nVan,9,8:00-9:00,B,anywhere,\nBike,,,,,2\n",
        "Driver;Payload;Start time;End time;Depot;To;Count\nVan;9;8:00;9:00;B;Anywhere;1\nBike;;;;;;2\n",
    ] {
        let problem = read(["name,demand\nA,\nB,\nC,1\n", MINUTES, fleet], &settings).unwrap().0;
        let vehicles = problem.rules.vehicles().iter();
        let found = Vec::from_iter(vehicles.map(|v| (v.capacity, v.open, v.close, v.start, v.end)));
        let bike = (Some(7), 0, None, 0, Some(0));
        assert_eq!(found, [(Some(9), 480, Some(540), 1, None), bike, bike]);
        assert_eq!(problem.vehicle_name(2), "Bike 2");
    }
}

#[test]
fn what_is_doubtful_is_refused() {
    let sheet = "name,Demand (kg)\nA,\nB,1\nC,1\n";
    for (texts, words) in [
        (
            ["name,close\nA,8:00\nB,8.30\nC,\n", MINUTES, ""],
            "line 3, column 2: \"8.30\" under \"close\" is not written as",
        ),
        (["name,close\nA,0830\nB,\nC,\n", MINUTES, ""], "could be a clock time or a number"),
        (["name,close\nA,2024-05-01 8:00\nB,\nC,\n", MINUTES, ""], "without a date"),
        (["name,close\nA,13:00 pm\nB,\nC,\n", MINUTES, ""], "is not a time"),
        (["name,hours\nA,1-5 pm\nB,\nC,\n", MINUTES, ""], "is not one span of time"),
        (["name,hours\nA,22:00-2:00\nB,\nC,\n", MINUTES, ""], "such as 25:30"),
        (["name,close\nA,8:00\nB,\nC,\n", PLAIN, ""], "the costs name no unit"),
        (["name,demand\nA,\nB,1\nC,kg\n", PLAIN, ""], "is not a number"),
        (["name,demand\nA,\nB,-1\nC,\n", PLAIN, ""], "is negative"),
        (["name,demand\nA,\nB,1 kg\nC,1 t\n", PLAIN, ""], "not in the unit of the other loads"),
        (["name,demand (kg),demand (l)\nA,,\nB,1,2\nC,,\n", PLAIN, ""], "could be the demand"),
        (["name,lat,lon,close\nA,1,1,\nB,2,2,9\n", "", ""], "give <speed> in km/h"),
        (["name,x,y,close\nA,1,1,\nB,,,9\nC,2,2,\n", "", ""], "line 3: B has no position"),
        (
            ["name x y ready time due date\nA 0 0 0 9\nB 1 1 2 8\n", "", ""],
            "the table has 7 columns",
        ),
        ([sheet, "", ""], "the stops have no positions"),
        ([sheet, MINUTES, "name,shift\nVan,8:00\n"], "is not one span of time"),
        ([sheet, MINUTES, "name,shift\nVan,9:00-8:00\n"], "line 2: the shift of Van ends before"),
        ([sheet, MINUTES, "name,start\nVan,D\n"], "line 2, column 2: start: there is no stop"),
        ([sheet, MINUTES, "name,capacity (t)\nVan,1\n"], "in t, but the demands in kg"),
        ([sheet, MINUTES, "name,count\nVan,20001\n"], "limit of 20,000 vehicles"),
    ] {
        refused(texts, &Settings::default(), words);
    }
}
