//! Checks on a problem that comes as files, with programs whose every run is laid down.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use super::Fake;
use crate::{Ending, Error, Files, Limits, Options, Package, Program, Report, Run, Stop, Verdict};

/// Takes the reference's output, cannot judge `better`, and rejects all else.
const CHECKER: &str = "\
import sys
output, answer = (open(path).read() for path in sys.argv[2:])
sys.exit(0 if output == answer else 3 if output == 'better' else 1)";

/// Does these runs in turn, and from then on prints `right`.
struct Scripted(Mutex<std::vec::IntoIter<Run>>);

impl Program for Scripted {
    fn run(&self, _: &str, _: Limits, _: Stop) -> Result<Run, Error> {
        Ok(self.0.lock().unwrap().next().unwrap_or_else(|| prints("right")))
    }
}

fn prints(output: &str) -> Run {
    Run { output: output.into(), ..Run::default() }
}

/// Checks `program` against the `helpers` and a reference that always prints `right`.
fn check(
    folder: &Path,
    helpers: &[(&str, &str)],
    program: &dyn Program,
    cases: usize,
) -> Result<Report, Error> {
    fs::write(folder.join("correct.py"), "print('right')").unwrap();
    for (name, text) in helpers {
        fs::write(folder.join(name), text).unwrap();
    }
    let files = Files { folder: Some(folder.to_owned()), ..Files::default() };
    let package = Package::open(&files, None, 1, &mut |_| ControlFlow::Continue(()))?;
    let options = Options { cases: Some(cases), seed: 1, threads: 1, ..Options::default() };
    crate::check(&package, program, &options, &mut |_| ControlFlow::Continue(()))
}

fn check_runs(runs: Vec<Run>) -> Result<Report, Error> {
    let folder = tempfile::tempdir().unwrap();
    let helpers = [("generator.py", "print(1)"), ("checker.py", CHECKER)];
    check(folder.path(), &helpers, &Scripted(Mutex::new(runs.into_iter())), 1)
}

#[test]
fn an_output_that_cannot_be_judged_is_an_error_on_a_second_chance_too() {
    let slow = || Run { ending: Ending::OverLimit, ..Run::default() };
    assert_eq!(check_runs(vec![slow(), prints("right")]).unwrap().verdict(), Verdict::Accepted);
    for runs in [vec![prints("better")], vec![slow(), prints("better")]] {
        let result = check_runs(runs);
        assert!(matches!(result, Err(Error::Unjudged(_))), "{result:?}");
    }
}

#[test]
fn an_output_that_cannot_be_judged_does_not_confirm_a_failure() {
    let mut runs = vec![prints("wrong"); 20];
    assert!(check_runs(runs.clone()).unwrap().counterexample.unwrap().dissent.is_none());
    runs[1] = prints("better");
    let result = check_runs(runs);
    assert!(matches!(result, Err(Error::Unjudged(_))), "{result:?}");
}

#[test]
fn a_later_case_is_made_again_only_if_it_is_long() {
    let folder = tempfile::tempdir().unwrap();
    let seeds = folder.path().join(".seeds");
    let generator = format!(
        "import sys\n\
         print(sys.argv[1], end='', file=open({seeds:?}, 'a'), flush=True)\n\
         print('x' * [300_000, 200_000, 5][int(sys.argv[1]) - 1])"
    );
    let program = Fake(|input: &str| if input.len() > 9 { "wrong" } else { "right" }.to_owned());
    let report = check(folder.path(), &[("generator.py", &generator)], &program, 3).unwrap();
    assert_eq!(report.counterexample.unwrap().trial.test.input.len(), 200_001);
    // The failure, the two later cases, the long one for its run, and the test of its seed.
    assert_eq!(fs::read_to_string(seeds).unwrap(), "12322");
}
