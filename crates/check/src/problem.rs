//! The three puzzles by name, and all that can be asked about one.

use std::str::FromStr;
use std::time::Duration;

use tercet_io::{Input, Lines};

use crate::puzzle::{Cases, Maps, Puzzle, Room, Trip, suite};
use crate::{
    Error, Language, Limits, MEGABYTE, OnProgress, Options, Program, Report, Test, session,
};

/// One of the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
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

/// Evaluates `$body` with `$puzzle` standing for the type of `$problem`'s inputs.
macro_rules! with_puzzle {
    ($problem:expr, $puzzle:ident => $body:expr) => {
        match $problem {
            Problem::Islands => {
                type $puzzle = Maps;
                $body
            }
            Problem::Route => {
                type $puzzle = Trip;
                $body
            }
            Problem::Dust => {
                type $puzzle = Room;
                $body
            }
        }
    };
}

impl Problem {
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

    /// What a judge allows a program in `language`.
    pub fn limits(self, language: Option<Language>) -> Limits {
        let time = Duration::from_secs(1);
        Limits {
            time: language.map_or(time, |language| language.allowance(time)),
            memory: MEGABYTE * if self == Self::Islands { 128 } else { 512 },
        }
    }

    /// Looks for an input on which `program` fails.
    pub fn check(
        self,
        program: &dyn Program,
        options: &Options,
        on_progress: OnProgress,
    ) -> Result<Report, Error> {
        with_puzzle!(self, P => session::check::<P>(program, options, on_progress))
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

impl FromStr for Problem {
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
