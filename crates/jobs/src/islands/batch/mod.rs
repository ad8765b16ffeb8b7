//! Many files, or folders of them: a job for each, spread over the cores, and one table for all.

mod listing;
mod naming;
mod table;
mod workers;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use tercet_io::{Error, Input, OutputFile, Spelling, TextOptions, counted, quoted};
use tercet_runtime::threads;

pub use self::table::Table;
use self::workers::{Outcome, for_each_outcome};
use super::files::{Files, Uncommitted};
use super::{Findings, Job, Report, Request};
use crate::{Failure, OnProgress, Result, outputs};

/// What is read, and how.
pub struct Inputs<'a> {
    /// Files and folders.
    pub paths: &'a [PathBuf],
    /// The raster of values, in whose name `{}` stands for the stem of each input.
    pub values: Option<&'a Path>,
    /// What the user said of their text.
    pub text: TextOptions,
    /// How the front end writes a note.
    pub spelling: Spelling,
}

/// A request whose files are listed, and whose table is open.
pub struct Batch<'a> {
    inputs: Inputs<'a>,
    /// For each file, but for the `{}` in its names.
    request: Request,
    /// Each with the stem that its outputs get.
    files: Vec<(PathBuf, OsString)>,
    table_file: Option<OutputFile>,
    threads: usize,
    notes: Vec<String>,
}

/// What a front end hears of a batch, in the order of the files.
pub enum Event<'a> {
    /// A choice that was made for the user. One that many files share comes once.
    Note(&'a str),
    /// The file of this name has these rasters, and its outputs are in place.
    Done(&'a str, &'a [Findings]),
    /// A file could not be done.
    Failed(Error),
}

/// `Break` stops the batch.
pub type OnEvent<'a> = &'a mut dyn FnMut(Event<'_>) -> ControlFlow<()>;

/// For a job on one file: `request` and the name of its `values`, with its stem in place of `{}`.
pub fn named_for(
    file: &Path,
    request: &Request,
    values: Option<&Path>,
) -> Result<(Request, Option<PathBuf>)> {
    let stem = naming::stem(file);
    Ok((naming::request_for(request, &stem)?, values.map(|path| naming::filled(path, &stem))))
}

impl<'a> Batch<'a> {
    /// Whether these paths ask for a batch, and not for a [`Job`].
    pub fn is_for(paths: &[PathBuf]) -> bool {
        paths.len() > 1 || paths.iter().any(|path| path.is_dir())
    }

    /// Lists the files, and refuses what would fail for each of them or would lose one.
    pub fn open(inputs: Inputs<'a>, request: &Request) -> Result<Self> {
        request.check()?;
        Files::check_names(request)?;
        let mut request = request.clone();
        let table_path = request.stats_file.take_if(|path| !naming::is_pattern(path));
        request.measure |= table_path.is_some();
        if let Some(path) =
            request.paths().into_iter().flatten().find(|path| !naming::is_pattern(path))
        {
            let error =
                Error::new(&path.display().to_string(), "each input needs an output of its own");
            return Err(error.hint("put {} in the name, for the stem of the input").into());
        } else if inputs.values == Some(Path::new("-")) {
            return Err(Error::unplaced("standard input cannot hold the values of several inputs")
                .hint("name a file")
                .into());
        }

        let mut notes = Vec::new();
        let paths = listing::list(inputs.paths, &mut notes)?;
        let stems = naming::distinct_stems(&paths);
        let files: Vec<_> = paths.into_iter().zip(stems).collect();
        let mut renamed =
            files.iter().filter(|(path, stem)| request.has_files() && *stem != naming::stem(path));
        if let Some((path, stem)) = renamed.next() {
            let (all, stem) =
                (counted(1 + renamed.count(), "input"), quoted(&stem.to_string_lossy()));
            notes.push(format!(
                "some inputs share a stem, so {{}} is longer for {all}: {stem} for {}",
                path.display()
            ));
        }
        let threads = threads::resolve(request.settings.threads);
        request.settings.threads = threads / threads.min(files.len()).max(1);
        let mut batch = Self { inputs, request, files, table_file: None, threads, notes };
        batch.check_outputs(table_path.as_deref())?;
        if let Some(path) = table_path {
            outputs::refuse_dash(&path)?;
            batch.table_file = Some(OutputFile::create(&path, None)?);
        }
        Ok(batch)
    }

    /// Does each file. The table is empty unless stats were asked for.
    pub fn run(mut self, on_progress: OnProgress<'_>, on_event: OnEvent<'_>) -> Result<Table> {
        let mut table_file = self.table_file.take();
        let mut tell =
            |event: Event<'_>| on_event(event).continue_value().ok_or(Failure::Cancelled);
        self.notes.iter().try_for_each(|note| tell(Event::Note(note)))?;
        let (mut table, mut repeats) = (Table::default(), BTreeMap::<String, usize>::new());
        let do_file = |index, on_progress: OnProgress<'_>| self.do_file(index, on_progress);
        for_each_outcome(
            self.files.len(),
            self.threads,
            &do_file,
            on_progress,
            |index, outcome| {
                let (name, Outcome { notes, report }) =
                    (&self.files[index].0.display().to_string(), outcome);
                for note in &notes {
                    let count = repeats
                        .entry(note.strip_prefix(name).unwrap_or(note).to_owned())
                        .or_default();
                    *count += 1;
                    if *count == 1 {
                        tell(Event::Note(note))?;
                    }
                }
                match report {
                    Ok(Report { maps, stats }) => {
                        table.parts.extend(
                            stats
                                .filter(|_| self.request.measure)
                                .map(|stats| (name.to_owned(), stats)),
                        );
                        tell(Event::Done(name, &maps))
                    }
                    Err(Failure::Bad(error)) => tell(Event::Failed(error)),
                    Err(failure) => Err(failure),
                }
            },
        )?;
        for (note, count) in
            repeats.iter().filter(|&(note, &count)| count > 1 && note.starts_with(':'))
        {
            tell(Event::Note(&format!("the same for {}{note}", counted(count - 1, "more file"))))?;
        }
        // If no file could be read, an earlier table stays.
        if let Some(file) = table_file.as_mut().filter(|_| !table.parts.is_empty()) {
            outputs::write(file, on_progress, |out| table.write_csv(out, self.threads))?;
            outputs::commit([table_file], on_progress)?;
        }
        Ok(table)
    }

    /// No output may replace an input, or the output of another.
    fn check_outputs(&self, table: Option<&Path>) -> tercet_io::Result<()> {
        let mut outputs: Vec<PathBuf> = table.map(Path::to_owned).into_iter().collect();
        for pattern in self.request.paths().into_iter().flatten() {
            outputs.extend(self.files.iter().map(|(_, stem)| naming::filled(pattern, stem)));
        }
        let refusal = |path: &Path, cause| Error::new(&path.display().to_string(), cause);
        let (mut names, mut replaced) = (HashSet::new(), HashMap::new());
        for path in &outputs {
            if !names.insert(naming::folded(path.as_os_str())) {
                return Err(refusal(path, "two outputs have this name")
                    .hint("give each kind its own folder"));
            }
            replaced.extend(path.canonicalize().ok().map(|real| (real, path)));
        }
        for (file, _) in self.files.iter().take_while(|_| !replaced.is_empty()) {
            for input in [Some(file.clone()), self.values_of(file)].into_iter().flatten() {
                if let Some(path) = input.canonicalize().ok().and_then(|real| replaced.get(&real)) {
                    let error = refusal(path, "this output would replace one of the inputs");
                    return Err(error.hint("write the outputs to another folder"));
                }
            }
        }
        Ok(())
    }

    fn values_of(&self, file: &Path) -> Option<PathBuf> {
        self.inputs.values.map(|pattern| naming::filled(pattern, &naming::stem(file)))
    }

    fn do_file(&self, index: usize, on_progress: OnProgress<'_>) -> (Outcome, Uncommitted) {
        let ((path, stem), text) = (&self.files[index], &self.inputs.text);
        let mut opened = Vec::new();
        let mut run = || {
            opened.push(Input::open(path)?.with_text_options(text.clone()));
            if let Some(values) = self.values_of(path) {
                opened.push(Input::open(&values)?.with_text_options(text.for_second_file()));
            }
            let request = naming::request_for(&self.request, stem)?;
            let job = Job::open((&opened[0]).into(), opened.get(1).map(Into::into), &request)?;
            job.run_uncommitted(on_progress)
        };
        let (report, files) = match run() {
            Ok((report, files)) => (Ok(report), files),
            Err(Failure::Bad(error)) => {
                (Err(error.for_input(&path.display().to_string()).into()), Uncommitted::default())
            }
            Err(other) => (Err(other), Uncommitted::default()),
        };
        let notes = opened.iter().flat_map(|input| input.notes(self.inputs.spelling)).collect();
        (Outcome { notes, report }, files)
    }
}
