//! A raster that is read a band of rows at a time.

use std::ops::Range;

use crate::Rows;

/// A raster that hands out its rows on request, so that it need not be in memory.
///
/// ```
/// use std::convert::Infallible;
/// use std::ops::Range;
/// use tercet_islands::{Layout, Options, Rows, Source};
///
/// struct Stripes;
///
/// impl Source for Stripes {
///     type Error = Infallible;
///
///     fn layout(&self) -> Layout {
///         Layout::new(100, 1000)
///     }
///
///     fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<(), Infallible> {
///         rows.for_each(|y| into.push(&[y % 2 == 0; 100]));
///         Ok(())
///     }
/// }
///
/// assert_eq!(tercet_islands::count(&Stripes, &Options::default())?.count(), 500);
/// # Ok::<(), tercet_islands::Error>(())
/// ```
pub trait Source: Sync {
    /// Why reading can fail. The survey returns it as [`Error::Source`](crate::Error::Source).
    type Error: Send;

    /// The size of the raster, and how it can be read.
    fn layout(&self) -> Layout;

    /// Gives every cell of `rows` to `into`, once. A volume is asked for whole planes, and its row
    /// `y` of plane `z` has the number `z * height + y`.
    ///
    /// Several threads may call this at once, for any ranges, unless the layout is
    /// [in order](Layout::in_order). Labelling may read the whole raster a second time.
    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<(), Self::Error>;
}

/// The size of a [`Source`], and how it can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    pub(crate) width: u64,
    pub(crate) height: Option<u64>,
    pub(crate) depth: Option<u64>,
    pub(crate) bands: usize,
    pub(crate) alpha: Option<usize>,
    pub(crate) rows_per_read: u64,
    pub(crate) in_order: bool,
    pub(crate) in_memory: bool,
}

impl Layout {
    /// A grid with one sample a cell, whose rows can be read in any order.
    pub fn new(width: u64, height: u64) -> Self {
        Self {
            width,
            height: Some(height),
            depth: None,
            bands: 1,
            alpha: None,
            rows_per_read: 1,
            in_order: false,
            in_memory: false,
        }
    }

    /// A volume of `depth` planes.
    pub fn volume(width: u64, height: u64, depth: u64) -> Self {
        Self { depth: Some(depth), ..Self::new(width, height) }
    }

    /// A grid that is read in order, and ends when a read gives fewer rows than were asked for.
    pub fn unknown_height(width: u64) -> Self {
        Self { height: None, ..Self::new(width, 0).in_order() }
    }

    /// A cell has this many samples, one after another, its alpha included.
    #[must_use]
    pub fn bands(mut self, bands: usize) -> Self {
        self.bands = bands;
        self
    }

    /// This sample of a cell, from 0, is its alpha. A cell whose alpha is 0 is never land.
    #[must_use]
    pub fn alpha(mut self, band: usize) -> Self {
        self.alpha = Some(band);
        self
    }

    /// Reads of a grid start at multiples of this row, such as the height of a tile, unless so
    /// many rows have 2³² cells or more.
    #[must_use]
    pub fn rows_per_read(mut self, rows: u64) -> Self {
        self.rows_per_read = rows;
        self
    }

    /// Reads come one at a time, and each starts where the last one ended. A read that starts at
    /// row 0 again begins a second pass.
    #[must_use]
    pub fn in_order(mut self) -> Self {
        self.in_order = true;
        self
    }

    /// The raster fits in memory, so labelling may keep its runs and need not read it twice.
    #[must_use]
    pub fn in_memory(mut self) -> Self {
        self.in_memory = true;
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.width == 0 || self.height == Some(0) || self.depth == Some(0)
    }
}
