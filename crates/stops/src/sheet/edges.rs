//! A road in each row.

use tercet_io::{Result, message, quoted};
use tercet_table::{Body, Cell, MINUS_SIGNS};

use super::cost::CostReader;
use super::layout::{BACKWARD_ONLY, BOTH_WAYS, Back, FORWARD_ONLY, Roads};
use crate::finish::finish_costs;
use crate::limits::push;
use crate::names::{NameIndex, tidy};
use crate::{Format, ReadOptions, Stops, Trips};

pub(super) fn read(
    mut body: Body,
    columns: &Roads,
    options: &ReadOptions,
) -> Result<(Stops, Trips)> {
    let input = body.table.input().clone();
    let (mut index, mut reader, mut ends) =
        (NameIndex::default(), CostReader::default(), Vec::new());
    let mut has_ids = None;
    while body.advance()? {
        let row = body.row();
        // A row of totals has no ends, or else it sums them up too, and its label stands among ids.
        let has_ids = *has_ids.get_or_insert(columns.from.min(columns.to) > 0 && row.has_value(0));
        let lacks_an_end =
            [columns.from, columns.to].iter().any(|&at| matches!(row.text(at), "" | "-"));
        if (lacks_an_end || (has_ids && row.has_words(0))) && row.is_total() {
            body.end_at_total()?;
            break;
        }
        let mut stop = |column| match body.row().text(column) {
            "" => Err(body
                .table
                .error_at(column, "a road needs a stop at each end, but this cell is empty")),
            name => index.find_or_add(&tidy(name)).map_err(|cause| body.table.error(cause)),
        };
        let (from, to) = (stop(columns.from)?, stop(columns.to)?);
        for (road, cost) in [(from, to), (to, from)].into_iter().zip(ways(&body, columns)?) {
            if let Some(column) = cost.filter(|_| from != to) {
                reader.read(&body, column)?;
                push(&input, &mut ends, road)?;
            }
        }
    }
    let (names, numbers) = index.into_names().merge_ids(&input)?;
    let count = names.iter().len();
    if count == 0 {
        return Err(input.error("there are no roads below the header"));
    }
    names.note_look_alikes(&input);
    let ends_of = |road: usize| [ends[road].0, ends[road].1].map(|stop| numbers[stop as usize]);
    let describe = |road| {
        let [from, to] = ends_of(road).map(|stop| names.get(stop as usize));
        format!("the one from {from} to {to}")
    };
    let unit = reader.unit(&input, &columns.caption);
    let (costs, scale) = finish_costs(&input, reader.costs, count, describe)?;
    let (mut roads, ways) = (Vec::new(), if options.undirected { 2 } else { 1 });
    roads.try_reserve_exact(ways * ends.len()).map_err(|_| input.no_memory())?;
    for ([from, to], cost) in
        (0..ends.len()).map(ends_of).zip(costs).filter(|([from, to], _)| from != to)
    {
        roads.extend(&[(from, to, cost), (to, from, cost)][..ways]);
    }
    let stops = Stops { names: Some(names), unit, ..Stops::new(Format::Edges, count, scale) };
    Ok((stops, Trips::Roads(roads)))
}

/// The column with the cost of the way there, and of the way back, where the row has that way.
fn ways(body: &Body, columns: &Roads) -> Result<[Option<usize>; 2]> {
    let (row, cost) = (body.row(), Some(columns.cost));
    match columns.back {
        Back::Nothing => Ok([cost, None]),
        Back::Cost { column, signs } => {
            let is_open =
                |sign| !row.text(sign).starts_with(MINUS_SIGNS) && !row.text(sign).is_empty();
            Ok([cost.filter(|_| is_open(signs[0])), Some(column).filter(|_| is_open(signs[1]))])
        }
        Back::Oneway(column) => {
            let text = row.text(column).trim_end_matches(".0");
            let cell = Cell::parse(text, tercet_io::DecimalMark::Point);
            let refuse = |cause| {
                let error = body.table.error_at(column, format!("{} {cause}", quoted(text)));
                Err(error
                    .hint(message!("write yes, no, or -1 for a road that runs only backwards")))
            };
            match cell {
                // In OpenStreetMap's shapefiles these are the two directions, and in R true and false.
                _ if matches!(text, "F" | "T") => refuse("could be a direction or a truth value"),
                Cell::Boolean(is_oneway) => Ok([cost, cost.filter(|_| !is_oneway)]),
                Cell::Empty | Cell::Missing => Ok([cost, cost]),
                _ if BOTH_WAYS.has(text) => Ok([cost, cost]),
                _ if FORWARD_ONLY.has(text) => Ok([cost, None]),
                _ if BACKWARD_ONLY.has(text) => Ok([None, cost]),
                _ => refuse("does not tell whether the road is one-way"),
            }
        }
    }
}
