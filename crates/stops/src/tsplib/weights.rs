//! `EDGE_WEIGHT_SECTION`: a matrix or one triangle of it, with line breaks anywhere.

use tercet_io::{DecimalMark, Result, counted, grouped, quoted, split_words};
use tercet_table::Cell;

use super::text::Text;
use crate::finish::finish_costs;
use crate::limits::{empty_matrix, push};
use crate::{CostList, Scale};

/// Which cells of the matrix are listed, row by row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Full,
    Upper { diagonal: bool },
    Lower { diagonal: bool },
}

/// One triangle of a symmetric matrix by columns is the other triangle by rows.
pub(super) const SHAPES: [(&str, Shape); 9] = [
    ("FULL_MATRIX", Shape::Full),
    ("UPPER_ROW", Shape::Upper { diagonal: false }),
    ("LOWER_ROW", Shape::Lower { diagonal: false }),
    ("UPPER_DIAG_ROW", Shape::Upper { diagonal: true }),
    ("LOWER_DIAG_ROW", Shape::Lower { diagonal: true }),
    ("UPPER_COL", Shape::Lower { diagonal: false }),
    ("LOWER_COL", Shape::Upper { diagonal: false }),
    ("UPPER_DIAG_COL", Shape::Lower { diagonal: true }),
    ("LOWER_DIAG_COL", Shape::Upper { diagonal: true }),
];

impl Shape {
    fn columns(self, row: usize, count: usize) -> std::ops::Range<usize> {
        match self {
            Self::Full => 0..count,
            Self::Upper { diagonal } => row + usize::from(!diagonal)..count,
            Self::Lower { diagonal } => 0..row + usize::from(diagonal),
        }
    }

    fn cells(self, count: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..count).flat_map(move |row| self.columns(row, count).map(move |column| (row, column)))
    }
}

/// The whole matrix of `count` nodes. In an SOP, -1 says that the row's node follows the column's,
/// and the two go to `order`.
pub(super) fn read(
    text: &mut Text,
    count: usize,
    shape: Shape,
    mut order: Option<&mut Vec<(usize, usize)>>,
) -> Result<(Vec<u64>, Scale)> {
    let expected: usize = (0..count).map(|row| shape.columns(row, count).len()).sum();
    let needs =
        || format!("the {} that this DIMENSION and EDGE_WEIGHT_FORMAT take", grouped(expected));
    let (mut cells, mut costs, mut found) = (shape.cells(count), CostList::default(), 0);
    let mut may_be_count = order.is_some();
    while text.advance_in_section()? {
        for (index, word) in split_words(text.lines.text()).enumerate() {
            // An SOP may repeat its dimension here.
            if std::mem::take(&mut may_be_count) && word.parse() == Ok(count) {
                continue;
            }
            let error = |cause: String| text.lines.error(cause).at_column(index + 1);
            let (from, to) =
                cells.next().ok_or_else(|| error(format!("more weights than {}", needs())))?;
            let pushed = match word.parse() {
                _ if from == to => costs.push_no_road(),
                _ if let (Some(order), "-1") = (&mut order, word) => {
                    push(text.lines.input(), order, (from, to))?;
                    costs.push_no_road()
                }
                Ok(whole) => costs.push_whole(whole),
                Err(_) => match Cell::parse(word, DecimalMark::Point) {
                    Cell::Number(cost) if !word.contains(',') => costs.push(cost),
                    Cell::Infinite { negative: false } => costs.push_no_road(),
                    _ => return Err(error(format!("{} is not a weight", quoted(word)))),
                },
            };
            pushed.map_err(|fault| error(fault.to_string()))?;
            found += 1;
        }
    }
    if found < expected {
        let found = counted(found, "weight");
        return Err(text
            .lines
            .error(format!("the section ends after {found}, short of {}", needs())));
    }
    let input = text.lines.input();
    let (costs, scale) =
        finish_costs(input, costs, count, |index| format!("weight {}", index + 1))?;
    if shape == Shape::Full {
        return Ok((costs, scale));
    }
    let mut matrix = empty_matrix(input, count)?;
    for ((from, to), cost) in shape.cells(count).zip(costs) {
        (matrix[from * count + to], matrix[to * count + from]) = (cost, cost);
    }
    Ok((matrix, scale))
}
