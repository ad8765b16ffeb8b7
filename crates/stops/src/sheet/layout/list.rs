//! The readings of a table as a list: by a header, or else by the order of its columns.

use std::cmp::Reverse;
use std::collections::HashSet;

use tercet_io::{Message, Result, message, quoted};
use tercet_table::{Axis, Evidence, Layout, Number, Origin, Reading, Row, Sample, Shape};

use super::content::{Back, Content, Readings};
use super::header::Header;
use super::heading::{Heading, ID, OWN_NAME, Z};
use super::roles::{Choice, Told};
use super::{places, roads};
use crate::sheet::cost::{is_nothing, is_zero};
use crate::sheet::position::degrees;
use crate::{Column, Format, Role};

/// What the user has said of a list.
pub(super) struct List<'a> {
    pub(super) sample: &'a Sample,
    pub(super) format: Option<Format>,
    pub(super) columns: &'a [Column],
}

impl List<'_> {
    /// The readings of the row that does best as a header. Of equal ones the first counts, since
    /// a road such as `A,B` below the header also reads as one.
    pub(super) fn by_header(&self) -> Readings {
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
            let readings = self.readings(&header, &told);
            let Some(evidence) = readings.iter().map(|reading| reading.evidence).max() else {
                continue;
            };
            let tops_data = header
                .below
                .first()
                .is_some_and(|next| next.values() > 0 || next.words() < next.used.max(row.used));
            let fits = header.data.first().is_some_and(|first| first.width == row.width);
            let merit = (tops_data, evidence, fits, Reverse(row.line));
            if best.as_ref().is_none_or(|best| best.0 < merit) {
                best = Some((merit, readings));
            }
        }
        best.map_or_else(Vec::new, |best| best.1)
    }

    /// The readings of columns that no known header explains, in their usual orders.
    pub(super) fn by_position(&self) -> Result<Readings> {
        let sample = self.sample;
        let told_header =
            sample.input().text_options().header == Some(true) && sample.above.is_empty();
        let Some(model) = sample.rows.get(usize::from(told_header)) else { return Ok(Vec::new()) };
        // A first row that lacks a number is no title.
        let is_data =
            |row: &&Row| row.width >= model.width && row.is_like(model) && !row.is_comment;
        let first = sample.above.iter().rev().take_while(is_data).last().unwrap_or(model);
        let rows: Vec<&Row> =
            sample.below(first.line - 1).into_iter().filter(|row| row.is_like(model)).collect();
        let width = rows.iter().map(|row| row.used).max().unwrap_or(first.used);
        let above = sample.above.iter().chain(&sample.rows).rfind(|row| row.line < first.line);
        let header = match above.filter(|row| row.used == width && !row.is_comment) {
            Some(row) => Header::at(sample, row),
            None => Header::none(sample.below(first.line - 1), width),
        };
        let told = self.told(&header)?;
        let (start, mut readings) = (told.first, Vec::new());
        for format in told
            .format
            .map_or_else(|| possible_formats(&header, &rows, width), |format| vec![format])
        {
            let roles: &[Role] = match (format, width.saturating_sub(start)) {
                (Format::Edges, 3..) => &[Role::From, Role::To, Role::Cost],
                (Format::Places, 3..) => &[Role::Name, Role::Lat, Role::Lon],
                (Format::Points, 3..) => &[Role::Name, Role::X, Role::Y],
                (Format::Places, 2) => &[Role::Lat, Role::Lon],
                (Format::Points, 2) => &[Role::X, Role::Y],
                _ => &[],
            };
            let mut told = Told { format: Some(format), ..told.clone() };
            let usual = roles.iter().copied().zip(start..);
            let usual: Vec<_> = usual
                .filter(|&(role, at)| told.column(role).is_none() && told.is_free(at))
                .collect();
            let meaning = list_of(roles.iter().copied());
            let is_noted = self.columns.is_empty() && (self.format.is_none() || width > 3);
            told.columns.extend(usual);
            for mut reading in self.readings(&header, &told) {
                if let Ok((layout, _)) = &mut reading.layout {
                    layout
                        .notes
                        .extend(is_noted.then(|| format!("took the columns for {meaning}").into()));
                }
                // Names at both ends can only be roads.
                reading.evidence =
                    if first.has_words(start + 1) { Evidence::Hint } else { Evidence::Possible };
                reading.meaning.clone_from(&meaning);
                readings.push(reading);
            }
        }
        Ok(readings)
    }

    /// The user's columns, if `header` has them all.
    fn told(&self, header: &Header<'_>) -> Result<Told> {
        let mut columns = Vec::new();
        for Column { role, heading } in self.columns {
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
            _ => Some(Format::Edges),
        });
        let first = usize::from(self.sample.input().text_options().index == Some(true));
        Ok(Told { format: self.format.or(implied), columns, first })
    }

    fn readings(&self, header: &Header<'_>, told: &Told) -> Readings {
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

    fn reading(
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

    fn layout(
        &self,
        header: &Header<'_>,
        told: &Told,
        choice: &Choice,
    ) -> Result<(Layout, Content)> {
        let (sample, line) = (self.sample, header.row.map_or(1, |row| row.line));
        let error = |cause: Message| sample.table.error_in(line, cause);
        let content = choice.content.clone().map_err(|columns| {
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
        let moved =
            moved_left(header, told, choice).filter(|_| sample.table.origin() == Origin::Text);
        let width = header.data.iter().map(|row| row.width).max().unwrap_or(header.width());
        let other = moved.clone().filter(|_| width < header.width());
        if let Some(other) =
            other.or_else(|| moved_right(header, told, choice).filter(|_| sample.table.is_spaced()))
        {
            let mut hint = Message::from("say where the columns are");
            let first = header.data[0];
            for roles in [&other, &choice.roles]
                .into_iter()
                .filter(|roles| roles.iter().all(|role| role.1 < width))
            {
                let cells: Vec<_> = roles
                    .iter()
                    .map(|&(role, at)| format!("{} {}", role.name(), quoted(first.text(at))))
                    .collect();
                hint = message!(
                    "{}\n    line {} has {}: {}",
                    hint,
                    first.line,
                    cells.join(", "),
                    header.option(roles, true)
                );
            }
            return Err(error(
                "a heading may be of two words, so it is not clear which column each heads".into(),
            )
            .hint(hint));
        }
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
        notes.extend(header.note_on_ignored(|column| choice.uses(column)));
        notes.extend(
            choice
                .unnamed
                .iter()
                .map(|&at| format!("took the column {} for the cost", header.listed([at])).into()),
        );
        // Between blanks, a short row has its cells out of place. A place may lack its position.
        let least = match (moved, &content) {
            (Some(_), _) if sample.table.is_spaced() => header.width(),
            (_, Content::Roads(_)) => needed,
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
        |heading: &Heading| [&OWN_NAME, &ID, &Z].iter().any(|list| list.has(&heading.core));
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
    let falls_apart = matches!(choice.roles[..], [(Role::From, from), (_, to), ..] if sample.is_whole && roads::fall_apart(header, [from, to]));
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

/// The columns of `choice` if a heading of two words stands before them, where the cells allow that.
fn moved_left(header: &Header<'_>, told: &Told, choice: &Choice) -> Option<Vec<(Role, usize)>> {
    let may_move = |&&(role, column): &&(Role, usize)| {
        let is_text = matches!(role, Role::From | Role::To);
        column >= 2
            && told.column(role).is_none()
            && !choice.has_role(column - 1)
            && (is_text || header.holds_values(column - 1))
    };
    let first = choice.roles.iter().filter(may_move).map(|role| role.1).min()?;
    Some(
        choice
            .roles
            .iter()
            .map(|&(role, column)| (role, column - usize::from(column >= first)))
            .collect(),
    )
}

/// The columns of `choice` if the first is the index of a printed frame, which has no heading, and
/// a heading of two words makes up for that.
fn moved_right(header: &Header<'_>, told: &Told, choice: &Choice) -> Option<Vec<(Role, usize)>> {
    let is_index = header.data.first()?.text(0) == "0"
        && Axis::of(header.data.iter().map(|row| row.text(0))).counts(2);
    let is_unheaded =
        header.row?.blanks > header.data[0].blanks && !header.headings[0].text.is_empty();
    let has_room =
        choice.roles.len() < header.width() && choice.has_role(0) && told.columns.is_empty();
    (is_index && is_unheaded && has_room).then(|| {
        choice
            .roles
            .iter()
            .map(|&(role, column)| (role, (column + 1).min(header.width() - 1)))
            .collect()
    })
}

/// `header`, with a heading for the index that R and a printed pandas frame leave without one.
fn with_corner<'a>(sample: &Sample, mut header: Header<'a>) -> Header<'a> {
    let width = header.width();
    let indexes = header
        .below
        .iter()
        .map_while(|row| row.text(0).parse::<u64>().ok().filter(|_| row.used == width + 1));
    let indexes: Vec<u64> = indexes.collect();
    if sample.table.is_spaced()
        && !indexes.is_empty()
        && indexes.is_sorted_by(|one, next| one < next)
    {
        header.headings.insert(0, Heading::default());
    }
    header
}

/// The kinds of list that `rows` could be, when nothing but their cells tells.
fn possible_formats(header: &Header<'_>, rows: &[&Row], width: usize) -> Vec<Format> {
    let numbers = |column| rows.iter().map(move |row| Number::parse_any(row.text(column)));
    let is_whole =
        |column| numbers(column).all(|number| number.is_some_and(|number| number.decimals() == 0));
    let is_beyond_the_pole = |column| {
        rows.iter().any(|row| {
            degrees(row.text(column), ['N', 'S']).is_some_and(|angle| angle.abs() > 90.0)
        })
    };
    let has_words = |column| rows.iter().any(|row| row.has_words(column));
    let (is_square, has_heading) = (rows.len() == width, header.row.is_some());
    let are_ids = rows.iter().map(|row| row.text(0)).collect::<HashSet<_>>().len() == rows.len();
    let rises =
        numbers(0).map(|number| number.map(Number::to_f64)).is_sorted_by(|one, next| one < next);
    let has_names = has_words(0)
        || (is_whole(0) && are_ids && (rises || (width > 2 && !is_whole(1) && !is_whole(2))));
    if width == 3 && has_words(1) {
        return vec![Format::Edges];
    }
    let may_be_roads = width == 3
        && is_whole(0)
        && is_whole(1)
        && !(is_square && roads::fall_apart(header, [0, 1]));
    let may_be_places = match width {
        2 => true,
        3 if is_square => has_names,
        3 => are_ids || has_heading || !may_be_roads,
        4 => has_names && !has_words(1),
        _ => false,
    };
    // Only bare points that cannot be degrees are told by their cells alone.
    let start = usize::from(width > 2);
    let is_bare =
        width < 4 && !has_heading && !may_be_roads && (width == 2 || has_words(0) || is_whole(0));
    let is_plane = is_bare && is_beyond_the_pole(start) && is_beyond_the_pole(start + 1);
    let formats = [
        (Format::Edges, may_be_roads),
        (Format::Places, may_be_places && !is_plane),
        (Format::Points, may_be_places),
    ];
    formats.into_iter().filter_map(|(format, is_possible)| is_possible.then_some(format)).collect()
}

fn list_of(roles: impl Iterator<Item = Role>) -> String {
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
