//! Every `console` block of the README and the manual is run, and must print what it shows.
//!
//! A block holds commands after `$ `, each followed by its output on both streams. A line `…`
//! stands for any number of lines. The commands of one page share a copy of `examples/`.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::Sandbox;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each command of a page, with the lines that follow it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    let mut examples: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => examples.push((command, Vec::new())),
            None => examples.last_mut().expect("a block starts with a command").1.push(line),
        }
    }
    examples
}

fn shows(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["…", rest @ ..] => (0..=actual.len()).any(|skipped| shows(rest, &actual[skipped..])),
        [line, rest @ ..] => {
            actual.first().is_some_and(|first| first.trim_end() == line.trim_end())
                && shows(rest, &actual[1..])
        }
    }
}

#[test]
fn the_examples_print_what_they_show() {
    let manual = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in manual
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")])
    {
        let sandbox = Sandbox::new();
        assert!(
            Command::new("cp")
                .arg("-R")
                .args([root().join("examples"), sandbox.path("")])
                .status()
                .unwrap()
                .success()
        );
        for (command, expected) in examples(&std::fs::read_to_string(&page).unwrap()) {
            let output = sandbox.shell(&format!("exec 2>&1; {command}")).stdout;
            let actual: Vec<&str> = output.lines().collect();
            assert!(shows(&expected, &actual), "{}: $ {command}\n{output}", page.display());
            commands += 1;
        }
    }
    assert!(commands >= 3, "only {commands} examples were found");
}
