//! The readings of a list as places.

use std::cmp::Reverse;
use std::collections::HashSet;

use tercet_table::{Number, Words};

use super::content::{Content, Places};
use super::header::Header;
use super::heading::{LAT, LON, NAME, OWN_NAME, POSITION, X, Y, Z};
use super::roles::{Choice, Told};
use crate::Format;
use crate::Role::{self, Lat, Lon};
use crate::sheet::position::split_pair;

type Axes = Vec<(Role, usize)>;

/// A choice for each set of columns that could hold the positions.
pub(super) fn choices(header: &Header<'_>, told: &Told) -> Vec<Choice> {
    let columns = |role, list: &Words| match told.column(role) {
        Some(column) => vec![column],
        None => header.best(list, |at| {
            told.is_free(at) && (header.holds_values(at) || !header.headings[at].is_like_a_stop())
        }),
    };
    let both = |roles: [Role; 2], sources: [Role; 2], lists: [&Words; 2]| -> Vec<Axes> {
        let [firsts, seconds] = [0, 1].map(|axis| columns(sources[axis], lists[axis]));
        let pairs = firsts
            .iter()
            .flat_map(|&first| seconds.iter().map(move |&second| [first, second]).take(4));
        let mut pairs: Vec<Axes> =
            pairs.take(8).map(|pair| roles.into_iter().zip(pair).collect()).collect();
        // The user names two that share a cell in the cell's order.
        for axes in pairs.iter_mut().filter(|axes| axes[0].1 == axes[1].1) {
            if told.comes_first(sources[1], sources[0]) {
                axes.reverse();
            }
        }
        pairs
    };
    let (globe, plane) = ([Lat, Lon], [Role::X, Role::Y]);
    let candidates = match told.format {
        // A GIS writes the longitude as x.
        Some(Format::Places) if told.column(Role::X).is_some() => {
            [both([Lon, Lat], plane, [&X, &Y]), Vec::new()]
        }
        Some(Format::Places) => {
            [both(globe, globe, [&LAT, &LON]), both([Lon, Lat], plane, [&X, &Y])]
        }
        Some(_) => [both(plane, plane, [&X, &Y]), Vec::new()],
        None => [both(globe, globe, [&LAT, &LON]), both(plane, plane, [&X, &Y])],
    };
    let found = candidates.into_iter().find(|found| !found.is_empty());
    let choice = |mut axes: Axes| {
        if !matches!(axes[0].0, Lat | Lon) && axes[0].1 != axes[1].1 {
            axes.extend(columns(Role::Z, &Z).first().map(|&column| (Role::Z, column)));
        }
        choice_of(header, told, axes)
    };
    found.unwrap_or_else(|| in_one_cell(header, told)).into_iter().map(choice).collect()
}

/// The one column of latitudes and the one of longitudes among those that are `free`.
pub(super) fn degrees_among(
    header: &Header<'_>,
    free: impl Fn(usize) -> bool,
) -> Option<[usize; 2]> {
    match [&LAT, &LON].map(|list| header.best(list, &free)).each_ref().map(Vec::as_slice) {
        [&[latitude], &[longitude]] => Some([latitude, longitude]),
        _ => None,
    }
}

/// The stops at `axes`, which may be none, with their names and the rules that are `told`.
pub(super) fn choice_of(header: &Header<'_>, told: &Told, axes: Axes) -> Choice {
    let (name, id) =
        names(header, told, |at| told.is_free(at) && axes.iter().all(|axis| axis.1 != at));
    let caption = axes.first().map(|axis| header.headings[axis.1].with_unit()).unwrap_or_default();
    let rules = told.rules().map(|(role, at)| (role, header.rule_column(at))).collect();
    // Without a position, only its times and loads can tell a row from a footer.
    let roles = match axes.is_empty() {
        true => told.rules().filter(|rule| !matches!(rule.0, Role::After | Role::Pickup)).collect(),
        false => axes.clone(),
    };
    let content = Content::Places(Places { name, id, axes, caption, rules, kept: Vec::new() });
    let mut choice = Choice::new(roles, Ok(content));
    choice.also_used.extend(name.into_iter().chain(id).chain(told.rules().map(|rule| rule.1)));
    choice
}

/// The orders that the two numbers in a column of pairs may have.
fn in_one_cell(header: &Header<'_>, told: &Told) -> Vec<Axes> {
    for (column, heading) in header.headings.iter().enumerate().filter(|(at, _)| told.is_free(*at))
    {
        let joins = |first: &Words, second: &Words| {
            first.all().iter().any(|first| {
                second
                    .all()
                    .iter()
                    .any(|second| heading.around(&format!("{first}{second}")).is_some())
            })
        };
        let cells = || header.below.iter().map(|row| row.text(column));
        if !cells().take(20).any(|cell| split_pair(cell).is_some()) {
            continue;
        }
        let size = |part| Number::parse_any(part).map_or(0.0, |number| number.to_f64().abs());
        let sizes = || cells().filter_map(split_pair).map(|pair| pair.map(size));
        let is_within = |limits: [f64; 2]| {
            sizes().all(|[first, second]| first <= limits[0] && second <= limits[1])
        };
        let is_wkt = cells().any(|cell| cell.contains("POINT"));
        let orders = match () {
            () if is_wkt && told.format == Some(Format::Places) => vec![[Lon, Lat]],
            () if is_wkt || joins(&X, &Y) => vec![[Role::X, Role::Y]],
            () if joins(&LAT, &LON) => vec![[Lat, Lon]],
            () if joins(&LON, &LAT) => vec![[Lon, Lat]],
            () if !heading.words.iter().any(|word| POSITION.has(word)) => continue,
            () => {
                let on_globe = told.format != Some(Format::Points);
                let orders = [([Lat, Lon], [90.0, 180.0]), ([Lon, Lat], [180.0, 90.0])];
                let mut orders: Vec<_> = orders
                    .into_iter()
                    .filter(|order| on_globe && is_within(order.1))
                    .map(|order| order.0)
                    .collect();
                let has_fractions = sizes().flatten().any(|size| size.fract() != 0.0);
                if orders.is_empty() || (!has_fractions && told.format.is_none()) {
                    orders.push([Role::X, Role::Y]);
                }
                orders
            }
        };
        return orders.into_iter().map(|order| order.map(|role| (role, column)).to_vec()).collect();
    }
    Vec::new()
}

/// The column that names the stops, and another that picks them.
///
/// The likeliest heading gives way to a column of words that tells clearly more stops apart.
fn names(
    header: &Header<'_>,
    told: &Told,
    is_free: impl Fn(usize) -> bool,
) -> (Option<usize>, Option<usize>) {
    let distinct = |column| {
        header
            .data
            .iter()
            .map(|row| row.text(column))
            .filter(|text| !text.is_empty())
            .collect::<HashSet<_>>()
            .len()
    };
    let is_worded = |column| {
        2 * header.data.iter().filter(|row| row.has_words(column)).count()
            >= header.data.len().max(1)
    };
    let is_id = |column: usize| {
        header.headings[column].is_id() && header.headings[column].rank(&OWN_NAME).is_none()
    };
    let worded: Vec<usize> =
        (0..header.width()).filter(|&column| is_free(column) && is_worded(column)).collect();
    let likeliest = header.best(&NAME, &is_free).first().or(worded.first()).copied();
    let merit = |column: usize| {
        let (stops, heading) = (distinct(column), &header.headings[column]);
        let weight = match () {
            () if OWN_NAME.has(&heading.core) && stops > 1 => 40,
            () if Some(column) == likeliest => 11,
            () => 10,
        };
        (
            weight * stops,
            Reverse(heading.rank(&NAME).unwrap_or((usize::MAX, true))),
            Reverse(column),
        )
    };
    let rivals = || worded.iter().copied().filter(|&column| !is_id(column));
    let name = told
        .column(Role::Name)
        .or_else(|| likeliest.into_iter().chain(rivals()).max_by_key(|&at| merit(at)));
    let ids = (0..header.width()).filter(|&column| is_free(column) && is_id(column));
    let others = ids
        .chain(rivals().filter(|_| name.is_some_and(is_id)))
        .filter(|&column| Some(column) != name);
    let id = told
        .column(Role::Id)
        .or_else(|| others.max_by_key(|&column| (distinct(column), Reverse(column))));
    if name.is_none() { (id, None) } else { (name, id) }
}
