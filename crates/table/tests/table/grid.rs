use tercet_io::{Input, Part, Result, TextOptions};
use tercet_table::{Cell, Grid, GridRow};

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
        "  0 1 2 3\n0 1 0 0 1\n1 0 1 0 0\n\n[2 rows x 4 columns]",
        "y,0,1,2,3\n0,1,0,0,1\n1,0,1,0,0",
        ",Unnamed: 0,0,1,2,3\n0,5,1,0,0,1\n1,3,0,1,0,0",
        ",1,2,3,4\nnorth,1,0,0,1\nsouth,0,1,0,0",
        ",2019,2020,2021,2022\nx,1,0,0,1\ny,0,1,0,0",
        "1,2,3,4\n1,0,0,1\n0,1,0,0",
        "| 9 | 7 | 8 | 5 |\n|-|-|-|-|\n| 1 | 0 | 0 | 1 |\n| 0 | 1 | 0 | 0 |",
        "     [,1] [,2] [,3] [,4]\n[1,] 1 0 0 1\n[2,] 0 1 0 0",
        "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 1 0 0 1\n\"2\" 0 1 0 0",
    ] {
        assert_eq!(read(text).unwrap(), "1 0 0 1/0 1 0 0", "{text:?}");
    }
}

#[test]
fn totals_footers_comments_and_rules_are_no_values() {
    for text in [
        ",a,b,c,d,Total\nn,1,0,0,1,2\ns,0,1,0,0,1\nTotal,1,1,0,1,3",
        ",0,1,2,3,All\n0,1,0,0,1,2\n1,0,1,0,0,1\nAll,1,1,0,1,3",
        "1,0,0,1\n# checked\n0,1,0,0\n# end",
        "1,0,0,1\n0,1,0,0\nSource,a survey\nYear,2024",
        "1,0,0,1\n0,1,0,0\n,,,\nDrawn by me,,,",
        "1 0 0 1\n0 1 0 0\nSource: survey of 2024",
        "| a | b | c | d |\n|--:|:-:|---|---|\n| 1 | 0 | 0 | 1 |\n| 0 | 1 | 0 | 0 |",
        "┌───┬───┐\n│ 1 ┆ 0 ┆ 0 ┆ 1 │\n├───┼───┤\n│ 0 ┆ 1 ┆ 0 ┆ 0 │\n└───┴───┘",
        "=\"1\",\u{200E}0,０,１\nFALSCH,WAHR,0,0",
    ] {
        assert_eq!(read(text).as_deref(), Ok("1 0 0 1/0 1 0 0"), "{text:?}");
    }
}

#[test]
fn coordinates_and_bare_indexes_are_no_values() {
    for text in [
        "lat,10.5,11,11.5\n40,1,0,0\n39.5,0,1,0\n39,0,0,0\n38.5,1,1,0",
        ",10.5,11,11.5\n40,1,0,0\n39.5,0,1,0\n39,0,0,0\n38.5,1,1,0",
        ",2019,2020,2021\n5,1,0,0\n2,0,1,0\n9,0,0,0\n7,1,1,0",
        "0,1,0,0\n1,0,1,0\n2,0,0,0\n3,1,1,0",
    ] {
        assert_eq!(read(text).as_deref(), Ok("1 0 0/0 1 0/0 0 0/1 1 0"), "{text:?}");
    }
    let input = Input::from_bytes("g.csv", "0,7\n1,8\n2,9\n3,5");
    assert_eq!(values_of(&input).unwrap(), "0 7/1 8/2 9/3 5");
    assert!(input.notes(Part::plain)[0].contains("give <index true>"));
    let with = |index| TextOptions { index: Some(index), ..TextOptions::default() };
    assert_eq!(values_of(&input.with_text_options(with(true))).unwrap(), "7/8/9/5");
    let mask = Input::from_bytes("g.csv", "0,1\n1,0\n2,0\n3,1").with_text_options(with(false));
    assert_eq!(values_of(&mask).unwrap(), "0 1/1 0/2 0/3 1");
}

#[test]
fn random_grids_survive_every_way_of_printing_a_list() {
    // What comes before the rows, opens one, parts its cells, closes it, parts the rows, and ends.
    const STYLES: [[&str; 6]; 7] = [
        ["[", "[", ",", "]", ",", "]"],
        ["[", "[", " ", "]", "\n ", "]\n"],
        ["array([", "[", ",\n  ", "]", ",\n", "], dtype=int8)"],
        ["My map\n```json\n[\n", "[\n", ",\n", "\n]", ",\n", "\n]\n```"],
        ["grid = [\n", "(\"", "\", \"", "\")", ",  # a row\n", ",\n]"],
        ["// a map\nint map[9][9] = {\n", "{", ", ", "}", ",\n", "\n};"],
        ["", "['", "', '", "']", "\n", ""],
    ];
    let (mut random, mut cases) = (fastrand::Rng::with_seed(5), 0);
    for [start, open, comma, close, between, end] in STYLES.into_iter().cycle().take(700) {
        let (width, height) = (random.usize(1..7), random.usize(2..7));
        let mut cell = |_| (f64::from(random.i8(-2..9)) / 2.0).to_string();
        let rows: Vec<Vec<String>> =
            (0..height).map(|_| (0..width).map(&mut cell).collect()).collect();
        let print = |comma| rows.iter().map(|row| row.join(comma)).collect::<Vec<_>>();
        let body = print(comma).join(&format!("{close}{between}{open}"));
        let text = format!("{start}{open}{body}{close}{end}");
        assert_eq!(read(&text), Ok(print(" ").join("/")), "{text}");
        cases += 1;
    }
    assert_eq!(cases, 700);
}

#[test]
fn a_faulty_list_is_refused_on_its_line() {
    for (text, words) in [
        ("[[1, 0],\n\n [1]]", "line 3: this row has 1 cell"),
        ("[[1, 0],\n [1, 0]", "line 2: the list is cut short"),
        ("[[1 0 ... 1]\n ...\n [1 0 ... 1]]", "line 1: the list was printed with a part left out"),
        ("[[[1, 0]]]", "nested past the limit"),
        ("[[1, 0], 1]", "expected a row in brackets"),
        ("[[1], []]", "is empty"),
        ("[[1]]\n[[0]]", "line 2: a second list"),
        ("[{\"x\": 1}]", "JSON objects"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn a_first_row_that_counts_is_data_with_a_note_until_the_user_says_otherwise() {
    let input = Input::from_bytes("g.csv", "0,1,2,3\n4,5,6,7");
    assert_eq!(values_of(&input).unwrap(), "0 1 2 3/4 5 6 7");
    assert!(input.notes(Part::plain)[0].contains("<header true>"));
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
fn named_rows_keep_their_empty_cells() {
    let mut random = fastrand::Rng::with_seed(7);
    for corner in ["", "name"].into_iter().cycle().take(400) {
        let cells: Vec<[bool; 4]> = (0..4).map(|_| [(); 4].map(|()| random.u8(..4) == 0)).collect();
        let show = |row: &[bool; 4], sea, between| {
            row.map(|land| if land { "1" } else { sea }).join(between)
        };
        let rows =
            cells.iter().enumerate().map(|(at, row)| format!("row{at},{}\n", show(row, "", ",")));
        let text = format!("{corner},a,b,c,d\n{}", rows.collect::<String>());
        let expected: Vec<String> = cells.iter().map(|row| show(row, "_", " ")).collect();
        assert_eq!(read(&text), Ok(expected.join("/")), "{text}");
    }
}

#[test]
fn what_could_be_read_in_another_way_gets_a_note() {
    for (text, words) in [
        ("1,1,1\n,,\n1,1,1", "skipped the empty rows"),
        ("a,b\n-,-\n1,0", "dashes below the header"),
        (",10,20\n5,7,3\n2,4,4", "give <header true>"),
        ("1,2,3\n5,7,3", "give <header true>"),
    ] {
        let input = Input::from_bytes("g.csv", text);
        values_of(&input).unwrap();
        assert!(input.notes(Part::plain).concat().contains(words), "{text}");
    }
}

#[test]
fn a_slip_is_an_error_and_no_title() {
    for (text, start) in [
        ("O,1,0\n0,1,0", "g.csv, line 1, column 1: \"O\" is not a number"),
        ("x,1\n0,1", "g.csv, line 1, column 1: \"x\" is not a number"),
        ("#DIV/0!,1,0\n0,1,0", "g.csv, line 1, column 1"),
        ("a,b,c\nO,1,0\n0,1,0", "g.csv, line 2, column 1: \"O\" is not a number"),
        ("1,1,0\nlO,1,0", "g.csv, line 2, column 1: \"lO\" is not a number"),
        ("1,1,0\n#REF!,#REF!,#REF!", "g.csv, line 2, column 1"),
        ("#VALUE!,#VALUE!,1\n0,0,0", "g.csv, line 1, column 1"),
        ("1,0,1\n(5),(3),1", "g.csv, line 2, column 1"),
        ("1,1,0\nSecond map\n0,1,0", "g.csv, line 2: this row is a total or a remark"),
        ("1,1,0\n0,1", "g.csv, line 2: this row has 2 cells"),
        ("1,1\n0,1,1.5", "g.csv, line 2: this row has 3 cells"),
        ("only\nwords", "g.csv, line 1: expected a grid of numbers"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_known_grid_is_read_right_or_refused() {
    const CASES: usize = 3000;
    let (mut random, mut right) = (fastrand::Rng::with_seed(13), 0);
    for _ in 0..CASES {
        let (width, height, top) =
            (random.usize(2..6), random.usize(2..6), [2, 90][random.usize(..2)]);
        let mut cell = |_| random.u8(..top).to_string();
        let mut rows: Vec<Vec<String>> =
            (0..height).map(|_| (0..width).map(&mut cell).collect()).collect();
        let print = |rows: &[Vec<String>], separator, end| {
            rows.iter().map(|row| row.join(separator)).collect::<Vec<_>>().join(end)
        };
        let expected = print(&rows, " ", "/");
        // Bare, with a header, with names, with both, or as pandas writes it.
        let form = random.usize(..5);
        let heading = |at: usize| match form {
            4 => at.to_string(),
            _ => ["north", "x1", "cost", "lat", "B"][at].to_owned(),
        };
        if form >= 2 {
            for (at, row) in rows.iter_mut().enumerate() {
                row.insert(0, heading(at));
            }
        }
        if form != 0 && form != 2 {
            let corner = (form > 2).then(String::new);
            rows.insert(0, corner.into_iter().chain((0..width).map(heading)).collect());
        }
        let title = ["", "", "Heights of the north sea\n", "# made in 2024\n"][random.usize(..4)];
        let footer = ["", "", "\n\nSource: a survey", "\n# the end"][random.usize(..4)];
        let body = print(&rows, [",", ";", "\t", " "][random.usize(..4)], "\n");
        let text = format!("{title}{body}{footer}\n");
        // Names with no header above them could be slips, so the user must say.
        let options = TextOptions { index: (form == 2).then_some(true), ..TextOptions::default() };
        if let Ok(found) = values_of(&Input::from_bytes("g", &*text).with_text_options(options)) {
            assert_eq!(found, expected, "{text:?}");
            right += 1;
        }
    }
    assert!(right > CASES * 9 / 10, "{right}");
}
