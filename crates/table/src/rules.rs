//! The lines that are drawn between the rows of a table.

/// Whether `line` is drawn between rows, as in Markdown or by a database's console.
pub(super) fn is_rule(line: &str) -> bool {
    let is_drawn = |mark| matches!(mark, '-' | '=' | '+' | '|' | ':' | ' ' | '─'..='╿');
    line.chars().all(is_drawn)
        && ["---", "===", "|--", ":-", "-:", "─", "═", "━"].iter().any(|run| line.contains(run))
}

/// Whether `line` is like `|-|-|`: a rule below a header, but elsewhere a row without values.
pub(super) fn is_thin_rule(line: &str) -> bool {
    line.starts_with('|') && line.contains('-') && line.chars().all(|mark| "|- ".contains(mark))
}
