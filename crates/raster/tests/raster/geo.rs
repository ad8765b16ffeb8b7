//! Places and areas.

use std::f64::consts::PI;

use tercet_io::{Input, Part};
use tercet_raster::Request;
use tercet_raster::geo::Georeference;
use tercet_raster::write::ImageFormat;

use super::tiff_writer::Directory;
use super::{labels, open};

const FEET_PRJ: &str = r#"PROJCS["Plane",GEOGCS["GCS",DATUM["D",SPHEROID["GRS_1980",6378137.0,298.257222101]],
UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],UNIT["Foot",0.3048]]"#;

/// A GeoTIFF of 2 x 2 cells of this size, tied at the top left, with these inline keys.
fn geotiff(cell: f64, [x, y]: [f64; 2], keys: &[[u64; 2]]) -> Directory {
    let entries = keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]);
    let keys: Vec<u64> = [1, 1, 0, keys.len() as u64].into_iter().chain(entries).collect();
    (Directory::grey(2, 2, &[1; 4]).with(34735, &keys))
        .with_floats(33550, &[cell, cell, 0.0])
        .with_floats(33922, &[0.0, 0.0, 0.0, x, y, 0.0])
}

fn place_of(input: &Input) -> Georeference {
    open(input, &Request::default()).unwrap().georeference.unwrap()
}

/// Checks the centre and area of cell 1, 0, in the input and in a label image made from it.
#[track_caller]
fn assert_cell(input: &Input, centre: [f64; 2], area: f64, note: &str) {
    let place = place_of(input);
    let image = ImageFormat::Tiff.for_labels([2, 2], None, 1, Some(&place)).unwrap();
    let copy = Input::from_bytes("copy", labels::write(ImageFormat::Tiff, image, &[1; 4], 1));
    for input in [input, &copy] {
        let place = place_of(input);
        assert_eq!(place.transform().unwrap().centre(1.0, 0.0), centre);
        let found = place.cell_area(input, [2, 2], None).unwrap().unwrap().at(1.0, 0.0);
        assert!((found / area - 1.0).abs() < 1e-6, "{found}");
        let notes = input.notes(Part::plain).concat();
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{notes}");
    }
}

#[test]
fn projected_grids_in_their_units() {
    let us_foot: f64 = 1200.0 / 3937.0;
    for (keys, centre, area, note) in [
        (&[[1024, 1], [3072, 32652]][..], [115.0, 195.0], 100.0, ""),
        (&[[1024, 1], [1025, 2], [3076, 9002]], [110.0, 200.0], 9.290304, ""),
        (&[[1024, 1], [3072, 2263]], [115.0, 195.0], 100.0 * us_foot.powi(2), ""),
        (&[[1024, 1], [3072, 3857]], [115.0, 195.0], 100.0, "Web Mercator enlarges it 1.00 times"),
        (&[[1024, 1], [3072, 10911]], [115.0, 195.0], 100.0 * us_foot.powi(2), ""),
        (&[[1024, 1], [3072, 3034]], [115.0, 195.0], 100.0, "distorts"),
        (&[[1024, 1], [3072, 54030]], [115.0, 195.0], 100.0, "distorts"),
        (&[[1024, 1], [3072, 32767], [3075, 20]], [115.0, 195.0], 100.0, "distorts"),
        (&[[1024, 1], [3072, 32767], [3075, 11]], [115.0, 195.0], 100.0, ""),
        (&[[1024, 1], [3072, 1999], [3076, 9001]], [115.0, 195.0], 100.0, "not known"),
        (&[[1024, 1], [3072, 1999]], [115.0, 195.0], 100.0, "for metres"),
        (&[], [115.0, 195.0], 100.0, "for metres"),
    ] {
        assert_cell(
            &Input::from_bytes("in", geotiff(10.0, [100.0, 200.0], keys).file()),
            centre,
            area,
            note,
        );
    }
}

#[test]
fn longitude_and_latitude_on_the_ellipsoid() {
    let octant = geotiff(90.0, [-180.0, 90.0], &[[1024, 2]]);
    assert_cell(
        &Input::from_bytes("in", octant.clone().file()),
        [-45.0, 45.0],
        5.100_656_2e14 / 8.0,
        "",
    );

    let keys = [1, 1, 0, 3, 1024, 0, 1, 2, 2057, 34736, 1, 0, 2058, 34736, 1, 0];
    let sphere = octant.with(34735, &keys).with_floats(34736, &[1000.0]);
    assert_cell(&Input::from_bytes("in", sphere.clone().file()), [-45.0, 45.0], PI / 2.0 * 1e6, "");

    let matrix = [0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 58.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    let turned = sphere.with_floats(33550, &[]).with_floats(33922, &[]).with_floats(34264, &matrix);
    let area = 1000_f64.to_radians().powi(2) / 2.0;
    assert_cell(&Input::from_bytes("in", turned.file()), [0.5, 60.0], area, "turned");
}

#[test]
fn files_beside_a_raster_give_its_place_and_system() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &[u8]| {
        std::fs::write(folder.path().join(name), content).unwrap();
        Input::open(&folder.path().join(name)).unwrap()
    };
    let esri = b"ncols 2\nnrows 2\nxllcenter 5\nyllcenter 5\ncellsize 10\n1 1\n1 1";
    assert_cell(&write("bare.asc", esri), [15.0, 15.0], 100.0, "for metres");
    write("long.prj", &[b' '; 70_000]);
    let long = write("long.asc", esri);
    place_of(&long);
    assert!(long.notes(Part::plain)[0].contains("past the limit of 60,000 bytes"));
    write("map.prj", FEET_PRJ.as_bytes());
    assert_cell(&write("map.asc", esri), [15.0, 15.0], 9.290304, "");
    write("map.tfw", b"8\r\n6\r\n6\r\n-8\r\n100\r\n200\r\n");
    assert_cell(
        &write("map.tif", &Directory::grey(2, 2, &[1; 4]).file()),
        [108.0, 206.0],
        9.290304,
        "",
    );
}

#[test]
fn the_user_may_name_the_unit() {
    let input = Input::from_bytes("in", geotiff(0.5, [0.0, 1.0], &[]).file());
    let area = |unit: &str| {
        place_of(&input).cell_area(&input, [2, 2], unit.parse().ok()).unwrap().unwrap()
    };
    assert_eq!(area("km").at(0.0, 0.0), 250_000.0);
    assert!(input.notes(Part::plain).is_empty());
    assert_eq!(area(""), area("degrees"));
    assert!(input.notes(Part::plain)[0].contains("for degrees"));
}

#[test]
fn a_zone_cannot_keep_the_areas_of_a_continent() {
    for (code, note) in [(32633, "distorts"), (3035, "")] {
        let tiff = geotiff(1e6, [0.0, 0.0], &[[1024, 1], [3072, code]]);
        assert_cell(&Input::from_bytes("in", tiff.file()), [1.5e6, -5e5], 1e12, note);
    }
}

#[test]
fn well_known_text_of_each_dialect() {
    let conic = |second: u8| {
        let parallels = format!(
            r#"PARAMETER["Standard_Parallel_1",33],PARAMETER["Standard_Parallel_2",{second}]"#
        );
        FEET_PRJ.replace(
            r#""Transverse_Mercator"]"#,
            &format!(r#""Lambert_Conformal_Conic"],{parallels}"#),
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.asc");
    std::fs::write(&path, "ncols 2 nrows 2 xllcorner 0 yllcorner -5 cellsize 10 1 1 1 1").unwrap();
    for (wkt, area, note) in [
        (
            r#"GEOGCS["a",DATUM["b",SPHEROID["c",1000,0]],UNIT["d",1e-4],LINUNIT["Meter",1.0]]"#,
            1.0,
            "",
        ),
        (
            r#"GEOGCRS["a",DATUM["b",ELLIPSOID["c",1,0,LENGTHUNIT["km",1000]]],AXIS["x",east,ANGLEUNIT["d",1e-4]]]"#,
            1.0,
            "",
        ),
        (
            r#"PROJCRS["a [b]",CONVERSION["c",METHOD["Robinson"]],AXIS["x",east,LENGTHUNIT["d",2]]]"#,
            400.0,
            "distorts",
        ),
        (&format!(r#"COMPD_CS["a",{FEET_PRJ},VERT_CS["b",UNIT["metre",1]]]"#), 9.290304, ""),
        (&conic(45), 9.290304, ""),
        (&conic(60), 9.290304, "distorts"),
        ("Projection UTM", 100.0, "for metres"),
    ] {
        std::fs::write(path.with_extension("prj"), wkt).unwrap();
        assert_cell(&Input::open(&path).unwrap(), [15.0, 10.0], area, note);
    }
}
