//! The judge's formats, end to end.

use serde_json::json;

use crate::support::{Outcome, Sandbox};

const MAP: &str = "4 2\n1 0 0 1\n0 1 0 0\n0 0\n";
const TRIP: &str = "3 0\n0 1 2\n1 0 50\n9 50 0\n";
const ROOM: &str = "4 2 2\n9 0\n-1 30\n-1 0\n0 17\n";

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    Sandbox::new().pipe(arguments, input)
}

/// A room of 6 by 6 with the purifier in the middle, and these amounts at (row, column).
fn room(seconds: u64, amounts: &[((usize, usize), i64)]) -> String {
    let mut cells = [[0; 6]; 6];
    (cells[2][0], cells[3][0]) = (-1, -1);
    for &((row, column), amount) in amounts {
        cells[row][column] = amount;
    }
    let rows = cells.map(|row| row.map(|amount| amount.to_string()).join(" "));
    format!("6 6 {seconds}\n{}\n", rows.join("\n"))
}

#[test]
fn islands_prints_a_count_for_each_map() {
    assert_eq!(run("islands", "2 2\n1 0\n0 1\n0 0\n").ok(), "1\n");
    assert_eq!(run("islands", "3 1\n1 0 1\n1 3\n1\n1\n0\n1 1\n0\n0 0\n").ok(), "2\n1\n0\n");
    assert_eq!(run("islands", "0 0\n").ok(), "");
    assert_eq!(run("islands", "3 1\n1 0 1\n").ok(), "2\n");
    assert_eq!(run("islands", "4 2\n1001\n0100\n0 0\n").ok(), "2\n");
    assert_eq!(
        run("islands --json --threads 2", MAP).json(),
        json!({"count": 2, "land_cells": 3, "width": 4, "height": 2, "connectivity": 8})
    );
}

#[test]
fn route_prints_the_least_time() {
    let big = 1_500_000_000;
    let far = format!(
        "4 0\n0 {big} {big} {big}\n{big} 0 {big} {big}\n{big} {big} 0 {big}\n{big} {big} {big} 0\n"
    );
    assert_eq!(run("route", far).ok(), "4500000000\n");
    assert_eq!(run("route", "1 0\n0\n").ok(), "0\n");
    assert_eq!(run("route", "4 0\n0 1 1 0\n0 0 1 0\n0 1 0 0\n0 0 0 0\n").ok(), "0\n");
    assert_eq!(
        run("route", "5 3\n0 1 1 0 1\n1 0 1 0 1\n1 1 0 0 1\n1 1 1 0 0\n0 0 0 0 0\n").ok(),
        "0\n"
    );
    assert_eq!(
        run("route --json", TRIP).json(),
        json!({"cost": 4, "lower_bound": 4, "optimal": true, "order": [0, 1, 2], "walk": [0, 1, 0, 2]})
    );
}

#[test]
fn dust_prints_what_is_left() {
    for (input, left) in [
        (room(1, &[((1, 0), 1)]), "0\n"),
        (room(1, &[((0, 5), 1)]), "1\n"),
        (room(1, &[((0, 0), 25)]), "20\n"),
        (room(1, &[((2, 1), 5)]), "5\n"),
        (room(14, &[((3, 1), 4)]), "0\n"),
        (room(3, &[((1, 2), 65_535), ((4, 4), 3_000_000_000)]), "3000058195\n"),
    ] {
        assert_eq!(run("dust", &input).ok(), left, "{input}");
    }
    assert_eq!(
        run("dust --json", ROOM).json(),
        json!({"total": 26, "purified": 30, "seconds": 2, "settled_at": null})
    );
}

#[test]
fn each_puzzle_reads_as_people_save_it() {
    for (command, clean, answer) in
        [("islands", MAP, "2\n"), ("route", TRIP, "4\n"), ("dust", ROOM, "26\n")]
    {
        let marked = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
        for saved in [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " ").into(),
            clean.replace(' ', "\t").replace('\n', " \n\n").into(),
            format!("예제 입력 1\n{}", clean.replace(' ', "\u{A0}")).into(),
        ] {
            assert_eq!(
                Sandbox::new().write("in.txt", &saved).run(&format!("{command} in.txt")).ok(),
                answer
            );
            assert_eq!(run(command, &saved).ok(), answer);
        }
    }
}

#[test]
fn bad_input_names_the_file_the_line_and_the_cause() {
    for (command, text, words) in [
        ("islands", "2 3\n1 0 1\n0 1 0\n0 0\n", "in.txt, line 2: this row has 3 numbers"),
        ("islands", "1 1\n1\n3 3\n1 0 1\n0 1 0\n", "in.txt, line 5: the input ends after 2 rows"),
        ("islands", "1000000000 1000000000\n1 0\n", "in.txt, line "),
        ("route", "2 2\n0 1\n1 0\n", "in.txt, line 1, column 2: the start is 2"),
        ("route", "2 0\n0 -1\n1 0\n", "negative"),
        ("route", "1000000000 0\n0 1\n", "in.txt, line "),
        ("dust", "4 2 1\n0 0\n0 0\n0 0\n0 0\n", "purifier"),
        ("dust", "6 2 1\n0 0\n-1 0\n0 0\n-1 0\n0 0\n0 0\n", "purifier"),
        ("dust", "4 2 1\n0 0\n-1 O\n-1 0\n0 0\n", "in.txt, line 3, column 2: \"O\""),
        ("dust", "1000000000 1000000000 1\n0 0\n", "in.txt, line "),
        ("dust", "", "empty"),
    ] {
        Sandbox::new().write("in.txt", text).run(&format!("{command} in.txt")).refused(words);
    }
    Sandbox::new().run("route absent.txt").refused("absent.txt: cannot open it");
}
