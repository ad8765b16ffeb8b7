//! Problems that come as files.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::support::{check, edit, report_of, sandbox_with_a_problem};
use crate::support::{Outcome, Sandbox};

const FILES: &str = "--reference stretch/correct.c --generator stretch/generator.c";

fn script(sandbox: &Sandbox, name: &str, text: &str) {
    sandbox.write(name, format!("#!/bin/sh\n{text}\n"));
    std::fs::set_permissions(sandbox.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
}

fn remove(sandbox: &Sandbox, name: &str) {
    std::fs::remove_file(sandbox.path(name)).unwrap();
}

#[test]
fn a_folder_and_its_files_one_by_one_give_the_same_small_input() {
    let sandbox = sandbox_with_a_problem();
    assert_eq!(
        check(&sandbox, "stretch right.c --cases 20"),
        json!({"verdict": "accepted", "cases": 20, "seed": 1})
    );
    for problem in ["stretch".to_owned(), format!("{FILES} --validator stretch/validator.c")] {
        let report = check(&sandbox, &format!("{problem} kadane.cpp --cases 30"));
        assert_eq!(
            [&report["input"], &report["expected"], &report["actual"]],
            ["2\n0 1\n", "1\n", "0\n"]
        );
    }
}

#[test]
fn without_a_validator_the_smallest_generated_failure_is_shown() {
    let sandbox = sandbox_with_a_problem();
    let report = check(&sandbox, &format!("{FILES} kadane.cpp --cases 40"));
    assert!(report["hints"][0].as_str().unwrap().contains("without a validator"), "{report}");
    let each = "cc -w stretch/generator.c -o make; cc -w right.c -o right; c++ -w kadane.cpp -o wrong; \
                for seed in $(seq 40); do ./make $seed > in; [ $(./right < in) = $(./wrong < in) ] || wc -c < in; done";
    let sizes: Vec<usize> =
        sandbox.shell(each).stdout.split_whitespace().flat_map(str::parse).collect();
    assert!(sizes[0] > report["input"].as_str().unwrap().len());
    assert_eq!(sizes.iter().min(), Some(&report["input"].as_str().unwrap().len()));
}

#[test]
fn the_largest_input_is_run_and_a_long_one_goes_to_a_file() {
    let sandbox = sandbox_with_a_problem();
    remove(&sandbox, "stretch/validator.c");
    edit(&sandbox, "right.c", &[("%lld\\n\", best", "%d\\n\", (int)best")]);
    std::fs::create_dir(sandbox.path("temporary")).unwrap();
    let mut command = sandbox.command("check stretch right.c --cases 9");
    let text =
        Outcome::from(command.env("TMPDIR", sandbox.path("temporary")).output().unwrap()).stdout;
    assert!(text.starts_with("Wrong answer on case 9 (singlegen_largest.c)."), "{text}");
    assert!(text.lines().count() <= 24 && text.len() < 1500, "{text}");
    let (_, rest) = text.split_once("(saved as ").unwrap();
    let saved = std::fs::read_to_string(rest.split_once("):").unwrap().0).unwrap();
    assert_eq!(saved.split_whitespace().count(), 100_001);

    let few = sandbox.run("check stretch right.c --cases 1").stdout;
    assert!(few.starts_with("Accepted: 1 case") && few.contains("--cases is too low"), "{few}");
}

#[test]
fn a_loop_without_end_is_shrunk_too() {
    let sandbox = sandbox_with_a_problem();
    edit(
        &sandbox,
        "right.c",
        &[("sum += number;", "sum += number; for (volatile int x = number; x < 0;);")],
    );
    let report = check(
        sandbox.write("in", "2\n5 -3\n"),
        "stretch right.c --input in --shrink --time-limit 0.4",
    );
    assert_eq!([&report["verdict"], &report["input"]], ["time_limit", "1\n-1\n"]);
}

#[test]
fn a_helper_that_fails_is_named_and_the_program_gets_no_verdict() {
    for (file, old, new, message) in [
        (
            "correct.c",
            "int n;",
            "int n; n = x;",
            "the reference stretch/correct.c does not compile",
        ),
        (
            "correct.c",
            "sum += number;",
            "sum += number; if (n == 1 || n > 6) return 3;",
            "the reference stretch/correct.c failed on the output of the generator stretch/generator.c for seed",
        ),
        (
            "correct.c",
            "sum += number;",
            "sum -= number;",
            "correct.c does not print the stored answer to stretch/sample_1.in",
        ),
        (
            "generator.c",
            "int n =",
            "abort(); int n =",
            "the generator stretch/generator.c failed on seed 1: it was ended by signal 6",
        ),
        (
            "generator.c",
            "1 + below(20)",
            "0",
            "validator.c rejects the output of the generator stretch/generator.c for seed 1\n  | expected a number within",
        ),
        (
            "singlegen_largest.c",
            "100000",
            "100001",
            "rejects the output of the generator stretch/singlegen_largest.c",
        ),
        (
            "validator.c",
            "int n =",
            "abort(); int n =",
            "the validator stretch/validator.c failed on stretch/sample_1.in",
        ),
        (
            "validator.c",
            "<ctype.h>",
            "\"testlib.h\"",
            "give the folder that holds it with --include",
        ),
        ("metadata.yaml", "1000", "fast", "stretch/metadata.yaml"),
        ("metadata.yaml", "1000", "3600001", "timeLimitMs is past the limit"),
    ] {
        let sandbox = sandbox_with_a_problem();
        edit(&sandbox, &format!("stretch/{file}"), &[(old, new)]);
        sandbox.run("check stretch right.c --cases 20 --json").refused(message);
    }
}

#[test]
fn a_rare_fault_or_a_quarrel_of_references_only_sets_its_case_aside() {
    let sandbox = sandbox_with_a_problem();
    edit(
        &sandbox,
        "stretch/generator.c",
        &[(
            "int n =",
            "if (state == 7) return 1; if (state == 9) return puts(\"1\\n777\") < 0; int n =",
        )],
    );
    edit(&sandbox, "right.c", &[("%lld\\n\", best", "%lld\\n\", best + (best == 777)")]);
    sandbox.write("stretch/correct_too.c", sandbox.read("right.c"));
    let outcome = sandbox.run("check stretch right.c --cases 100 --json");
    assert!(outcome.stderr.contains("set aside 2 cases"), "{outcome:?}");
    let report = report_of(outcome);
    assert_eq!((&report["verdict"], &report["cases"]), (&"accepted".into(), &98.into()));
    assert!(report["set_aside"][1].as_str().unwrap().contains("correct.c disagree"), "{report}");
}

#[test]
fn a_generator_may_fail_more_often_on_later_seeds_than_on_its_first() {
    let sandbox = Sandbox::new();
    script(&sandbox, "copy", "cat");
    let run = |failing: &str| {
        script(&sandbox, "make", &format!("case $1 in {failing}) exit 1;; esac; echo $1"));
        sandbox.run("check --reference copy --generator make copy --cases 130")
    };
    assert!(run("11?").ok().starts_with("Accepted: 120 cases"));
    run("11? | 12?").refused("14 of the first 123 cases");
    run("1 | 2 | 3").refused("3 of the first 3 cases");
}

#[test]
fn a_limit_gives_way_where_the_reference_cannot_meet_it_either() {
    let sandbox = sandbox_with_a_problem();
    let slow = "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 5);";
    edit(&sandbox, "right.c", &[("int main(void) {", slow)]);
    edit(&sandbox, "stretch/metadata.yaml", &[("1000", "50")]);
    let verdict = |flags| {
        check(&sandbox, &format!("stretch right.c --input stretch/sample_1.in {flags}"))["verdict"]
            .clone()
    };
    assert_eq!(verdict(""), "time_limit");
    sandbox.write("stretch/correct.c", sandbox.read("right.c"));
    assert_eq!([verdict(""), verdict("--time-limit 0.05")], ["accepted", "time_limit"]);
}

#[test]
fn a_checker_decides_in_place_of_the_comparison() {
    let sandbox = Sandbox::new();
    script(&sandbox, "make", "echo $(($1 + 1))");
    script(&sandbox, "split", "read n; echo 1 $((n - 1))");
    script(&sandbox, "other", "read n; echo $((n - 1)) 1");
    script(&sandbox, "wrong", "read n; echo 2 2");
    script(
        &sandbox,
        "sums",
        "read n < $1; read a b < $2; [ $((a + b)) = $n ] || { echo wrong sum >&2; exit 1; }",
    );
    script(&sandbox, "breaks", "echo no such case >&2; exit 3");
    script(&sandbox, "rejects", "exit 1");
    let problem = "--reference split --generator make --cases 6";
    assert_eq!(check(&sandbox, &format!("{problem} other"))["verdict"], "wrong_answer");
    assert_eq!(check(&sandbox, &format!("{problem} --checker sums other"))["verdict"], "accepted");
    assert_eq!(check(&sandbox, &format!("{problem} --checker sums wrong"))["checker"], "wrong sum");
    sandbox
        .run(&format!("check {problem} --checker breaks other"))
        .refused("the checker breaks failed: it ended with exit code 3\n  | no such case");
    sandbox
        .run(&format!("check {problem} --checker rejects other"))
        .refused("rejects what the reference split prints");
}

#[test]
fn a_helper_is_compiled_again_only_when_it_or_a_header_changes() {
    let sandbox = sandbox_with_a_problem();
    sandbox.shell("mkdir -p bin third_party/testlib elsewhere");
    script(
        &sandbox,
        "bin/gcc",
        &format!("echo >> '{}'; exec cc \"$@\"", sandbox.path("calls").display()),
    );
    sandbox
        .write("third_party/testlib/testlib.h", "#include \"inner.h\"")
        .write("third_party/testlib/inner.h", "#define MOST 100000");
    edit(
        &sandbox,
        "stretch/validator.c",
        &[
            ("#include <ctype.h>", "#include <ctype.h>\n#include \"testlib.h\""),
            ("100000,", "MOST,"),
        ],
    );
    let run = |flags: &str| {
        let line = format!(
            ": > calls; PATH=$PWD/bin:$PATH TERCET_CACHE=cache tercet check stretch --cases 1 {flags} -- echo 6"
        );
        (sandbox.shell(&line).code, sandbox.read("calls").len())
    };
    assert_eq!([run(""), run("")], [(Some(0), 4), (Some(0), 0)]);
    sandbox.write("third_party/testlib/inner.h", "#define MOST 5");
    assert_eq!(run(""), (Some(2), 1));
    sandbox.write("elsewhere/testlib.h", "#define MOST 6");
    assert_eq!(run("--include elsewhere"), (Some(0), 1));
}

#[test]
fn pairs_of_files_are_a_problem_however_they_were_saved() {
    let sandbox = sandbox_with_a_problem();
    sandbox
        .write("stretch/sample_1.in", "\u{FEFF}2 \r\n3 4")
        .write("stretch/sample_1.out", "7\r\n")
        .write("stretch/desktop.ini", "[a]");
    assert_eq!(check(&sandbox, "stretch right.c --cases 3")["verdict"], "accepted");

    assert_eq!(sandbox.run("gen route --out pairs --count 4").code, Some(0));
    let report = check(&sandbox, "pairs -- echo -1");
    assert!(report["hints"][0].as_str().unwrap().contains("no reference"), "{report}");
    assert!((1..=4).any(|number| report["input"] == sandbox.read(&format!("pairs/00{number}.in"))));
}

#[test]
fn a_problem_with_no_input_has_one_case() {
    let sandbox = sandbox_with_a_problem();
    sandbox
        .write("stretch/metadata.yaml", "outputOnly: true")
        .write("stretch/correct.c", "int main() { puts(\"Hello\"); }");
    edit(&sandbox, "stretch/correct.c", &[("int", "#include <stdio.h>\nint")]);
    assert_eq!(check(&sandbox, "stretch -- echo Hello")["cases"], 1);
    assert_eq!(check(&sandbox, "stretch -- echo Hullo")["input"], "");
}

#[test]
fn one_input_is_checked_as_it_is_and_shrunk_on_request() {
    let sandbox = sandbox_with_a_problem();
    sandbox
        .write("mine.txt", "4\r\n5 -9 2 30\r\n")
        .write("bad.txt", "3\n1 2\n")
        .write("trip.txt", "2 1\n0 7\n9 0\n");
    let report = check(&sandbox, "stretch kadane.cpp --input mine.txt");
    assert_eq!((&report["cases"], &report["input"]), (&1.into(), &"4\n5 -9 2 30\n".into()));
    assert_eq!(
        check(&sandbox, "stretch kadane.cpp --input mine.txt --shrink")["input"],
        "2\n0 1\n"
    );
    assert_eq!(
        check(&sandbox, "--reference right.c right.c --input mine.txt")["verdict"],
        "accepted"
    );
    assert_eq!(check(&sandbox, "route --input trip.txt -- echo 7")["expected"], "9\n");
    sandbox
        .run("check stretch kadane.cpp --input bad.txt")
        .refused("rejects the input\n  | expected a space");
    sandbox.run("check dust --input trip.txt -- echo 7").refused("cannot be judged");
}

#[test]
fn many_sources_get_a_line_each() {
    let sandbox = sandbox_with_a_problem();
    sandbox.shell("mkdir class; cp right.c kadane.cpp class; echo 'int main(' > class/cut.c; echo hi > class/notes.txt");
    remove(&sandbox, "stretch/validator.c");
    let outcome = sandbox.run("check stretch class --cases 12");
    let rows: Vec<Vec<&str>> =
        outcome.stdout.lines().map(|row| row.split_whitespace().take(2).collect()).collect();
    assert_eq!(
        rows,
        [
            ["class/cut.c", "compile_error"],
            ["class/kadane.cpp", "wrong_answer"],
            ["class/right.c", "accepted"]
        ]
    );
    assert!(outcome.code == Some(1) && outcome.stderr.contains("notes.txt"), "{outcome:?}");

    let outcome = sandbox.run("check stretch absent.c stretch --cases 3 --json");
    let line: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!([&line["source"], &line["verdict"]], ["stretch/correct.c", "accepted"]);
    assert!(outcome.code == Some(2) && outcome.stderr.contains("absent.c"), "{outcome:?}");
}

#[test]
fn what_is_no_whole_problem_is_refused() {
    let sandbox = sandbox_with_a_problem();
    sandbox.run("check stretch").refused("name a source");
    sandbox.run("check strech right.c").refused("neither a folder nor a puzzle");
    sandbox.run("check --reference right.c kadane.cpp").refused("give --generator or --input");
    sandbox.run("check route right.c --generator right.c").refused("takes no helpers");
    sandbox.run("check stretch right.c kadane.cpp --save a").refused("one source");
    sandbox
        .run("check stretch kadane.cpp --save stretch/sample_1.out")
        .refused("would replace the input");
    sandbox
        .write("stretch/validator.py", "")
        .run("check stretch right.c")
        .refused("two validators");
    remove(&sandbox, "stretch/validator.py");
    remove(&sandbox, "stretch/correct.c");
    sandbox
        .write("stretch/correct.cs", "")
        .run("check stretch right.c")
        .refused("correct.cs: skipped");
}

#[test]
fn an_output_that_crashes_the_checker_is_wrong_and_one_that_it_cannot_judge_has_no_verdict() {
    let sandbox = Sandbox::new();
    script(&sandbox, "make", "echo $1");
    script(&sandbox, "copy", "cat");
    script(&sandbox, "rare", "read n; [ $n = 2 ] && echo -1 || echo $n");
    script(&sandbox, "crashes", "grep -q - $2 && kill -SEGV $$; exit 0");
    script(&sandbox, "doubts", "grep -q - $2 && exit 3; exit 0");
    let problem = "--reference copy --generator make --cases 60 --checker";
    let report = check(&sandbox, &format!("{problem} crashes rare"));
    assert!(
        report["input"] == "2\n" && report["checker"].to_string().contains("signal 11"),
        "{report}"
    );
    let table = sandbox.run(&format!("check {problem} doubts rare copy"));
    assert!(
        table.stderr.contains("rare: the checker doubts failed")
            && table.stdout.starts_with("copy  accepted"),
        "{table:?}"
    );
}

#[test]
fn the_usual_mistakes_in_a_home_made_problem_are_told() {
    let sandbox = Sandbox::new();
    script(&sandbox, "make", "echo $1");
    script(&sandbox, "copy", "cat");
    script(&sandbox, "silent", "");
    script(&sandbox, "constant", "echo 1");
    script(&sandbox, "unseeded", "echo $$");
    script(&sandbox, "windows", "");
    sandbox
        .write("windows", "#!/bin/sh\r\necho $1\r\n")
        .write("library.py", "def solve(): return 1 // 0");
    sandbox.write(
        "deep.py",
        "import library\ndef a(): library.solve()\ndef b(): a()\ndef c(): b()\nc()",
    );
    let run = |reference, generator, source| {
        sandbox.run(&format!(
            "check --reference {reference} --generator {generator} {source} --cases 20"
        ))
    };
    run("copy", "silent", "copy").refused("generator silent for seed 1 is empty");
    run("silent", "make", "copy").refused("the reference silent prints nothing");
    run("copy", "windows", "copy").refused("Windows line ends");
    run("deep.py", "make", "copy").refused("ZeroDivisionError");
    assert!(!sandbox.path("__pycache__").exists());
    assert!(run("copy", "constant", "copy").ok().contains("only 1 different input"));
    assert!(run("copy", "unseeded", "constant").stdout.contains("another input each time"));
}

#[test]
fn what_is_skipped_in_a_folder_gets_a_note() {
    let sandbox = sandbox_with_a_problem();
    sandbox
        .write("stretch/notes.info", "x")
        .write("stretch/testcase_answer.txt", "x")
        .write("stretch/metadata.yaml", "timeLimit: 1\ntimeLimitMs: 0");
    let outcome = sandbox.run("check stretch right.c --cases 3");
    assert!(
        outcome.stderr.contains("skipped 2 files") && outcome.stderr.contains("key \"timeLimit\""),
        "{outcome:?}"
    );
    assert!(
        outcome.stderr.contains("is 0, so 2000") && outcome.stdout.contains(" of 2 s"),
        "{outcome:?}"
    );
    sandbox.write("stretch/a.inc.IN", "1\n5\n").write("stretch/a.inc.OUT", "4\n");
    sandbox.run("check stretch right.c --cases 3").refused("stored answer to stretch/a.inc.IN");
}
