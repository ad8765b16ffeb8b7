//! The measures of islands as CSV.

use std::io::{self, Write};

use tercet_islands::{Island, Measures, Value};
use tercet_raster::geo::{CellArea, Transform};
use tercet_runtime::threads;

use crate::interrupt;

/// A thread formats this many rows at a time.
const ROWS_PER_JOB: u64 = 1 << 14;
const JOBS_PER_ROUND: u64 = 16;

/// The measures of one raster, and its place on the map.
pub(super) struct Stats {
    pub measures: Measures,
    pub by_value: bool,
    pub transform: Option<Transform>,
    pub area: Option<Area>,
}

/// Where an island's area comes from.
pub(super) enum Area {
    /// The engine has summed the areas of its cells.
    Weight,
    /// Its cells, times the area of one at its centroid.
    Cells(CellArea),
}

/// Writes one table. The rows of several maps start with the number of their map.
pub(super) fn write(out: &mut dyn Write, maps: &[&Stats], threads: usize) -> io::Result<()> {
    let is_numbered = maps.len() > 1;
    let header = maps.first().map_or(GRID_COLUMNS.to_owned(), |stats| stats.header());
    writeln!(out, "{}{header}", if is_numbered { "map," } else { "" })?;
    for (stats, number) in maps.iter().zip(1..) {
        let count = stats.measures.summary().count();
        let map = is_numbered.then_some(number);
        let starts: Vec<u64> = (1..=count).step_by(ROWS_PER_JOB as usize).collect();
        for round in starts.chunks(JOBS_PER_ROUND as usize) {
            let texts = threads::map(threads::resolve(threads), round, |&first| {
                let mut text = Text::default();
                let islands =
                    (first..first + ROWS_PER_JOB).map_while(|label| stats.measures.get(label));
                islands.for_each(|island| stats.add_row(map, &island, &mut text));
                text.0
            });
            texts.iter().try_for_each(|text| out.write_all(text))?;
            if interrupt::flow().is_break() {
                // The caller checks too, and then discards the file.
                return Ok(());
            }
        }
    }
    Ok(())
}

const GRID_COLUMNS: &str =
    "label,cells,min_x,min_y,max_x,max_y,centroid_x,centroid_y,perimeter,holes";
const VOLUME_COLUMNS: &str =
    "label,cells,min_x,min_y,min_z,max_x,max_y,max_z,centroid_x,centroid_y,centroid_z";

impl Stats {
    fn is_volume(&self) -> bool {
        self.measures.summary().depth().is_some()
    }

    fn header(&self) -> String {
        let columns = [
            Some(if self.is_volume() { VOLUME_COLUMNS } else { GRID_COLUMNS }),
            self.by_value.then_some("value"),
            self.area.as_ref().map(|_| "area_m2"),
            self.transform.map(|_| "map_x,map_y"),
        ];
        columns.into_iter().flatten().collect::<Vec<_>>().join(",")
    }

    fn add_row(&self, map: Option<u64>, island: &Island<'_>, text: &mut Text) {
        let axes = if self.is_volume() { 3 } else { 2 };
        let centroid @ [x, y, _] = island.centroid();
        text.wholes(map);
        text.wholes([island.label(), island.cells()]);
        text.wholes(island.min().into_iter().take(axes));
        text.wholes(island.max().into_iter().take(axes));
        text.floats(centroid.into_iter().take(axes));
        text.wholes(island.perimeter());
        text.wholes(island.holes());
        match island.value() {
            Some(Value::Int(int)) => text.wholes([int]),
            Some(Value::Float(float)) if float.fract() == 0.0 && float.abs() < 1e16 => {
                text.wholes([float as i64]);
            }
            Some(Value::Float(float)) => text.floats([float]),
            None => {}
        }
        text.floats(self.area.as_ref().and_then(|area| match area {
            Area::Weight => island.weight(),
            Area::Cells(cell) => Some(island.cells() as f64 * cell.at(x, y)),
        }));
        text.floats(self.transform.iter().flat_map(|transform| transform.centre(x, y)));
        text.0.pop();
        text.0.push(b'\n');
    }
}

/// Cells, each followed by a comma.
#[derive(Default)]
struct Text(Vec<u8>);

impl Text {
    fn wholes(&mut self, numbers: impl IntoIterator<Item: itoa::Integer>) {
        numbers.into_iter().for_each(|number| self.cell(itoa::Buffer::new().format(number)));
    }

    /// The fewest digits that read back as the same number.
    fn floats(&mut self, numbers: impl IntoIterator<Item = f64>) {
        numbers.into_iter().for_each(|number| self.cell(zmij::Buffer::new().format(number)));
    }

    fn cell(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(b',');
    }
}
