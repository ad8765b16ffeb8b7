//! Faults of reading and printing, which look the same in every puzzle.

use std::collections::HashSet;

use tercet_io::quoted;

use crate::judge::judged_lines;
use crate::{Ending, Program, Source, Trial, Verdict};

/// What the failure `shown`, seen among all `trials`, suggests.
pub(crate) fn about(shown: &Trial, trials: &[&Trial], program: &dyn Program) -> Vec<String> {
    let hint = reading(shown, trials, program.source()).or_else(|| printing(shown, trials));
    hint.into_iter().collect()
}

fn reading(shown: &Trial, trials: &[&Trial], source: Option<&Source>) -> Option<String> {
    const ADVICE: &str = "A judge gives the input on standard input, and has none of your files.";
    let misses_a_file = shown.run.complains_of(&["FileNotFound", "NoSuchFile", "ENOENT"]);
    let is_deaf = ignores_the_input(trials);
    let never_passed = trials.iter().all(|trial| trial.failed());
    let only_breaks =
        never_passed && trials.iter().all(|trial| trial.verdict != Verdict::WrongAnswer);
    match source.and_then(line_that_opens_a_file) {
        Some((number, line)) if misses_a_file || is_deaf || only_breaks => {
            Some(format!("Line {number} opens a local file: {}. {ADVICE}", quoted(line)))
        }
        _ if misses_a_file => Some(format!("The program opens a local file. {ADVICE}")),
        _ if is_deaf => Some(format!(
            "The program prints the same whatever the input. Does it read from a local file, or \
             write to one? {ADVICE}"
        )),
        _ => None,
    }
}

/// Whether many different answers were due, and one output came.
fn ignores_the_input(trials: &[&Trial]) -> bool {
    let due: HashSet<_> = trials.iter().map(|trial| &trial.test.expected).collect();
    let given: HashSet<_> =
        trials.iter().map(|trial| (&trial.run.output, trial.verdict.is_exhaustion())).collect();
    due.len() >= 8 && given.len() == 1
}

fn line_that_opens_a_file(source: &Source) -> Option<(usize, &str)> {
    const OPENERS: [&str; 6] = ["open", "Open", "File", "fstream", "Path", "read_to_string"];
    const ENDINGS: [&str; 4] = [".txt", ".in\"", ".in'", "input\""];
    let has = |line: &str, marks: &[&str]| marks.iter().any(|mark| line.contains(mark));
    (1..).zip(source.text.lines().map(str::trim)).find(|&(_, line)| {
        let is_comment = line.starts_with(['#', '/', '*']);
        !is_comment && has(line, &OPENERS) && has(line, &ENDINGS)
    })
}

fn printing(shown: &Trial, trials: &[&Trial]) -> Option<String> {
    let holds_always = |holds: fn(&Trial) -> bool| {
        let mut wrong = trials.iter().filter(|trial| trial.verdict == Verdict::WrongAnswer);
        holds(shown) && wrong.all(|trial| holds(trial))
    };
    let hint = if shown.verdict != Verdict::WrongAnswer {
        return None;
    } else if shown.run.ending == Ending::Flooded {
        "Look for a loop that prints and never ends, or for debug output."
    } else if holds_always(is_only_laid_out_wrongly) {
        "The numbers are right, but not their layout. Print each answer at the start of its own \
         line, with no blank lines between."
    } else if holds_always(has_the_answers_among_more)
        || (has_words(shown) && has_more_lines(shown))
    {
        "The output has more in it than the answers. A judge takes debug output and prompts for \
         part of the answer: remove them, or print them to standard error."
    } else {
        return None;
    };
    Some(hint.to_owned())
}

fn is_only_laid_out_wrongly(trial: &Trial) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    squeezed(&trial.run.output) == squeezed(&trial.test.expected)
}

fn has_the_answers_among_more(trial: &Trial) -> bool {
    let mut printed = trial.run.output.split(|mark: char| !mark.is_ascii_digit() && mark != '-');
    let has_all = trial.test.expected.lines().all(|answer| printed.any(|number| number == answer));
    let is_a_decimal = trial.run.output.trim().parse::<f64>().is_ok();
    has_all && !is_a_decimal
}

fn has_words(trial: &Trial) -> bool {
    trial.answers().is_none()
}

fn has_more_lines(trial: &Trial) -> bool {
    judged_lines(&trial.run.output).count() > trial.test.expected.lines().count()
}
