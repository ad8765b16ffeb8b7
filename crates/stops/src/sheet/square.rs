//! The rows of a square table, with its columns matched to them by name.

use std::collections::HashMap;

use tercet_io::{Error, Input, Result, counted, quoted};
use tercet_table::{Body, Number, Origin, Table};

use super::cost::{CostReader, Held, is_nothing};
use super::layout;
use super::position::degrees;
use crate::finish::finish_matrix;
use crate::limits::fits_on_globe;
use crate::matrix::{self, Side};
use crate::names::{NameIndex, fold, tidy, tidy_id};
use crate::{Details, Format, Map, Names, ReadOptions, Stops, Trips};

pub(super) fn read(
    mut body: Body,
    layout: &layout::Square,
    options: &ReadOptions,
) -> Result<(Stops, Trips)> {
    let (input, count) = (body.table.input().clone(), layout.costs.len());
    let mut matcher = Matcher::new(&input, layout.header.as_ref())?;
    let mut square = Square::default();
    // The column of each stop.
    let mut columns = Vec::new();
    let (mut positions, mut details) = (Vec::new(), Details::new(&layout.kept));
    while body.advance()? {
        let row = columns.len();
        let column = match layout.labels {
            Some(labels) => matcher.column_of_row(&body.table, row, [labels, layout.costs[row]])?,
            None => row,
        };
        square.read_row(&body, &layout.costs, column)?;
        columns.push(column);
        positions.extend(layout.degrees.map(|columns| position(&body, columns)));
        details.push(|at| body.row().text(at)).map_err(|cause| body.table.error(cause))?;
    }
    let blank_side = square.blank_side(&input, layout.header.is_some() || count == 1)?;
    let unit = square.reader.unit(&input, &layout.caption);
    let (mut costs, scale) = finish_matrix(&input, square.reader.costs, count)?;
    let mut in_file_order = Vec::new();
    for row in costs.chunks_exact_mut(count) {
        row.clone_into(&mut in_file_order);
        row.iter_mut().zip(&columns).for_each(|(cost, &column)| *cost = in_file_order[column]);
    }
    let is_in_order = columns.iter().enumerate().all(|(row, &column)| row == column);
    matrix::settle_directions(
        &input,
        &mut costs,
        count,
        blank_side.filter(|_| is_in_order),
        options,
    );
    let names = matcher.into_names(layout.labels.is_some());
    let mut stops = Stops { names, unit, details, ..Stops::new(Format::Table, count, scale) };
    // The costs need no positions, so a bad one loses only the map.
    if let Some(stop) = positions.iter().position(Option::is_none) {
        let stop = stops.mention(stop);
        input.note(format_args!(
            "ignored the latitudes and longitudes, as {stop} has none that is valid"
        ));
    } else if layout.degrees.is_some() {
        stops.map =
            Some(Map { positions: positions.into_iter().flatten().collect(), on_globe: true });
    }
    Ok((stops, Trips::Matrix(costs)))
}

/// The row's longitude and latitude.
fn position(body: &Body, columns: [usize; 2]) -> Option<[f64; 2]> {
    let [latitude, longitude] = columns.map(|column| body.row().text(column));
    let position = [degrees(longitude, ['E', 'W'])?, degrees(latitude, ['N', 'S'])?];
    Some(position).filter(fits_on_globe)
}

/// The costs as they are read, and the shape that they make.
#[derive(Default)]
struct Square {
    reader: CostReader,
    /// Whether a cell is not blank, for each [`Side`].
    is_used: [bool; 2],
    /// The first row that ends early, which only a triangle may do.
    short_row: Option<Error>,
    /// What the diagonal holds other than zeros and marks: the first, and whether others differ.
    odd_diagonal: Option<(String, bool)>,
}

impl Square {
    /// Reads the cells in `columns`, of which the one at index `diagonal` is no cost.
    fn read_row(&mut self, body: &Body, columns: &[usize], diagonal: usize) -> Result<()> {
        let (table, count) = (&body.table, columns.len());
        let cells = columns.partition_point(|&column| column < body.row().width);
        if cells < count && table.origin() != Origin::Workbook && self.short_row.is_none() {
            let (cells, rows) = (counted(cells, "column"), counted(count, "row"));
            self.short_row = Some(
                table.error(format!("the table is not square: it has {rows}, but {cells} here")),
            );
        }
        // Spaces cannot show the blank cells before the diagonal of an upper triangle.
        let is_indented =
            table.is_spaced() && !self.is_used[Side::Below as usize] && cells + diagonal == count;
        let indent = if is_indented { diagonal } else { 0 };
        for (index, &column) in columns.iter().enumerate() {
            let column = column.wrapping_sub(indent);
            if index == diagonal {
                self.see_diagonal(body.row().text(column));
            }
            if index == diagonal || index < indent {
                self.reader.costs.push_no_road().map_err(|error| table.error(error))?;
            } else if self.reader.read(body, column)? != Held::Blank {
                let side = if index < diagonal { Side::Below } else { Side::Above };
                self.is_used[side as usize] = true;
            }
        }
        Ok(())
    }

    fn see_diagonal(&mut self, text: &str) {
        if !is_nothing(text) {
            let (first, varies) = self.odd_diagonal.get_or_insert_with(|| (text.to_owned(), false));
            *varies |= Number::parse_any(first) != Number::parse_any(text);
        }
    }

    /// The side of the diagonal that is all blank, if just one is.
    fn blank_side(&mut self, input: &Input, is_size_known: bool) -> Result<Option<Side>> {
        let side =
            [Side::Below, Side::Above].into_iter().find(|&side| !self.is_used[side as usize]);
        if let (None, Some(error)) = (side, self.short_row.take()) {
            return Err(error);
        }
        match &self.odd_diagonal {
            // Without its diagonal, a triangle of n stops looks like one of n - 1 with it.
            Some(_) if side.is_some() && !is_size_known => {
                let error =
                    input.error("it is not clear whether this triangle includes its diagonal");
                return Err(error.hint("write 0 on the diagonal, or name the rows and columns"));
            }
            Some((_, true)) => input.note("ignored the diagonal, though it is not zero"),
            _ => {}
        }
        Ok(side)
    }
}

/// Tells which column belongs to the stop that a row names.
struct Matcher {
    columns: NameIndex,
    /// By folded name; `None` where several fold alike.
    folded_columns: HashMap<String, Option<usize>>,
    rows: NameIndex,
    is_taken: Vec<bool>,
    /// Whether the rows have the columns' names, as the first row shows.
    by_name: bool,
    first_row: Option<Error>,
}

impl Matcher {
    fn new(input: &Input, header: Option<&(u64, Vec<String>)>) -> Result<Self> {
        let (mut columns, mut folded_columns) = (NameIndex::default(), HashMap::new());
        let (line, names) = header.map_or((0, &[][..]), |(line, names)| (*line, names));
        for (column, name) in names.iter().enumerate() {
            add_new(&mut columns, name, column, "column")
                .map_err(|cause| input.error(cause).at_line(line))?;
            folded_columns
                .entry(fold(&tidy_id(name)))
                .and_modify(|known| *known = None)
                .or_insert(Some(column));
        }
        let is_taken = vec![false; names.len()];
        Ok(Self {
            columns,
            folded_columns,
            rows: NameIndex::default(),
            is_taken,
            by_name: false,
            first_row: None,
        })
    }

    /// `cells` are where the row has its name, and its diagonal if it is in the columns' order.
    fn column_of_row(&mut self, table: &Table, row: usize, cells: [usize; 2]) -> Result<usize> {
        let [name, diagonal] = cells.map(|column| table.row().text(column));
        add_new(&mut self.rows, name, row, "row")
            .map_err(|cause| table.error_at(cells[0], cause))?;
        let loosely = || self.folded_columns.get(&fold(&tidy_id(name))).copied().flatten();
        let column = self.columns.find(&tidy(name)).map(|column| column as usize).or_else(loosely);
        let unmatched = || {
            let error = table
                .error_at(cells[0], format!("the row {} has no column of its name", quoted(name)));
            match self.columns.names().similar(name).first() {
                Some(similar) => error.hint(format!("is it the column {}?", quoted(similar))),
                None => error.hint("give the rows and the columns the same names"),
            }
        };
        if row == 0 {
            (self.by_name, self.first_row) = (column.is_some(), Some(unmatched()));
        }
        match column {
            Some(column) if self.by_name && !self.is_taken[column] => {
                self.is_taken[column] = true;
                Ok(column)
            }
            None if self.is_taken.is_empty() => Ok(row),
            None if !self.by_name && is_nothing(diagonal) => {
                table.input().note("the rows and columns have different names, and are taken to be in the same order");
                Ok(row)
            }
            Some(_) if !self.by_name => Err(self.first_row.clone().unwrap_or_else(unmatched)),
            _ => Err(unmatched()),
        }
    }

    /// The numbers 0, 1, 2… that pandas writes are no names.
    fn into_names(self, has_labels: bool) -> Option<Names> {
        let names = if has_labels { self.rows } else { self.columns }.into_names().with_plain_ids();
        let are_indexes = names.iter().enumerate().all(|(index, name)| name == index.to_string());
        (!are_indexes).then_some(names)
    }
}

fn add_new(
    index: &mut NameIndex,
    name: &str,
    position: usize,
    noun: &str,
) -> std::result::Result<(), String> {
    if name.is_empty() {
        return Err(format!("{noun} {} of the costs has no name", position + 1));
    } else if index.find_or_add(&tidy(name))? as usize != position {
        return Err(format!("two {noun}s are called {}", quoted(name)));
    }
    Ok(())
}
