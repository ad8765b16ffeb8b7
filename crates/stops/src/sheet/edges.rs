//! A road in each row.

use std::borrow::Cow;

use tercet_io::Result;
use tercet_table::Table;

use super::cost::CostReader;
use super::rows::Rows;
use crate::finish::finish_costs;
use crate::limits::push;
use crate::names::{NameIndex, tidy_id};
use crate::{Format, ReadOptions, Stops, Trips};

pub(super) struct Columns {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) cost: usize,
    /// The heading of the cost, which may name its unit.
    pub(super) heading: String,
    pub(super) width: usize,
}

pub(super) fn read(
    mut rows: Rows,
    columns: Columns,
    options: &ReadOptions,
) -> Result<(Stops, Trips)> {
    let input = rows.table.input().clone();
    let (mut index, mut reader, mut ends) =
        (NameIndex::default(), CostReader::default(), Vec::new());
    rows.read_list(columns.width, |table| {
        let (from, to) = (stop_in(table, columns.from)?, stop_in(table, columns.to)?);
        if table.width() <= columns.cost && !table.omits_empty_cells() {
            return Err(table.error("this row ends before its cost"));
        }
        if from.ends_with(':') || (to == "-" && table.is_total()) {
            return Err(table.error("this row is a total or a remark, but more roads follow it"));
        }
        // The cost comes first, so that a footer adds no stops.
        let cost = (from != to).then(|| reader.read(table, columns.cost)).transpose()?;
        let mut number = |name: &str| index.find_or_add(name).map_err(|cause| table.error(cause));
        let road = (number(&from)?, number(&to)?);
        cost.map_or(Ok(()), |_| push(&input, &mut ends, road))
    })?;
    let names = index.into_names();
    let count = names.iter().len();
    if count == 0 {
        return Err(input.error("there are no roads below the header"));
    }
    names.note_look_alikes(&input);
    let unit = reader.unit(&rows.table, &columns.heading);
    let describe = |road: usize| {
        let [from, to] = [ends[road].0, ends[road].1].map(|stop| names.get(stop as usize));
        format!("the one from {from} to {to}")
    };
    let (costs, scale) = finish_costs(&input, reader.costs, count, describe)?;
    let mut roads = Vec::new();
    let ways = if options.undirected { 2 } else { 1 };
    roads.try_reserve_exact(ways * ends.len()).map_err(|_| input.no_memory())?;
    for (&(from, to), cost) in ends.iter().zip(costs) {
        roads.extend(&[(from, to, cost), (to, from, cost)][..ways]);
    }
    let stops = Stops { names: Some(names), unit, ..Stops::new(Format::Edges, count, scale) };
    Ok((stops, Trips::Roads(roads)))
}

fn stop_in(table: &Table, column: usize) -> Result<Cow<'_, str>> {
    match table.text(column) {
        "" => {
            Err(table.error_at(column, "a road needs a stop at each end, but this cell is empty"))
        }
        name => Ok(tidy_id(name)),
    }
}
