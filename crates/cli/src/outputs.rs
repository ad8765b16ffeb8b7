//! The output files of a run, all opened before its work starts.

use std::path::Path;

use tercet_io::{Error, Input, OutputFile};

/// Creates a file for each path given, unless one would replace the input or another of them.
pub fn create<const N: usize>(
    input: &Input,
    paths: [Option<&Path>; N],
) -> Result<[Option<OutputFile>; N], Error> {
    let mut files = [const { None }; N];
    for (index, path) in paths.into_iter().enumerate() {
        let Some(path) = path else { continue };
        refuse_dash(path)?;
        let file = OutputFile::create(path, Some(input))?;
        if files.iter().flatten().any(|other| file.collides_with(other)) {
            return Err(
                Error::new(file.name(), "two outputs have this name").hint("give each its own")
            );
        }
        files[index] = Some(file);
    }
    Ok(files)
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

/// Finds which of `kinds`, each an extension and its meaning, `file` asks for.
pub fn kind_of<Kind: Copy>(file: &OutputFile, kinds: &[(&str, Kind)]) -> Result<Kind, Error> {
    let extension = file.extension();
    kinds.iter().find(|(known, _)| *known == extension).map(|&(_, kind)| kind).ok_or_else(|| {
        let known: Vec<String> = kinds.iter().map(|(known, _)| format!(".{known}")).collect();
        Error::new(file.name(), "the name does not tell a format that can be written here")
            .hint(format!("end it in {}", known.join(", ")))
    })
}
