//! A cell as an angle, or as a pair of coordinates.

use tercet_io::{DecimalMark, is_blank, trim};
use tercet_table::{MINUS_SIGNS, Number};

const DEGREE_MARKS: [char; 8] = ['°', 'º', '\'', '′', '’', '"', '″', '”'];

/// Whether `text` is an angle with a degree sign or a letter for its side, or a pair.
pub(super) fn is_position(text: &str) -> bool {
    (text.contains(['°', 'º', '.']) && is_angle(text)) || split_pair(text).is_some()
}

fn is_angle(text: &str) -> bool {
    degrees(text, ['N', 'S']).or_else(|| degrees(text, ['E', 'W'])).is_some()
}

/// Reads `-37.5`, `37,5° S` or `37°30'00"S`, given the letters for plus and minus. An angle has
/// no thousands, so any mark in it is the decimal one.
pub(super) fn degrees(text: &str, letters: [char; 2]) -> Option<f64> {
    let lettered = text.strip_suffix(letters).or_else(|| text.strip_prefix(letters));
    let signed = text.strip_prefix(MINUS_SIGNS);
    let is_negative = signed.is_some() || (lettered.is_some() && text.contains(letters[1]));
    let unsigned = trim(signed.or(lettered).unwrap_or(text));
    let mut size = 0.0;
    for (index, part) in unsigned.trim_end_matches(DEGREE_MARKS).split(DEGREE_MARKS).enumerate() {
        let mark =
            if part.contains([',', '，']) { DecimalMark::Comma } else { DecimalMark::Point };
        let value = Number::parse(trim(part), mark)?.to_f64();
        if value < 0.0 || index > 2 || (index > 0 && value >= 60.0) {
            return None;
        }
        size += value / 60_f64.powi(index as i32);
    }
    Some(if is_negative { -size } else { size })
}

/// The two parts of `(18.7, 98.9)`, `18,7; 98,9`, `18°46'N 98°57'E` or `POINT (98.9 18.7)`.
pub(super) fn split_pair(text: &str) -> Option<[&str; 2]> {
    let inside = trim(
        text.strip_prefix("POINT").unwrap_or(text).trim_matches(|mark| "()[] ".contains(mark)),
    );
    let splits = [
        inside.split_once(';'),
        inside.split_once(", "),
        inside.split_once(','),
        inside.split_once(is_blank),
    ];
    let mut pairs = splits.into_iter().flatten().map(|(first, second)| [trim(first), trim(second)]);
    pairs.find(|pair| pair.iter().all(|part| is_angle(part)))
}
