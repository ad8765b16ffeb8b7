//! The rules in the rows of a sheet of stops.

use tercet_io::{Input, Result, quoted, trim};
use tercet_table::{Body, Number, Origin};

use super::amounts::{AmountReader, is_absent};
use super::layout::RuleColumn;
use crate::limits::push;
use crate::lookup::Finder;
use crate::written::{LineKind, WrittenRules, WrittenStop};
use crate::{Role, Stops};

pub(super) struct RuleReader<'a> {
    columns: &'a [(Role, RuleColumn)],
    amounts: AmountReader,
    stops: Vec<WrittenStop>,
    /// The cells that name other stops, each with its own. They may name one further down.
    references: Vec<(usize, Role, String)>,
}

impl<'a> RuleReader<'a> {
    pub fn new(columns: &'a [(Role, RuleColumn)]) -> Self {
        let (amounts, stops, references) = Default::default();
        Self { columns, amounts, stops, references }
    }

    fn column(&self, role: Role) -> Option<&'a RuleColumn> {
        self.columns.iter().find(|column| column.0 == role).map(|column| &column.1)
    }

    pub fn read_row(&mut self, body: &Body) -> Result<()> {
        let input = body.table.input();
        let window = [Role::Open, Role::Close].map(|role| self.column(role));
        let [open, close] = self.amounts.window(body, window)?;
        let mut stop = WrittenStop { line: body.row().line, open, close, ..WrittenStop::default() };
        for (role, column) in self.columns {
            let text = body.row().text(column.at);
            match role {
                Role::Service => stop.service = self.amounts.duration(body, column)?,
                Role::Demand => stop.demand = self.amounts.load(body, column)?,
                Role::After | Role::Pickup if !text.is_empty() => {
                    push(input, &mut self.references, (self.stops.len(), *role, text.to_owned()))?;
                }
                _ => {}
            }
        }
        push(input, &mut self.stops, stop)
    }

    /// Whether the row holds the sum of the demands above it.
    pub fn sums_up(&self, body: &Body) -> bool {
        let cell = self.column(Role::Demand).map(|column| body.row().text(column.at));
        let sum: f64 = self.stops.iter().filter_map(|stop| stop.demand).map(Number::to_f64).sum();
        let is_sum = |total: Number| (total.to_f64() - sum).abs() <= 1e-9 * sum;
        self.stops.len() > 1 && cell.and_then(Number::parse_any).is_some_and(is_sum)
    }

    /// Finds the stops that the rules name.
    pub fn finish(mut self, input: &Input, origin: Origin, stops: &Stops) -> Result<WrittenRules> {
        let (finder, lines) = (Finder::new(stops), line_kind(origin));
        for (index, role, text) in std::mem::take(&mut self.references) {
            let heading = self.column(role).map_or(role.name(), |column| &column.heading);
            let (subject, stop) = (format!("under {}", quoted(heading)), &mut self.stops[index]);
            let find = |name: &str| {
                let found = finder.find(name, &subject);
                found.map_err(|(cause, hint)| lines.error(input, stop.line, cause).hint(hint))
            };
            // A stop may have any name, even "None" or one with a semicolon.
            let names = match finder.by_name(&text) {
                Some(_) => vec![text.as_str()],
                None if is_absent(&text) => continue,
                None if role == Role::Pickup => vec![text.as_str()],
                None => text.split(';').map(trim).filter(|name| !name.is_empty()).collect(),
            };
            let found = names.into_iter().map(find).collect::<Result<Vec<usize>>>()?;
            match role {
                Role::Pickup => stop.pickup = found.first().copied(),
                _ => stop.after = found,
            }
        }
        let headings = self.columns.iter().map(|(role, column)| (*role, column.heading.clone()));
        Ok(WrittenRules {
            stops: self.stops,
            headings: headings.collect(),
            load_unit: self.amounts.load_unit,
            lines,
            ..WrittenRules::default()
        })
    }
}

pub(super) fn line_kind(origin: Origin) -> LineKind {
    if origin == Origin::Records { LineKind::Records } else { LineKind::Lines }
}
