//! The textbook flood fill, for tests and benchmarks to compare with.
//!
//! Internal to tercet: any release may change this module.

/// The number of islands of cells that are not zero, joined by sides and corners.
///
/// # Panics
///
/// If `cells` has fewer than `width * height` items.
pub fn count(cells: &[u8], width: usize, height: usize) -> u64 {
    let mut seen = vec![false; width * height];
    let mut pending = Vec::new();
    let mut islands = 0;
    for first in 0..width * height {
        if cells[first] == 0 || seen[first] {
            continue;
        }
        islands += 1;
        seen[first] = true;
        pending.push((first % width, first / width));
        while let Some((x, y)) = pending.pop() {
            for y in y.saturating_sub(1)..height.min(y + 2) {
                for x in x.saturating_sub(1)..width.min(x + 2) {
                    let cell = y * width + x;
                    if cells[cell] != 0 && !seen[cell] {
                        seen[cell] = true;
                        pending.push((x, y));
                    }
                }
            }
        }
    }
    islands
}
