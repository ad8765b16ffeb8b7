//! What the tools say of a program whose mistake has no name: the sanitizers, a build without
//! optimisation, and the compiler's warnings.

use std::time::Duration;

use crate::judge::{Judge, judgeable};
use crate::program::{Profile, line_number, messages};
use crate::{
    Ending, Error, Executable, Language, Limits, Program, Progress, Source, Stop, Test, Trial,
    Verdict,
};

const MOST_WARNINGS: usize = 3;
const LONGEST_MESSAGE: usize = 160;
const BUDGET: Duration = Duration::from_secs(30);

const PYPY: &str = "Many judges also offer PyPy, which runs plain loops several times as fast. If \
                    the method is right, try it: in place of the source, give -- pypy3 FILE.";

/// Sentences, the most telling first.
pub(crate) fn follow(judge: &mut Judge, shown: &Trial) -> Result<Vec<String>, Error> {
    let is_slow = shown.verdict == Verdict::TimeLimit && shown.run.ending != Ending::Stalled;
    if is_slow && judge.program.runs_on_cpython() {
        return Ok(vec![PYPY.to_owned()]);
    }
    let Some(source) = judge.program.source() else { return Ok(Vec::new()) };
    let mut rules = judge.rules;
    // These builds are slower, and the sanitizers need much memory.
    rules.limits = Limits::new(rules.limits.time, 4096);
    if !shown.verdict.is_exhaustion() {
        rules.limits.time *= 3;
    }
    let lead = |which, stop: Stop| match which {
        0 if source.language.is_c_family() => sanitized(source, &shown.test, rules.limits, stop),
        1 if source.language.is_c_family() && shown.verdict != Verdict::MemoryLimit => {
            let Some(program) = build(source, Profile::Unoptimised, stop)? else {
                return Ok(vec![]);
            };
            let trial = judgeable(rules.run_once(&program, shown.test.clone(), stop))?;
            Ok(trial
                .ok()
                .and_then(|trial| without_optimisation(shown, &trial))
                .into_iter()
                .collect())
        }
        2 if can_warn(source.language) => Ok(warnings(&messages(source, stop)?, &source.name)),
        _ => Ok(Vec::new()),
    };
    judge.workers.progress = Progress::FollowingLeads;
    judge.workers.allow(BUDGET);
    let leads = judge.workers.map(3, &lead)?;
    judge.workers.deadline = None;
    Ok(leads.concat())
}

/// Python prints its warnings on every run, and Go has none.
fn can_warn(language: Language) -> bool {
    matches!(language, Language::C | Language::Cpp | Language::Java | Language::Rust)
}

/// `None` if the compiler refuses, as it does where the sanitizers are not installed.
fn build(source: &Source, profile: Profile, stop: Stop) -> Result<Option<Executable>, Error> {
    Ok(Executable::build(source.clone(), profile, None, stop)?.ok())
}

fn sanitized(
    source: &Source,
    test: &Test,
    limits: Limits,
    stop: Stop,
) -> Result<Vec<String>, Error> {
    let Some(program) = build(source, Profile::Sanitized, stop)? else { return Ok(Vec::new()) };
    // A solution need not free its memory. A failed assertion aborts, which then gets a trace too.
    let settings = "detect_leaks=0:handle_abort=1:allocator_may_return_null=1";
    let call = program.with_variable("ASAN_OPTIONS", settings.into());
    let run = call.and_variable("UBSAN_OPTIONS", "print_stacktrace=1".into()).run(
        &test.input,
        limits,
        stop,
    )?;
    Ok(sanitizer_finding(&run.errors, &source.name).into_iter().collect())
}

/// The first complaint in a sanitizer's `report`, with its line in the file `name`.
fn sanitizer_finding(report: &str, name: &str) -> Option<String> {
    let after = |mark: &str| report.lines().find_map(|line| Some(line.split_once(mark)?.1));
    let what = if let Some(undefined) = after("runtime error: ") {
        shortened(undefined)
    } else if let Some(assertion) = after("Assertion '") {
        let condition = assertion.split_once("' failed").map_or(assertion, |(start, _)| start);
        match condition {
            _ if condition.contains("size()") => "an index is past the end of a container".into(),
            _ if condition.contains("empty()") => {
                "an element is taken from an empty container".into()
            }
            _ => format!("the library's check {} fails", shortened(condition)),
        }
    } else {
        match after("ERROR: AddressSanitizer: ")?.split_whitespace().next()? {
            // The program's own abort, or an exception: its standard error tells as much.
            "ABRT" => return None,
            "stack-overflow" => "the stack overflows".into(),
            "SEGV" => "an address outside the program's memory is used".into(),
            kind if kind.ends_with("buffer-overflow") || kind.ends_with("buffer-underflow") => {
                format!("an index is outside its array ({kind})")
            }
            kind => kind.to_owned(),
        }
    };
    let line = report.lines().find_map(|line| line_number(line, name));
    let place = line.map_or_else(String::new, |line| format!(" at line {line}"));
    Some(format!("On this input the sanitizers stop{place}: {what}."))
}

fn without_optimisation(shown: &Trial, unoptimised: &Trial) -> Option<String> {
    let both_answer = [shown, unoptimised].iter().all(|trial| trial.run.ending == Ending::Finished);
    let what = match unoptimised.verdict {
        Verdict::Accepted => "is right on this input",
        _ if both_answer && unoptimised.run.output != shown.run.output => "prints something else",
        _ => return None,
    };
    Some(format!(
        "Compiled with -O0 in place of a judge's -O2, the program {what}. That points to undefined \
         behaviour: a variable that is never set, an index out of range, an overflow or a missing \
         return."
    ))
}

/// The first warnings about the file `name` among a compiler's `messages`.
fn warnings(messages: &str, name: &str) -> Vec<String> {
    let mut found: Vec<(usize, &str)> = Vec::new();
    for message in messages.lines().filter(|message| message.starts_with(name)) {
        if let Some(line) = line_number(message, name)
            && let Some((_, warning)) = message.split_once("warning: ")
            && !found.iter().any(|&(known, _)| known == line)
        {
            found.push((line, warning));
        }
    }
    // Indentation is style until it is shown to be more.
    found.sort_by_key(|(_, warning)| warning.contains("indentation"));
    let words =
        |&(line, warning)| format!("The compiler warns of line {line}: {}", shortened(warning));
    found.iter().take(MOST_WARNINGS).map(words).collect()
}

fn shortened(message: &str) -> String {
    let end = message.floor_char_boundary(LONGEST_MESSAGE);
    let ellipsis = if end < message.len() { "…" } else { "" };
    format!("{}{ellipsis}", tercet_io::printable(&message[..end]))
}
