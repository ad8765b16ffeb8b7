//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, Input, Result};

/// A buffered file that takes its name only at [`OutputFile::commit`].
///
/// Until then an earlier file of that name stays whole. On Linux the new one has no name at all,
/// so even a killed process leaves nothing behind. Create it before the long work starts.
pub struct OutputFile {
    path: PathBuf,
    name: String,
    writer: BufWriter<Target>,
}

enum Target {
    Replacement {
        file: AtomicWriteFile,
        /// The bytes that were written since the disk was last told to start.
        pending: u64,
    },
    /// A device or a pipe, such as `/dev/null`, which must not be replaced.
    Stream {
        file: File,
        /// Its number, if the process was started with it: it is then written from where it stands.
        descriptor: Option<i32>,
        /// Whether a closed pipe is an error. If not, what nobody reads is dropped.
        needs_reader: bool,
    },
}

impl OutputFile {
    /// Prepares to write `path`, unless that would replace one of the `inputs`.
    pub fn create<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Input>) -> Result<Self> {
        let name = path.display().to_string();
        let failed = |error| Error::io(&name, "write it", &error);
        let (existing, mut inputs) = (fs::metadata(path).ok(), inputs.into_iter());
        let stream = |file: io::Result<File>, descriptor| {
            Ok(Target::Stream { file: file.map_err(failed)?, descriptor, needs_reader: false })
        };
        let target = match existing {
            Some(about) if about.is_dir() => {
                return Err(Error::new(&name, "this is a folder").hint("name a file inside it"));
            }
            Some(about) if about.is_file() && inputs.any(|input| input.is_at(path)) => {
                let error = Error::new(&name, "this output would replace the input");
                return Err(error.hint("give the output another name"));
            }
            #[cfg(unix)]
            Some(_) if let Some(number) = descriptor_at(path) => {
                stream(duplicate(number), Some(number))?
            }
            Some(about) if !about.is_file() => stream(open_to_write(path), None)?,
            Some(_) => {
                // Respect a read-only file, and write through a link instead of replacing it.
                open_to_write(path).map_err(failed)?;
                let real_path = fs::canonicalize(path).map_err(failed)?;
                Target::replacing(&real_path).map_err(failed)?
            }
            None if !folder_of(path).is_dir() || name.ends_with(std::path::is_separator) => {
                let error = Error::new(&name, "cannot write it: its folder does not exist");
                return Err(error.hint("create the folder first"));
            }
            None => {
                // Too long a name would otherwise fail only at the very end, and links may circle.
                let refusal = fs::metadata(path).err();
                if let Some(error) = refusal.filter(|e| e.kind() != io::ErrorKind::NotFound) {
                    return Err(failed(error));
                }
                Target::replacing(&end_of_links(path)).map_err(failed)?
            }
        };
        Ok(Self { path: path.to_owned(), name, writer: BufWriter::with_capacity(1 << 16, target) })
    }

    /// If this is standard output, lets a write fail once its reader has gone. For a job that has
    /// nothing else to give.
    pub fn end_with_reader(&mut self) {
        if let Target::Stream { descriptor: Some(1), needs_reader, .. } = self.writer.get_mut() {
            *needs_reader = true;
        }
    }

    /// The name for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its [extension](Self::extension_of).
    pub fn extension(&self) -> String {
        Self::extension_of(&self.path)
    }

    /// The extension of an output in lower case, such as `csv` or `nii.gz`, or an empty string.
    pub fn extension_of(path: &Path) -> String {
        let last =
            |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match last(path) {
            packed if packed == "gz" => format!("{}.gz", last(&path.with_extension(""))),
            plain => plain,
        }
    }

    /// Whether committing both files would lose one of them.
    pub fn collides_with(&self, other: &Self) -> bool {
        let place = |path: &Path| {
            let path = &end_of_links(path);
            let in_real_folder =
                || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
            path.canonicalize().ok().or_else(in_real_folder)
        };
        matches!(self.writer.get_ref(), Target::Replacement { .. })
            && place(&self.path) == place(&other.path)
    }

    /// The error for a failed write to this file.
    pub fn write_error(&self, error: &io::Error) -> Error {
        Error::io(&self.name, "write it", error)
    }

    /// Runs `write` on this file, and names the file in its error.
    pub fn write_with<T>(&mut self, write: impl FnOnce(&mut Self) -> io::Result<T>) -> Result<T> {
        write(self).map_err(|error| self.write_error(&error))
    }

    /// Puts all files in place, but none before the last is wholly written.
    pub fn commit_all(files: impl IntoIterator<Item = Option<Self>>) -> Result<()> {
        let mut files: Vec<Self> = files.into_iter().flatten().collect();
        files.iter_mut().try_for_each(|file| file.write_with(Write::flush))?;
        files.into_iter().try_for_each(Self::commit)
    }

    /// Puts the finished file in place. Dropping it instead discards it.
    pub fn commit(self) -> Result<()> {
        let failed = |error: &io::Error| Error::io(&self.name, "write it", error);
        match self.writer.into_inner().map_err(|error| failed(error.error()))? {
            Target::Replacement { file, .. } => file.commit().map_err(|error| failed(&error)),
            Target::Stream { .. } => Ok(()),
        }
    }
}

fn open_to_write(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// The open file of this process that `path` stands for, as `/dev/stdout` does for number 1.
#[cfg(unix)]
fn descriptor_at(path: &Path) -> Option<i32> {
    let folders = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];
    links_from(path).find_map(|link| {
        let number: u16 = link.file_name()?.to_str()?.parse().ok()?;
        let folder = folder_of(&link).canonicalize().ok()?;
        let is_own = |own| fs::canonicalize(own).is_ok_and(|own| own == folder);
        folders.into_iter().any(is_own).then_some(number.into())
    })
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "opened again by name, a file has another position and mode")]
fn duplicate(descriptor: i32) -> io::Result<File> {
    // SAFETY: the number is not negative, and is only passed to `dup`, which fails if it is closed.
    let borrowed = unsafe { std::os::fd::BorrowedFd::borrow_raw(descriptor) };
    borrowed.try_clone_to_owned().map(File::from)
}

/// Where a link to a file that does not exist yet leads.
fn end_of_links(path: &Path) -> PathBuf {
    links_from(path).last().unwrap_or_default()
}

/// `path`, and each path that it leads to as a link.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(64)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}

impl Target {
    fn replacing(path: &Path) -> io::Result<Self> {
        Ok(Self::Replacement { file: AtomicWriteFile::open(path)?, pending: 0 })
    }

    /// A commit waits for the disk, so let it work on a large file while the rest is being made.
    fn start_storing(&mut self, written: usize) {
        const WORTHWHILE_BYTES: u64 = 1 << 23;
        let Self::Replacement { file, pending } = self else { return };
        *pending += written as u64;
        if *pending >= WORTHWHILE_BYTES {
            let length = std::mem::take(pending);
            // On Linux this advice starts to write the pages out. If it fails, the commit does.
            #[cfg(target_os = "linux")]
            if let Ok(end) = file.stream_position() {
                let (start, advice) = (end.saturating_sub(length), rustix::fs::Advice::DontNeed);
                let _ = rustix::fs::fadvise(file.as_file(), start, length.try_into().ok(), advice);
            }
            #[cfg(not(target_os = "linux"))]
            let _ = (file, length);
        }
    }

    fn file(&self) -> &File {
        match self {
            Self::Replacement { file, .. } => file.as_file(),
            Self::Stream { file, .. } => file,
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let may_go_unread = matches!(self, Self::Stream { needs_reader: false, .. });
        match self.file().write(bytes) {
            Err(error) if may_go_unread && error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(bytes.len())
            }
            written => written.inspect(|&written| self.start_storing(written)),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

impl Seek for Target {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match self {
            // What stands before is not ours, and a file that is appended to ignores a seek.
            Self::Stream { descriptor: Some(_), .. } => Err(io::ErrorKind::NotSeekable.into()),
            _ => self.file().seek(to),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(path: &Path, input: Option<&Input>) -> String {
        OutputFile::create(path, input).err().expect("a refusal").to_string()
    }

    #[test]
    fn the_earlier_file_stays_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        fs::write(&path, "earlier").unwrap();
        for (commit, expected) in [(false, "earlier"), (true, "later")] {
            let mut file = OutputFile::create(&path, None).unwrap();
            file.write_all(b"later").and_then(|()| file.flush()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
            if commit {
                file.commit().unwrap()
            } else {
                drop(file)
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn hopeless_paths_are_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::write(at("in.csv"), "1").unwrap();
        fs::hard_link(at("in.csv"), at("twin.csv")).unwrap();
        let input = Input::open(&at("in.csv")).unwrap();
        assert!(refusal(&at("twin.csv"), Some(&input)).contains("replace the input"));
        assert!(refusal(&at("absent/out.csv"), None).contains("folder does not exist"));
        assert!(refusal(folder.path(), None).contains("is a folder"));
        assert!(refusal(&at(&"x".repeat(300)), None).contains("cannot write it"));
    }

    #[test]
    fn two_spellings_of_one_path_collide() {
        let folder = tempfile::tempdir().unwrap();
        let create = |name: &str| OutputFile::create(&folder.path().join(name), None).unwrap();
        assert!(create("a.csv").collides_with(&create("./a.csv")));
        assert!(!create("a.csv").collides_with(&create("b.csv")));
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_those_of_an_ordinary_write() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::write(at("ordinary"), "earlier").unwrap();
        std::os::unix::fs::symlink(at("ordinary"), at("link")).unwrap();
        std::os::unix::fs::symlink("later", at("loose link")).unwrap();
        std::os::unix::fs::symlink("circle", at("circle")).unwrap();
        assert!(refusal(&at("circle"), None).contains("cannot write it"));
        for name in ["new", "link", "loose link"] {
            OutputFile::create(&at(name), None).unwrap().commit().unwrap();
        }
        let permissions = |name| fs::metadata(at(name)).unwrap().permissions();
        assert_eq!(permissions("new"), permissions("ordinary"));
        assert!(at("link").is_symlink() && at("loose link").is_symlink() && at("later").is_file());
        assert_eq!(fs::read(at("ordinary")).unwrap(), b"");
    }
}
