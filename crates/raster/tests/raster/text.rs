//! Grids, drawings, ESRI grids and puzzle text.

use tercet_io::samples::Scalar;
use tercet_io::{Input, Part};
use tercet_raster::{Format, Rasters, Request};

use super::{assert_refused, floats, open, read, samples_of};

const ESRI_HEADER: &str = "NCOLS 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n";

#[test]
fn one_map_in_every_spelling() {
    for text in [
        "1,0,1\n0,1,1",
        "1 0 1\n0 1 1",
        "1.0;0;TRUE\r\nfalse;1;1e0\r\n",
        "BMI,P1,P2\n1,0,1\n0,1,1",
        "P1 P2 P3\n1 0 1\n0 1 1",
        "101\n011\n",
        "My map\n\n  101\n  011\n\n",
        "#.#\n.##",
        "#.#\n.##\n\nDrawn in 2024",
        "101\n011\nSource: a survey",
        "[[1 0 1]\n [0 1 1]]",
        "```\n# . #\n. # #\n```",
        "######\n1,0,1\n0,1,1",
        "#\n# by a program\n1,0,1\n0,1,1",
        "3 2\n1 0 1\n0 1 1\n0 0",
        &format!("{ESRI_HEADER}1 0 1\n0 1 1"),
        &format!("\u{FEFF}{ESRI_HEADER} 1,0 0\n1 0 1.0\r\n1"),
    ] {
        assert_eq!(read(text), Ok(floats(&[1, 0, 1, 0, 1, 1])), "{text:?}");
    }
}

#[test]
fn two_cells_of_land_in_a_sheet_are_no_puzzle_header() {
    let format = |text| Format::of(&Input::from_bytes("in", text)).unwrap();
    assert_eq!(format("1\t\t\t1\n\t\t\t1\n1\t1\t\t\n\t\t1\t"), Format::Grid);
    assert_eq!(format("1\t1\t\t\n1\t\t\t\n0\t0\t\t"), Format::Puzzle);
}

#[test]
fn rows_of_any_length_arrive_whole() {
    let mut random = fastrand::Rng::with_seed(6);
    for (width, height) in [(1, 900), (41, 900), (16_383, 3), (16_384, 2), (32_769, 2)] {
        let cells: Vec<f64> = (0..width * height).map(|_| f64::from(random.i8(..))).collect();
        for ending in ["", ".0"] {
            let line = |row: &[f64]| {
                row.iter().map(|cell| format!("{cell}{ending}")).collect::<Vec<_>>().join(",")
            };
            let text = cells.chunks(width).map(line).collect::<Vec<_>>().join("\n");
            assert!(read(text).unwrap() == cells, "{width} by {height}");
        }
    }
}

#[test]
fn an_esri_grid_below_a_title_keeps_its_nodata_and_reads_twice() {
    let text = format!("Heights of 2024\n{ESRI_HEADER}NODATA_value -9\n1 -9 1\n0 1 1");
    let raster = open(&Input::from_bytes("in", text), &Request::default()).unwrap();
    assert!(matches!(raster.nodata, Some(Scalar::Float(-9.0))) && raster.georeference.is_some());
    assert_eq!(samples_of(&raster).unwrap(), [1.0, -9.0, 1.0, 0.0, 1.0, 1.0]);
}

#[test]
fn lines_of_digits_are_cells_or_numbers() {
    for (name, text, width, has_note) in [
        ("a.txt", "10\n11", 2, false),
        ("a.txt", "25\n37", 2, true),
        ("a.csv", "25\n37", 1, false),
        ("a.csv", "05\n37", 2, false),
        ("a.txt", "250\n37", 1, false),
        ("a.txt", "1\n0", 1, false),
    ] {
        let input = Input::from_bytes(name, text);
        let found = open(&input, &Request::default()).unwrap().shape.width;
        assert_eq!(
            (found, !input.notes(Part::plain).is_empty()),
            (width, has_note),
            "{name} {text:?}"
        );
    }
}

#[test]
fn faults_are_placed() {
    for (text, words) in [
        ("101\n01\n111", "line 2: this row has 2 cells"),
        ("#.#\n.x#", "line 2, column 2: expected # or ."),
        ("S.#.\n#...\n..#.", "line 1: expected a grid of numbers"),
        ("#S###\n#...#\n#####", "line 1: expected a grid of numbers"),
        ("##  ##\n##  ##", "blanks, which are no cells"),
        ("##  \n  ##", "blanks, which are no cells"),
        ("X..X\n.X..\n....", "line 1: expected a grid of numbers"),
        ("1,0\n1,x", "line 2, column 2"),
        (&format!("{ESRI_HEADER}1 0 1\n0 1"), "ends after 1 whole row"),
        (&format!("{ESRI_HEADER}1 0 1\n0 1 1\n1"), "line 8: there are more cells"),
        (&format!("{ESRI_HEADER}1 0 1\n0 x 1"), "line 7: \"x\" is not a number"),
        ("ncols 3\nnrows 4000000000\n1 0 1", "cut short"),
        ("ncols 3\ncellsize 1\n1 0 1", "needs nrows"),
    ] {
        assert_refused(read(text), words);
    }
}

#[test]
fn empty_cells_have_no_value_and_rounding_is_told() {
    assert_eq!(
        format!("{:?}", read("1,,-inf\nNA,2.5,3").unwrap()),
        "[1.0, NaN, -inf, NaN, 2.5, 3.0]"
    );
    let input = Input::from_bytes("in", "1,9007199254740993\n0,0");
    samples_of(&open(&input, &Request::default()).unwrap()).unwrap();
    assert!(input.notes(Part::plain)[0].contains("rounded"));
}

#[test]
fn a_shortened_marker_is_still_nodata() {
    let text =
        format!("{ESRI_HEADER}NODATA_value -3.4028234663852886e+38\n-3.402823e+38 0 0\n0 0 0");
    let raster = open(&Input::from_bytes("in", text), &Request::default()).unwrap();
    assert_eq!(Some(Scalar::Float(samples_of(&raster).unwrap()[0])), raster.nodata);
}

#[test]
fn maps_of_puzzle_text_can_be_read_again_and_picked() {
    let input = Input::from_bytes("in", "1 1\n1\n2 1\n0 1\n1 2\n0\n0\n0 0");
    let maps = |page| {
        let mut rasters = Rasters::open(&input, &Request { page, ..Request::default() })?;
        let maps = std::iter::from_fn(|| rasters.next_raster().transpose());
        maps.map(|map| samples_of(&map?)).collect::<Result<Vec<_>, _>>()
    };
    assert_eq!(maps(None).unwrap(), [vec![1.0], vec![0.0, 1.0], vec![0.0, 0.0]]);
    assert_eq!(maps(Some(2)).unwrap(), [[0.0, 1.0]]);
    assert_refused(maps(Some(4)), "no map 4: the input has 3 maps");
}

#[test]
fn a_named_format_wins() {
    let request = |format: &str| Request {
        format: tercet_io::choose(Format::NAMES, format).ok(),
        ..Request::default()
    };
    let input = Input::from_bytes("in", "1 0\n0 1");
    assert_eq!(samples_of(&open(&input, &request("grid")).unwrap()).unwrap(), [1.0, 0.0, 0.0, 1.0]);
    for format in ["png", "bmp", "jpg", "tif", "pgm", "asc", "npy", "npz"] {
        assert!(open(&input, &request(format)).is_err(), "{format}");
    }
}
