//! Sparse vectors stored end to end.

/// A position in a sparse vector, and the value there.
pub(crate) type Entry = (u32, f64);

/// A list of sparse vectors: the rows or the columns of a matrix.
#[derive(Clone)]
pub(crate) struct Lines {
    /// Line `i` is `entries[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Default for Lines {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

impl Lines {
    pub(crate) fn push(&mut self, line: impl IntoIterator<Item = Entry>) {
        self.entries.extend(line);
        self.starts.push(self.entries.len() as u32);
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> &[Entry] {
        &self.entries[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The entries of all lines together.
    pub(crate) fn size(&self) -> usize {
        self.entries.len()
    }

    /// Moves every entry to the position `new[position]`.
    pub(crate) fn renumber(&mut self, new: &[u32]) {
        self.entries.iter_mut().for_each(|entry| entry.0 = new[entry.0 as usize]);
    }

    /// Multiplies every entry by the factor of its position.
    pub(crate) fn scale(&mut self, factors: &[f64]) {
        self.entries.iter_mut().for_each(|entry| entry.1 *= factors[entry.0 as usize]);
    }

    /// The `across` lines that run the other way.
    pub(crate) fn transposed(&self, across: usize) -> Self {
        // Counted two places up and filled one place up, the starts end where they belong.
        let mut starts = vec![0; across + 2];
        self.entries.iter().for_each(|entry| starts[entry.0 as usize + 2] += 1);
        (2..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut entries = vec![(0, 0.0); self.entries.len()];
        for line in 0..self.len() {
            for &(position, value) in self.get(line) {
                let next = &mut starts[position as usize + 1];
                entries[*next as usize] = (line as u32, value);
                *next += 1;
            }
        }
        starts.pop();
        Self { starts, entries }
    }
}

/// `vector -= factor × line`.
#[inline(always)]
pub(crate) fn subtract(vector: &mut [f64], factor: f64, line: &[Entry]) {
    for &(position, value) in line {
        vector[position as usize] -= factor * value;
    }
}

#[inline(always)]
pub(crate) fn dot(vector: &[f64], line: &[Entry]) -> f64 {
    line.iter().map(|&(position, value)| vector[position as usize] * value).sum()
}
