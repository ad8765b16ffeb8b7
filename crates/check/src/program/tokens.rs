//! Splits a source into names, numbers, literals and marks, well enough for every language here.
//!
//! Comments and white space give no token. Any text can be split: what is never closed runs to the
//! end of its line, or of the source.

/// The rules for comments and literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Also C++: a `#` starts a directive.
    C,
    /// Also Go, JavaScript and Kotlin.
    Java,
    Python,
    /// An apostrophe may start a lifetime.
    Rust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Keywords too.
    Name,
    Number,
    /// A string or a character, with its quotes.
    Literal,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The offset of its first byte.
    pub start: usize,
    /// The line of that byte, from 1.
    pub line: usize,
    /// Whether it is part of a directive to the preprocessor.
    pub in_directive: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The marks of several characters. A longer one comes before its own start.
const LONG_MARKS: &str = "\
    >>>= === !== <<= >>= >>> **= //= ... <=> -> :: ++ -- << >> <= >= == != && || += -= *= /= %= \
    &= |= ^= ** // := => ..";

pub fn tokens(source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut start, mut line, mut in_directive) = (0, 1, false);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let (kind, length) = match skipped_length(rest, syntax) {
            Some(length) => (None, length),
            None => {
                let (kind, length) = first_token(rest, first, syntax);
                (Some(kind), length)
            }
        };
        let text = &rest[..length];
        in_directive = (in_directive || (syntax == Syntax::C && text == "#")) && text != "\n";
        tokens.extend(kind.map(|kind| Token { kind, text, start, line, in_directive }));
        line += text.matches('\n').count();
        start += length;
    }
    tokens
}

pub fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The length of the space, comment or escaped line break that `text` starts with.
fn skipped_length(text: &str, syntax: Syntax) -> Option<usize> {
    let is_python = syntax == Syntax::Python;
    if text.starts_with(if is_python { "#" } else { "//" }) {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    if !is_python && let Some(inside) = text.strip_prefix("/*") {
        return Some(inside.find("*/").map_or(text.len(), |end| end + 4));
    }
    let escaped = ["\\\n", "\\\r\n"].into_iter().find(|escape| text.starts_with(escape));
    let space = text.chars().next().filter(|first| first.is_whitespace());
    escaped.map(str::len).or(space.map(char::len_utf8))
}

fn first_token(text: &str, first: char, syntax: Syntax) -> (Kind, usize) {
    let after_point = text.strip_prefix('.').unwrap_or(text);
    if after_point.starts_with(|next: char| next.is_ascii_digit()) {
        return (Kind::Number, number_length(text, syntax));
    }
    if is_in_a_word(first) {
        return (Kind::Name, text.find(|next| !is_in_a_word(next)).unwrap_or(text.len()));
    }
    let is_lifetime = syntax == Syntax::Rust
        && first == '\''
        && !text.starts_with("'\\")
        && text.chars().nth(2) != Some('\'');
    if matches!(first, '"' | '\'' | '`') && !is_lifetime {
        return (Kind::Literal, literal_length(text));
    }
    let is_meant =
        |mark: &&str| text.starts_with(mark) && (syntax != Syntax::C || !mark.starts_with("**"));
    (Kind::Mark, LONG_MARKS.split_whitespace().find(is_meant).map_or(first.len_utf8(), str::len))
}

/// Takes in `0x1F`, `1e-9`, `10LL` and `1'000`, but not the `..` of a range.
fn number_length(text: &str, syntax: Syntax) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while let Some(&byte) = bytes.get(at) {
        let next = bytes.get(at + 1).copied().unwrap_or(b' ');
        let goes_on = match byte {
            b'.' => next != b'.' && (syntax != Syntax::Rust || !next.is_ascii_alphabetic()),
            b'\'' => syntax == Syntax::C && next.is_ascii_digit(),
            b'+' | b'-' => bytes[at - 1].eq_ignore_ascii_case(&b'e') && !text.starts_with("0x"),
            _ => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        if !goes_on {
            break;
        }
        at += 1;
    }
    at
}

fn literal_length(text: &str) -> usize {
    let long = ["\"\"\"", "'''", "`"].into_iter().find(|fence| text.starts_with(fence));
    let fence = long.unwrap_or(&text[..1]);
    let mut characters = text.char_indices().skip(fence.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '\n' if long.is_none() => return at,
            _ if text[at..].starts_with(fence) => return at + fence.len(),
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_syntax_is_split() {
        for (syntax, source, expected) in [
            (Syntax::C, "a>>=1'000+.5e-3;/* x */'\\''//y", "a >>= 1'000 + .5e-3 ; '\\''"),
            (Syntax::C, "char**p=0xE+1", "char * * p = 0xE + 1"),
            (Syntax::Python, "a//=2**b # c\n'''x\n'y'''!=\"z", "a //= 2 ** b '''x\n'y''' != \"z"),
            (Syntax::Rust, "&'a x('b',0..n,1.max(2))", "& ' a x ( 'b' , 0 .. n , 1 . max ( 2 ) )"),
            (Syntax::Java, "섬>>>\"\\\"é\"", "섬 >>> \"\\\"é\""),
        ] {
            let texts: Vec<_> = tokens(source, syntax).iter().map(|token| token.text).collect();
            assert_eq!(texts.join(" "), expected);
        }
    }

    #[test]
    fn a_directive_ends_with_its_last_line() {
        let found = tokens("#define A \\\n 1 // one\n/*\n*/ b", Syntax::C);
        let places: Vec<_> = found.iter().map(|token| (token.line, token.in_directive)).collect();
        assert_eq!(places, [(1, true), (1, true), (1, true), (2, true), (4, false)]);
    }
}
