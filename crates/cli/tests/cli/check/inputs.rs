//! `gen` and `validate`.

use crate::support::Sandbox;

#[test]
fn an_input_follows_from_its_seed() {
    let sandbox = Sandbox::new();
    let [one, again, other] =
        [3, 3, 4].map(|seed| sandbox.run(&format!("gen dust --seed {seed}")).ok());
    assert!(one == again && one != other);
    assert!(sandbox.run("gen 4963 --kind largest").ok().starts_with("50 50\n"));
    sandbox.run("gen route --kind spiral").refused("its kinds are tiny,");
}

#[test]
fn pairs_of_every_kind_are_valid_and_rightly_answered() {
    for problem in ["islands", "route", "dust"] {
        let sandbox = Sandbox::new();
        let kinds = sandbox.run(&format!("gen {problem} --kinds")).ok().lines().count();
        sandbox.run(&format!("gen {problem} --out new/cases --count {kinds}")).ok();
        assert!(kinds >= 9);
        assert_eq!(std::fs::read_dir(sandbox.path("new/cases")).unwrap().count(), 2 * kinds);
        for name in (1..=kinds).map(|number| format!("new/cases/{number:03}")) {
            sandbox.run(&format!("validate {problem} {name}.in")).ok();
            let answer = std::fs::read_to_string(sandbox.path(&format!("{name}.ans"))).unwrap();
            assert_eq!(sandbox.run(&format!("{problem} {name}.in")).ok(), answer);
        }
    }
}

/// A clean room of `rows` by 6 with `changes`, each a row, a column and a value.
fn room(rows: usize, seconds: u32, changes: &[(usize, usize, i32)]) -> String {
    let mut cells = vec![["0"; 6].map(String::from); rows];
    for &(row, column, value) in changes {
        cells[row][column] = value.to_string();
    }
    format!("{rows} 6 {seconds}\n")
        + &cells.iter().map(|row| row.join(" ") + "\n").collect::<String>()
}

#[test]
fn each_limit_is_enforced_with_its_place() {
    let (upper, lower) = ((2, 0, -1), (3, 0, -1));
    for (problem, input, reason) in [
        ("islands", "51 1\n".to_owned(), "line 1: the width is 51"),
        ("islands", "1 51\n".into(), "line 1: the height is 51"),
        ("islands", "2 1\n1 2\n0 0\n".into(), "line 2, column 2: a cell is 2"),
        ("islands", "1 1\n1\n".into(), "closing 0 0"),
        ("islands", "2 2\n1 0\n1\n0 0\n".into(), "line 3"),
        ("route", "1 0\n0\n".into(), "planets is 1"),
        ("route", "11 0\n".into(), "planets is 11"),
        ("route", "2 2\n0 1\n1 0\n".into(), "the start is 2"),
        ("route", "2 0\n0 1001\n1 0\n".into(), "line 2, column 2: a time is 1001"),
        ("route", "2 0\n0 1\n1 1\n".into(), "line 3, column 2: the time from a planet to itself"),
        ("route", String::new(), "empty"),
        ("dust", room(5, 1, &[]), "rows is 5"),
        ("dust", room(6, 0, &[upper, lower]), "the time is 0"),
        ("dust", room(6, 1001, &[upper, lower]), "the time is 1001"),
        ("dust", room(6, 1, &[upper, lower, (5, 5, 1001)]), "line 7, column 6: an amount is 1001"),
        ("dust", room(6, 1, &[upper, lower, (0, 0, -2)]), "an amount is -2"),
        ("dust", room(6, 1, &[]), "no purifier"),
        ("dust", room(6, 1, &[upper]), "exactly two cells"),
        ("dust", room(8, 1, &[upper, lower, (4, 0, -1)]), "exactly two cells"),
        ("dust", room(6, 1, &[(2, 1, -1), (3, 1, -1)]), "first column"),
        ("dust", room(6, 1, &[(1, 0, -1), upper]), "two rows or more"),
        ("dust", room(6, 1, &[lower, (4, 0, -1)]), "two rows or more"),
    ] {
        let outcome = Sandbox::new().pipe(&format!("validate {problem}"), &input);
        assert!(outcome.code == Some(1) && outcome.stderr.contains(reason), "{input}{outcome:?}");
    }
}

#[test]
fn a_valid_input_in_another_layout_gets_a_note() {
    let sandbox = Sandbox::new();
    for (input, has_note) in [
        ("2 1\r\n1 0 \r\n0 0", false),
        ("2 1\n10\n0 0\n", true),
        ("2 1 1 0 0 0\n", true),
        ("Sample\n2 1\n1 0\n0 0\n", true),
    ] {
        let outcome = sandbox.pipe("validate islands", input);
        assert_eq!(outcome.stderr.contains("a solution may misread"), has_note, "{input}");
        assert_eq!(outcome.ok(), "valid: 1 map\n");
    }
    assert_eq!(sandbox.pipe("validate islands --json", "0 0\n").json()["valid"], true);
    sandbox.run("validate islands absent.txt").refused("absent.txt");
}
