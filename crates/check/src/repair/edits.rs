//! The edits that would undo a slip, each with a cost that says how far-fetched it is.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::code::{Code, is_among};
use super::names::Names;
use crate::program::tokens::{Kind, Syntax};

/// New text for some bytes of one line.
#[derive(Clone, Debug)]
pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
    /// The first token that it touches.
    pub token: usize,
    /// 0 for the commonest slips.
    pub cost: u8,
}

/// Each cost with its groups, whose words may stand for each other.
const SWAPS: [(u8, &str); 3] = [
    (
        0,
        "< <=, > >=, == !=, === !==, + -, && ||, and or, min max, += -=, = +=, ++ --, \
         true false, True False, break continue",
    ),
    (
        1,
        "< >, <= >=, * /, / %, * +, << >>, & |, *= +=, first second, front back, floor ceil, \
         float double, any all, lower_bound upper_bound, bisect_left bisect_right, \
         min_element max_element, greater less, begin rbegin, push_back push_front, \
         pop_back pop_front, append appendleft, pop popleft, addFirst addLast, \
         pollFirst pollLast, peekFirst peekLast, INT_MAX INT_MIN, LLONG_MAX LLONG_MIN, \
         MAX_VALUE MIN_VALUE, fmin fmax, gcd lcm, sin cos, toupper tolower, upper lower, \
         next_permutation prev_permutation",
    ),
    (
        2,
        "< <= > >= == !=, + - * / %, = += -= *= /= %=, = |= &= ^=, & | ^, & &&, | ||, if while, \
         = ==, INT_MAX LLONG_MAX",
    ),
];
const PYTHON_SWAPS: [(u8, &str); 2] =
    [(1, "/ //, // %, // *, if elif"), (2, "* **, + - //, //= %= *= /= =")];

const MODULI: [i128; 4] = [1_000_000_007, 1_000_000_009, 998_244_353, 10_007];
/// Only so many of the program's own constants are tried in place of another.
const MOST_CONSTANTS: usize = 12;

impl Edit {
    /// The `bytes` of `source`, which include the edit's, after the edit.
    pub fn applied(&self, source: &str, bytes: Range<usize>) -> String {
        [&source[bytes.start..self.bytes.start], &self.text, &source[self.bytes.end..bytes.end]]
            .concat()
    }
}

/// Every edit of `code`, cheapest first. The `missing` words are due in the output, and not
/// printed.
pub fn all(code: &Code, missing: &[&str]) -> Vec<Edit> {
    let texts_of = |kind| -> BTreeSet<&str> {
        code.tokens.iter().filter(|token| token.kind == kind).map(|token| token.text).collect()
    };
    let (names, numbers, literals) =
        (Names::of(code), texts_of(Kind::Number), texts_of(Kind::Literal));
    let mut edits = Edits { code, list: Vec::new() };
    for at in 0..code.tokens.len() {
        edits.swap(at);
        edits.drop_or_add(at);
        match code.tokens[at].kind {
            Kind::Name => {
                for (name, cost) in names.alternatives(code, at) {
                    edits.replace(at..at + 1, name, cost);
                }
                edits.widen(at);
            }
            Kind::Number => edits.number(at, &numbers),
            Kind::Literal => edits.literal(at, &literals, missing),
            Kind::Mark => edits.transpose(at),
        }
    }
    let (mut list, mut listed) = (edits.list, HashSet::new());
    list.sort_by_key(|edit| edit.cost);
    list.retain(|edit| listed.insert((edit.bytes.clone(), edit.text.clone())));
    list
}

struct Edits<'a> {
    code: &'a Code<'a>,
    list: Vec<Edit>,
}

impl Edits<'_> {
    fn replace(&mut self, tokens: Range<usize>, text: impl Into<String>, cost: u8) {
        self.replace_bytes(tokens.start, self.code.bytes(&tokens), text.into(), cost);
    }

    fn replace_bytes(&mut self, token: usize, bytes: Range<usize>, text: String, cost: u8) {
        let old = self.code.text.get(bytes.clone());
        if old.is_some_and(|old| old != text && !old.contains('\n')) && !text.contains('\n') {
            self.list.push(Edit { bytes, text, token, cost });
        }
    }

    fn swap(&mut self, at: usize) {
        let (code, word) = (self.code, self.code.word(at));
        if code.is(at, Kind::Mark) && !self.is_an_operator(at) {
            return;
        }
        let own = if code.syntax == Syntax::Python { &PYTHON_SWAPS[..] } else { &[] };
        for &(cost, groups) in SWAPS.iter().chain(own) {
            for group in groups.split(',').filter(|group| is_among(word, group)) {
                for other in group.split_whitespace() {
                    self.replace(at..at + 1, other, cost);
                }
            }
        }
    }

    /// Not a bracket of a type, the star of a pointer, the `=` of a declaration, or a stream's
    /// shift.
    fn is_an_operator(&self, at: usize) -> bool {
        let (code, last) = (self.code, at.wrapping_sub(1));
        let mut statement =
            (0..at).rev().take(200).take_while(|&at| !is_among(code.word(at), "; { }"));
        match code.word(at) {
            "++" | "--" => true,
            _ if code.in_type_arguments(at) || !code.ends_a_value(last) => false,
            "=" => !code.is_declared(last) && code.word(at + 1) != "{",
            "<<" | ">>" if code.syntax == Syntax::C && code.before(last) != "(" => {
                !statement.any(|at| is_among(code.word(at), "cin cout cerr"))
            }
            _ => true,
        }
    }

    /// One more or one less, a sign, a negation, a stray semicolon.
    fn drop_or_add(&mut self, at: usize) {
        let (code, word, next) = (self.code, self.code.word(at), self.code.word(at + 1));
        let follows_a_value = code.ends_a_value(at.wrapping_sub(1));
        let Some(following) = code.tokens.get(at + 1) else { return };
        if is_among(word, "+ -") && follows_a_value && next == "1" {
            self.replace_bytes(at, code.tokens[at - 1].end()..following.end(), String::new(), 0);
        } else if is_among(word, "! not ~") || (word == "-" && !follows_a_value) {
            self.replace_bytes(at, code.tokens[at].start..following.start, String::new(), 1);
        } else if word == "+" && !follows_a_value {
            self.replace(at..at + 1, "-", 0);
        } else if word == ";" && next == "{" {
            self.replace(at..at + 1, "", 1);
        }
        let is_python = code.syntax == Syntax::Python;
        let ends_the_line = is_python && following.line > code.tokens[at].line;
        let ends_a_term =
            is_among(next, "] ) , ; : < <= > >= == != << && || and or ?") || ends_the_line;
        let is_a_variable = code.is_identifier(at)
            && !code.is_basic_type(at)
            && !code.is_declared(at)
            && !is_among(word, "cout cerr endl");
        if ends_a_term
            && !code.in_type_arguments(at + 1)
            && (is_a_variable || is_among(word, ") ]"))
        {
            let cost = if is_a_variable && next != "," { 3 } else { 4 };
            for step in ["+", "-"] {
                self.replace(at..at + 1, format!("{word} {step} 1"), cost);
            }
        }
        let starts_a_condition = is_among(code.before(at), "&& || and or")
            || is_among(code.word(at.wrapping_sub(if is_python { 1 } else { 2 })), "if elif while");
        if starts_a_condition && (code.is_identifier(at) || word == "(") {
            self.replace(at..at + 1, format!("{}{word}", if is_python { "not " } else { "!" }), 3);
        }
    }

    /// `a[i][j]` becomes `a[j][i]`, and `f(a, b)` becomes `f(b, a)`.
    fn transpose(&mut self, at: usize) {
        let code = self.code;
        let (one, other) = match (code.word(at), code.word(at + 1)) {
            ("]", "[") => (
                code.partner(at).map(|open| open + 1..at),
                code.partner(at + 1).map(|close| at + 2..close),
            ),
            (",", _)
                if is_among(code.word(at.wrapping_sub(2)), "( , { [")
                    && is_among(code.word(at + 2), ") , } ]") =>
            {
                (Some(at - 1..at), Some(at + 1..at + 2))
            }
            _ => return,
        };
        if let (Some(one), Some(other)) = (one, other)
            && !one.is_empty()
            && !other.is_empty()
            && other.end <= code.length
        {
            let [first, second] = [&one, &other].map(|tokens| code.bytes(tokens));
            let text = [second.clone(), first.end..second.start, first]
                .map(|bytes| &code.text[bytes])
                .concat();
            self.replace(one.start..other.end, text, 3);
        }
    }

    /// `int` becomes 64 bits wide, alone or with the others of its line.
    fn widen(&mut self, at: usize) {
        let code = self.code;
        let is_narrow = |at: usize| {
            code.word(at) == "int" && code.before(at) != "long" && code.word(at + 1) != "main"
        };
        let wide = match code.syntax {
            Syntax::C if is_narrow(at) => "long long",
            Syntax::Java if is_narrow(at) => "long",
            _ => return,
        };
        self.replace(at..at + 1, wide, 2);
        let line =
            (at..code.length).take_while(|&other| code.tokens[other].line == code.tokens[at].line);
        if let Some(last) = line.filter(|&other| is_narrow(other)).last() {
            let mut text = wide.to_owned();
            for other in at + 1..=last {
                text += &code.text[code.tokens[other - 1].end()..code.tokens[other].start];
                text += if is_narrow(other) { wide } else { code.word(other) };
            }
            self.replace(at..last + 1, text, 3);
        }
    }

    fn number(&mut self, at: usize, others: &BTreeSet<&str>) {
        let (code, word) = (self.code, self.code.word(at));
        let plain = word.replace(['\'', '_'], "");
        let (digits, suffix) =
            plain.split_at(plain.find(|mark: char| !mark.is_ascii_digit()).unwrap_or(plain.len()));
        let is_signed = is_among(code.before(at), "+ -");
        if let Ok(value) = digits.parse::<u64>().map(i128::from)
            && !suffix.starts_with(['x', 'X', 'b'])
        {
            let mut values = vec![
                (value + 1, 0),
                (value - 1, 0),
                (0, 1),
                (1, 1),
                (2, 2),
                (value + 2, 2),
                (value - 2, 2),
            ];
            let is_large = value >= 50;
            values.extend([
                (value * 10, if is_large { 1 } else { 3 }),
                (value / 10, 2),
                (value * 2, 2),
                (value / 2, 2),
                (-value, 2),
            ]);
            values.extend(
                is_large
                    .then_some([(value * 100, 2), (1_000_000_000, 2), (value * 10 + 9, 3)])
                    .into_iter()
                    .flatten(),
            );
            values.extend(MODULI.into_iter().filter(|_| value > 1000).map(|modulus| (modulus, 2)));
            for (value, cost) in values.into_iter().filter(|&(value, _)| value >= 0 || !is_signed) {
                self.replace(at..at + 1, format!("{value}{suffix}"), cost);
            }
        }
        if let Some((mantissa, exponent)) = plain.split_once(['e', 'E'])
            && let Ok(exponent) = exponent.parse::<i16>().map(i32::from)
        {
            for exponent in [exponent + 1, exponent - 1, 2 * exponent, 9 * exponent.signum()] {
                self.replace(at..at + 1, format!("{mantissa}e{exponent}"), 2);
            }
        }
        if suffix.is_empty()
            && (is_among(code.word(at + 1), "<< * /") || is_among(code.before(at), "* /"))
        {
            let wide =
                [(Syntax::C, "LL"), (Syntax::C, ".0"), (Syntax::Java, "L"), (Syntax::Java, ".0")];
            for (_, suffix) in wide.into_iter().filter(|&(syntax, _)| syntax == code.syntax) {
                self.replace(at..at + 1, format!("{word}{suffix}"), 2);
            }
        }
        for &other in others.iter().rev().take(MOST_CONSTANTS) {
            self.replace(at..at + 1, other, 3);
        }
    }

    fn literal(&mut self, at: usize, others: &BTreeSet<&str>, missing: &[&str]) {
        let word = self.code.word(at);
        let quote = &word[..1];
        let Some(content) =
            word[1..].strip_suffix(quote).filter(|content| !content.starts_with(quote))
        else {
            return;
        };
        let is_a_character = quote == "'" && self.code.syntax != Syntax::Python;
        if let [letter] = content.as_bytes()
            && letter.is_ascii_alphanumeric()
        {
            for other in [letter + 1, letter - 1, letter ^ 0x20]
                .into_iter()
                .filter(u8::is_ascii_alphanumeric)
            {
                self.replace(at..at + 1, format!("{quote}{}{quote}", char::from(other)), 1);
            }
        }
        if !is_a_character {
            let said = content.trim_end_matches("\\n").trim_end();
            for due in missing.iter().filter(|_| !said.is_empty() && !said.contains('%')) {
                self.replace(
                    at..at + 1,
                    format!("{quote}{due}{}{quote}", &content[said.len()..]),
                    1,
                );
            }
            for (old, new) in
                [("%d", "%lld"), ("%f", "%.9f"), ("%lf", "%.9lf"), ("\\n", " "), ("\\n", "")]
            {
                self.replace(at..at + 1, word.replace(old, new), 3);
            }
            self.replace(at..at + 1, format!("{quote}{content}\\n{quote}"), 3);
        }
        for &other in others.iter().filter(|other| other.starts_with(quote)).take(MOST_CONSTANTS) {
            self.replace(at..at + 1, other, 2);
        }
    }
}
