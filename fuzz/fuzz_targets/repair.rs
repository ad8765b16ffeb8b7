//! From a source to its edits and their schema. An edit must change just one line.
#![no_main]
#![expect(dead_code, reason = "nothing is compiled or run here")]

#[path = "../../crates/check/src/repair/code.rs"]
mod code;
#[path = "../../crates/check/src/repair/edits.rs"]
mod edits;
#[path = "../../crates/check/src/repair/names.rs"]
mod names;
#[path = "../../crates/check/src/repair/schema.rs"]
mod schema;
#[path = "../../crates/check/src/repair/sites.rs"]
mod sites;
#[path = "../../crates/check/src/program/tokens.rs"]
pub mod tokens;

mod program {
    pub use crate::tokens;
}

use tokens::Syntax;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let syntax = [Syntax::C, Syntax::Java, Syntax::Python, Syntax::Rust][bytes.len() % 4];
    let code = code::Code::new(&text, syntax);
    let (edits, sites) = (edits::all(&code, &["YES"]), sites::all(&code, true));
    let mut variants = Vec::new();
    for edit in edits.iter().step_by(1 + edits.len() / 200) {
        let edited = edit.applied(&text, 0..text.len());
        assert_eq!(edited.matches('\n').count(), text.matches('\n').count());
        let holds_it = |site: &sites::Site| {
            let bytes = code.bytes(&site.tokens);
            bytes.start <= edit.bytes.start && edit.bytes.end <= bytes.end
        };
        variants.extend(sites.iter().position(holds_it).map(|site| schema::Variant { site, edit }));
    }
    variants.sort_by_key(|variant| variant.site);
    schema::Schema::new(&code, &sites, &variants);
});
