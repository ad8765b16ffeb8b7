//! The outcome of a check as one line among those of other sources.

use tercet_io::{counted, grouped, printable, quoted};

use super::outcome::Outcome;

/// The width of the column that holds `names`.
pub fn width(names: &[String]) -> usize {
    names.iter().map(|name| printable(name).chars().count()).max().unwrap_or(0)
}

/// The line of the source `name`, which is padded to `width`.
pub fn row(outcome: &Outcome, name: &str, width: usize) -> String {
    let (cases, detail) = match (outcome, outcome.failure()) {
        (Outcome::NotCompiled(_), _) => Default::default(),
        (Outcome::Checked(report), None) => {
            (counted(report.cases, "case"), format!("{:.2} s", report.time.as_secs_f64()))
        }
        (Outcome::Checked(report), Some(failure)) => {
            let mistakes: Vec<_> =
                failure.findings.iter().map(|finding| finding.mistake.id()).collect();
            let detail = match outcome.repair() {
                Some(repair) => format!("line {}: {}", repair.line, quoted(repair.after.trim())),
                None if !mistakes.is_empty() => mistakes.join(", "),
                None => format!(
                    "on {}",
                    quoted(&failure.trial.test.input.trim_end().replace('\n', " / "))
                ),
            };
            (format!("case {}", grouped(report.cases + report.set_aside.len())), detail)
        }
    };
    let (name, verdict) = (printable(name), outcome.verdict().id());
    format!("{name:<width$}  {verdict:<13}  {cases:<9}  {detail}").trim_end().to_owned()
}
