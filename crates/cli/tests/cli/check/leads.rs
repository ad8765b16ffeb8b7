//! What is said of a failure whose mistake has no name.

use super::support::{check, edit, report_of, sandbox_with, sandbox_with_a_problem};
use crate::support::Sandbox;

#[test]
fn the_tools_point_to_the_line() {
    for (old, new, leads) in [
        ("if (sum < lowest)", "if (sum = lowest)", &["warns of line 12: "][..]),
        (
            "sum += number;",
            "int seen[3]; seen[n] = 1; sum += number * seen[n];\nsum++;",
            &["sanitizers stop at line 10: index 6 out of bounds"],
        ),
        // It stands in for undefined behaviour, whose effect no test can count on.
        (
            "    printf(",
            "#ifdef __OPTIMIZE__\nbest++;\n#endif\nprintf(",
            &["-O2, the program is right"],
        ),
    ] {
        let sandbox = sandbox_with_a_problem();
        edit(&sandbox, "right.c", &[(old, new)]);
        let hints =
            check(&sandbox, "stretch right.c --input stretch/sample_1.in")["hints"].to_string();
        assert!(leads.iter().all(|lead| hints.contains(lead)), "{new}: {hints}");
    }
}

#[test]
fn an_unnamed_failure_suggests_a_repair_and_a_named_one_does_not() {
    let suggests = |edit| {
        sandbox_with("route.cpp", &[edit])
            .run("check route route.cpp")
            .stdout
            .contains("add --repair")
    };
    assert!(suggests(("&t[i][j]", "&t[j][i]")));
    assert!(!suggests(("    floyd();", "")));
}

#[test]
fn a_starting_value_is_not_taken_for_a_local_file() {
    for (printed, extreme) in [
        ("2147483647", "minimum"),
        ("1000000000", "minimum"),
        ("inf", "minimum"),
        ("-2147483648", "maximum"),
    ] {
        let hints =
            check(&Sandbox::new(), &format!("route -- echo {printed}"))["hints"].to_string();
        assert!(
            hints.contains(&format!("a {extreme} that was never updated"))
                && !hints.contains("file"),
            "{hints}"
        );
    }
}

#[test]
fn an_answer_to_the_closing_line_is_not_taken_for_debug_output() {
    let sandbox = sandbox_with("islands.cpp", &[("&& w != 0", "")]);
    let hints = check(&sandbox, "islands islands.cpp")["hints"].to_string();
    assert!(
        hints.contains("answers the closing \\\"0 0\\\"") && !hints.contains("debug"),
        "{hints}"
    );
}

#[test]
fn slow_python_is_told_of_pypy() {
    let sandbox = Sandbox::new();
    let report = check(sandbox.write("a.py", "while True: pass"), "dust a.py --time-limit 0.2");
    assert!(report["hints"].to_string().contains("PyPy"), "{report}");
}

#[test]
fn accepted_says_when_the_largest_inputs_were_left_out() {
    let sandbox = sandbox_with("route.cpp", &[]);
    let warns = |flags| {
        let outcome = sandbox.run(&format!("check route route.cpp {flags}"));
        (outcome.stdout.contains("largest inputs"), outcome.stderr.contains("largest inputs"))
    };
    assert_eq!(
        ["--cases 157", "--cases 5 --json", "--cases 158"].map(warns),
        [(true, false), (false, true), (false, false)]
    );
}

#[test]
fn a_full_stack_and_a_wild_index_are_told_apart_under_any_cap() {
    let dives = "int dive(int n) { volatile char a[999]; a[0] = n; return dive(n + 1) + a[0]; }\nint main() { return dive(0); }";
    let strays = "volatile char a[40 << 20];\nint main() { for (long i = 0;; i += 999) a[i] = 1; }";
    for (source, cause) in [(dives, "overflowed its stack"), (strays, "segmentation fault")] {
        let sandbox = Sandbox::new();
        sandbox.write("a.c", source).write("in", "2 0\n0 1\n1 0\n");
        let text =
            sandbox.shell("ulimit -s 65520; cc -w a.c; tercet check route a.out --input in").stdout;
        assert!(text.replace('\n', " ").contains(cause), "{text}");
    }
}

#[test]
fn long_outputs_are_shown_where_they_differ() {
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "print(*range(500), sep='\\n')").write("in", "1");
    let wrong = "tercet check --reference right.py --input in -- sh -c 'seq 0 499 | sed s/300/-3/'";
    let text = sandbox.shell(wrong).stdout;
    assert!(
        text.contains("Expected, from line 300:\n299\n300\n")
            && text.contains("line 300:\n299\n-3\n"),
        "{text}"
    );
    assert_eq!(
        report_of(sandbox.shell(&wrong.replace("--input", "--json --input")))["expected"]
            .as_str()
            .unwrap()
            .lines()
            .count(),
        500
    );
}
