//! Running `check` on the programs of this folder.

use serde_json::Value;

use crate::support::{Outcome, Sandbox};

/// Runs `check --json`, whose exit code must match its verdict.
#[track_caller]
pub fn check(sandbox: &Sandbox, arguments: &str) -> Value {
    report_of(sandbox.run(&format!("check --json {arguments}")))
}

#[track_caller]
pub fn report_of(outcome: Outcome) -> Value {
    let report: Value =
        serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"));
    assert_eq!(outcome.code, Some((report["verdict"] != "accepted").into()), "{outcome:?}");
    report
}

/// A sandbox with the program `name` in it, after `edits` to its text.
pub fn sandbox_with(name: &str, edits: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    let path = format!("{}/tests/cli/check/programs/{name}", env!("CARGO_MANIFEST_DIR"));
    sandbox.write(name, std::fs::read(path).unwrap());
    edit(&sandbox, name, edits);
    sandbox
}

#[track_caller]
pub fn edit(sandbox: &Sandbox, name: &str, edits: &[(&str, &str)]) {
    let mut source = sandbox.read(name);
    for (old, new) in edits {
        assert!(source.contains(old), "{name} has no {old:?}");
        source = source.replacen(old, new, 1);
    }
    sandbox.write(name, source);
}

/// A sandbox with the example problem in `stretch`, and solutions in `right.c` and `kadane.cpp`.
pub fn sandbox_with_a_problem() -> Sandbox {
    let sandbox = Sandbox::new();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    let copy = format!(
        "cp -R '{examples}/stretch' '{examples}/kadane.cpp' . && cp stretch/correct.c right.c"
    );
    assert_eq!(sandbox.shell(&copy).code, Some(0));
    sandbox
}

/// The puzzle that the program `name` is for.
pub fn problem_of(name: &str) -> &str {
    name.split(['.', '-']).next().unwrap()
}
