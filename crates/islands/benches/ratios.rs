//! Counting on one thread, beside the textbook flood fill.

use tercet_islands::{Grid, Options, plain};
use tercet_stopwatch::{print_ratio, race, seconds};

const SIDE: usize = 4096;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let cells: Vec<u8> = (0..SIDE * SIDE).map(|_| random.bool().into()).collect();
    let grid = Grid::new(&cells, SIDE, SIDE).unwrap();
    let options = Options::default().threads(1);
    let count = || tercet_islands::count(&grid, &options).unwrap().count();
    let flood_fill = || plain::count(&cells, SIDE, SIDE);
    assert_eq!(count(), flood_fill());
    let [ours, plain] = race(5, [&mut || seconds(count), &mut || seconds(flood_fill)]);
    print_ratio("islands, count 4096² at 50 %", ours, "flood fill", plain, 15.0);
}
