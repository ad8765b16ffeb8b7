//! Which columns of a file a table shows.

/// The columns of the file that show: those that are `chosen`, and then all from `rest` on.
#[derive(Clone, Default)]
pub(super) struct View {
    chosen: Vec<usize>,
    /// The same columns, from left to right.
    sorted: Vec<usize>,
    rest: usize,
}

impl View {
    pub(super) fn new(chosen: Vec<usize>, rest: usize) -> Self {
        let mut sorted = chosen.clone();
        sorted.sort_unstable();
        Self { chosen, sorted, rest }
    }

    /// The view in which the first `width` columns of this one show only if they are `chosen`.
    pub(super) fn narrowed(&self, chosen: &[usize], width: usize) -> Self {
        let shown = chosen.iter().copied().chain(width..self.chosen.len());
        let rest = self.source(width.max(self.chosen.len()));
        Self::new(shown.map(|column| self.source(column)).collect(), rest)
    }

    /// The column of the file that shows as `column`.
    pub(super) fn source(&self, column: usize) -> usize {
        let beyond = || self.rest.saturating_add(column - self.chosen.len());
        self.chosen.get(column).copied().unwrap_or_else(beyond)
    }

    /// How many columns show of a row with so many `cells`.
    pub(super) fn width(&self, cells: usize) -> usize {
        match cells.checked_sub(self.rest) {
            Some(beyond) => self.chosen.len() + beyond,
            None => self.sorted.partition_point(|&column| column < cells),
        }
    }
}
