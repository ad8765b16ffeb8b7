//! The islands as a picture: a grid whole, a volume as a sheet of some of its planes.

use std::collections::HashSet;
use std::io::{self, Write};

use tercet_io::{counted, grouped};
use tercet_islands::{Label, Summary};

use super::colours::{self, COLOURS};
use super::thumbnail::{Thumbnail, planes_shown};
use crate::{Canvas, Rgb};

/// A larger raster is shrunk to this many pixels along a side.
const LARGEST_SIDE: u64 = 1600;
/// A smaller one is enlarged towards this many, with cells of at most `LARGEST_CELL`.
const PLEASANT_SIDE: usize = 1000;
const LARGEST_CELL: usize = 48;
/// Cells of this many pixels get lines between them.
const RULED_CELL: usize = 10;
const MOST_PLANES: u64 = 16;
const MARGIN: usize = 8;
const CAPTION_HEIGHT: usize = Canvas::LETTER_HEIGHT + MARGIN / 2;

/// A new canvas has this colour.
const FRAME: u8 = 0;
const TEXT: u8 = 1;
const SEA: u8 = 2;
const SEA_LINE: u8 = 3;
const BACKGROUND: [Rgb; 4] = [[10, 16, 28], [215, 222, 232], [22, 42, 72], [32, 55, 88]];
/// How much of an island's colour shows in a spot with more and more land. The faintest is still
/// plain to see, so that no speck is lost.
const SHADES: [f32; 4] = [0.45, 0.65, 0.85, 1.0];

/// A picture of the islands, each in a colour unlike its neighbours'.
pub struct Map {
    summary: Summary,
    thumbnail: Thumbnail,
    /// Planes side by side.
    columns: usize,
}

impl Map {
    /// An empty map for the labels of the raster that `summary` describes.
    pub fn new(summary: &Summary) -> Self {
        let planes = planes_shown(summary, MOST_PLANES);
        let columns = planes.saturating_sub(1).isqrt() + 1;
        let thumbnail = Thumbnail::new(summary, planes, [LARGEST_SIDE / columns; 2], 1);
        Self { summary: *summary, thumbnail, columns: columns as usize }
    }

    /// Takes the next whole rows of labels.
    pub fn add_rows<L: Label>(&mut self, first_row: u64, labels: &[L]) {
        self.thumbnail.add_rows(first_row, labels);
    }

    /// Writes the picture, once all rows have come.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        self.draw().write_png(&palette(), out)
    }

    fn draw(&self) -> Canvas {
        let Thumbnail { width, height, ref planes, .. } = self.thumbnail;
        let rows = planes.len().div_ceil(self.columns);
        let longest_side = (width * self.columns).max(height * rows).max(1);
        let cell = (PLEASANT_SIDE / longest_side).clamp(1, LARGEST_CELL);
        let titles: Vec<String> = match self.summary.depth() {
            Some(_) => planes.iter().map(|z| format!("z = {z}")).collect(),
            None => Vec::new(),
        };
        let title_width = titles.last().map_or(0, |title| title.len() * Canvas::LETTER_WIDTH);
        let title_height = if titles.is_empty() { 0 } else { CAPTION_HEIGHT };
        let pitch =
            [(width * cell).max(title_width) + MARGIN, title_height + height * cell + MARGIN];

        let caption = self.caption();
        let inner_width =
            (self.columns * pitch[0]).max(caption.len() * Canvas::LETTER_WIDTH + MARGIN);
        let mut canvas =
            Canvas::new(MARGIN + inner_width, MARGIN + rows * pitch[1] + CAPTION_HEIGHT);
        canvas.text(MARGIN, MARGIN / 2 + rows * pitch[1] + MARGIN / 4, &caption, TEXT);
        let colours = colours::of_spots(&self.thumbnail);
        for plane in 0..planes.len() {
            let left = MARGIN + plane % self.columns * pitch[0];
            let top = MARGIN + plane / self.columns * pitch[1];
            if let Some(title) = titles.get(plane) {
                canvas.text(left, top, title, TEXT);
            }
            self.draw_plane(&mut canvas, plane, [left, top + title_height], cell, &colours);
        }
        canvas
    }

    fn draw_plane(
        &self,
        canvas: &mut Canvas,
        plane: usize,
        [left, top]: [usize; 2],
        cell: usize,
        colours: &[u8],
    ) {
        let Thumbnail { width, height, ref labels, ref cover, .. } = self.thumbnail;
        let longest_label = self.summary.count().to_string().len() * Canvas::LETTER_WIDTH;
        let has_numbers = cell > longest_label.max(Canvas::LETTER_HEIGHT);
        let mut numbered = HashSet::new();
        for (index, spot) in (plane * width * height..).take(width * height).enumerate() {
            let (x, y, label) =
                (left + index % width * cell, top + index / width * cell, labels[spot]);
            let shade = usize::from(cover[spot]) * SHADES.len() / 256;
            let (face, line) = match label {
                0 => (SEA, SEA_LINE),
                _ => (land(colours[spot], shade), land(colours[spot], shade.saturating_sub(1))),
            };
            canvas.fill(x, y, cell, cell, face);
            if cell >= RULED_CELL {
                canvas.fill(x + cell - 1, y, 1, cell, line);
                canvas.fill(x, y + cell - 1, cell, 1, line);
            }
            if has_numbers && label > 0 && numbered.insert(label) {
                let number = label.to_string();
                let x = x + (cell - number.len() * Canvas::LETTER_WIDTH) / 2;
                canvas.text(x, y + (cell - Canvas::LETTER_HEIGHT) / 2, &number, FRAME);
            }
        }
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
        caption
    }
}

fn land(colour: u8, shade: usize) -> u8 {
    (BACKGROUND.len() + usize::from(colour) * SHADES.len() + shade) as u8
}

fn palette() -> Vec<Rgb> {
    let sea = BACKGROUND[usize::from(SEA)].map(f32::from);
    let blend = |colour: Rgb, share: f32| {
        [0, 1, 2].map(|part| (f32::from(colour[part]) * share + sea[part] * (1.0 - share)) as u8)
    };
    let shades = COLOURS.into_iter().flat_map(|colour| SHADES.map(|share| blend(colour, share)));
    BACKGROUND.into_iter().chain(shades).collect()
}

#[cfg(test)]
mod tests {
    use tercet_islands::{Grid, Options};

    use super::*;

    fn draw(grid: Grid<'_, u8>) -> Canvas {
        let (labels, summary) = tercet_islands::label(&grid, &Options::default()).unwrap();
        let mut map = Map::new(&summary);
        map.add_rows(0, &labels);
        map.write_png(io::sink()).unwrap();
        map.draw()
    }

    #[test]
    fn a_puzzle_is_enlarged() {
        let canvas = draw(Grid::new(&[1, 0, 0, 1, 0, 1, 0, 0], 4, 2).unwrap());
        let corner_of = |x: usize, y: usize| {
            canvas.pixels()
                [(MARGIN + y * LARGEST_CELL) * canvas.width() + MARGIN + x * LARGEST_CELL]
        };
        let corners = [corner_of(0, 0), corner_of(1, 1), corner_of(3, 0), corner_of(1, 0)];
        assert_eq!(corners, [land(0, 3), land(0, 3), land(1, 3), SEA]);
    }

    #[test]
    fn every_shape_gives_a_picture_of_moderate_size() {
        let cells = vec![1; 120_000];
        let grids = [
            Grid::new(&cells, 120_000, 1),
            Grid::new(&cells, 1, 120_000),
            Grid::new(&cells, 4000, 30),
            Grid::volume(&cells, 2, 3, 20_000),
            Grid::volume(&cells, 1000, 40, 3),
            Grid::new(&[], 0, 1 << 30),
            Grid::volume(&[], 5, 5, 0),
        ];
        for (index, grid) in grids.into_iter().enumerate() {
            let canvas = draw(grid.unwrap());
            assert!(canvas.width().max(canvas.height()) < 1800);
            assert_eq!(canvas.pixels().contains(&land(0, 3)), index < 5);
        }
    }
}
