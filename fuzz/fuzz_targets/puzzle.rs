//! The three puzzle formats. A row that is given must be as long as its header says.
#![no_main]

use tercet_io::{Input, Result};
use tercet_table::puzzle::{DustText, IslandsText, RouteText};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::from_bytes("fuzz", bytes);
    let _ = (islands(&input), route(&input), dust(&input));
});

fn islands(input: &Input) -> Result<()> {
    IslandsText::recognises(input)?;
    let mut text = IslandsText::open(input)?;
    while let Some(size) = text.next_map()? {
        while let Some(row) = text.next_row()? {
            assert_eq!(row.len() as u64, size.width);
        }
    }
    Ok(())
}

fn route(input: &Input) -> Result<()> {
    let mut text = RouteText::open(input)?;
    let planets = text.planets;
    while let Some(row) = text.next_row()? {
        assert_eq!(row.len() as u64, planets);
    }
    Ok(())
}

fn dust(input: &Input) -> Result<()> {
    let mut text = DustText::open(input)?;
    let columns = text.columns;
    while let Some(row) = text.next_row()? {
        assert_eq!(row.len() as u64, columns);
    }
    Ok(())
}
