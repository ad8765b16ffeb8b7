//! Looks for an edit of one line after which a program passes: mutation-based repair.
//!
//! | Stage | Modules |
//! |---|---|
//! | List the edits, the likeliest first | `code`, `names`, `edits` |
//! | Put last those in code that the failing input never reaches | `sites`, `schema` |
//! | Build them, hundreds at a time | `drafts` |
//! | Run each on a few small inputs | `screen` |
//! | Build one that passes as a judge would, and run it on everything | `verify` |
//!
//! Only the last stage decides. A wrong guess in any other can lose a repair, but never make one.

mod code;
mod drafts;
mod edits;
mod names;
mod schema;
mod screen;
mod sites;
#[cfg(test)]
mod tests;
mod verify;

use std::time::Duration;

use self::code::Code;
use self::drafts::{Batch, Drafts};
use self::edits::Edit;
use self::screen::{Screen, Screened};
use self::verify::{Verified, Verifier};
use crate::judge::Judge;
use crate::problem::Evidence;
use crate::program::Profile;
use crate::{
    Error, Executable, Problem, Program, Progress, Repair, RepairSearch, Source, Stop, Trial,
};

/// A longer source is not searched.
const MAX_SOURCE: usize = 64 << 10;
/// So many edits go into one schema.
const BATCH: usize = 250;
/// Added to the cost of an edit that needs a compilation of its own, and of one that is not
/// reached.
const PENALTIES: (u8, u8) = (1, 10);

pub(crate) fn search(
    problem: &dyn Problem,
    judge: &mut Judge,
    source: &Source,
    evidence: &Evidence,
    time: Duration,
) -> Result<RepairSearch, Error> {
    if source.text.len() > MAX_SOURCE {
        return Ok(RepairSearch::SourceTooLong(MAX_SOURCE));
    }
    judge.workers.allow(time);
    let code = Code::new(&source.text, source.language.syntax());
    let mut edits = edits::all(&code, &missing_words(&evidence.shown));
    judge.workers.progress = Progress::Repairing { done: 0, edits: edits.len() };
    let mut result = RepairSearch::OutOfTime { tried: 0, edits: edits.len() };
    if let Some(drafts) = judge.workers.map(1, &|_, stop| Drafts::new(source, &code, stop))?.pop() {
        let slowdown = if source.language.is_c_family() { 10 } else { 3 };
        let mut search = Search {
            screen: Screen::new(judge.rules, evidence, slowdown),
            verifier: Verifier::new(problem, evidence),
            judge,
            source,
            drafts,
            tried: 0,
            edits: edits.len(),
            result: None,
        };
        search.reorder(&code, &mut edits, &evidence.shown)?;
        result = search.run(&edits)?;
    }
    judge.workers.deadline = None;
    Ok(result)
}

/// A few words that are due and were not printed: perhaps a literal is misspelt.
fn missing_words(failure: &Trial) -> Vec<&str> {
    let lines = failure.test.expected.lines().map(str::trim_end).take(20);
    let due = lines.flat_map(|line| [line].into_iter().chain(line.split(' ').take(20)));
    let is_plain = |word: &&str| word.len() <= 60 && !word.contains(['"', '\'', '\\', '%']);
    let is_missing =
        |word: &&str| word.contains(char::is_alphabetic) && !failure.run.output.contains(word);
    due.filter(is_plain).filter(is_missing).take(4).collect()
}

struct Search<'a, 'b> {
    judge: &'a mut Judge<'b>,
    source: &'a Source,
    drafts: Drafts<'a>,
    screen: Screen<'b>,
    verifier: Verifier<'a>,
    tried: usize,
    edits: usize,
    /// Set once an edit has passed every case.
    result: Option<RepairSearch>,
}

impl Search<'_, '_> {
    /// Builds a schema that changes nothing. That shows which sites work, and which `failure`
    /// reaches.
    fn reorder(&mut self, code: &Code, edits: &mut [Edit], failure: &Trial) -> Result<(), Error> {
        let unchanged = |site: &sites::Site| {
            let start = code.bytes(&site.tokens).start;
            Edit { bytes: start..start, text: String::new(), token: site.tokens.start, cost: 0 }
        };
        let (drafts, limits) = (&self.drafts, self.screen.limits_for(failure));
        let probes: Vec<Edit> = drafts.sites.iter().map(unchanged).collect();
        let survey = |_, stop: Stop| {
            let batch = drafts
                .batch(probes.iter().filter_map(|probe| drafts.variant(probe)).collect(), stop)?;
            let Some(program) = &batch.program else { return Ok(Vec::new()) };
            let run = program.with_variable(schema::PICK, schema::TRACE.into()).run(
                &failure.test.input,
                limits,
                stop,
            )?;
            let reached = schema::reached(&run.errors);
            Ok(batch
                .variants
                .iter()
                .enumerate()
                .map(|(number, variant)| (variant.site, reached.contains(&number)))
                .collect())
        };
        let working: Vec<(usize, bool)> = self.judge.workers.map(1, &survey)?.concat();
        self.drafts.sites =
            working.iter().map(|&(site, _)| self.drafts.sites[site].clone()).collect();
        if !working.is_empty() {
            edits.sort_by_cached_key(|edit| match self.drafts.variant(edit) {
                None => edit.cost + PENALTIES.0,
                Some(variant) if !working[variant.site].1 => edit.cost + PENALTIES.1,
                Some(_) => edit.cost,
            });
        }
        Ok(())
    }

    fn run(mut self, edits: &[Edit]) -> Result<RepairSearch, Error> {
        let (mut late, all): (Vec<&Edit>, Vec<&Edit>) = (Vec::new(), edits.iter().collect());
        for round in all.chunks(BATCH * self.judge.workers.threads) {
            late.extend(self.try_edits(round, false)?);
        }
        for round in late.chunks(BATCH * self.judge.workers.threads) {
            self.try_edits(round, true)?;
        }
        Ok(self.result.unwrap_or(match self.judge.workers.is_past_deadline() {
            true => RepairSearch::OutOfTime { tried: self.tried, edits: self.edits },
            false => RepairSearch::Exhausted(self.edits),
        }))
    }

    /// Tries `edits` in order, up to one that is verified. Returns those that were late.
    fn try_edits<'e>(&mut self, edits: &[&'e Edit], patient: bool) -> Result<Vec<&'e Edit>, Error> {
        let mut late = Vec::new();
        if self.is_over() {
            return Ok(late);
        }
        let batches = self.build(edits)?;
        let mut rest = edits;
        while !rest.is_empty() && !self.is_over() {
            self.judge.workers.progress =
                Progress::Repairing { done: self.tried, edits: self.edits };
            let (drafts, screen) = (&self.drafts, &self.screen);
            let job = |at: usize, stop: Stop| {
                screen_edit(
                    rest[at],
                    &batches,
                    drafts,
                    |program, stop| screen.run(program, patient, stop),
                    stop,
                )
            };
            let results = self
                .judge
                .workers
                .map_until(rest.len(), &job, &|&result| result == Screened::Passed)?;
            self.tried += if patient { 0 } else { results.len() };
            for (&edit, &result) in rest.iter().zip(&results) {
                match result {
                    Screened::Passed => self.verify(edit)?,
                    Screened::Late => late.push(edit),
                    Screened::Failed => {}
                }
            }
            rest = &rest[results.len()..];
        }
        Ok(late)
    }

    /// A schema for each thread.
    fn build<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<Batch<'e>>, Error> {
        let mut variants: Vec<_> =
            edits.iter().filter_map(|edit| self.drafts.variant(edit)).collect();
        variants.sort_by_key(|variant| variant.site);
        let shares: Vec<_> =
            variants.chunks(variants.len().div_ceil(self.judge.workers.threads).max(1)).collect();
        self.judge
            .workers
            .map(shares.len(), &|at, stop| self.drafts.batch(shares[at].to_vec(), stop))
    }

    fn verify(&mut self, edit: &Edit) -> Result<(), Error> {
        self.judge.workers.progress = Progress::Verifying;
        let text = &self.source.text;
        let edited = self.source.with_text(edit.applied(text, 0..text.len()));
        let built = self
            .judge
            .workers
            .map(1, &|_, stop| Executable::build(edited.clone(), Profile::Judge, None, stop))?;
        let Some(Ok(program)) = built.into_iter().next() else { return Ok(()) };
        match self.verifier.verify(self.judge, &program)? {
            Verified::Failed(trial) => self.screen.add(&trial, 1),
            Verified::Unjudged | Verified::OutOfTime => {}
            Verified::TooFewFreshCases => self.result = Some(RepairSearch::TooFewFreshCases),
            Verified::Passed { cases, fresh_cases } => {
                let start = text[..edit.bytes.start].rfind('\n').map_or(0, |at| at + 1);
                let end = text[edit.bytes.end..]
                    .find(['\r', '\n'])
                    .map_or(text.len(), |at| edit.bytes.end + at);
                let (before, after) = (text[start..end].to_owned(), edit.applied(text, start..end));
                let line = 1 + text[..start].matches('\n').count();
                self.result =
                    Some(RepairSearch::Found(Repair { line, before, after, cases, fresh_cases }));
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.result.is_some() || self.judge.workers.is_past_deadline()
    }
}

/// Screens `edit` in the schema that holds it, or else in a build of its own.
fn screen_edit(
    edit: &Edit,
    batches: &[Batch],
    drafts: &Drafts,
    screen: impl Fn(&dyn Program, Stop) -> Result<Screened, Error>,
    stop: Stop,
) -> Result<Screened, Error> {
    let is_it = |variant: &schema::Variant| std::ptr::eq(variant.edit, edit);
    for batch in batches {
        if let (Some(program), Some(number)) =
            (&batch.program, batch.variants.iter().position(is_it))
        {
            return screen(&program.with_variable(schema::PICK, number.to_string()), stop);
        } else if batch.refused.iter().any(is_it) {
            return Ok(Screened::Failed);
        }
    }
    drafts.single(edit, stop)?.map_or(Ok(Screened::Failed), |program| screen(&program, stop))
}
