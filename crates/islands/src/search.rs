//! The pass that finds the islands.

use crate::Source;
use crate::error::Error;
use crate::filter::Filter;
use crate::pass::Strips;
use crate::plan::Plan;
use crate::progress::Reporter;
use crate::stitch::{Findings, Stitcher, Wanted};
use crate::strip::{Division, Strip, StripSummary};
use crate::weights::Weights;

pub(crate) fn search<S: Source + ?Sized>(
    strips: &mut Strips<'_, S>,
    plan: &Plan<'_>,
    reporter: &mut Reporter<'_>,
    wanted: Wanted,
) -> Result<Findings, Error<S::Error>> {
    let row_weights = plan.options.row_weights.as_deref().filter(|_| wanted.measures);
    let weights = Weights::new(row_weights).map_err(Error::widen)?;
    let mut stitcher = Stitcher::new(plan, &weights, wanted);
    let needs_sizes = wanted.census || plan.filter.can_drop();
    let summarise = |strip: &Strip, layers| {
        StripSummary::new(strip, plan, layers, wanted.measures.then_some(&weights), needs_sizes)
    };
    let division = if wanted.measures || wanted.census || wanted.labels {
        Division::Ordered
    } else if needs_sizes || plan.by_value || plan.options.wrap.x() || plan.wraps_rows() {
        Division::Unordered
    } else {
        Division::Seams
    };
    strips.pass(plan, division, wanted.labels, summarise, |summary| {
        summary.map_or(Ok(()), |summary| stitcher.add(summary))?;
        reporter.report(plan, 1, plan.rows(stitcher.layers()))
    })?;
    stitcher.finish().map_err(Error::widen)
}

/// Numbers and sizes every island, whatever the filter drops later. The plan that it returns fits
/// that numbering, for another pass.
pub(crate) fn search_unfiltered<'a, S: Source + ?Sized>(
    strips: &mut Strips<'_, S>,
    plan: &Plan<'a>,
    reporter: &mut Reporter<'_>,
) -> Result<(Plan<'a>, Findings), Error<S::Error>> {
    let plan = Plan { filter: Filter::default(), ..*plan };
    let wanted = Wanted { measures: false, census: true, labels: true };
    let findings = search(strips, &plan, reporter, wanted)?;
    Ok((Plan { layers: Some(findings.layers), ..plan }, findings))
}
