//! The readings of a list whose header tells nothing, by the order of its columns.

use std::collections::HashSet;

use tercet_io::Result;
use tercet_table::{Evidence, Number, Row};

use super::content::Readings;
use super::header::Header;
use super::list::{List, list_of};
use super::roads;
use super::roles::Told;
use crate::sheet::position::degrees;
use crate::{Format, Role};

impl List<'_> {
    /// The readings of columns that no known header explains, in their usual orders.
    pub(super) fn by_order(&self) -> Result<Readings> {
        let sample = self.sample;
        let told_header =
            sample.input().text_options().header == Some(true) && sample.above.is_empty();
        let Some(model) = sample.rows.get(usize::from(told_header)) else { return Ok(Vec::new()) };
        // A first row that lacks a number is no title.
        let is_data =
            |row: &&Row| row.width >= model.width && row.is_like(model) && !row.is_comment;
        let first = sample.above.iter().rev().take_while(is_data).last().unwrap_or(model);
        let rows: Vec<&Row> = sample
            .below(first.line - 1)
            .into_iter()
            .filter(|row| row.is_like(model) && !row.is_label())
            .collect();
        let width = rows.iter().map(|row| row.used).max().unwrap_or(first.used);
        let above = sample.above.iter().chain(&sample.rows).rfind(|row| row.line < first.line);
        // Between blanks, `to (km)` is two cells but one heading.
        let header = above
            .filter(|row| row.used == width && !row.is_comment)
            .map(|row| Header::at(sample, row))
            .filter(|header| header.width() >= width)
            .unwrap_or_else(|| Header::none(sample.below(first.line - 1), width));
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
