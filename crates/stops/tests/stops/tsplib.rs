//! Every matrix format and kind of weight, and what is refused.

use tercet_io::{Input, Part};
use tercet_stops::{self, Metric, Trips};

use crate::stops::{all_refused, read, summary};

fn explicit(format: &str, weights: &str) -> String {
    let entries = "TYPE: TSP (a remark)\nDIMENSION : 4\nEDGE_WEIGHT_TYPE: EXPLICIT";
    format!("{entries}\nEDGE_WEIGHT_FORMAT: {format}\nEDGE_WEIGHT_SECTION\n{weights}\n")
}

fn nodes(kind: &str, nodes: &str) -> String {
    format!("DIMENSION: 2\nEDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n{nodes}\nEOF")
}

#[test]
fn all_nine_formats_give_the_same_matrix() {
    for (format, weights) in [
        ("FULL_MATRIX", "9999 1 2 3 1\n-1 4 5 2 4 0\n6 3 5 6 0"),
        ("UPPER_ROW", "1 2 3 4 5 6"),
        ("LOWER_COL", "1 2 3 4 5 6"),
        ("LOWER_ROW", "1 2 4 3 5 6"),
        ("UPPER_COL", "1 2 4 3 5 6"),
        ("UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"),
        ("UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
    ] {
        assert_eq!(summary(&explicit(format, weights)), "|1 2 3 1 4 5 2 4 6 3 5 6", "{format}");
    }
}

#[test]
fn infinity_at_the_start_of_a_line_is_no_keyword() {
    for word in ["inf", "Infinity", "INFINITY"] {
        let file = explicit("UPPER_ROW", &format!("1 2 {word}\n{word} 5\n6"));
        assert_eq!(summary(&file), "|1 2 - 1 - 5 2 - 6 - 5 6", "{word}");
    }
}

#[test]
fn nodes_are_placed_by_their_numbers() {
    let (_, trips) = read(&nodes("MAN_3D", "2 4 5 6\n1 1.0e0 2 3")).unwrap();
    assert_eq!(trips, Trips::Points(vec![[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], Metric::Man3d));
    assert_eq!(summary(&nodes("XRAY1", "1 5 0 0\n2 355 3 4")), "|1000 1000");
    assert_eq!(summary(&nodes("XRAY2", "1 5 0 0\n2 355 3 4")), "|800 800");
}

#[test]
fn what_a_vrplib_file_asks_beyond_distances_is_noted() {
    let text = nodes("EUC_2D", "1 0 0\n2 3 4\nDEMAND_SECTION\n1 0\n2 5\nDEPOT_SECTION\n1\n-1");
    let input = Input::from_bytes("t", format!("TYPE : CVRP\nCAPACITY : 9\n{text}"));
    tercet_stops::read(&input, &Default::default()).unwrap();
    assert!(input.notes(Part::plain).concat().contains("ignored CAPACITY, DEMAND_SECTION:"));
}

#[test]
fn the_weights_of_lkh_are_scaled_before_they_are_rounded() {
    let scaled =
        |factor: f64| Trips::Points(vec![[0.0; 3], [factor, factor / 2.0, 0.0]], Metric::Euc2d);
    let two = |kind| nodes(kind, "1 0 0\n2 1 0.5");
    assert_eq!(read(&two("EXACT_2D")).unwrap().1, scaled(1000.0));
    assert_eq!(read(&two("EXACT_2D\nSCALE : 10")).unwrap().1, scaled(10.0));
    assert_eq!(read(&two("EUC_2D\nSCALE : 10")).unwrap().1, scaled(10.0));
    assert_eq!(summary(&two("FLOOR_2D\nSCALE : 100")), "|111 111");
    assert_eq!(summary(&nodes("CEIL_3D", "1 0 0 0\n2 1 1 2")), "|3 3");
}

#[test]
fn rounding_that_wipes_out_the_distances_is_noted() {
    for (kind, second, is_noted) in [
        ("EUC_2D", "0.1 0.1", true),
        ("CEIL_2D", "0.5 0", true),
        ("ATT", "1 1", true),
        ("EXACT_2D", "0.1 0.1", false),
        ("EUC_2D", "1 0", false),
        ("EUC_2D", "0 0", false),
    ] {
        let notes = crate::documents::read(&nodes(kind, &format!("1 0 0\n2 {second}"))).notes;
        assert_eq!(notes.contains("rounds distances"), is_noted, "{kind} {second}");
    }
}

#[test]
fn faults_are_named() {
    all_refused(&[
        (&explicit("UPPER_ROW", "1 2 3"), "ends after 3 weights"),
        (&explicit("UPPER_ROW", "1 2 3 4 5 6 7"), "line 6, column 7"),
        (&explicit("UPPER_ROW", "1 2 3 4 5 6\nFIXED_EDGES_SECTION\n1 2\n-1"), "FIXED_EDGES"),
        (&explicit("UPPER_ROW", "1").replace(": 4", ": 3000000"), "past the limit"),
        (&explicit("UPPER_ROW", "1").replace("TSP", "SOP"), "SOP"),
        (&nodes("SPECIAL", "1 0 0\n2 1 1"), "SPECIAL"),
        (&nodes("EUC_3D", "1 0 0\n2 1 1"), "takes 3"),
        (&nodes("EUC_2D", "1 0 0\n1 1 1"), "listed twice"),
        (&nodes("EUC_2D", "1 0 0"), "ends after 1 node"),
    ]);
}
