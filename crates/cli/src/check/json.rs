//! The outcome of a check as one JSON object.

use serde_json::{Value, json};

use super::outcome::Outcome;

/// A flood of output is cut to this many bytes.
const LONGEST_OUTPUT: usize = 1 << 16;

pub fn of(outcome: &Outcome, seed: u64) -> Value {
    let verdict = outcome.verdict().id();
    let report = match outcome {
        Outcome::Checked(report, _) => report,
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
    json!({
        "verdict": verdict,
        "cases": report.cases,
        "seed": seed,
        "input": failure.trial.test.input,
        "expected": failure.trial.test.expected,
        "actual": cut(&failure.trial.run.output),
        "diagnosis": mistakes.first(),
        "mistakes": mistakes,
        "hints": failure.hints,
        "repeatable": failure.dissent.is_none(),
        "stderr": failure.trial.run.errors,
    })
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_OUTPUT)]
}
