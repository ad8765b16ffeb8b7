use tercet_io::Part::{Choice, Setting, Switch, Text};
use tercet_io::{Part, message, write_json};

#[test]
fn options_are_values_and_arguments_stay_text() {
    let message = message!("{}: {page}, {format=table} or {header=false}", "{sheet}");
    let options: Vec<&Part> = message.0.iter().filter(|part| !matches!(part, Text(_))).collect();
    assert_eq!(options, [&Setting("page"), &Choice("format", "table"), &Switch("header", false)]);
    assert_eq!(message.spell(Part::plain), "{sheet}: <page>, <format table> or <header false>");
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let mut json = Vec::new();
    write_json(&mut json, &["é\"\n\u{1B}\u{9B}\u{202E}"]).unwrap();
    assert_eq!(str::from_utf8(&json).unwrap(), r#"["é\"\n\u001b\u009b\u202e"]"#);

    let mut json = Vec::new();
    write_json(&mut json, &"é\u{9b}b\u{202e}çd").unwrap();
    assert_eq!(str::from_utf8(&json).unwrap(), r#""é\u009bb\u202eçd""#);
}
