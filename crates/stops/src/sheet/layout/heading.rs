//! What one heading means, by the lists of `headings.txt`.

use tercet_table::Words;

use crate::names::fold;

pub(super) const fn list(name: &'static str) -> Words {
    Words::new(include_str!("headings.txt"), name)
}

pub(super) static ENDS: Words = list("ends:");
pub(super) static VAGUE_ENDS: Words = list("vague_ends:");
pub(super) static REVERSE_COST: Words = list("reverse_cost:");
pub(super) static COST: Words = list("cost:");
pub(super) static REVERSE: Words = list("reverse:");
pub(super) static ONEWAY: Words = list("oneway:");
pub(super) static LAT: Words = list("lat:");
pub(super) static LON: Words = list("lon:");
pub(super) static X: Words = list("x:");
pub(super) static Y: Words = list("y:");
pub(super) static Z: Words = list("z:");
pub(super) static POSITION: Words = list("position:");
pub(super) static NAME: Words = list("name:");
pub(super) static OWN_NAME: Words = list("own_name:");
pub(in crate::sheet) static FORWARD_ONLY: Words = list("forward_only:");
pub(in crate::sheet) static BACKWARD_ONLY: Words = list("backward_only:");
pub(in crate::sheet) static BOTH_WAYS: Words = list("both_ways:");
static ID: Words = list("id:");
static NO_COST: Words = list("no_cost:");
static DETAIL: Words = list("detail:");
static FILLER: Words = list("filler:");
static LENGTH: Words = list("length:");
static LIKE_A_STOP: Words = list("like_a_stop:");

/// The heading of a column.
#[derive(Clone, Default)]
pub(super) struct Heading {
    /// As it is written.
    pub(super) text: String,
    /// From a row of units below the header.
    pub(super) unit: String,
    /// Its words before any bracket, without case, accents or punctuation.
    pub(super) words: Vec<String>,
    /// Those words as one, without a unit of length at their end.
    pub(super) core: String,
}

impl Heading {
    pub(super) fn new(text: &str, unit: &str) -> Self {
        let words = words(text.split(['(', '[']).next().unwrap_or_default());
        let core = match &words[..] {
            [rest @ .., last] if !rest.is_empty() && LENGTH.has(last) => rest.concat(),
            _ => words.concat(),
        };
        Self { text: text.to_owned(), unit: unit.to_owned(), words, core }
    }

    /// The text, with any unit from the row below.
    pub(super) fn with_unit(&self) -> String {
        if self.unit.is_empty() {
            self.text.clone()
        } else {
            format!("{} ({})", self.text, self.unit)
        }
    }

    /// If the heading is `word` between fillers, those fillers: `id` for `from` in `from_id`.
    pub(super) fn around(&self, word: &str) -> Option<String> {
        let only_fillers = |mut rest: &str| {
            while let Some(shorter) =
                FILLER.all().iter().find_map(|filler| rest.strip_prefix(filler))
            {
                rest = shorter;
            }
            rest.is_empty()
        };
        self.core.match_indices(word).find_map(|(at, _)| {
            let (before, after) = (&self.core[..at], &self.core[at + word.len()..]);
            (only_fillers(before) && only_fillers(after)).then(|| [before, after].concat())
        })
    }

    /// Where it stands in `list`, and whether it has fillers. The least is the likeliest.
    pub(super) fn rank(&self, list: &Words) -> Option<(usize, bool)> {
        let mut words = list.all().iter().enumerate();
        words.find_map(|(rank, word)| Some((rank, !self.around(word)?.is_empty())))
    }

    /// Whether it is called a cost, and nothing speaks against that.
    pub(super) fn is_cost(&self) -> bool {
        self.words.iter().any(|word| COST.has(word)) && !self.is_no_cost()
    }

    /// Whether it is a moment, a load or a speed: `start_time`, `weight (kg)`, `km/h`.
    pub(super) fn is_no_cost(&self) -> bool {
        let phrase = format!(" {} ", words(&self.with_unit()).join(" "));
        phrase.len() > 3 && NO_COST.all().iter().any(|word| phrase.contains(&format!(" {word} ")))
    }

    /// Whether it is called an id: `no`, `node id`.
    pub(super) fn is_id(&self) -> bool {
        self.rank(&ID).is_some()
    }

    /// Whether it tells something about the stop of its row.
    pub(super) fn is_detail(&self) -> bool {
        [&DETAIL, &LAT, &LON, &X, &Y].iter().any(|list| list.has(&self.core))
    }

    /// Whether a stop could well be called so: `Start`, `X`, `Stop 1`.
    pub(super) fn is_like_a_stop(&self) -> bool {
        let is_lettered =
            || self.core.chars().any(|letter| self.around(&letter.to_string()).is_some());
        self.core.is_empty() || self.rank(&LIKE_A_STOP).is_some() || is_lettered()
    }
}

/// `travelTime_s` has the words `travel`, `time` and `s`.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut after_small_letter) = (String::new(), false);
    for letter in text.chars() {
        if after_small_letter && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_punctuation() || letter == '°' { ' ' } else { letter });
        after_small_letter = letter.is_lowercase();
    }
    spaced.split_whitespace().map(fold).collect()
}
