//! Whether each heading stands above its own column.

use tercet_io::{Message, Result, message, quoted};
use tercet_table::{Axis, Origin, Sample};

use super::header::Header;
use super::heading::{Heading, NAME};
use super::roles::{Choice, Told};
use crate::Role;

/// Fails if a heading of two words may have moved the columns of `choice`. Otherwise tells whether
/// a shorter row further down would raise that doubt.
pub(super) fn check_alignment(
    sample: &Sample,
    header: &Header<'_>,
    told: &Told,
    choice: &Choice,
) -> Result<bool> {
    let moved = moved_left(header, told, choice).filter(|_| sample.table.origin() == Origin::Text);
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
        let cause = "a heading may be of two words, so it is not clear which column each heads";
        return Err(sample.table.error_in(header.row.map_or(1, |row| row.line), cause).hint(hint));
    }
    Ok(moved.is_some())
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
    let has_room = choice.roles.len() < header.width() && told.columns.is_empty();
    let heads_the_index = !choice.has_role(0) && header.headings[0].rank(&NAME).is_some();
    (is_index && is_unheaded && has_room && !heads_the_index).then(|| {
        choice
            .roles
            .iter()
            .map(|&(role, column)| (role, (column + 1).min(header.width() - 1)))
            .collect()
    })
}

/// `header`, with a heading for the index that R and a printed pandas frame leave without one.
pub(super) fn with_corner<'a>(sample: &Sample, mut header: Header<'a>) -> Header<'a> {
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
