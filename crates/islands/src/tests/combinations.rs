//! Every combination of options, on every instruction set, however the raster is cut up.

use fastrand::Rng;
use tercet_runtime::simd;

use super::oracle::{Case, Expected};
use super::sources::Delivered;
use crate::tuning::Tuning;
use crate::{Connectivity, Error, Measures, Options, Survey, Wrap};

const ROUNDS: usize = 60;

#[test]
fn four_neighbours() {
    compare_all_options(Connectivity::Four);
}

#[test]
fn eight_neighbours() {
    compare_all_options(Connectivity::Eight);
}

#[test]
fn six_neighbours() {
    compare_all_options(Connectivity::Six);
}

#[test]
fn eighteen_neighbours() {
    compare_all_options(Connectivity::Eighteen);
}

#[test]
fn twenty_six_neighbours() {
    compare_all_options(Connectivity::TwentySix);
}

fn compare_all_options(connectivity: Connectivity) {
    let mut random = Rng::with_seed(connectivity.neighbours().into());
    let mut runs = 0;
    for wrap in [Wrap::None, Wrap::X, Wrap::Y, Wrap::Xy] {
        for (by_value, drops) in [(false, false), (false, true), (true, false), (true, true)] {
            for _ in 0..ROUNDS {
                let size = random_size(&mut random, connectivity.is_for_volume());
                let weights = (0..size[1]).map(|_| f64::from(random.u8(0..9)) / 4.0).collect();
                let case = Case {
                    cells: random_cells(&mut random, size),
                    min_cells: if drops { random.u64(2..9) } else { random.u64(0..2) },
                    weights: random.bool().then_some(weights),
                    size,
                    connectivity,
                    by_value,
                    wrap,
                };
                runs += compare(&case, &mut random);
            }
        }
    }
    assert_eq!(runs, 16 * ROUNDS * simd::available().len());
}

fn random_size(random: &mut Rng, is_volume: bool) -> [usize; 3] {
    let around_words = [15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 200];
    let (width, longest) = match random.u8(0..4) {
        0 => (random.usize(1..4), 6),
        1 => (random.usize(4..13), 13),
        _ => (random.choice(around_words).unwrap(), 8),
    };
    match is_volume {
        true => [width, random.usize(1..6), random.usize(1..7)],
        false => [width, random.usize(1..longest), 1],
    }
}

/// Noise of any density, with runs of any length, and now and then rows that all but repeat.
fn random_cells(random: &mut Rng, [width, height, depth]: [usize; 3]) -> Vec<u8> {
    let density = random.choice([0.05, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 1.0]).unwrap();
    let stickiness = random.choice([0.0, 0.0, 0.7, 0.98]).unwrap();
    let (values, mut cell) = (random.u8(1..4), 0);
    let mut next = || {
        if random.f64() >= stickiness {
            cell = if random.f64() < density { random.u8(1..=values) } else { 0 };
        }
        cell
    };
    let mut cells: Vec<u8> = (0..width * height * depth).map(|_| next()).collect();
    if random.u8(0..3) == 0 {
        for first in (width..cells.len()).step_by(width) {
            cells.copy_within(..width, first);
            let start = random.usize(..width);
            let gap = random.choice([0..0, 0..0, start..start + 1, start..width]).unwrap();
            cells[first..][gap].fill(0);
        }
    }
    cells
}

/// Returns the number of instruction sets that agreed with the flood fill.
fn compare(case: &Case, random: &mut Rng) -> usize {
    let (labels, islands) = case.solve();
    let land_cells: u64 = islands.iter().map(|island| island.cells).sum();
    let mut options = Options::default().connectivity(case.connectivity).wrap(case.wrap);
    options = options.by_value(case.by_value).min_cells(case.min_cells);
    options.row_weights = case.weights.clone();
    let mut runs = 0;
    for level in simd::available() {
        let tuning = Tuning {
            level,
            strip_layers: random.choice([1, 2, 3, 4, 5, 1000]).unwrap(),
            threads: if random.u8(0..16) == 0 { random.usize(2..5) } else { 1 },
            keep_strips: random.bool(),
        };
        options.forced = Some(tuning);
        let source = Delivered::at_random(case, random);
        let summary = crate::count(&source, &options).unwrap();
        let counted = (summary.count(), summary.land_cells(), summary.cells());
        assert_eq!(
            counted,
            (islands.len() as u64, land_cells, labels.len() as u64),
            "{case:?} {tuning:?}"
        );

        let mut found = Survey::new(&source, &options).label_and_measure().unwrap();
        assert_eq!(found.summary(), &summary);
        assert_eq!(as_expected(&found.take_measures().unwrap()), islands, "{case:?} {tuning:?}");
        let mut narrow = vec![0_u32; labels.len()];
        found.write_into(&mut narrow).unwrap();
        assert!(
            narrow.iter().map(|&label| u64::from(label)).eq(labels.iter().copied()),
            "{case:?} {tuning:?}"
        );
        let mut streamed = Vec::new();
        let sink = |row, rows: &[u64]| -> Result<(), Error<String>> {
            assert_eq!(row as usize * case.size[0], streamed.len());
            streamed.extend_from_slice(rows);
            Ok(())
        };
        found.for_each_band(sink).unwrap();
        assert_eq!(streamed, labels, "{case:?} {tuning:?}");
        runs += 1;
    }
    runs
}

fn as_expected(measures: &Measures) -> Vec<Expected> {
    let convert = |island: crate::Island<'_>| Expected {
        cells: island.cells(),
        min: island.min(),
        max: island.max(),
        centroid: island.centroid(),
        perimeter: island.perimeter(),
        holes: island.holes(),
        value: island.value(),
        weight: island.weight(),
        weighted_centroid: island.weighted_centroid(),
    };
    measures.iter().map(convert).collect()
}
