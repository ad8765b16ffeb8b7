//! The outcome of a check in words. All that the program printed passes through [`shown`].

use std::ffi::OsStr;

use tercet_check::{
    Counterexample, DEFAULT_CASES, Ending, Limits, MEGABYTE, Progress, Report, Trial, Verdict,
};
use tercet_io::{counted, grouped, printable, quoted};

use super::Args;
use super::outcome::Outcome;

const WIDTH: usize = 80;
const LONGEST_LINE: usize = 260;
/// Enough for the largest single map or room.
const INPUT_LINES: usize = 60;
const OUTPUT_LINES: usize = 12;
const ERROR_LINES: usize = 12;
const COMPILER_LINES: usize = 40;

pub fn status(progress: &Progress) -> String {
    match progress {
        Progress::Compiling => "compiling".into(),
        Progress::Searching { done, cases } => format!("case {done} of {cases}"),
        Progress::Diagnosing => "found a failure; looking for its cause".into(),
        Progress::Shrinking { numbers } => format!("shrinking: {}", counted(*numbers, "number")),
        Progress::Confirming => "running the small input again".into(),
    }
}

pub fn of(outcome: &Outcome, args: &Args) -> String {
    match outcome {
        Outcome::NotCompiled(message) => {
            format!("Compile error.\n\n{}", head(message, COMPILER_LINES))
        }
        Outcome::Checked(report, limits) => match &report.counterexample {
            None => accepted(report, *limits),
            Some(failure) => failed(failure, report.cases, *limits, args).join("\n\n"),
        },
    }
}

fn accepted(report: &Report, limits: Limits) -> String {
    let time = format!("{:.2} s of {} s", report.time.as_secs_f64(), limits.time.as_secs_f64());
    let memory = match report.memory.div_ceil(MEGABYTE) {
        0 => String::new(),
        used => format!(", and the largest {used} MB of {} MB", limits.memory / MEGABYTE),
    };
    format!("Accepted: {} passed.\nThe slowest took {time}{memory}.", counted(report.cases, "case"))
}

/// The paragraphs of a failure's report.
fn failed(failure: &Counterexample, cases: usize, limits: Limits, args: &Args) -> Vec<String> {
    let Trial { test, run, verdict } = &failure.trial;
    let headline = format!("{} on case {} ({}).", title(*verdict), grouped(cases), failure.kind);
    let mut parts = vec![
        wrapped(&format!("{headline} {}", cause(&failure.trial, limits))),
        input(failure, args),
        format!("Expected:\n{}", head(&test.expected, OUTPUT_LINES)),
        format!("Your program printed:\n{}", head(&run.output, OUTPUT_LINES)),
    ];
    if !run.errors.trim().is_empty() {
        parts.push(format!("Its standard error:\n{}", ends(&run.errors)));
    }
    if *verdict == Verdict::WrongAnswer {
        let hint = "Save the input, and see each second with: tercet dust --explain FILE";
        let explanation = failure.explanation.as_deref().unwrap_or(hint);
        parts.push(format!("How the right answer comes about:\n{}", explanation.trim_end()));
    }
    parts.extend(diagnosis(failure).iter().map(|paragraph| wrapped(paragraph)));
    parts.push(format!("To repeat this run: {}", command_line(args)));
    parts
}

fn title(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "Accepted",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::TimeLimit => "Time limit exceeded",
        Verdict::MemoryLimit => "Memory limit exceeded",
        Verdict::RuntimeError => "Runtime error",
        Verdict::CompileError => "Compile error",
    }
}

/// What the verdict alone does not tell.
fn cause(trial: &Trial, limits: Limits) -> String {
    match (trial.verdict, trial.run.ending) {
        (Verdict::MemoryLimit, _) => {
            format!("The program needed more than {} MB.", limits.memory / MEGABYTE)
        }
        (_, Ending::Stalled) => "The program kept waiting for something, and was stopped.".into(),
        (Verdict::TimeLimit, _) => {
            format!("The program used more than {} s of CPU time.", limits.time.as_secs_f64())
        }
        (_, Ending::Flooded) => "The program printed megabytes, and was stopped.".into(),
        (_, Ending::Failed(code)) => format!("The program ended with exit code {code}."),
        (_, Ending::StackOverflow) => "The program overflowed its stack.".into(),
        (_, Ending::Signalled(signal)) => {
            let meaning = match signal {
                4 | 5 => " (an illegal instruction; does a function lack its return?)",
                6 => " (it aborted)",
                8 => " (a division by zero)",
                11 => " (a segmentation fault; is an index out of range?)",
                _ => "",
            };
            format!("The program was ended by signal {signal}{meaning}.")
        }
        (_, Ending::Finished | Ending::OverLimit) => String::new(),
    }
}

fn input(failure: &Counterexample, args: &Args) -> String {
    let text = &failure.trial.test.input;
    let (before, now) = (failure.numbers_at_first, text.split_whitespace().count());
    let shrunk = if now < before {
        format!(", shrunk from {} numbers to {}", grouped(before), grouped(now))
    } else {
        String::new()
    };
    let saved = match &args.save {
        Some(path) => format!(" (saved as {})", shown(&path.to_string_lossy())),
        None if text.lines().count() > INPUT_LINES => " (--save FILE keeps all of it)".into(),
        None => String::new(),
    };
    format!("Input{shrunk}{saved}:\n{}", head(text, INPUT_LINES))
}

fn diagnosis(failure: &Counterexample) -> Vec<String> {
    let mut parts = Vec::new();
    for finding in &failure.findings {
        let (id, remedy) = (finding.mistake.id(), finding.mistake.remedy());
        parts.push(format!("Mistake: {id}. {}\nTo mend it: {remedy}", finding.detail));
    }
    if let Some(other) = &failure.dissent {
        parts.push(format!(
            "The program answers differently each time. Another run on this input printed {} ({}). \
             Look for a variable that is never set, an index out of range, or randomness.",
            quoted(other.run.output.trim_end()),
            title(other.verdict).to_lowercase(),
        ));
    }
    parts.extend(failure.hints.iter().map(|hint| format!("Hint: {hint}")));
    if parts.is_empty() {
        parts.push("None of the known mistakes accounts for this.".into());
    }
    parts
}

/// The command that gives this report again.
fn command_line(args: &Args) -> String {
    let mut words = vec![format!("tercet check {}", args.problem.name())];
    words.extend(args.source.iter().map(|path| for_a_shell(path.as_os_str())));
    words.push(format!("--seed {}", args.seed));
    words.extend((args.cases as usize != DEFAULT_CASES).then(|| format!("--cases {}", args.cases)));
    words.extend(args.time_limit.map(|limit| format!("--time-limit {}", limit.as_secs_f64())));
    words.extend(args.memory_limit.map(|limit| format!("--memory-limit {limit}")));
    words.extend((!args.command.is_empty()).then(|| "--".to_owned()));
    words.extend(args.command.iter().map(|word| for_a_shell(word)));
    words.join(" ")
}

fn for_a_shell(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = |mark: char| mark.is_alphanumeric() || "_-+./=:,@".contains(mark);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into_owned();
    }
    let lines: Vec<_> =
        word.split('\n').map(|line| printable(line).replace('\'', r"'\''")).collect();
    format!("'{}'", lines.join("\n"))
}

/// The first `most` lines of `text`.
fn head(text: &str, most: usize) -> String {
    let text = text.trim_ascii_end();
    let mut lines: Vec<String> = text.lines().take(most).map(shown).collect();
    match text.lines().count().saturating_sub(most) {
        _ if lines.is_empty() => lines.push("(nothing)".into()),
        0 => {}
        more => lines.push(left_out(more)),
    }
    lines.join("\n")
}

/// The end of `text`, where Python names an error, and its start, where Java does.
fn ends(text: &str) -> String {
    const FIRST: usize = 4;
    let mut lines: Vec<String> = text.trim_end().lines().map(shown).collect();
    if lines.len() > FIRST + 1 + ERROR_LINES {
        let middle = FIRST..lines.len() - ERROR_LINES;
        lines.splice(middle, ["(…)".to_owned()]);
    }
    lines.join("\n")
}

fn left_out(lines: usize) -> String {
    format!("(… and {})", counted(lines, "more line"))
}

/// One line of a program's text, cut short and with its control codes spelled out.
fn shown(line: &str) -> String {
    let end = line.floor_char_boundary(LONGEST_LINE);
    let ellipsis = if end < line.len() { "…" } else { "" };
    format!("{}{ellipsis}", printable(&line[..end].replace('\t', "    ")))
}

/// `text` with its lines broken at spaces.
fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        for (index, word) in line.split_whitespace().enumerate() {
            let fits = |last: &&mut String| {
                index > 0 && last.chars().count() + word.chars().count() < WIDTH
            };
            match lines.last_mut().filter(fits) {
                Some(last) => last.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
    }
    lines.join("\n")
}
