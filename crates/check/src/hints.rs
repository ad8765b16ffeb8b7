//! Faults of reading and printing, which look the same in every problem.

use std::collections::HashSet;

use tercet_io::quoted;

use crate::trial::judged_lines;
use crate::{Ending, Program, Source, Trial, Verdict};

const ADVICE: &str = "A judge gives the input on standard input, and has none of your files.";

/// What the failure `shown`, seen among all `trials`, suggests.
pub(crate) fn about(shown: &Trial, trials: &[Trial], program: &dyn Program) -> Vec<String> {
    let hint = reading(shown, trials, program.source()).or_else(|| untouched_extreme(shown));
    let hint = hint.or_else(|| deafness(trials)).or_else(|| printing(shown, trials));
    hint.into_iter().collect()
}

fn reading(shown: &Trial, trials: &[Trial], source: Option<&Source>) -> Option<String> {
    let misses_a_file = shown.run.complains_of(&["FileNotFound", "NoSuchFile", "ENOENT"]);
    let is_deaf = ignores_the_input(trials);
    let never_passed = trials.iter().all(Trial::failed);
    let only_breaks =
        never_passed && trials.iter().all(|trial| trial.verdict != Verdict::WrongAnswer);
    match source.and_then(line_that_opens_a_file) {
        Some((number, line)) if misses_a_file || is_deaf || only_breaks => {
            Some(format!("Line {number} opens a local file: {}. {ADVICE}", quoted(line)))
        }
        _ if misses_a_file => Some(format!("The program opens a local file. {ADVICE}")),
        _ => None,
    }
}

/// The first wrong answer is what programs use for infinity.
fn untouched_extreme(shown: &Trial) -> Option<String> {
    let mut pairs = shown.run.output.split_whitespace().zip(shown.test.expected.split_whitespace());
    let (given, due) = pairs.find(|(given, due)| given != due)?;
    let value = given.parse::<f64>().ok()?;
    // Smaller round numbers are also what honest arithmetic gives.
    let factor = if value.abs() < 9e8 { 1000.0 } else { 2.0 };
    let is_far_above = due.parse().map_or(true, |due: f64| value.abs() > factor * due.abs());
    if shown.verdict != Verdict::WrongAnswer || !is_far_above || !stands_for_infinity(value.abs()) {
        return None;
    }
    // The most negative integer is also what an overflow of the largest one gives.
    let (extreme, or_else) = match value < 0.0 {
        true => ("maximum", ", or a sum overflows"),
        false => ("minimum", ""),
    };
    Some(format!(
        "{given} looks like the starting value of a {extreme} that was never updated{or_else}. \
         Check the comparison that updates it, and whether the search ever gets there."
    ))
}

fn stands_for_infinity(value: f64) -> bool {
    const FAVOURITES: [f64; 6] = [
        987_654_321.0,
        123_456_789.0,
        1_234_567_890.0,
        1_061_109_567.0,
        2_139_062_143.0,
        2_147_000_000.0,
    ];
    let is_near = |round: f64| (value - round).abs() <= 9.0;
    let is_round =
        |leading: u8| (6..=18).any(|zeros| is_near(f64::from(leading) * 10_f64.powi(zeros)));
    let is_of_3f_bytes = is_near(0x3f3f_3f3f_3f3f_3f3f_u64 as f64);
    value.is_infinite()
        || is_of_3f_bytes
        || FAVOURITES.contains(&value)
        || (1..=9).any(is_round)
        || (20..=64).any(|bits| is_near(2_f64.powi(bits)))
}

fn deafness(trials: &[Trial]) -> Option<String> {
    ignores_the_input(trials).then(|| {
        format!(
            "The program prints the same whatever the input. Does it read from a local file, or \
             write to one? {ADVICE}"
        )
    })
}

/// Whether many different answers were due, and one output came.
fn ignores_the_input(trials: &[Trial]) -> bool {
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

fn printing(shown: &Trial, trials: &[Trial]) -> Option<String> {
    let holds_always = |holds: fn(&Trial) -> bool| {
        let mut wrong = trials.iter().filter(|trial| trial.verdict == Verdict::WrongAnswer);
        holds(shown) && wrong.all(holds)
    };
    // A checker knows the format better.
    let hint = if shown.verdict != Verdict::WrongAnswer || !shown.remark.is_empty() {
        return None;
    } else if shown.run.ending == Ending::Flooded {
        "Look for a loop that prints and never ends, or for debug output."
    } else if holds_always(is_only_laid_out_wrongly) {
        match wants_a_number_a_line(shown) {
            true => {
                "The numbers are right, but not their layout. Print each answer at the start of \
                 its own line, with no blank lines between."
            }
            false => "The answers are right, but not their layout: compare the spaces and lines.",
        }
    } else if holds_always(answers_the_closing_line) {
        let closing = shown.test.input.lines().last().unwrap_or_default();
        return Some(format!(
            "The program also answers the closing {}, which only ends the input. Test for it right \
             after reading it, and stop before anything is printed.",
            quoted(closing)
        ));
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

/// The input ends in a line of 0 or -1, and the right output is followed by one more answer.
fn answers_the_closing_line(trial: &Trial) -> bool {
    let closing = trial.test.input.lines().skip(1).last().unwrap_or_default();
    let is_made_of = |mark| closing.split(' ').all(|word| word == mark);
    let mut printed: Vec<&str> = judged_lines(&trial.run.output).collect();
    let is_an_answer = printed.pop().is_some_and(|last| {
        let words = |line: &str| line.split_whitespace().count();
        printed.iter().any(|line| words(line) == words(last))
    });
    (is_made_of("0") || is_made_of("-1"))
        && is_an_answer
        && printed.into_iter().eq(judged_lines(&trial.test.expected))
}

fn has_the_answers_among_more(trial: &Trial) -> bool {
    let mut printed = trial.run.output.split(|mark: char| !mark.is_ascii_digit() && mark != '-');
    let mut answers = trial.test.expected.split_whitespace();
    let has_all = answers.all(|answer| printed.any(|number| number == answer));
    let is_a_decimal = trial.run.output.trim().parse::<f64>().is_ok();
    has_all && !is_a_decimal && wants_a_number_a_line(trial)
}

fn has_words(trial: &Trial) -> bool {
    trial.answers().is_none() && wants_a_number_a_line(trial)
}

fn wants_a_number_a_line(trial: &Trial) -> bool {
    let is_a_number = |line: &str| line.parse::<i64>().is_ok();
    !trial.test.expected.trim().is_empty() && judged_lines(&trial.test.expected).all(is_a_number)
}

fn has_more_lines(trial: &Trial) -> bool {
    judged_lines(&trial.run.output).count() > trial.test.expected.lines().count()
}
