//! A raster that is read a strip of rows at a time.

use std::ops::Range;

use crate::{Layout, Rows};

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
