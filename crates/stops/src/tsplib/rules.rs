//! The rules of VRPLIB, and the order of TSPLIB's SOP.

use tercet_io::{DecimalMark, Input, Lines, Result, grouped, message, quoted, split_words};
use tercet_plan::MAX_VEHICLES;
use tercet_table::Number;

use super::text::Text;
use crate::limits::push;
use crate::written::{End, Notation, Time, WrittenRules, WrittenStop};

/// Entries that only describe a file.
const REMARKS: [&str; 6] =
    ["BEST_KNOWN", "OPTIMUM", "OPTIMAL_VALUE", "AUTHOR", "SOURCE", "LOCATION"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    /// Without a `TYPE`, a `CAPACITY` makes a fleet.
    #[default]
    Unknown,
    Tour,
    Fleet,
    OpenFleet,
    Ordered,
}

/// For each node, its line and its numbers.
type Section = Vec<(u64, [Number; 2])>;

/// What has been read so far.
#[derive(Default)]
pub(super) struct Rules {
    kind: Kind,
    vehicles: Option<usize>,
    capacity: Option<Number>,
    service: Option<Number>,
    depot: Option<usize>,
    demands: Section,
    windows: Section,
    services: Section,
    /// Whether a section has a node 0, as some programs write it.
    counts_from_zero: bool,
    /// Each stop with one that must come before it.
    order: Vec<(usize, usize)>,
}

impl Rules {
    /// Where the weights of an SOP put their order.
    pub fn order(&mut self) -> Option<&mut Vec<(usize, usize)>> {
        (self.kind == Kind::Ordered).then_some(&mut self.order)
    }

    pub fn read_entry(&mut self, keyword: &str, word: &str, lines: &Lines) -> Result<()> {
        match keyword {
            "TYPE" => {
                self.kind = match word {
                    "TSP" | "ATSP" | "STSP" | "TSPTW" | "ATSPTW" => Kind::Tour,
                    "VRP" | "CVRP" | "ACVRP" | "VRPTW" | "CVRPTW" => Kind::Fleet,
                    "OVRP" => Kind::OpenFleet,
                    "SOP" => Kind::Ordered,
                    _ => {
                        let cause = format!("a file of TYPE {} is not supported", quoted(word));
                        let hint = "give a CVRP, VRPTW, OVRP, SOP, TSP or TSPTW file";
                        return Err(lines.error(cause).hint(hint));
                    }
                }
            }
            "CAPACITY" => self.capacity = Some(amount(word, lines)?),
            "SERVICE_TIME" => self.service = Some(amount(word, lines)?),
            "VEHICLES" => {
                let count = word.parse().ok().filter(|count| (1..=MAX_VEHICLES).contains(count));
                self.vehicles = Some(count.ok_or_else(|| {
                    let (limit, word) = (grouped(MAX_VEHICLES), quoted(word));
                    lines.error(format!("VEHICLES must be from 1 to {limit}, but is {word}"))
                })?);
            }
            _ if REMARKS.contains(&keyword) => {}
            _ => return Err(unsupported(keyword, lines)),
        }
        Ok(())
    }

    /// Leaves `text` on the line after the section, and tells whether it was there before.
    pub fn read_section(&mut self, keyword: &str, text: &mut Text, count: usize) -> Result<bool> {
        let (section, width) = match keyword {
            "DEMAND_SECTION" => (&mut self.demands, 1),
            "SERVICE_TIME_SECTION" => (&mut self.services, 1),
            "TIME_WINDOW_SECTION" => (&mut self.windows, 2),
            "DEPOT_SECTION" => return self.read_depot(text).map(|()| false),
            _ => return Err(unsupported(keyword, &text.lines)),
        };
        let mut nodes = Vec::new();
        while text.advance_in_section()? {
            let (lines, words) =
                (&text.lines, Vec::from_iter(split_words(text.lines.text()).take(4)));
            let node = words.first().and_then(|word| word.parse::<usize>().ok());
            let Some(node) = node.filter(|_| words.len() == 1 + width) else {
                let numbers = if width == 1 { "one number" } else { "two numbers" };
                return Err(lines.error(format!("expected a node and {numbers} in {keyword}")));
            };
            let numbers = [amount(words[1], lines)?, amount(words[width], lines)?];
            push(lines.input(), &mut nodes, (node, lines.number(), numbers))?;
        }
        let (first, values) = text.in_order(nodes, count)?;
        self.counts_from_zero |= first == 0;
        Ok(!std::mem::replace(section, values).is_empty())
    }

    fn read_depot(&mut self, text: &mut Text) -> Result<()> {
        while text.advance_in_section()? {
            for word in split_words(text.lines.text()).filter(|&word| word != "-1") {
                let node = word.parse().map_err(|_| {
                    text.lines.error(format!("{} is not the number of a node", quoted(word)))
                })?;
                if self.depot.replace(node).is_some() {
                    let error = text.lines.error("DEPOT_SECTION can have only one depot");
                    let hint =
                        message!("for several, give a sheet of stops, and {vehicles} a file");
                    return Err(error.hint(hint));
                }
            }
        }
        Ok(())
    }

    /// The depot, and the rules of `count` stops.
    pub fn finish(self, input: &Input, count: usize) -> Result<(usize, WrittenRules)> {
        let first = usize::from(!self.counts_from_zero);
        let depot = self.depot.map_or(0, |node| node.saturating_sub(first));
        if depot >= count {
            return Err(input.error(format!("the depot {} is none of the nodes", depot + first)));
        } else if self.service.is_some() && !self.services.is_empty() {
            let error = input.error("there is a SERVICE_TIME, and also a SERVICE_TIME_SECTION");
            return Err(error.hint("keep one of them"));
        }
        let time = |value| Time { value, notation: Notation::Bare };
        let stop = |stop: usize| {
            let (window, demand) = (self.windows.get(stop), self.demands.get(stop));
            let service = self.services.get(stop).map(|service| service.1[0]);
            WrittenStop {
                line: window.or(demand).map_or(0, |found| found.0),
                open: window.map(|window| time(window.1[0])),
                close: window.map(|window| time(window.1[1])),
                service: service.or(self.service.filter(|_| stop != depot)).map(time),
                demand: demand.map(|demand| demand.1[0]),
                ..WrittenStop::default()
            }
        };
        let mut stops: Vec<WrittenStop> = (0..count).map(stop).collect();
        // The last node ends the path, so it follows all others anyway.
        for (stop, other) in self.order.into_iter().filter(|pair| pair.0 + 1 < count) {
            push(input, &mut stops[stop].after, other)?;
        }
        let (is_fleet, end) = match self.kind {
            Kind::Unknown => (self.capacity.is_some(), End::AtStart),
            Kind::Tour => (false, End::AtStart),
            Kind::Fleet => (true, End::AtStart),
            Kind::OpenFleet => (true, End::Anywhere),
            Kind::Ordered => (false, End::At(count - 1)),
        };
        let vehicles = self.vehicles.or(is_fleet.then(|| (count - 1).clamp(1, MAX_VEHICLES)));
        let capacity = self.capacity;
        Ok((depot, WrittenRules { stops, vehicles, capacity, end, ..WrittenRules::default() }))
    }
}

fn amount(word: &str, lines: &Lines) -> Result<Number> {
    let number = Number::parse(word, DecimalMark::Point);
    let number = number.filter(|number| !number.is_negative() && !word.contains(','));
    number.ok_or_else(|| lines.error(format!("{} is not a number from 0 up", quoted(word))))
}

fn unsupported(keyword: &str, lines: &Lines) -> tercet_io::Error {
    let error = lines.error(format!("{keyword} is a rule that a plan cannot keep"));
    error.hint("remove it to solve the problem without it")
}
