//! What stands between the cells of a row, and how that is found.

use tercet_io::{Input, Lines, Result, Separator, is_blank, split_words, trim};

use crate::Cell;
use crate::rules::is_rule;

const SAMPLE_LINES: usize = 30;
const SAMPLE_LINE_BYTES: usize = 4096;

pub(super) fn matches(separator: Separator, character: char) -> bool {
    match separator {
        Separator::Character(b'|') => is_bar(character),
        Separator::Character(mark) => character == char::from(mark),
        Separator::Spaces => is_blank(character),
    }
}

/// The separator that a line such as Excel's `sep=;` declares.
pub(super) fn declared_by(line: &str) -> Option<Separator> {
    let line = line.trim_start_matches('"');
    let rest = line.get(4..).filter(|_| line[..4].eq_ignore_ascii_case("sep="))?;
    rest.get(..1)?.parse().ok()
}

/// Finds the separator from the first lines.
pub(super) fn find(input: &Input) -> Result<Separator> {
    let (mut lines, mut sample) = (Lines::new(input)?, Vec::new());
    while sample.len() < SAMPLE_LINES && lines.advance_to_content()? {
        if let Some(declared) = declared_by(lines.text()).filter(|_| sample.is_empty()) {
            return Ok(declared);
        }
        if is_rule(lines.text()) || (lines.text().starts_with("# ") && !sample.is_empty()) {
            continue;
        }
        let mut row = String::new();
        let mut is_quoted = push_unquoted(&mut row, start_of(lines.text()), false);
        for _ in 0..SAMPLE_LINES {
            if !is_quoted || !lines.advance()? {
                break;
            }
            is_quoted = push_unquoted(&mut row, start_of(lines.text()), true);
        }
        sample.push(row);
    }
    // Rarer marks first: cells between semicolons often hold commas, but not the other way round.
    const MARKS: [u8; 4] = *b"\t;|,";
    let has = |line: &String, mark| line.as_bytes().contains(&mark);
    let rows = || sample.iter().filter(|line| !line.starts_with("# "));
    let in_most_lines =
        |&mark: &u8| 2 * rows().filter(|line| has(line, mark)).count() > rows().count();
    // Titles and footers may outnumber the rows of a short table, but they hold few numbers.
    let numbers = |mark| numbers_between(&sample, mark);
    let most = MARKS.into_iter().map(numbers).max().unwrap_or(0);
    let best = MARKS.into_iter().find(|&mark| 2 * numbers(mark) > most);
    let mark = (MARKS.into_iter().filter(in_most_lines).find(|&mark| numbers(mark) > 0))
        .or(best.filter(|&mark| 2 * numbers(mark) > numbers(b' ')))
        .or(MARKS.into_iter().find(in_most_lines).filter(|_| numbers(b' ') == 0));
    let spaced_lines =
        || sample.iter().filter(|line| has_commas_inside_spaced_numbers(line)).count();
    let comma_lines = || sample.iter().filter(|line| has(line, b',')).count();
    Ok(match mark {
        Some(b',') if 2 * spaced_lines() >= comma_lines() => Separator::Spaces,
        // A mark that the header lacks is part of the cells, as in a column of tags.
        Some(mark) if !has(&sample[0], mark) && has_even_commas(&sample) => {
            Separator::Character(b',')
        }
        Some(mark) => Separator::Character(mark),
        None => Separator::Spaces,
    })
}

/// Consoles draw the bars between columns in several ways.
fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '┆' | '║')
}

/// Trimmed, except that the tabs around a lone cell stay: they tell its column.
fn start_of(line: &str) -> &str {
    let start = &line[..line.floor_char_boundary(SAMPLE_LINE_BYTES)];
    let is_lone_cell = split_words(start).count() == 1 && !start.contains([';', '|', ',']);
    if is_lone_cell { start } else { trim(start) }
}

/// Adds `line` without what stands in quotes, and tells whether a quote is open at its end. The
/// quotes stay, so that a quoted cell still counts as a word. That of `12" pipe` opens nothing.
fn push_unquoted(row: &mut String, line: &str, mut is_quoted: bool) -> bool {
    for character in line.chars() {
        if character == '"' && (is_quoted || !row.ends_with(char::is_alphanumeric)) {
            is_quoted = !is_quoted;
        } else if is_quoted {
            continue;
        }
        row.push(if is_bar(character) { '|' } else { character });
    }
    is_quoted
}

/// How many cells that start like a number `mark` parts from others. A quoted cell may be one.
fn numbers_between(sample: &[String], mark: u8) -> usize {
    let parts = |character| character == char::from(mark) || (mark == b' ' && is_blank(character));
    let is_number = |cell: &&str| {
        let cell = cell.trim_start_matches(|first: char| !first.is_alphanumeric() && first != '"');
        cell.starts_with(|first: char| first.is_numeric() || first == '"')
            || (!cell.is_empty() && !Cell::is_text(trim(cell)))
    };
    let lines = sample.iter().filter(|line| line.contains(parts) && !line.starts_with("# "));
    lines.flat_map(|line| line.split(parts)).filter(is_number).count()
}

/// Whether all lines, the first included, have the same number of commas, and more than one.
fn has_even_commas(sample: &[String]) -> bool {
    let mut counts = sample.iter().map(|line| line.matches(',').count());
    counts.next().is_some_and(|first| first > 1 && counts.all(|count| count == first))
}

/// Whether `line` is like `A 1,5 2,25`, and not like `Stop 1,200,300` or `A, 1, 2`.
fn has_commas_inside_spaced_numbers(line: &str) -> bool {
    let words = || line.split(' ').filter(|word| !word.is_empty());
    let numbers = words().filter(|word| !Cell::is_text(word)).count();
    let parts_words = words().any(|word| word.starts_with(',') || word.ends_with(','));
    line.contains(',') && !parts_words && numbers >= 2 && numbers + 1 >= split_words(line).count()
}
