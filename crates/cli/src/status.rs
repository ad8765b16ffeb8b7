//! A job's progress, on the line of progress.

use tercet_draw::route::{Wording, gap};
use tercet_io::{counted, grouped};
use tercet_jobs::{OnProgress, Progress};
use tercet_stops::plan::Problem;

use crate::interrupt;
use crate::progress::ProgressLine;

/// Runs a step of a job with its progress on show, until it ends or Ctrl-C stops it.
pub fn shown<T>(step: impl FnOnce(OnProgress<'_>) -> T) -> T {
    let (line, mut was_on_map) = (ProgressLine::new(), None);
    step(&mut |progress| {
        // Each stage on a map has its own bar, and the search after them has none.
        let on_map = match progress {
            Progress::Map(_) => Some("Reading the map"),
            Progress::Costs(_) => Some("Finding the ways between the stops"),
            _ => None,
        };
        if std::mem::replace(&mut was_on_map, on_map) != on_map {
            line.clear();
        }
        match progress {
            Progress::Islands(pass) => {
                let task =
                    if pass.pass() == 1 { "Finding islands" } else { "Measuring and writing" };
                let done = pass.rows_done();
                let fraction = pass.rows_total().map(|total| done as f64 / total.max(1) as f64);
                line.show(fraction, || format!("{task}, row {}", grouped(done)));
            }
            Progress::Values(fraction) => line.show(fraction, || "Reading the values".into()),
            Progress::Files { done, total } => line.show(Some(done as f64 / total as f64), || {
                format!("{} of {}", grouped(done), counted(total, "file"))
            }),
            Progress::Map(fraction) | Progress::Costs(fraction) => {
                line.show(Some(fraction), || on_map.unwrap_or_default().into())
            }
            Progress::Route(search, stops) => {
                line.show(None, || of_search(search, Wording::new(stops)))
            }
            Progress::Plan(search, problem) => line.show(None, || of_plan(search, problem)),
            Progress::Places(fraction) => line.show(Some(fraction), || "trying each row".into()),
            Progress::Dust(run, fraction) => line.show(fraction, || {
                format!("second {}, dust {}", grouped(run.second()), grouped(run.total()))
            }),
            Progress::Frame { .. } | Progress::Writing => line.clear(),
        }
        interrupt::flow()
    })
}

fn of_search(search: &tercet_route::Progress, wording: Wording<'_>) -> String {
    let Some(cost) = search.cost() else { return "looking for a first route".into() };
    format!("{} (Ctrl-C takes this route)", figures(cost, search.lower_bound(), wording))
}

fn of_plan(search: &tercet_plan::Progress, problem: &Problem) -> String {
    let Some(cost) = search.cost() else { return "looking for a first plan".into() };
    let [cost, bound] = [cost, search.lower_bound()].map(|ticks| problem.units.cost(ticks));
    let left_out = match search.unserved() {
        0 => String::new(),
        stops => format!("{} left out, ", counted(stops, "stop")),
    };
    let figures = figures(cost, bound, Wording::new(&problem.stops));
    format!("{left_out}{figures} (Ctrl-C takes this plan)")
}

fn figures(cost: u64, bound: u64, wording: Wording<'_>) -> String {
    let proof = gap(cost, bound)
        .map_or("no bound yet".into(), |gap| format!("bound {}, gap {gap}", wording.amount(bound)));
    format!("cost {}, {proof}", wording.amount(cost))
}
