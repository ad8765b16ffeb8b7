//! A job's progress, on the line of progress.

use std::ops::ControlFlow;

use tercet_draw::route::{Wording, gap};
use tercet_io::words::grouped;
use tercet_jobs::Progress;

use crate::interrupt;
use crate::progress::ProgressLine;

/// Clears its line when dropped.
#[derive(Default)]
struct Status(Option<ProgressLine>);

impl Status {
    /// Shows `progress`, and stops the job after Ctrl-C.
    fn show(&mut self, progress: Progress<'_>) -> ControlFlow<()> {
        match progress {
            Progress::Islands(pass) => {
                let task = if pass.pass() == 1 { "Finding islands" } else { "Writing labels" };
                let done = pass.rows_done();
                let fraction = pass.rows_total().map(|total| done as f64 / total.max(1) as f64);
                self.line(fraction, || format!("{task}, row {}", grouped(done)));
            }
            Progress::Route(search, stops) => {
                self.line(None, || of_search(search, Wording::new(stops)))
            }
            Progress::Places(fraction) => self.line(Some(fraction), || "trying each row".into()),
            Progress::Dust(run, fraction) => self.line(fraction, || {
                format!("second {}, dust {}", grouped(run.second()), grouped(run.total()))
            }),
            Progress::Frame { .. } | Progress::Writing => self.0 = None,
        }
        interrupt::flow()
    }

    fn line(&mut self, fraction: Option<f64>, text: impl FnOnce() -> String) {
        let new = if fraction.is_some() { ProgressLine::bar } else { ProgressLine::status };
        self.0.get_or_insert_with(new).show(fraction.unwrap_or(0.0), text);
    }
}

/// Runs a step of a job, with its progress on show for as long.
pub fn shown<T>(step: impl FnOnce(tercet_jobs::OnProgress<'_>) -> T) -> T {
    let mut status = Status::default();
    step(&mut |progress| status.show(progress))
}

fn of_search(search: &tercet_route::Progress, wording: Wording<'_>) -> String {
    let Some(cost) = search.cost() else { return "looking for a first route".into() };
    let bound = search.lower_bound();
    let proof = gap(cost, bound)
        .map_or("no bound yet".into(), |gap| format!("bound {}, gap {gap}", wording.amount(bound)));
    format!("cost {}, {proof} (Ctrl-C takes this route)", wording.amount(cost))
}
