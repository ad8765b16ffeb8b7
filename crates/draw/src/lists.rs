//! Tables and lists for a terminal.

use tercet_io::counted;

/// Lines of cells. All but the last cell of a line are ASCII and aligned to the right; the last
/// may be a name, whose width and direction then cannot disturb the columns.
pub(crate) fn columns(rows: &[Vec<String>]) -> String {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.len().max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let Some((last, others)) = row.split_last() else { return String::new() };
        let cells = others.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}  "));
        format!("{}\n", (cells.collect::<String>() + last).trim_end())
    };
    rows.iter().map(line).collect()
}

/// A heading over at most `most` indented lines, and the count of those left out.
pub(crate) fn section(
    heading: &str,
    lines: impl ExactSizeIterator<Item = String>,
    most: usize,
    noun: &str,
) -> String {
    let rest = (lines.len() > most).then(|| format!("… and {}", counted(lines.len() - most, noun)));
    let lines: String = lines.take(most).chain(rest).map(|line| format!("  {line}\n")).collect();
    format!("{heading}:\n{lines}")
}
