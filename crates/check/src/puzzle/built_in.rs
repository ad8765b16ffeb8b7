//! The three puzzles by name, and all that can be asked about one.

use std::str::FromStr;
use std::time::Duration;

use tercet_io::{Input, Lines};

use super::dust::Room;
use super::islands::Maps;
use super::route::Trip;
use super::{Cases, Kind, Puzzle, examination, suite};
use crate::judge::{Judge, Jury};
use crate::problem::{Evidence, Plan};
use crate::trial::judged_lines;
use crate::{DEFAULT_CASES, Error, Language, Limits, Problem, Stop, Test, Trial};

/// One of the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// Problem 4963.
    Islands,
    /// Problem 17182.
    Route,
    /// Problem 17144.
    Dust,
}

/// What is known of an input within the puzzle limits.
#[derive(Debug)]
pub struct Validity {
    /// Its size, in words.
    pub summary: String,
    /// Whether it is plain numbers, a row a line, as a solution may expect.
    pub is_laid_out_as_on_a_judge: bool,
}

impl Validity {
    /// What is amiss with an input that is not laid out as on a judge.
    pub const LAYOUT: &str = "a judge would give the header and each row a line of plain numbers, \
                              and nothing else; a solution may misread this layout";
}

/// Evaluates `$body` with `$puzzle` standing for the type of `$problem`'s inputs.
macro_rules! with_puzzle {
    ($problem:expr, $puzzle:ident => $body:expr) => {
        match $problem {
            BuiltIn::Islands => {
                type $puzzle = Maps;
                $body
            }
            BuiltIn::Route => {
                type $puzzle = Trip;
                $body
            }
            BuiltIn::Dust => {
                type $puzzle = Room;
                $body
            }
        }
    };
}

impl BuiltIn {
    /// Every puzzle.
    pub const ALL: [Self; 3] = [Self::Islands, Self::Route, Self::Dust];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Islands => "islands",
            Self::Route => "route",
            Self::Dust => "dust",
        }
    }

    /// The number on the judge.
    pub fn number(self) -> u32 {
        match self {
            Self::Islands => 4963,
            Self::Route => 17182,
            Self::Dust => 17144,
        }
    }

    /// The name and description of each kind of case.
    pub fn kinds(self) -> Vec<(&'static str, &'static str)> {
        with_puzzle!(self, P => P::KINDS.iter().map(|kind| (kind.name, kind.about)).collect())
    }

    /// Case `number` of the kind at index `kind` of [`Self::kinds`].
    pub fn generate(self, kind: usize, seed: u64, number: usize) -> Test {
        with_puzzle!(self, P => suite::sample(&P::KINDS[kind], seed, number).test())
    }

    /// Reads `input`, and fails at the first place where it is not within the puzzle limits.
    pub fn validate(self, input: &Input) -> tercet_io::Result<Validity> {
        let size = with_puzzle!(self, P => P::validate(input))?;
        let (mut lines, mut found, mut is_plain) = (Lines::new(input)?, (0, 0), true);
        while lines.advance_to_content()? {
            let words = lines.text().split_ascii_whitespace();
            is_plain &= words.clone().all(|word| word.parse::<i32>().is_ok());
            found = (found.0 + 1, found.1 + words.count() as u64);
        }
        let is_laid_out_as_on_a_judge = is_plain && found == (size.lines, size.numbers);
        Ok(Validity { summary: size.summary, is_laid_out_as_on_a_judge })
    }
}

impl Jury for BuiltIn {
    fn objection(&self, test: &Test, output: &str, _: Stop) -> Result<Option<String>, Error> {
        Ok((!judged_lines(output).eq(test.expected.lines())).then(String::new))
    }
}

impl Problem for BuiltIn {
    fn jury(&self) -> &dyn Jury {
        self
    }

    fn limits(&self, language: Option<Language>) -> Limits {
        let time = Duration::from_secs(1);
        let time = language.map_or(time, |language| language.time_allowed(time));
        Limits::new(time, if *self == Self::Islands { 128 } else { 512 })
    }

    fn count(&self, asked: Option<usize>) -> Result<usize, Error> {
        Ok(asked.unwrap_or(DEFAULT_CASES))
    }

    fn left_out(&self, plan: Plan) -> Option<String> {
        let needed = with_puzzle!(self, P => cases_up_to_the_largest(P::KINDS));
        (plan.cases < needed)
            .then(|| format!("Not all the largest inputs were run: that takes {needed} cases."))
    }

    fn case(&self, plan: Plan, number: usize, _: Stop) -> Result<Test, Error> {
        Ok(with_puzzle!(self, P => suite::case::<P>(plan.seed, number).test()))
    }

    fn kind(&self, _: Plan, number: usize) -> String {
        with_puzzle!(self, P => suite::kind_of::<P>(number).0.name.to_owned())
    }

    fn fresh_case(&self, plan: Plan, number: usize, stop: Stop) -> Result<Test, Error> {
        let seed = (!plan.seed).wrapping_sub((number / DEFAULT_CASES) as u64);
        // A stride with no factor in common with the count meets every kind early on.
        self.case(Plan { seed, ..plan }, number * 77 % DEFAULT_CASES, stop)
    }

    fn test_of(&self, input: &str, _: Stop) -> Result<Test, Error> {
        let validity = self.validate(&Input::from_bytes("the input", input));
        if !validity.map_err(|error| Error::Unusable(error.to_string()))?.is_laid_out_as_on_a_judge
        {
            return Err(Error::Unusable(Validity::LAYOUT.to_owned()));
        }
        Ok(with_puzzle!(self, P => P::from_text(input).test()))
    }

    fn examine(&self, judge: &mut Judge, evidence: &mut Evidence) -> Result<(), Error> {
        with_puzzle!(self, P => examination::examine::<P>(judge, evidence))
    }

    fn explain(&self, trial: &Trial) -> Option<String> {
        with_puzzle!(self, P => P::from_text(&trial.test.input).explain(trial))
    }
}

/// The kinds are in the order of their size, but for the last, which fills up the count.
fn cases_up_to_the_largest<P>(kinds: &[Kind<P>]) -> usize {
    kinds.iter().rev().skip(1).map(|kind| kind.count).sum()
}

impl FromStr for BuiltIn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_meant = |problem: &Self| {
            text.eq_ignore_ascii_case(problem.name()) || text.parse() == Ok(problem.number())
        };
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            let known = Self::ALL.map(|known| format!("{} ({})", known.name(), known.number()));
            format!("the problems are {}", known.join(", "))
        })
    }
}
