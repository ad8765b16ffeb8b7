//! Whether a raster has more than two values, found out as its cells go by.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use tercet_islands::Value;
use tercet_raster::Shape;

/// Samples are tested this many at a time, with no branch, so that the test is vectorised.
const STRETCH: usize = 512;

/// Cells that are transparent, NaN or no data have no value.
pub(super) struct Variety {
    shape: Shape,
    band: Option<usize>,
    nodata: Option<Value>,
    seen: Mutex<Vec<Value>>,
    has_more_than_two: AtomicBool,
}

impl Variety {
    pub fn new(shape: Shape, band: Option<usize>, nodata: Option<Value>) -> Self {
        Self { shape, band, nodata, seen: Mutex::default(), has_more_than_two: false.into() }
    }

    pub fn has_more_than_two(&self) -> bool {
        self.has_more_than_two.load(Relaxed)
    }

    /// Looks at a block of `width` cells a row, which starts in column `x`.
    pub fn watch<T: Copy + PartialOrd + Into<Value>>(&self, x: u64, width: usize, samples: &[T]) {
        let bands = self.shape.bands;
        let inside = (self.shape.width - x).min(width as u64) as usize;
        let mut known = Known::default();
        if inside == width {
            return self.watch_cells(samples, &mut known);
        }
        for row in samples.chunks(width * bands) {
            self.watch_cells(&row[..inside * bands], &mut known);
        }
    }

    fn watch_cells<'a, T: Copy + PartialOrd + Into<Value>>(
        &self,
        samples: &'a [T],
        known: &mut Known<'a, T>,
    ) {
        let bands = self.shape.bands;
        for stretch in samples.chunks(STRETCH * bands) {
            if self.has_more_than_two() {
                return;
            }
            if bands == 1 && known.0.is_empty() {
                self.meet(&stretch[..1], known);
            }
            if bands == 1 && known.covers(stretch) {
                continue;
            }
            // Most stretches of a mask in colour repeat their first cell.
            let pairs = stretch.iter().zip(&stretch[bands..]);
            let is_flat = pairs.fold(true, |all, (sample, next)| all & (sample == next));
            for cell in stretch.chunks(bands).take(if is_flat { 1 } else { STRETCH }) {
                if !known.holds(cell) {
                    self.meet(cell, known);
                }
            }
        }
    }

    fn meet<'a, T: Copy + PartialOrd + Into<Value>>(
        &self,
        cell: &'a [T],
        known: &mut Known<'a, T>,
    ) {
        known.add(cell);
        let Some(value) = self.value_of(cell) else { return };
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if seen.len() <= 2 && !seen.contains(&value) {
            seen.push(value);
            self.has_more_than_two.store(seen.len() > 2, Relaxed);
        }
    }

    fn value_of<T: Copy + Into<Value>>(&self, cell: &[T]) -> Option<Value> {
        if self.shape.alpha.is_some_and(|alpha| cell[alpha].into() == Value::Int(0)) {
            return None;
        }
        let values = self.shape.value_bands(self.band).map(|band| cell[band].into());
        let values = values.filter(|value: &Value| !value.to_f64().is_nan());
        let largest = values.reduce(|a, b| if b > a { b } else { a })?;
        // The engine rounds nodata to the samples' type.
        let is_nodata = |nodata: Value| match largest {
            Value::Float(float) if size_of::<T>() == 4 => float as f32 == nodata.to_f64() as f32,
            _ => largest == nodata,
        };
        (!self.nodata.is_some_and(is_nodata)).then_some(largest)
    }
}

/// The last few different cells that were met: room for two values and for no data.
struct Known<'a, T>(Vec<&'a [T]>);

impl<T> Default for Known<'_, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'a, T: Copy + PartialOrd> Known<'a, T> {
    fn add(&mut self, cell: &'a [T]) {
        self.0.truncate(2);
        self.0.insert(0, cell);
    }

    fn holds(&self, cell: &[T]) -> bool {
        let is_same = |(&a, &b): (&T, &T)| a == b || (is_nan(a) && is_nan(b));
        self.0.iter().any(|known| known.iter().zip(cell).all(is_same))
    }

    /// Whether all these cells of one band are known or NaN.
    fn covers(&self, samples: &[T]) -> bool {
        let [a, b, c] = [0, 1, 2].map(|index| self.0[index % self.0.len()][0]);
        let is_known = |sample: T| (sample == a) | (sample == b) | (sample == c) | is_nan(sample);
        samples.iter().fold(true, |all, &sample| all & is_known(sample))
    }
}

fn is_nan<T: PartialOrd>(sample: T) -> bool {
    sample.partial_cmp(&sample).is_none()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn agrees_with_a_set_of_the_values() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut verdicts = [0, 0];
        for _ in 0..400 {
            let (width, bands) = (random.usize(1..1500), random.usize(1..3));
            let shape =
                Shape { width: width as u64, height: None, depth: None, bands, alpha: None };
            let padded = width + random.usize(..2);
            let mut samples = vec![0.0_f32; 3 * padded * bands];
            for _ in 0..random.usize(..8) {
                let at = random.usize(..samples.len());
                samples[at] = [1.0, 2.0, 9.0, f32::NAN][random.usize(..4)];
            }
            let cells =
                samples.chunks(padded * bands).flat_map(|row| row.chunks(bands).take(width));
            let values = cells.map(|cell| cell.iter().copied().fold(f32::NAN, f32::max));
            let values = values.filter(|&value| value < 9.0).map(f32::to_bits);
            let expected = values.collect::<HashSet<_>>().len() > 2;

            let variety = Variety::new(shape, None, Some(9.into()));
            variety.watch(0, padded, &samples);
            assert_eq!(variety.has_more_than_two(), expected);
            verdicts[usize::from(expected)] += 1;
        }
        assert!(verdicts[0] > 50 && verdicts[1] > 50, "{verdicts:?}");
    }
}
