//! JSON objects as records. What is nested gets a heading like `location.lat` or `position.0`.

use tercet_io::{Input, Result, message, quoted};

use super::collect::{Collector, Records};
use crate::Role;
use crate::json::{Json, Object};
use crate::limits::MAX_RECORDS;

/// What lies deeper stays one cell, as written.
const MAX_DEPTH: usize = 8;

pub(crate) fn read(input: &Input, list: &[Json<'_>]) -> Result<Records> {
    let mut collector = Collector::new(input);
    for &record in list {
        if !record.is_object() {
            return Err(record.error("expected an object, as the other records are"));
        }
        add_fields(&mut collector, record)?;
        collector.end_row()?;
    }
    collector.finish()
}

pub(super) fn add_fields(collector: &mut Collector<'_>, record: Json<'_>) -> Result<()> {
    record.object()?.0.iter().try_for_each(|(name, value)| add(collector, name, *value, 1))
}

fn add(collector: &mut Collector<'_>, heading: &str, value: Json<'_>, depth: usize) -> Result<()> {
    // Whether two numbers in brackets start with the latitude is for the user to say.
    let is_position = |parts: &[Json<'_>]| {
        parts.len() > 1 && parts.iter().all(|part| part.to_plain().parse::<f64>().is_ok())
    };
    let parts = match value.short_array() {
        // A plan's list of stops is one cell.
        _ if value.is_array() && heading.eq_ignore_ascii_case(Role::After.name()) => {
            let stops = value.elements(MAX_RECORDS, "stops")?.into_iter().map(Json::to_plain);
            return collector.set(heading, &stops.collect::<Vec<_>>().join(";"));
        }
        _ if value.is_object() && depth < MAX_DEPTH && heading.len() < 200 => value.object()?.0,
        Some(parts) if is_position(&parts) => (0..).map(|at| at.to_string()).zip(parts).collect(),
        _ => return collector.set(heading, &value.to_plain()),
    };
    for (name, part) in parts {
        add(collector, &format!("{heading}.{name}"), part, depth + 1)?;
    }
    Ok(())
}

/// The one array of objects in `root` or, if there is none, in the objects that it holds.
pub(crate) fn find_list<'a>(input: &Input, root: &Object<'a>) -> Result<Option<Vec<Json<'a>>>> {
    let mut fields = root.0.clone();
    if !fields.iter().any(|(_, value)| value.is_list_of_objects()) {
        for (outer, value) in &root.0 {
            let lists = value.object()?.0.into_iter().filter(|field| field.1.is_list_of_objects());
            let outer = &outer[..outer.floor_char_boundary(40)];
            fields.extend(lists.take(2).map(|(name, list)| (format!("{outer}.{name}"), list)));
        }
    }
    let names = |fields: &[(String, Json<'_>)]| {
        let names: Vec<String> = fields.iter().take(8).map(|(name, _)| quoted(name)).collect();
        names.join(", ")
    };
    let (lists, others): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|(_, value)| value.is_list_of_objects());
    let chosen = input.text_options().sheet.as_ref();
    let (name, list) = match lists.iter().find(|(name, _)| Some(name) == chosen) {
        Some(list) => list,
        None if lists.is_empty() => return Ok(None),
        None if lists.len() == 1 && chosen.is_none() => &lists[0],
        None => {
            let error = input.error(format!("the JSON has the lists {}", names(&lists)));
            return Err(error.hint(message!("name the one to read with {sheet}")));
        }
    };
    let others: Vec<_> =
        others.into_iter().filter(|(other, _)| name.split('.').next() != Some(other)).collect();
    if !others.is_empty() {
        input.note(format_args!("read the list {}, and ignored {}", quoted(name), names(&others)));
    }
    list.elements(MAX_RECORDS, "records").map(Some)
}
