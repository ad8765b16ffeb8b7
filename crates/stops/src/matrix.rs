//! Square tables of any format: triangles, two-way roads, and NumPy arrays.

use tercet_io::npy::Array;
use tercet_io::samples::Scalar;
use tercet_io::{Input, Result, message};

use crate::finish::finish_array;
use crate::limits::check_table_size;
use crate::{ArrayCosts, Format, NO_ROAD, ReadOptions, Stops, Trips, points};

/// A side of the diagonal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Below,
    Above,
}

/// Makes roads two-way if the user says so, or if one side is full and the other is `blank`.
pub(super) fn settle_directions(
    input: &Input,
    costs: &mut [u64],
    count: usize,
    blank: Option<Side>,
    options: &ReadOptions,
) {
    let is_all = |side: Side, test: fn(u64) -> bool| {
        pairs(count).all(|pair| test(costs[pair[side as usize]]))
    };
    let side_of = |test| {
        let sides = [Side::Below, Side::Above].map(|side| is_all(side, test));
        (sides[0] != sides[1]).then_some(usize::from(sides[1]))
    };
    let (roadless, zeros) =
        (side_of(|cost| cost == NO_ROAD), side_of(|cost| cost == 0).filter(|_| count > 2));
    let is_triangle = blank.is_some() && side_of(|cost| cost != NO_ROAD).is_some();
    if options.undirected || is_triangle {
        if let (Some(side), false) = (zeros, is_triangle) {
            pairs(count).for_each(|pair| costs[pair[side]] = NO_ROAD);
        }
        make_two_way(costs, count);
    } else if roadless.is_some() {
        input.note(message!("one side of the diagonal has no roads; if each road runs both ways, give {undirected=true}"));
    } else if zeros.is_some() {
        input.note(message!("one side of the diagonal is all 0, which are free trips; if the other side holds both ways, give {undirected=true}"));
    }
    if zeros.is_none() && are_mostly_free(costs, count) {
        input.note("most costs are 0, which is a free trip; where there is no road, write inf");
    }
}

/// Whether most cells of a table are 0, its diagonal among them, though not all: a sign that 0
/// stands for no road.
pub fn are_mostly_free(costs: &[u64], count: usize) -> bool {
    let free_on_diagonal = costs.iter().step_by(count + 1).filter(|&&cost| cost == 0).count();
    let free = costs.iter().filter(|&&cost| cost == 0).count() - free_on_diagonal + count;
    count > 2 && costs.len() / 2 < free && free < costs.len()
}

/// Gives both ways between two stops the cost of the cheaper.
pub(super) fn make_two_way(costs: &mut [u64], count: usize) {
    for [below, above] in pairs(count) {
        let cost = costs[below].min(costs[above]);
        (costs[below], costs[above]) = (cost, cost);
    }
}

/// The positions of the two ways between each two stops, one for each [`Side`].
fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |row| {
        (0..row).map(move |column| [row * count + column, column * count + row])
    })
}

/// Reads an `.npy` file.
pub(super) fn read_array(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let array = Array::open(input)?;
    if points::holds_points(&array, options) {
        return points::read_array(input, &array, options);
    }
    let count = match *array.shape() {
        [rows, columns] if rows == columns && rows > 0 => {
            check_table_size(rows, |cause| input.error(cause))?
        }
        ref shape => {
            let error = input.error(format!("the array is not square: its shape is {shape:?}"));
            return Err(
                error.hint("save a row and a column for each stop, or its x and y in a row")
            );
        }
    };
    let mut costs = ArrayCosts::new(count).map_err(|error| input.error(error))?;
    array.for_each_row(|from, row| {
        // A stop is no way from itself, so other numbers there speak for two or three points.
        let is_odd = |own: Scalar| own.to_f64().is_normal();
        if (2..=3).contains(&count)
            && options.format.is_none()
            && row.scalars().nth(from as usize).is_some_and(is_odd)
        {
            input.note(message!(
                "read a square table of costs; if its rows are coordinates, give {format=points}"
            ));
        }
        let pushed = costs.push_row(row, |to| to as u64 != from);
        pushed.map_err(|(to, error)| input.error(format!("{error}, at [{from}, {to}]")))
    })?;
    let (mut matrix, scale) = finish_array(input, costs, count)?;
    settle_directions(input, &mut matrix, count, None, options);
    Ok((Stops::new(Format::Table, count, scale), Trips::Matrix(matrix)))
}
