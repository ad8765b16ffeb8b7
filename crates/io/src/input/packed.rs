//! Files that are compressed as a whole.

use std::io::{self, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use super::Input;
use crate::Result;
use crate::words::grouped;

/// What is unpacked goes to a temporary file, so a small file must not fill the disk.
const MAX_UNPACKED_BYTES: u64 = 1 << 34;

const OTHER_PACKERS: [(&[u8], &str); 5] = [
    (b"BZh91AY", "bzip2"),
    (b"\xFD7zXZ\0", "xz"),
    (b"\x28\xB5\x2F\xFD", "zstd"),
    (b"7z\xBC\xAF", "7-Zip"),
    (b"Rar!\x1A", "RAR"),
];

/// What `input` holds if it is packed with gzip, and else itself.
pub(super) fn unpack(input: Input) -> Result<Input> {
    let head = input.head(8)?;
    if let Some((_, packer)) = OTHER_PACKERS.iter().find(|(mark, _)| head.starts_with(mark)) {
        let error = input.error(format!("the file is compressed with {packer}"));
        return Err(error.hint("unpack it first; of such files only gzip is read as it is"));
    } else if !head.starts_with(b"\x1F\x8B") {
        return Ok(input);
    }
    let stored = BufReader::with_capacity(1 << 16, input.reader_at(0));
    Ok(input.unpacked(Bounded(MultiGzDecoder::new(stored).take(MAX_UNPACKED_BYTES))))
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
    fn the_limit_is_an_error_and_no_end() {
        let error = Bounded(io::repeat(1).take(9)).read_to_end(&mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("past the limit"));
    }
}
