//! Several files, or a folder of them.

use std::fs;

use serde_json::json;

use crate::support::Sandbox;

const ONE: &str = "1,1,1\n0,0,0\n";
const TWO: &str = "1,0,1\n0,0,1\n";

fn with_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("in/deeper")).unwrap();
    sandbox.write("in/b.csv", TWO).write("in/a.CSV", ONE).write("in/deeper/a.csv", TWO);
    sandbox.write("in/._a.csv", "\0").write("in/a.prj", "").write("in/notes.txt", "stained twice");
    sandbox
}

#[test]
fn a_folder_gives_its_rasters_in_order_whatever_the_threads() {
    let sandbox = with_folder();
    let outcome = sandbox.run("islands in");
    assert_eq!(
        outcome.stderr,
        "note: in: skipped what is not named as a raster that can be read: \"deeper\", \"notes.txt\"\n"
    );
    assert_eq!(outcome.ok(), "1\tin/a.CSV\n2\tin/b.csv\n");

    // The first file takes longest.
    sandbox.write("in/0.csv", TWO.repeat(50_000));
    for number in 10..40 {
        sandbox.write(&format!("in/{number}.csv"), "1,0,0\n0,0,0\n".repeat(number));
    }
    let [one, many] = [1, 7]
        .map(|threads| sandbox.run(&format!("islands in --stats - --threads {threads}")).ok());
    assert!(one == many && one.starts_with("file,label,cells,"));
}

#[test]
fn json_names_each_file_and_its_threshold() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "3,5,90\n4,3,88\n").write("b.csv", "NaN,NaN,NaN\nNaN,NaN,NaN\n");
    let lines = sandbox.run("islands b.csv a.csv a.csv --above otsu --json").ok();
    let lines: Vec<serde_json::Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let found: Vec<_> =
        lines.iter().map(|line| json!([line["file"], line["threshold"], line["count"]])).collect();
    assert_eq!(found, [json!(["b.csv", null, 0]), json!(["a.csv", 5, 1])]);
    assert_eq!(sandbox.run("islands a.csv --below otsu --json").json()["land_cells"], 4);
    sandbox.run("islands a.csv --above otsu --below otsu").refused("give one of them");
    sandbox.run("islands a.csv --above otsu --band 2").refused("there is no band 2");
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let sandbox = with_folder();
    sandbox.write("bad.png", b"\x89PNG").write("all.csv", "earlier");
    let outcome =
        sandbox.run("islands bad.png in/b.csv absent.csv --stats all.csv --labels out/{}.npy");
    assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(2), "2\tin/b.csv\n"));
    for words in
        ["error: bad.png: ", "error: absent.csv: cannot open", "error: 2 of 3 files failed"]
    {
        assert!(outcome.stderr.contains(words), "{outcome:?}");
    }
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
    let table = sandbox.read("all.csv");
    assert_eq!(table.lines().count(), 3);
    sandbox.run("islands bad.png absent.csv --stats all.csv").refused("2 of 2 files failed");
    assert_eq!(sandbox.read("all.csv"), table);
    sandbox
        .run("islands in/b.csv in/a.CSV --values v/{}.csv --stats -")
        .refused("in/b.csv: v/b.csv: cannot open");
}

#[test]
fn no_output_replaces_another_or_an_input() {
    let sandbox = with_folder();
    let outcome = sandbox.run("islands in in/deeper --out out/{}.csv");
    assert!(outcome.stderr.contains("some inputs share a stem"), "{outcome:?}");
    let written = ["a", "deeper_a", "b"].map(|stem| sandbox.read(&format!("out/{stem}.csv")));
    assert_eq!(written, [ONE, TWO, TWO]);

    sandbox.write("in/b2.csv", ONE);
    for (flags, words) in [
        ("--draw seen.png", "put {} in the name"),
        ("--draw {}.gif", "end it in .png"),
        ("--out in/{}2.csv", "in/b2.csv: this output would replace one of the inputs"),
        ("--stats in/../in/b.csv", "would replace one of the inputs"),
        ("--labels {}.png --draw {}2.png", "b2.png: two outputs have this name"),
        ("--overlay", "it needs --draw"),
        ("-", "standard input cannot be one of several"),
    ] {
        sandbox.run(&format!("islands in {flags}")).refused(words);
    }
    assert_eq!([sandbox.read("in/b.csv"), sandbox.read("in/b2.csv")], [TWO, ONE]);
    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.run("islands empty").refused("the folder has no file");
}

#[test]
fn the_table_of_an_earlier_run_is_no_input() {
    let sandbox = with_folder();
    let [first, second] = [(); 2].map(|()| sandbox.run("islands in --stats in/all.csv").ok());
    assert_eq!(first, second);
}

#[test]
fn a_stem_also_serves_one_file_and_a_table_for_each() {
    let sandbox = with_folder();
    assert_eq!(sandbox.run("islands in/b.csv --out new/{}.csv").ok(), "2\n");
    assert_eq!(sandbox.read("new/b.csv"), TWO);
    sandbox.run("islands in --stats each/{}.csv").ok();
    assert_eq!(sandbox.read("each/b.csv"), sandbox.run("islands in/b.csv --stats -").ok());
}

#[test]
fn a_note_that_files_share_comes_once() {
    let sandbox = Sandbox::new();
    for name in ["a", "b", "c"] {
        sandbox.write(&format!("{name}.csv"), "7,2,3\n4,5,6\n");
    }
    let notes = sandbox.run("islands .").stderr;
    let starts: Vec<&str> =
        notes.lines().filter_map(|note| note.split(": it has more than two").next()).collect();
    assert_eq!(starts, ["note: ./a.csv", "note: the same for 2 more files"]);
}

#[cfg(unix)]
#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("=a,\"b\".csv", ONE).write("c\x1B[2J.csv", ONE);
    let table = sandbox.shell("tercet islands =* c* --stats -").ok();
    assert!(
        table.contains("\n\"'=a,\"\"b\"\".csv\",1,3,") && table.contains("\nc\\u{1b}[2J.csv,1,3,"),
        "{table}"
    );
    for flags in ["", "--json", "--explain"] {
        assert!(!sandbox.run(&format!("islands . {flags}")).ok().contains('\x1B'));
    }
}

#[cfg(unix)]
#[test]
fn files_are_written_when_nobody_reads_the_counts() {
    let sandbox = with_folder();
    let mut child = sandbox.command("islands in --stats all.csv").spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(sandbox.read("all.csv").lines().count(), 4);
}
