//! The edits that are listed, and a schema against its plain twin: each edit compiled alone.

use super::code::Code;
use super::edits;
use crate::program::tokens::Syntax;

fn edited(source: &str, syntax: Syntax) -> Vec<String> {
    let all = edits::all(&Code::new(source, syntax), &["YES"]);
    all.iter().map(|edit| edit.applied(source, 0..source.len())).collect()
}

#[test]
fn each_kind_of_slip_has_its_edit() {
    let source = "int n, m, a[9][9];\nint f(int i, int j) { if (i < n && !a[i][j]) m = min(m, i + 1); puts(\"Yes\\n\"); }";
    let all = edited(source, Syntax::C);
    for (old, new) in [
        ("i < n", "i <= n"),
        ("i < n", "i < m"),
        ("i < n", "i < n - 1"),
        ("&&", "||"),
        ("!a", "a"),
        ("[i][j]", "[j][i]"),
        ("m =", "m +="),
        ("min", "max"),
        ("i + 1", "i - 1"),
        ("i + 1", "i + 2"),
        ("i + 1", "i"),
        ("[9][9]", "[10][9]"),
        ("int n", "long long n"),
        ("Yes", "YES"),
    ] {
        assert!(all.contains(&source.replacen(old, new, 1)), "{old} to {new}");
    }
    assert!(edited("return +1;", Syntax::Java).contains(&"return -1;".into()));
    assert!(edited("x = a / 2 # a < b\n", Syntax::Python).contains(&"x = a // 2 # a < b\n".into()));
}

#[test]
fn what_cannot_compile_or_matter_is_not_edited() {
    let source = "#include <a.h>\n#define UNUSED 1\nvoid f(int p) { p++; }\nvoid g(int q) { map<int, char> *s; cout << q; } // 1 < 2";
    for text in edited(source, Syntax::C) {
        let kept =
            ["#include <a.h>\n#define UNUSED 1\n", " map<", ", char> *s; cout << ", "// 1 < 2"];
        assert!(kept.iter().all(|kept| text.contains(kept)) && !text.contains("<< p"), "{text}");
    }
}

#[cfg(unix)]
mod twins {
    use std::time::Duration;

    use tercet_io::Input;

    use super::super::drafts::Drafts;
    use super::super::schema::PICK;
    use super::*;
    use crate::{Ending, Executable, Language, Limits, Program, Source};

    /// No edit can make it touch memory that is not its own, and few can make it loop for ever.
    const BODY: &str = "
        int a = 7, b = 3, c = a * 2 - b, turns = 0;
        for (a = 1, b = 2; more() && a < 5; a++, b += 2) c += a > b ? 1 : b; // a comment
        if (a == 5 || !(c > 3)) c = c * 3 + 1;
        else if (b != 2) { c -= 4; } else c--;
        do turns++; while (more() && turns <= 2);
        switch (a) { case 5: c ^= 9; break; default: c = 0; }";

    /// Returns the share of the edits that the schema holds.
    fn agree(language: Language, text: &str, samples: usize) -> f64 {
        let stop = &mut || false;
        let source =
            Source::read(&Input::from_bytes("a.c", text.replace("BODY", BODY)), language).unwrap();
        let Ok(Ok(built)) = Executable::compile(source, stop) else {
            panic!("it does not compile")
        };
        let source = built.source().unwrap();
        let code = Code::new(&source.text, language.syntax());
        let (drafts, edits) = (Drafts::new(source, &code, stop).unwrap(), edits::all(&code, &[]));
        let first = source.text.find("int a = 7").unwrap();
        let edits: Vec<_> =
            edits.iter().filter(|edit| edit.bytes.start > first && edit.cost <= 2).collect();
        let batch = drafts
            .batch(edits.iter().filter_map(|edit| drafts.variant(edit)).collect(), stop)
            .unwrap();
        let outcome = |program: &dyn Program| {
            let run =
                program.run("", Limits::new(Duration::from_secs(2), 512), &mut || false).unwrap();
            (run.ending == Ending::Finished).then_some(run.output)
        };
        let (mut rng, mut outcomes) = (fastrand::Rng::with_seed(5), Vec::new());
        // With these, a loop need not end.
        let ends = |&number: &usize| {
            !["||", "|", "while", "left"].contains(&batch.variants[number].edit.text.as_str())
        };
        for number in rng.choose_multiple((0..batch.variants.len()).filter(ends), samples) {
            let edit = batch.variants[number].edit;
            let alone = outcome(&drafts.single(edit, stop).unwrap().unwrap());
            let picked = batch.program.as_ref().unwrap().with_variable(PICK, number.to_string());
            assert_eq!(outcome(&picked), alone, "{edit:?}");
            outcomes.push(alone);
        }
        outcomes.sort();
        outcomes.dedup();
        assert!(outcomes.len() > samples / 4, "the edits change too little: {outcomes:?}");
        (batch.variants.len() + batch.refused.len()) as f64 / edits.len() as f64
    }

    #[test]
    fn a_schema_in_c_does_what_each_edit_does() {
        let text = "#include <stdio.h>\nint left = 99;\nint more(void) { return left-- > 0; }\n\
                    int main() { BODY printf(\"%d %d %d %d\", a, b, c, turns); }";
        assert!(agree(Language::C, text, 60) > 0.9);
    }

    #[test]
    fn a_schema_in_cpp_does_what_each_edit_does() {
        let text = "#include <cstdio>\n#include <utility>\n#define rep(i, n) for (int i = 0; more() && i < (n); i++)\n\
                    struct Stock { int left = 99; bool take() { return left-- > 0; } } stock;\n\
                    bool more() { return stock.take(); }\n\
                    int main() { BODY std::pair<int, int> two(a + 1, 2); int steps[] = {1, -1};\n\
                    auto twice = [&](int x) { return x * 2; }; rep(i, b - 1) c += twice(steps[0]);\n\
                    printf(\"%d %d %d %d\", two.first, steps[1], c, turns); }";
        assert!(agree(Language::Cpp, text, 30) > 0.9);
    }

    #[test]
    fn a_schema_in_java_does_what_each_edit_does() {
        let text = "class A { static int left = 99; static boolean more() { return left-- > 0; }\n\
                    public static void main(String[] args) { BODY int unset; unset = a;\n\
                    System.out.print(unset + \" \" + b + \" \" + c + \" \" + turns); } }";
        assert!(agree(Language::Java, text, 6) > 0.8);
    }
}
