//! What makes an outline right, checked one cell side at a time.

use std::collections::{BTreeSet, HashSet};

use super::oracle::{Case, Steps};
use crate::{Connectivity, Outline, Wrap};

/// A side of a cell, from one corner to the next.
type Side = [[u32; 2]; 2];

/// Each polygon must be the shore of one part whose cells join by their sides, in rings that never
/// touch themselves, the shell first. That makes it valid.
pub fn check(case: &Case, labels: &[u64], label: u64, outline: &Outline) {
    let cells = labels.iter().map(|&own| u8::from(own == label)).collect();
    let (connectivity, wrap, steps) = (Connectivity::Four, Wrap::None, Steps::default());
    let alone = Case { cells, connectivity, wrap, steps, min_cells: 0, weights: None, ..*case };
    let parts = alone.labels();
    assert_eq!(outline.polygons().count() as u64, *parts.iter().max().unwrap(), "{case:?}");
    for (part, rings) in (1..).zip(outline.polygons()) {
        let mut sides = Vec::new();
        for (index, ring) in rings.enumerate() {
            let own = sides_of(ring);
            let corners: HashSet<[u32; 2]> = own.iter().map(|side| side[0]).collect();
            assert_eq!(corners.len(), own.len(), "a ring touches itself: {case:?}");
            let cross = |[[x, y], [to_x, to_y]]: &Side| (x * to_y) as i64 - (to_x * y) as i64;
            assert_eq!(own.iter().map(cross).sum::<i64>() > 0, index == 0, "{case:?}");
            sides.extend(own);
        }
        sides.sort_unstable();
        assert!(sides.iter().eq(&shore(case.size[0], &parts, part)), "{case:?}");
    }
}

fn sides_of(ring: &[[u32; 2]]) -> Vec<Side> {
    let mut sides = Vec::new();
    for (index, &start) in ring.iter().enumerate() {
        let [end, after] = [1, 2].map(|ahead| ring[(index + ahead) % ring.len()]);
        assert!(start[0] != after[0] && start[1] != after[1], "a corner does not turn");
        let mut at = start;
        while at != end {
            let step = |axis: usize| at[axis].wrapping_add_signed(end[axis].cmp(&at[axis]) as i32);
            let next = [step(0), step(1)];
            sides.push([std::mem::replace(&mut at, next), next]);
        }
    }
    sides
}

/// The sides of all cells of a part, less those that two of them share.
fn shore(width: usize, parts: &[u64], part: u64) -> BTreeSet<Side> {
    let mut sides = BTreeSet::new();
    for cell in (0..parts.len()).filter(|&cell| parts[cell] == part) {
        let (x, y) = ((cell % width) as u32, (cell / width) as u32);
        for pair in [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]].windows(2) {
            if !sides.remove(&[pair[1], pair[0]]) {
                sides.insert([pair[0], pair[1]]);
            }
        }
    }
    sides
}
