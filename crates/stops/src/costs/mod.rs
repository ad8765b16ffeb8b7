//! Decimal costs as the whole numbers that the route engine takes.
//!
//! Costs are counted in units of their last decimal place, so sums are exact. There are too many
//! decimals to keep when the largest cost would then have more than 15 digits, or a route could
//! pass 10¹⁸ units. Then all are rounded to the place that leaves the largest cost 10 digits and
//! the smallest at least 6, or to the last place that fits. Whole numbers are never rounded.
//!
//! Where a few huge costs would leave the others less than that, they get a unit of their own, and
//! a route is first sought without them.

mod array;
mod census;
mod list;

pub use array::ArrayCosts;
pub use list::{CostError, CostList};
