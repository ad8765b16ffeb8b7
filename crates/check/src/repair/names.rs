//! The variables of a program, where each can be seen, and which may stand for which.

use std::collections::BTreeMap;
use std::ops::Range;

use super::code::{Code, is_among};
use crate::program::tokens::Syntax;

/// Names that a solution uses, but does not define.
const LIBRARY: &str = "\
    cin cout cerr endl std stdin stdout ios ios_base main args argc argv System Math Integer \
    Long Arrays Collections String sys math self int float str list input __name__";

const MOST_ALTERNATIVES: usize = 24;

pub struct Names<'a> {
    variables: BTreeMap<&'a str, Variable>,
    /// The names that follow a dot, and whether each is called.
    members: BTreeMap<&'a str, bool>,
}

#[derive(Default)]
struct Variable {
    uses: Vec<usize>,
    /// The stretches of tokens in which it can be seen.
    scopes: Vec<Range<usize>>,
    /// The most subscripts that it is given.
    depth: usize,
    has_members: bool,
    is_a_type: bool,
    /// Whether it is ever more than called.
    is_a_value: bool,
}

impl<'a> Names<'a> {
    pub fn of(code: &Code<'a>) -> Self {
        let (mut variables, mut members) = (BTreeMap::<_, Variable>::new(), BTreeMap::new());
        let scopes =
            if code.syntax == Syntax::Python { python_scopes(code) } else { block_scopes(code) };
        for at in (0..code.length).filter(|&at| code.is_identifier(at) && !code.is_basic_type(at)) {
            let (name, next) = (code.word(at), code.word(at + 1));
            if is_a_member(code, at) {
                members.insert(name, next == "(");
            } else if !is_among(name, LIBRARY) {
                let variable = variables.entry(name).or_default();
                variable.uses.push(at);
                let scope =
                    if code.macros.contains(&name) { 0..code.length } else { scopes[at].clone() };
                if !variable
                    .scopes
                    .iter()
                    .any(|known| known.start <= scope.start && scope.end <= known.end)
                {
                    variable.scopes.push(scope);
                }
                let subscripts =
                    code.outermost(at + 1..code.length).take_while(|&at| code.word(at) == "[");
                variable.depth = variable.depth.max(subscripts.count());
                variable.has_members |= matches!(next, "." | "->");
                variable.is_a_value |= next != "(";
                variable.is_a_type |= code.is_declared(at + 1)
                    || next == "::"
                    || (next == "<" && code.in_type_arguments(at + 1))
                    || is_among(code.before(at), "class struct import from package using");
            }
        }
        variables.retain(|_, variable| !variable.is_a_type);
        Self { variables, members }
    }

    /// The names that may have been meant at token `at`, each with how far-fetched that is.
    pub fn alternatives(&self, code: &Code, at: usize) -> Vec<(&'a str, u8)> {
        let name = code.word(at);
        if is_a_member(code, at) {
            let is_a_field = self.members.get(name) == Some(&false)
                && !is_among(code.word(at.wrapping_sub(2)), "System sys");
            let fields = self.members.iter().filter(|&(_, &is_called)| is_a_field && !is_called);
            return fields.take(MOST_ALTERNATIVES).map(|(&other, _)| (other, 2)).collect();
        }
        let Some(used) = self.variables.get(name).filter(|_| !code.is_declared(at)) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        for (&other, variable) in &self.variables {
            let is_visible = variable.scopes.iter().any(|scope| scope.contains(&at));
            if !is_visible || variable.is_a_value != used.is_a_value {
                continue;
            }
            let line = code.tokens[at].line;
            let next = variable.uses.partition_point(|&other| other < at);
            let nearest = variable.uses[next.saturating_sub(1)..].iter().take(2);
            let distance =
                nearest.map(|&other| code.tokens[other].line.abs_diff(line)).min().unwrap_or(0);
            let is_alike = (variable.depth, variable.has_members) == (used.depth, used.has_members);
            let is_plain = |variable: &Variable| variable.depth == 0 && !variable.has_members;
            // A name that is only declared may be the one that the slip displaced.
            let cost = match distance {
                _ if !variable.is_a_value => 4,
                0..=3 if is_alike => 1,
                _ if is_alike && variable.uses.len() == 1 => 1,
                _ if is_alike => 2,
                _ if !is_plain(variable) && !is_plain(used) => 3,
                // Whether the slip hides what the name is depends on its place.
                _ if is_among(code.word(at + 1), "[ . ->") && variable.uses.len() > 2 => continue,
                _ => 5,
            };
            found.push((cost, distance, other));
        }
        found.sort_unstable();
        found.into_iter().take(MOST_ALTERNATIVES).map(|(cost, _, other)| (other, cost)).collect()
    }
}

fn is_a_member(code: &Code, at: usize) -> bool {
    is_among(code.before(at), ". ::") || (code.before(at) == "->" && code.syntax == Syntax::C)
}

/// For each token, where a name that is declared there can be seen: up to the end of its block, or
/// for a parameter or the variable of a loop, in the body that follows.
fn block_scopes(code: &Code) -> Vec<Range<usize>> {
    let mut ends = vec![(0, code.length)];
    let mut scopes = Vec::new();
    for at in 0..code.length {
        while ends.len() > 1 && ends.last().is_some_and(|&(last, _)| last < at) {
            ends.pop();
        }
        let end = ends.last().map_or(code.length, |&(_, end)| end);
        // The fields of a class can be seen before they are declared.
        let is_a_field = code.syntax == Syntax::Java && ends.len() <= 2;
        // A variable has no value yet in its own initialiser.
        let is_initialised = code.is_declared(at) && code.word(at + 1) == "=";
        let start = code
            .outermost(at + 1..end)
            .find(|&next| !is_initialised || is_among(code.word(next), ", ;"));
        scopes.push(if is_a_field { 0..end } else { start.unwrap_or(end)..end });
        match (code.word(at), code.partner(at)) {
            ("{", Some(close)) => ends.push((close, close)),
            ("(", Some(close)) => {
                let mut rest = code.outermost(close + 1..end).take(200);
                let body = rest.find(|&at| is_among(code.word(at), "{ ;"));
                ends.push((close, body.map_or(end, |at| code.skip(at))));
            }
            _ => {}
        }
    }
    scopes
}

/// For each token, the outermost function that it lies in, or else the whole module.
fn python_scopes(code: &Code) -> Vec<Range<usize>> {
    let is_at_the_margin =
        |&at: &usize| code.text[..code.tokens[at].start].ends_with('\n') || at == 0;
    let starts: Vec<usize> =
        code.outermost(0..code.length).filter(is_at_the_margin).chain([code.length]).collect();
    let mut scopes = vec![0..code.length; code.length];
    for pair in starts.windows(2).filter(|pair| is_among(code.word(pair[0]), "def class")) {
        // The name that it defines belongs to the module.
        scopes[(pair[0] + 2).min(pair[1])..pair[1]].fill(pair[0]..pair[1]);
    }
    scopes
}
