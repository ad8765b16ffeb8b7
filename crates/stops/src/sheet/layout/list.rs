//! The readings of a table as a list, by its header.

use std::cmp::Reverse;

use tercet_io::{Message, Result, message, quoted};
use tercet_table::{Evidence, Layout, Reading, Sample, Shape};

use super::alignment::{check_alignment, with_corner};
use super::content::{Back, Content, Readings};
use super::header::Header;
use super::heading::{Heading, OWN_NAME, Z};
use super::roles::{Choice, Told};
use super::{places, roads, rules};
use crate::sheet::cost::{is_nothing, is_zero};
use crate::{Column, Format, Purpose, Role};

/// What the user has said of a list.
pub(super) struct List<'a> {
    pub(super) sample: &'a Sample,
    pub(super) format: Option<Format>,
    pub(super) columns: &'a [Column],
    pub(super) purpose: Purpose,
    pub(super) keep_columns: bool,
}

impl List<'_> {
    /// The readings of the row that does best as a header. Of equal ones the first counts, since
    /// a road such as `A,B` below the header also reads as one.
    pub(super) fn by_header(
        &self,
        readings_of: fn(&Self, &Header<'_>, &Told) -> Readings,
    ) -> Readings {
        let sample = self.sample;
        // The first row of values may be a header with years among its headings.
        let is_forced =
            sample.input().text_options().header == Some(true) && sample.above.is_empty();
        let with_numbers = sample.rows.first().filter(|row| is_forced || row.words() > 1);
        let mut best: Option<(_, Readings)> = None;
        for row in sample.above.iter().chain(with_numbers) {
            let header = with_corner(sample, Header::at(sample, row));
            let is_like_data = !is_forced
                && row.values() > 0
                && !header.below.first().is_some_and(|next| row.heads(next));
            let Some(told) = self.told(&header).ok().filter(|_| !is_like_data) else { continue };
            let readings = readings_of(self, &header, &told);
            let Some(evidence) = readings.iter().map(|reading| reading.evidence).max() else {
                continue;
            };
            // A sheet of names and rules may be all words.
            let tops_data = self.purpose.has_costs_elsewhere()
                || header.below.first().is_some_and(|next| {
                    next.values() > 0 || next.words() < next.used.max(row.used)
                });
            let fits = header.data.first().is_some_and(|first| first.width == row.width);
            let merit = (tops_data, evidence, fits, Reverse(row.line));
            if best.as_ref().is_none_or(|best| best.0 < merit) {
                best = Some((merit, readings));
            }
        }
        best.map_or_else(Vec::new, |best| best.1)
    }

    /// The user's columns, if `header` has them all.
    pub(super) fn told(&self, header: &Header<'_>) -> Result<Told> {
        let mut columns = Vec::new();
        for Column { role, heading } in self.columns {
            if role.is_rule() && heading.is_empty() {
                continue;
            }
            let column = header.find(heading).ok_or_else(|| {
                let cause =
                    format!("there is no one column {} for the {}", quoted(heading), role.name());
                let hint = match header.listed(0..header.width()) {
                    listed if listed.is_empty() => {
                        format!("give a number from 1 to {}", header.width())
                    }
                    listed => format!("the columns are {listed}"),
                };
                self.sample.input().error(cause).hint(hint)
            })?;
            columns.push((*role, column));
        }
        let implied = columns.iter().find_map(|told| match told.0 {
            Role::Name | Role::Id => None,
            Role::Lat | Role::Lon => Some(Format::Places),
            Role::X | Role::Y | Role::Z => Some(Format::Points),
            role => role.is_of_roads().then_some(Format::Edges),
        });
        let first = usize::from(self.sample.input().text_options().index == Some(true));
        Ok(Told { format: self.format.or(implied), columns, first })
    }

    pub(super) fn readings(&self, header: &Header<'_>, told: &Told) -> Readings {
        let mut choices = Vec::new();
        if told.format != Some(Format::Edges) {
            choices = places::choices(header, told);
        }
        if matches!(told.format, None | Some(Format::Edges)) {
            // Beside a position, `from` and `to` without a cost are opening hours.
            let has_position = !choices.is_empty();
            let is_rival = |choice: &Choice| {
                !has_position || (choice.content.is_ok() && choice.unnamed.is_empty())
            };
            choices.extend(roads::choices(header, told).into_iter().filter(is_rival));
        }
        choices.iter().filter_map(|choice| self.reading(header, told, choice, &choices)).collect()
    }

    pub(super) fn reading(
        &self,
        header: &Header<'_>,
        told: &Told,
        choice: &Choice,
        all: &[Choice],
    ) -> Option<Reading<(Layout, Content)>> {
        let sample = self.sample;
        let is_remark = header.row.is_some_and(|row| row.is_comment || sample.is_prose(row));
        let layout = self.layout(header, told, choice);
        let is_title = header.width() < header.data.first().map_or(0, |row| row.used)
            && choice.content.is_err();
        if is_title || (is_remark && layout.is_err() && header.row?.is_comment) {
            return None;
        }
        // The user is shown only what sets this choice apart.
        let differs = |index: &usize| {
            all.iter().any(|other| other.roles.get(*index) != choice.roles.get(*index))
        };
        let own: Vec<_> =
            (0..choice.roles.len()).filter(differs).map(|index| choice.roles[index]).collect();
        let placed =
            |&(role, at): &(Role, usize)| format!("{} in {}", role.name(), header.listed([at]));
        let (meaning, options) = match own[..] {
            [] => {
                (list_of(choice.roles.iter().map(|role| role.0)), format_option(choice.roles[0].0))
            }
            _ => (
                own.iter()
                    .map(placed)
                    .collect::<Vec<_>>()
                    .join(if own.len() == 2 && own[0].1 == own[1].1 { " before " } else { ", " }),
                header.option(&own, false),
            ),
        };
        let evidence = match (told.format, evidence(sample, header, choice, is_remark)) {
            (Some(_), _) => Evidence::Sure,
            (None, Evidence::Possible) if layout.is_err() && choice.content.is_ok() => {
                Evidence::Hint
            }
            (None, evidence) => evidence,
        };
        Some(Reading { evidence, meaning, options, layout })
    }

    pub(super) fn layout(
        &self,
        header: &Header<'_>,
        told: &Told,
        choice: &Choice,
    ) -> Result<(Layout, Content)> {
        let (sample, line) = (self.sample, header.row.map_or(1, |row| row.line));
        let error = |cause: Message| sample.table.error_in(line, cause);
        let mut content = choice.content.clone().map_err(|columns| {
            let hint = match columns[..] {
                [] => "add a column headed cost".into(),
                [column, ..] => message!(
                    "if {} is one, give {}",
                    header.listed([column]),
                    header.option(&[(Role::Cost, column)], false)
                ),
            };
            error("the roads have no costs".into()).hint(hint)
        })?;
        let needed = 1 + choice.roles.iter().map(|role| role.1).max().unwrap_or(0);
        let may_be_moved = check_alignment(sample, header, told, choice)?;
        let (mut numbers, mut texts) = (Vec::new(), choice.also_used.clone());
        for &(role, column) in &choice.roles {
            if matches!(role, Role::From | Role::To) {
                texts.push(column)
            } else {
                numbers.push(column..column + 1)
            }
        }
        if let Content::Roads(roads) = &content
            && let Back::Cost { column, .. } = roads.back
        {
            numbers.push(column..column + 1);
        }
        let first_line = header.below.first().map_or(line + 1, |row| row.line);
        let mut notes =
            Vec::from_iter(sample.note_on_titles(header.row.map_or(first_line, |row| row.line)));
        match &mut content {
            Content::Places(places) if self.keep_columns => {
                let is_position = |at| places.axes.iter().take(2).any(|axis| axis.1 == at);
                places.kept = header.kept(|at| Some(at) == places.name || is_position(at));
                for kept in &mut places.kept {
                    kept.is_rule = places.rules.iter().any(|rule| rule.1.at == kept.at);
                    texts.push(kept.at);
                }
            }
            _ => notes.extend(header.note_on_ignored(|column| choice.uses(column))),
        }
        let is_for_route = matches!(self.purpose, Purpose::Route | Purpose::RouteWithCosts);
        if is_for_route && matches!(content, Content::Places(_)) {
            let mut found = rules::find(header, told, |_| false);
            found.retain(|rule| !choice.uses(rule.1));
            notes.extend(rules::note_for_route(header, &found));
        }
        notes.extend(
            choice
                .unnamed
                .iter()
                .map(|&at| format!("took the column {} for the cost", header.listed([at])).into()),
        );
        // Between blanks, a short row has its cells out of place. A place may lack its position.
        let has_rules = matches!(&content, Content::Places(places) if !places.rules.is_empty());
        let least = match content {
            _ if (may_be_moved || has_rules) && sample.table.is_spaced() => header.width(),
            Content::Roads(_) => needed,
            _ => 0,
        };
        let most = header.row.filter(|_| !sample.table.is_spaced()).map_or(0, |row| row.width);
        let (shape, widths) = (Shape::List(header.row.cloned()), least..most.max(header.width()));
        Ok((Layout { shape, first_line, widths, numbers, texts, notes }, content))
    }
}

/// What the headings say for a choice of columns.
fn evidence(sample: &Sample, header: &Header<'_>, choice: &Choice, is_remark: bool) -> Evidence {
    let is_named = |&column: &usize| choice.has_role(column) && !choice.unnamed.contains(&column);
    let is_other_role =
        |heading: &Heading| heading.is_id() || OWN_NAME.has(&heading.core) || Z.has(&heading.core);
    let is_known = |column: &usize| {
        let heading = &header.headings[*column];
        is_named(column) || is_other_role(heading) || heading.is_detail() || heading.text.is_empty()
    };
    let known: Vec<usize> = (0..header.width()).filter(is_known).collect();
    // An id says little for roads: a square table may have one too.
    let bears = |column: usize| choice.roles[0].0 != Role::From || choice.has_role(column);
    let is_plain =
        known.iter().any(|&column| bears(column) && !header.headings[column].is_like_a_stop());
    let is_all_known = known.len() == header.width();
    // Only a list about as long as it is wide has a square for a rival.
    let is_short = sample.is_whole && header.data.len() <= 2 * header.width().min(100);
    let falls_apart = match choice.roles[..] {
        [(Role::From, from), (_, to), ..] => is_short && roads::fall_apart(header, [from, to]),
        _ => false,
    };
    let is_mark = |text: &str| is_nothing(text) && !is_zero(text);
    let has_diagonal_marks = header
        .data
        .iter()
        .any(|row| choice.roles[..2].iter().filter(|role| is_mark(row.text(role.1))).count() == 1);
    match () {
        () if is_plain && !is_remark => Evidence::Header,
        () if is_plain && is_all_known && header.row.is_some_and(|row| !row.is_comment) => {
            Evidence::Header
        }
        () if falls_apart || has_diagonal_marks => Evidence::Possible,
        () if is_all_known => Evidence::Shape,
        () if 2 * known.len() > header.width() => Evidence::Hint,
        () => Evidence::Possible,
    }
}

pub(super) fn list_of(roles: impl Iterator<Item = Role>) -> String {
    format!("a list of {}", roles.map(Role::name).collect::<Vec<_>>().join(","))
}

/// The option for the kind of list that has this role.
fn format_option(role: Role) -> Message {
    match role {
        Role::Lat | Role::Lon => message!("{format=places}"),
        Role::X | Role::Y => message!("{format=points}"),
        _ => message!("{format=edges}"),
    }
}
