//! The answer on standard output.

use std::io::{self, Write};

use tercet_draw::route::{Report, Wording};
use tercet_stops::Format;

use super::Args;
use crate::console;
use crate::failure::Failure;

pub fn answer(args: &Args, report: &Report<'_>) -> Result<(), Failure> {
    let Report { stops, route, .. } = report;
    if args.explain && args.common.json {
        console::remark(&report.explanation());
    } else if args.explain {
        console::print_line(report.explanation())?;
    }
    if args.common.json {
        return console::print_with(|out| write_json(out, report));
    } else if stops.format != Format::Puzzle {
        return console::print_with(|out| out.write_all(report.itinerary().as_bytes()));
    }
    if !route.is_optimal() {
        let verdict = Wording::new(stops).verdict(route.cost(), route.lower_bound());
        console::note(&format!("this answer is {verdict}"));
    }
    console::print_line(route.cost())
}

/// Written by hand, because a cost may have more digits than a float.
fn write_json(out: &mut dyn Write, Report { stops, route, .. }: &Report<'_>) -> io::Result<()> {
    let [cost, bound] = [route.cost(), route.lower_bound()].map(|cost| stops.scale.to_text(cost));
    write!(out, r#"{{"cost":{cost},"lower_bound":{bound},"optimal":{}"#, route.is_optimal())?;
    for (key, list) in [("order", route.order()), ("walk", route.walk())] {
        write!(out, r#","{key}":"#)?;
        serde_json::to_writer(&mut *out, list)?;
    }
    if let Some(names) = &stops.names {
        write!(out, r#","names":"#)?;
        tercet_stops::write_json_names(out, names)?;
    }
    writeln!(out, "}}")
}
