//! The XML inside an xlsx workbook, which a zip's checksums would hide from the other targets.
#![no_main]

use std::io::{Cursor, Write};

use tercet_io::{Input, Result};
use tercet_table::Table;
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

/// The input is these parts in order, with a zero byte between them. `seeds.py` writes them so.
const PARTS: &str = include_str!("../workbook-parts.txt");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::STORE);
    let contents = bytes.split(|&byte| byte == 0).chain(std::iter::repeat(&[][..]));
    for (name, content) in PARTS.lines().zip(contents) {
        archive.start_file(name, stored).unwrap();
        archive.write_all(content).unwrap();
    }
    let _ = read(&Input::from_bytes("fuzz", archive.finish().unwrap().into_inner()));
});

fn read(input: &Input) -> Result<()> {
    let mut table = Table::open(input, |cell| cell.parse::<f64>().is_ok())?;
    while table.advance()? {
        assert!(table.row().used > 0);
    }
    Ok(())
}
