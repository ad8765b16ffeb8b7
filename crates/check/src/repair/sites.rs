//! The places in C, C++ and Java where a choice between variants can be made at run time.
//!
//! Sites never overlap. A wrong guess here costs only time: a site that does not compile is given
//! up, and its edits are compiled one by one.

use std::ops::Range;

use super::code::{Code, is_among};

/// Blocks that lie deeper have no sites.
const DEEPEST: usize = 100;

#[derive(Clone, Debug)]
pub struct Site {
    pub tokens: Range<usize>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// With its semicolon.
    Statement,
    Condition,
    Value,
    /// An expression whose value is dropped, as in the step of a loop.
    Effect,
}

/// In the order of the source. C has no `dynamic_globals`: their values must be constants.
pub fn all(code: &Code, dynamic_globals: bool) -> Vec<Site> {
    let mut finder = Finder { code, dynamic_globals, sites: Vec::new(), depth: 0 };
    finder.members(0..code.length);
    finder.sites
}

struct Finder<'a> {
    code: &'a Code<'a>,
    dynamic_globals: bool,
    sites: Vec<Site>,
    depth: usize,
}

impl Finder<'_> {
    /// The top of a file, or the inside of a class.
    fn members(&mut self, range: Range<usize>) {
        let (code, mut start) = (self.code, range.start);
        for at in code.outermost(range) {
            let has = |words| code.outermost(start..at).any(|at| is_among(code.word(at), words));
            match code.word(at) {
                ";" if self.dynamic_globals && has("=") => self.declaration(start..at),
                ";" => {}
                "{" if has("=") && !self.has_statements(at) => continue,
                "{" if has("constexpr consteval enum") => {}
                "{" if has("record")
                    || (!has("(") && has("class struct union namespace interface")) =>
                {
                    self.enter(at, Self::members)
                }
                "{" => self.enter(at, Self::statements),
                _ => continue,
            }
            start = code.skip(at);
        }
    }

    fn enter(&mut self, brace: usize, visit: fn(&mut Self, Range<usize>)) {
        if self.depth < DEEPEST {
            self.depth += 1;
            visit(self, self.inside(brace));
            self.depth -= 1;
        }
    }

    /// What a loop or a branch governs is simply the next statement.
    fn statements(&mut self, range: Range<usize>) {
        let (code, mut at) = (self.code, range.start);
        while at < range.end {
            let has_a_header = code.word(at + 1) == "(";
            let first_of =
                |marks| code.outermost(at..range.end).find(|&at| is_among(code.word(at), marks));
            at = match code.word(at) {
                "{" => {
                    self.enter(at, Self::statements);
                    code.skip(at)
                }
                "if" | "while" if has_a_header => {
                    self.condition(self.inside(at + 1));
                    code.skip(at + 1)
                }
                "for" if has_a_header => {
                    self.loop_header(self.inside(at + 1));
                    code.skip(at + 1)
                }
                "switch" | "catch" | "try" | "constexpr" if has_a_header => code.skip(at + 1),
                "if" | "else" | "do" | "try" | "finally" | ";" => at + 1,
                "case" | "default" => first_of(": ->").unwrap_or(at) + 1,
                _ if code.word(at + 1) == ":" => at + 2,
                // A macro that makes a loop, whose first argument names the variable.
                _ if has_a_header
                    && code.macros.contains(&code.word(at))
                    && !is_among(code.word(code.skip(at + 1)), "; , = . [") =>
                {
                    code.split(self.inside(at + 1), ",")
                        .into_iter()
                        .skip(1)
                        .for_each(|bound| self.add(bound, Form::Value));
                    code.skip(at + 1)
                }
                _ => {
                    let end = first_of(";").unwrap_or(range.end - 1);
                    self.simple_statement(at..end);
                    end + 1
                }
            };
        }
    }

    /// `range` stops before the semicolon.
    fn simple_statement(&mut self, range: Range<usize>) {
        let (code, first) = (self.code, self.code.word(range.start));
        let body = range.clone().find(|&at| code.word(at) == "{" && self.has_statements(at));
        if let Some(brace) = body {
            let is_a_class = is_among(first, "struct class")
                || (range.start..brace).any(|at| code.word(at) == "new");
            self.enter(brace, if is_a_class { Self::members } else { Self::statements });
        } else if self.is_a_declaration(&range) {
            self.declaration(range);
        } else if !is_among(first, "using typedef static_assert struct super")
            && code.word(range.end) == ";"
        {
            self.add(range.start..range.end + 1, Form::Statement);
        }
    }

    fn loop_header(&mut self, range: Range<usize>) {
        let [start, condition, step] = &self.code.split(range, ";")[..] else { return };
        if self.is_a_declaration(start) {
            self.declaration(start.clone());
        } else {
            self.effects(start.clone());
        }
        self.condition(condition.clone());
        self.effects(step.clone());
    }

    fn effects(&mut self, range: Range<usize>) {
        self.code.split(range, ",").into_iter().for_each(|effect| self.add(effect, Form::Effect));
    }

    /// Java knows that `while (true)` never ends, and the code after it may count on that.
    fn condition(&mut self, range: Range<usize>) {
        if !self.is_a_declaration(&range)
            && (range.len() > 1 || self.code.word(range.start) != "true")
        {
            self.add(range, Form::Condition);
        }
    }

    fn declaration(&mut self, range: Range<usize>) {
        let code = self.code;
        let has = |words| code.outermost(range.clone()).any(|at| is_among(code.word(at), words));
        if has("constexpr using typedef") || (has("static") && !self.dynamic_globals) {
            return;
        }
        for declarator in code.split(range.clone(), ",") {
            let last = code.outermost(declarator.clone()).last().unwrap_or(declarator.start);
            match code.outermost(declarator.clone()).find(|&at| code.word(at) == "=") {
                _ if code.word(last) == "{" => self.enter(last, Self::elements),
                // It may be the size of an array.
                _ if has("const") => {}
                Some(equals) => self.add(equals + 1..declarator.end, Form::Value),
                None if code.word(last) == "(" => self.enter(last, Self::elements),
                None => {}
            }
        }
    }

    fn elements(&mut self, range: Range<usize>) {
        for element in self.code.split(range, ",") {
            match self.code.word(element.start) {
                "{" => self.enter(element.start, Self::elements),
                _ => self.add(element, Form::Value),
            }
        }
    }

    /// Whether a name that follows a type comes before any operator.
    fn is_a_declaration(&self, range: &Range<usize>) -> bool {
        let code = self.code;
        let may_be_a_type = |&at: &usize| {
            code.is_identifier(at)
                || code.in_type_arguments(at)
                || is_among(
                    code.word(at),
                    ":: . * & const static final constexpr struct var register",
                )
                || [code.word(at), code.word(at + 1)] == ["[", "]"]
                || [code.before(at), code.word(at)] == ["[", "]"]
        };
        let start: Vec<usize> = range.clone().take_while(may_be_a_type).collect();
        let is_a_reference =
            |&at: &usize| is_among(code.word(at), "* &") && is_among(code.word(at + 2), "= , ;");
        is_among(code.word(range.start), "auto var const static final")
            || start.iter().any(|&at| code.is_declared(at))
            || start.iter().skip(1).any(is_a_reference)
    }

    fn has_statements(&self, brace: usize) -> bool {
        self.inside(brace).any(|at| self.code.word(at) == ";")
    }

    fn inside(&self, bracket: usize) -> Range<usize> {
        bracket + 1..self.code.skip(bracket) - 1
    }

    fn add(&mut self, tokens: Range<usize>, form: Form) {
        let follows = self.sites.last().is_none_or(|last| last.tokens.end <= tokens.start);
        let fits = follows && !tokens.is_empty() && tokens.end <= self.code.length;
        if fits && !self.code.has_a_directive(&self.code.bytes(&tokens)) {
            self.sites.push(Site { tokens, form });
        }
    }
}
