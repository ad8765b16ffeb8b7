//! The text layer, from encodings and workbooks up to a grid, whose rows must all be as wide.
#![no_main]

use tercet_io::{Input, Result};
use tercet_table::{Grid, GridRow};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = read(&Input::from_bytes("fuzz", bytes));
});

fn read(input: &Input) -> Result<()> {
    let mut grid = Grid::open(input)?;
    let width = grid.width();
    while let Some(row) = grid.next_row()? {
        match row {
            GridRow::Whole(numbers) => assert_eq!(numbers.len(), width),
            GridRow::Cells(cells) => assert_eq!(cells.len(), width),
        }
    }
    Ok(())
}
