//! Clock times, and spans of them, as people write them.

use tercet_io::{DecimalMark, trim};
use tercet_table::{MINUS_SIGNS, Number};

/// The seconds in `1:02:03.5`, `1:02`, or `2 days 01:02:03` as pandas and Python write it, and
/// whether it lacks its seconds.
pub(super) fn clock(text: &str) -> Option<(Number, bool)> {
    let whole =
        |text: &str| text.parse::<u32>().ok().filter(|_| !text.starts_with('+')).map(u64::from);
    let sixtieths = |text: &str| whole(text).filter(|&count| count < 60 && text.len() == 2);
    let (days, time) = match text.split_once(" day") {
        Some((days, time)) => (whole(days)?, time.trim_start_matches(['s', ',', ' '])),
        None => (0, text),
    };
    let (hours, rest) = time.split_once(':')?;
    let (minutes, seconds, is_short) = match rest.split_once(':') {
        Some((minutes, seconds)) => (minutes, seconds, false),
        None => (rest, "00", true),
    };
    let (seconds, fraction) = seconds.split_once(['.', ',']).unwrap_or((seconds, ""));
    let total = ((days * 24 + whole(hours)?) * 60 + sixtieths(minutes)?) * 60 + sixtieths(seconds)?;
    let is_plain = fraction.bytes().all(|byte| byte.is_ascii_digit());
    Number::parse(&format!("{total}.{fraction}"), DecimalMark::Point)
        .filter(|_| is_plain)
        .zip(Some(is_short))
}

/// The seconds in `8:30`, `08:30:00`, `8h30`, `8:30 pm` or `8am`.
pub(super) fn time_of_day(text: &str) -> Option<Number> {
    const HALF_DAY: i64 = 12 * 3600;
    let (time, suffix) = split_unit(text);
    let half = match suffix.to_lowercase().replace(['.', ' '], "").as_str() {
        "am" => 0,
        "pm" => HALF_DAY,
        "" | "h" | "uhr" => return Some(clock(&time.replacen('h', ":", 1))?.0),
        _ => return None,
    };
    let time = time.replace('.', ":");
    let (seconds, _) = clock(&time).or_else(|| clock(&format!("{time}:00")))?;
    let seconds = seconds.to_whole::<i64>().filter(|&seconds| seconds < HALF_DAY + 3600)?;
    Some((seconds % HALF_DAY + half).into())
}

/// The text up to its last digit, and the rest. Without digits it is all the former.
pub(super) fn split_unit(text: &str) -> (&str, &str) {
    let number = text.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    if number.is_empty() { (text, "") } else { (number, trim(&text[number.len()..])) }
}

/// The two sides of `8:00-12:30`, of which one may be empty.
pub(super) fn split_window(text: &str) -> Option<[&str; 2]> {
    let is_dash = |mark: char| MINUS_SIGNS.contains(&mark) || matches!(mark, '—' | '~');
    let (open, close) = text.split_once(is_dash).or_else(|| text.split_once(" to "))?;
    // In "1-5 pm" the first may be in the morning or not.
    let [first, second] = [open, close].map(|side| split_unit(side).1.to_lowercase());
    let is_half_told = first.is_empty() && !trim(open).is_empty() && second.starts_with('p');
    (!close.contains(is_dash) && !is_half_told).then(|| [trim(open), trim(close)])
}
