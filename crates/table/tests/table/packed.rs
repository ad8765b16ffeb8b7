//! Files that are compressed as a whole.

use std::io::Write;

use flate2::write::GzEncoder;
use tercet_io::{Input, OutputFile};

use crate::grid::values_of;

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn gzip_reads_as_what_it_holds_and_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.csv.gz");
    std::fs::write(&path, [gzip("1,0\n"), gzip("0,1\n")].concat()).unwrap();
    let input = Input::open(&path).unwrap();
    assert_eq!((values_of(&input).unwrap(), input.extension()), ("1 0/0 1".into(), "csv".into()));
    let refusal = OutputFile::create(&path, Some(&input)).err().unwrap();
    assert!(refusal.to_string().contains("replace the input"));
}

#[test]
fn a_cut_or_altered_gzip_file_is_refused_and_other_packers_are_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: &[u8]| {
        std::fs::write(file.path(), bytes).unwrap();
        Input::open(file.path()).and_then(|input| values_of(&input))
    };
    let whole = gzip(&"1,0,1\n0,1,1\n".repeat(50));
    // Past the fixed header, whose time and system no checksum covers.
    for at in 10..whole.len() {
        assert!(read(&whole[..at]).is_err(), "cut at {at}");
        let mut altered = whole.clone();
        altered[at] ^= 1;
        assert!(read(&altered).is_err() || read(&altered) == read(&whole), "altered at {at}");
    }
    assert!(read(b"\xFD7zXZ\0\0\0").unwrap_err().to_string().contains("compressed with xz"));
}
