//! Real programs, right and wrong. A wrong one is mostly a right one with a line or two changed.

use serde_json::Value;
use tercet_check::Mistake;

use super::support::{check, problem_of, sandbox_with};
use crate::support::Sandbox;

type Edits = &'static [(&'static str, &'static str)];

const FLOYD: &str = "for (int k = 0; k < n; k++)\n        for (int i = 0; i < n; i++)";

const BLOWS_BACK: &str = "
    for (int c = 1; c < C - 1; c++) a[bottom][c] = a[bottom][c + 1];
    for (int r = bottom; r < R - 1; r++) a[r][C - 1] = a[r + 1][C - 1];
    for (int c = C - 1; c > 0; c--) a[R - 1][c] = a[R - 1][c - 1];
    for (int r = R - 1; r > bottom + 1; r--) a[r][0] = a[r - 1][0];
    a[bottom + 1][0] = 0;
    return;
    for (int r = bottom + 1;";

/// The search marks `[from][to][visited set]`.
const BY_LEGS: Edits = &[
    ("queue[10240]", "queue[102400]"),
    ("seen[10][1024]", "seen[10][10][1024], from"),
    ("if (seen[at]", "if (seen[from][at]"),
    ("    seen[at]", "    seen[from][at]"),
    ("for (push(start", "for (from = start, push(start"),
    ("int at = queue", "int at = from = queue"),
];

/// The mistake, the program, and what is changed in it.
#[rustfmt::skip]
const LISTED: &[(&str, &str, Edits)] = &[
    ("four-neighbours", "islands.cpp", &[("{-1, -1, -1, 0, 0, 1, 1, 1}", "{-1, 0, 0, 1}"), ("{-1, 0, 1, -1, 1, -1, 0, 1}", "{0, -1, 1, 0}"), ("d < 8", "d < 4")]),
    ("missing-direction", "islands.cpp", &[("{-1, 0, 1, -1, 1,", "{-1, 1, 1, -1, 1,")]),
    ("width-height-swapped", "islands.py", &[("w, h = map", "h, w = map")]),
    ("first-map-only", "islands.cpp", &[("while (scanf", "if (scanf")]),
    ("stale-state", "islands.cpp", &[("memset(seen, 0, sizeof seen);", "")]),
    ("deep-recursion", "islands.py", &[("sys.setrecursionlimit(10000)", "")]),
    ("queue-explosion", "islands.cpp", &[("seen[ny][nx] = true;", ""), ("q.pop();", "q.pop(); seen[y][x] = true;")]),
    ("no-revisits", "route.cpp", &[("    floyd();", "")]),
    ("returns-to-start", "route.cpp", &[("if (count == n) {", "if (count == n) { sum += t[at][start];")]),
    ("ignores-start", "route.cpp", &[("go(start, 1, 0)", "go(0, 1, 0)")]),
    ("assumes-symmetry", "route.cpp", &[("&t[i][j]);", "&t[i][j]); t[j][i] = t[i][j];")]),
    ("zero-means-missing", "route.cpp", &[("&t[i][j]);", "&t[i][j]); if (!t[i][j]) t[i][j] = 1e6;")]),
    ("greedy", "route-greedy.c", &[]),
    ("floyd-loop-order", "route.cpp", &[(FLOYD, "for (int i = 0; i < n; i++) for (int k = 0; k < n; k++)")]),
    ("first-visit-wins", "route-first-visit.c", &[]),
    ("first-visit-wins", "route-first-visit.c", BY_LEGS),
    ("exponential-walks", "route-walks.c", &[]),
    ("spread-in-place", "dust.cpp", &[("gain[nr][nc] += share", "a[nr][nc] += share")]),
    ("spreads-into-purifier", "dust.cpp", &[("if (a[nr][nc] == -1) continue;", "")]),
    ("spreads-through-walls", "dust.cpp", &[("share * given", "share * 4")]),
    ("wind-reversed", "dust.cpp", &[("    for (int r = bottom + 1;", BLOWS_BACK)]),
    ("wind-off-by-one", "dust.cpp", &[("r = 0; r < top; r++", "r = 1; r < top; r++")]),
    ("dust-not-purified", "dust.cpp", &[("void blow() {", "void blow() { int in = a[top - 1][0];"), ("a[top][1] = 0", "a[top][1] = in")]),
    ("counts-purifier", "dust.cpp", &[("sum = 2", "sum = 0")]),
    ("stops-when-quiet", "dust.cpp", &[("        spread();", "if (!spread()) break;")]),
];

#[rustfmt::skip]
const UNLISTED: &[(&str, Edits)] = &[
    ("islands.cpp", &[("&& w != 0", "&& w + h > 2")]),
    ("islands.cpp", &[("nx >= w", "nx >= h")]),
    ("islands.py", &[("    grid[y][x] = 0\n", "")]),
    ("route.cpp", &[("best = 1e9", "best = 5000")]),
    ("route.cpp", &[("int k = 0", "int k = 1")]),
    ("route.cpp", &[("&t[i][j]", "&t[j][i]")]),
    ("dust.cpp", &[("a[r][c] < 5", "a[r][c] <= 5")]),
    ("dust.cpp", &[("spread();\n        blow();", "blow(); spread();")]),
];

fn numbers_in(report: &Value) -> usize {
    report["input"].as_str().unwrap().split_whitespace().count()
}

/// The input shown must be valid, and its expected output that of the solver.
#[track_caller]
fn assert_sound(sandbox: &Sandbox, problem: &str, report: &Value) {
    let input = report["input"].as_str().unwrap_or_else(|| panic!("{report}"));
    assert_eq!(sandbox.pipe(&format!("validate {problem}"), input).stderr, "");
    assert_eq!(sandbox.pipe(problem, input).ok(), report["expected"]);
}

/// Checks every listed mistake of `problem` on each of `seeds`, and returns how many there are.
fn name_the_mistakes(problem: &str, seeds: std::ops::RangeInclusive<u64>) -> usize {
    let listed = LISTED.iter().filter(|(_, name, _)| problem_of(name) == problem);
    for &(mistake, name, edits) in listed.clone() {
        let sandbox = sandbox_with(name, edits);
        let (mut latest, mut largest) = (0, 0);
        for seed in seeds.clone() {
            let report = check(&sandbox, &format!("{problem} {name} --seed {seed}"));
            assert_eq!(report["diagnosis"], mistake, "{report}");
            assert!(report["verdict"] != "wrong_answer" || numbers_in(&report) <= 45, "{report}");
            assert_sound(&sandbox, problem, &report);
            latest = report["cases"].as_u64().unwrap().max(latest);
            largest = numbers_in(&report).max(largest);
        }
        println!(
            "{mistake:<22} caught by case {latest:>3}, shrunk to {largest:>4} numbers or fewer"
        );
    }
    listed.count()
}

#[test]
fn each_mistake_of_islands_is_named() {
    assert_eq!(name_the_mistakes("islands", 1..=1), 7);
}

#[test]
fn each_mistake_of_route_is_named() {
    assert_eq!(name_the_mistakes("route", 1..=1), 10);
}

#[test]
fn each_mistake_of_dust_is_named() {
    assert_eq!(name_the_mistakes("dust", 1..=1), 8);
}

#[test]
#[ignore = "takes minutes: run scripts/check-seeds"]
fn each_mistake_is_named_on_twenty_seeds() {
    let checked = ["islands", "route", "dust"].map(|problem| name_the_mistakes(problem, 1..=20));
    assert_eq!(checked.iter().sum::<usize>(), LISTED.len());
}

#[test]
fn each_mistake_has_a_program_and_a_line_in_the_manual() {
    let manual = include_str!("../../../../../docs/puzzles.md");
    for mistake in Mistake::ALL.iter().map(|mistake| mistake.id()) {
        assert!(LISTED.iter().any(|&(listed, ..)| listed == mistake), "{mistake}");
        assert!(manual.contains(&format!("| `{mistake}` |")), "{mistake}");
    }
}

#[test]
fn stale_marks_that_no_model_predicts_are_named() {
    let marks_the_sea = "{ if (land[y][x] && !seen[y][x]) bfs(y, x), count++; seen[y][x] = true; }";
    let scan = "if (land[y][x] && !seen[y][x]) bfs(y, x), count++;";
    let edits = [("sizeof seen", "w * h"), (scan, marks_the_sea)];
    let report = check(&sandbox_with("islands.cpp", &edits), "islands islands.cpp");
    assert_eq!(report["diagnosis"], "stale-state", "{report}");
}

#[test]
fn another_mistake_gets_a_case_and_no_name() {
    for &(name, edits) in UNLISTED {
        let (sandbox, problem) = (sandbox_with(name, edits), problem_of(name));
        let report = check(&sandbox, &format!("{problem} {name}"));
        assert_eq!(report["diagnosis"], Value::Null, "{edits:?}: {report}");
        assert_sound(&sandbox, problem, &report);
    }
}

/// Interpreters start slowly, so they get only the first cases.
#[test]
fn right_programs_are_accepted() {
    for problem in ["islands", "route", "dust"] {
        for (extension, cases) in [("cpp", 300), ("py", 40), ("java", 8)] {
            let name = format!("{problem}.{extension}");
            let report =
                check(&sandbox_with(&name, &[]), &format!("{problem} {name} --cases {cases}"));
            assert_eq!(
                (&report["verdict"], &report["cases"]),
                (&"accepted".into(), &cases.into()),
                "{report}"
            );
        }
    }
}
