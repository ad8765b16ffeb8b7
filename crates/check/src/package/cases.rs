//! The side of a problem that makes inputs: fixed cases, generators and the validator.
//!
//! A check runs the fixed inputs, smallest first, then generated ones, and last those of the single
//! generators, which are large.

use std::collections::HashMap;
use std::path::PathBuf;

use tercet_io::{Input, counted};

use super::folder::{file_name, read_case};
use super::helper::Helper;
use crate::problem::Plan;
use crate::trial::judged_lines;
use crate::{DEFAULT_CASES, Error, Stop};

/// A check has room for so many generated cases, however many others there are.
const FEWEST_GENERATED: usize = 200;

pub(super) struct Cases {
    pub fixed_inputs: Vec<PathBuf>,
    pub generators: Vec<Helper>,
    pub single_generators: Vec<Helper>,
    pub validator: Option<Helper>,
    /// The file with the answer to a fixed input, or to a single generator's.
    pub answers: HashMap<PathBuf, PathBuf>,
    /// Whether the one case is the empty input.
    pub has_no_input: bool,
}

/// Where an input comes from. Each index is into its list in [`Cases`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    Nothing,
    Fixed(usize),
    Generated { generator: usize, seed: u32 },
    Single(usize),
}

impl Cases {
    pub fn count(&self, asked: Option<usize>) -> Result<usize, Error> {
        match (self.unchanging(), self.generators.is_empty()) {
            _ if self.has_no_input => Ok(1),
            (0, true) => Err(Error::NoCases),
            (all, true) => Ok(asked.map_or(all, |asked| asked.min(all))),
            (all, false) => Ok(asked.unwrap_or(DEFAULT_CASES.max(all + FEWEST_GENERATED))),
        }
    }

    pub fn left_out(&self, plan: Plan) -> Option<String> {
        let (all, cases) = (self.unchanging(), counted(self.unchanging(), "fixed case"));
        if self.has_no_input {
            None
        } else if plan.cases < all {
            Some(format!("Not all the largest inputs were run: the problem has {cases}."))
        } else {
            let lacks_generated = plan.cases == all && !self.generators.is_empty();
            lacks_generated.then(|| format!("No generated input was run: the problem has {cases}."))
        }
    }

    pub fn origin(&self, plan: Plan, number: usize) -> Origin {
        let generated = plan.cases.saturating_sub(self.unchanging());
        match number.checked_sub(self.fixed_inputs.len()) {
            _ if self.has_no_input => Origin::Nothing,
            None => Origin::Fixed(number),
            Some(turn) if turn < generated => self.generated(plan.seed, turn),
            Some(turn) => Origin::Single(turn - generated),
        }
    }

    /// The generators take turns. Under the seed 1, each counts its own seeds from 1.
    pub fn generated(&self, seed: u64, turn: usize) -> Origin {
        const SEEDS_APART: u64 = 1_000_003;
        let (round, generator) = (turn / self.generators.len(), turn % self.generators.len());
        let seed = seed.wrapping_sub(1).wrapping_mul(SEEDS_APART).wrapping_add(round as u64 + 1);
        // It must fit the `int` that a generator may read it into.
        Origin::Generated { generator, seed: (seed % i32::MAX as u64) as u32 }
    }

    pub fn kind(&self, origin: Origin) -> String {
        match origin {
            Origin::Nothing => "no input".to_owned(),
            Origin::Fixed(at) => file_name(&self.fixed_inputs[at]),
            Origin::Single(at) => self.single_generators[at].file_name(),
            Origin::Generated { generator, seed } => {
                format!("{} {seed}", self.generators[generator].file_name())
            }
        }
    }

    /// The input in words, for a message about a helper.
    pub fn describe(&self, origin: Origin) -> String {
        match origin {
            Origin::Nothing => "the empty input".to_owned(),
            Origin::Fixed(at) => self.fixed_inputs[at].display().to_string(),
            Origin::Single(at) => format!("the output of {}", self.single_generators[at].title()),
            Origin::Generated { generator, seed } => {
                format!("the output of {} for seed {seed}", self.generators[generator].title())
            }
        }
    }

    /// The input, as the validator takes it.
    pub fn input(&self, origin: Origin, stop: Stop) -> Result<String, Error> {
        let input = match origin {
            Origin::Nothing => String::new(),
            Origin::Fixed(at) => {
                let text = read_case(&Input::open(&self.fixed_inputs[at])?)?;
                return self.validated_as_typed(text, &self.describe(origin), stop);
            }
            Origin::Single(at) => self.single_generators[at].generate(None, stop)?,
            Origin::Generated { generator, seed } => {
                self.generators[generator].generate(Some(seed), stop)?
            }
        };
        if input.trim().is_empty() && self.validator.is_none() && origin != Origin::Nothing {
            let origin = self.describe(origin);
            return Err(Error::Unusable(format!(
                "{origin} is empty; an input goes to standard output"
            )));
        }
        self.validate(&input, &self.describe(origin), stop)?;
        Ok(input)
    }

    pub fn stored_answer(&self, origin: Origin) -> Result<Option<String>, Error> {
        let path = match origin {
            Origin::Fixed(at) => &self.fixed_inputs[at],
            Origin::Single(at) => &self.single_generators[at].path,
            Origin::Nothing | Origin::Generated { .. } => return Ok(None),
        };
        let read = |answer: &PathBuf| read_case(&Input::open(answer)?);
        Ok(self.answers.get(path).map(read).transpose()?)
    }

    pub fn validate(&self, input: &str, origin: &str, stop: Stop) -> Result<(), Error> {
        self.validator.as_ref().map_or(Ok(()), |validator| validator.validate(input, origin, stop))
    }

    /// `text`, or else `text` without the white space at its ends that an editor does not show.
    pub fn validated_as_typed(
        &self,
        text: String,
        origin: &str,
        stop: Stop,
    ) -> Result<String, Error> {
        let tidy: String = judged_lines(&text).flat_map(|line| [line, "\n"]).collect();
        match self.validate(&text, origin, stop) {
            Err(Error::Unusable(_)) if tidy != text => {
                self.validate(&tidy, origin, stop).map(|()| tidy)
            }
            validity => validity.map(|()| text),
        }
    }

    /// The number of cases that are the same under every seed.
    fn unchanging(&self) -> usize {
        self.fixed_inputs.len() + self.single_generators.len()
    }
}
