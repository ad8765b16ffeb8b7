//! The command that gives a report again.

use tercet_check::DEFAULT_CASES;

use super::Args;
use super::args::DEFAULT_REPAIR_SECONDS;
use super::request::{Chosen, Request};
use crate::spelling::for_a_shell;

pub fn command_line(request: &Request, args: &Args) -> String {
    let mut words = vec!["tercet check".to_owned()];
    words.extend(args.words.iter().map(for_a_shell));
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
        words.extend(paths.iter().map(|path| format!("{flag} {}", for_a_shell(path))));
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
    words.extend(args.command.iter().map(for_a_shell));
    words.join(" ")
}
