//! Gives each island one of a few colours, unlike those of the islands near it.

use std::cmp::Reverse;

use super::thumbnail::Thumbnail;
use crate::Rgb;

/// Bright, so that they stand out from the sea and carry dark text. Earlier ones are used first.
pub(super) const COLOURS: [Rgb; 10] = [
    [250, 200, 60],
    [90, 205, 130],
    [245, 105, 95],
    [110, 185, 255],
    [195, 140, 250],
    [245, 240, 225],
    [255, 145, 40],
    [95, 235, 225],
    [255, 160, 205],
    [190, 230, 80],
];

/// The index in [`COLOURS`] of each spot; arbitrary for sea.
///
/// The largest island chooses first. Each takes the colour that least of its coast faces, near
/// coasts counting most, and of equal colours the one that has been used least.
pub(super) fn of_spots(thumbnail: &Thumbnail) -> Vec<u8> {
    let (ranks, islands) = rank_by_size(&thumbnail.labels);
    let mut sightings = sightings(&ranks, thumbnail.width);
    sightings.sort_unstable_by_key(|sighting| sighting.smaller);
    let mut sightings = sightings.into_iter().peekable();

    let (mut colours, mut uses) = (vec![0_u8; islands + 1], [0_u32; COLOURS.len()]);
    for island in 1..=islands {
        let mut clashes = [0.0; COLOURS.len()];
        while let Some(seen) = sightings.next_if(|sighting| sighting.smaller as usize == island) {
            clashes[usize::from(colours[seen.larger as usize])] += seen.nearness;
        }
        let by_merit = |&a: &usize, &b: &usize| {
            f32::total_cmp(&clashes[a], &clashes[b]).then(uses[a].cmp(&uses[b]))
        };
        let colour = (0..COLOURS.len()).min_by(by_merit).unwrap_or(0);
        uses[colour] += 1;
        colours[island] = colour as u8;
    }
    ranks.into_iter().map(|rank| colours[rank as usize]).collect()
}

/// Two islands, by rank, that face each other along a row or a column.
struct Sighting {
    larger: u32,
    smaller: u32,
    nearness: f32,
}

/// For each spot, the place of its island from the largest, 1, down; sea is 0. Also the last place.
fn rank_by_size(labels: &[u64]) -> (Vec<u32>, usize) {
    let runs = || labels.chunk_by(|a, b| a == b);
    let mut distinct: Vec<u64> = runs().map(|run| run[0]).filter(|&label| label > 0).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let index_of = |run: &[u64]| distinct.binary_search(&run[0]).ok();

    let mut sizes = vec![0; distinct.len()];
    for run in runs() {
        if let Some(index) = index_of(run) {
            sizes[index] += run.len();
        }
    }
    let mut by_size: Vec<usize> = (0..distinct.len()).collect();
    by_size.sort_by_key(|&index| Reverse(sizes[index]));
    let mut rank_of = vec![0; distinct.len()];
    for (rank, index) in (1..).zip(by_size) {
        rank_of[index] = rank;
    }
    let ranks = runs().flat_map(|run| {
        std::iter::repeat_n(index_of(run).map_or(0, |index| rank_of[index]), run.len())
    });
    (ranks.collect(), distinct.len())
}

fn sightings(ranks: &[u32], width: usize) -> Vec<Sighting> {
    let mut sightings = Vec::new();
    let mut look_back = |last: &mut (u32, usize), rank: u32, position: usize| {
        let (other, there) = std::mem::replace(last, (rank, position));
        if other != 0 && other != rank {
            let nearness = ((position - there) as f32).powi(-2);
            sightings.push(Sighting {
                larger: rank.min(other),
                smaller: rank.max(other),
                nearness,
            });
        }
    };
    let mut last_in_column = vec![(0, 0); width];
    for (y, row) in ranks.chunks(width.max(1)).enumerate() {
        let mut last_in_row = (0, 0);
        for (x, &rank) in row.iter().enumerate().filter(|&(_, &rank)| rank != 0) {
            look_back(&mut last_in_row, rank, x);
            look_back(&mut last_in_column[x], rank, y);
        }
    }
    sightings
}

#[cfg(test)]
mod tests {
    use tercet_islands::{Grid, Options};

    use super::*;

    #[test]
    fn islands_that_touch_differ_in_colour() {
        let cells: Vec<u32> =
            (0..3600).map(|cell| 1 + cell / 180 * 60 + (cell % 60 + cell / 180) / 3).collect();
        let (grid, options) =
            (Grid::new(&cells, 60, 60).unwrap(), Options::default().by_value(true));
        let (labels, summary) = tercet_islands::label(&grid, &options).unwrap();
        assert!(summary.count() >= 400);
        let mut thumbnail = Thumbnail::new(&summary, vec![0], [60, 60], 1);
        thumbnail.add_rows(0, &labels);
        let colours = of_spots(&thumbnail);
        let beside = (0..3600).filter(|cell| cell % 60 > 0).map(|cell| (cell - 1, cell));
        for (a, b) in beside.chain((60..3600).map(|cell| (cell - 60, cell))) {
            assert_eq!(colours[a] == colours[b], labels[a] == labels[b]);
        }
    }
}
