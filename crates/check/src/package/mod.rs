//! A problem that comes as files: references, generators, fixed cases, a validator and a checker.
//!
//! Whatever goes wrong in one of those is told as that helper's failure. A generated case that is
//! lost so is set aside, but the problem's author chose each fixed one, so there it is an error.

mod answers;
mod cases;
mod folder;
mod helper;
mod later;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use answers::Answers;
use cases::{Cases, Origin};
pub use folder::{Files, files_in, read_case};
use folder::{Metadata, Role, file_name};
use helper::Helper;

use crate::judge::{Judge, Jury, usable};
use crate::problem::{Evidence, Plan};
use crate::workers::Workers;
use crate::{
    Cache, Error, Language, Limits, OnProgress, Problem, Progress, Source, Stop, Test, shrink,
};

/// Tests are remembered up to so many bytes, for the next source and for a repair.
const REMEMBERED: usize = 256 << 20;
/// Fresh cases have the generators' turns from here on.
const FIRST_FRESH_TURN: usize = 500_000_000;

/// A problem whose helpers are built.
pub struct Package {
    cases: Cases,
    answers: Answers,
    includes: Vec<PathBuf>,
    folder: Option<PathBuf>,
    metadata: Metadata,
    notes: Vec<String>,
    /// Tests, and the sum of their sizes.
    remembered: Mutex<(HashMap<Origin, Test>, usize)>,
}

impl Package {
    /// Compiles the helpers on `threads` threads, or takes them from `cache`.
    pub fn open(
        files: &Files,
        cache: Option<&Cache>,
        threads: usize,
        on_progress: OnProgress,
    ) -> Result<Self, Error> {
        let mut contents = files.contents()?;
        let includes = files.include_folders(&contents)?;
        let metadata = std::mem::take(&mut contents.metadata);
        if metadata.output_only {
            contents.programs.retain(|(role, _)| matches!(role, Role::Reference | Role::Checker));
        }
        let has = |role| contents.programs.iter().any(|(own, _)| *own == role);
        let can_do_without = !has(Role::Generator) && !contents.answers.is_empty();
        if !has(Role::Reference) && !can_do_without {
            return Err(Error::NoReference(
                contents.notes.iter().map(|note| format!("\n  {note}")).collect(),
            ));
        }
        let build = |at: usize, stop: Stop| {
            let program = &contents.programs[at];
            let tag = metadata.codes.get(&file_name(&program.1)).map(String::as_str);
            match Helper::build(program, &includes, tag, cache, stop) {
                // One reference is enough.
                Err(Error::BrokenProblem(reason)) if program.0 == Role::Reference => {
                    Ok(Err(reason))
                }
                built => built.map(Ok),
            }
        };
        let built = Workers::new(threads, Progress::Preparing, on_progress)
            .map(contents.programs.len(), &build)?;
        let (mut helpers, mut refusals) = (Vec::new(), Vec::new());
        for helper in built {
            match helper {
                Ok(helper) => helpers.push(helper),
                Err(reason) => refusals.push(reason),
            }
        }
        let mut take =
            |role| helpers.extract_if(.., |helper| helper.role == role).collect::<Vec<_>>();
        let limits =
            Limits::new(Duration::from_millis(metadata.time_limit_ms), metadata.memory_limit_mb);
        let answers = Answers::new(
            take(Role::Reference),
            take(Role::Checker).pop(),
            limits,
            files.reference.is_none(),
        );
        let cases = Cases {
            fixed_inputs: contents.fixed_inputs,
            generators: take(Role::Generator),
            single_generators: take(Role::SingleGenerator),
            validator: take(Role::Validator).pop(),
            answers: contents.answers,
            has_no_input: metadata.output_only,
        };

        let mut notes = contents.notes;
        for reason in refusals {
            if answers.references.is_empty() {
                return Err(Error::BrokenProblem(reason));
            }
            notes.push(format!("{}, and is skipped", reason.lines().next().unwrap_or_default()));
        }
        if metadata.is_special_judge && answers.checker.is_none() {
            notes.push(
                "the problem has several right answers but no checker, \
                 so only the reference's is accepted"
                    .into(),
            );
        }
        let (folder, remembered) = (files.folder.clone(), Mutex::default());
        Ok(Self { cases, answers, includes, folder, metadata, notes, remembered })
    }

    /// What the user should know of the files.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Every file that a check reads.
    pub fn paths(&self) -> Vec<&Path> {
        let Self { cases, answers, .. } = self;
        let helpers = answers.references.iter().chain(&answers.checker).chain(&cases.validator);
        let helpers = helpers.chain(&cases.generators).chain(&cases.single_generators);
        let files = cases.fixed_inputs.iter().chain(cases.answers.values());
        helpers.map(|helper| &helper.path).chain(files).map(PathBuf::as_path).collect()
    }

    /// The `source` at `path`, to be built with this problem's headers and in the language it
    /// names.
    pub fn adopt(&self, source: Source, path: &Path) -> Source {
        let name = file_name(path);
        let own = self.folder.as_ref().and_then(|folder| folder.join(&name).canonicalize().ok());
        let tag = self
            .metadata
            .codes
            .get(&name)
            .filter(|_| own.is_some() && own == path.canonicalize().ok());
        source.with_includes(&self.includes).pinned_to(tag.map_or("", String::as_str))
    }

    fn validates(&self) -> bool {
        self.cases.validator.is_some()
    }

    /// The test of a case. Its input is made and validated, unless it is `at_hand`.
    fn test(&self, origin: Origin, at_hand: Option<&str>, stop: Stop) -> Result<Test, Error> {
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(test) = remembered().0.get(&origin) {
            return Ok(test.clone());
        }
        let input = match at_hand {
            Some(input) => input.to_owned(),
            None => self.cases.input(origin, stop)?,
        };
        let stored = self.cases.stored_answer(origin)?;
        let test = self.answers.test(input, stored, &self.cases.describe(origin), stop)?;
        let (tests, bytes) = &mut *remembered();
        if *bytes < REMEMBERED {
            *bytes += test.input.len() + test.expected.len();
            tests.insert(origin, test.clone());
        }
        Ok(test)
    }

    /// An empty answer can be right, but not on every case.
    fn refuse_a_silent_reference(
        &self,
        judge: &mut Judge,
        evidence: &Evidence,
    ) -> Result<(), Error> {
        const SAMPLE: usize = 100;
        let is_answered = |test: &Test| !test.expected.trim().is_empty();
        let Some(reference) = self.answers.references.first() else { return Ok(()) };
        if evidence.seen.iter().any(|trial| is_answered(&trial.test))
            || self.cases.generators.is_empty()
        {
            return Ok(());
        }
        let answered = |at, stop: Stop| {
            Ok(usable(self.fresh_case(evidence.plan, at, stop))?
                .is_ok_and(|test| is_answered(&test)))
        };
        if judge.workers.map_until(SAMPLE, &answered, &|&answered| answered)?.contains(&true) {
            return Ok(());
        }
        Err(Error::BrokenProblem(format!(
            "{} prints nothing on any of {SAMPLE} inputs",
            reference.title()
        )))
    }
}

impl Problem for Package {
    fn jury(&self) -> &dyn Jury {
        &self.answers
    }

    fn limits(&self, language: Option<Language>) -> Limits {
        self.answers.limits(language)
    }

    fn count(&self, asked: Option<usize>) -> Result<usize, Error> {
        self.cases.count(asked)
    }

    fn left_out(&self, plan: Plan) -> Option<String> {
        self.cases.left_out(plan)
    }

    fn case(&self, plan: Plan, number: usize, stop: Stop) -> Result<Test, Error> {
        let origin = self.cases.origin(plan, number);
        match self.test(origin, None, stop) {
            Err(Error::Unusable(reason)) if !matches!(origin, Origin::Generated { .. }) => {
                Err(Error::BrokenProblem(reason))
            }
            test => test,
        }
    }

    fn kind(&self, plan: Plan, number: usize) -> String {
        self.cases.kind(self.cases.origin(plan, number))
    }

    fn fresh_case(&self, plan: Plan, number: usize, stop: Stop) -> Result<Test, Error> {
        if self.cases.generators.is_empty() {
            return Err(Error::Unusable(Error::NoCases.to_string()));
        }
        self.test(self.cases.generated(plan.seed, FIRST_FRESH_TURN + number), None, stop)
    }

    fn given_test(&self, input: &str, stop: Stop) -> Result<Test, Error> {
        let input = self.cases.validated_as_typed(input.to_owned(), "the input", stop)?;
        self.answers.test(input, None, "the input", stop)
    }

    fn test_of(&self, input: &str, stop: Stop) -> Result<Test, Error> {
        if !self.validates() {
            return Err(Error::Unusable("there is no validator".into()));
        }
        self.cases.validate(input, "the input", stop)?;
        self.answers.test(input.to_owned(), None, "the input", stop)
    }

    fn examine(&self, judge: &mut Judge, evidence: &mut Evidence) -> Result<(), Error> {
        self.refuse_a_silent_reference(judge, evidence)?;
        if !evidence.shrinks || self.cases.has_no_input {
            return Ok(());
        }
        judge.workers.progress = Progress::Shrinking { bytes: evidence.found.test.input.len() };
        let is_quick = self.validates() && !evidence.found.verdict.is_exhaustion();
        let most = if is_quick { shrink::MOST_STARTS } else { 1 };
        later::try_cases(
            &self.cases,
            &|origin, input, stop| self.test(origin, input, stop),
            judge,
            evidence,
            most,
        )?;
        if let Some(origin) = evidence.number.map(|number| self.cases.origin(evidence.plan, number))
            && let Ok(again) = usable(judge.workers.alone(|stop| self.cases.input(origin, stop)))?
            && again != evidence.found.test.input
        {
            let hint = "The generator prints another input each time for the same seed, so \
                        this run cannot be repeated. Keep the input.";
            evidence.hints.push(hint.to_owned());
        }
        evidence.unshrunk = if self.answers.references.is_empty() {
            Some("It was not shrunk: there is no reference to answer a smaller input.")
        } else if !self.validates() {
            Some(
                "This is the smallest failing input at hand. It was not shrunk: without a \
                 validator, a smaller one might break the problem's rules.",
            )
        } else {
            return shrink::shrink(judge, &|input, stop| self.test_of(input, stop), evidence);
        };
        Ok(())
    }
}
