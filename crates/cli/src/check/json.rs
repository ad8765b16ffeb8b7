//! The outcome of a check as one JSON object.

use serde_json::{Map, Value, json};

use super::Args;
use super::outcome::Outcome;

/// A flood of output is cut to this many bytes.
const LONGEST_OUTPUT: usize = 1 << 16;

/// `source` is the name of one of several sources.
pub fn of(outcome: &Outcome, source: Option<&str>, args: &Args) -> Value {
    let mut object = Map::new();
    object.extend(source.map(|source| ("source".to_owned(), source.into())));
    if let Value::Object(mut keys) = verdict(outcome, args.seed) {
        object.append(&mut keys);
    }
    if let Some(failure) = outcome.failure().filter(|failure| !failure.trial.remark.is_empty()) {
        object.insert("checker".into(), failure.trial.remark.as_str().into());
    }
    if let Outcome::Checked(report) = outcome
        && !report.set_aside.is_empty()
    {
        object.insert("set_aside".into(), report.set_aside.clone().into());
    }
    if args.repair {
        let repair = outcome
            .repair()
            .map(|it| json!({ "line": it.line, "before": it.before, "after": it.after }));
        object.insert("repair".into(), repair.into());
    }
    object.into()
}

fn verdict(outcome: &Outcome, seed: u64) -> Value {
    let verdict = outcome.verdict().id();
    let report = match outcome {
        Outcome::Checked(report) => report,
        Outcome::NotCompiled(message) => {
            return json!({
                "verdict": verdict,
                "cases": 0,
                "seed": seed,
                "input": null,
                "expected": null,
                "actual": null,
                "diagnosis": null,
                "stderr": cut(message),
            });
        }
    };
    let Some(failure) = &report.counterexample else {
        return json!({ "verdict": verdict, "cases": report.cases, "seed": seed });
    };
    let mistakes: Vec<_> = failure.findings.iter().map(|finding| finding.mistake.id()).collect();
    let hints: Vec<_> =
        failure.unshrunk.into_iter().chain(failure.hints.iter().map(String::as_str)).collect();
    json!({
        "verdict": verdict,
        "cases": report.cases,
        "seed": seed,
        "input": failure.trial.test.input,
        "expected": failure.trial.test.expected,
        "actual": cut(&failure.trial.run.output),
        "diagnosis": mistakes.first(),
        "mistakes": mistakes,
        "hints": hints,
        "repeatable": failure.dissent.is_none(),
        "stderr": failure.trial.run.errors,
    })
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_OUTPUT)]
}
