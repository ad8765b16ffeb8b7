//! Streams that close or fill up, and Ctrl-C.

use std::io::Write;

use crate::support::{Outcome, Sandbox};

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("islands").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"1 1\n1\n").unwrap();
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_an_output_to_it_but_not_the_other_files() {
    let sandbox = Sandbox::new();
    for options in ["--seconds 20000", "--seconds 20000 --final room.csv"] {
        let mut child =
            sandbox.command(&format!("dust --series /dev/stdout {options}")).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(b"4 2 1\n9 0\n-1 30\n-1 0\n0 17\n").unwrap();
        let outcome = Outcome::from(child.wait_with_output().unwrap());
        assert!(outcome.code == Some(0) && !outcome.stderr.contains("error"), "{outcome:?}");
    }
    assert_eq!(sandbox.read("room.csv").lines().count(), 4);
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_to_an_open_file_goes_on_where_that_stands() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "1 1\n1\n").shell("ln -s /dev/stdout link.csv").ok();
    sandbox.run("islands map.txt --stats stats.csv").ok();
    let stats = sandbox.read("stats.csv");
    for (path, number, count) in [
        ("/dev/stdout", 1, "1\n"),
        ("link.csv", 1, "1\n"),
        ("/dev/stderr", 2, ""),
        ("/dev/fd/7", 7, ""),
        ("/proc/self/fd/7", 7, ""),
    ] {
        for (redirect, kept) in [(">>", "earlier\n"), (">", "")] {
            let run = format!("tercet islands map.txt --stats {path}");
            let line =
                format!("(echo a >&{number}; {run}; echo z >&{number}) {number}{redirect} log");
            sandbox.write("log", "earlier\n").shell(&line).ok();
            assert_eq!(sandbox.read("log"), format!("{kept}a\n{stats}{count}z\n"), "{line}");
        }
    }
    sandbox.shell("tercet islands map.txt --stats /dev/stdout >> map.txt").refused("the input");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "1 1\n1\n");
    let full = std::fs::File::create("/dev/full").unwrap();
    let outcome = Outcome::from(sandbox.command("islands map.txt").stdout(full).output().unwrap());
    outcome.refused("standard output: cannot write to it: No space left");
}

#[test]
fn a_dash_never_becomes_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("room.txt", "4 2 1\n9 0\n-1 30\n-1 0\n0 17\n");
    for command in
        ["dust room.txt --series -", "dust room.txt --final -", "check dust a.py --save -"]
    {
        sandbox.run(command).refused("cannot go to standard output");
        assert!(!sandbox.path("-").exists());
    }
}

#[test]
fn a_message_never_passes_on_control_codes() {
    let outcome = Sandbox::new().pipe("route", "2 0\n0 \x1b[2J\n1 0\n");
    assert!(!outcome.stderr.contains('\x1b'));
    outcome.refused("\\u{1b}[2J");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_earlier_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "1010101010\n0000000000\n".repeat(3000));
    sandbox.write("room.csv", format!("9,9\n-1,9\n-1,9\n{}", "900,90\n".repeat(3000)));
    sandbox.write("p.csv", (0..300).fold("x,y\n".to_owned(), |text, x| text + &format!("{x},0\n")));
    for (command, file) in [
        ("islands map.txt --stats", "out.csv"),
        ("islands map.txt --labels", "out.npy"),
        ("islands map.txt --labels", "out.tif"),
        ("islands map.txt --labels", "out.png"),
        ("dust room.csv --seconds 1 --final", "out.csv"),
        ("dust room.csv --seconds 900 --series", "out.csv"),
        ("dust room.csv --seconds 9 --draw", "out.gif"),
        ("route p.csv --time-limit 0 --out", "out.csv"),
        ("route p.csv --time-limit 0 --draw", "out.svg"),
    ] {
        let outcome =
            sandbox.write(file, "earlier").shell(&format!("ulimit -f 1; tercet {command} {file}"));
        assert!(
            outcome.code == Some(2) && outcome.stderr.contains(&format!("{file}: cannot write")),
            "{command}: {outcome:?}"
        );
        assert_eq!(sandbox.read(file), "earlier");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_output_is_replaced_unless_all_are_written() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "101\n010\n").write("room.txt", "4 2 1\n9 0\n-1 30\n-1 0\n0 17\n");
    sandbox.write("p.csv", "x,y\n0,0\n3,4\n").write("out.csv", "earlier");
    sandbox.shell("ln -s /dev/full full.png && ln -s /dev/full full.svg").ok();
    for command in [
        "islands map.txt --stats out.csv --draw full.png",
        "dust room.txt --series out.csv --draw full.png",
        "route p.csv --out out.csv --draw full.svg",
    ] {
        let outcome = sandbox.run(command);
        assert!(outcome.code == Some(2) && outcome.stderr.contains("No space"), "{outcome:?}");
        assert_eq!(sandbox.read("out.csv"), "earlier", "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn lying_headers_and_endless_input_are_refused_within_two_gigabytes() {
    let npy = |shape: &[u64]| {
        let mut bytes = Vec::new();
        tercet_io::npy::write_header(&mut bytes, tercet_io::samples::SampleType::I8, shape)
            .unwrap();
        bytes.extend([0; 64]);
        bytes
    };
    let tsplib = |kind: &str| {
        format!("TYPE: TSP\nDIMENSION: 19999\nEDGE_WEIGHT_TYPE: {kind}\n1 2 3\n").into_bytes()
    };
    let lies = [
        b"1000000000 1000000000\n1 0\n".to_vec(),
        b"19999 0\n0 1\n".to_vec(),
        b"60000 60000 1\n0 0\n".to_vec(),
        b"P5 2000000000 2000000000 255 abc".to_vec(),
        b"ncols 2000000000\nnrows 9\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n".to_vec(),
        npy(&[19_999, 19_999]),
        npy(&[2_000_000_000, 2_000_000_000]),
        npy(&[60_000, 60_000, 60_000]),
        tsplib("EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION"),
        tsplib("EUC_2D\nNODE_COORD_SECTION"),
        format!("{{\"durations\":{}", "[".repeat(1_000_000)).into_bytes(),
    ];
    let sandbox = Sandbox::new();
    for command in ["islands", "route", "dust --seconds 1"] {
        for lie in &lies {
            sandbox
                .write("lie", lie)
                .shell(&format!("ulimit -v 2000000; tercet {command} lie"))
                .refused("lie");
        }
        sandbox
            .shell(&format!("ulimit -v 2000000; tercet {command} /dev/zero"))
            .refused("not text");
        sandbox.shell(&format!("yes | tercet {command}")).refused("line 1");
    }
}
