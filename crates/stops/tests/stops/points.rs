//! Coordinates in an `.npy` file, and tables that are mostly 0.

use tercet_io::samples::SampleType;
use tercet_io::{Input, Result, npy};
use tercet_stops::{Format, ReadOptions, Stops, Trips, read};

fn array(shape: [u64; 2], cells: &[f64]) -> Input {
    let mut bytes = Vec::new();
    npy::write_header(&mut bytes, SampleType::F64, &shape).unwrap();
    bytes.extend(cells.iter().flat_map(|cell| cell.to_le_bytes()));
    Input::from_bytes("stops.npy", bytes)
}

fn read_as(input: &Input, format: Option<Format>) -> Result<(Stops, Trips)> {
    read(input, &ReadOptions { format, ..ReadOptions::default() })
}

#[test]
fn rows_of_coordinates_are_the_stops_of_the_same_list() {
    let cells = [0.5, 1.0, 2.0, 30.0, 4.0, 5.25];
    for (shape, format, csv) in [
        ([3, 2], None, "x,y\n0.5,1\n2,30\n4,5.25"),
        ([2, 3], None, "x,y,z\n0.5,1,2\n30,4,5.25"),
        ([3, 2], Some(Format::Places), "lat,lon\n0.5,1\n2,30\n4,5.25"),
        ([2, 2], Some(Format::Points), "x,y\n0.5,1\n2,30"),
    ] {
        let input = array(shape, &cells[..(shape[0] * shape[1]) as usize]);
        let listed = read_as(&Input::from_bytes("stops.csv", csv), None).unwrap();
        assert_eq!(read_as(&input, format).unwrap(), listed);
    }
    assert_eq!(read_as(&array([2, 2], &cells[..4]), None).unwrap().0.format, Format::Table);
}

#[test]
fn bad_coordinates_are_refused_with_their_row() {
    let places = Some(Format::Places);
    for (input, format, cause) in [
        (array([3, 2], &[0.0, 0.0, 1.0, f64::NAN, 2.0, 2.0]), None, "not finite, at [1]"),
        (array([1, 2], &[127.0, 37.5]), places, "at most 90 degrees"),
        (array([1, 3], &[1.0; 3]), places, "its shape is [1, 3]"),
        (array([1, 2], &[1.0; 2]), Some(Format::Table), "not square"),
    ] {
        let error = read_as(&input, format).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_table_that_is_mostly_zeros_gets_a_note() {
    let notes = |input: Input| {
        read_as(&input, Some(Format::Table)).unwrap();
        input.notes(|part| format!("{part:?}")).concat()
    };
    let text = |csv: &'static str| notes(Input::from_bytes("table.csv", csv));
    assert!(text("0,5,0\n5,0,0\n0,0,0").contains("free trip"));
    assert!(notes(array([3, 3], &[0., 5., 0., 5., 0., 0., 0., 0., 0.])).contains("free trip"));
    assert!(text("0,5,0\n5,0,1\n0,1,0").contains("free trip"), "a path of three stops");
    assert_eq!(text("0,0,2,3\n0,0,2,3\n2,2,0,1\n3,3,1,0"), "", "two stops at one place");
    assert_eq!(text("0,0,0\n0,0,0\n0,0,0"), "");
}
