//! The files that lie beside a raster and say more about it.

use std::path::{Path, PathBuf};

use tercet_io::{Error, Input, Result, message, read_to_string};

/// Opens them, and remembers which, since no output may replace one.
pub(crate) struct Beside<'a> {
    pub input: &'a Input,
    pub opened: Vec<Input>,
}

impl Beside<'_> {
    /// The file with another extension, as `map.prj` for `map.asc`.
    pub fn in_place_of_extension(&self, extension: &str) -> Option<PathBuf> {
        self.find(extension, |end| self.input.unpacked_path().with_extension(end))
    }

    /// The file with one more extension, as `map.tif.msk` for `map.tif`.
    pub fn after_extension(&self, extension: &str) -> Option<PathBuf> {
        let names = [Path::new(self.input.name()), self.input.unpacked_path()];
        names.iter().find_map(|name| self.find(extension, |end| name.with_added_extension(end)))
    }

    fn find(&self, extension: &str, path_of: impl Fn(&str) -> PathBuf) -> Option<PathBuf> {
        let paths = [extension, &extension.to_uppercase()].map(path_of);
        let path = paths.into_iter().find(|path| path.is_file())?;
        // Standard input has a name too.
        self.input.is_at(Path::new(self.input.name())).then_some(path)
    }

    /// What `read` makes of a file. If that fails, the file is ignored with a note.
    pub fn read<T>(&mut self, path: &Path, read: impl FnOnce(&Input) -> Result<T>) -> Option<T> {
        let outcome = Input::open(path).and_then(|file| {
            self.opened.push(file.clone());
            read(&file)
        });
        let ignored = |error: &Error| message!("ignored a file beside it: {}", error.message());
        outcome.inspect_err(|error| self.input.note(ignored(error))).ok()
    }

    pub fn text(&mut self, path: &Path, max_bytes: usize) -> Option<String> {
        self.read(path, |file| read_to_string(file, max_bytes))
    }
}
