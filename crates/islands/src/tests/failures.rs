//! Bad options, sources that fail or misbehave, and cancelling.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::tuning::Tuning;
use crate::{Connectivity, Error, Grid, Layout, Options, Progress, Rows, Rule, Source, Survey};

type Outcome = Result<(), u64>;

struct Scripted<F>(Layout, F);

impl<F: Fn(Range<u64>, &mut Rows<'_>) -> Outcome + Sync> Source for Scripted<F> {
    type Error = u64;

    fn layout(&self) -> Layout {
        self.0
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Outcome {
        self.1(rows, into)
    }
}

/// One row to a strip, and a second read for labels.
fn row_by_row(threads: usize) -> Options {
    let level = tercet_runtime::simd::best();
    let forced = Some(Tuning { level, strip_layers: 1, threads, keep_strips: false });
    Options { forced, ..Options::default() }
}

#[test]
fn options_must_suit_the_raster() {
    let grid = Grid::new(&[1_u8; 4], 2, 2).unwrap();
    let refusal = |options: Options| crate::measure(&grid, &options).unwrap_err();
    assert_eq!(refusal(Options::default().connectivity(Connectivity::Six)), Error::Connectivity(6));
    assert_eq!(Connectivity::try_from(5), Err(Error::Connectivity(5)));
    let no_band = refusal(Options::default().rule(Rule::default().band(1)));
    assert_eq!(no_band.to_string(), "there is no band 2: the raster has 1");
    for weights in [vec![1.0], vec![1.0, -1.0], vec![f64::NAN, 1.0]] {
        assert_eq!(refusal(Options::default().row_weights(weights)), Error::Weights);
    }
}

#[test]
fn slices_must_suit_their_size() {
    assert!(Grid::new(&[1_u8; 3], 2, 2).is_err());
    assert!(Grid::volume(&[1_u8; 4], usize::MAX, 2, 2).is_err());
    let (grid, options) = (Grid::new(&[1_u8; 4], 2, 2).unwrap(), Options::default());
    assert!(grid.masked(&[0; 3]).is_err());
    let mut labels = Survey::new(&grid, &options).label().unwrap();
    assert!(matches!(labels.write_into(&mut [0_u32; 5]), Err(Error::Mismatch(_))));
}

#[test]
fn a_vast_header_allocates_nothing() {
    let fail = |rows: Range<u64>, _: &mut Rows<'_>| Err(rows.start);
    let count = |layout| crate::count(&Scripted(layout, fail), &Options::default());
    assert_eq!(
        count(Layout::new(1 << 31, u64::MAX).rows_per_read(u64::MAX)),
        Err(Error::Source(0))
    );
    assert_eq!(count(Layout::new(1 << 32, 1)), Err(Error::TooWide));
    assert_eq!(count(Layout::volume(u64::MAX, u64::MAX, 2)), Err(Error::TooWide));
}

#[test]
fn the_earliest_failure_is_reported() {
    let read = |rows: Range<u64>, into: &mut Rows<'_>| {
        into.push(&[true]);
        if rows.start < 40 { Ok(()) } else { Err(rows.start) }
    };
    for threads in [1, 4] {
        for layout in [Layout::new(1, 1000), Layout::new(1, 1000).in_order()] {
            assert_eq!(
                crate::count(&Scripted(layout, read), &row_by_row(threads)),
                Err(Error::Source(40))
            );
        }
    }
}

#[test]
fn a_source_must_give_each_cell_once() {
    let misdeeds: [fn(&mut Rows<'_>); 7] = [
        |into| into.push(&[1_u8; 2]),
        |into| into.push(&[1_u8; 3]),
        |into| into.push(&[1_u8; 6]),
        |into| into.put(0, 0, 1, &[1_u8; 2]),
        |into| into.push_masked(&[1_u8; 4], &[0]),
        |into| [1, 0].into_iter().for_each(|x| into.put(x, 0, 1, &[1_u8; 2])),
        |into| {
            into.push(&[1_u8; 2]);
            into.push(&[1_f32; 2]);
        },
    ];
    for misdeed in misdeeds {
        let source = Scripted(Layout::new(2, 2), |_, into: &mut Rows<'_>| {
            misdeed(into);
            Ok(())
        });
        let outcome = crate::count(&source, &Options::default().by_value(true));
        assert!(matches!(outcome, Err(Error::Mismatch(_))), "{outcome:?}");
    }
}

#[test]
fn a_raster_that_changes_between_passes_is_refused() {
    let has_changed = AtomicBool::new(false);
    let source = Scripted(Layout::new(3, 1), |_, into: &mut Rows<'_>| {
        into.push(&[true, has_changed.swap(true, Ordering::Relaxed), true]);
        Ok(())
    });
    assert!(matches!(crate::label(&source, &row_by_row(1)), Err(Error::Mismatch(_))));
}

#[test]
fn progress_comes_on_the_calling_thread_and_can_cancel_either_pass() {
    let (grid, caller) = (Grid::new(&[true; 100], 1, 100).unwrap(), thread::current().id());
    for (threads, last_pass) in [(1, 1), (1, 2), (3, 1), (3, 2)] {
        let (options, mut last) = (row_by_row(threads), (0, 0));
        let mut callback = |progress: &Progress| {
            assert_eq!((thread::current().id(), progress.rows_total()), (caller, Some(100)));
            assert!((progress.pass(), progress.rows_done()) >= last);
            last = (progress.pass(), progress.rows_done());
            if last == (last_pass, 10) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let labels = Survey::new(&grid, &options).on_progress(&mut callback).label();
        let outcome = labels.and_then(|mut labels| labels.write_into(&mut [0_u32; 100]));
        assert_eq!((outcome, last), (Err(Error::Cancelled), (last_pass, 10)));
    }
}

#[test]
fn the_error_of_a_sink_comes_back() {
    let (grid, options) = (Grid::new(&[true; 100], 1, 100).unwrap(), row_by_row(3));
    let sink = |row, _: &[u32]| if row < 7 { Ok(()) } else { Err(Error::TooManyLabels(row)) };
    let outcome: Result<(), Error> =
        Survey::new(&grid, &options).label().unwrap().for_each_band(sink);
    assert_eq!(outcome, Err(Error::TooManyLabels(7)));
}
