//! The readings of a list as a sheet of stops: with the rules of a plan, and perhaps without positions.

use tercet_io::message;
use tercet_table::{Evidence, Reading};

use super::content::Readings;
use super::header::Header;
use super::heading::NAME;
use super::list::List;
use super::roles::Told;
use super::{places, roads, rules};
use crate::{Format, Purpose, Role};

impl List<'_> {
    /// A list of roads is read as it is for a route.
    pub(super) fn plan_readings(&self, header: &Header<'_>, told: &Told) -> Readings {
        if told.format == Some(Format::Edges) {
            return self.readings(header, told);
        }
        let is_told = |role| self.columns.iter().any(|told| told.role == role);
        let found =
            if self.purpose.has_rules() { rules::find(header, told, is_told) } else { Vec::new() };
        let with_rules = Told { columns: [&told.columns[..], &found].concat(), ..told.clone() };
        let choices = places::choices(header, &with_rules);
        let mut readings: Readings = choices
            .iter()
            .filter_map(|choice| self.reading(header, &with_rules, choice, &choices))
            .collect();
        if choices.is_empty() {
            let has_roads = || roads::choices(header, told).iter().any(|road| road.content.is_ok());
            if self.purpose == Purpose::Plan && has_roads() {
                return self.readings(header, told);
            }
            readings = self.without_positions(header, &with_rules);
        }
        if let (Some((cause, hint)), Some(row)) = (rules::doubt(header, &found), header.row) {
            for reading in &mut readings {
                reading.layout =
                    Err(self.sample.table.error_in(row.line, &cause).hint(hint.clone()));
            }
        }
        readings
    }

    fn without_positions(&self, header: &Header<'_>, told: &Told) -> Readings {
        let has_name =
            told.column(Role::Name).is_some() || !header.best(&NAME, |_| true).is_empty();
        let evidence = match told.rules().next() {
            Some(_) => Evidence::Header,
            None if has_name && self.purpose.has_costs_elsewhere() => Evidence::Hint,
            None => return Vec::new(),
        };
        // A title such as "Delivery" is narrower than what follows it.
        let is_title = header.below.first().is_some_and(|next| next.used > header.width());
        if is_title || told.format.is_some() || header.row.is_some_and(|row| row.is_comment) {
            return Vec::new();
        }
        let layout = self.layout(header, told, &places::choice_of(header, told, Vec::new()));
        let meaning = "a sheet of stops and their rules".into();
        vec![Reading { evidence, meaning, options: message!("{costs}"), layout }]
    }
}
