//! Guesses at the dimensions of an input, the likeliest first.

use std::ops::Range;
use std::sync::Arc;

use super::dimension::{Axis, Dimension, Indices, Part, Renumbering};
use super::text::{Place, Text, runs};

/// A line with more words is data, but for its first.
const WIDEST_HEADER: usize = 6;
const MOST_COUNTS: usize = 40;
/// So many stretches of lines, and so many sets of rows, are tried for one count.
const MOST_PARTS: usize = 4;
/// A number that only bounds indices is taken for a count up to here.
const LARGEST_COUNT: i64 = 2_000_000;
/// Up to so many lines or words, each gets guesses of its own.
const FEW: usize = 60;

/// The few likeliest things that the possible count number `which` counts.
pub fn likely(text: &Text, which: usize) -> Option<Vec<Dimension>> {
    counted(text, which, [1, 2, 3])
}

/// All that it may count: some hundreds of guesses, where small numbers fit anything.
pub fn any(text: &Text, which: usize) -> Option<Vec<Dimension>> {
    counted(text, which, [usize::MAX; 3])
}

/// Combines the `most` likely sets of stretches, sets of rows, and renumberings.
fn counted(text: &Text, which: usize, most: [usize; 3]) -> Option<Vec<Dimension>> {
    let (count, size) = *possible_counts(text).get(which)?;
    let mut stretches = stretch_choices(text, count, size);
    let mut rows = row_choices(text, count, size);
    let mut renumberings = index_choices(text, count, count);
    stretches.truncate(most[0]);
    stretches.push(Vec::new());
    rows.truncate(most[1]);
    renumberings.truncate(most[2]);
    let mut dimensions = Vec::new();
    let mut with_partners = Vec::new();
    for (stretch_rank, stretch) in stretches.iter().enumerate() {
        for (row_rank, row) in rows.iter().enumerate() {
            let parts = [stretch.as_slice(), row].concat();
            let plain = Dimension { size, counts: vec![count], parts, indices: None };
            // A count of nothing is lowered as a value.
            if !plain.parts.is_empty() {
                dimensions.push(plain.clone());
            }
            let can_contract = stretch.first().is_some_and(|part| part.elements + 1 == size);
            let suited = renumberings
                .iter()
                .filter(|indices| can_contract || indices.renumbering != Renumbering::Contract);
            dimensions.extend(
                suited.map(|indices| Dimension { indices: Some(indices.clone()), ..plain.clone() }),
            );
            if stretch_rank < 2 && row_rank < 2 && !plain.parts.is_empty() {
                with_partners.extend(partnered(text, &plain));
            }
        }
    }
    Some([dimensions, with_partners].concat())
}

/// Lines, words or letters that nothing counts. Group 0 is the lines; each other is one line.
pub fn uncounted(text: &Text, group: usize) -> Option<Vec<Dimension>> {
    let of =
        |parts: Vec<Part>| Dimension { size: parts[0].elements, parts, ..Dimension::default() };
    let mut parts = Vec::new();
    let total = text.lines.len();
    if group == 0 {
        // With a header or a closing line kept, and two lines at a time.
        for (lines, stride) in
            [(0..total, 1), (1..total, 1), (0..total.saturating_sub(1), 1), (0..total / 2 * 2, 2)]
        {
            parts.push(Part {
                elements: lines.len() / stride,
                lines,
                axis: Axis::Lines { stride },
            });
        }
        for block in text.blocks(0).into_iter().take(MOST_PARTS).filter(|block| block.len() > 1) {
            parts.push(Part {
                elements: text.width(block.start),
                lines: block,
                axis: Axis::Words { stride: 1 },
            });
        }
        for (lines, elements) in
            runs(0..total, |line| Some(last_word(text, line)?.1)).into_iter().take(MOST_PARTS)
        {
            if lines.len() > 1 && text.width(lines.start) == 1 {
                parts.extend(letters(text, lines, elements));
            }
        }
    } else {
        let line = Some(group - 1).filter(|&line| line < total.min(FEW))?;
        let lines = line..line + 1;
        parts.push(Part {
            lines: lines.clone(),
            axis: Axis::Words { stride: 1 },
            elements: text.width(line),
        });
        // A number loses its digits as a value.
        for place in text
            .places(lines.clone())
            .take(FEW)
            .filter(|&place| text.number(place).is_none() || text.word(place).len() > 6)
        {
            let elements = text.word(place).chars().count();
            parts.push(Part {
                lines: lines.clone(),
                axis: Axis::Letters { word: place.1 },
                elements,
            });
        }
    }
    Some(parts.into_iter().filter(|part| part.elements > 1).map(|part| of(vec![part])).collect())
}

/// Each positive number that starts a line or a block, or stands in a short line apart from a
/// table.
fn possible_counts(text: &Text) -> Vec<(Place, usize)> {
    let mut starts_a_block = vec![false; text.lines.len()];
    for block in text.blocks(0) {
        starts_a_block[block.start] = true;
    }
    let is_header = |line: usize| {
        // In a list of single numbers, a count shows by the lines that are left.
        let rest = text.lines.len() - line - 1;
        let counts_the_rest = text.width(line) == 1 && text.number((line, 0)) == Some(rest as i64);
        line < 3 || starts_a_block[line] || counts_the_rest || counts_its_line(text, (line, 0))
    };
    let lines = (0..text.lines.len()).filter(|&line| text.width(line) > 0 && is_header(line));
    let places = lines.flat_map(|line| {
        let words = if text.width(line) > WIDEST_HEADER { 2 } else { text.width(line) };
        (0..words).map(move |word| (line, word))
    });
    let size = |place| text.number(place).filter(|size| (1..=LARGEST_COUNT).contains(size));
    places.filter_map(|place| Some((place, size(place)? as usize))).take(MOST_COUNTS).collect()
}

fn counts_its_line(text: &Text, place: Place) -> bool {
    text.number(place)
        .is_some_and(|count| count > 0 && count as usize == text.width(place.0) - place.1 - 1)
}

/// Sets of stretches of lines, each with a line or a few for each item.
fn stretch_choices(text: &Text, count: Place, size: usize) -> Vec<Vec<Part>> {
    let (first, total) = (count.0 + 1, text.lines.len());
    let blocks = text.blocks(first);
    let mut edges: Vec<usize> = blocks.iter().map(|block| block.start).take(8).collect();
    edges.push(total);
    // Tables of one shape may follow each other, each counted by a number of the header.
    let others = text.places(count.0..first).filter(|&place| place != count).take(WIDEST_HEADER);
    let others: Vec<usize> =
        others.filter_map(|place| usize::try_from(text.number(place)?).ok()).collect();
    let hidden_edges = edges
        .iter()
        .take(2)
        .flat_map(|edge| others.iter().map(move |other| edge.saturating_add(*other)));
    let hidden_edges: Vec<usize> =
        hidden_edges.chain([first + 1, total.saturating_sub(1)]).collect();
    let evidence = |line| {
        let is_edge =
            line == total || blocks.binary_search_by_key(&line, |block| block.start).is_ok();
        if is_edge { 2 } else { usize::from(hidden_edges.contains(&line)) }
    };

    let whole = Some((total - first) / size).filter(|stride| stride * size == total - first);
    let mut scored = Vec::new();
    let lengths = [
        (size, 1, 3),
        (size - 1, 1, 2),
        (size, whole.unwrap_or(0), 1),
        (size + 1, 1, 0),
        (size, 2, 0),
        (size, 3, 0),
    ];
    for (elements, stride, likelihood) in lengths {
        let length = elements * stride;
        let from_an_end = edges.iter().filter_map(|edge| edge.checked_sub(length));
        for start in edges.iter().chain(&hidden_edges).copied().chain(from_an_end) {
            let part = Part {
                lines: start..start.saturating_add(length),
                axis: Axis::Lines { stride },
                elements,
            };
            let score = 2 * (evidence(start) + evidence(part.lines.end)) + likelihood;
            let fits = length > 0 && start >= first && part.lines.end <= total;
            if fits && score >= 6 && !scored.iter().any(|(_, known)| *known == part) {
                scored.push((score, part));
            }
        }
    }
    scored.sort_by_key(|(score, part)| (std::cmp::Reverse(*score), part.lines.start));
    let parts: Vec<Part> = scored.into_iter().map(|(_, part)| part).take(MOST_PARTS).collect();

    let mut choices: Vec<Vec<Part>> = parts.iter().map(|part| vec![part.clone()]).collect();
    for one in &parts {
        let follows = |other: &&Part| {
            other.lines.start.checked_sub(one.lines.end).is_some_and(|gap| gap <= 1)
        };
        choices.extend(parts.iter().filter(follows).map(|other| vec![other.clone(), one.clone()]));
    }
    // Grid after grid, as in the layers of a box.
    if size > 1 && whole.is_some_and(|grids| (2..=1000).contains(&grids)) {
        let grid = |start| Part {
            lines: start..start + size,
            axis: Axis::Lines { stride: 1 },
            elements: size,
        };
        choices.push((first..total).step_by(size).map(grid).collect());
    }
    choices
}

/// Sets of rows, each with a word or a letter for each item. One set is empty.
fn row_choices(text: &Text, count: Place, size: usize) -> Vec<Vec<Part>> {
    let below = count.0 + 1..text.lines.len();
    let (mut exact, mut inexact) = (Vec::new(), Vec::new());
    let own_line = count.0..count.0 + 1;
    for stride in 1..=3 {
        if text.width(count.0) - count.1 - 1 == size * stride {
            exact.push(Part {
                lines: own_line.clone(),
                axis: Axis::Words { stride },
                elements: size,
            });
        }
    }
    if let Some((word, length)) = last_word(text, count.0)
        && word > count.1
        && length == size
    {
        exact.extend(letters(text, own_line, size));
    }
    for (lines, width) in runs(below.clone(), |line| Some(text.width(line))) {
        let words = |stride, elements| Part {
            lines: lines.clone(),
            axis: Axis::Words { stride },
            elements,
        };
        match width {
            0 => {}
            _ if width == size => exact.push(words(1, size)),
            _ if width + 1 == size || width == size + 1 => inexact.push(words(1, width)),
            _ if width == 2 * size => inexact.push(words(2, size)),
            _ => {}
        }
    }
    for (lines, length) in runs(below, |line| {
        last_word(text, line).filter(|_| text.width(line) <= 2).map(|word| word.1)
    }) {
        match length {
            _ if size == 1 => {}
            _ if length == size => exact.extend(letters(text, lines, size)),
            _ if length + 1 == size && length > 2 => inexact.extend(letters(text, lines, length)),
            _ => {}
        }
    }
    let mut choices = vec![exact.clone(), Vec::new(), [exact.as_slice(), &inexact].concat()];
    choices.extend(
        exact.iter().take(MOST_PARTS).chain(inexact.iter().take(2)).map(|part| vec![part.clone()]),
    );
    // Lines of as many words as there are items may also be the header or the queries after them.
    if let Some(part) = exact.first().filter(|part| part.lines.len() > 1) {
        let Range { start, end } = part.lines;
        for lines in [start..start + 1, start..end.min(start + size), start..end - 1] {
            choices.push(vec![Part { lines, ..part.clone() }]);
        }
    }
    let mut distinct = Vec::new();
    for choice in choices {
        if !distinct.contains(&choice) {
            distinct.push(choice);
        }
    }
    distinct
}

/// The ways to renumber what may be indices up to the number at `bound`, from the line of `count`
/// on.
fn index_choices(text: &Text, count: Place, bound: Place) -> Vec<Indices> {
    let most = text.number(bound).unwrap_or(0);
    let is_an_index =
        |&place: &Place| text.number(place).is_some_and(|value| (0..=most).contains(&value));
    // A number that stands apart may be an index too, or the count of something else.
    let (mut in_tables, mut apart) = (Vec::new(), Vec::new());
    apart.extend(
        text.places(count.0..count.0 + 1)
            .filter(|place| ![count, bound].contains(place) && is_an_index(place)),
    );
    for block in text.blocks(count.0 + 1) {
        let is_alone = block.len() == 1 && text.width(block.start) == 1;
        for column in
            text.columns(block).into_iter().filter(|column| column.iter().all(is_an_index))
        {
            if is_alone { &mut apart } else { &mut in_tables }.extend(column);
        }
    }
    let first_two: Vec<Place> = in_tables
        .iter()
        .copied()
        .filter(|&(line, word)| word < 2 && text.width(line) <= WIDEST_HEADER)
        .collect();
    let mut sets = vec![in_tables.clone(), first_two, [in_tables, apart].concat()];
    sets.retain(|set| !set.is_empty());
    let mut choices = Vec::new();
    for (rank, set) in sets.iter().enumerate().filter(|(rank, set)| !sets[..*rank].contains(set)) {
        let places: Arc<[Place]> = set.as_slice().into();
        let all = [Renumbering::Contract, Renumbering::Follow, Renumbering::Rank];
        let renumberings = all.into_iter().take(if rank == 0 { 3 } else { 2 });
        choices.extend(renumberings.map(|renumbering| Indices {
            places: places.clone(),
            bound,
            renumbering,
        }));
    }
    choices
}

/// `dimension` with another number of its line going down too: the vertices with the edges of a
/// connected graph, or the second side of a square.
fn partnered(text: &Text, dimension: &Dimension) -> Vec<Dimension> {
    let count = dimension.counts[0];
    let others = text.places(count.0..count.0 + 1).take(3).filter(|&place| place != count);
    let mut found = Vec::new();
    for partner in others.filter(|&place| text.number(place).is_some_and(|value| value > 1)) {
        let both = Dimension { counts: vec![count, partner], ..dimension.clone() };
        let mut indices = index_choices(text, count, partner).into_iter();
        if let Some(indices) = indices.find(|indices| indices.renumbering == Renumbering::Contract)
        {
            found.push(Dimension { indices: Some(indices), ..both.clone() });
        }
        found.push(both);
    }
    found
}

/// The index of a line's last word, and its number of letters.
fn last_word(text: &Text, line: usize) -> Option<(usize, usize)> {
    let word = text.width(line).checked_sub(1)?;
    Some((word, text.word((line, word)).chars().count()))
}

/// The last words of `lines` as a part, if each line has as many words.
fn letters(text: &Text, lines: Range<usize>, elements: usize) -> Option<Part> {
    let width = text.width(lines.start);
    let is_a_table = lines.clone().all(|line| text.width(line) == width);
    is_a_table.then(|| Part { lines, axis: Axis::Letters { word: width - 1 }, elements })
}
