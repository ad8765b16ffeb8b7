//! How the command writes the options that a message names.

use tercet_io::Part;

pub fn as_flags(part: &Part) -> String {
    let flag = |option: &str| format!("--{}", option.replace('_', "-"));
    match part {
        Part::Text(_) | Part::Name(_) => part.plain(),
        Part::Setting(option) | Part::Subject(option) | Part::Switch(option, true) => flag(option),
        Part::Switch(option, false) => flag(&format!("no-{option}")),
        Part::Choice(option, value) => format!("{} {value}", flag(option)),
    }
}
