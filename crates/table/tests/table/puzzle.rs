use tercet_io::{Input, Result};
use tercet_table::puzzle::{DustText, IslandsText, RouteText};

fn input(text: &str) -> Input {
    Input::from_bytes("p.txt", text)
}

fn maps(text: &str) -> Result<Vec<Vec<Vec<i64>>>> {
    let (mut text, mut maps) = (IslandsText::open(&input(text))?, Vec::new());
    while text.next_map()?.is_some() {
        let mut rows = Vec::new();
        while let Some(row) = text.next_row()? {
            rows.push(row.to_vec());
        }
        maps.push(rows);
    }
    Ok(maps)
}

fn route_fault(text: &str) -> String {
    let read = || -> Result<()> {
        let mut text = RouteText::open(&input(text))?;
        while text.next_row()?.is_some() {}
        Ok(())
    };
    read().unwrap_err().to_string()
}

#[test]
fn random_maps_survive_a_round_trip_in_every_layout() {
    let mut random = fastrand::Rng::with_seed(5);
    let layouts = [(" ", "\n"), ("\t", " \r\n\r\n"), ("\u{A0}", "\r"), (" ", " "), ("", "\n")];
    let mut cases = 0;
    for (between, line_end) in layouts.repeat(100) {
        let (mut text, mut expected) = (String::from(["", "예제 입력 1\n"][cases % 2]), Vec::new());
        for _ in 0..random.usize(1..4) {
            let (width, height) = (random.usize(1..5), random.usize(1..5));
            let rows: Vec<Vec<i64>> =
                (0..height).map(|_| (0..width).map(|_| random.i64(0..2)).collect()).collect();
            text += &format!("{width} {height}{line_end}");
            for row in &rows {
                text +=
                    &(row.iter().map(i64::to_string).collect::<Vec<_>>().join(between) + line_end);
            }
            expected.push(rows);
        }
        text += ["0 0", "", "0 0\n예제 출력 1\n2"][cases % 3];
        assert!(IslandsText::recognises(&input(&text)).unwrap(), "{text:?}");
        assert_eq!(maps(&text).unwrap(), expected, "{text:?}");
        cases += 1;
    }
    assert_eq!(cases, 500);
}

#[test]
fn bare_grids_are_not_puzzle_text() {
    for text in
        ["1 0 1\n0 1 0", "1,0\n0,1", "101\n010", "1 0 1 0 1", "0 0 1", "1 1 0 1 0 1", "#.\n.#", ""]
    {
        assert!(!IslandsText::recognises(&input(text)).unwrap(), "{text:?}");
    }
}

#[test]
fn a_faulty_map_names_its_line_and_cause() {
    for (text, start) in [
        (
            "2 3\n1 0 1\n0 1 0\n0 0",
            "p.txt, line 2: this row has 3 numbers, but the header promises 2 columns\n  hint: the header gives the width first",
        ),
        ("3 3\n1 0 1\n0 1 0\n", "p.txt, line 3: the input ends after 2 rows"),
        ("1000000000 1000000000\n1 0", "p.txt, line 2: this row has 2 numbers"),
        ("2 1\n1 2", "p.txt, line 2, column 2: a cell must be 0"),
        ("O 2\n1\n1", "p.txt, line 1, column 1: \"O\" is not a whole number"),
        ("0 0\n1 1", "p.txt, line 2: the input goes on after the closing 0 0"),
        ("2 -1", "p.txt, line 1, column 2: the height cannot be negative"),
        ("2 2 1 0 1", "p.txt, line 1: this row has 1 number"),
        (" \n", "p.txt: the input is empty"),
    ] {
        let message = maps(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_faulty_route_names_its_line_and_cause() {
    for (text, start) in [
        ("2 2\n0 1\n1 0", "p.txt, line 1, column 2: the start is 2"),
        ("2 0\n0 -1\n1 0", "p.txt, line 2, column 2: a time cannot be negative"),
        ("2 0 0 1 -1 0", "p.txt, line 1, column 5: a time cannot be negative"),
        ("2 0\n0 1\n1 0\n5 5", "p.txt, line 4: the input goes on after the last row"),
        ("2 0\n0 1.5\n1 0", "p.txt, line 2, column 2: \"1.5\" is not a whole number"),
        ("2 0\n0 1.000\n1 0", "p.txt, line 2, column 2: \"1.000\" could be thousands"),
        (
            "2 0\n0 99999999999999999999999\n1 0",
            "p.txt, line 2, column 2: \"99999999999999999999999\" is past the limit",
        ),
    ] {
        assert!(route_fault(text).starts_with(start), "{}", route_fault(text));
    }
}

#[test]
fn a_room_gives_its_header_and_rows() {
    let mut text = DustText::open(&input("2 2 1000000000000000000\n-1 4000000000\n-1 0")).unwrap();
    assert_eq!((text.rows, text.columns, text.seconds), (2, 2, 10_u64.pow(18)));
    assert_eq!(text.next_row().unwrap(), Some(&[-1, 4_000_000_000][..]));
    assert_eq!(text.next_row().unwrap(), Some(&[-1, 0][..]));
    assert_eq!(text.next_row().unwrap(), None);
}
