//! Many edits in one program, which picks one by its environment: a mutant schema (Untch, Offutt
//! and Harrold, 1993). One compilation then serves hundreds of edits.
//!
//! `s += a[i];` with two edits becomes:
//!
//! ```text
//! { if (!tercet_at(0, 1)) { s += a[i]; }
//!   else if (tercet_pick == 0) { s -= a[i]; }
//!   else { s += a[j]; } }
//! ```

use std::collections::HashSet;
use std::ops::Range;

use super::code::Code;
use super::edits::Edit;
use super::sites::{Form, Site};
use crate::program::tokens::Syntax;

/// The variable that holds the number of the variant to run.
pub const PICK: &str = "TERCET_PICK";
/// Under this pick the program runs as it is, and names the first variant of each site that it
/// reaches.
pub const TRACE: &str = "-1";

const C_START: &str = r#"#include <stdio.h>
#include <stdlib.h>
static int tercet_pick = -2;
static char tercet_reached[1 << 16];
static int tercet_at(int first, int last) {
    if (tercet_pick == -2) tercet_pick = atoi(getenv("TERCET_PICK"));
    if (tercet_pick == -1 && !tercet_reached[first & 0xFFFF]) {
        tercet_reached[first & 0xFFFF] = 1;
        fprintf(stderr, "\n@%d\n", first);
    }
    return first <= tercet_pick && tercet_pick <= last;
}
"#;

const JAVA_END: &str = r#"
class TercetSchema {
    static final int pick = java.lang.Integer.parseInt(java.lang.System.getenv("TERCET_PICK"));
    static final boolean[] reached = new boolean[1 << 16];
    static boolean at(int first, int last) {
        if (pick == -1 && !reached[first & 0xFFFF]) {
            reached[first & 0xFFFF] = true;
            java.lang.System.err.print("\n@".concat(java.lang.Integer.toString(first)).concat("\n"));
        }
        return first <= pick && pick <= last;
    }
    static void drop(java.lang.Object value) {}
}
"#;

/// An edit that lies within a site.
#[derive(Clone, Copy, Debug)]
pub struct Variant<'a> {
    pub site: usize,
    pub edit: &'a Edit,
}

/// What some lines of a schema are there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The variant with this number.
    Variant(usize),
    /// This site's own text.
    Site(usize),
}

pub struct Schema {
    pub text: String,
    /// The line that is being written, from 1.
    line: usize,
    owners: Vec<(Range<usize>, Owner)>,
}

impl Schema {
    /// `variants` are in the order of their sites, and each is picked by its index.
    pub fn new(code: &Code, sites: &[Site], variants: &[Variant]) -> Self {
        let is_java = code.syntax == Syntax::Java;
        let (at, pick) = if is_java {
            ("TercetSchema.at", "TercetSchema.pick")
        } else {
            ("tercet_at", "tercet_pick")
        };
        let mut schema = Self { text: String::new(), line: 1, owners: Vec::new() };
        schema.push(if is_java { "" } else { C_START });
        let (mut copied, mut first) = (0, 0);
        for group in variants.chunk_by(|one, other| one.site == other.site) {
            let (site, last) = (&sites[group[0].site], first + group.len() - 1);
            let bytes = code.bytes(&site.tokens);
            schema.push(&code.text[copied..bytes.start]);
            let (open, close) = match site.form {
                Form::Statement => ("{", "}"),
                Form::Effect if is_java => ("TercetSchema.drop(", ")"),
                _ => ("(", ")"),
            };
            let branch = |test: Option<String>, text: &str| branch(site.form, is_java, test, text);
            let original =
                branch(Some(format!("!{at}({first}, {last})")), &code.text[bytes.clone()]);
            schema.push_owned(&format!("{open} {original}"), Owner::Site(group[0].site));
            for (number, variant) in (first..).zip(group) {
                let test = (number < last).then(|| format!("{pick} == {number}"));
                schema.push_owned(
                    &branch(test, &variant.edit.applied(code.text, bytes.clone())),
                    Owner::Variant(number),
                );
            }
            schema.push(close);
            (copied, first) = (bytes.end, last + 1);
        }
        schema.push(&code.text[copied..]);
        schema.push(if is_java { JAVA_END } else { "" });
        schema
    }

    /// The owners of `lines`.
    pub fn owners_of(&self, lines: impl Iterator<Item = usize>) -> HashSet<Owner> {
        let owner = |line| {
            let at = self.owners.partition_point(|(lines, _)| lines.end <= line);
            self.owners.get(at).filter(|(lines, _)| lines.contains(&line)).map(|&(_, owner)| owner)
        };
        lines.filter_map(owner).collect()
    }

    fn push(&mut self, text: &str) {
        self.text += text;
        self.line += text.matches('\n').count();
    }

    /// Gives `text` lines of its own, so that a compiler's message tells whose fault it is.
    fn push_owned(&mut self, text: &str, owner: Owner) {
        self.push("\n");
        let first = self.line;
        self.push(text);
        self.push("\n");
        self.owners.push((first..self.line, owner));
    }
}

/// One link of the chain of choices. The last has no `test`.
fn branch(form: Form, is_java: bool, test: Option<String>, text: &str) -> String {
    let choice = match form {
        Form::Statement => format!("{{ {text} }}"),
        Form::Condition => format!("!!({text})"),
        Form::Value => format!("({text})"),
        Form::Effect if is_java => format!("(java.lang.Object) ({text})"),
        Form::Effect => format!("(void) ({text})"),
    };
    match test {
        Some(test) if form == Form::Statement => format!("if ({test}) {choice} else"),
        Some(test) => format!("{test} ? {choice} :"),
        None => choice,
    }
}

/// The variants that a run under [`TRACE`] named on standard error.
pub fn reached(errors: &str) -> HashSet<usize> {
    errors.lines().filter_map(|line| line.strip_prefix('@')?.parse().ok()).collect()
}
