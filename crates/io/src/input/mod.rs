//! A file or standard input, readable at any offset, from any thread, any number of times.

mod packed;
mod pipe;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use same_file::Handle;

use self::pipe::Pipe;
use crate::{Error, Message, Result, Spelling, TextOptions, grouped, message};

/// Something to read. Clones share the bytes and the notes.
#[derive(Clone)]
pub struct Input {
    shared: Arc<Shared>,
    notes: Arc<Mutex<Vec<Message>>>,
    text_options: TextOptions,
    on_note: Option<fn(&Message)>,
}

struct Shared {
    name: String,
    bytes: Bytes,
    /// The input that the bytes were unpacked or converted from.
    origin: Option<Input>,
}

enum Bytes {
    File(Handle),
    Pipe(Pipe),
    Memory(Vec<u8>),
}

impl Input {
    /// Opens a path; `-` is standard input. A file packed with gzip reads as what it holds.
    pub fn open(path: &Path) -> Result<Self> {
        let input = Self::open_as_stored(path)?;
        let head = input.head(8)?;
        if let Some(packer) = packed::other_packer(&head) {
            let error = input.error(format!("the file is compressed with {packer}"));
            return Err(error.hint("unpack it first; of such files only gzip is read as it is"));
        }
        Ok(match head.starts_with(packed::GZIP) {
            true => input.unpacked(packed::gunzip(input.reader_at(0))),
            false => input,
        })
    }

    /// Opens another file of the same job, whose notes go where this one's do.
    pub fn open_beside(&self, path: &Path) -> Result<Self> {
        Ok(Self { notes: Arc::clone(&self.notes), on_note: self.on_note, ..Self::open(path)? })
    }

    fn open_as_stored(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::standard_input());
        }
        let name = path.display().to_string();
        let failed = |error| Error::io(&name, "open it", &error);
        let file = File::open(path).map_err(failed)?;
        let kind = file.metadata().map_err(failed)?.file_type();
        if kind.is_dir() {
            return Err(Error::new(&name, "this is a folder, not a file"));
        }
        let bytes = if kind.is_file() {
            Bytes::File(Handle::from_file(file).map_err(failed)?)
        } else {
            Bytes::Pipe(Pipe::new(file))
        };
        Ok(Self::new(name, bytes))
    }

    /// Bytes in memory, under the name of a file.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::new(name.to_owned(), Bytes::Memory(bytes.into()))
    }

    /// Text made from this input, which keeps its name and its notes.
    pub fn converted(&self, text: String, text_options: TextOptions) -> Self {
        self.derived(Bytes::Memory(text.into())).with_text_options(text_options)
    }

    /// A stream unpacked from this input, which keeps its name and its notes.
    pub fn unpacked(&self, stream: impl Read + Send + 'static) -> Self {
        self.derived(Bytes::Pipe(Pipe::new(stream)))
    }

    fn derived(&self, bytes: Bytes) -> Self {
        let shared = Shared { name: self.name().to_owned(), bytes, origin: Some(self.clone()) };
        Self { shared: Arc::new(shared), ..self.clone() }
    }

    fn standard_input() -> Self {
        // A file redirected with `<` needs no copy, unless another program has read a part of it.
        let is_unread_file = |handle: &Handle| {
            let mut file = handle.as_file();
            file.metadata().is_ok_and(|about| about.is_file())
                && file.stream_position().is_ok_and(|position| position == 0)
        };
        let file = Handle::stdin().ok().filter(is_unread_file);
        let bytes = file.map_or_else(|| Bytes::Pipe(Pipe::new(io::stdin())), Bytes::File);
        Self::new("standard input".to_owned(), bytes)
    }

    fn new(name: String, bytes: Bytes) -> Self {
        let shared = Arc::new(Shared { name, bytes, origin: None });
        Self { shared, notes: Arc::default(), text_options: TextOptions::default(), on_note: None }
    }

    /// Sets what the user said about how the text is written.
    pub fn with_text_options(self, text_options: TextOptions) -> Self {
        Self { text_options, ..self }
    }

    /// Passes each new note to `on_note` as it is made.
    pub fn with_note_listener(self, on_note: fn(&Message)) -> Self {
        Self { on_note: Some(on_note), ..self }
    }

    /// What the user said about how the text is written.
    pub fn text_options(&self) -> &TextOptions {
        &self.text_options
    }

    /// The name for messages.
    pub fn name(&self) -> &str {
        &self.shared.name
    }

    /// The name as a path, without any `.gz`.
    pub fn unpacked_path(&self) -> &Path {
        Path::new(self.name().strip_suffix(".gz").unwrap_or(self.name()))
    }

    /// The file's extension in lower case, before any `.gz`, or an empty string.
    pub fn extension(&self) -> String {
        self.unpacked_path().extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// An error about this input.
    pub fn error(&self, cause: impl Into<Message>) -> Error {
        Error::new(self.name(), cause)
    }

    /// The error for memory that the system refuses.
    pub fn no_memory(&self) -> Error {
        self.error("there is not enough memory to read it").for_lack_of_memory()
    }

    /// Refuses a file that has fewer bytes of data than its header promises.
    pub fn check_length(&self, promised: u64, held: u64) -> Result<()> {
        if held < promised {
            let (promised, held) = (grouped(promised), grouped(held));
            return Err(self.error(format!(
                "the file is cut short: its header promises {promised} bytes of data, and it has {held}"
            )));
        }
        Ok(())
    }

    /// The error for a failed read of this input.
    pub fn read_error(&self, error: &io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => self.error("the file is cut short"),
            _ => Error::io(self.name(), "read it", error),
        }
    }

    /// Tells the user of a choice made while reading, once however often the input is read.
    pub fn note(&self, note: impl Into<Message>) {
        let note = message!("{}: {}", self.name(), note.into());
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        if !notes.contains(&note) {
            if let Some(on_note) = self.on_note {
                on_note(&note);
            }
            notes.push(note);
        }
    }

    /// The notes so far.
    pub fn notes(&self, spelling: Spelling) -> Vec<String> {
        let notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        notes.iter().map(|note| note.spell(spelling)).collect()
    }

    /// The length in bytes. For a pipe this waits for its end.
    pub fn size(&self) -> Result<u64> {
        self.raw_size().map_err(|error| self.read_error(&error))
    }

    /// The first `count` bytes, or all of a shorter input.
    pub fn head(&self, count: usize) -> Result<Vec<u8>> {
        self.peek(0, count)
    }

    /// The `count` bytes at `offset`, or as many as there are. Memory grows with what is there.
    pub fn peek(&self, offset: u64, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count.min(1 << 16));
        let read = self.reader_at(offset).take(count as u64).read_to_end(&mut bytes);
        read.map_err(|error| self.read_error(&error))?;
        Ok(bytes)
    }

    /// Fills `buffer` from `offset`, or fails because the file is cut short.
    pub fn read_exact_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.reader_at(offset).read_exact(buffer).map_err(|error| self.read_error(&error))
    }

    /// An unbuffered reader with a position of its own, which starts at `offset`.
    pub fn reader_at(&self, offset: u64) -> Reader {
        Reader { input: self.clone(), position: offset }
    }

    /// Whether `path` is this very file, under any name.
    pub fn is_at(&self, path: &Path) -> bool {
        match &self.shared.bytes {
            Bytes::File(own) => Handle::from_path(path).is_ok_and(|other| other == *own),
            _ => self.shared.origin.as_ref().is_some_and(|origin| origin.is_at(path)),
        }
    }

    fn raw_size(&self) -> io::Result<u64> {
        match &self.shared.bytes {
            Bytes::File(handle) => Ok(handle.as_file().metadata()?.len()),
            Bytes::Pipe(pipe) => pipe.size(),
            Bytes::Memory(bytes) => Ok(bytes.len() as u64),
        }
    }
}

/// A position in an [`Input`].
pub struct Reader {
    input: Input,
    position: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Systems refuse offsets this large; a damaged file that gives one is merely too short.
        if self.position > u64::MAX / 4 {
            return Ok(0);
        }
        let count = match &self.input.shared.bytes {
            Bytes::File(handle) => read_file_at(handle.as_file(), self.position, buffer)?,
            Bytes::Pipe(pipe) => pipe.read_at(self.position, buffer)?,
            Bytes::Memory(bytes) => {
                let start = self.position.min(bytes.len() as u64) as usize;
                (&bytes[start..]).read(buffer)?
            }
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.input.raw_size()?.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.position)
    }
}

#[cfg(unix)]
fn read_file_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_file_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
}
