//! The steps, the further measures and their outputs. Python's tests compare them with GDAL and scipy.

use crate::support::Sandbox;

/// A lake with an island in it, two islands on the edge, and three others.
const MAP: &str = "1,1,0,0,0,0,0,0,0,0,0,1\n1,1,0,0,1,1,1,1,1,0,0,0\n0,0,0,0,1,0,0,0,1,0,0,0\n\
    0,0,0,0,1,0,1,0,1,0,1,0\n0,0,0,0,1,0,0,0,1,0,1,1\n0,0,0,0,1,1,1,1,1,0,0,0\n\
    0,1,1,0,0,0,0,0,0,0,0,0\n0,1,1,1,0,0,0,0,1,0,0,0\n0,0,0,0,0,0,0,0,0,0,0,0\n";

/// The entries under one heading, with a comma between them.
fn column(table: &str, heading: &str) -> String {
    let mut rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let index = rows.next().unwrap().iter().position(|&own| own == heading).expect(heading);
    rows.map(|row| row[index]).collect::<Vec<_>>().join(",")
}

#[test]
fn the_steps_keep_the_order_of_the_labels() {
    let sandbox = Sandbox::new();
    for (flags, cells) in [
        ("--max-cells 4", "4,1,1,3,1"),
        ("--clear-edge", "16,1,5,1"),
        ("--clear-edge --wrap x", "16,1,3,5,1"),
        ("--largest 3", "4,16,5"),
        ("--largest 0", ""),
        ("--fill-holes", "4,1,25,3,5,1"),
        ("--fill-holes --max-cells 20 --clear-edge --largest 1", "5"),
    ] {
        let table = sandbox.pipe(&format!("islands --stats - {flags}"), MAP).ok();
        assert_eq!(column(&table, "cells"), cells, "{flags}");
    }
    let words = sandbox.pipe("islands --explain --fill-holes --max-cells 30", MAP).ok();
    assert!(words.contains("encloses counts as land") && words.contains("more than 30 cells"));
}

#[test]
fn the_sieve_leaves_the_sea_unless_it_is_a_class() {
    let sandbox = Sandbox::new();
    sandbox.write("m.csv", "1,1,1,0\n1,0,1,0\n");
    let outcome = sandbox.run("islands m.csv --by-value --sieve 2 --out out.csv");
    assert!(outcome.stderr.contains("with --above -1"), "{outcome:?}");
    assert_eq!(sandbox.read("out.csv"), sandbox.read("m.csv"));
    sandbox.run("islands m.csv --by-value --sieve 2 --above -1 --out out.csv").ok();
    assert_eq!(sandbox.read("out.csv"), "1,1,1,0\n1,1,1,0\n");
    sandbox.run("islands m.csv --sieve 2").refused("needs --by-value");
}

#[test]
fn the_cleaned_raster_changes_only_what_a_step_did() {
    let sandbox = Sandbox::new();
    let header = "ncols 6\nnrows 3\nxllcorner 10\nyllcorner 20.5\ncellsize 30\nNODATA_value -99\n";
    sandbox.write("g.asc", format!("{header}5 6 7 -1 2 -3\n8 -99 9 -2 -1 -4\n1.5 2 3 -5 -99 -6\n"));
    sandbox.run("islands g.asc --above 0 --fill-holes --min-cells 2 --out out.asc").ok();
    let expected = format!("{header}5 6 7 -1 -99 -3\n8 8 9 -2 -1 -4\n1.5 2 3 -5 -99 -6\n");
    assert_eq!(sandbox.read("out.asc"), expected);
    let notes = sandbox.run("islands g.asc --out out.npy").stderr;
    assert!(
        notes.contains("its place on the map") && notes.contains("its nodata value"),
        "{notes}"
    );
    sandbox.run("islands g.asc --out out.png").refused("whole numbers of 8 or 16 bits");
    let notes = sandbox.pipe("islands --below 5 --largest 1 --out out.csv", "1,9,1\n").stderr;
    assert!(notes.contains("become 0 in out.csv, which is land"), "{notes}");
}

#[test]
fn values_come_from_the_input_or_from_a_second_raster() {
    let sandbox = Sandbox::new();
    sandbox.write("m.csv", "5,9,0,3\n1,0,0,4\n").write("v.csv", "4,8,1,NaN\n7,5,2,NaN\n");
    let table = sandbox.run("islands m.csv --above 2 --measure values --stats -").ok();
    assert_eq!([column(&table, "value_mean"), column(&table, "value_std")], ["7.0,3.5", "2.0,0.5"]);
    let table = sandbox.run("islands m.csv --above 2 --values v.csv --stats -").ok();
    assert_eq!([column(&table, "value_cells"), column(&table, "value_min")], ["2,0", "4.0,"]);
    assert!(sandbox.run("islands m.csv --values v.csv").stderr.contains("has no effect"));
    sandbox.run("islands m.csv --values v.csv --stats v.csv").refused("would replace");
    sandbox.run("islands m.csv --values-band 2 --stats -").refused("no band 2");
    sandbox.pipe("islands --values - --stats -", "1\n").refused("only one of the input files");
    for (other, words) in [
        ("4,8\n1,5\n", "It is 2 columns wide; m.csv is 4 columns wide"),
        ("4,8,1,1\n", "It is 4 columns wide, 1 row high; m.csv is 4 columns wide, 2 rows high"),
        ("4,8,1,1\n4,8,1,1\n4,8,1,1\n", "3 rows high; m.csv"),
    ] {
        sandbox
            .write("v.csv", other)
            .run("islands m.csv --values v.csv --stats s.csv")
            .refused(words);
        assert!(!sandbox.path("s.csv").exists());
    }
}

#[test]
fn each_map_of_puzzle_text_is_measured() {
    let maps = "3 3\n1 1 1\n1 0 1\n1 1 1\n3 3\n0 0 0\n0 1 0\n0 0 0\n0 0\n";
    let flags = "islands --fill-holes --measure all --cell-size 0.5,2 --unit mm --stats -";
    let table = Sandbox::new().pipe(flags, maps).ok();
    for (heading, entries) in [
        ("touches_edge", "1,0"),
        ("area", "9.0,1.0"),
        ("boundary", "15.0,5.0"),
        ("unit", "mm,mm"),
        ("value_sum", "8.0,1.0"),
    ] {
        assert_eq!(column(&table, heading), entries);
    }
}

#[test]
fn a_page_is_picked_from_the_values_too_if_they_have_several() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "2 1\n1 1\n2 1\n0 1\n0 0\n").write("one.txt", "2 1\n3 4\n0 0\n");
    sandbox.write("two.txt", "2 1\n3 4\n2 1\n5 6\n0 0\n");
    let sums = |flags: &str| {
        column(&sandbox.run(&format!("islands m.txt --stats - {flags}")).ok(), "value_sum")
    };
    assert_eq!(sums("--values two.txt"), "7.0,6.0");
    assert_eq!(sums("--values two.txt --page 2"), "6.0");
    assert_eq!(sums("--values one.txt --page 2"), "4.0");
    sandbox.run("islands m.txt --stats - --values one.txt").refused("fewer maps");
}

#[test]
fn a_ring_that_would_touch_itself_is_a_shell_and_a_hole() {
    let sandbox = Sandbox::new();
    sandbox.pipe("islands --outlines o.geojson", "1,1,0\n1,0,1\n1,1,1\n").ok();
    let collection: serde_json::Value = serde_json::from_str(&sandbox.read("o.geojson")).unwrap();
    let rings = collection["features"][0]["geometry"]["coordinates"].to_string().replace(".0", "");
    assert_eq!(
        rings,
        "[[[0,0],[2,0],[2,1],[3,1],[3,3],[0,3],[0,0]],[[2,1],[1,1],[1,2],[2,2],[2,1]]]"
    );
    sandbox.pipe("islands --outlines o.shp", "1\n").refused(".geojson, .json, .fgb");
}

/// A volume of 20 planes of one cell, as `.npy`.
fn column_of_cells(land: &[usize]) -> Vec<u8> {
    let header = b"\x93NUMPY\x01\x00\x40\x00{'descr': '|u1', 'fortran_order': False, 'shape': (20, 1, 1), }\n";
    header.iter().copied().chain((0..20).map(|z| u8::from(land.contains(&z)))).collect()
}

#[test]
fn a_deep_volume_is_explained_by_planes_that_have_land() {
    let text = Sandbox::new().pipe("islands --explain", column_of_cells(&[0, 18])).ok();
    let planes: Vec<&str> = text.lines().filter(|line| line.contains("z = ")).collect();
    assert_eq!(planes, ["  z = 0", "  z = 18"]);
}

#[test]
fn a_unit_of_volume_is_refused_with_the_length_to_give() {
    let sandbox = Sandbox::new();
    let labels = "islands --cell-size 1,1,2 --unit mm --labels scan.nii";
    sandbox.pipe(labels, column_of_cells(&[3])).ok();
    sandbox.run("islands scan.nii --measure size --unit ml --stats -").refused("such as cm");
}
