//! Parts of a program's or a problem's text that fit a screen. All such text passes through here.

use tercet_io::{counted, grouped, printable};

const WIDTH: usize = 80;
const LONGEST_LINE: usize = 260;
/// A text with more lines is long.
const SHORT_LINES: usize = 20;
/// So many lines of a long text are shown.
const GLIMPSE: usize = 5;

pub fn is_long(text: &str) -> bool {
    text.lines().nth(SHORT_LINES).is_some() || text.lines().any(|line| line.len() > 2 * WIDTH)
}

/// The first `most` lines of `text`.
pub fn head(text: &str, most: usize) -> String {
    window(text, 0, most, shown)
}

/// The start of a long text.
pub fn glimpse(text: &str) -> String {
    window(text, 0, GLIMPSE, |line| cut(line, 0, WIDTH - 2))
}

/// `text` in at most `room` lines, its longest paragraphs cut down to their headings.
pub fn folded(text: &str, room: usize) -> Option<String> {
    let height = |text: &String| text.lines().count();
    let mut paragraphs: Vec<String> = text.split("\n\n").map(str::to_owned).collect();
    while height(&paragraphs.join("\n\n")) > room {
        // A paragraph that is cut down has two lines.
        let longest = paragraphs
            .iter_mut()
            .filter(|text| height(text) > 2)
            .max_by_key(|text| height(text))?;
        *longest = head(longest, 1);
    }
    Some(paragraphs.join("\n\n"))
}

/// The right output and the program's, each with its heading. Long ones start near the difference.
pub fn outputs(expected: &str, printed: &str) -> [String; 2] {
    const WHOLE_LINES: usize = 8;
    let titled = [("Expected", expected), ("Your program printed", printed)];
    let is_short =
        |text: &str| !is_long(text) && text.trim_ascii_end().lines().count() <= WHOLE_LINES;
    if is_short(expected) && is_short(printed) {
        return titled.map(|(title, text)| format!("{title}:\n{}", head(text, WHOLE_LINES)));
    }
    let pairs =
        || expected.lines().map(str::trim_ascii_end).zip(printed.lines().map(str::trim_ascii_end));
    let line = pairs().take_while(|(due, given)| due == given).count();
    let column = pairs().nth(line).map_or(0, |(due, given)| {
        due.bytes().zip(given.bytes()).take_while(|(due, given)| due == given).count()
    });
    let first = if line < GLIMPSE { 0 } else { line - 1 };
    let from = if column < WIDTH - 10 { 0 } else { column - WIDTH / 2 };
    let place = match (first, from) {
        (0, 0) => String::new(),
        (_, 0) => format!(", from line {}", grouped(first + 1)),
        _ => format!(", from line {}, column {}", grouped(first + 1), grouped(from + 1)),
    };
    titled.map(|(title, text)| {
        format!(
            "{title}{place}:\n{}",
            window(text, first, GLIMPSE, |line| cut(line, from, WIDTH - 2))
        )
    })
}

/// The end of `text`, where Python names an error, and its start, where Java does.
pub fn ends(text: &str) -> String {
    const KEPT: (usize, usize) = (3, 6);
    let mut lines: Vec<String> = text.trim_end().lines().map(shown).collect();
    if lines.len() > KEPT.0 + 1 + KEPT.1 {
        let middle = KEPT.0..lines.len() - KEPT.1;
        lines.splice(middle, ["(…)".to_owned()]);
    }
    lines.join("\n")
}

/// One line, cut short and with its control codes spelled out.
pub fn shown(line: &str) -> String {
    cut(line, 0, LONGEST_LINE)
}

/// `text` with its lines broken at spaces.
pub fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        for (index, word) in line.split_whitespace().enumerate() {
            let fits = |last: &&mut String| {
                index > 0 && last.chars().count() + word.chars().count() < WIDTH
            };
            match lines.last_mut().filter(fits) {
                Some(last) => last.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
    }
    lines.join("\n")
}

fn window(text: &str, first: usize, most: usize, show: impl Fn(&str) -> String) -> String {
    let mut rest = text.trim_ascii_end().lines().skip(first);
    let mut lines: Vec<String> = rest.by_ref().take(most).map(show).collect();
    match rest.count() {
        _ if lines.is_empty() => lines.push("(nothing)".into()),
        0 => {}
        more => lines.push(format!("(… and {})", counted(more, "more line"))),
    }
    lines.join("\n")
}

/// Up to `length` bytes of `line` from byte `from` on.
fn cut(line: &str, from: usize, length: usize) -> String {
    let (start, end) = (line.floor_char_boundary(from), line.floor_char_boundary(from + length));
    let [before, after] = [start > 0, end < line.len()].map(|is_cut| if is_cut { "…" } else { "" });
    format!("{before}{}{after}", printable(&line[start..end].replace('\t', "    ")))
}
