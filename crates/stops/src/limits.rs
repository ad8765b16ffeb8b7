//! How large an input may be, and lists that refuse to outgrow the memory.

use tercet_io::{Error, Input, Result, counted, grouped};
use tercet_route::NO_ROAD;

/// The most stops of an input that gives a cost for each pair.
pub const MAX_TABLE_STOPS: usize = 20_000;

/// The most stops of any input, as in the engine.
pub(crate) const MAX_STOPS: usize = 4_000_000;

/// The most records of a JSON list or a map file, each of which is a stop or a road.
pub(crate) const MAX_RECORDS: usize = 4_000_000;

/// The most fields of such records, or of any JSON object.
pub(crate) const MAX_FIELDS: usize = MAX_TABLE_STOPS + 1;

/// `count`, if a table may have so many stops.
pub(crate) fn check_table_size(count: u64, error: impl FnOnce(String) -> Error) -> Result<usize> {
    if count > MAX_TABLE_STOPS as u64 {
        let (stops, limit) = (counted(count, "stop"), grouped(MAX_TABLE_STOPS));
        let error = error(format!("a table of {stops} is past the limit of {limit}"));
        return Err(error.hint("give coordinates or an edge list, which need no table"));
    }
    Ok(count as usize)
}

/// The cause of an error at the first of these `things` that is one too many.
pub(crate) fn past_the_limit(limit: usize, things: &str) -> String {
    format!("this is past the limit of {} {things}", grouped(limit))
}

/// Whether `[longitude, latitude]` can be degrees. Some files count longitudes from 0 to 360.
pub(crate) fn fits_on_globe(&[longitude, latitude]: &[f64; 2]) -> bool {
    longitude.abs() <= 360.0 && latitude.abs() <= 90.0
}

/// Adds `item` to a list that grows with the input.
pub(crate) fn push<T>(input: &Input, list: &mut Vec<T>, item: T) -> Result<()> {
    list.try_reserve(1).map_err(|_| input.no_memory())?;
    list.push(item);
    Ok(())
}

/// A table of `count` stops with no roads.
pub(crate) fn empty_matrix(input: &Input, count: usize) -> Result<Vec<u64>> {
    let mut matrix = Vec::new();
    matrix.try_reserve_exact(count * count).map_err(|_| input.no_memory())?;
    matrix.resize(count * count, NO_ROAD);
    Ok(matrix)
}
