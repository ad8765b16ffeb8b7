//! The command against a flood fill, for every combination of its options.

use fastrand::Rng;

use super::{labels_in, npy};
use crate::support::Sandbox;

/// Flags, and the values from -2 to 2 that they make land.
const RULES: [(&str, &[i8]); 5] = [
    ("", &[-2, -1, 1, 2]),
    ("--above 0", &[1, 2]),
    ("--below 2 --above -2 --nodata -1", &[0, 1]),
    ("--below -0.5", &[-2, -1]),
    ("--equals -2,0", &[-2, 0]),
];

#[derive(Debug)]
struct Case {
    /// Width, height and depth.
    size: [i64; 3],
    cells: Vec<i8>,
    land: &'static [i8],
    connectivity: u32,
    wrap: &'static str,
    by_value: bool,
    min_cells: usize,
}

impl Case {
    fn place(&self, index: usize) -> [i64; 3] {
        let ([width, height, _], index) = (self.size, index as i64);
        [index % width, index / width % height, index / width / height]
    }

    fn touch(&self, a: usize, b: usize) -> bool {
        let gaps = [0, 1, 2].map(|axis| {
            let gap = (self.place(a)[axis] - self.place(b)[axis]).abs();
            if self.wrap.contains(['x', 'y', 'z'][axis]) {
                gap.min(self.size[axis] - gap)
            } else {
                gap
            }
        });
        let most_axes = match self.connectivity {
            4 | 6 => 1,
            8 | 18 => 2,
            _ => 3,
        };
        gaps.iter().all(|&gap| gap <= 1) && gaps.iter().sum::<i64>() <= most_axes
    }

    /// The cells of each island, in the order of their first cells.
    fn islands(&self) -> Vec<Vec<usize>> {
        let mut left: Vec<usize> =
            (0..self.cells.len()).filter(|&at| self.land.contains(&self.cells[at])).collect();
        let mut islands = Vec::new();
        while !left.is_empty() {
            let (mut island, mut done) = (vec![left.remove(0)], 0);
            while let Some(&here) = island.get(done) {
                let joins = |at: usize| !self.by_value || self.cells[at] == self.cells[here];
                island.extend(left.extract_if(.., |&mut at| joins(at) && self.touch(here, at)));
                done += 1;
            }
            islands.push(island);
        }
        islands.retain(|island| island.len() >= self.min_cells);
        islands
    }

    /// The start of an island's row of stats: its label, cells and bounds.
    fn row_start(&self, label: usize, island: &[usize]) -> String {
        let axes = 0..if self.is_volume() { 3 } else { 2 };
        let along = |axis: usize| island.iter().map(move |&at| self.place(at)[axis]);
        let bounds =
            axes.clone().map(|axis| along(axis).min()).chain(axes.map(|axis| along(axis).max()));
        format!(
            "{label},{},{}",
            island.len(),
            bounds.map(|bound| format!("{},", bound.unwrap())).collect::<String>()
        )
    }

    fn is_volume(&self) -> bool {
        !matches!(self.connectivity, 4 | 8)
    }

    fn file(&self, random: &mut Rng) -> Vec<u8> {
        let [width, height, depth] = self.size.map(|side| side as u64);
        let row = |row: &[i8]| row.iter().map(|cell| format!("{cell} ")).collect::<String>() + "\n";
        let rows: String = self.cells.chunks(width as usize).map(row).collect();
        match random.u8(..3) {
            _ if self.is_volume() => npy(&[depth, height, width], &self.cells),
            0 => npy(&[height, width], &self.cells),
            1 => format!("ncols {width}\nnrows {height}\n{rows}").into(),
            _ => rows.replace(" \n", "\n").replace(' ', ",").into(),
        }
    }
}

fn check(sandbox: &Sandbox, case: &Case, rule: &str, random: &mut Rng) {
    let Case { connectivity, min_cells, wrap, .. } = case;
    let mut flags = format!(
        "islands in --no-header {rule} --connectivity {connectivity} --min-cells {min_cells}"
    );
    if !wrap.is_empty() {
        flags += &format!(" --wrap {wrap}");
    }
    if case.by_value {
        flags += " --by-value";
    }
    let islands = case.islands();
    let answer = sandbox.write("in", case.file(random)).run(&format!("{flags} --json")).json();
    assert_eq!(answer["count"], islands.len(), "{flags} {case:?}");
    assert_eq!(answer["land_cells"], islands.concat().len(), "{flags} {case:?}");

    let stats = sandbox.run(&format!("{flags} --stats - --labels out.npy")).ok();
    assert_eq!(stats.lines().count(), islands.len() + 1);
    let mut labels = vec![0; case.cells.len()];
    for ((island, label), row) in islands.iter().zip(1..).zip(stats.lines().skip(1)) {
        island.iter().for_each(|&at| labels[at] = label as i32);
        assert!(row.starts_with(&case.row_start(label, island)), "{flags} {case:?}: {row}");
        assert!(!case.by_value || row.ends_with(&format!(",{}", case.cells[island[0]])));
    }
    assert_eq!(labels_in(sandbox, "out.npy"), labels, "{flags} {case:?}");
}

#[test]
fn every_combination_of_options_agrees() {
    let (sandbox, mut random, mut cases) = (Sandbox::new(), Rng::with_seed(1), 0);
    for connectivity in [4, 8, 6, 18, 26] {
        for wrap in ["", "x", "y", "xy"] {
            for (by_value, min_cells) in [(false, 1), (false, 3), (true, 1), (true, 3)] {
                for (rule, land) in RULES {
                    let depth = if matches!(connectivity, 4 | 8) { 1 } else { random.i64(1..4) };
                    let size = [random.i64(2..9), random.i64(1..8), depth];
                    let sea = (-2..=2).find(|value| !land.contains(value)).unwrap();
                    let cell = |_| if random.u8(..5) < 2 { sea } else { random.i8(-2..=2) };
                    let cells = (0..size.iter().product::<i64>()).map(cell).collect();
                    let case = Case { size, cells, land, connectivity, wrap, by_value, min_cells };
                    check(&sandbox, &case, rule, &mut random);
                    cases += 1;
                }
            }
        }
    }
    assert_eq!(cases, 400);
}
