//! The rules of VRPLIB and SOP.

use tercet_stops::Rounding;
use tercet_stops::plan::Settings;

use crate::plans::{read, refused, rules};

const FILE: &str = "TYPE : VRPTW\nDIMENSION : 3\nCAPACITY : 9\nSERVICE_TIME : 2\n\
    EDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 2 3\n3 5 5\n\
    DEMAND_SECTION\n1 4\n2 0\n3 5\nTIME_WINDOW_SECTION\n3 0 50\n2 0 99\n1 5 20.5\nDEPOT_SECTION\n2\n-1\n";

#[test]
fn the_sections_give_the_rules_and_the_fleet() {
    let problem = read([FILE, "", ""], &Settings::default()).unwrap().0;
    assert_eq!(
        [0, 1, 2].map(|stop| rules(&problem, stop)),
        ["5-20.5 +2 4", "0-99 +0 0", "0-50 +2 5"]
    );
    let vehicles = problem.rules.vehicles();
    assert_eq!((vehicles.len(), vehicles[0].start, vehicles[0].capacity), (2, 1, Some(9)));
    assert!(!problem.revisit);

    let other =
        FILE.replace("SERVICE_TIME : 2", "VEHICLES : 1") + "SERVICE_TIME_SECTION\n1 7\n2 0\n3 8\n";
    let problem = read([&other.replace("VRPTW", "OVRP"), "", ""], &Settings::default()).unwrap().0;
    assert_eq!(rules(&problem, 2), "0-50 +8 5");
    assert!(matches!(problem.rules.vehicles(), [only] if only.end.is_none()));
}

#[test]
fn each_rounding_of_the_root_of_13() {
    for (rounding, expected) in
        [(Rounding::Nearest, "4"), (Rounding::Dimacs, "3.6"), (Rounding::Exact, "3.60555128")]
    {
        let mut settings = Settings::default();
        settings.reading.rounding = Some(rounding);
        let problem = read([FILE, "", ""], &settings).unwrap().0;
        let cost = problem.units.cost(problem.costs.direct(0, 1).unwrap());
        assert_eq!(problem.stops.scale.to_text(cost), expected);
    }
}

#[test]
fn an_sop_is_a_path_with_an_order() {
    for count in ["4\n", ""] {
        let file = format!(
            "TYPE: SOP\nDIMENSION: 4\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n{count}\
             0 1 2 99\n-1 0 -1 3\n-1 4 0 5\n-1 -1 -1 0\n"
        );
        let problem = read([&file, "", ""], &Settings::default()).unwrap().0;
        assert!(
            matches!(problem.rules.vehicles(), [only] if (only.start, only.end) == (0, Some(3)))
        );
        assert_eq!(problem.rules.stops()[1].after, [2]);
        assert_eq!((problem.costs.direct(1, 2), problem.costs.direct(2, 1)), (None, Some(4)));
    }
}

#[test]
fn no_rule_is_ignored() {
    for (old, new, words) in [
        ("CAPACITY : 9", "DISTANCE : 9", "line 3: DISTANCE is a rule that a plan cannot keep"),
        ("DEMAND_SECTION", "RELEASE_TIME_SECTION", "RELEASE_TIME_SECTION is a rule"),
        ("CAPACITY : 9", "SCALE : 10", "SCALE would give"),
        ("VRPTW", "VRPB", "TYPE \"VRPB\" is not supported"),
        ("2\n-1", "2\n3\n-1", "only one depot"),
        ("2\n-1", "4\n-1", "the depot 4 is none of the nodes"),
        ("3 5\nTIME", "TIME", "the section ends after 2 nodes"),
        ("3 0 50", "3 0", "line 15: expected a node and two numbers"),
        ("3 0 50", "3 60 50", "line 15: stop 2 closes before it opens"),
    ] {
        refused([&FILE.replace(old, new), "", ""], &Settings::default(), words);
    }
}
