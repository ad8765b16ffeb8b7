//! The mistakes that show as a crash, a hang or an answer that depends on the language.
//!
//! Each experiment changes one thing about the input, and names its mistake only if the failure
//! comes and goes with that thing.

use fastrand::Rng;

use super::cases::{dots, drawn, scattered, small_map, snake, solid};
use super::{MAX_SIDE, Maps};
use crate::puzzle::diagnose::Diagnosable;
use crate::puzzle::{Cases, Puzzle, Seen};
use crate::{Error, Finding, Language, Mistake, Test, Trial, Verdict};

type Harness<'a, 'b> = crate::puzzle::diagnose::Harness<'a, 'b, Maps>;
type Outcome = Result<Option<Finding>, Error>;

const PROBES: usize = 12;

impl Diagnosable for Maps {
    fn experiment(harness: &mut Harness) -> Outcome {
        for experiment in [deep_recursion, queue_explosion, swapped_sizes, stale_state] {
            if let Some(finding) = experiment(harness)? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }
}

/// The stack overflows on a large island, but not on a large map of small ones.
fn deep_recursion(harness: &mut Harness) -> Outcome {
    let overflowed = harness.failure.trial.run.overflowed_its_stack();
    let may_hide_it = harness.judge.program.language() == Some(Language::Python)
        && harness.failure.trial.verdict == Verdict::WrongAnswer
        && harness.failure.trial.run.output.lines().count() < harness.failure.case.0.len();
    if most_land(&harness.failure.case) < 200
        || !(overflowed || may_hide_it)
        || !harness.passes(vec![solid(8).into(), snake(4).into(), dots().into()])?
    {
        return Ok(None);
    }
    // A bare `except` hides the error, but not that it comes at Python's depth of 1,000.
    let is_shown = overflowed
        || (harness.passes(vec![snake(38).into()])? && !harness.passes(vec![snake(42).into()])?);
    let detail = "The recursion goes one call deeper for each cell of an island, and overflows the \
                  stack on a large one.";
    Ok(is_shown.then(|| Mistake::DeepRecursion.found(detail)))
}

/// A short bar of land, with its countless shortest paths, fails where a longer thread passes.
fn queue_explosion(harness: &mut Harness) -> Outcome {
    let bar =
        drawn(MAX_SIDE, MAX_SIDE, |row, column| (1..4).contains(&row) && (1..45).contains(&column));
    // A search that backtracks over all paths is already lost at 6 by 6.
    let harmless = vec![solid(3).into(), solid(6).into(), snake(14).into(), dots().into()];
    let is_shown = most_land(&harness.failure.case) >= 40
        && harness.failure.trial.verdict != Verdict::WrongAnswer
        && !harness.failure.trial.run.overflowed_its_stack()
        && harness.passes(harmless)?
        && !harness.passes(vec![bar.into()])?;
    let detail = "A cell enters the queue once for every way to reach it, so the queue grows \
                  exponentially on solid land.";
    Ok(is_shown.then(|| Mistake::QueueExplosion.found(detail)))
}

/// Squares pass and oblongs fail, until their headers are turned round.
fn swapped_sizes(harness: &mut Harness) -> Outcome {
    if harness.failure.case.0.iter().all(|map| map.width == map.height)
        || !harness.passes_fresh(PROBES, squares)?
        || harness.passes_fresh(2 * PROBES, oblong)?
    {
        return Ok(None);
    }
    // These alone are not in the puzzle's format, so they stay out of the harness's record.
    let turned: Vec<Test> =
        (0..PROBES).map(|_| with_height_first(&oblong(&mut harness.rng))).collect();
    let trials = harness.judge.run_until(PROBES, &|at| turned[at].clone(), &Trial::failed)?;
    if trials.iter().any(Trial::failed) {
        let hint = "The program was right on every square map tried, and fails on others. Look \
                    for a loop, an array size or a bounds test that uses w for h, or h for w.";
        harness.hints.push(hint.to_owned());
        return Ok(None);
    }
    let detail = "The first number of a header is taken for the height: with the two numbers \
                  swapped, every answer is right.";
    Ok(Some(Mistake::WidthHeightSwapped.found(detail)))
}

/// Each map passes alone, and fails only after a map that can leave something behind.
fn stale_state(harness: &mut Harness) -> Outcome {
    let alone: Vec<Maps> =
        harness.failure.case.0.iter().take(PROBES).cloned().map(Maps::from).collect();
    if alone.len() < 2
        || !harness.passes(alone)?
        || !harness.passes_fresh(PROBES, |rng| small_map(rng, 9).into())?
    {
        return Ok(None);
    }
    harness.observe_fresh(PROBES, Maps::probe)?;
    let wrong: Vec<&Seen<Maps>> =
        harness.seen.iter().filter(|seen| seen.trial.verdict == Verdict::WrongAnswer).collect();
    let goes_wrong_later = |Seen { case, trial }: &&Seen<Maps>| {
        trial.answers().is_some_and(|answers| answers.len() == case.0.len())
            && case.first_missed(trial) > 0
    };
    let after_sea = wrong.iter().take(PROBES).map(|seen| after_sea(seen)).collect();
    if wrong.is_empty() || !wrong.iter().all(goes_wrong_later) {
        return Ok(None);
    }
    // An array that keeps the first map's size may still crash.
    let is_cured =
        |seen: &Seen<Maps>| matches!(seen.trial.verdict, Verdict::Accepted | Verdict::RuntimeError);
    let is_shown = harness.observe(after_sea)?.iter().all(is_cured);
    let detail = "Each map is counted rightly on its own, but an earlier map changes the \
                  count: something is not cleared, or only in part.";
    Ok(is_shown.then(|| Mistake::StaleState.found(detail)))
}

fn most_land(maps: &Maps) -> i32 {
    maps.0.iter().map(|map| map.values.iter().sum()).max().unwrap_or(0)
}

fn squares(rng: &mut Rng) -> Maps {
    let square = |_| {
        let side = rng.usize(1..=9);
        scattered(rng, side, side)
    };
    Maps((0..3).map(square).collect())
}

fn oblong(rng: &mut Rng) -> Maps {
    let short = rng.usize(2..=5);
    let long = short + rng.usize(1..=4);
    let map = scattered(rng, short, long);
    if rng.bool() { map } else { map.transposed() }.into()
}

fn with_height_first(maps: &Maps) -> Test {
    let text = maps.0.iter().map(|map| format!("{} {}\n{map}", map.height, map.width));
    Test { input: text.collect::<String>() + "0 0\n", ..maps.test() }
}

/// The first map missed, in its place after maps that can leave nothing in its way: each is one
/// cell of sea, and that cell is sea in the last map too.
fn after_sea(seen: &Seen<Maps>) -> Maps {
    let missed = seen.case.first_missed(&seen.trial);
    let mut maps = vec![drawn(1, 1, |_, _| false); missed];
    maps.push(seen.case.0[missed].clone());
    maps[missed][(0, 0)] = 0;
    Maps(maps)
}
