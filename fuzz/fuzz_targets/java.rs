//! The search for the classes of a Java source. The name that it finds must stay in its folder.
#![no_main]

#[path = "../../crates/check/src/program/java.rs"]
mod java;
#[path = "../../crates/check/src/program/tokens.rs"]
#[expect(dead_code, reason = "Java needs only the text of a token")]
mod tokens;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let names = java::names(&String::from_utf8_lossy(bytes));
    assert!(!names.file.contains(['/', '\\', '.', '-']));
    assert!(!names.main_class.starts_with(['-', '@']));
});
