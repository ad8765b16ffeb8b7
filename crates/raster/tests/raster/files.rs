//! Files that GDAL, tifffile and Pillow wrote, by `scripts/make_test_rasters.py`.

use std::path::Path;

use tercet_io::{Input, Part};
use tercet_raster::Request;

use super::{assert_refused, open, samples_of, values_of};

const CELLS: &str = "1 0 2 - 0 3 - 4 5 - 0 6";

fn file(name: &str) -> Input {
    Input::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name)).unwrap()
}

#[test]
fn cells_have_no_data_where_their_writer_says_so() {
    for name in "scaled.tif placed.png placed.bmp placed.asc overridden.tif mask-inside.tif \
        mask-beside.tif lowest.tif huge.asc transparent.png alpha.tif"
        .split_whitespace()
    {
        assert_eq!(values_of(&file(name), &Request::default()), CELLS, "{name}");
    }
    assert_eq!(values_of(&file("list.xyz"), &Request::default()), CELLS.replace('-', "9"));
}

#[test]
fn places_areas_and_notes() {
    let (utm, square_foot) = ([500_015.0, 3_999_985.0], (1200.0_f64 / 3937.0).powi(2));
    // At the equator of Clarke's ellipsoid, a radian each way has the minor axis squared.
    let grads = (0.01 * std::f64::consts::PI / 200.0 * 6_356_515.0).powi(2);
    let scale = "scale of 0.5 and offset of -3";
    for (name, centre, area, note) in [
        ("scaled.tif", utm, 900.0, scale),
        ("placed.png", utm, 900.0, scale),
        ("placed.bmp", utm, 900.0, scale),
        ("placed.asc", utm, 900.0, scale),
        ("list.xyz", utm, 900.0, "for metres"),
        ("overridden.tif", [600_005.0, 199_995.0], 100.0 * square_foot, ""),
        ("miller.tif", [0.005, 0.0], 1e-4, "distorts"),
        ("mollweide.tif", [0.005, 0.0], 1e-4, ""),
        ("grads.tif", [0.005, 0.0], grads, ""),
    ] {
        let input = file(name);
        let place = open(&input, &Request::default()).unwrap().georeference.unwrap();
        assert_eq!(place.transform().unwrap().centre(0.0, 0.0), centre, "{name}");
        let found = place.cell_area(&input, [4, 3], None).unwrap().unwrap().at(0.0, 0.0);
        assert!((found / area - 1.0).abs() < 1e-7, "{name}: {found}");
        let notes = input.notes(Part::plain).concat();
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{name}: {notes}");
    }
}

#[test]
fn channels_are_bands_and_slices_are_depth() {
    for name in ["hyperstack.tif", "one-directory.tif", "hyperstack.ome.tif", "shaped.tif"] {
        for (frame, stack) in [(None, false), (None, true), (Some(2), false), (Some(2), true)] {
            let input = file(name);
            let raster = open(&input, &Request { frame, stack, ..Request::default() }).unwrap();
            assert_eq!((raster.shape.bands, raster.shape.depth), (2, stack.then_some(3)));
            let first = 60 * (frame.unwrap_or(1) - 1);
            let cells = (0..if stack { 30 } else { 10 }).map(|at| first + at / 10 * 20 + at % 10);
            let expected: Vec<f64> = cells.flat_map(|at| [at as f64, at as f64 + 10.0]).collect();
            assert_eq!(samples_of(&raster).unwrap(), expected, "{name}");
            let notes = input.notes(Part::plain).concat();
            assert_eq!(notes.contains("first of 2 frames"), frame.is_none(), "{notes}");
        }
        let third = Request { frame: Some(3), ..Request::default() };
        assert_refused(open(&file(name), &third).map(drop), "no frame 3: the input has 2 frames");
    }
    for name in ["hyperstack.tif", "one-directory.tif"] {
        let last = Request { page: Some(12), ..Request::default() };
        assert!(values_of(&file(name), &last).starts_with("110 111"));
    }
}

#[test]
fn planes_that_tifffile_stored_as_colours() {
    let input = file("planes.tif");
    assert_eq!(open(&input, &Request::default()).unwrap().shape.bands, 4);
    assert!(input.notes(Part::plain)[0].contains("<stack true> makes them a volume"));
    let volume = open(&input, &Request { stack: true, ..Request::default() }).unwrap();
    assert_eq!((volume.shape.depth, volume.shape.bands), (Some(4), 1));
    assert!(samples_of(&volume).unwrap().into_iter().eq((0..40).map(f64::from)));
}

#[test]
fn other_formats_are_refused_by_name() {
    for (input, name) in [
        (file("virtual.vrt"), "(VRT)"),
        (file("surfer.grd"), "Surfer"),
        (file("raw.bil"), "EHdr"),
        (file("placed.png.aux.xml"), "without its raster"),
        (Input::from_bytes("map.img", *b"EHFA_HEADER_TAG\0\x14\0"), "(HFA)"),
    ] {
        assert_refused(open(&input, &Request::default()).map(drop), name);
    }
}
