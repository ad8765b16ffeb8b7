//! Sparse columns in bundles of about one length, for their products with one dense vector.
//!
//! The columns of a bundle are summed side by side, so no sum waits for the one before it, and the
//! end of a loop is foreseeable (sliced ELLPACK: Kreutzer and others 2014).

use super::sparse::Lines;

const WIDTH: usize = 8;

/// One entry of each column of a bundle. Shorter columns are filled up with zeros.
#[derive(Clone, Copy, Default)]
struct Layer {
    rows: [u32; WIDTH],
    values: [f64; WIDTH],
}

#[derive(Default)]
pub(super) struct Bundles {
    /// The columns, shortest first.
    columns: Vec<u32>,
    /// How many layers each bundle has.
    depths: Vec<usize>,
    layers: Vec<Layer>,
}

impl Bundles {
    /// Takes the `chosen` ones of `lines`, in place of those that it had.
    pub(super) fn reset(&mut self, lines: &Lines, chosen: impl Iterator<Item = usize>) {
        self.columns.clear();
        self.columns.extend(chosen.map(|column| column as u32));
        self.columns.sort_unstable_by_key(|&column| lines.get(column as usize).len());
        self.depths.clear();
        self.layers.clear();
        for bundle in self.columns.chunks(WIDTH) {
            let depth = lines.get(bundle[bundle.len() - 1] as usize).len();
            let first = self.layers.len();
            self.depths.push(depth);
            self.layers.resize(first + depth, Layer::default());
            for (lane, &column) in bundle.iter().enumerate() {
                for (layer, entry) in
                    self.layers[first..].iter_mut().zip(lines.get(column as usize))
                {
                    (layer.rows[lane], layer.values[lane]) = *entry;
                }
            }
        }
    }

    pub(super) fn entries(&self) -> usize {
        WIDTH * self.layers.len()
    }

    /// Sets the entry of `products` for each of its columns to `vector · column`.
    #[inline(always)]
    pub(super) fn multiply(&self, vector: &[f64], products: &mut [f64]) {
        let mut layers = self.layers.iter();
        for (bundle, &depth) in self.columns.chunks(WIDTH).zip(&self.depths) {
            let mut sums = [0.0; WIDTH];
            for layer in layers.by_ref().take(depth) {
                for lane in 0..WIDTH {
                    sums[lane] += layer.values[lane] * vector[layer.rows[lane] as usize];
                }
            }
            bundle.iter().zip(sums).for_each(|(&column, sum)| products[column as usize] = sum);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simplex::sparse;

    #[test]
    fn the_products_are_those_of_each_chosen_column_alone() {
        let (mut rng, mut bundles) = (fastrand::Rng::with_seed(1), Bundles::default());
        for count in 0..100 {
            let vector: Vec<f64> = (0..20).map(|_| rng.i8(..).into()).collect();
            let mut lines = Lines::default();
            for _ in 0..count {
                lines.push((0..rng.usize(..12)).map(|_| (rng.u32(..20), rng.i8(..).into())));
            }
            let is_chosen: Vec<bool> = (0..count).map(|_| rng.u8(..4) > 0).collect();
            bundles.reset(&lines, (0..count).filter(|&column| is_chosen[column]));
            let mut products = vec![0.5; count];
            bundles.multiply(&vector, &mut products);
            for (column, product) in products.into_iter().enumerate() {
                let plain = sparse::dot(&vector, lines.get(column));
                assert_eq!(product, if is_chosen[column] { plain } else { 0.5 });
            }
        }
    }
}
