//! The files of a problem and the role of each, in the layout of testcase.ac's repository.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use tercet_io::{Error, Input, Result, counted, grouped, quoted, read_to_string};

use crate::{Language, is_executable};

const MOST_FILES: usize = 100_000;
const MAX_METADATA: usize = 1 << 20;
/// The most bytes of one input or one answer, be it a file or a helper's output.
pub(super) const MAX_CASE: usize = 64 << 20;

const METADATA: &str = "metadata.yaml";

/// Where a problem comes from. A file named here takes the place of the folder's own.
#[derive(Debug, Default)]
pub struct Files {
    /// The problem's folder.
    pub folder: Option<PathBuf>,
    /// A right solution.
    pub reference: Option<PathBuf>,
    /// Programs that print an input for the seed in their argument.
    pub generators: Vec<PathBuf>,
    /// A program that ends with code 0 on a valid input.
    pub validator: Option<PathBuf>,
    /// A program that judges an output.
    pub checker: Option<PathBuf>,
    /// Folders with headers, such as `testlib.h`.
    pub includes: Vec<PathBuf>,
}

/// What a program is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Reference,
    Generator,
    /// A generator of one input, which takes no seed.
    SingleGenerator,
    Validator,
    Checker,
}

/// The keys of `metadata.yaml` that bear on a check, with the layout's defaults.
#[derive(Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Metadata {
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    pub is_special_judge: bool,
    pub output_only: bool,
    /// The language tag of each file whose extension does not tell enough.
    pub codes: HashMap<String, String>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// A problem's files, each list in the order of its use.
#[derive(Default)]
pub(super) struct Contents {
    pub metadata: Metadata,
    pub programs: Vec<(Role, PathBuf)>,
    pub fixed_inputs: Vec<PathBuf>,
    /// The file with the answer to a fixed input, or to a single generator's.
    pub answers: HashMap<PathBuf, PathBuf>,
    pub notes: Vec<String>,
}

impl Default for Metadata {
    fn default() -> Self {
        Self {
            time_limit_ms: 2000,
            memory_limit_mb: 256,
            is_special_judge: false,
            output_only: false,
            codes: HashMap::new(),
            others: BTreeMap::new(),
        }
    }
}

impl Role {
    /// What a message calls the program at `path`.
    pub fn title(self, path: &Path) -> String {
        format!("the {} {}", self.name(), path.display())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Generator | Self::SingleGenerator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
        }
    }

    fn of(path: &Path) -> Option<Self> {
        match path.file_stem()?.to_str()? {
            "validator" => Some(Self::Validator),
            "checker" => Some(Self::Checker),
            stem if stem.starts_with("correct") => Some(Self::Reference),
            stem if stem.starts_with("generator") => Some(Self::Generator),
            stem if stem.starts_with("singlegen") => Some(Self::SingleGenerator),
            _ => None,
        }
    }
}

impl Files {
    /// Whether `folder` has more of a problem in it than solutions.
    pub fn is_a_problem(folder: &Path) -> bool {
        let belongs =
            |path: &PathBuf| Self::is_a_tool(path) || path.ends_with(METADATA) || is_an_input(path);
        files_in(folder).is_ok_and(|paths| paths.iter().any(belongs))
    }

    /// Whether `path` is a source that no problem has a use for, such as a student's.
    pub fn is_a_stranger(path: &Path) -> bool {
        Language::of_file(path).is_some()
            && Role::of(path).is_none()
            && !file_name(path).starts_with("rejected")
    }

    /// Whether `path` is named as a generator, a validator or a checker.
    pub fn is_a_tool(path: &Path) -> bool {
        Role::of(path).is_some_and(|role| role != Role::Reference)
    }

    pub(super) fn contents(&self) -> Result<Contents> {
        let mut contents =
            self.folder.as_deref().map_or_else(|| Ok(Contents::default()), survey)?;
        for (role, paths) in [
            (Role::Reference, self.reference.as_slice()),
            (Role::Generator, &self.generators),
            (Role::Validator, self.validator.as_slice()),
            (Role::Checker, self.checker.as_slice()),
        ] {
            contents.programs.retain(|&(own, _)| own != role || paths.is_empty());
            contents.programs.extend(paths.iter().map(|path| (role, path.clone())));
        }
        for role in [Role::Validator, Role::Checker] {
            let mut paths = contents.programs.iter().filter(|(own, _)| *own == role);
            if let (Some((_, one)), Some((_, other))) = (paths.next(), paths.next()) {
                let (role, one, other) = (role.name(), one.display(), other.display());
                return Err(Error::unplaced(format!("there are two {role}s: {one} and {other}")));
            }
        }
        Ok(contents)
    }

    /// The folders that were named, and then each `third_party/testlib` above the problem.
    pub(super) fn include_folders(&self, contents: &Contents) -> Result<Vec<PathBuf>> {
        let mut folders = Vec::new();
        for named in &self.includes {
            let name = named.display().to_string();
            let folder =
                fs::canonicalize(named).map_err(|error| Error::io(&name, "open it", &error))?;
            if !folder.is_dir() {
                return Err(
                    Error::new(&name, "this is no folder").hint("name the one that holds it")
                );
            }
            folders.push(folder);
        }
        // A problem may be a link into its repository, or a link in it to elsewhere.
        let paths = contents.programs.iter().map(|(_, path)| path);
        for path in
            paths.flat_map(|path| [std::path::absolute(path), fs::canonicalize(path)]).flatten()
        {
            let above = path.ancestors().map(|above| above.join("third_party/testlib"));
            for folder in above.filter(|folder| folder.is_dir()) {
                if !folders.contains(&folder) {
                    folders.push(folder);
                }
            }
        }
        Ok(folders)
    }
}

/// What `folder` holds, in the order of the names, without folders and hidden files.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let name = folder.display().to_string();
    let failed = |error| Error::io(&name, "list it", &error);
    let mut paths = Vec::new();
    for (count, entry) in fs::read_dir(folder).map_err(failed)?.enumerate() {
        if count == MOST_FILES {
            let limit = grouped(MOST_FILES);
            return Err(Error::new(
                &name,
                format!("the folder is past the limit of {limit} files"),
            ));
        }
        // A link that leads nowhere counts, so that it is reported. A pipe would wait for ever.
        let path = entry.map_err(failed)?.path();
        if !file_name(&path).starts_with('.') && (path.is_file() || !path.exists()) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// An input or an answer as a judge would hold it: UTF-8, with a line feed after each line.
pub fn read_case(input: &Input) -> Result<String> {
    read_to_string(input, MAX_CASE)
}

fn survey(folder: &Path) -> Result<Contents> {
    let paths = files_in(folder)?;
    let (mut contents, mut skipped) = (Contents::default(), Vec::new());
    for path in &paths {
        let name = file_name(path);
        let is_a_source = Language::of_file(path).is_some();
        let is_its_source = |other: &PathBuf| {
            other.file_stem() == path.file_stem() && Language::of_file(other).is_some()
        };
        match Role::of(path).filter(|_| !is_an_answer(&name)) {
            _ if name == METADATA => contents.metadata = read_metadata(path, &mut contents.notes)?,
            _ if is_an_input(path) => contents.fixed_inputs.push(path.clone()),
            // Beside its own source, a file is a build of it or an editor's copy.
            Some(_) if !is_a_source && paths.iter().any(is_its_source) => {}
            Some(Role::Reference) if !is_a_source && !is_executable(path) => {
                contents
                    .notes
                    .push(format!("{}: skipped, as its language is not known", path.display()));
            }
            Some(role) => contents.programs.push((role, path.clone())),
            None if is_a_source
                || is_executable(path)
                || has_part(&name, &["md", "h", "hpp", "pdf", "ini"]) => {}
            None => skipped.push(path),
        }
    }
    for path in contents.fixed_inputs.iter().chain(contents.programs.iter().map(|(_, path)| path)) {
        let answer = answer_names(&file_name(path))
            .into_iter()
            .map(|name| path.with_file_name(name))
            .find(|answer| paths.binary_search(answer).is_ok());
        contents.answers.extend(answer.map(|answer| (path.clone(), answer)));
    }
    let answers: HashSet<&PathBuf> = contents.answers.values().collect();
    skipped.retain(|path| !answers.contains(path));
    if let Some(first) = skipped.first() {
        let (count, first) = (counted(skipped.len(), "file"), first.display());
        contents.notes.push(format!("skipped {count} with no role in a problem, such as {first}"));
    }
    contents
        .fixed_inputs
        .sort_by_cached_key(|path| fs::metadata(path).map_or(0, |about| about.len()));
    Ok(contents)
}

fn is_an_input(path: &Path) -> bool {
    let name = file_name(path);
    let is_a_testcase = name.starts_with("testcase")
        && !["ans", "out", "expected"].iter().any(|word| name.contains(word));
    (is_a_testcase || has_part(&name, &["in"]))
        && !name.ends_with('~')
        && !is_an_answer(&name)
        && Language::of_file(path).is_none()
}

fn is_an_answer(name: &str) -> bool {
    has_part(name, &["out", "ans"])
}

/// Whether one of `parts` follows a dot in `name`, in either case.
fn has_part(name: &str, parts: &[&str]) -> bool {
    name.split('.').skip(1).any(|part| parts.contains(&part.to_lowercase().as_str()))
}

/// What the answer to the input or single generator `name` may be called.
fn answer_names(name: &str) -> Vec<String> {
    let parts: Vec<&str> = name.split('.').collect();
    let mut names = vec![format!("{name}.out")];
    if let Some(at) = (1..parts.len()).find(|&at| parts[at].eq_ignore_ascii_case("in")) {
        names.extend(
            ["out", "ans", "OUT", "ANS"]
                .map(|answer| [&parts[..at], &[answer], &parts[at + 1..]].concat().join(".")),
        );
    }
    names
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn read_metadata(path: &Path, notes: &mut Vec<String>) -> Result<Metadata> {
    let input = Input::open(path)?;
    let text = read_to_string(&input, MAX_METADATA)?;
    let metadata: Option<Metadata> = serde_saphyr::from_str(&text)
        .map_err(|error| input.error(error.without_snippet().to_string()))?;
    let mut metadata = metadata.unwrap_or_default();
    for key in metadata
        .others
        .keys()
        .filter(|key| !["title", "externalLink", "authors"].contains(&key.as_str()))
    {
        notes.push(format!("{}: skipped the unknown key {}", input.name(), quoted(key)));
    }
    let usual = Metadata::default();
    for (key, value, usual, most) in [
        ("timeLimitMs", &mut metadata.time_limit_ms, usual.time_limit_ms, 3_600_000),
        ("memoryLimitMb", &mut metadata.memory_limit_mb, usual.memory_limit_mb, 1 << 20),
    ] {
        if *value > most {
            return Err(input.error(format!("{key} is past the limit of {}", grouped(most))));
        } else if *value == 0 {
            notes.push(format!("{}: {key} is 0, so {usual} is used", input.name()));
            *value = usual;
        }
    }
    // An empty C++ program with its shared libraries already holds half of that.
    metadata.memory_limit_mb = metadata.memory_limit_mb.max(8);
    Ok(metadata)
}
