//! From the flags and the input to what the engine takes.

use tercet_io::text::trim;
use tercet_io::words::{counted, quoted};
use tercet_io::{Error, Input};
use tercet_route::{Costs, End, Options, Start};
use tercet_stops::{Format, Names, Stops, Trips};

use super::Args;

/// The options but for the time limit, which must be set last.
pub fn options(args: &Args, input: &Input, stops: &Stops) -> Result<Options, Error> {
    let finder = Finder { input, stops };
    let is_tsplib = stops.format == Format::Tsplib;
    let start = match &args.start {
        Some(name) => Start::At(finder.find("--start", name)?),
        None if args.any_start => Start::Anywhere,
        None => Start::At(stops.start),
    };
    let end = match &args.end {
        Some(name) => End::At(finder.find("--end", name)?),
        None if args.round_trip || (is_tsplib && !args.open) => End::RoundTrip,
        None => End::Anywhere,
    };
    let options = Options::default().start(start).end(end).revisit(allows_revisits(args, stops));
    let options = options.seed(args.seed).threads(args.common.threads);
    if args.visit.is_empty() {
        return Ok(options);
    }
    let lists: Result<Vec<_>, _> = args.visit.iter().map(|list| finder.find_all(list)).collect();
    Ok(options.visit(lists?.concat()))
}

pub fn allows_revisits(args: &Args, stops: &Stops) -> bool {
    args.revisit || !(args.no_revisit || stops.format == Format::Tsplib)
}

pub fn costs(stops: &Stops, trips: Trips) -> Result<Costs, tercet_route::Error> {
    match trips {
        Trips::Matrix(matrix) => Costs::matrix(stops.count, matrix),
        Trips::Roads(roads) => {
            let roads =
                roads.into_iter().map(|(from, to, cost)| (from as usize, to as usize, cost));
            Costs::roads(stops.count, roads)
        }
        Trips::Points(points, metric) => Costs::points(points, metric),
    }
}

/// Finds the stops that flags name.
struct Finder<'a> {
    input: &'a Input,
    stops: &'a Stops,
}

impl Finder<'_> {
    fn find(&self, flag: &str, name: &str) -> Result<usize, Error> {
        let unknown = || self.input.error(format!("{flag}: there is no stop {}", quoted(name)));
        let Some(names) = &self.stops.names else {
            let index = trim(name).parse().ok().filter(|&index| index < self.stops.count);
            let last = self.stops.count - 1;
            let hint = format!("the stops have no names, and count from 0 to {last}");
            return index.ok_or_else(|| unknown().hint(hint));
        };
        match names.find(name)[..] {
            [stop] => Ok(stop),
            [] => Err(unknown().hint(suggestion(names, name))),
            ref several => {
                let cause = format!(
                    "{flag}: {} are called {}",
                    counted(several.len(), "stop"),
                    quoted(name)
                );
                Err(self.input.error(cause).hint("give each its own name in the file"))
            }
        }
    }

    /// The stops of a list with commas or line breaks. A name may itself hold commas, so the
    /// longest run of pieces that is a name is taken.
    fn find_all(&self, list: &str) -> Result<Vec<usize>, Error> {
        let names = self.stops.names.as_ref();
        let commas =
            names.and_then(|names| names.iter().map(|name| name.matches(',').count()).max());
        let mut found = Vec::new();
        for line in list.lines() {
            let pieces: Vec<&str> = line.split(',').collect();
            let mut rest = &pieces[..];
            while let [first, ..] = rest {
                let is_name = |&length: &usize| {
                    names.is_some_and(|names| !names.find(&rest[..length].join(",")).is_empty())
                };
                let longest = rest.len().min(commas.unwrap_or(0) + 1);
                let length = (2..=longest).rev().find(is_name).unwrap_or(1);
                if length > 1 || !trim(first).is_empty() {
                    found.push(self.find("--visit", &rest[..length].join(","))?);
                }
                rest = &rest[length..];
            }
        }
        if found.is_empty() {
            return Err(self.input.error("--visit names no stop"));
        }
        Ok(found)
    }
}

fn suggestion(names: &Names, name: &str) -> String {
    const SHOWN: usize = 6;
    let similar: Vec<String> = names.similar(name).into_iter().map(quoted).collect();
    if !similar.is_empty() {
        return format!("did you mean {}?", similar.join(" or "));
    }
    let first: Vec<String> = names.iter().take(SHOWN).map(quoted).collect();
    let more = if names.iter().len() > SHOWN { ", …" } else { "" };
    format!("give one of the names {}{more}", first.join(", "))
}
