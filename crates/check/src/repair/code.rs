//! A source as tokens, with as much of its structure as can be seen without a grammar.

use std::ops::Range;

use crate::program::tokens::{Kind, Syntax, Token, tokens};

/// The words of any language here that name no variable.
const KEYWORDS: &str = "\
    abstract and as assert break case catch class const constexpr continue def default del \
    delete do elif else enum except extends extern false False final finally fn for friend from \
    fun func function global goto if impl implements import in inline instanceof interface is \
    lambda let loop match mut namespace new None nonlocal not null NULL nullptr operator or \
    package pass private protected pub public raise register return sizeof static struct super \
    switch template this throw throws true True try typedef typename union use using var \
    virtual volatile while with yield";

const TYPES: &str = "auto bool boolean byte char double float int long short signed unsigned void";

/// A list of type arguments is at most so many tokens long.
const LONGEST_TYPE: usize = 60;

pub struct Code<'a> {
    pub text: &'a str,
    pub syntax: Syntax,
    /// The program, and after it the body of each macro that it uses.
    pub tokens: Vec<Token<'a>>,
    /// How many of them are the program's.
    pub length: usize,
    /// The names of those macros.
    pub macros: Vec<&'a str>,
    /// Where each directive starts.
    directives: Vec<usize>,
    /// For each bracket of the program, the other of its pair.
    partners: Vec<Option<usize>>,
    /// Whether each token lies in a list such as `<int, long>`.
    in_type_arguments: Vec<bool>,
    /// Whether each token is a name that is declared there.
    declared: Vec<bool>,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str, syntax: Syntax) -> Self {
        let all = tokens(text, syntax);
        let (directives, mut tokens): (Vec<_>, Vec<_>) =
            all.iter().partition(|token| token.in_directive);
        let (length, mut macros) = (tokens.len(), Vec::new());
        for directive in directives.split(|token: &Token| token.text == "#").take(1000) {
            if let [define, name, body @ ..] = directive
                && define.text == "define"
                && all.iter().filter(|token| token.text == name.text).nth(1).is_some()
            {
                macros.push(name.text);
                tokens.extend(body);
            }
        }
        let mut code = Self {
            text,
            syntax,
            length,
            macros,
            directives: directives.iter().map(|token| token.start).collect(),
            partners: vec![None; tokens.len()],
            in_type_arguments: vec![false; tokens.len()],
            declared: vec![false; tokens.len()],
            tokens,
        };
        code.pair_brackets();
        if syntax != Syntax::Python {
            code.mark_type_arguments();
            code.mark_declarations();
        }
        code
    }

    /// The text of token `at`, and nothing past either end.
    pub fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.word(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == kind)
    }

    /// Whether token `at` is a name, and no keyword.
    pub fn is_identifier(&self, at: usize) -> bool {
        self.is(at, Kind::Name) && !is_among(self.word(at), KEYWORDS)
    }

    pub fn is_basic_type(&self, at: usize) -> bool {
        self.syntax != Syntax::Python && is_among(self.word(at), TYPES)
    }

    /// Whether a value ends with token `at`, so that an operator after it has two operands.
    pub fn ends_a_value(&self, at: usize) -> bool {
        let is_a_word = self.is_identifier(at) && !self.is_basic_type(at);
        is_a_word
            || self.is(at, Kind::Number)
            || self.is(at, Kind::Literal)
            || is_among(self.word(at), ") ] ++ -- true false True False")
    }

    pub fn is_declared(&self, at: usize) -> bool {
        self.declared.get(at) == Some(&true)
    }

    pub fn in_type_arguments(&self, at: usize) -> bool {
        self.in_type_arguments.get(at) == Some(&true)
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        self.partners.get(at).copied().flatten()
    }

    /// The token after `at`, or after the bracket that closes it.
    pub fn skip(&self, at: usize) -> usize {
        self.partner(at).map_or(at, |partner| partner.max(at)) + 1
    }

    /// The tokens of `range` that no bracket in it encloses.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.skip(at)))
            .take_while(move |&at| at < range.end)
    }

    /// The parts of `range` between its outermost `mark`s.
    pub fn split(&self, range: Range<usize>, mark: &str) -> Vec<Range<usize>> {
        let is_the_mark = |&at: &usize| self.word(at) == mark && !self.in_type_arguments(at);
        let (mut parts, mut start) = (Vec::new(), range.start);
        for end in self.outermost(range.clone()).filter(is_the_mark).chain([range.end]) {
            parts.push(start..end);
            start = end + 1;
        }
        parts
    }

    /// The bytes of the tokens in `range`, which is not empty.
    pub fn bytes(&self, range: &Range<usize>) -> Range<usize> {
        self.tokens[range.start].start..self.tokens[range.end - 1].end()
    }

    pub fn has_a_directive(&self, bytes: &Range<usize>) -> bool {
        let next = self.directives.partition_point(|&start| start < bytes.start);
        self.directives.get(next).is_some_and(|start| bytes.contains(start))
    }

    fn pair_brackets(&mut self) {
        let mut open = Vec::new();
        for at in 0..self.length {
            match self.word(at) {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => {
                    if let Some(start) = open.pop() {
                        (self.partners[start], self.partners[at]) = (Some(at), Some(start));
                    }
                }
                _ => {}
            }
        }
    }

    /// A name that follows a type is declared, and so are those after the commas of its statement.
    fn mark_declarations(&mut self) {
        for first in 0..self.tokens.len() {
            if self.declared[first] || !self.is_identifier(first) || !self.follows_a_type(first) {
                continue;
            }
            let rest = self
                .outermost(first..self.length)
                .take_while(|&at| !is_among(self.word(at), "; ) }"));
            let is_a_body = |&at: &usize| self.word(at) == "{" && self.before(at) == ")";
            let commas = rest
                .take_while(|at| !is_a_body(at))
                .filter(|&at| self.word(at) == "," && !self.in_type_arguments(at));
            let names =
                commas.map(|comma| comma + 1 + usize::from(is_among(self.word(comma + 1), "* &")));
            let names: Vec<usize> = names
                .filter(|&at| self.is_identifier(at) && is_among(self.word(at + 1), "= , ; [ ( {"))
                .collect();
            for at in names.into_iter().chain([first]) {
                self.declared[at] = true;
            }
        }
    }

    fn follows_a_type(&self, at: usize) -> bool {
        let last = at.wrapping_sub(1);
        let is_a_type = |at: usize| {
            self.is_basic_type(at)
                || self.in_type_arguments(at)
                || (self.word(at) == "]" && self.before(at) == "[")
        };
        // The body of a macro follows no token.
        let is_adjacent = self
            .tokens
            .get(last)
            .is_some_and(|last| !self.tokens[at].in_directive || last.line == self.tokens[at].line);
        is_adjacent
            && (self.is_identifier(last)
                || (is_a_type(last) && !self.in_type_arguments(at))
                || (is_among(self.word(last), "* & &&") && is_a_type(last.wrapping_sub(1))))
    }

    /// A `<` after a name opens type arguments if a `>` comes before anything that no type has.
    fn mark_type_arguments(&mut self) {
        for start in 0..self.tokens.len() {
            if self.word(start) != "<" || !self.is(start.wrapping_sub(1), Kind::Name) {
                continue;
            }
            let (mut angles, mut brackets) = (0, 0);
            for at in start..self.tokens.len().min(start + LONGEST_TYPE) {
                match self.word(at) {
                    "<" => angles += 1,
                    closing @ (">" | ">>" | ">>>") => angles -= closing.len() as i32,
                    "(" | "[" => brackets += 1,
                    ")" | "]" if brackets > 0 => brackets -= 1,
                    "and" | "or" => break,
                    word if self.is(at, Kind::Mark) && !is_among(word, ", :: * & ? .") => break,
                    _ => {}
                }
                if angles <= 0 {
                    self.in_type_arguments[start..=at].fill(true);
                    break;
                }
            }
        }
    }
}

/// Whether `word` is one of those in `list`, which has spaces between them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}
