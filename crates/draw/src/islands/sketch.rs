//! How a count comes about: the rules in words, a small map with lettered islands, and a key.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tercet_io::{counted, grouped};
use tercet_islands::{
    Connectivity, Error, Grid, Island, Label, Measures, Options, Summary, Survey, Value, Wrap,
};

use super::thumbnail::Thumbnail;

/// The most characters across and down, which fits the largest puzzle.
const LIMIT: [u64; 2] = [76, 50];
/// A map up to this wide has a space after each cell, which makes cells look square.
const SPACED_WIDTH: usize = 50;
const MOST_PLANES: u64 = 4;
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const UNLETTERED: char = '#';
const MOST_IN_KEY: usize = 15;

/// The options that shaped the islands, beyond what a [`Summary`] tells.
#[derive(Clone, Copy, Default)]
pub struct Joining {
    /// Whether only equal values joined.
    pub by_value: bool,
    /// The edges that touched.
    pub wrap: Wrap,
    /// The least size of an island.
    pub min_cells: u64,
    /// The greatest size of an island.
    pub max_cells: Option<u64>,
    /// Whether holes were filled.
    pub fill_holes: bool,
    /// The least size of a patch that the sieve left alone.
    pub sieve: u64,
    /// Whether islands were cut at their necks.
    pub split: bool,
    /// Whether islands on an edge were dropped.
    pub clear_edge: bool,
    /// How many of the largest were kept.
    pub largest: Option<u64>,
}

impl Joining {
    /// Whether any land may have become sea.
    pub fn can_drop(&self) -> bool {
        self.min_cells > 1 || self.clear_edge || self.max_cells.or(self.largest).is_some()
    }
}

/// From the value that the engine gives an island to the one that the user knows.
type Shown<'a> = &'a dyn Fn(Value) -> Value;

/// A map in letters, shrunk if it would not fit a terminal.
pub struct Sketch {
    thumbnail: Thumbnail,
}

/// Explains the map of a puzzle, whose cells that are not 0 are land.
pub fn explain_map(cells: &[u8], width: usize, height: usize) -> Result<String, Error> {
    explain(&Grid::new(cells, width, height)?, &Options::default(), Joining::default())
}

fn explain(grid: &Grid<'_, u8>, options: &Options, joining: Joining) -> Result<String, Error> {
    let mut labels = Survey::new(grid, options).label_and_measure()?;
    let mut sketch = Sketch::new(labels.summary(), &[]);
    labels.for_each_band(|first_row, rows: &[u32]| {
        sketch.add_rows(first_row, rows);
        Ok::<(), Error>(())
    })?;
    Ok(labels
        .take_measures()
        .map(|measures| sketch.explain(&measures, joining, &|value| value))
        .unwrap_or_default())
}

impl Sketch {
    /// An empty sketch for the labels of the raster that `summary` describes. Of a volume that is
    /// too deep to show whole, it shows some of the `planes_with_land`, unless there are none.
    pub fn new(summary: &Summary, planes_with_land: &[u64]) -> Self {
        let chosen = if summary.depth() > Some(MOST_PLANES) { planes_with_land } else { &[] };
        let planes = Thumbnail::even_planes(summary, chosen, MOST_PLANES);
        let limit = [LIMIT[0], LIMIT[1] / planes.len().clamp(1, 2) as u64];
        Self { thumbnail: Thumbnail::new(summary, planes, limit, 2) }
    }

    /// Takes the next whole rows of labels.
    pub fn add_rows<L: Label>(&mut self, first_row: u64, labels: &[L]) {
        self.thumbnail.add_rows(first_row, labels);
    }

    /// The explanation, in whole lines, once all rows have come.
    pub fn explain(mut self, measures: &Measures, joining: Joining, shown: Shown<'_>) -> String {
        let summary = measures.summary();
        self.sink_specks();
        let lettered = self.largest_in_view(measures);
        let mut lines = rules(summary, joining);
        lines.extend(self.scale(summary));
        lines.extend(self.drawing(summary, &lettered));
        lines.push(String::new());
        lines.extend(self.key(summary, &lettered, shown));
        lines.extend(self.count_by_sides(summary, joining));
        lines.push(format!("In all: {}.", counted(summary.count(), "island")));
        lines.join("\n") + "\n"
    }

    /// In a shrunk map, a speck would hide the sea around it. Keep what has at least half as much
    /// land as the fullest spot.
    fn sink_specks(&mut self) {
        let Thumbnail { labels, cover, .. } = &mut self.thumbnail;
        let least = cover.iter().max().map_or(0, |most| most / 2);
        for (label, _) in labels.iter_mut().zip(cover).filter(|(_, cover)| **cover < least) {
            *label = 0;
        }
    }

    /// The islands that get a letter, in the order of their labels.
    fn largest_in_view<'a>(&self, measures: &'a Measures) -> Vec<Island<'a>> {
        let in_view: BTreeSet<u64> = self.thumbnail.labels.iter().copied().collect();
        let mut islands: Vec<Island> =
            in_view.into_iter().filter_map(|label| measures.get(label)).collect();
        islands.sort_by_key(|island| Reverse(island.cells()));
        islands.truncate(LETTERS.len());
        islands.sort_by_key(Island::label);
        islands
    }

    fn scale(&self, summary: &Summary) -> Vec<String> {
        let mut lines = Vec::new();
        let shown = self.thumbnail.planes.len() as u64;
        if let Some(depth) = summary.depth().filter(|&depth| shown > 0 && depth > shown) {
            lines.push(format!("Here are {shown} of the {}.", counted(depth, "plane")));
        }
        if self.thumbnail.is_shrunk() {
            let [across, down] = self.thumbnail.step.map(grouped);
            lines.push(format!(
                "A character stands for {across} x {down} cells, and shows what mostly fills them."
            ));
        }
        lines
    }

    fn drawing(&self, summary: &Summary, lettered: &[Island]) -> Vec<String> {
        let Thumbnail { width, height, ref planes, ref labels, .. } = self.thumbnail;
        let gap = if width <= SPACED_WIDTH && !self.thumbnail.is_shrunk() { " " } else { "" };
        let symbol = |&label: &u64| match lettered.binary_search_by_key(&label, Island::label) {
            Ok(index) => char::from(LETTERS[index]).to_string(),
            Err(_) => if label == 0 { '.' } else { UNLETTERED }.to_string(),
        };
        let mut lines = Vec::new();
        for (z, plane) in planes.iter().zip(labels.chunks((width * height).max(1))) {
            lines.push(String::new());
            lines.extend(summary.depth().map(|_| format!("  z = {z}")));
            for row in plane.chunks(width) {
                lines.push(format!("  {}", row.iter().map(symbol).collect::<Vec<_>>().join(gap)));
            }
        }
        lines
    }

    fn key(&self, summary: &Summary, lettered: &[Island], shown: Shown<'_>) -> Vec<String> {
        let mut listed: Vec<(&u8, &Island)> = LETTERS.iter().zip(lettered).collect();
        if listed.len() > MOST_IN_KEY {
            listed.sort_by_key(|(_, island)| Reverse(island.cells()));
            listed.truncate(MOST_IN_KEY);
        }
        let axes = if summary.depth().is_some() { "xyz" } else { "xy" };
        let entry = |&(&letter, island): &(&u8, &Island)| {
            format!("  {}  {}", char::from(letter), describe(island, axes, shown))
        };
        let mut lines: Vec<String> = listed.iter().map(entry).collect();
        let unlisted = summary.count() - listed.len() as u64;
        if unlisted > 0 {
            let has_letter = |label| lettered.binary_search_by_key(label, Island::label).is_ok();
            let some_lack =
                self.thumbnail.labels.iter().any(|label| *label > 0 && !has_letter(label));
            let note = if some_lack {
                format!("; {UNLETTERED} is an island with no letter")
            } else {
                String::new()
            };
            lines.push(format!("  and {} more{note}", grouped(unlisted)));
        }
        lines
    }

    /// Forgetting the corners is the commonest mistake, so say when they matter.
    fn count_by_sides(&self, summary: &Summary, joining: Joining) -> Option<String> {
        let Thumbnail { width, height, ref labels, .. } = self.thumbnail;
        let is_plain = !self.thumbnail.is_shrunk()
            && !joining.can_drop()
            && !joining.fill_holes
            && !joining.split
            && joining.sieve <= 1;
        if summary.connectivity() != Connectivity::Eight || !is_plain {
            return None;
        }
        let by_sides = Options::default().connectivity(Connectivity::Four).wrap(joining.wrap);
        let grid = Grid::new(labels, width, height).ok()?;
        let count = tercet_islands::count(&grid, &by_sides.by_value(true)).ok()?.count();
        (count > summary.count()).then(|| {
            format!(
                "Corners matter here: by sides alone there would be {}.",
                counted(count, "island")
            )
        })
    }
}

fn rules(summary: &Summary, joining: Joining) -> Vec<String> {
    let sides = [Some(summary.width()), Some(summary.height()), summary.depth()];
    let sides = sides.into_iter().zip(["wide", "high", "deep"]);
    let size: Vec<String> =
        sides.filter_map(|(side, word)| Some(format!("{} {word}", grouped(side?)))).collect();
    let contact = match summary.connectivity() {
        Connectivity::Four => "a side",
        Connectivity::Eight => "a side or a corner",
        Connectivity::Six => "a face",
        Connectivity::Eighteen => "a face or an edge",
        _ => "a face, an edge or a corner",
    };
    let alike = if joining.by_value { "Equal land" } else { "Land" };
    let mut lines = vec![
        format!(
            "The map is {}, with {}.",
            size.join(" and "),
            counted(summary.land_cells(), "land cell")
        ),
        format!("{alike} cells that touch by {contact} are one island."),
    ];
    if matches!(joining.wrap, Wrap::X | Wrap::Xy) {
        lines.push("The left edge touches the right.".to_owned());
    }
    if matches!(joining.wrap, Wrap::Y | Wrap::Xy) {
        lines.push("The top edge touches the bottom.".to_owned());
    }
    let Joining { fill_holes, sieve, min_cells, max_cells, clear_edge, largest, .. } = joining;
    let cells = |count| counted(count, "cell");
    let steps = [
        fill_holes.then(|| "Sea that land encloses counts as land.".to_owned()),
        (sieve > 1).then(|| {
            format!(
                "A patch of fewer than {} takes the value of its largest neighbour.",
                cells(sieve)
            )
        }),
        joining.split.then(|| "An island is cut at its necks, and each part counts.".to_owned()),
        (min_cells > 1)
            .then(|| format!("An island of fewer than {} counts as sea.", cells(min_cells))),
        max_cells.map(|most| format!("An island of more than {} counts as sea.", cells(most))),
        clear_edge.then(|| "An island on an edge counts as sea.".to_owned()),
        largest
            .map(|count| format!("All islands but the {} largest count as sea.", grouped(count))),
    ];
    lines.extend(steps.into_iter().flatten());
    lines
}

/// Such as `12 cells of value 3, x 0 to 4, y 2, 1 hole`.
fn describe(island: &Island, axes: &str, shown: Shown<'_>) -> String {
    let value =
        island.value().map(|value| format!(" of value {}", shown(value))).unwrap_or_default();
    let mut parts = vec![counted(island.cells(), "cell") + &value];
    for ((axis, min), max) in axes.chars().zip(island.min()).zip(island.max()) {
        parts.push(if min == max {
            format!("{axis} {min}")
        } else {
            format!("{axis} {min} to {max}")
        });
    }
    parts.extend(island.holes().filter(|&holes| holes > 0).map(|holes| counted(holes, "hole")));
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_is_shown_whole() {
        let expected = "\
The map is 4 wide and 2 high, with 3 land cells.
Land cells that touch by a side or a corner are one island.

  A . . B
  . A . .

  A  2 cells, x 0 to 1, y 0 to 1
  B  1 cell, x 3, y 0
Corners matter here: by sides alone there would be 3 islands.
In all: 2 islands.
";
        assert_eq!(explain_map(&[1, 0, 0, 1, 0, 1, 0, 0], 4, 2).unwrap(), expected);
    }

    #[test]
    fn letters_run_out_on_the_smallest_islands() {
        let mut cells: Vec<u8> =
            (0..2500).map(|cell| u8::from(cell % 2 + cell / 50 % 2 == 0)).collect();
        cells[2499] = 1;
        let text = explain_map(&cells, 50, 50).unwrap();
        assert!(text.contains("\n  z  2 cells, x 48 to 49, y 48 to 49\n  A  1 cell"), "{text}");
        assert!(text.contains("and 610 more; # is an island with no letter\n"), "{text}");
    }

    #[test]
    fn a_large_volume_is_shrunk_and_its_options_are_told() {
        let cells = vec![7; 200 * 100 * 8];
        let joining = Joining { by_value: true, wrap: Wrap::X, min_cells: 5, ..Joining::default() };
        let grid = Grid::volume(&cells, 200, 100, 8).unwrap();
        let text = explain(&grid, &Options::default().by_value(true), joining).unwrap();
        for part in [
            "4 of the 8 planes",
            "3 x 6 cells",
            "z = 7\n",
            "left edge",
            "fewer than 5",
            "of value 7",
        ] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
        assert!(text.lines().all(|line| line.len() <= 80));
    }

    #[test]
    fn an_empty_map_has_no_islands() {
        assert!(explain_map(&[], 0, 3).unwrap().ends_with("\n\nIn all: 0 islands.\n"));
    }
}
