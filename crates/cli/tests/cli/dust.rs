//! `tercet dust`, beyond the puzzle.

use serde_json::json;

use crate::support::Sandbox;

/// A square room of 1000s, with the purifier in the middle.
fn thousands(side: usize, separator: &str) -> String {
    let row = |row: usize| {
        let first = if row == side / 2 || row == side / 2 - 1 { "-1" } else { "1000" };
        format!("{first}{}\n", format!("{separator}1000").repeat(side - 1))
    };
    (0..side).map(row).collect()
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("room.txt", format!("6 6 1\n{}", thousands(6, " ")));
    sandbox.write("room.csv", thousands(6, ","));
    sandbox
}

#[test]
fn the_time_runs_from_none_to_endless() {
    let sandbox = sandbox();
    assert_eq!(
        sandbox.run("dust room.txt --json --seconds 0").json(),
        json!({"total": 34000, "purified": 0, "seconds": 0, "settled_at": null})
    );
    assert_eq!(
        sandbox.run("dust room.txt --json --seconds 1e18").json(),
        json!({"total": 22, "purified": 33978, "seconds": 10_u64.pow(18), "settled_at": 77})
    );
    assert_eq!(sandbox.run("dust room.csv --seconds 5").ok(), "24356\n");
    sandbox.run("dust room.csv").refused("--seconds");
    for seconds in ["-1", "2.5", "1000000000000000001", "soon"] {
        sandbox.run(&format!("dust room.txt --seconds {seconds}")).refused("0 to 1e18");
    }
}

#[test]
fn until_gives_the_first_second_or_says_no() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("dust room.txt --until 17000").ok(), "10\n");
    assert_eq!(sandbox.run("dust room.csv --until 34000").ok(), "0\n");
    assert_eq!(sandbox.run("dust room.csv --until 17000 --json").json()["seconds"], 10);
    for (flags, words) in [("0", "second 77 with 22 left"), ("17000 --seconds 9", "by second 9")] {
        let outcome = sandbox.run(&format!("dust room.txt --until {flags}"));
        assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(1), ""));
        assert!(outcome.stderr.contains(words), "{outcome:?}");
    }
    let outcome = sandbox.run("dust room.txt --until 0 --json");
    assert!(outcome.code == Some(1) && outcome.stdout.contains(r#""seconds":null"#), "{outcome:?}");
}

#[test]
fn places_are_ranked_with_or_without_a_purifier_in_the_room() {
    let sandbox = Sandbox::new();
    let room = "6 4 9\n0 0 0 400\n0 0 0 0\n-1 0 0 0\n-1 0 0 0\n90 0 0 0\n0 0 0 0\n";
    let placements =
        json!([{"row": 1, "total": 91}, {"row": 2, "total": 109}, {"row": 3, "total": 147}]);
    assert_eq!(
        sandbox.pipe("dust --place --json", room).json(),
        json!({"total": 91, "purified": 399, "seconds": 9, "settled_at": null, "placements": placements})
    );
    let table = sandbox.pipe("dust --place --final best.txt", room.replace("-1", "0")).ok();
    assert_eq!(table, "row  total\n  1     91\n  2    109\n  3    147\n");
    assert_eq!(sandbox.run("dust best.txt --seconds 0").ok(), "91\n");
}

#[test]
fn running_on_from_a_final_room_equals_one_longer_run() {
    let sandbox = sandbox();
    sandbox.run("dust room.txt --seconds 20 --final once.csv").ok();
    for name in ["half.txt", "half.csv", "half.npy"] {
        sandbox.run(&format!("dust room.txt --seconds 7 --final {name}")).ok();
        sandbox.run(&format!("dust {name} --seconds 13 --final twice.csv")).ok();
        assert_eq!(sandbox.read("twice.csv"), sandbox.read("once.csv"));
    }
}

#[test]
fn a_series_has_each_second_but_skips_an_endless_wait() {
    let sandbox = sandbox();
    for flags in ["", "--draw run.gif"] {
        let series = |end: &str| {
            sandbox.run(&format!("dust room.txt --series totals.csv {end} {flags}")).ok();
            sandbox.read("totals.csv")
        };
        let (short, endless) = (series("--seconds 200"), series("--seconds 1e18"));
        let rows: Vec<&str> = short.lines().collect();
        assert_eq!([rows[0], rows[1], rows[6]], ["second,total", "0,34000", "5,24356"]);
        assert!(
            rows[1..]
                .iter()
                .map(|row| row.split(',').next().unwrap().parse())
                .eq((0..=200).map(Ok))
        );
        assert_eq!(endless, format!("{}\n1000000000000000000,22\n", rows[..79].join("\n")));
        assert_eq!(series("--until 17000").lines().collect::<Vec<_>>(), rows[..12]);
    }
}

#[test]
fn a_drawing_is_a_png_or_a_gif_with_a_frame_a_second() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("dust room.txt --seconds 5 --draw room.PNG").ok(), "24356\n");
    assert!(std::fs::read(sandbox.path("room.PNG")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(sandbox.run("dust room.txt --seconds 5 --draw room.gif").ok(), "24356\n");
    let frames = gif::Decoder::new(std::fs::File::open(sandbox.path("room.gif")).unwrap()).unwrap();
    let mut frames: Vec<_> = frames.into_iter().map(|frame| frame.unwrap().buffer).collect();
    frames.dedup();
    assert_eq!(frames.len(), 6);
}

#[test]
fn explain_shows_both_steps_and_keeps_json_clean() {
    let (sandbox, room) = (Sandbox::new(), "4 2 2\n9 0\n-1 30\n-1 0\n0 17\n");
    let text = sandbox.pipe("dust --explain", room).ok();
    assert!(
        text.contains("Second 1, after the spread\n  8  7\n -1 18\n -1  9\n  3 11\n"),
        "{text}"
    );
    assert!(
        text.contains("the wind: 11 purified, 45 left\n  7 18\n -1  0\n -1  0\n 11  9\n"),
        "{text}"
    );
    assert!(text.ends_with("\n26\n") && !text.contains("Second 3"));
    assert!(sandbox.pipe("dust --explain --seconds 1e18", room).ok().contains("Nothing changes"));
    assert!(!sandbox.pipe("dust --explain --until 45", room).ok().contains("Second 2"));
    assert_eq!(sandbox.pipe("dust --explain --json", room).json()["total"], 26);
}

#[test]
fn what_cannot_be_written_or_shown_is_refused_and_leaves_no_file() {
    let sandbox = sandbox();
    let cases = [
        ("--draw room.svg", ".png, .gif"),
        ("--final room.xlsx", ".txt, .csv or .npy"),
        ("--final room.txt", "replace the input"),
        ("--final totals.csv", "two outputs"),
        ("--draw absent/room.png", "folder"),
        ("--watch", "needs a terminal"),
    ];
    for (flags, words) in cases {
        sandbox.run(&format!("dust room.txt --series totals.csv {flags}")).refused(words);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_a_kill_leaves_the_earlier_files_whole() {
    use std::io::Read;

    for (signal, code) in [("INT", Some(130)), ("TERM", Some(143)), ("KILL", None)] {
        let sandbox = Sandbox::new();
        sandbox.write("room.csv", thousands(200, ",")).write("last.csv", "earlier");
        let flags = "--seconds 1e18 --final last.csv --draw last.png --series /dev/stdout";
        let mut child = sandbox.command(&format!("dust room.csv {flags}")).spawn().unwrap();
        // The series arrives only once the run is well under way.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        crate::support::send(signal, &child);
        assert_eq!(child.wait_with_output().unwrap().status.code(), code);
        assert_eq!(sandbox.read("last.csv"), "earlier");
        assert!(!sandbox.path("last.png").exists());
        // Whether a kill leaves a hidden file depends on the file system.
        assert!(code.is_none() || std::fs::read_dir(sandbox.path("")).unwrap().count() == 2);
    }
}

#[test]
fn a_series_of_a_wait_in_vain_ends_when_the_room_settles() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("dust room.csv --until 0 --series s.csv").code, Some(1));
    assert!(sandbox.read("s.csv").ends_with("\n77,22\n"));
}
