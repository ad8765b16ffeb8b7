//! A vehicle in each row.

use tercet_io::{Result, quoted};
use tercet_plan::MAX_VEHICLES;
use tercet_table::{Body, Number, Sample};

use super::amounts::{AmountReader, is_absent, is_filler};
use super::layout::decide_fleet;
use super::rules::line_kind;
use crate::Stops;
use crate::limits::past_the_limit;
use crate::lookup::Finder;
use crate::names::tidy;
use crate::written::{End, WrittenFleet, WrittenVehicle};

/// As the end of a vehicle: it need not return.
const ANYWHERE: &str = "anywhere";

pub(super) fn read(sample: &Sample, stops: &Stops) -> Result<WrittenFleet> {
    let (layout, columns) = decide_fleet(sample)?;
    let mut body = Body::new(&sample.table, layout)?;
    let (finder, mut amounts, mut vehicles) =
        (Finder::new(stops), AmountReader::default(), Vec::new());
    while body.advance()? {
        let text = |column: Option<usize>| column.map_or("", |at| body.row().text(at));
        if body.row().is_total() && !vehicles.is_empty() {
            body.end_at_total()?;
            break;
        } else if is_filler(&body, columns.name) {
            continue;
        }
        let stop = |column: Option<usize>, subject: &str| match (column, text(column)) {
            (Some(at), name) if !is_absent(name) || finder.by_name(name).is_some() => finder
                .find(name, subject)
                .map(Some)
                .map_err(|(cause, hint)| body.table.error_at(at, cause).hint(hint)),
            _ => Ok(None),
        };
        let [open, close] = amounts.window(&body, columns.shift.each_ref().map(Option::as_ref))?;
        let capacity = columns.capacity.as_ref().map(|column| amounts.load(&body, column));
        let vehicle = WrittenVehicle {
            line: body.row().line,
            name: Some(tidy(text(columns.name)).into_owned()).filter(|name| !name.is_empty()),
            capacity: capacity.transpose()?.flatten(),
            open,
            close,
            start: stop(columns.start, "start")?,
            end: match text(columns.end).eq_ignore_ascii_case(ANYWHERE) {
                true => Some(End::Anywhere),
                false => stop(columns.end, "end")?.map(End::At),
            },
        };
        let count = count_in(&body, columns.count)?;
        if count > MAX_VEHICLES - vehicles.len() {
            return Err(body.table.error(past_the_limit(MAX_VEHICLES, "vehicles")));
        }
        for number in 1..=count {
            let numbered = vehicle.name.iter().find(|_| count > 1).map(|n| format!("{n} {number}"));
            let name = numbered.or_else(|| vehicle.name.clone());
            vehicles.push(WrittenVehicle { name, ..vehicle.clone() });
        }
    }
    if vehicles.is_empty() {
        return Err(sample.input().error("there are no vehicles below the header"));
    }
    let lines = line_kind(sample.table.origin());
    Ok(WrittenFleet { vehicles, load_unit: amounts.load_unit, lines })
}

/// How many vehicles the row stands for.
fn count_in(body: &Body, column: Option<usize>) -> Result<usize> {
    let Some(at) = column.filter(|&at| !is_absent(body.row().text(at))) else { return Ok(1) };
    let text = body.row().text(at);
    let count = Number::parse_any(text).and_then(Number::to_whole);
    count.ok_or_else(|| body.table.error_at(at, format!("{} is not a count", quoted(text))))
}
