//! The sieve, as GDAL defines it: each small patch points at its largest neighbour, and takes the
//! value of the first patch along that chain that is large enough. Sizes are those before the sieve.

use super::neighbours::Neighbours;
use crate::Source;
use crate::error::{Error, Result};
use crate::memory::Grow;
use crate::pass::Strips;
use crate::plan::Plan;
use crate::progress::Reporter;
use crate::search::search_unfiltered;
use crate::stitch::{Census, Findings, Numbering};
use crate::strip::{Division, Strip, Workspace};
use crate::sweep::for_each_row;

struct Sieve {
    numbering: Numbering,
    /// The old key and the new key of each patch.
    keys: Vec<[u64; 2]>,
}

/// Finds what becomes of each patch of fewer than `least` cells, and adds the step that changes it.
pub(crate) fn sieve<S: Source + ?Sized>(
    strips: &mut Strips<'_, S>,
    plan: &Plan<'_>,
    reporter: &mut Reporter<'_>,
    least: u64,
) -> Result<(), Error<S::Error>> {
    let (plan, Findings { numbering, census, .. }) = search_unfiltered(strips, plan, reporter)?;
    let mut neighbours = Neighbours::new(&plan, &census.cells, least).map_err(Error::widen)?;
    for_each_row(strips, &plan, &numbering, reporter, 1, &mut |row, _| neighbours.add(row))?;
    let next = neighbours.into_largest();
    let keys = new_keys(&census, &next, least).map_err(Error::widen)?;
    let sieve = Sieve { numbering, keys };
    strips.add_step(Box::new(move |plan, index, strip, workspace| {
        sieve.apply(plan, index, strip, workspace)
    }));
    Ok(())
}

/// `next` has the largest neighbour of each small patch, by index. A patch that is large, or has
/// no neighbour, has none.
fn new_keys(census: &Census, next: &[Option<usize>], least: u64) -> Result<Vec<[u64; 2]>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Fate {
        Unknown,
        Stays,
        HasLargeKey,
    }
    let fate_of = |&cells: &u64| if cells >= least { Fate::HasLargeKey } else { Fate::Unknown };
    let (mut fates, mut keys, mut chain) = (Vec::new(), Vec::new(), Vec::new());
    fates.try_extend(census.cells.iter().map(fate_of))?;
    keys.try_extend(census.keys.iter().map(|&key| [key; 2]))?;
    for first in 0..keys.len() {
        let mut end = first;
        // Marked on the way, so that a chain that runs in a circle ends at a patch that stays.
        while fates[end] == Fate::Unknown {
            fates[end] = Fate::Stays;
            chain.try_push(end)?;
            end = next[end].unwrap_or(end);
        }
        for patch in chain.drain(..) {
            if fates[end] == Fate::HasLargeKey {
                (fates[patch], keys[patch][1]) = (Fate::HasLargeKey, keys[end][1]);
            }
        }
    }
    Ok(keys)
}

impl Sieve {
    fn apply(
        &self,
        plan: &Plan<'_>,
        index: usize,
        strip: &mut Strip,
        workspace: &mut Workspace,
    ) -> Result<()> {
        strip.divide(plan, Division::Ordered, workspace)?;
        let mut patch_of = Vec::<u64>::new();
        self.numbering.label_pieces(index, strip.pieces, &mut patch_of)?;
        let mut keys = Vec::new();
        keys.try_extend(patch_of.iter().map(|&patch| self.keys[patch as usize - 1]))?;
        strip.change_keys(plan, &keys)
    }
}
