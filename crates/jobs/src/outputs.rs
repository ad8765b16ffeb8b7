//! The output files of a job: all opened before its work starts, and none in place before its end.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tercet_io::{Error, Input, OutputFile};

use crate::{Failure, OnProgress, Progress};

/// Creates a file for each path, unless one would replace an input or another of them.
pub(crate) fn create_all<'a>(
    inputs: &[&Input],
    paths: impl IntoIterator<Item = &'a Path>,
) -> Result<Vec<OutputFile>, Error> {
    let mut files: Vec<OutputFile> = Vec::new();
    for path in paths {
        refuse_dash(path)?;
        let file = OutputFile::create(path, inputs.iter().copied())?;
        if files.iter().any(|other| file.collides_with(other)) {
            return Err(
                Error::new(file.name(), "two outputs have this name").hint("give each its own")
            );
        }
        files.push(file);
    }
    if let [only] = &mut files[..] {
        only.end_with_reader();
    }
    Ok(files)
}

/// As [`create_all`], for those of the `paths` that are given.
pub(crate) fn create<const N: usize>(
    input: &Input,
    paths: [&Option<PathBuf>; N],
) -> Result<[Option<OutputFile>; N], Error> {
    let given = paths.iter().filter_map(|path| path.as_deref());
    let mut files = create_all(&[input], given)?.into_iter();
    Ok(paths.map(|path| path.as_ref().and_then(|_| files.next())))
}

/// Creates a folder for output files, unless it is there.
pub fn create_folder(folder: &Path) -> Result<(), Error> {
    let failed = |error| Error::io(&folder.display().to_string(), "create it", &error);
    std::fs::create_dir_all(folder).map_err(failed)
}

/// Whoever gives `-` means standard output, and would not look for a file of that name.
pub fn refuse_dash(path: &Path) -> Result<(), Error> {
    if path == Path::new("-") {
        return Err(Error::new("-", "this output cannot go to standard output").hint("name a file"));
    }
    Ok(())
}

/// Finds which of `kinds`, each an extension and its meaning, `path` asks for.
pub(crate) fn kind_of<Kind: Copy>(path: &Path, kinds: &[(&str, Kind)]) -> Result<Kind, Error> {
    let extension = OutputFile::extension_of(path);
    kinds.iter().find(|(known, _)| *known == extension).map(|&(_, kind)| kind).ok_or_else(|| {
        let known: Vec<String> = kinds.iter().map(|(known, _)| format!(".{known}")).collect();
        Error::new(
            &path.display().to_string(),
            "the name does not tell a format that can be written here",
        )
        .hint(format!("end it in {}", known.join(", ")))
    })
}

/// Lets `write` fill a file that may take seconds, unless the front end stops it.
pub(crate) fn write(
    file: &mut OutputFile,
    on_progress: OnProgress<'_>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    write_anywhere(file, on_progress, |out| write(out))
}

/// A file in which one can go back.
pub(crate) trait WriteAnywhere: Write + Seek {}

impl<T: Write + Seek> WriteAnywhere for T {}

/// As [`write`], for a format that is not written in order.
pub(crate) fn write_anywhere(
    file: &mut OutputFile,
    on_progress: OnProgress<'_>,
    write: impl FnOnce(&mut dyn WriteAnywhere) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = Cancellable { file, on_progress, is_cancelled: false };
    match write(&mut out) {
        _ if out.is_cancelled => Err(Failure::Cancelled),
        written => Ok(written.map_err(|error| out.file.write_error(&error))?),
    }
}

/// Puts all files in place, unless the front end has asked to stop.
pub(crate) fn commit<const N: usize>(
    files: [Option<OutputFile>; N],
    on_progress: OnProgress<'_>,
) -> Result<(), Failure> {
    if on_progress(Progress::Writing).is_break() {
        return Err(Failure::Cancelled);
    }
    Ok(OutputFile::commit_all(files)?)
}

struct Cancellable<'a, 'b> {
    file: &'a mut OutputFile,
    on_progress: OnProgress<'b>,
    is_cancelled: bool,
}

impl Write for Cancellable<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_cancelled = (self.on_progress)(Progress::Writing).is_break();
        if self.is_cancelled { Err(io::Error::other("cancelled")) } else { self.file.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Cancellable<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
