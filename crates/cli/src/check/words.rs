//! The outcome of a check in words.

use std::path::Path;

use tercet_check::{
    Counterexample, Ending, Language, Limits, MEGABYTE, Progress, Repair, RepairSearch, Report,
    Trial, Verdict,
};
use tercet_io::{counted, grouped, printable, quoted};

use super::Args;
use super::excerpt::{ends, folded, glimpse, head, is_long, outputs, shown, wrapped};
use super::outcome::Outcome;
use super::repeat::command_line;
use super::request::{Chosen, Request, Subject};
use crate::spelling::for_a_shell;

const SCREEN_LINES: usize = 50;
const COMPILER_LINES: usize = 40;
const CHECKER_LINES: usize = 3;

pub fn status(progress: &Progress) -> String {
    match progress {
        Progress::Preparing => "compiling the problem's helpers".into(),
        Progress::Compiling => "compiling".into(),
        Progress::Searching { done, cases } => format!("case {done} of {cases}"),
        Progress::Diagnosing => "found a failure; looking for its cause".into(),
        Progress::Shrinking { bytes } => format!("shrinking: {}", counted(*bytes, "byte")),
        Progress::Confirming => "running the small input again".into(),
        Progress::FollowingLeads => "asking the compiler for leads".into(),
        Progress::Repairing { done, edits } => format!("repair: edit {done} of {edits}"),
        Progress::Verifying => "repair: running an edit on every case".into(),
    }
}

/// `saved` is the file that has the failing input.
pub fn of(outcome: &Outcome, request: &Request, args: &Args, saved: Option<&Path>) -> String {
    let report = match outcome {
        Outcome::NotCompiled(message) => {
            return format!("Compile error.\n\n{}", head(message, COMPILER_LINES));
        }
        Outcome::Checked(report) => report,
    };
    let Some(failure) = &report.counterexample else { return accepted(report) };
    let puzzle = match request.problem {
        Chosen::BuiltIn(puzzle) => Some(puzzle),
        Chosen::Package(_) => None,
    };
    let mut parts = evidence(failure, report.limits, puzzle.is_some(), saved);
    let after_evidence = parts.len();
    let mut causes = diagnosis(failure);
    if causes.is_empty() && puzzle.is_some() && outcome.repair().is_none() {
        causes.push("None of the known mistakes accounts for this.".into());
    }
    parts.extend(causes.iter().map(|paragraph| wrapped(paragraph)));
    match (&failure.repair, &request.subjects[0]) {
        (Some(search), Subject::File(path)) => parts.push(repair(search, path)),
        (None, _) if args.repair => parts.push("A repair needs the program's source.".into()),
        (None, Subject::File(path))
            if failure.findings.is_empty() && Language::of_file(path).is_some() =>
        {
            parts.push("To look for a change of one line that mends it, add --repair.".into());
        }
        _ => {}
    }
    parts.push(format!("To repeat this run: {}", command_line(request, args)));
    if let Some(puzzle) = puzzle.filter(|_| failure.trial.verdict == Verdict::WrongAnswer) {
        // Each part has a blank line after it, and the explanation has a heading.
        let used: usize = parts.iter().map(|part| part.lines().count() + 1).sum();
        let room = SCREEN_LINES.saturating_sub(used + 1);
        parts.insert(after_evidence, explanation(failure, puzzle.name(), saved, room));
    }
    parts.join("\n\n")
}

/// What was not run. A whole report has its own `caveats`, so only a `terse` one needs them here.
pub fn notes(outcome: &Outcome, is_terse: bool) -> Vec<String> {
    let Outcome::Checked(report) = outcome else { return Vec::new() };
    let mut notes =
        if is_terse && outcome.failure().is_none() { caveats(report) } else { Vec::new() };
    if let Some(first) = report.set_aside.first() {
        let count = counted(report.set_aside.len(), "case");
        notes.push(format!("set aside {count}, through no fault of your program: {first}"));
    }
    notes
}

/// Why "accepted" may mean less than it seems to.
fn caveats(report: &Report) -> Vec<String> {
    const CASES_PER_INPUT: usize = 20;
    let mut caveats = Vec::new();
    if let Some(left_out) = &report.left_out {
        caveats.push(format!("--cases is too low for a whole check. {left_out}"));
    }
    if report.cases >= CASES_PER_INPUT * report.distinct_inputs.max(1) {
        let inputs = counted(report.distinct_inputs, "different input");
        caveats.push(format!("The cases had only {inputs}. Does the generator use its seed?"));
    }
    caveats
}

fn accepted(report: &Report) -> String {
    let limits = report.limits;
    let time = format!("{:.2} s of {} s", report.time.as_secs_f64(), limits.time.as_secs_f64());
    let memory = match report.memory.div_ceil(MEGABYTE) {
        0 => String::new(),
        used => format!(", and the largest {used} MB of {} MB", limits.memory / MEGABYTE),
    };
    let cases = counted(report.cases, "case");
    let mut lines = vec![format!("Accepted: {cases} passed.\nThe slowest took {time}{memory}.")];
    if report.time > limits.time || report.memory > limits.memory {
        lines.push("The problem's own solution needs about as much on this machine.".into());
    }
    lines.extend(caveats(report).iter().map(|caveat| wrapped(caveat)));
    lines.join("\n")
}

/// The paragraphs that show the failure.
fn evidence(
    failure: &Counterexample,
    limits: Limits,
    is_a_puzzle: bool,
    saved: Option<&Path>,
) -> Vec<String> {
    let Trial { test, run, verdict, remark } = &failure.trial;
    let case = match &failure.case {
        Some((number, kind)) => format!("case {} ({})", grouped(*number), printable(kind)),
        None => "the given input".to_owned(),
    };
    let headline = format!("{} on {case}. {}", title(*verdict), cause(&failure.trial, limits));
    let mut parts = vec![wrapped(&headline), input(failure, is_a_puzzle, saved)];
    parts.extend(failure.unshrunk.map(wrapped));
    parts.extend(outputs(&test.expected, &run.output));
    if !remark.is_empty() {
        parts.push(format!("The checker says:\n{}", head(remark, CHECKER_LINES)));
    }
    if !run.errors.trim().is_empty() {
        parts.push(format!("Its standard error:\n{}", ends(&run.errors)));
    }
    parts
}

/// The steps to the right answer in `room` lines, and the command that shows any that are left out.
fn explanation(
    failure: &Counterexample,
    puzzle: &str,
    saved: Option<&Path>,
    room: usize,
) -> String {
    let command = match saved {
        Some(path) => format!("tercet {puzzle} --explain {}", for_a_shell(path)),
        None => format!("Save the input, and see each step with: tercet {puzzle} --explain FILE"),
    };
    let steps = failure.explanation.as_deref().filter(|_| !is_long(&failure.trial.test.input));
    let text = match steps.map(str::trim_end) {
        Some(steps) if steps.lines().count() <= room => steps.to_owned(),
        steps => match steps.and_then(|steps| folded(steps, room.saturating_sub(1))) {
            Some(steps) => format!("{steps}\n{command}"),
            None => command,
        },
    };
    format!("How the right answer comes about:\n{text}")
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

fn input(failure: &Counterexample, is_a_puzzle: bool, saved: Option<&Path>) -> String {
    let (before, now) = (&failure.original, &failure.trial.test.input);
    let is_numbers = before.split_whitespace().all(|word| word.parse::<i64>().is_ok());
    let [words_before, words_now] = [before, now].map(|text| text.split_whitespace().count());
    let shrunk = match (words_now < words_before, is_numbers) {
        (true, true) => {
            format!(", shrunk from {} to {}", counted(words_before, "number"), grouped(words_now))
        }
        (_, false) if now.len() < before.len() => {
            format!(", shrunk from {} to {}", counted(before.len(), "byte"), grouped(now.len()))
        }
        // The headline names a generator's seed, which gives the input as it was.
        _ if now != before && !is_a_puzzle => ", with its values lowered".to_owned(),
        _ => String::new(),
    };
    let saved = match saved {
        Some(path) => format!(" (saved as {})", shown(&path.to_string_lossy())),
        None if is_long(now) => " (--save FILE keeps all of it)".into(),
        None => String::new(),
    };
    format!(
        "Input{shrunk}{saved}:\n{}",
        if is_long(now) { glimpse(now) } else { head(now, usize::MAX) }
    )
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
    parts
}

fn repair(search: &RepairSearch, source: &Path) -> String {
    wrapped(&match *search {
        RepairSearch::Found(ref repair) => return diff(repair, source),
        RepairSearch::Exhausted(edits) => {
            format!(
                "No repair was found: none of {} of one line makes every case pass.",
                counted(edits, "edit")
            )
        }
        RepairSearch::OutOfTime { tried, edits } => {
            let (tried, all) = (grouped(tried), counted(edits, "edit"));
            format!(
                "No repair was found in time: {tried} of {all} were tried. --repair-time gives \
                 more."
            )
        }
        RepairSearch::TooFewFreshCases => {
            "No repair is shown: an edit passed every case, but there were too few fresh ones to \
             hold it against. That takes a generator, and enough --repair-time."
                .to_owned()
        }
        RepairSearch::SourceTooLong(limit) => {
            format!(
                "No repair was looked for: the source is past the limit of {} bytes.",
                grouped(limit)
            )
        }
    })
}

fn diff(repair: &Repair, source: &Path) -> String {
    let (name, line) = (shown(&source.to_string_lossy()), repair.line);
    // A tab stays one: it may be Python's indentation.
    let safe = |line: &String| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    let [before, after] = [&repair.before, &repair.after].map(safe);
    let (cases, fresh) = (counted(repair.cases, "case"), grouped(repair.fresh_cases));
    let verdict = format!(
        "With it, the program passes the {cases} and {fresh} fresh ones. That is evidence, not \
         proof: make sure that you see why it is right. Your file is unchanged."
    );
    let diff = format!("--- {name}\n+++ {name}\n@@ -{line} +{line} @@\n-{before}\n+{after}");
    format!("A change to line {line} mends it:\n{diff}\n{}", wrapped(&verdict))
}
