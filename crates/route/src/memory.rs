//! Allocations whose size comes from the input.

use crate::Error;

/// An empty vector with room for `rows × columns` items.
pub(crate) fn table<T>(rows: usize, columns: usize) -> Result<Vec<T>, Error> {
    let mut table = Vec::new();
    let items = rows.saturating_mul(columns);
    match table.try_reserve_exact(items) {
        Ok(()) => Ok(table),
        Err(_) => Err(Error::OutOfMemory { bytes: items.saturating_mul(size_of::<T>()) }),
    }
}

/// `rows × columns` copies of `value`.
pub(crate) fn filled<T: Clone>(rows: usize, columns: usize, value: T) -> Result<Vec<T>, Error> {
    let mut table = table(rows, columns)?;
    table.resize(rows * columns, value);
    Ok(table)
}

/// `rows × columns` zeros, which take neither time nor memory until they are written.
pub(crate) fn zeros(rows: usize, columns: usize) -> Result<Vec<u64>, Error> {
    let items = rows.saturating_mul(columns);
    bytemuck::allocation::try_zeroed_vec(items)
        .map_err(|()| Error::OutOfMemory { bytes: items.saturating_mul(size_of::<u64>()) })
}

/// Appends `item`, or reports that there is no room for it.
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    list.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes: 2 * size_of_val(&list[..]) })?;
    list.push(item);
    Ok(())
}
