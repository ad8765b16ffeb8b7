//! How the command writes the options and the words of a command line that a message names.

use std::ffi::OsStr;

use tercet_io::{Part, printable};

pub fn as_flags(part: &Part) -> String {
    let flag = |option: &str| format!("--{}", option.replace('_', "-"));
    match part {
        Part::Text(_) | Part::Name(_) => part.plain(),
        Part::Setting(option) | Part::Subject(option) | Part::Switch(option, true) => flag(option),
        Part::Switch(option, false) => flag(&format!("no-{option}")),
        Part::Choice(option, value) => format!("{} {value}", flag(option)),
        Part::Plan => "tercet plan".into(),
        Part::Columns(columns) => {
            let flag =
                |(role, column): &(_, String)| format!("--column {role}={}", for_a_shell(column));
            columns.iter().map(flag).collect::<Vec<_>>().join(" ")
        }
    }
}

/// `word` as one word that a shell leaves alone.
pub fn for_a_shell(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain = |mark: char| mark.is_alphanumeric() || "_-+./=:,@".contains(mark);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into_owned();
    }
    let lines: Vec<_> =
        word.split('\n').map(|line| printable(line).replace('\'', r"'\''")).collect();
    format!("'{}'", lines.join("\n"))
}
