//! Builds edited programs as cheaply as their language allows: many in a schema, or one by one.

use std::collections::HashSet;

use super::code::Code;
use super::edits::Edit;
use super::schema::{Owner, Schema, Variant};
use super::sites::{self, Form, Site};
use crate::program::{DRAFT_NAME, Prelude, Profile, line_number};
use crate::{Error, Executable, Language, Prepared, Source, Stop};

/// A schema is compiled at most so often, each time without what the compiler refused.
const MOST_COMPILATIONS: usize = 6;

pub struct Drafts<'a> {
    source: &'a Source,
    code: &'a Code<'a>,
    pub sites: Vec<Site>,
    prelude: Option<Prelude>,
}

/// A compiled schema.
pub struct Batch<'a> {
    /// `None` if nothing was left of it.
    pub program: Option<Executable>,
    /// What it holds, in the order of their numbers.
    pub variants: Vec<Variant<'a>>,
    /// Those that it does not hold, and that would not compile alone either.
    pub refused: Vec<Variant<'a>>,
}

impl<'a> Drafts<'a> {
    pub fn new(source: &'a Source, code: &'a Code<'a>, stop: Stop) -> Result<Self, Error> {
        let sites = match source.language {
            Language::C => sites::all(code, false),
            Language::Cpp | Language::Java => sites::all(code, true),
            _ => Vec::new(),
        };
        Ok(Self { source, code, sites, prelude: Prelude::of(source, stop)? })
    }

    /// `edit` as a variant, if a site holds it.
    pub fn variant<'e>(&self, edit: &'e Edit) -> Option<Variant<'e>> {
        let site = self.sites.partition_point(|site| site.tokens.end <= edit.token);
        let bytes = self.code.bytes(&self.sites.get(site)?.tokens);
        (bytes.start <= edit.bytes.start && edit.bytes.end <= bytes.end)
            .then_some(Variant { site, edit })
    }

    /// The program after `edit`; `None` if it does not compile. The plain twin of [`Self::batch`].
    pub fn single(&self, edit: &Edit, stop: Stop) -> Result<Option<Executable>, Error> {
        let text = edit.applied(self.code.text, 0..self.code.text.len());
        Ok(self.compile(&text, stop)?.ok())
    }

    /// As many of `variants` in one program as the compiler will take.
    pub fn batch<'e>(
        &self,
        mut variants: Vec<Variant<'e>>,
        stop: Stop,
    ) -> Result<Batch<'e>, Error> {
        variants.sort_by_key(|variant| variant.site);
        let mut refused = Vec::new();
        for round in 0..MOST_COMPILATIONS {
            if variants.is_empty() {
                break;
            }
            let schema = Schema::new(self.code, &self.sites, &variants);
            let complaint = match self.compile(&schema.text, stop)? {
                Ok(program) => return Ok(Batch { program: Some(program), variants, refused }),
                Err(complaint) => complaint,
            };
            let mut blamed = schema
                .owners_of(complaint.lines().filter_map(|line| line_number(line, DRAFT_NAME)));
            // One error can hide the next of its site, and so on for as many rounds as it has
            // variants.
            if round >= MOST_COMPILATIONS / 2 {
                let hit =
                    (0..variants.len()).filter(|&number| blamed.contains(&Owner::Variant(number)));
                blamed = hit
                    .map(|number| Owner::Site(variants[number].site))
                    .chain(blamed.clone())
                    .collect();
            }
            let unset = unset_variables(&complaint);
            let mut kept = Vec::new();
            for (number, &variant) in variants.iter().enumerate() {
                let Edit { bytes, text, .. } = variant.edit;
                let moves_an_assignment =
                    [&self.code.text[bytes.clone()], text].iter().any(|name| unset.contains(name));
                if blamed.contains(&Owner::Site(variant.site)) {
                    continue;
                } else if blamed.contains(&Owner::Variant(number)) {
                    // The branches of a value must have one type, which an edit alone need not
                    // keep.
                    let is_sure =
                        self.sites[variant.site].form != Form::Value || variant.edit.cost > 0;
                    refused.extend(is_sure.then_some(variant));
                } else if !moves_an_assignment {
                    kept.push(variant);
                }
            }
            if kept.len() == variants.len() {
                break;
            }
            variants = kept;
        }
        Ok(Batch { program: None, variants: Vec::new(), refused })
    }

    fn compile(&self, text: &str, stop: Stop) -> Result<Prepared, Error> {
        // A pragma would turn the optimiser on again. Each line keeps its number.
        let is_a_pragma = |line: &str| {
            self.source.language.is_c_family() && line.trim_start().starts_with("#pragma GCC")
        };
        let text = text
            .split_inclusive('\n')
            .map(|line| if is_a_pragma(line) { "\n" } else { line })
            .collect();
        let mut source = self.source.with_text(text);
        source.name = DRAFT_NAME.to_owned();
        Executable::build(source, Profile::Unoptimised, self.prelude.as_ref(), stop)
    }
}

/// The variables that Java finds unset. It says so where they are read, not where a variant is.
fn unset_variables(complaint: &str) -> HashSet<&str> {
    let name = |line| {
        str::split_once(line, "variable ")?.1.strip_suffix(" might not have been initialized")
    };
    complaint.lines().filter_map(name).collect()
}
