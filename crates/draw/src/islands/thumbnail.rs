//! Shrinks a stream of labels to a size that can be shown.

use tercet_islands::{Label, Summary};

/// Shrinking stops at this many spots along a side, so that a thin raster stays visible.
const THINNEST: u64 = 12;

/// Some planes of a raster, in *spots* that each stand for a rectangle of cells.
pub(super) struct Thumbnail {
    raster: [u64; 2],
    /// The width and the height of a spot, in cells.
    pub step: [u64; 2],
    pub width: usize,
    pub height: usize,
    /// The planes that are kept, in order; a grid has only plane 0.
    pub planes: Vec<u64>,
    /// Plane after plane, the island that leads in each spot, or 0 if the spot is all sea.
    pub labels: Vec<u64>,
    /// The share of each spot that is land, from 0 to 255.
    pub cover: Vec<u8>,
    /// For the row of spots that is being filled.
    polls: Vec<Poll>,
}

/// A majority vote among the land of one spot (Boyer and Moore), counted a row at a time.
#[derive(Clone, Copy, Default)]
struct Poll {
    leader: u64,
    lead: u64,
    land: u64,
}

/// At most `most` of the numbers below `count`: the middles of equal parts.
fn spread(count: u64, most: u64) -> impl Iterator<Item = u64> {
    let parts = count.min(most);
    (0..parts).map(move |part| {
        (u128::from(count) * u128::from(2 * part + 1) / u128::from(2 * parts)) as u64
    })
}

impl Thumbnail {
    /// At most so many planes, evenly spread over those `with_land`, or over all if none is given.
    pub fn even_planes(summary: &Summary, with_land: &[u64], most: u64) -> Vec<u64> {
        let all = if summary.cells() == 0 { 0 } else { summary.depth().unwrap_or(1) };
        match with_land.len() as u64 {
            0 => spread(all, most).collect(),
            count => spread(count, most).map(|index| with_land[index as usize]).collect(),
        }
    }

    /// A plane that exceeds `limit` is shrunk to fit, in spots `tallness` times as high as wide.
    pub fn new(summary: &Summary, planes: Vec<u64>, limit: [u64; 2], tallness: u64) -> Self {
        let raster = if planes.is_empty() { [0; 2] } else { [summary.width(), summary.height()] };
        let step = if raster[0] <= limit[0] && raster[1] <= limit[1] {
            [1; 2]
        } else {
            let step = raster[0].div_ceil(limit[0]).max(raster[1].div_ceil(limit[1] * tallness));
            let longest = raster.map(|side| (side / THINNEST).max(1));
            [step.min(longest[0]), (step * tallness).min(longest[1])]
        };
        let [width, height] = [0, 1].map(|axis| raster[axis].div_ceil(step[axis]) as usize);
        let spots = width * height * planes.len();
        Self {
            raster,
            step,
            width,
            height,
            planes,
            labels: vec![0; spots],
            cover: vec![0; spots],
            polls: vec![Poll::default(); width],
        }
    }

    pub fn is_shrunk(&self) -> bool {
        self.step != [1; 2]
    }

    /// Takes whole rows, which must come in order.
    pub fn add_rows<L: Label>(&mut self, first_row: u64, labels: &[L]) {
        let [width, height] = self.raster;
        for (row, labels) in (first_row..).zip(labels.chunks_exact(width.max(1) as usize)) {
            let Ok(plane) = self.planes.binary_search(&(row / height)) else { continue };
            if !self.is_shrunk() {
                let spots = (plane * self.height + (row % height) as usize) * self.width;
                let spots = self.labels[spots..].iter_mut().zip(&mut self.cover[spots..]);
                for ((spot, cover), &label) in spots.zip(labels) {
                    (*spot, *cover) = (label.into(), if label.into() == 0 { 0 } else { 255 });
                }
                continue;
            }
            for (poll, span) in self.polls.iter_mut().zip(labels.chunks(self.step[0] as usize)) {
                poll.count(span);
            }
            let y = row % height;
            if (y + 1).is_multiple_of(self.step[1]) || y + 1 == height {
                self.close_polls(plane, y);
            }
        }
    }

    /// Fills the row of spots that ends with row `y` of the cells.
    fn close_polls(&mut self, plane: usize, y: u64) {
        let first = (plane * self.height + (y / self.step[1]) as usize) * self.width;
        for (x, poll) in self.polls.iter_mut().enumerate() {
            let Poll { leader, land, .. } = std::mem::take(poll);
            let columns = self.step[0].min(self.raster[0] - x as u64 * self.step[0]);
            self.labels[first + x] = leader;
            self.cover[first + x] = (land * 255 / (columns * (y % self.step[1] + 1))) as u8;
        }
    }
}

impl Poll {
    fn count<L: Label>(&mut self, span: &[L]) {
        let count =
            |wanted: u64| span.iter().filter(|&&label| label.into() == wanted).count() as u64;
        let land = span.len() as u64 - count(0);
        if land == 0 {
            return;
        }
        self.land += land;
        let from_middle = span[span.len() / 2..].iter().chain(span);
        let candidate =
            from_middle.map(|&label| label.into()).find(|&label| label > 0).unwrap_or(0);
        let votes = count(candidate);
        if candidate == self.leader {
            self.lead += votes;
        } else {
            self.leader = if votes > self.lead { candidate } else { self.leader };
            self.lead = self.lead.abs_diff(votes);
        }
    }
}

#[cfg(test)]
mod tests {
    use tercet_islands::{Grid, Options};

    use super::*;

    #[test]
    fn a_spot_shows_its_main_island_and_a_speck_is_not_lost() {
        let mut cells = vec![0_u8; 49 * 48];
        cells[0] = 1;
        cells[2 * 49..4 * 49].fill(1);
        cells[47 * 49 + 48] = 1;
        let grid = Grid::new(&cells, 49, 48).unwrap();
        let (labels, summary) = tercet_islands::label(&grid, &Options::default()).unwrap();
        let mut thumbnail = Thumbnail::new(&summary, vec![0], [13, 13], 1);
        thumbnail.add_rows(0, &labels[..3 * 49]);
        thumbnail.add_rows(3, &labels[3 * 49..]);
        assert_eq!((thumbnail.step, thumbnail.width, thumbnail.height), ([4, 4], 13, 12));
        assert_eq!((thumbnail.labels[0], thumbnail.cover[0]), (2, 143));
        assert_eq!((thumbnail.labels[13], thumbnail.cover[13]), (0, 0));
        assert_eq!((thumbnail.labels[155], thumbnail.cover[155]), (3, 63));
    }
}
