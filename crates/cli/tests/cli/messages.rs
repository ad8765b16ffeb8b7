//! What the command says of its own accord, and how it passes on the text of others.

use crate::support::Sandbox;

#[test]
fn a_second_file_after_one_generator_flag_gets_a_note() {
    let notes = |words: &str| Sandbox::new().run(&format!("check --reference a.py {words}")).stderr;
    let stray = notes("--generator gen1.py gen2.py mine.py");
    assert!(stray.starts_with("note: gen2.py is checked as a solution"), "{stray}");
    for words in ["--generator gen1.py --generator gen2.py mine.py", "gen2.py mine.py"] {
        assert!(!notes(words).contains("checked as a solution"), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn json_escapes_the_control_codes_that_a_checked_program_prints() {
    let report = Sandbox::new().run(r"check islands --json --cases 1 -- printf \302\233").stdout;
    assert!(report.contains(r#""actual":"\u009b""#), "{report}");
}
