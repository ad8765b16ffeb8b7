//! Shrinking with no grammar, on the usual layouts of inputs, against strict validators.

use std::fmt::Write;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::Lines;

use fastrand::Rng;

use super::Fake;
use crate::judge::{Judge, Rules};
use crate::problem::{Evidence, Plan};
use crate::workers::Workers;
use crate::{BuiltIn, Error, Problem, Progress, Stop, Test, shrink};

/// Reads a whole input, and tells whether the program fails on it; `None` if it is not valid.
type Reader = fn(&mut Lines) -> Option<bool>;

fn shrunk(input: &str, read: Reader, threads: usize) -> String {
    let fails = |input: &str| {
        let mut lines = input.lines();
        read(&mut lines).filter(|_| lines.next().is_none() && input.ends_with('\n'))
    };
    let program =
        Fake(|input: &str| u8::from(fails(input).expect("only valid inputs are run")).to_string());
    let test_of = |input: &str, _: Stop| match fails(input) {
        Some(_) => Ok(Test { input: input.to_owned(), expected: "0".into() }),
        None => Err(Error::Unusable(String::new())),
    };
    let mut on_progress = |_: &Progress| ControlFlow::Continue(());
    let workers = Workers::new(threads, Progress::Confirming, &mut on_progress);
    let limits = BuiltIn::Dust.limits(None);
    let rules = Rules { jury: &BuiltIn::Dust, limits, is_lenient: false };
    let mut judge = Judge { rules, program: &program, workers };
    let found = judge.run(&test_of(input, &mut || false).unwrap()).unwrap();
    assert!(found.failed(), "{input}");
    let mut evidence = Evidence::of(Plan { seed: 1, cases: 1 }, vec![found], None).unwrap();
    shrink::shrink(&mut judge, &test_of, &mut evidence).unwrap();
    assert_eq!(fails(&evidence.shown.test.input), Some(true));
    evidence.shown.test.input
}

/// On several seeds, the input that `make` gives must shrink to at most `bytes`.
#[track_caller]
fn shrinks_to(bytes: usize, make: impl Fn(&mut Rng) -> String, read: Reader) {
    for seed in 0..4 {
        let small = shrunk(&make(&mut Rng::with_seed(seed)), read, 1);
        assert!(small.len() <= bytes, "seed {seed}:\n{small}");
    }
}

fn row(lines: &mut Lines, count: i64, limits: RangeInclusive<i64>) -> Option<Vec<i64>> {
    let words = lines.next()?.split(' ');
    let numbers: Vec<i64> = words
        .map(|word| word.parse().ok().filter(|number| limits.contains(number)))
        .collect::<Option<_>>()?;
    (numbers.len() as i64 == count).then_some(numbers)
}

fn rows(
    lines: &mut Lines,
    height: i64,
    width: i64,
    limits: RangeInclusive<i64>,
) -> Option<Vec<Vec<i64>>> {
    (0..height).map(|_| row(lines, width, limits.clone())).collect()
}

fn count(lines: &mut Lines) -> Option<i64> {
    Some(row(lines, 1, 1..=100_000)?[0])
}

fn line(numbers: impl IntoIterator<Item = i64>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

fn random_rows(rng: &mut Rng, height: i64, width: i64, limits: RangeInclusive<i64>) -> String {
    (0..height).map(|_| line((0..width).map(|_| rng.i64(limits.clone())))).collect()
}

/// The edges of a tree on shuffled vertices, in shuffled order.
fn tree(rng: &mut Rng, vertices: i64) -> Vec<[i64; 2]> {
    let mut names: Vec<i64> = (1..=vertices).collect();
    rng.shuffle(&mut names);
    let mut edges: Vec<_> =
        (1..names.len()).map(|at| [names[at], names[rng.usize(..at)]]).collect();
    rng.shuffle(&mut edges);
    edges
}

/// The highest degree, if the graph is connected and has no loop.
fn degree_if_connected(vertices: i64, edges: &[Vec<i64>]) -> Option<usize> {
    let mut group: Vec<i64> = (0..=vertices).collect();
    for edge in edges {
        let ends = edge[..2].iter().all(|end| (1..=vertices).contains(end)) && edge[0] != edge[1];
        let (from, to) = ends.then(|| (group[edge[0] as usize], group[edge[1] as usize]))?;
        group.iter_mut().filter(|group| **group == from).for_each(|group| *group = to);
    }
    let degree = |vertex| edges.iter().filter(|edge| edge[..2].contains(&vertex)).count();
    (1..=vertices).map(degree).max().filter(|_| group[1..].iter().all(|&one| one == group[1]))
}

#[test]
fn a_list_keeps_only_what_fails() {
    let read: Reader = |lines| {
        let count = count(lines)?;
        Some(
            row(lines, count, 1..=1_000_000)?
                .windows(3)
                .any(|three| three[0] > three[1] && three[1] < three[2]),
        )
    };
    shrinks_to(
        "3\n2 1 2\n".len(),
        |rng| format!("5000\n{}", random_rows(rng, 1, 5000, 1..=1_000_000)),
        read,
    );
    let input = format!("40\n{}", random_rows(&mut Rng::with_seed(9), 1, 40, 1..=999));
    assert_eq!([1, 5].map(|threads| shrunk(&input, read, threads)), ["3\n2 1 2\n"; 2]);
}

#[test]
fn a_number_comes_down_to_its_threshold() {
    let read: Reader = |lines| Some(row(lines, 1, 0..=i64::MAX)?[0] > 46_340);
    assert_eq!(shrunk("9223372036854775807\n", read, 2), "46341\n");
}

#[test]
fn a_matrix_loses_a_row_and_a_column_at_once() {
    let make = |rng: &mut Rng| format!("30\n{}", random_rows(rng, 30, 30, 0..=999));
    shrinks_to("2\n0 1\n0 0\n".len(), make, |lines| {
        let side = count(lines)?;
        let cells = rows(lines, side, side, 0..=999)?;
        Some((0..cells.len()).any(|at| cells[at][0] != cells[0][at]))
    });
}

#[test]
fn a_grid_of_letters_loses_rows_and_columns() {
    let make = |rng: &mut Rng| {
        let row = |_| {
            (0..17).map(|_| if rng.bool() { '#' } else { '.' }).chain(['\n']).collect::<String>()
        };
        format!("12 17\n{}", (0..12).map(row).collect::<String>())
    };
    shrinks_to("2 2\n#.\n.#\n".len(), make, |lines| {
        let size = row(lines, 2, 1..=50)?;
        let is_a_row =
            |row: &&str| row.len() as i64 == size[1] && row.chars().all(|cell| ".#".contains(cell));
        let grid: Vec<&str> =
            (0..size[0]).map(|_| lines.next().filter(is_a_row)).collect::<Option<_>>()?;
        Some(grid.windows(2).any(|two| two[0].contains("#.") && two[1].contains(".#")))
    });
}

#[test]
fn a_tree_with_weights_stays_a_tree() {
    let make = |rng: &mut Rng| {
        let edges: String = tree(rng, 200).into_iter().map(line).collect();
        format!("200\n{}{edges}", random_rows(rng, 1, 200, 1..=9999))
    };
    shrinks_to("4\n1 1 1 1\n1 2\n1 3\n1 4\n".len(), make, |lines| {
        let vertices = count(lines)?;
        row(lines, vertices, 1..=9999)?;
        Some(degree_if_connected(vertices, &rows(lines, vertices - 1, 2, 1..=vertices)?)? >= 3)
    });
}

#[test]
fn a_connected_graph_loses_vertices_with_its_edges() {
    let make = |rng: &mut Rng| {
        let edges = [tree(rng, 40), tree(rng, 40)].concat().into_iter();
        format!(
            "40 78\n{}",
            edges.map(|[from, to]| line([from, to, rng.i64(1..=999)])).collect::<String>()
        )
    };
    shrinks_to("2 3\n1 2 1\n1 2 1\n1 2 1\n".len(), make, |lines| {
        let size = row(lines, 2, 1..=100)?;
        Some(degree_if_connected(size[0], &rows(lines, size[1], 3, 1..=999)?)? >= 3)
    });
}

#[test]
fn a_permutation_stays_one() {
    let make = |rng: &mut Rng| {
        let mut order: Vec<i64> = (1..=300).collect();
        rng.shuffle(&mut order);
        format!("300\n{}", line(order))
    };
    shrinks_to("3\n3 2 1\n".len(), make, |lines| {
        let count = count(lines)?;
        let order = row(lines, count, 1..=count)
            .filter(|order| (1..=count).all(|item| order.contains(&item)))?;
        Some(order.windows(3).any(|three| three[0] > three[1] && three[1] > three[2]))
    });
}

#[test]
fn queries_follow_the_list_that_they_refer_to() {
    let make = |rng: &mut Rng| {
        let list = random_rows(rng, 1, 500, 1..=9999);
        format!(
            "500 300\n{list}{}",
            (0..300).map(|_| line([rng.i64(1..=250), rng.i64(250..=500)])).collect::<String>()
        )
    };
    shrinks_to("2 1\n2 1\n1 2\n".len(), make, |lines| {
        let size = row(lines, 2, 1..=500)?;
        let list = row(lines, size[0], 1..=9999)?;
        let queries = rows(lines, size[1], 2, 1..=size[0])
            .filter(|all| all.iter().all(|ends| ends[0] <= ends[1]))?;
        Some(queries.iter().any(|ends| list[ends[0] as usize - 1] > list[ends[1] as usize - 1]))
    });
}

fn records(rng: &mut Rng) -> String {
    let mut text = String::new();
    for _ in 0..25 {
        let pairs = rng.i64(1..=9);
        write!(text, "{pairs}\n{}", random_rows(rng, pairs, 2, 1..=99)).unwrap();
    }
    text
}

#[test]
fn two_of_many_counted_records_are_left() {
    shrinks_to(
        "2\n1\n2 1\n1\n1 1\n".len(),
        |rng| format!("25\n{}", records(rng)),
        |lines| {
            let mut firsts = Vec::new();
            for _ in 0..count(lines)? {
                let pairs = count(lines)?;
                firsts.push(rows(lines, pairs, 2, 1..=99)?[0][0]);
            }
            Some(firsts.windows(2).any(|two| two[0] > two[1]))
        },
    );
}

#[test]
fn one_of_the_records_before_a_closing_line_is_left() {
    shrinks_to(
        "2\n1 1\n2 1\n0\n".len(),
        |rng| records(rng) + "0\n",
        |lines| {
            let mut fails = false;
            while let pairs @ 1.. = row(lines, 1, 0..=9)?[0] {
                fails |= rows(lines, pairs, 2, 1..=99)?.windows(2).any(|two| two[0][0] < two[1][0]);
            }
            Some(fails)
        },
    );
}

#[test]
fn a_word_loses_letters_with_or_without_its_length() {
    let word = |rng: &mut Rng| (0..3000).map(|_| rng.char('a'..='e')).collect::<String>();
    shrinks_to("abc\n".len(), |rng| word(rng) + "\n", |lines| Some(lines.next()?.contains("abc")));
    shrinks_to(
        "3\nabc\n".len(),
        |rng| format!("3000\n{}\n", word(rng)),
        |lines| {
            let length = count(lines)?;
            Some(lines.next().filter(|word| word.len() as i64 == length)?.contains("abc"))
        },
    );
}
