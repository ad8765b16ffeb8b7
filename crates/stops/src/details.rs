//! The other columns of a sheet, such as an address, which go with their stops into the outputs.

use std::collections::HashSet;

use tercet_io::{csv_text, split_words};

use crate::Names;

/// A text for each stop and each kept column. Empty unless the user asks to keep them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    columns: Vec<KeptColumn>,
    /// Row by row.
    cells: Names,
}

/// A column that is neither a name, a position nor a cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeptColumn {
    pub at: usize,
    pub heading: String,
    /// Whether a plan obeys it, so that its timetable shows it anyway.
    pub is_rule: bool,
}

impl Details {
    pub(crate) fn new(columns: &[KeptColumn]) -> Self {
        Self { columns: columns.to_vec(), cells: Names::default() }
    }

    /// Adds the next stop, with the `cell` that it has in each column, on one line.
    pub(crate) fn push<'a>(&mut self, cell: impl Fn(usize) -> &'a str) -> Result<(), &'static str> {
        self.columns.iter().try_for_each(|column| match cell(column.at) {
            text if text.contains(['\n', '\r', '\t']) => {
                self.cells.push(&split_words(text).collect::<Vec<_>>().join(" "))
            }
            text => self.cells.push(text),
        })
    }

    /// What to tell a driver of `stop`: each heading with its text, but no empty cell and no rule.
    pub fn of(&self, stop: usize) -> impl Iterator<Item = (&str, &str)> {
        let cells = self.columns.iter().zip(self.row(stop));
        let shown = cells.filter(|(column, text)| !column.is_rule && !text.is_empty());
        shown.map(|(column, text)| (column.heading.as_str(), text))
    }

    /// The text in each column, which for a junction is empty.
    pub(crate) fn row(&self, stop: usize) -> impl Iterator<Item = &str> {
        let (width, known) = (self.columns.len(), self.cells.iter().len());
        let cells = stop * width..(stop + 1) * width;
        cells.map(move |cell| if cell < known { self.cells.get(cell) } else { "" })
    }

    /// A CSV `header` of plain words, with the headings after it.
    pub(crate) fn csv_header(&self, header: &str) -> String {
        let headings = self.headings(&header.split(',').collect::<Vec<_>>());
        headings.iter().fold(header.to_owned(), |line, heading| line + "," + &csv_text(heading))
    }

    /// The cells of `stop` in CSV, each after a comma.
    pub(crate) fn csv_cells(&self, stop: usize) -> String {
        self.row(stop).fold(String::new(), |line, text| line + "," + &csv_text(text))
    }

    /// The headings, with a number after any that a file's `own` or an earlier one has taken.
    /// Case does not tell them apart, since a GIS ignores it.
    pub(crate) fn headings(&self, own: &[&str]) -> Vec<String> {
        let mut taken: HashSet<String> = own.iter().map(|own| own.to_lowercase()).collect();
        let mut headings = Vec::new();
        for column in &self.columns {
            let (mut heading, mut number) = (column.heading.clone(), 1);
            while !taken.insert(heading.to_lowercase()) {
                number += 1;
                heading = format!("{}_{number}", column.heading);
            }
            headings.push(heading);
        }
        headings
    }
}
