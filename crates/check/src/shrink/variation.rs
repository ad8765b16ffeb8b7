//! Random changes to the values of an input, which keep its shape.

use fastrand::Rng;

use super::text::{Place, Text, has_leading_zeros};

/// `input` with a few words changed, or nearly all. New words and letters come from it or `donor`.
pub fn varied(input: &str, donor: &str, rng: &mut Rng) -> String {
    let mut text = Text::new(input);
    let total = text.lines.len();
    // The first line mostly holds counts, which cannot change alone.
    let first = usize::from(total > 1 && rng.u8(..4) > 0);
    let places: Vec<Place> = text.places(first..total).collect();
    let stock: Vec<&str> = input.split_whitespace().chain(donor.split_whitespace()).collect();
    if places.is_empty() || stock.is_empty() {
        return input.to_owned();
    }
    let changes = if rng.u8(..4) == 0 { places.len() } else { rng.usize(1..=3) };
    for _ in 0..changes {
        let [place, other] = [(); 2].map(|()| places[rng.usize(..places.len())]);
        let borrowed = stock[rng.usize(..stock.len())];
        let word = text.word(place).to_owned();
        match (text.number(place), rng.u8(..8)) {
            (_, 0) => {
                text.set(place, text.word(other).to_owned());
                text.set(other, word);
            }
            (_, 1) => text.set(place, borrowed),
            (Some(value), 2 | 3) => {
                text.set(place, value.saturating_add(if rng.bool() { 1 } else { -1 }))
            }
            (Some(value), 4) => text.set(place, rng.u64(..=value.unsigned_abs().saturating_mul(2))),
            (Some(_), 5 | 6) => text.set(place, rng.u8(..10) >> rng.u8(..2)),
            _ => text.set(place, with_another_letter(&word, borrowed, rng)),
        }
    }
    let varied = text.to_string();
    let pads = [input, donor].into_iter().any(has_leading_zeros);
    if !pads && has_leading_zeros(&varied) { input.to_owned() } else { varied }
}

/// A digit gives way to a digit, and any other letter to one of `donor` or of the word itself.
fn with_another_letter(word: &str, donor: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    if letters.is_empty() {
        return String::new();
    }
    let at = rng.usize(..letters.len());
    let is_alike = |other: &char| other.is_ascii_digit() == letters[at].is_ascii_digit();
    let stock: Vec<char> = donor.chars().chain(word.chars()).filter(is_alike).collect();
    letters[at] = match letters[at].is_ascii_digit() && rng.bool() {
        true => rng.digit(10),
        false => stock[rng.usize(..stock.len())],
    };
    letters.into_iter().collect()
}
