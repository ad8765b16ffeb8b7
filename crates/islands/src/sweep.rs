//! A pass that hands the numbered strips, or their rows, to the calling thread in order.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use crate::Source;
use crate::error::{Error, Result};
use crate::memory::Grow;
use crate::pass::Strips;
use crate::plan::Plan;
use crate::progress::Reporter;
use crate::row::{Row, Run};
use crate::stitch::Numbering;
use crate::strip::{Division, Strip};

/// Hands each row to `sink`, and reports the progress as that of `pass`. A sink that may take long
/// reports on its own as well.
pub(crate) fn for_each_row<S: Source + ?Sized>(
    strips: &Strips<'_, S>,
    plan: &Plan<'_>,
    numbering: &Numbering,
    reporter: &mut Reporter<'_>,
    pass: u32,
    sink: &mut dyn FnMut(Row<'_>, &mut Reporter<'_>) -> Result<()>,
) -> Result<(), Error<S::Error>> {
    /// Fills the first of `runs`, and returns how many.
    #[simd]
    fn list<S: Simd>(
        _: S,
        strip: &Strip,
        plan: &Plan<'_>,
        row: usize,
        labels: &[u64],
        runs: &mut [Run],
    ) -> usize {
        let mut count = 0;
        strip.for_each_piece_run(
            plan,
            row,
            #[inline(always)]
            |columns, piece| {
                runs[count] = Run {
                    start: columns.start as u32,
                    end: columns.end as u32,
                    label: labels[piece],
                };
                count += 1;
            },
        );
        count
    }
    let (mut labels, mut runs, mut number) = (Vec::new(), Vec::new(), 0);
    for_each_strip(strips, plan, &mut |strip| {
        if let Some((index, strip)) = strip {
            numbering.label_pieces(index, strip.pieces, &mut labels)?;
            runs.try_resize(strip.most_runs_in_row(plan), Run::default())?;
            let mut later = &strip.cells.changes[..];
            for row in 0..strip.cells.rows {
                let count = dispatch!(plan.tuning.level, simd => list(simd, strip, plan, row, &labels, &mut runs));
                let changes;
                (changes, later) =
                    later.split_at(later.partition_point(|change| change.row == row));
                sink(
                    Row { number, runs: &runs[..count], changes, kind: strip.cells.kind },
                    reporter,
                )?;
                number += 1;
            }
        }
        reporter.report(plan, pass, number)
    })
}

/// Hands each divided strip and its index to `deliver` in order, and `None` while it waits.
pub(crate) fn for_each_strip<S: Source + ?Sized>(
    strips: &Strips<'_, S>,
    plan: &Plan<'_>,
    deliver: Deliver<'_>,
) -> Result<(), Error<S::Error>> {
    if let Some(kept) = strips.kept() {
        return kept.iter().enumerate().map(Some).try_for_each(deliver).map_err(Error::widen);
    }
    let work = |strip: &mut Strip, _, index| Ok((index, strip.take_to_keep()));
    strips.read(plan, Division::Ordered, 0.., work, |output| {
        deliver(output.as_ref().map(|(index, strip)| (*index, strip)))
    })
}

type Deliver<'a> = &'a mut dyn FnMut(Option<(usize, &Strip)>) -> Result<()>;
