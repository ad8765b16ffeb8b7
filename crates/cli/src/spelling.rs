//! How the command writes the options that a message names.

use tercet_io::Part;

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
                |(role, column): &(_, String)| format!("--column {role}={}", for_shell(column));
            columns.iter().map(flag).collect::<Vec<_>>().join(" ")
        }
    }
}

/// `text` as one word that a shell leaves alone. It holds no quote.
fn for_shell(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "_-./".contains(letter));
    if is_plain { text.to_owned() } else { format!("'{text}'") }
}
