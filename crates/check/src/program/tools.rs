//! Finding compilers and commands.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::language::Language;
use crate::Error;

/// Whether `path` is a file that can be run as it is.
pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| {
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&about) & 0o111 == 0 {
            return false;
        }
        about.is_file()
    })
}

/// The first of `names` that is installed.
pub(super) fn find_tool(language: Language, names: &[&str]) -> Result<PathBuf, Error> {
    let found = names.iter().find_map(|name| find_program(OsStr::new(name)));
    found.ok_or_else(|| Error::MissingTool { language: language.name(), tool: names.join(" or ") })
}

/// The absolute path of what a shell would run for `name`.
pub(super) fn find_program(name: &OsStr) -> Option<PathBuf> {
    let found = if name.to_string_lossy().contains(std::path::is_separator) {
        Some(PathBuf::from(name)).filter(|path| is_executable(path))
    } else {
        let folders = env::var_os("PATH")?;
        let mut paths = env::split_paths(&folders).map(|folder| folder.join(name));
        paths.find(|path| is_executable(path))
    };
    std::path::absolute(found?).ok()
}
