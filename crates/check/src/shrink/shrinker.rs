//! Tries the smaller texts that the passes offer, and adopts each that still fails.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::dimension::{self, Dimension};
use super::records::Frame;
use super::text::Text;
use super::variation::varied;
use super::{guesses, values};
use crate::judge::{Attempt, Judge, judgeable};
use crate::trial::fingerprint;
use crate::{Error, Progress, Stop, Test, Trial};

/// Random variations to try once no pass finds anything, and the most time for them.
const VARIATIONS: (usize, Duration) = (800, Duration::from_secs(3));
/// Trials are kept as evidence, and as a stock for variations, up to this count and input size.
const KEPT: (usize, usize) = (2000, 4096);

/// Makes the test of a text, or fails with [`Error::Unusable`].
pub type TestOf<'a> = &'a (dyn Fn(&str, Stop) -> Result<Test, Error> + Sync);

/// What came of some candidates.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    /// The one at this index fails, and is now the best.
    Adopted(usize),
    /// None fails, but at least one is an input.
    Valid,
    Invalid,
}

pub struct Shrinker<'a, 'b> {
    judge: &'a mut Judge<'b>,
    test_of: TestOf<'a>,
    /// The smallest failure so far.
    pub best: Trial,
    /// Whether each text that has been tried was valid, by its fingerprint.
    known: HashMap<u64, bool>,
    seen: &'a mut Vec<Trial>,
}

impl<'a, 'b> Shrinker<'a, 'b> {
    /// Small trials, good and bad, are added to `seen`.
    pub fn new(
        judge: &'a mut Judge<'b>,
        test_of: TestOf<'a>,
        best: Trial,
        seen: &'a mut Vec<Trial>,
    ) -> Self {
        Self { judge, test_of, best, known: HashMap::new(), seen }
    }

    /// Runs every pass until none finds a smaller failure.
    pub fn descend(&mut self) -> Result<(), Error> {
        loop {
            let before = self.best.test.input.clone();
            self.cut_records()?;
            self.cut_dimensions(guesses::likely)?;
            self.cut_dimensions(guesses::uncounted)?;
            self.lower_values()?;
            if self.best.test.input == before {
                self.cut_dimensions(guesses::any)?;
            }
            if self.best.test.input == before || self.is_out_of_time() {
                return Ok(());
            }
        }
    }

    fn cut_records(&mut self) -> Result<(), Error> {
        const TRUSTED: usize = 3;
        const MOST_PROBED: usize = 200;
        let input = self.best.test.input.clone();
        let text = Text::new(&input);
        for frame in Frame::all(&text) {
            let (body, mut records) = (frame.body(&text), Vec::new());
            let mut start = body.start;
            'records: while start < body.end && records.len() < MOST_PROBED {
                if records.len() == TRUSTED
                    && let Some(all) = frame.extrapolate(&text, &records)
                {
                    records = all;
                    break;
                }
                for end in frame.ends(&text, start) {
                    let record = start..end;
                    match self
                        .try_texts(1, &|_| frame.around(&text, std::slice::from_ref(&record)))?
                    {
                        Outcome::Adopted(_) => return Ok(()),
                        Outcome::Invalid => continue,
                        Outcome::Valid => records.push(record),
                    }
                    start = end;
                    continue 'records;
                }
                break;
            }
            let keeping = |kept: &[usize]| {
                frame.around(&text, &kept.iter().map(|&at| records[at].clone()).collect::<Vec<_>>())
            };
            if records.len() > 1 && self.cut(records.len(), &keeping)? {
                break;
            }
        }
        Ok(())
    }

    fn lower_values(&mut self) -> Result<(), Error> {
        // What came before a success in the list is unlikely to work now: go on from there.
        let mut start = 0;
        while !self.is_out_of_time() {
            let input = self.best.test.input.clone();
            let text = Text::new(&input);
            let changes = values::lowered(&text);
            let rest = changes.get(start..).unwrap_or_default();
            match self.try_texts(rest.len(), &|at| text.changed(&rest[at]))? {
                Outcome::Adopted(offset) => start += offset,
                Outcome::Valid | Outcome::Invalid => break,
            }
        }
        Ok(())
    }

    /// `guesses` gives the dimensions of a text group by group, and `None` after the last.
    fn cut_dimensions(
        &mut self,
        guesses: fn(&Text, usize) -> Option<Vec<Dimension>>,
    ) -> Result<(), Error> {
        let mut group = 0;
        // After a cut, the same group is guessed afresh: a better guess may cut more.
        'texts: loop {
            let input = self.best.test.input.clone();
            let text = Text::new(&input);
            while let Some(dimensions) = guesses(&text, group).filter(|_| !self.is_out_of_time()) {
                for dimension in &dimensions {
                    if self.cut(dimension.size, &|kept| dimension.keeping(&text, kept))? {
                        continue 'texts;
                    }
                }
                group += 1;
            }
            return Ok(());
        }
    }

    /// Delta debugging over `size` items, of which `keeping` makes a text. Tells whether any were
    /// cut.
    fn cut(
        &mut self,
        size: usize,
        keeping: &(dyn Fn(&[usize]) -> String + Sync),
    ) -> Result<bool, Error> {
        let mut kept: Vec<usize> = (0..size).collect();
        let without =
            |kept: &[usize], cut: &Range<usize>| [&kept[..cut.start], &kept[cut.end..]].concat();
        // A guess under which none of these is an input is wrong.
        let mut cuts = dimension::first_cuts(kept.len());
        let (mut is_first, mut start) = (true, 0);
        loop {
            let rest = cuts.get(start..).unwrap_or_default();
            let outcome = self.try_texts(rest.len(), &|at| keeping(&without(&kept, &rest[at])))?;
            match outcome {
                Outcome::Adopted(at) => {
                    let cut = rest[at].clone();
                    kept = without(&kept, &cut);
                    cuts = dimension::cuts(kept.len());
                    let is_next = |next: &Range<usize>| {
                        next.len() < cut.len()
                            || (next.len() == cut.len() && next.start >= cut.start)
                    };
                    start = if is_first {
                        0
                    } else {
                        cuts.iter().position(is_next).unwrap_or(cuts.len())
                    };
                }
                Outcome::Valid if is_first => cuts = dimension::cuts(kept.len()),
                Outcome::Valid | Outcome::Invalid => return Ok(kept.len() < size),
            }
            is_first = false;
        }
    }

    /// Varies the shorter inputs that pass, and tells whether one then fails.
    pub fn jump(&mut self, rng: &mut Rng) -> Result<bool, Error> {
        let best = self.best.test.input.clone();
        let inputs = self.seen.iter().map(|trial| &trial.test.input);
        let mut stock: Vec<&String> =
            inputs.filter(|input| input.len() < best.len().min(KEPT.1)).collect();
        stock.extend((best.len() < KEPT.1).then_some(&best));
        // The longest have the most room for whatever makes the program fail.
        stock.sort_by_key(|input| std::cmp::Reverse(input.len()));
        let (mut candidates, mut listed) = (Vec::new(), HashSet::new());
        for _ in 0..if stock.is_empty() { 0 } else { 8 * VARIATIONS.0 } {
            let candidate =
                varied(stock[rng.usize(..stock.len()).min(rng.usize(..stock.len()))], &best, rng);
            if candidate.len() < best.len()
                && candidates.len() < VARIATIONS.0
                && listed.insert(candidate.clone())
            {
                candidates.push(candidate);
            }
        }
        let deadline = self.judge.workers.deadline;
        self.judge.workers.deadline = deadline.min(Some(Instant::now() + VARIATIONS.1));
        let outcome = self.try_texts(candidates.len(), &|at| candidates[at].clone());
        self.judge.workers.deadline = deadline;
        Ok(matches!(outcome?, Outcome::Adopted(_)))
    }

    /// Tries the texts `0..count` in order, up to one that fails as the best does.
    fn try_texts(
        &mut self,
        count: usize,
        text: &(dyn Fn(usize) -> String + Sync),
    ) -> Result<Outcome, Error> {
        /// Texts that repeat within so many are tried twice.
        const BATCH: usize = 32;
        self.judge.workers.progress = Progress::Shrinking { bytes: self.best.test.input.len() };
        let mut outcome = Outcome::Invalid;
        for first in (0..count).step_by(BATCH) {
            let tries = self.try_batch(BATCH.min(count - first), &|at| text(first + at))?;
            for (at, (hash, attempt)) in (first..).zip(tries) {
                if let Some(attempt) = attempt {
                    self.known.insert(hash, attempt.is_ok());
                    if attempt.is_ok_and(|trial| self.take(trial)) {
                        return Ok(Outcome::Adopted(at));
                    }
                }
                if self.known.get(&hash) == Some(&true) {
                    outcome = Outcome::Valid;
                }
            }
        }
        Ok(outcome)
    }

    /// The hash of each text, and its attempt unless it is known or longer.
    fn try_batch(
        &mut self,
        count: usize,
        text: &(dyn Fn(usize) -> String + Sync),
    ) -> Result<Vec<(u64, Option<Attempt>)>, Error> {
        let Self { judge, test_of, best, known, .. } = self;
        let (input, program) = (&best.test.input, judge.program);
        judge.with_margin(best.verdict, |judge| {
            let rules = judge.rules;
            let attempt = |at, stop: Stop| {
                let text = text(at);
                let hash = fingerprint(&text);
                if known.contains_key(&hash) || text == *input || text.len() > input.len() {
                    return Ok((hash, None));
                }
                let test = test_of(&text, stop);
                let trial = test.and_then(|test| rules.try_out(program, test, stop));
                Ok((hash, Some(judgeable(trial)?)))
            };
            let fails_alike = |(_, attempt): &(u64, Option<Attempt>)| {
                attempt.iter().flatten().any(|trial| trial.is_like(best))
            };
            judge.workers.map_until(count, &attempt, &fails_alike)
        })
    }

    /// Keeps `trial`, and tells whether it is the new best.
    fn take(&mut self, trial: Trial) -> bool {
        let is_better = trial.is_like(&self.best);
        if is_better {
            self.best = trial.clone();
        }
        let size =
            trial.test.input.len().max(trial.test.expected.len()).max(trial.run.output.len());
        if self.seen.len() < KEPT.0 && size < KEPT.1 {
            self.seen.push(trial);
        }
        is_better
    }

    fn is_out_of_time(&self) -> bool {
        self.judge.workers.is_past_deadline()
    }
}
