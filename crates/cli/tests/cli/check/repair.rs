//! `--repair` on real programs.

use serde_json::{Value, json};

use super::support::{check, edit, problem_of, sandbox_with, sandbox_with_a_problem};
use crate::support::Sandbox;

/// So long that no machine is too slow for it.
const FLAGS: &str = "--repair --repair-time 3600 --cases 10";

/// The repair of `name` must undo the slip that turned `right` into `wrong`, and leave the file
/// alone.
#[track_caller]
fn assert_undone(sandbox: &Sandbox, problem: &str, name: &str, (right, wrong): (&str, &str)) {
    let original = sandbox.read(name);
    edit(sandbox, name, &[(right, wrong)]);
    let slipped = sandbox.read(name);
    let (line, (after, before)) = (1..)
        .zip(original.lines().zip(slipped.lines()))
        .find(|(_, (one, other))| one != other)
        .unwrap();
    let report = check(sandbox, &format!("{problem} {name} {FLAGS}"));
    assert_eq!(report["repair"], json!({ "line": line, "before": before, "after": after }));
    assert_eq!(sandbox.read(name), slipped);
}

#[test]
fn a_slip_in_c_is_undone_whatever_the_line_ends() {
    let sandbox = sandbox_with_a_problem();
    sandbox.write("right.c", sandbox.read("right.c").replace('\n', "\r\n"));
    assert_undone(&sandbox, "stretch", "right.c", ("lowest = sum", "lowest = number"));
}

#[test]
fn a_slip_in_cpp_is_undone() {
    let name = "route.cpp";
    assert_undone(&sandbox_with(name, &[]), problem_of(name), name, ("t[k][j]", "t[j][j]"));
}

#[test]
fn a_slip_in_python_is_undone() {
    let sandbox = sandbox_with_a_problem();
    let source = "input()\nhere = best = -10**9\nfor x in map(int, input().split()):\n\there = max(x, here + x)\n\tbest = max(best, here)\nprint(best)\n";
    sandbox.write("a.py", source);
    std::fs::remove_file(sandbox.path("stretch/validator.c")).unwrap();
    assert_undone(&sandbox, "stretch", "a.py", ("max(x", "min(x"));
}

#[test]
fn a_slip_in_java_is_undone() {
    let sandbox = sandbox_with_a_problem();
    sandbox.write("a.java", include_str!("programs/stretch.java"));
    let problem = "--reference right.c --generator stretch/generator.c";
    assert_undone(&sandbox, problem, "a.java", ("here + number", "here - number"));
}

#[test]
fn an_edit_that_only_fits_the_cases_is_no_repair() {
    // The one case has the answer 6, which an edit of the constant would print.
    let sandbox = sandbox_with_a_problem();
    sandbox.write("a.c", "#include <stdio.h>\nint main() { printf(\"%d\", 5); }");
    let run = || sandbox.run("check stretch a.c --repair --repair-time 3600 --cases 1").stdout;
    assert!(run().contains("No repair was found: none of"), "{}", run());
    sandbox.shell("cd stretch; rm generator.c singlegen_largest.c validator.c");
    assert!(run().contains("too few fresh"), "{}", run());
}

#[test]
fn the_key_is_there_whenever_a_repair_is_asked_for() {
    let sandbox = sandbox_with_a_problem();
    assert_eq!(
        check(&sandbox, "stretch right.c --cases 3 --repair").get("repair"),
        Some(&Value::Null)
    );
    let hurried = "check stretch kadane.cpp --input in --repair --repair-time 0.001";
    assert!(
        sandbox.write("in", "2\n0 1\n").run(hurried).stdout.contains("No repair was found in time")
    );
}

#[test]
fn an_edit_must_pass_the_largest_input_however_few_cases_are_asked_for() {
    let sandbox = sandbox_with_a_problem();
    sandbox.write("a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", (short)n + 1); }");
    sandbox.write(
        "stretch/correct.c",
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n); }",
    );
    assert_eq!(
        check(&sandbox, "stretch a.c --repair --repair-time 3600 --cases 1")["repair"],
        Value::Null
    );
}
