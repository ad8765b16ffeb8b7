//! The command that gives a report again.

use std::ffi::OsStr;

use tercet_check::DEFAULT_CASES;
use tercet_io::printable;

use super::Args;
use super::args::DEFAULT_REPAIR_SECONDS;
use super::request::{Chosen, Request};

pub fn command_line(request: &Request, args: &Args) -> String {
    let mut words = vec!["tercet check".to_owned()];
    words.extend(args.words.iter().map(|word| for_a_shell(word.as_os_str())));
    let mut cases = args.cases;
    if let Chosen::BuiltIn(puzzle) = request.problem {
        words[1] = puzzle.name().to_owned();
        cases = cases.filter(|&cases| cases as usize != DEFAULT_CASES);
    }
    for (flag, paths) in [
        ("--reference", args.reference.as_slice()),
        ("--generator", &args.generator),
        ("--validator", args.validator.as_slice()),
        ("--checker", args.checker.as_slice()),
        ("--include", &args.include),
        ("--input", args.input.as_slice()),
    ] {
        words.extend(paths.iter().map(|path| format!("{flag} {}", for_a_shell(path.as_os_str()))));
    }
    words.extend(args.shrink.then(|| "--shrink".to_owned()));
    words.push(format!("--seed {}", args.seed));
    words.extend(cases.map(|cases| format!("--cases {cases}")));
    words.extend(args.time_limit.map(|limit| format!("--time-limit {}", limit.as_secs_f64())));
    words.extend(args.memory_limit.map(|limit| format!("--memory-limit {limit}")));
    words.extend(args.repair.then(|| "--repair".to_owned()));
    let seconds = Some(args.repair_time.as_secs_f64())
        .filter(|&seconds| Ok(seconds) != DEFAULT_REPAIR_SECONDS.parse());
    words.extend(seconds.map(|seconds| format!("--repair-time {seconds}")));
    words.extend((!args.command.is_empty()).then(|| "--".to_owned()));
    words.extend(args.command.iter().map(|word| for_a_shell(word)));
    words.join(" ")
}

pub fn for_a_shell(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = |mark: char| mark.is_alphanumeric() || "_-+./=:,@".contains(mark);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into_owned();
    }
    let lines: Vec<_> =
        word.split('\n').map(|line| printable(line).replace('\'', r"'\''")).collect();
    format!("'{}'", lines.join("\n"))
}
