//! The side of a problem that knows what is right: its references and its checker.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::helper::{self, Helper, quotation};
use crate::judge::{Jury, Strain, judgeable};
use crate::trial::{fingerprint, judged_lines};
use crate::{Ending, Error, Language, Limits, Run, Stop, Test};

/// A reference may take so many times the limit, and 10 s in any case: it may be a brute force.
const PATIENCE: u32 = 5;

pub(super) struct Answers {
    /// The first gives the answers. The others are asked before a failure counts.
    pub references: Vec<Helper>,
    pub checker: Option<Helper>,
    /// The problem's limits, before any allowance for a language.
    limits: Limits,
    /// Whether the references are known to meet those limits on the judge.
    were_accepted: bool,
    /// The strain of each reference on the inputs that have been vouched for, by their fingerprint.
    vouched: Mutex<HashMap<u64, Vec<Strain>>>,
}

impl Answers {
    pub fn new(
        references: Vec<Helper>,
        checker: Option<Helper>,
        limits: Limits,
        were_accepted: bool,
    ) -> Self {
        Self { references, checker, limits, were_accepted, vouched: Mutex::default() }
    }

    pub fn limits(&self, language: Option<Language>) -> Limits {
        language.map_or(self.limits, |language| language.allowed(self.limits))
    }

    /// The test of `input`, which `origin` describes. The reference must agree with a `stored`
    /// answer.
    pub fn test(
        &self,
        input: String,
        stored: Option<String>,
        origin: &str,
        stop: Stop,
    ) -> Result<Test, Error> {
        let Some(reference) = self.references.first() else {
            let unknown =
                || Error::Unusable(format!("{origin} has no answer, and there is no reference"));
            return Ok(Test { input, expected: stored.ok_or_else(unknown)? });
        };
        let (run, limits) = self.solve(reference, &input, stop)?;
        if run.ending != Ending::Finished {
            return Err(reference.failure(&run, limits, &format!(" on {origin}")));
        }
        let Some(expected) = stored else { return Ok(Test { input, expected: run.output }) };
        let test = Test { input, expected };
        let Some(remark) = self.objection_to_a_reference(&test, &run, stop)? else {
            return Ok(test);
        };
        let title = reference.title();
        Err(Error::Unusable(match &self.checker {
            Some(checker) => format!(
                "{} rejects what {title} prints for {origin}{}",
                checker.title(),
                quotation(&remark)
            ),
            None => format!(
                "{title} does not print the stored answer to {origin}, but{}",
                quotation(&run.output)
            ),
        }))
    }

    fn solve(&self, reference: &Helper, input: &str, stop: Stop) -> Result<(Run, Limits), Error> {
        let time = (PATIENCE * self.limits(reference.language()).time).max(Duration::from_secs(10));
        let limits = Limits {
            time,
            memory: helper::LIMITS.memory.max(2 * self.limits.memory),
            ..helper::LIMITS
        };
        Ok((reference.run(Vec::new(), input, limits, stop)?, limits))
    }

    /// A checker that cannot judge a reference has not accepted it.
    fn objection_to_a_reference(
        &self,
        test: &Test,
        run: &Run,
        stop: Stop,
    ) -> Result<Option<String>, Error> {
        Ok(judgeable(self.objection(test, &run.output, stop))?.unwrap_or_else(Some))
    }

    /// Runs every reference on `test`. Each that finishes must be right.
    fn consult(&self, test: &Test, stop: Stop) -> Result<Vec<Strain>, Error> {
        let mut strains = Vec::new();
        for (index, reference) in self.references.iter().enumerate() {
            let (run, _) = self.solve(reference, &test.input, stop)?;
            if run.ending == Ending::Finished
                && let Some(remark) = self.objection_to_a_reference(test, &run, stop)?
            {
                let (title, first) = (reference.title(), self.references[0].title());
                let fault = match &self.checker {
                    Some(checker) => format!(
                        "{} rejects what {title} prints{}",
                        checker.title(),
                        quotation(&remark)
                    ),
                    None if index == 0 => format!("{title} answers differently each time"),
                    None => format!("{title} and {first} disagree"),
                };
                return Err(Error::Unusable(format!(
                    "{fault}\n  on the input{}",
                    quotation(&test.input)
                )));
            }
            let allowed = self.limits(reference.language());
            let (time, memory) = (
                run.time.div_duration_f64(allowed.time),
                run.memory as f64 / allowed.memory as f64,
            );
            strains.push(Strain { time, memory });
        }
        Ok(strains)
    }
}

impl Jury for Answers {
    fn objection(&self, test: &Test, output: &str, stop: Stop) -> Result<Option<String>, Error> {
        let Some(checker) = &self.checker else {
            return Ok((!are_equal(output, &test.expected)).then(String::new));
        };
        // Checkers are written for a judge that drops the white space at the ends.
        let [output, answer] =
            [output, &test.expected].map(|text| judged_lines(text).collect::<Vec<_>>().join("\n"));
        checker.objection([&test.input, &output, &answer], stop)
    }

    fn vouch_for(
        &self,
        test: &Test,
        language: Option<Language>,
        stop: Stop,
    ) -> Result<Strain, Error> {
        let key = fingerprint(&test.input);
        let vouched = || self.vouched.lock().unwrap_or_else(PoisonError::into_inner);
        let known = vouched().get(&key).cloned();
        let strains = known.map_or_else(|| self.consult(test, stop), Ok)?;
        vouched().insert(key, strains.clone());

        let mut most = Strain::default();
        for (index, (reference, strain)) in self.references.iter().zip(strains).enumerate() {
            // A slow reference in one language says little about another.
            if self.were_accepted && (index == 0 || reference.language() == language) {
                most = Strain {
                    time: most.time.max(strain.time),
                    memory: most.memory.max(strain.memory),
                };
            }
        }
        Ok(most)
    }
}

/// As on the judge: white space at the end of a line is ignored, and a space may stand for a break.
fn are_equal(output: &str, expected: &str) -> bool {
    let words = |text| judged_lines(text).flat_map(|line| line.split(' '));
    words(output).eq(words(expected))
}

#[cfg(test)]
mod tests {
    use super::are_equal;

    #[test]
    fn a_space_may_stand_for_a_line_break_but_not_for_two() {
        assert!(are_equal("1 2 \r\n3\n\n", "1\n2\n3"));
        assert!(!are_equal("1  2", "1 2"));
        assert!(!are_equal(" *\n**", "*\n**"));
        assert!(!are_equal("1\n\n2", "1\n2"));
    }
}
