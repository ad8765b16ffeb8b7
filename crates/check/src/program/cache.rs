//! Keeps compiled helpers between checks, under a hash of all that went into them.
//!
//! An entry is a folder that appears whole, by a rename, and never changes. A run works on a copy,
//! so any entry may be deleted at any time. Where the cache cannot be read or written, the helper
//! is simply compiled.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::language::Profile;
use super::source::Source;

/// A build with testlib takes about 0.3 MB.
const MOST_ENTRIES: usize = 1000;

/// The folder of the cache.
#[derive(Clone, Debug)]
pub struct Cache(PathBuf);

/// The place of one build.
pub(super) struct Entry(PathBuf);

impl Cache {
    /// `$TERCET_CACHE`, or `tercet` in `$XDG_CACHE_HOME` or `~/.cache`.
    pub fn of_user() -> Option<Self> {
        let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let all = set("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
        set("TERCET_CACHE").or_else(|| Some(all?.join("tercet"))).map(Self)
    }

    pub(super) fn entry(&self, source: &Source, profile: Profile, compiler: &Path) -> Entry {
        let installed =
            fs::metadata(compiler).ok().map(|about| (about.len(), about.modified().ok()));
        let file = source.file_name();
        let compilation = |standard| source.language.compilation(standard, profile, &file);
        let flags: Vec<_> = source.standards.iter().copied().map(compilation).collect();
        let mut hash = Sha256::new_with_prefix(format!("{:?}", (compiler, installed, flags)));
        let headers = headers(source);
        for content in
            [source.text.as_bytes()].into_iter().chain(headers.values().map(Vec::as_slice))
        {
            hash.update(content.len().to_le_bytes());
            hash.update(content);
        }
        Entry(self.0.join("helpers").join(format!("{:x}", hash.finalize())))
    }
}

impl Entry {
    /// Copies the build into `folder`, and tells whether there was one.
    pub fn restore(&self, folder: &Path) -> bool {
        // The time of the last use decides what is pruned.
        let _ = fs::File::open(&self.0).and_then(|entry| entry.set_modified(SystemTime::now()));
        // The source is always there; a cleaner of old files may have taken the rest.
        copy_all(&self.0, folder).is_ok_and(|files| files > 1)
    }

    pub fn store(&self, folder: &Path) {
        let _ = self.try_to_store(folder);
    }

    fn try_to_store(&self, folder: &Path) -> io::Result<()> {
        let entries = self.0.parent().unwrap_or(&self.0);
        fs::create_dir_all(entries)?;
        let new = TempDir::with_prefix_in("new-", entries)?;
        copy_all(folder, new.path())?;
        let _ = fs::remove_dir_all(&self.0);
        fs::rename(new.path(), &self.0)?;
        prune(entries, MOST_ENTRIES)
    }
}

/// Deletes all but the `most` entries that were used last.
fn prune(entries: &Path, most: usize) -> io::Result<()> {
    let mut by_age = Vec::new();
    for entry in fs::read_dir(entries)? {
        let entry = entry?;
        if entry.file_name().len() == 2 * Sha256::output_size() {
            by_age.push((entry.metadata()?.modified()?, entry.path()));
        }
    }
    by_age.sort();
    by_age.iter().rev().skip(most).try_for_each(|(_, path)| fs::remove_dir_all(path))
}

/// Returns the number of files.
fn copy_all(from: &Path, to: &Path) -> io::Result<usize> {
    fs::create_dir_all(to)?;
    let mut files = 0;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            files += copy_all(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
            files += 1;
        }
    }
    Ok(files)
}

/// The content of every header in the source's own folders that it may include, at any depth.
fn headers(source: &Source) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    let mut pending = vec![(source.text.clone(), None::<PathBuf>)];
    while let Some((text, beside)) = pending.pop() {
        let lines = text.lines().filter(|line| line.trim_start().starts_with('#'));
        let lines = lines.filter(|line| line.contains("include"));
        for name in lines.filter_map(|line| line.split(['"', '<', '>']).nth(1)) {
            for folder in beside.iter().chain(&source.includes) {
                if let Ok(path) = fs::canonicalize(folder.join(name))
                    && path.is_file()
                    && !found.contains_key(&path)
                    && let Ok(content) = fs::read(&path)
                {
                    let text = String::from_utf8_lossy(&content).into_owned();
                    pending.push((text, path.parent().map(Path::to_owned)));
                    found.insert(path, content);
                }
            }
        }
    }
    found
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_entries_used_last_stay_and_so_do_strangers() {
        let entries = tempfile::tempdir().unwrap();
        let names = ["a".repeat(64), "b".repeat(64), "c".repeat(64), "mine".into()];
        for (name, seconds) in names.iter().zip([30, 10, 20, 0]) {
            let path = entries.path().join(name);
            fs::create_dir(&path).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            fs::File::open(path).unwrap().set_modified(time).unwrap();
        }
        prune(entries.path(), 2).unwrap();
        assert_eq!(names.map(|name| entries.path().join(name).exists()), [true, false, true, true]);
    }
}
