//! Files that are compressed as a whole.

use std::io::{self, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use crate::grouped;

/// What is unpacked goes to a temporary file, so a small file must not fill the disk.
const MAX_UNPACKED_BYTES: u64 = 1 << 34;

pub(super) const GZIP: &[u8] = b"\x1F\x8B";

const OTHER_PACKERS: [(&[u8], &str); 4] = [
    (b"\xFD7zXZ\0", "xz"),
    (b"\x28\xB5\x2F\xFD", "zstd"),
    (b"7z\xBC\xAF", "7-Zip"),
    (b"Rar!\x1A", "RAR"),
];

/// The name of a packer that is not read, if `head` starts with its mark.
pub(super) fn other_packer(head: &[u8]) -> Option<&'static str> {
    // The digit in the mark of bzip2 is its level.
    if matches!(head, [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..]) {
        return Some("bzip2");
    }
    OTHER_PACKERS.iter().find(|(mark, _)| head.starts_with(mark)).map(|&(_, name)| name)
}

pub(super) fn gunzip(stored: impl Read) -> impl Read {
    let stored = BufReader::with_capacity(1 << 16, stored);
    Bounded(MultiGzDecoder::new(stored).take(MAX_UNPACKED_BYTES))
}

/// Fails at the limit, where `Take` alone would seem to end.
struct Bounded<R>(io::Take<R>);

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            let limit = grouped(MAX_UNPACKED_BYTES);
            return Err(io::Error::other(format!("it unpacks past the limit of {limit} bytes")));
        }
        self.0.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bzip2_is_named_at_every_level() {
        for level in 1..=9 {
            assert_eq!(other_packer(format!("BZh{level}1AY&").as_bytes()), Some("bzip2"));
        }
        assert_eq!(other_packer(b"BZh9,1,2"), None);
    }

    #[test]
    fn the_limit_is_an_error_and_no_end() {
        let error = Bounded(io::repeat(1).take(9)).read_to_end(&mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("past the limit"));
    }
}
