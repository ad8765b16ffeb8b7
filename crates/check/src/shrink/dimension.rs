//! Items that can be cut out of an input: the vertices of a graph, the rows of a grid, queries.
//!
//! With the count 3, the weights as words, the edges as lines, and the ends as indices:
//!
//! ```text
//! 3            without       2
//! 70 80 90     the second    70 90
//! 1 2          item, and     1 2
//! 2 3          contracted
//! ```

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::text::{Place, Text};

/// Past so many items, cutting them one by one would take too long and help no reader.
const FEW_ITEMS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Dimension {
    /// The number of items.
    pub size: usize,
    /// The words that go down by one for each item that is cut: its count, and perhaps another.
    pub counts: Vec<Place>,
    pub parts: Vec<Part>,
    pub indices: Option<Indices>,
}

/// A piece of the text with an element for each item.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub lines: Range<usize>,
    pub axis: Axis,
    /// The number of elements. With one too few, the first item has none, as with the edges of a
    /// tree. With one too many, the first element stays.
    pub elements: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    /// An element is so many of the lines.
    Lines { stride: usize },
    /// An element is so many words in each line, which ends with the last.
    Words { stride: usize },
    /// An element is a letter of this word of each line.
    Letters { word: usize },
}

/// Numbers that refer to items.
#[derive(Clone, Debug)]
pub struct Indices {
    pub places: Arc<[Place]>,
    /// The word that bounds them, which is one of the counts.
    pub bound: Place,
    pub renumbering: Renumbering,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Renumbering {
    /// Each follows its item, or goes to the next that stays. Right for the ends of a range.
    Follow,
    /// Those that remain are numbered afresh, in order. Right for a permutation.
    Rank,
    /// As by rank, once the two ends of each line that is cut are one. A tree stays a tree.
    Contract,
}

impl Dimension {
    /// `text` with only the `kept` items, which are in order.
    pub fn keeping(&self, text: &Text, kept: &[usize]) -> String {
        let mut result = text.clone();
        for &count in &self.counts {
            result.set(count, text.number(count).unwrap_or(0) - (self.size - kept.len()) as i64);
        }
        let mut stays: Vec<Vec<bool>> =
            text.lines.iter().map(|line| vec![true; line.words.len()]).collect();
        let mut line_stays = vec![true; text.lines.len()];
        for part in &self.parts {
            let element_stays = self.elements_kept(part, kept);
            for line in part.lines.clone() {
                match part.axis {
                    Axis::Lines { stride } => {
                        line_stays[line] = element_stays[(line - part.lines.start) / stride]
                    }
                    Axis::Words { stride } => {
                        let first = text.width(line) - part.elements * stride;
                        for (offset, word_stays) in stays[line][first..].iter_mut().enumerate() {
                            *word_stays = element_stays[offset / stride];
                        }
                    }
                    Axis::Letters { word } => {
                        let letters = text.word((line, word)).chars().zip(&element_stays);
                        let letters: String = letters
                            .filter_map(|(letter, &stays)| stays.then_some(letter))
                            .collect();
                        result.set((line, word), letters);
                    }
                }
            }
        }
        if let Some(indices) = &self.indices {
            let remains = |&(line, word): &Place| line_stays[line] && stays[line][word];
            let places: Vec<Place> = indices.places.iter().copied().filter(remains).collect();
            indices.renumber(text, &mut result, &places, kept, &line_stays);
        }
        for (line, stays) in result.lines.iter_mut().zip(stays) {
            retain(&mut line.words, &stays);
        }
        retain(&mut result.lines, &line_stays);
        result.to_string()
    }

    fn elements_kept(&self, part: &Part, kept: &[usize]) -> Vec<bool> {
        let mut stays = vec![false; part.elements];
        let lacks_the_first = part.elements < self.size;
        for &item in kept.iter().skip(lacks_the_first.into()) {
            stays[item + part.elements - self.size] = true;
        }
        if part.elements > self.size {
            stays[0] = true;
        }
        stays
    }
}

impl Indices {
    /// Gives the indices at `places` their values in `result`.
    fn renumber(
        &self,
        text: &Text,
        result: &mut Text,
        places: &[Place],
        kept: &[usize],
        line_stays: &[bool],
    ) {
        let value = |place| text.number(place).unwrap_or(0);
        let base = if self.places.iter().any(|&place| value(place) == 0) { 0 } else { 1 };
        let last = (base + result.number(self.bound).unwrap_or(0) - 1).max(base);

        // A forest in which each index leads to the lowest of those that it was merged with.
        let mut merged: BTreeMap<i64, i64> = BTreeMap::new();
        if self.renumbering == Renumbering::Contract {
            let is_a_cut_edge = |&line: &usize| !line_stays[line] && text.width(line) > 1;
            for line in (0..line_stays.len()).filter(is_a_cut_edge) {
                let [one, other] = [0, 1].map(|word| root(&mut merged, value((line, word))));
                if one != other {
                    merged.insert(one.max(other), one.min(other));
                }
            }
        }
        let values: Vec<i64> =
            places.iter().map(|&place| root(&mut merged, value(place))).collect();
        let mut ranked = values.clone();
        ranked.sort_unstable();
        ranked.dedup();
        for (&place, value) in places.iter().zip(values) {
            let before = match self.renumbering {
                Renumbering::Follow => kept.partition_point(|&item| (item as i64) < value - base),
                Renumbering::Rank | Renumbering::Contract => {
                    ranked.partition_point(|&other| other < value)
                }
            };
            result.set(place, last.min(base + before as i64));
        }
    }
}

fn root(parents: &mut BTreeMap<i64, i64>, mut node: i64) -> i64 {
    while let Some(&parent) = parents.get(&node) {
        // Path splitting keeps the ways short.
        if let Some(&grandparent) = parents.get(&parent) {
            parents.insert(node, grandparent);
        }
        node = parent;
    }
    node
}

fn retain<T>(items: &mut Vec<T>, stays: &[bool]) {
    let mut stays = stays.iter();
    items.retain(|_| stays.next() == Some(&true));
}

/// The cuts that show whether a dimension is one: a half, the last one or two, and the first.
pub fn first_cuts(size: usize) -> Vec<Range<usize>> {
    let mut cuts = vec![size.div_ceil(2)..size, size - 1..size, 0..1];
    cuts.extend((size > 2).then(|| size - 2..size));
    cuts.sort_by_key(|cut| (std::cmp::Reverse(cut.len()), cut.start));
    cuts.dedup();
    cuts.retain(|cut| !cut.is_empty());
    cuts
}

/// Stretches of `0..size` to cut out, the longest first.
pub fn cuts(size: usize) -> Vec<Range<usize>> {
    // All but a few at either end, in case the failure needs little.
    let ends = [0, 1, 2, 3].into_iter().filter(|&few| 2 * few < size);
    let mut cuts: Vec<_> = ends.flat_map(|few| [few..size, 0..size - few]).collect();
    let mut length = size.div_ceil(2);
    while length > 0 && size <= length * FEW_ITEMS {
        let step = if size <= 8 { 1 } else { length };
        cuts.extend((0..=size - length).step_by(step).map(|start| start..start + length));
        cuts.push(size - length..size);
        length = if length <= 4 { length - 1 } else { length.div_ceil(2) };
    }
    cuts.sort_by_key(|cut| (std::cmp::Reverse(cut.len()), cut.start));
    cuts.dedup();
    cuts
}
