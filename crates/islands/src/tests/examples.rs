//! Answers that are known without a flood fill, and rasters too large for the thorough one.

use std::convert::Infallible;
use std::ops::Range;

use crate::{Connectivity, Grid, Layout, Measures, Options, Rows, Source, Wrap, plain};

fn measure(drawing: &str, options: &Options) -> Measures {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    let cells: Vec<u8> =
        rows.concat().bytes().map(|cell| if cell == b'.' { 0 } else { cell }).collect();
    crate::measure(&Grid::new(&cells, rows[0].len(), rows.len()).unwrap(), options).unwrap()
}

/// The perimeter and the holes of each island.
fn shapes(drawing: &str, options: &Options) -> Vec<(u64, u64)> {
    let measures = measure(drawing, options);
    measures.iter().map(|island| (island.perimeter().unwrap(), island.holes().unwrap())).collect()
}

#[test]
fn a_hole_leaks_through_corners_only_where_land_does_not_join_there() {
    let ring = ".## #.# ###";
    assert_eq!(shapes(ring, &Options::default()), [(16, 1)]);
    assert_eq!(shapes(ring, &Options::default().connectivity(Connectivity::Four)), [(16, 0)]);
}

#[test]
fn another_value_makes_a_hole() {
    assert_eq!(shapes("aaa aba aaa", &Options::default().by_value(true)), [(16, 1), (4, 0)]);
}

#[test]
fn a_belt_round_the_world_has_only_its_lakes_for_holes() {
    assert_eq!(shapes("... ### .## ###", &Options::default().wrap(Wrap::X)), [(10, 1)]);
    assert_eq!(shapes("### ###", &Options::default().wrap(Wrap::Xy)), [(0, 0)]);
    assert_eq!(shapes(".## ###", &Options::default().wrap(Wrap::Xy)), [(4, 1)]);
}

#[test]
fn a_centroid_stays_by_an_island_on_the_date_line() {
    let centroid =
        |row| measure(row, &Options::default().wrap(Wrap::X)).into_columns().centroid[0][0];
    assert_eq!(centroid("##......#"), 0.0);
    assert_eq!(centroid("#......##"), 8.0);
    assert_eq!(centroid("#.......#"), 8.5);
    assert_eq!(centroid("#########"), 4.0);
}

#[test]
fn weights_add_up_at_any_scale() {
    for scale in [1e-300, 1.0, 8.6e5, 1e300] {
        let options = Options::default().row_weights(vec![0.1 * scale, 0.7 * scale]);
        let columns = measure("## #.", &options).into_columns();
        assert!((columns.weight[0] / scale - 0.9).abs() < 1e-14);
        assert!((columns.weighted_centroid[1][0] - 0.7 / 0.9).abs() < 1e-14);
    }
}

#[test]
fn an_empty_raster_has_no_islands() {
    for (width, height) in [(0, 0), (0, usize::MAX), (usize::MAX, 0)] {
        let grid = Grid::<u8>::new(&[], width, height).unwrap();
        let (labels, summary) = crate::label(&grid, &Options::default().wrap(Wrap::Xy)).unwrap();
        assert_eq!((labels.len(), summary.count()), (0, 0));
        assert_eq!((summary.width(), summary.height()), (width as u64, height as u64));
    }
}

#[test]
fn large_rasters_match_the_plain_count_on_any_threads() {
    let mut random = fastrand::Rng::with_seed(7);
    let cells: Vec<u8> = (0..2_200_000).map(|_| u8::from(random.u8(..) < 105)).collect();
    for width in [1, 2, 1375, 200_000, cells.len()] {
        let height = cells.len() / width;
        let grid = Grid::new(&cells, width, height).unwrap();
        let alone = crate::label(&grid, &Options::default().threads(1)).unwrap();
        assert_eq!(alone.1.count(), plain::count(&cells, width, height));
        assert!(alone == crate::label(&grid, &Options::default().threads(3)).unwrap());
    }
}

/// All land, in rows of packed bits.
struct Continent(u64);

impl Source for Continent {
    type Error = Infallible;

    fn layout(&self) -> Layout {
        Layout::new(self.0, self.0)
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<(), Infallible> {
        let row = vec![0xFF; self.0.div_ceil(8) as usize];
        rows.for_each(|_| into.push_bits(&row, false));
        Ok(())
    }
}

#[test]
fn more_cells_than_32_bits_can_count() {
    let side = 65_537;
    let measures = crate::measure(&Continent(side), &Options::default()).unwrap();
    assert_eq!(measures.summary().land_cells(), side * side);
    let island = measures.iter().next().unwrap();
    assert_eq!((island.cells(), island.perimeter()), (side * side, Some(4 * side)));
    assert_eq!(island.centroid(), [32_768.0, 32_768.0, 0.0]);
}
