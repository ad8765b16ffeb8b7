//! Programs that misbehave, odd files, and what is left behind.

use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use super::support::{check, report_of, sandbox_with};
use crate::support::{Outcome, Sandbox};

/// Checks a shell script as a solution to islands, on the first case: one cell of land.
fn check_script(sandbox: &Sandbox, script: &str, flags: &str) -> Value {
    sandbox.write("script", script);
    check(sandbox, &format!("islands --cases 1 {flags} -- sh script"))
}

/// Waits for `is_done`, and tells whether it came.
fn comes_about(is_done: impl Fn() -> bool) -> bool {
    (0..2000).any(|_| {
        is_done() || {
            std::thread::sleep(Duration::from_millis(10));
            false
        }
    })
}

/// Whether every process noted in the file `ids` has ended.
fn have_ended(sandbox: &Sandbox) -> bool {
    let ids = std::fs::read_to_string(sandbox.path("ids")).unwrap();
    let has_ended = |id| {
        let state = Command::new("ps").args(["-o", "state=", "-p", id]).output().unwrap().stdout;
        matches!(state.trim_ascii(), [] | [b'Z', ..])
    };
    !ids.is_empty() && comes_about(|| ids.lines().all(has_ended))
}

#[test]
fn each_way_of_misbehaving_has_its_verdict() {
    for (script, verdict) in [
        ("printf '1  \\r\\n\\n'", "accepted"),
        ("sleep 0.3; echo 1", "accepted"),
        ("yes | head -n 200000 >&2; echo 1", "accepted"),
        ("echo ' 1'", "wrong_answer"),
        ("exec >&- 2>&-", "wrong_answer"),
        ("yes", "wrong_answer"),
        ("echo 1; exit 3", "runtime_error"),
        ("echo 1; kill -SEGV $$", "runtime_error"),
        ("while :; do :; done", "time_limit"),
        ("(while :; do :; done) & wait", "time_limit"),
    ] {
        let report = check_script(&Sandbox::new(), script, "--time-limit 0.1");
        assert_eq!(report["verdict"], verdict, "{script}");
        assert_eq!(report["diagnosis"], Value::Null, "{script}");
    }
}

#[test]
fn a_program_that_sleeps_is_stopped_with_its_children() {
    let sandbox = Sandbox::new();
    let report = check_script(&sandbox, "sleep 600 & echo $! >> ids; wait", "--time-limit 0.05");
    assert_eq!(report["verdict"], "time_limit");
    assert!(have_ended(&sandbox));
}

#[test]
fn children_left_behind_are_stopped() {
    let sandbox = Sandbox::new();
    assert_eq!(
        check_script(&sandbox, "sleep 600 & echo $! >> ids; echo 1", "")["verdict"],
        "accepted"
    );
    assert!(have_ended(&sandbox));
}

#[test]
fn ctrl_c_stops_the_program_and_leaves_nothing() {
    let sandbox = Sandbox::new();
    let ids = sandbox.path("ids");
    let source = format!(
        "import os, time\nprint(os.getpid(), file=open({ids:?}, 'a'), flush=True)\ntime.sleep(600)"
    );
    sandbox.write("a.py", source).write("kept.txt", "earlier");
    std::fs::create_dir(sandbox.path("temporary")).unwrap();
    let mut command = sandbox.command("check dust a.py --save kept.txt");
    let child = command.env("TMPDIR", sandbox.path("temporary")).spawn().unwrap();
    assert!(comes_about(|| std::fs::metadata(&ids).is_ok_and(|about| about.len() > 0)));
    crate::support::send("INT", &child);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(have_ended(&sandbox));
    assert_eq!(std::fs::read_dir(sandbox.path("temporary")).unwrap().count(), 0);
    assert_eq!(std::fs::read_to_string(sandbox.path("kept.txt")).unwrap(), "earlier");
}

#[test]
fn memory_is_judged_by_what_is_touched() {
    let verdict = |touched: u32| {
        let source = format!(
            "#include <stdio.h>\nvolatile char a[1 << 29];\n\
             int main() {{ for (int i = 0; i < {touched} << 20; i += 512) a[i] = 1; puts(\"1\"); }}"
        );
        let sandbox = Sandbox::new();
        check(sandbox.write("a.c", source), "islands a.c --cases 1 --memory-limit 32")["verdict"]
            .clone()
    };
    assert_eq!([verdict(8), verdict(48)], ["accepted", "memory_limit"]);
}

#[test]
fn the_stack_is_generous_but_not_endless() {
    let verdict = |depth: u32| {
        let source = format!(
            "#include <stdio.h>\n\
             int dive(int n) {{ volatile char a[1024]; a[0] = 0; return (n ? dive(n - 1) : 1) + a[0]; }}\n\
             int main() {{ printf(\"%d\", dive({depth})); }}"
        );
        let sandbox = Sandbox::new();
        check(sandbox.write("a.c", source), "islands a.c --cases 1 --memory-limit 48")["verdict"]
            .clone()
    };
    assert_eq!([verdict(20_000), verdict(2_000_000)], ["accepted", "runtime_error"]);
}

#[test]
fn a_program_that_answers_differently_each_time_is_reported() {
    let sandbox = Sandbox::new();
    let report = check_script(&sandbox, "echo $$", "");
    assert_eq!((&report["repeatable"], &report["diagnosis"]), (&false.into(), &Value::Null));
    assert!(
        sandbox.run("check islands -- sh script").stdout.contains("answers differently each time")
    );
}

#[test]
fn faults_of_reading_and_printing_get_a_hint() {
    for (edit, hint) in [
        (("    floyd();", "floyd(); printf(\"%d %d\\n\", n, start);"), "debug output"),
        (("printf(\"%d\"", "printf(\"\\n%d\""), "layout"),
        (
            ("int main() {", "int main() { freopen(\"input.txt\", \"r\", stdin);"),
            "Line 24 opens a local file",
        ),
    ] {
        let report = check(&sandbox_with("route.cpp", &[edit]), "route route.cpp");
        assert!(report["hints"].to_string().contains(hint), "{report}");
        assert_eq!(report["diagnosis"], Value::Null);
    }
    let guarded =
        "int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n";
    let sandbox = sandbox_with("route.cpp", &[("int main() {", guarded)]);
    assert_eq!(check(&sandbox, "17182 route.cpp --cases 5")["verdict"], "accepted");
}

#[test]
fn a_crash_shows_the_end_of_standard_error_without_control_codes() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "script",
        "printf '\\033[2J\\377'; seq 9000 >&2; printf '\\033]0;title\\007last' >&2; exit 1",
    );
    let text = sandbox.run("check route -- sh script").stdout;
    assert!(
        text.contains("\\u{1b}[2J") && text.contains("9000\n\\u{1b}]0;title\\u{7}last"),
        "{text}"
    );
    assert!(!text.contains(['\x1b', '\x07']) && text.lines().count() < 50, "{text}");
}

#[test]
fn an_explanation_fits_the_screen_and_names_the_command_for_the_rest() {
    let sandbox = Sandbox::new();
    let report = |puzzle: &str, input: String| {
        let line = format!("check {puzzle} --input in -- echo -7");
        let text = sandbox.write("in", input).run(&line).stdout;
        assert!(text.lines().count() <= 50, "{text}");
        text
    };
    let room = |rows: usize| {
        let top = "0 0 0 0 0 0\n0 0 0 0 0 0\n-1 10 0 0 0 0\n-1 0 0 0 0 0\n";
        format!("{rows} 6 3\n{top}{}", "0 0 0 0 0 0\n".repeat(rows - 4))
    };
    let small = report("dust", room(6));
    let first_second = "\
Second 1, after the spread    After the wind: 0 purified, 10 left
  0  0  0  0  0  0              0  0  0  0  0  0
  0  2  0  0  0  0              0  2  0  0  0  0
 -1  4  2  0  0  0             -1  0  4  2  0  0
 -1  2  0  0  0  0             -1  0  2  0  0  0
";
    assert!(small.contains(first_second) && small.contains("Second 3,"), "{small}");
    assert!(!small.contains("--explain"), "{small}");
    let tall = report("dust", room(9));
    assert!(tall.contains(first_second) && tall.contains("(… and 9 more lines)"), "{tall}");
    assert!(tall.contains("tercet dust --explain FILE"), "{tall}");
    let row = |from| {
        let costs: Vec<_> = (0..10).map(|to| if to == from { "0" } else { "5" }).collect();
        costs.join(" ") + "\n"
    };
    let trip = format!("10 0\n{}", (0..10).map(row).collect::<String>());
    let route = report("route", trip);
    assert!(
        route.contains("so far 45") && route.contains("tercet route --explain FILE"),
        "{route}"
    );
}

#[test]
fn any_file_name_and_encoding_compiles() {
    let c = b"/* \xbc\xb6 */\n#include <stdio.h>\nint main() { puts(\"1\"); }".as_slice();
    for (name, source) in [
        ("-o my $file's.c", c),
        ("random.py", b"# coding: cp949\n# \xbc\xb6\nimport random\nprint(random.randint(1, 1))"),
        ("1 번.java", b"\xef\xbb\xbfpublic class A { public static void main(String[] a) { System.out.print(1); } }"),
    ] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.write(name, source).command("check islands --cases 1 --json");
        let report = report_of(command.arg(format!("./{name}")).output().unwrap().into());
        assert_eq!(report["verdict"], "accepted", "{name}: {report}");
        assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_compile_error_names_the_users_file() {
    for (name, source) in [("mine.c", "int main() { return x; }"), ("mine.py", "print(1")] {
        let sandbox = Sandbox::new();
        let report = check(sandbox.write(name, source), &format!("dust {name}"));
        assert_eq!(report["verdict"], "compile_error");
        assert!(report["stderr"].as_str().unwrap().contains(name), "{report}");
    }
}

#[test]
fn the_failing_input_is_saved_and_the_run_can_be_repeated() {
    let sandbox = Sandbox::new();
    let report = check(sandbox.write("my script", "echo 1"), "islands --save case.txt -- echo 1");
    assert_eq!(std::fs::read_to_string(sandbox.path("case.txt")).unwrap(), report["input"]);

    let mut command = sandbox.command("check route --seed 5 --time-limit 2.5 -- sh");
    let first = Outcome::from(command.arg("my script").output().unwrap()).stdout;
    let (_, line) = first.rsplit_once("To repeat this run: tercet").unwrap();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("\"$0\" {line}"), env!("CARGO_BIN_EXE_tercet")])
        .stdin(Stdio::null());
    assert_eq!(Outcome::from(shell.current_dir(sandbox.path("")).output().unwrap()).stdout, first);
}

#[test]
fn what_cannot_be_checked_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.kt", "fun main() {}").write("a.txt", "");
    sandbox.run("check maze a.kt").refused("islands (4963)");
    sandbox.run("check dust absent.c").refused("absent.c");
    sandbox.run("check dust a.txt").refused("does not tell the language");
    sandbox.run("check dust -- ./a.txt").refused("not executable");
    sandbox.run("check dust a.kt --time-limit nan").refused("seconds");
    sandbox.run("check dust a.kt --save a.kt").refused("would replace the input");
    sandbox.run("check dust --save a.kt -- cat a.kt").refused("would replace the input");
    sandbox.run("check dust a.kt --save absent/case.txt").refused("folder does not exist");
    let without_tools = sandbox.command("check dust a.kt").env("PATH", "").output().unwrap();
    Outcome::from(without_tools).refused("Kotlin needs kotlinc");
}
