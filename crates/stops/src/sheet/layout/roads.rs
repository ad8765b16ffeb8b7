//! The readings of a list as roads.

use std::collections::HashMap;

use tercet_table::Number;

use super::content::{Back, Content, Roads};
use super::header::Header;
use super::heading::{COST, ENDS, ONEWAY, REVERSE, REVERSE_COST, VAGUE_ENDS};
use super::roles::{Choice, Told};
use crate::Role;
use crate::sheet::clock::clock;

/// No more columns than this are tried for one role.
const MOST: usize = 8;

/// A choice for each pair of ends and each cost that could be meant.
pub(super) fn choices(header: &Header<'_>, told: &Told) -> Vec<Choice> {
    let mut choices = Vec::new();
    for [from, to] in ends(header, told) {
        let is_free = |column: usize| column != from && column != to && told.is_free(column);
        let (costs, is_named) = costs(header, told, is_free);
        let first_choice = choices.len();
        for cost in costs.into_iter().take(MOST) {
            let back = way_back(header, told, cost, |column| is_free(column) && column != cost);
            let caption = header.headings[cost].with_unit();
            let roles = vec![(Role::From, from), (Role::To, to), (Role::Cost, cost)];
            let mut choice =
                Choice::new(roles, Ok(Content::Roads(Roads { from, to, cost, back, caption })));
            choice.unnamed.extend((!is_named).then_some(cost));
            choice.also_used = match back {
                Back::Nothing => Vec::new(),
                Back::Oneway(column) => vec![column],
                Back::Cost { column, signs } => vec![column, signs[0], signs[1]],
            };
            choices.push(choice);
        }
        if choices.len() == first_choice {
            let columns = (0..header.width())
                .filter(|&column| is_free(column) && header.holds_values(column));
            let roles = vec![(Role::From, from), (Role::To, to)];
            choices.push(Choice::new(roles, Err(columns.collect())));
        }
    }
    choices
}

/// The pairs of columns that could be the ends, but only one of those that give the same network.
fn ends(header: &Header<'_>, told: &Told) -> Vec<[usize; 2]> {
    let is_end = |column: usize| {
        let holds_times = header.data.first().is_some_and(|row| clock(row.text(column)).is_some());
        told.is_free(column)
            && !holds_times
            && Number::parse_any(&header.headings[column].text).is_none()
    };
    // Each such column, with the words around `word`.
    let called = |role, word: &str| -> Vec<(usize, String)> {
        let around = |column: usize| Some((column, header.headings[column].around(word)?));
        match told.column(role) {
            Some(column) => vec![(column, String::new())],
            None => (0..header.width())
                .filter_map(around)
                .filter(|end| is_end(end.0))
                .take(MOST)
                .collect(),
        }
    };
    let (mut found, mut singles) = (Vec::<[usize; 2]>::new(), [None, None]);
    for list in [&ENDS, &VAGUE_ENDS] {
        for (first, second) in list.all().iter().filter_map(|pair| pair.split_once('/')) {
            let [froms, tos] = [called(Role::From, first), called(Role::To, second)];
            singles = [(singles[0], &froms), (singles[1], &tos)]
                .map(|(known, ends)| known.or(ends.first().map(|end| end.0)));
            // `from_id` goes with `to_id`. Ids and names mean the same stops: take those that tell most apart.
            let alike = froms.iter().flat_map(|from| {
                tos.iter().filter(|to| to.1 == from.1).map(|to| ([from.0, to.0], from.1.is_empty()))
            });
            let best = alike
                .rev()
                .max_by_key(|&(pair, is_bare)| (is_bare, network(header, pair).into_iter().max()));
            if let Some((pair, _)) = best
                && found
                    .iter()
                    .all(|&known| known != pair && network(header, known) != network(header, pair))
            {
                found.push(pair);
            }
        }
        if let ([], [Some(from), Some(to)]) = (&found[..], singles) {
            found.push([from, to]);
        }
        if !found.is_empty() {
            break;
        }
    }
    found.retain(|[from, to]| from != to);
    found
}

/// The ends of the roads in turn, with the stops numbered as they first come.
fn network(header: &Header<'_>, pair: [usize; 2]) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let ends = header.data.iter().flat_map(|row| pair.map(|column| row.text(column)));
    ends.map(|end| {
        let next = numbers.len();
        *numbers.entry(end).or_insert(next)
    })
    .collect()
}

/// Whether the roads of the sample leave some of their stops apart from the others.
pub(super) fn fall_apart(header: &Header<'_>, pair: [usize; 2]) -> bool {
    let network = network(header, pair);
    let mut parts: Vec<usize> = (0..=network.iter().copied().max().unwrap_or(0)).collect();
    for road in network.chunks(2) {
        let (one, other) = (parts[road[0]], parts[road[1]]);
        for part in parts.iter_mut().filter(|part| **part == other) {
            *part = one;
        }
    }
    parts.iter().any(|&part| part != parts[0])
}

/// The columns that could be the cost, and whether they are called so.
fn costs(header: &Header<'_>, told: &Told, is_free: impl Fn(usize) -> bool) -> (Vec<usize>, bool) {
    let columns = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..header.width())
            .filter(|&column| is_free(column) && !is_reverse(header, column) && test(column))
            .collect()
    };
    let heading = |column: usize| &header.headings[column];
    let is_only_words =
        |at| !header.data.is_empty() && header.data.iter().all(|row| row.has_words(at));
    let named = [
        Vec::from_iter(told.column(Role::Cost)),
        columns(&|at| heading(at).words.concat() == COST.all()[0]),
        columns(&|at| heading(at).is_cost() && !is_only_words(at)),
    ];
    if let Some(named) = named.into_iter().find(|columns| !columns.is_empty()) {
        return (named, true);
    }
    let is_other = |at| heading(at).is_id() || ONEWAY.has(&heading(at).core);
    let mut rest =
        columns(&|at| !heading(at).text.is_empty() && header.holds_values(at) && !is_other(at));
    if rest.iter().all(|&at| heading(at).is_no_cost()) {
        rest.clear();
    }
    (rest, false)
}

fn is_reverse(header: &Header<'_>, column: usize) -> bool {
    let heading = &header.headings[column];
    REVERSE_COST.has(&heading.core) || heading.words.iter().any(|word| REVERSE.has(word))
}

fn way_back(
    header: &Header<'_>,
    told: &Told,
    cost: usize,
    is_free: impl Fn(usize) -> bool,
) -> Back {
    let find = |test: &dyn Fn(usize) -> bool| {
        (0..header.width()).rfind(|&column| is_free(column) && test(column))
    };
    let core = |column: usize| header.headings[column].core.as_str();
    let stem = |column: usize| {
        header.headings[column].words.iter().filter(|word| !REVERSE.has(word) && *word != "forward")
    };
    let own = || find(&|column| is_reverse(header, column) && stem(column).eq(stem(cost)));
    if let Some(column) = told
        .column(Role::ReverseCost)
        .or_else(|| own().filter(|_| told.column(Role::Oneway).is_none()))
    {
        return Back::Cost { column, signs: [cost, column] };
    }
    match (
        told.column(Role::Oneway),
        find(&|at| REVERSE_COST.has(core(at))),
        find(&|at| core(at) == "cost"),
    ) {
        (Some(column), ..) => Back::Oneway(column),
        (None, Some(reverse), Some(forward)) => {
            Back::Cost { column: cost, signs: [forward, reverse] }
        }
        (None, Some(reverse), None) => Back::Cost { column: reverse, signs: [cost, reverse] },
        (None, None, _) => find(&|at| ONEWAY.has(core(at))).map_or(Back::Nothing, Back::Oneway),
    }
}
