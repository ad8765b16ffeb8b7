//! Where the planes of a raster go on a picture: a grid whole, a volume as a sheet of some planes.

use std::ops::Range;

use tercet_io::{counted, grouped};
use tercet_islands::{Label, Summary};

use super::thumbnail::Thumbnail;
use crate::{Canvas, Rgb};

/// A larger raster is shrunk to this many pixels along a side.
const LARGEST_SIDE: u64 = 1600;
/// A small one is enlarged, to cells of at most this many pixels.
pub(super) const LARGEST_CELL: usize = 48;
/// Planes stand side by side as far as they fit unshrunk, within these numbers.
const COLUMNS: [u64; 2] = [3, 4];
/// No cell is drawn more than this many times as long as it is wide.
const MOST_UNEQUAL: f64 = 8.0;
pub(super) const MARGIN: usize = 8;
const CAPTION_HEIGHT: usize = Canvas::LETTER_HEIGHT + MARGIN / 2;

/// A new canvas has this colour.
pub(super) const FRAME: u8 = 0;
const TEXT: u8 = 1;
/// Every palette starts with these two.
pub(super) const FRAME_AND_TEXT: [Rgb; 2] = [[10, 16, 28], [215, 222, 232]];

/// The labels that a picture will show.
pub struct Sheet {
    pub(super) summary: Summary,
    pub(super) thumbnail: Thumbnail,
    /// Planes side by side.
    columns: usize,
    /// A cell's width and height. The lesser is 1.
    aspect: [f64; 2],
    planes_with_land: usize,
}

/// The place of one plane on the canvas.
pub(super) struct Panel {
    pub corner: [usize; 2],
    /// In pixels: at least one for each spot.
    pub size: [usize; 2],
    /// Along each axis, the pixel where each spot starts, and then where the last ends.
    edges: [Vec<usize>; 2],
}

impl Sheet {
    /// An empty sheet for the raster that `summary` describes, whose cells have this width and
    /// height. Of a volume it shows some of the `planes_with_land`, unless there are none.
    pub fn new(summary: &Summary, cell: [f64; 2], planes_with_land: &[u64]) -> Self {
        let aspect = cell.map(|side| (side / cell[0].min(cell[1])).min(MOST_UNEQUAL));
        let longest = (summary.width() as f64 * aspect[0]).max(summary.height() as f64 * aspect[1]);
        let most = ((LARGEST_SIDE as f64 / longest) as u64).clamp(COLUMNS[0], COLUMNS[1]).pow(2);
        let planes = Thumbnail::even_planes(summary, planes_with_land, most);
        let columns = planes.len().saturating_sub(1).isqrt() + 1;
        let limit = aspect.map(|side| (LARGEST_SIDE as f64 / columns as f64 / side) as u64);
        let thumbnail = Thumbnail::new(summary, planes, limit, 1);
        let planes_with_land = planes_with_land.len();
        Self { summary: *summary, thumbnail, columns, aspect, planes_with_land }
    }

    /// Takes the next whole rows of labels.
    pub fn add_rows<L: Label>(&mut self, first_row: u64, labels: &[L]) {
        self.thumbnail.add_rows(first_row, labels);
    }

    /// The pixels along the longer side of all planes together, before they are enlarged.
    pub(super) fn longest_side(&self) -> usize {
        let ([width, height], rows) = (self.panel_size(1), self.rows());
        (width * self.columns).max(height * rows).max(1)
    }

    /// A canvas with the titles and the caption, and a panel for each plane, `zoom` times enlarged.
    pub(super) fn lay_out(&self, zoom: usize, remark: &str) -> (Canvas, Vec<Panel>) {
        let (Thumbnail { width, height, planes, .. }, rows) = (&self.thumbnail, self.rows());
        let titles: Vec<String> = match self.summary.depth() {
            Some(_) => planes.iter().map(|z| format!("z = {z}")).collect(),
            None => Vec::new(),
        };
        let title_width = titles.last().map_or(0, |title| title.len() * Canvas::LETTER_WIDTH);
        let title_height = if titles.is_empty() { 0 } else { CAPTION_HEIGHT };
        let size = self.panel_size(zoom);
        let pitch = [size[0].max(title_width) + MARGIN, title_height + size[1] + MARGIN];

        let caption = self.caption() + remark;
        let inner_width =
            (self.columns * pitch[0]).max(caption.len() * Canvas::LETTER_WIDTH + MARGIN);
        let mut canvas =
            Canvas::new(MARGIN + inner_width, MARGIN + rows * pitch[1] + CAPTION_HEIGHT);
        canvas.text(MARGIN, MARGIN / 2 + rows * pitch[1] + MARGIN / 4, &caption, TEXT);
        let mut panels = Vec::new();
        for plane in 0..planes.len() {
            let left = MARGIN + plane % self.columns * pitch[0];
            let top = MARGIN + plane / self.columns * pitch[1];
            if let Some(title) = titles.get(plane) {
                canvas.text(left, top, title, TEXT);
            }
            let (corner, spots) = ([left, top + title_height], [*width, *height]);
            let edges = [0, 1].map(|axis| {
                (0..=spots[axis])
                    .map(|spot| corner[axis] + spot * size[axis] / spots[axis])
                    .collect()
            });
            panels.push(Panel { corner, size, edges });
        }
        (canvas, panels)
    }

    fn rows(&self) -> usize {
        self.thumbnail.planes.len().div_ceil(self.columns)
    }

    fn panel_size(&self, zoom: usize) -> [usize; 2] {
        let spots = [self.thumbnail.width, self.thumbnail.height];
        [0, 1].map(|axis| ((spots[axis] * zoom) as f64 * self.aspect[axis]) as usize)
    }

    fn caption(&self) -> String {
        let summary = &self.summary;
        let sides = [Some(summary.width()), Some(summary.height()), summary.depth()];
        let sides: Vec<String> = sides.into_iter().flatten().map(grouped).collect();
        let mut caption =
            format!("{} in {} cells", counted(summary.count(), "island"), sides.join(" x "));
        if self.thumbnail.is_shrunk() {
            let [across, down] = self.thumbnail.step.map(grouped);
            caption += &format!(", shown {across} x {down} to a dot");
        }
        let shown = self.thumbnail.planes.len();
        if self.planes_with_land > shown {
            caption +=
                &format!("; {shown} of the {} planes with land", grouped(self.planes_with_land));
        }
        caption
    }
}

impl Panel {
    /// The columns (`axis` 0) or rows of the canvas that a spot covers.
    pub fn pixels(&self, axis: usize, spot: usize) -> Range<usize> {
        self.edges[axis][spot]..self.edges[axis][spot + 1]
    }
}
