use tercet_formats::text::{Cell, Grid, GridRow, TextOptions};
use tercet_formats::{Input, Result};

/// The values with spaces between them and `/` between rows; `_` is an empty cell.
pub fn values_of(input: &Input) -> Result<String> {
    let (mut grid, mut rows) = (Grid::open(input)?, Vec::new());
    let show = |cell: &Cell| match cell {
        Cell::Number(number) => number.to_f64().to_string(),
        Cell::Boolean(truth) => u8::from(*truth).to_string(),
        _ => "_".to_owned(),
    };
    while let Some(row) = grid.next_row()? {
        let cells: Vec<String> = match row {
            GridRow::Whole(numbers) => numbers.iter().map(i64::to_string).collect(),
            GridRow::Cells(cells) => cells.iter().map(show).collect(),
        };
        rows.push(cells.join(" "));
    }
    Ok(rows.join("/"))
}

fn read(text: &str) -> Result<String> {
    values_of(&Input::from_bytes("g.csv", text))
}

#[test]
fn titles_headers_and_indexes_are_no_values() {
    for text in [
        "1,0,0,1\n0,1,0,0",
        "My map, 2024\n\n1,0,0,1,\n,,,,\n0,1,0,0,\n,,,,",
        "Exported by,me,,\nRows,2,,\n1,0,0,1\n0,1,0,0",
        "Land mask 2024\n1 0 0 1\n0 1 0 0",
        "# 2 4\n1.0e+00 0.0 0.0 1.0\n0 1 0 0",
        "V1,V2,V3,V4\n1,0,0,1\n0,1,0,0",
        ",0,1,2,3\n0,1,0,0,1\n1,0,1,0,0",
        ",0,1,2,3\n7,1,0,0,1\n5,0,1,0,0",
        ",a,b,c,d\n7,1,0,0,1\n9,0,1,0,0",
        "0,1,2,3\nTrue,False,False,True\nFalse,True,False,False",
        "row,a,b,c,d\n1,1,0,0,1\n2,0,1,0,0",
        "name,a,b,c,d\nnorth,1,0,0,1\nsouth,0,1,0,0",
        "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 1 0 0 1\n\"2\" 0 1 0 0",
    ] {
        assert_eq!(read(text).unwrap(), "1 0 0 1/0 1 0 0", "{text:?}");
    }
}

#[test]
fn a_first_row_that_counts_is_data_with_a_note_until_the_user_says_otherwise() {
    let input = Input::from_bytes("g.csv", "0,1,2,3\n4,5,6,7");
    assert_eq!(values_of(&input).unwrap(), "0 1 2 3/4 5 6 7");
    assert!(input.notes()[0].contains("--header"));
    let options = TextOptions { header: Some(true), ..TextOptions::default() };
    assert_eq!(values_of(&input.with_text_options(options)).unwrap(), "4 5 6 7");
}

#[test]
fn a_drawing_keeps_its_empty_rows() {
    assert_eq!(read("1,,\n,,\n,,1\n,,").unwrap(), "1 _ _/_ _ _/_ _ 1");
    assert_eq!(read("1\t\t\n\t\t1\n1\t\t").unwrap(), "1 _ _/_ _ 1/1 _ _");
    assert_eq!(read(",1,1\n1,,1").unwrap(), "_ 1 1/1 _ 1");
}

#[test]
fn a_slip_is_an_error_and_no_title() {
    for (text, start) in [
        ("O,1,0\n0,1,0", "g.csv, line 1, column 1: \"O\" is not a number"),
        ("x,1\n0,1", "g.csv, line 1, column 1: \"x\" is not a number"),
        ("#DIV/0!,1,0\n0,1,0", "g.csv, line 1, column 1"),
        ("1,1,0\n0,1", "g.csv, line 2: this row has 2 cells"),
        ("1,1\n0,1,1.5", "g.csv, line 2: this row has 3 cells"),
        ("only\nwords", "g.csv, line 1: expected a grid of numbers"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}
