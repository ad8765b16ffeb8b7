//! TSPLIB (Reinelt 1991), and VRPLIB, of which a route takes the distances alone.

mod kinds;
mod nodes;
mod rules;
mod text;
mod weights;

use tercet_io::{Input, Lines, Part, Result, grouped, message, quoted, split_words, trim};

use self::kinds::{WEIGHT_TYPES, WeightType, rounded};
use self::rules::Rules;
use self::text::{Text, entry};
use crate::limits::{MAX_STOPS, check_table_size};
use crate::{Format, Map, Metric, Purpose, ReadOptions, Scale, Stops, Trips, Unit};

/// Whether one of the first lines is like `DIMENSION: 17`.
pub(super) fn recognises(input: &Input) -> Result<bool> {
    let mut lines = Lines::new(input)?;
    while lines.number() < 50 && lines.advance_to_content()? {
        let Some((keyword, value)) = entry(lines.text()) else { continue };
        match keyword.as_str() {
            "DIMENSION" if value.parse::<u64>().is_ok() => return Ok(true),
            "EDGE_WEIGHT_TYPE" | "NODE_COORD_SECTION" | "EDGE_WEIGHT_SECTION" => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}

pub(super) fn read(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let mut file =
        File { rules: options.purpose.has_rules().then(Rules::default), ..File::default() };
    let mut text = Text::new(input)?;
    while !text.is_at_end {
        let Some((keyword, value)) = entry(text.lines.text()) else {
            if file.count.is_some() && !text.is_comment() {
                let found = quoted(trim(text.lines.text()));
                return Err(text.lines.error(format!("expected a keyword, but found {found}")));
            }
            text.advance()?;
            continue;
        };
        if keyword == "EOF" {
            break;
        } else if keyword.ends_with("_SECTION") {
            file.read_section(&keyword, &mut text)?;
        } else {
            file.read_entry(&keyword, value, &text.lines)?;
            text.advance()?;
        }
    }
    file.finish(input, options)
}

/// What has been read so far.
#[derive(Default)]
struct File {
    count: Option<usize>,
    weight_type: Option<WeightType>,
    /// What LKH multiplies distances by, before it rounds them.
    factor: Option<u32>,
    shape: Option<weights::Shape>,
    nodes: Option<nodes::Nodes>,
    display: Option<nodes::Nodes>,
    weights: Option<(Vec<u64>, Scale)>,
    /// The entries and sections that a route for one vehicle does not obey.
    ignored: Vec<String>,
    /// For a plan, which ignores nothing.
    rules: Option<Rules>,
}

impl File {
    fn read_entry(&mut self, keyword: &str, value: &str, lines: &Lines) -> Result<()> {
        let word = split_words(value).next().unwrap_or_default().to_ascii_uppercase();
        let is_of_costs =
            matches!(keyword, "DIMENSION" | "EDGE_WEIGHT_TYPE" | "EDGE_WEIGHT_FORMAT");
        match keyword {
            "NAME" | "COMMENT" | "NODE_COORD_TYPE" | "DISPLAY_DATA_TYPE" | "EDGE_DATA_FORMAT" => {}
            "SCALE" if self.rules.is_some() && word != "1" => {
                let error =
                    lines.error("SCALE would give the distances another unit than the times");
                return Err(error.hint(message!("remove it, and give {rounding=exact}")));
            }
            "SCALE" if self.rules.is_some() => {}
            _ if let (Some(rules), false) = (&mut self.rules, is_of_costs) => {
                rules.read_entry(keyword, &word, lines)?;
            }
            "TYPE" => match word.as_str() {
                "TSP" | "ATSP" | "STSP" => {}
                kind if kind.contains("VRP") || kind.contains("TSPTW") => {}
                _ => {
                    let cause = format!("a file of TYPE {} is not supported", quoted(value));
                    return Err(lines.error(cause).hint(match word == "SOP" {
                        true => message!("for an order to keep, use {}", Part::Plan),
                        false => "give a TSP, ATSP or VRP file".into(),
                    }));
                }
            },
            "DIMENSION" if self.count.is_some() => return Err(lines.error("a second DIMENSION")),
            "DIMENSION" => {
                let count = word.parse().ok().filter(|count| (1..=MAX_STOPS).contains(count));
                self.count = Some(count.ok_or_else(|| {
                    let (limit, value) = (grouped(MAX_STOPS), quoted(value));
                    lines.error(format!("DIMENSION must be from 1 to {limit}, but is {value}"))
                })?);
            }
            "EDGE_WEIGHT_TYPE" => {
                self.weight_type = Some(look_up(&WEIGHT_TYPES, keyword, &word, lines)?);
            }
            "SCALE" => match word.parse() {
                Ok(factor @ 1..) => self.factor = Some(factor),
                _ => self.ignore(keyword),
            },
            "EDGE_WEIGHT_FORMAT" if word == "FUNCTION" => {}
            "EDGE_WEIGHT_FORMAT" => {
                self.shape = Some(look_up(&weights::SHAPES, keyword, &word, lines)?);
            }
            _ => self.ignore(keyword),
        }
        Ok(())
    }

    /// Leaves `text` on the line after the section.
    fn read_section(&mut self, keyword: &str, text: &mut Text) -> Result<()> {
        let count = self.count.ok_or_else(|| text.missing("DIMENSION", keyword))?;
        let is_second = match keyword {
            "NODE_COORD_SECTION" => self.nodes.replace(nodes::read(text, count)?).is_some(),
            "DISPLAY_DATA_SECTION" => self.display.replace(nodes::read(text, count)?).is_some(),
            "EDGE_WEIGHT_SECTION" => {
                check_table_size(count as u64, |cause| text.lines.error(cause))?;
                let shape =
                    self.shape.ok_or_else(|| text.missing("EDGE_WEIGHT_FORMAT", keyword))?;
                let order = self.rules.as_mut().and_then(Rules::order);
                self.weights.replace(weights::read(text, count, shape, order)?).is_some()
            }
            "FIXED_EDGES_SECTION" | "EDGE_DATA_SECTION" | "GTSP_SET_SECTION" => {
                let cause = format!("{keyword} limits the route in a way that is not supported");
                return Err(text.lines.error(cause).hint("remove it to solve the plain problem"));
            }
            _ if let Some(rules) = &mut self.rules => rules.read_section(keyword, text, count)?,
            _ => {
                // Node 1 as the only depot is where a route starts anyway.
                let mut matters = keyword != "DEPOT_SECTION";
                while text.advance_in_section()? {
                    matters |=
                        split_words(text.lines.text()).any(|node| !["1", "-1"].contains(&node));
                }
                if matters {
                    self.ignore(keyword);
                }
                false
            }
        };
        if is_second {
            return Err(text.lines.input().error(format!("there is a second {keyword}")));
        }
        Ok(())
    }

    fn ignore(&mut self, keyword: &str) {
        if self.ignored.len() < 12 {
            self.ignored.push(keyword.to_owned());
        }
    }

    fn finish(mut self, input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
        let lacks = |what: &str| input.error(format!("the file has no {what}"));
        let count = self.count.ok_or_else(|| lacks("DIMENSION"))?;
        let weight_type = self.weight_type.or(self.weights.as_ref().map(|_| WeightType::Explicit));
        let weight_type = weight_type.ok_or_else(|| lacks("EDGE_WEIGHT_TYPE"))?;
        let is_geo = weight_type == WeightType::Distance(Metric::Geo);
        let map: Option<Map> = match (&self.display, &self.nodes) {
            (Some(display), _) if !is_geo => Some(display.map(false)),
            (_, nodes) => nodes.as_ref().map(|nodes| nodes.map(is_geo)),
        };
        let factor = match weight_type {
            WeightType::Thousandths(_) => self.factor.unwrap_or(1000),
            WeightType::Explicit | WeightType::Crystal(_) | WeightType::Distance(Metric::Geo) => {
                if self.factor.is_some() {
                    self.ignore("SCALE");
                }
                1
            }
            _ => self.factor.unwrap_or(1),
        };
        let rounding = match self.rules {
            Some(_) => weight_type.rounding(input, options.rounding)?,
            None => None,
        };
        let (trips, scale) = match (weight_type, self.weights) {
            (WeightType::Explicit, weights) => {
                let (matrix, scale) = weights.ok_or_else(|| lacks("EDGE_WEIGHT_SECTION"))?;
                (Trips::Matrix(matrix), scale)
            }
            (_, Some(_)) => {
                let cause = "there is an EDGE_WEIGHT_SECTION, but the weights are not EXPLICIT";
                return Err(input.error(cause).hint("remove it, or change EDGE_WEIGHT_TYPE"));
            }
            _ => {
                let nodes = self.nodes.ok_or_else(|| lacks("NODE_COORD_SECTION"))?;
                match rounding {
                    Some((rounding, axes)) => rounded(input, nodes, axes, rounding)?,
                    None => (weight_type.trips(input, nodes.scaled(factor))?, Scale::WHOLE),
                }
            }
        };
        if !self.ignored.is_empty() {
            let ignored = self.ignored.join(", ");
            input
                .note(format_args!("ignored {ignored}: this is one route, by the distances alone"));
            let is_rule =
                |keyword: &String| keyword.starts_with("DEMAND") || keyword.starts_with("TIME");
            if options.purpose == Purpose::Route && self.ignored.iter().any(is_rule) {
                input.note(message!("to keep the loads and the windows, use {}", Part::Plan));
            }
        }
        let unit = if is_geo { Unit::Named("km".into()) } else { Unit::Unknown };
        let mut stops = Stops { map, unit, ..Stops::new(Format::Tsplib, count, scale) };
        if let Some(rules) = self.rules {
            let (depot, rules) = rules.finish(input, count)?;
            (stops.start, stops.rules) = (depot, Some(rules));
        }
        Ok((stops, trips))
    }
}

fn look_up<T: Copy>(known: &[(&str, T)], keyword: &str, word: &str, lines: &Lines) -> Result<T> {
    known.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<&str> = known.iter().map(|&(name, _)| name).collect();
        let error = lines.error(format!("{keyword} {} is not supported", quoted(word)));
        error.hint(format!("it must be one of {}", names.join(", ")))
    })
}
