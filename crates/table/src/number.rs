//! Numbers as people write them, kept exactly.

use tercet_io::DecimalMark;

/// What keyboards, word processors and input methods give for a minus.
pub const MINUS_SIGNS: [char; 6] = ['-', '−', '–', '‐', '‑', '－'];

/// What a cell of a table holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// A finite number.
    Number(Number),
    /// `TRUE` or `FALSE`.
    Boolean(bool),
    /// `inf` or `-inf`.
    Infinite {
        /// Whether it has a minus sign.
        negative: bool,
    },
    /// `NaN`, `N/A`, `null`, `-` and the like.
    Missing,
    /// Nothing at all.
    Empty,
    /// Anything else.
    Text,
}

impl Cell {
    /// Reads a trimmed cell.
    pub fn parse(text: &str, mark: DecimalMark) -> Self {
        if let Some(number) = Number::parse(text, mark) {
            return Self::Number(number);
        }
        let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        match () {
            () if text.is_empty() => Self::Empty,
            () if is_any(&["true", "wahr", "vrai", "verdadero"]) => Self::Boolean(true),
            () if is_any(&["false", "falsch", "faux", "falso"]) => Self::Boolean(false),
            () if is_any(&["inf", "+inf", "infinity", "+infinity", "∞"]) => {
                Self::Infinite { negative: false }
            }
            () if is_any(&["-inf", "-infinity", "-∞"]) => Self::Infinite { negative: true },
            () if is_any(&[
                "nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-", "–", "—",
            ]) =>
            {
                Self::Missing
            }
            () => Self::Text,
        }
    }

    /// Whether `text` is words under either decimal mark, as in a title, a header or a name.
    pub fn is_text(text: &str) -> bool {
        Self::parse(text, DecimalMark::Point) == Self::Text
            && Number::parse(text, DecimalMark::Comma).is_none()
    }
}

/// A decimal number: `digits` × 10^`exponent`.
///
/// `digits` never ends in 0, except for zero itself, so equal numbers have equal fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    negative: bool,
    digits: u64,
    exponent: i32,
}

impl Number {
    /// Reads a sign, digits with or without grouped thousands, decimals and an exponent.
    ///
    /// More digits than 64 bits hold, or than a float has when there is an exponent, are a
    /// program's print of a float: NumPy writes 0.808 as `8.080000000000000515e-01`. They read
    /// as the shortest decimal of that float.
    pub fn parse(text: &str, mark: DecimalMark) -> Option<Self> {
        if text.is_ascii() {
            return Self::parse_ascii(text, mark);
        }
        Self::parse_ascii(&text.chars().map(to_ascii).collect::<Option<String>>()?, mark)
    }

    /// Reads `text` under whichever decimal mark reads it. Good for telling layouts only.
    pub fn parse_any(text: &str) -> Option<Self> {
        Self::parse(text, DecimalMark::Point).or_else(|| Self::parse(text, DecimalMark::Comma))
    }

    fn parse_ascii(text: &str, mark: DecimalMark) -> Option<Self> {
        let (negative, text) = match text.strip_prefix('-') {
            Some(rest) => (true, rest),
            None => (false, text.strip_prefix('+').unwrap_or(text)),
        };
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => {
                (mantissa, Some(i32::from(exponent.parse::<i16>().ok()?)))
            }
            None => (text, None),
        };
        let (point, group_mark) = match mark {
            DecimalMark::Point => ('.', ','),
            DecimalMark::Comma => (',', '.'),
        };
        let (whole, fraction) = mantissa.split_once(point).unwrap_or((mantissa, ""));
        let well_formed = (is_digits(whole) || is_grouped(whole, group_mark))
            && is_digits(fraction)
            && whole.len() + fraction.len() > 0;
        if !well_formed {
            return None;
        }
        let fraction = fraction.trim_end_matches('0');
        let all_digits = whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit);
        let scale = exponent.unwrap_or(0).checked_sub(i32::try_from(fraction.len()).ok()?)?;
        let digits = all_digits.clone().try_fold(0_u64, |sum, digit| {
            sum.checked_mul(10)?.checked_add(u64::from(digit - b'0'))
        });
        let exact = digits.filter(|&digits| exponent.is_none() || digits < 10_u64.pow(17));
        match exact {
            Some(digits) => Some(Self::new(negative, digits, scale)),
            None => {
                let digits: String = all_digits.map(char::from).collect();
                let size: f64 = format!("{digits}e{scale}").parse().ok()?;
                Self::from_f64(if negative { -size } else { size })
            }
        }
    }

    /// The shortest decimal that reads back as `value`, if that is finite.
    fn from_f64(value: f64) -> Option<Self> {
        value.is_finite().then(|| Self::parse(&format!("{value:e}"), DecimalMark::Point))?
    }

    fn new(negative: bool, mut digits: u64, mut exponent: i32) -> Self {
        if digits == 0 {
            return Self { negative: false, digits, exponent: 0 };
        }
        while digits.is_multiple_of(10) {
            digits /= 10;
            exponent += 1;
        }
        Self { negative, digits, exponent }
    }

    /// Whether it is below zero.
    pub fn is_negative(self) -> bool {
        self.negative
    }

    /// Its size as digits, and the power of ten to multiply them by.
    pub fn digits_and_exponent(self) -> (u64, i32) {
        (self.digits, self.exponent)
    }

    /// How many decimals it takes to write it.
    pub fn decimals(self) -> u32 {
        self.exponent.min(0).unsigned_abs()
    }

    /// The number times 10^`decimals`, if that is whole and fits.
    fn scaled(self, decimals: u32) -> Option<i128> {
        let power = u32::try_from(self.exponent.checked_add_unsigned(decimals)?).ok()?;
        let size = i128::from(self.digits).checked_mul(10_i128.checked_pow(power)?)?;
        Some(if self.negative { -size } else { size })
    }

    /// The number, if it is whole and fits.
    pub fn to_whole<T: TryFrom<i128>>(self) -> Option<T> {
        self.scaled(0)?.try_into().ok()
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        // With both operands exact, one operation rounds correctly.
        let is_exact = self.digits < 1 << 53 && self.exponent.abs() <= 19;
        let size = if is_exact {
            let power = 10_u64.pow(self.exponent.unsigned_abs()) as f64;
            if self.exponent < 0 { self.digits as f64 / power } else { self.digits as f64 * power }
        } else {
            format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
        };
        if self.negative { -size } else { size }
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self::new(value < 0, value.unsigned_abs(), 0)
    }
}

/// The plain form of a character that a word processor or an input method puts in a number.
fn to_ascii(character: char) -> Option<char> {
    let from = |first: char, plain: u8| char::from(plain + (character as u32 - first as u32) as u8);
    Some(match character {
        '\0'..='\x7F' => character,
        '＋'..='９' => from('＋', b'+'),
        '\u{660}'..='\u{669}' => from('\u{660}', b'0'),
        '\u{6F0}'..='\u{6F9}' => from('\u{6F0}', b'0'),
        _ if MINUS_SIGNS.contains(&character) => '-',
        '\u{A0}' | '\u{202F}' | '\u{2009}' => ' ',
        '’' => '\'',
        _ => return None,
    })
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is like `12,345,678`, with `group_mark`, a space or an apostrophe.
fn is_grouped(text: &str, group_mark: char) -> bool {
    let mut groups = text.split([group_mark, ' ', '\'']);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// The fast path for a line of plain whole numbers, with one `separator` between them or, when
/// that is a space, any run of spaces and tabs. Returns false for any other line.
pub(super) fn parse_plain_row(line: &str, separator: u8, row: &mut Vec<i64>) -> bool {
    const MOST_DIGITS: usize = 18;
    let bytes = line.trim_matches(' ').as_bytes();
    row.clear();
    if row.try_reserve(bytes.len() / 2 + 1).is_err() {
        return false;
    }
    let mut index = 0;
    loop {
        let negative = bytes.get(index) == Some(&b'-');
        index += usize::from(negative);
        let (start, mut size) = (index, 0_i64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(index) {
            size = size.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            index += 1;
        }
        if index == start || index - start > MOST_DIGITS {
            return false;
        }
        row.push(if negative { -size } else { size });
        match bytes.get(index) {
            None => return true,
            Some(&byte) if byte == separator || (separator == b' ' && byte == b'\t') => index += 1,
            Some(_) => return false,
        }
        while bytes.get(index) == Some(&b' ') {
            index += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::*;

    fn value(text: &str, mark: DecimalMark) -> Option<f64> {
        Number::parse(text, mark).map(Number::to_f64)
    }

    #[test]
    fn the_usual_spellings_read_alike() {
        for text in [
            "1234.5",
            "+1,234.50",
            "1 234.5",
            "1'234.5",
            "1.2345E+3",
            "12345e-1",
            "01234.5",
            "１，２３４．５",
            "١٢٣٤.٥",
        ] {
            assert_eq!(value(text, Point), Some(1234.5), "{text}");
        }
        for text in ["1234,5", "1.234,5", "1\u{202F}234,5", "1,2345e3"] {
            assert_eq!(value(text, Comma), Some(1234.5), "{text}");
        }
        assert_eq!(["−.5", "–0.5", "－０．５"].map(|text| value(text, Point)), [Some(-0.5); 3]);
        assert_eq!(Number::parse("-0.0", Point), Some(Number::from(0)));
    }

    #[test]
    fn near_misses_are_no_numbers() {
        for text in [
            "", "-", ".", "e5", "1e", "1,5", "0,123", "1,23,456", "1.2.3", "--1", "1 2", "5-",
            "1e99999",
        ] {
            assert_eq!(value(text, Point), None, "{text}");
        }
    }

    #[test]
    fn decimals_and_large_integers_are_exact() {
        let parse = |text| Number::parse(text, Point).unwrap();
        assert_eq!(parse("18446744073709551615").to_whole(), Some(u64::MAX));
        assert_eq!(parse("0.10").scaled(3), Some(100));
        assert_eq!(parse("2.5").to_whole::<i64>(), None);
        assert_eq!(parse("8.080000000000000515e-01"), parse("0.808"));
        assert_eq!(parse("8.080000000000000515e-01").decimals(), 3);
    }

    #[test]
    fn every_float_survives_a_round_trip() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut cases = 0;
        while cases < 5000 {
            let float = if cases % 2 == 0 {
                f64::from_bits(random.u64(..))
            } else {
                f64::from(random.i32(..)) / 1e4
            };
            if float.is_finite() {
                for text in [format!("{float}"), format!("{float:e}"), format!("{float:.18e}")] {
                    assert_eq!(value(&text, Point), Some(float), "{text}");
                }
                cases += 1;
            }
        }
    }

    #[test]
    fn the_fast_row_agrees_with_cell_by_cell() {
        let mut random = fastrand::Rng::with_seed(3);
        let pieces = ["0", "7", "123456789", "-", ",", ",", " ", ".", "x"];
        let (mut row, mut accepted) = (Vec::new(), 0);
        for _ in 0..50_000 {
            let line: String =
                (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            for separator in [',', ' '] {
                if parse_plain_row(&line, separator as u8, &mut row) {
                    let cells =
                        line.split(separator).filter(|cell| separator == ',' || !cell.is_empty());
                    let plain: Option<Vec<i64>> =
                        cells.map(|cell| Number::parse(cell.trim(), Point)?.to_whole()).collect();
                    assert_eq!(Some(&row), plain.as_ref(), "{line:?}");
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 5000, "only {accepted} lines took the fast path");
    }
}
