//! A stream made readable at any offset, by keeping what has come so far.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use tempfile::SpooledTempFile;

/// What comes past this many bytes is kept in an unnamed temporary file.
const KEPT_IN_MEMORY: usize = 4 << 20;

/// Reads its stream only as far as asked, so that endless nonsense is refused at its first line.
pub(super) struct Pipe(Mutex<Spool>);

struct Spool {
    /// `None` once it has ended: a terminal would wait for more if asked again.
    stream: Option<Box<dyn Read + Send>>,
    kept: SpooledTempFile,
    length: u64,
}

impl Pipe {
    pub(super) fn new(stream: impl Read + Send + 'static) -> Self {
        let kept = SpooledTempFile::new(KEPT_IN_MEMORY);
        Self(Mutex::new(Spool { stream: Some(Box::new(stream)), kept, length: 0 }))
    }

    pub(super) fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut spool = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        spool.fill_to(offset.saturating_add(buffer.len() as u64))?;
        if offset >= spool.length {
            return Ok(0);
        }
        spool.kept.seek(SeekFrom::Start(offset))?;
        spool.kept.read(buffer)
    }

    pub(super) fn size(&self) -> io::Result<u64> {
        let mut spool = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        spool.fill_to(u64::MAX)?;
        Ok(spool.length)
    }
}

impl Spool {
    fn fill_to(&mut self, length: u64) -> io::Result<()> {
        let missing = length.saturating_sub(self.length);
        let Some(stream) = self.stream.as_mut().filter(|_| missing > 0) else { return Ok(()) };
        self.kept.seek(SeekFrom::Start(self.length))?;
        let copied = io::copy(&mut stream.take(missing), &mut self.kept).inspect_err(|error| {
            // Bytes were lost on the way, so a later read must not carry on after them.
            *stream = Box::new(Failed(error.kind(), error.to_string()));
        })?;
        self.length += copied;
        if copied < missing {
            self.stream = None;
        }
        Ok(())
    }
}

/// A stream that repeats an error.
struct Failed(io::ErrorKind, String);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0, self.1.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_anywhere_on_both_sides_of_the_memory_limit() {
        let bytes: Vec<u8> = (0..KEPT_IN_MEMORY + 999).map(|index| (index % 251) as u8).collect();
        let pipe = Pipe::new(io::Cursor::new(bytes.clone()));
        for offset in [700, 0, KEPT_IN_MEMORY - 4, 13, KEPT_IN_MEMORY + 500] {
            let mut buffer = [0; 8];
            assert_eq!(pipe.read_at(offset as u64, &mut buffer).unwrap(), 8);
            assert_eq!(buffer, bytes[offset..offset + 8]);
        }
        assert_eq!(pipe.size().unwrap(), bytes.len() as u64);
        assert_eq!(pipe.read_at(bytes.len() as u64, &mut [0; 8]).unwrap(), 0);
    }

    #[test]
    fn an_endless_stream_is_read_only_as_far_as_asked() {
        let mut buffer = [0; 3];
        Pipe::new(io::repeat(7)).read_at(10, &mut buffer).unwrap();
        assert_eq!(buffer, [7; 3]);
    }
}
