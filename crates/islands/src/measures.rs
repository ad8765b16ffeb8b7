//! The measures of all islands, stored by column.

use crate::error::Result;
use crate::memory::{Grow, make_room_ahead};
use crate::{Summary, Value};

/// The measures of each island, in the order of their labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Measures {
    pub(crate) summary: Summary,
    pub(crate) columns: Columns,
}

/// One entry for each island in each column that applies; the others are empty. The accessors of
/// [`Island`] say what they mean. Arrays are `[x, y, z]`, and `z` applies only to a volume.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Columns {
    /// See [`Island::cells`].
    pub cells: Vec<u64>,
    /// See [`Island::min`].
    pub min: [Vec<u64>; 3],
    /// See [`Island::max`].
    pub max: [Vec<u64>; 3],
    /// See [`Island::centroid`].
    pub centroid: [Vec<f64>; 3],
    /// See [`Island::perimeter`].
    pub perimeter: Vec<u64>,
    /// See [`Island::holes`].
    pub holes: Vec<u64>,
    /// See [`Island::value`].
    pub value: Vec<Value>,
    /// See [`Island::weight`].
    pub weight: Vec<f64>,
    /// See [`Island::weighted_centroid`].
    pub weighted_centroid: [Vec<f64>; 3],
}

/// The measures of one island. Coordinates are `[x, y, z]`, from 0; in a grid, `z` is 0.
#[derive(Clone, Copy)]
pub struct Island<'a> {
    columns: &'a Columns,
    index: usize,
}

impl Measures {
    /// The count, and the size of the raster.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Each island, from label 1 on.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Island<'_>> + DoubleEndedIterator {
        (0..self.columns.cells.len()).map(|index| Island { columns: &self.columns, index })
    }

    /// The island with this label, if there is one.
    pub fn get(&self, label: u64) -> Option<Island<'_>> {
        let index = usize::try_from(label.checked_sub(1)?).ok()?;
        (index < self.columns.cells.len()).then_some(Island { columns: &self.columns, index })
    }

    /// The same figures as columns, without a copy.
    pub fn into_columns(self) -> Columns {
        self.columns
    }
}

impl Columns {
    /// The label of each island, as one more column. It fails for lack of memory.
    pub fn labels(&self) -> Result<Vec<u64>> {
        let (mut labels, count) = (Vec::new(), self.cells.len());
        make_room_ahead(&mut labels, count, count)?;
        labels.extend(1..count as u64 + 1);
        Ok(labels)
    }

    /// Keeps only the islands with these indexes, which rise.
    pub(crate) fn keep(&mut self, indexes: &[usize]) {
        fn keep<T: Copy>(column: &mut Vec<T>, indexes: &[usize]) {
            if !column.is_empty() {
                *column = indexes.iter().map(|&index| column[index]).collect();
            }
        }
        let Self { cells, min, max, centroid, perimeter, holes, value, weight, weighted_centroid } =
            self;
        for column in [cells, perimeter, holes].into_iter().chain(min).chain(max) {
            keep(column, indexes);
        }
        for column in centroid.iter_mut().chain([weight]).chain(weighted_centroid) {
            keep(column, indexes);
        }
        keep(value, indexes);
    }
}

impl Island<'_> {
    /// Its label, from 1.
    pub fn label(&self) -> u64 {
        self.index as u64 + 1
    }

    /// How many cells it has.
    pub fn cells(&self) -> u64 {
        self.columns.cells[self.index]
    }

    /// The least coordinates of its cells: 0 along an axis whose wrapped edge it crosses.
    pub fn min(&self) -> [u64; 3] {
        self.point(&self.columns.min)
    }

    /// The greatest coordinates of its cells.
    pub fn max(&self) -> [u64; 3] {
        self.point(&self.columns.max)
    }

    /// The mean of the coordinates of its cells.
    ///
    /// An island that crosses a wrapped edge is first laid out unbroken, so its centroid lies by
    /// it, with -0.5 < x ≤ width - 0.5. Along an axis where it goes all the way round and meets
    /// itself, the centroid is the plain mean.
    pub fn centroid(&self) -> [f64; 3] {
        self.point(&self.columns.centroid)
    }

    /// In a grid, how many sides of its cells face a cell that is not its own, or an edge that
    /// does not wrap. The shores of its holes count.
    pub fn perimeter(&self) -> Option<u64> {
        self.columns.perimeter.get(self.index).copied()
    }

    /// In a grid, how many regions of other cells it encloses, be they sea or other islands.
    ///
    /// Those cells join by corners if the island's do not, and the other way round. A region that
    /// reaches an edge that does not wrap, or goes all the way round the world, is no hole.
    pub fn holes(&self) -> Option<u64> {
        self.columns.holes.get(self.index).copied()
    }

    /// The value of its cells, if islands go [by value](crate::Options::by_value).
    pub fn value(&self) -> Option<Value> {
        self.columns.value.get(self.index).copied()
    }

    /// The sum of the [weights](crate::Options::row_weights) of its cells, if there are weights.
    pub fn weight(&self) -> Option<f64> {
        self.columns.weight.get(self.index).copied()
    }

    /// The [centroid](Self::centroid) with each cell counted by its weight, if there are weights.
    /// An island of no weight has its plain centroid.
    pub fn weighted_centroid(&self) -> Option<[f64; 3]> {
        self.weight().map(|_| self.point(&self.columns.weighted_centroid))
    }

    fn point<T: Copy + Default>(&self, axes: &[Vec<T>; 3]) -> [T; 3] {
        axes.each_ref().map(|axis| axis.get(self.index).copied().unwrap_or_default())
    }
}

impl std::fmt::Debug for Island<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Island");
        fields.field("label", &self.label()).field("cells", &self.cells()).finish_non_exhaustive()
    }
}

/// The numbers of one island, whether or not they apply.
#[derive(Debug, PartialEq)]
pub(crate) struct Record {
    pub cells: u64,
    pub min: [u64; 3],
    pub max: [u64; 3],
    pub centroid: [f64; 3],
    pub perimeter: u64,
    pub holes: u64,
    pub weight: f64,
    pub weighted_centroid: [f64; 3],
}

/// Fills the columns that apply.
pub(crate) struct Recorder {
    columns: Columns,
    is_volume: bool,
    is_weighted: bool,
}

/// Runs `$action` for each numeric column that applies, with `$path` as a macro that picks that
/// column out of [`Columns`], or its entry out of a [`Record`].
macro_rules! for_each_column {
    ($recorder:expr, |$path:ident| $action:expr) => {
        for_each_column!(@each $path, $action, [cells] [min[0]] [min[1]] [max[0]] [max[1]]);
        for_each_column!(@each $path, $action, [centroid[0]] [centroid[1]]);
        if $recorder.is_volume {
            for_each_column!(@each $path, $action, [min[2]] [max[2]] [centroid[2]]);
        } else {
            for_each_column!(@each $path, $action, [perimeter] [holes]);
        }
        if $recorder.is_weighted {
            for_each_column!(@each $path, $action, [weight]);
            for_each_column!(@each $path, $action, [weighted_centroid[0]] [weighted_centroid[1]]);
            if $recorder.is_volume {
                for_each_column!(@each $path, $action, [weighted_centroid[2]]);
            }
        }
    };
    (@each $path:ident, $action:expr, $([$($field:tt)*])*) => {$({
        macro_rules! $path {
            ($owner:expr) => { $owner.$($field)* };
        }
        $action;
    })*};
}

impl Recorder {
    pub fn new(is_volume: bool, is_weighted: bool) -> Self {
        Self { columns: Columns::default(), is_volume, is_weighted }
    }

    /// Makes room for more islands, after which this `share` of the raster will be done.
    pub fn make_room(&mut self, more: usize, with_values: bool, share: f64) -> Result<()> {
        const MARGIN: f64 = 1.25;
        let expected = ((self.columns.cells.len() + more) as f64 / share * MARGIN) as usize;
        for_each_column!(self, |of| make_room_ahead(&mut of!(self.columns), more, expected)?);
        make_room_ahead(&mut self.columns.value, if with_values { more } else { 0 }, expected)
    }

    /// Adds an island, for which room has been made.
    pub fn push(&mut self, record: &Record, value: Option<Value>) {
        for_each_column!(self, |of| of!(self.columns).push(of!(record)));
        self.columns.value.extend(value);
    }

    /// Adds an island for each of `pieces`, but for its value. Column by column is quicker than
    /// island by island, and each loop works out only its own part of `record`.
    #[inline(always)]
    pub fn extend<P>(&mut self, pieces: &[P], record: impl Fn(usize, &P) -> Record) {
        for_each_column!(self, |of| {
            of!(self.columns)
                .extend(pieces.iter().enumerate().map(|(at, piece)| of!(record(at, piece))))
        });
    }

    pub fn extend_values(&mut self, values: impl Iterator<Item = Value>) {
        self.columns.value.extend(values);
    }

    /// Inserts the islands that were finished late, each after so many of the others.
    pub fn finish(
        mut self,
        late: impl Iterator<Item = (usize, Record, Option<Value>)>,
    ) -> Result<Columns> {
        let (mut places, mut extra) = (Vec::new(), Self::new(self.is_volume, self.is_weighted));
        for (place, record, value) in late {
            places.try_push(place)?;
            extra.make_room(1, value.is_some(), 1.0)?;
            extra.push(&record, value);
        }
        for_each_column!(self, |of| insert(&mut of!(self.columns), &places, &of!(extra.columns))?);
        insert(&mut self.columns.value, &places, &extra.columns.value)?;
        Ok(self.columns)
    }
}

/// Inserts each of `extra` at its place in the old `column`. Places never fall.
pub(crate) fn insert<T: Copy>(column: &mut Vec<T>, places: &[usize], extra: &[T]) -> Result<()> {
    let mut end = column.len();
    column.try_extend(extra.iter().copied())?;
    for (index, (&place, &entry)) in places.iter().zip(extra).enumerate().rev() {
        column.copy_within(place..end, place + index + 1);
        column[place + index] = entry;
        end = place;
    }
    column.shrink_to_fit();
    Ok(())
}
