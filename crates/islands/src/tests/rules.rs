//! The land rule, for every type of sample, against a test of one cell at a time.

use fastrand::Rng;
use tercet_runtime::simd;

use crate::tuning::Tuning;
use crate::{Grid, Layout, Options, Rule, Sample, Survey, Value};

const ROUNDS: usize = 150;

fn land<T: Sample>(samples: &[T], rule: Rule) -> Vec<bool> {
    let grid = Grid::new(samples, samples.len(), 1).unwrap();
    let (labels, _) = crate::label(&grid, &Options::default().rule(rule)).unwrap();
    labels.into_iter().map(|label| label > 0).collect()
}

#[test]
fn large_integers_are_compared_exactly() {
    let odd = (1_u64 << 53) + 1;
    assert_eq!(land(&[odd - 1, odd, odd + 1], Rule::default().above(odd)), [false, false, true]);
    assert_eq!(land(&[odd - 1, odd], Rule::default().above(odd as f64)), [false, true]);
    assert_eq!(land(&[odd - 1, odd], Rule::default().equals([odd])), [false, true]);
    assert_eq!(land(&[u64::MAX], Rule::default().below(u64::MAX as f64)), [true]);
    assert_eq!(land(&[(odd - 1) as f64], Rule::default().below(odd)), [true]);
    assert_eq!("9007199254740993".parse(), Ok(Value::Int(odd.into())));
}

#[test]
fn thresholds_are_exact_but_named_values_are_rounded() {
    assert_eq!(land(&[0.1_f32], Rule::default().above(0.1)), [true]);
    assert_eq!(land(&[0.1_f32], Rule::default().below(0.1)), [false]);
    assert_eq!(land(&[0.1_f32, 0.2], Rule::default().equals([0.1])), [true, false]);
    assert_eq!(land(&[-9999.9_f32, 1.0], Rule::default().nodata(-9999.9)), [false, true]);
    assert_eq!(land(&[f32::INFINITY], Rule::default().nodata(1e300)), [true]);
    assert_eq!(land(&[1_u8, 2], Rule::default().equals([1.5])), [false, false]);
}

#[test]
fn booleans_are_zero_and_one() {
    assert_eq!(land(&[true, false], Rule::default()), [true, false]);
    assert_eq!(land(&[true, false], Rule::default().equals([0])), [false, true]);
}

#[test]
fn a_long_list_of_values() {
    let samples: Vec<i16> = (-300..300).collect();
    let rule = Rule::default().equals((-200..200).rev().filter(|value| value % 5 < 2));
    let wanted = |value: &i16| (-200..200).contains(value) && value % 5 < 2;
    assert_eq!(land(&samples, rule), samples.iter().map(wanted).collect::<Vec<_>>());
    let rule = Rule::default().equals((0..100).map(|value| value * 2));
    assert_eq!(land(&[f32::NAN, 2.0, 3.0, -0.0], rule), [false, true, false, true]);
}

#[test]
fn every_type_follows_the_rule() {
    macro_rules! integers {
        ($($type:ty),*) => {
            [$(compare(&[<$type>::MIN, <$type>::MIN + 1, 0, 0, 1, 2, 100, <$type>::MAX - 1, <$type>::MAX])),*]
        };
    }
    let runs = integers!(u8, u16, u32, u64, i8, i16, i32, i64).into_iter().sum::<usize>()
        + compare(&[f32::NEG_INFINITY, -1.5, -0.0, 0.0, 1e-45, 2.0, f32::MAX, f32::NAN])
        + compare(&[f64::MIN, -1.5, -0.0, 0.0, 5e-324, 2.0, f64::INFINITY, f64::NAN]);
    assert_eq!(runs, 10 * ROUNDS * simd::available().len());
}

/// Labels one row by value, which shows both which cells are land and what their values are.
fn compare<T: Sample + Into<Value> + std::fmt::Debug>(pool: &[T]) -> usize {
    let mut random = Rng::with_seed(size_of::<T>() as u64);
    let mut runs = 0;
    for _ in 0..ROUNDS {
        let width = random.choice([1, 3, 4, 5, 15, 16, 17, 63, 64, 65, 130]).unwrap();
        let bands = random.choice([1, 1, 2, 4]).unwrap();
        let alpha = (bands > 1 && random.bool()).then(|| random.usize(..bands));
        let samples: Vec<T> = (0..width * bands).map(|_| *random.choice(pool).unwrap()).collect();
        let mask: Vec<u8> =
            (0..width).map(|_| random.choice([0, 0, 0, 0, 1, 200]).unwrap()).collect();
        let (rule, is_masked) = (random_rule(&mut random, pool, bands), random.bool());

        let cells = samples.chunks(bands).zip(&mask);
        let value =
            |(cell, &mask)| land_value(cell, &rule, alpha).filter(|_| !is_masked || mask == 0);
        let expected: Vec<Option<Value>> = cells.map(value).collect();
        let expected_runs = expected.chunk_by(|a, b| a == b).filter(|run| run[0].is_some()).count();

        let layout = Layout { alpha, ..Layout::new(width as u64, 1).bands(bands) };
        let grid = Grid::with_layout(&samples, layout).unwrap();
        let grid = if is_masked { grid.masked(&mask).unwrap() } else { grid };
        let mut options = Options::default().rule(rule.clone()).by_value(true);
        for level in simd::available() {
            options.forced = Some(Tuning { level, strip_layers: 1, threads: 1, keep_strips: true });
            let mut found = Survey::new(&grid, &options).label_and_measure().unwrap();
            let values = found.take_measures().unwrap().into_columns().value;
            let mut labels = vec![0_u32; width];
            found.write_into(&mut labels).unwrap();
            let value = |label: u32| label.checked_sub(1).map(|index| values[index as usize]);
            let actual: Vec<_> = labels.into_iter().map(value).collect();
            assert_eq!(actual, expected, "{samples:?} {rule:?} {layout:?}");
            assert_eq!(values.len(), expected_runs);
            runs += 1;
        }
    }
    runs
}

fn random_rule<T: Copy + Into<Value>>(random: &mut Rng, pool: &[T], bands: usize) -> Rule {
    let others = [-1e300, -0.5, 0.5, 1.0, 1e30, f64::INFINITY, f64::NAN].map(Value::from);
    let exact: Vec<Value> = pool.iter().map(|&sample| sample.into()).collect();
    let thresholds = [&exact[..], &others].concat();
    let mut maybe =
        |values: &[Value]| random.choice(values).copied().filter(|_| random.u8(..3) == 0);
    Rule {
        above: maybe(&thresholds),
        below: maybe(&thresholds),
        nodata: maybe(&exact),
        equals: maybe(&exact)
            .map(|first| (0..9).filter_map(|_| maybe(&exact)).chain([first]).collect()),
        band: random.bool().then(|| random.usize(..bands)),
    }
}

fn land_value<T: Copy + Into<Value>>(
    cell: &[T],
    rule: &Rule,
    alpha: Option<usize>,
) -> Option<Value> {
    let zero = Value::Int(0);
    let counts = |&band: &usize| rule.band.map_or(Some(band) != alpha, |chosen| chosen == band);
    let samples: Vec<Value> =
        (0..cell.len()).filter(counts).map(|band| cell[band].into()).collect();
    let numbers = || samples.iter().copied().filter(|sample| !sample.to_f64().is_nan());
    let value = numbers().reduce(|a, b| if b > a { b } else { a })?;
    let is_land = (rule.compares() || numbers().any(|sample| sample != zero))
        && rule.above.is_none_or(|above| value > above)
        && rule.below.is_none_or(|below| value < below)
        && rule.equals.as_ref().is_none_or(|equals| equals.contains(&value))
        && rule.nodata.is_none_or(|nodata| samples.iter().any(|&sample| sample != nodata))
        && alpha.is_none_or(|alpha| cell[alpha].into() != zero);
    is_land.then_some(value)
}
