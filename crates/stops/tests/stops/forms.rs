//! A known table in a random ordinary form is read right or refused, and a refusal over a doubt
//! shows the options that give the right table.

use fastrand::Rng;
use tercet_io::{Input, Result, TextOptions, choose};
use tercet_stops::{Format, ReadOptions};

use crate::stops::summarise;

const PLAIN: [&str; 9] = ["Depot", "Mill", "Café", "역", "Quay", "Inn", "P7", "Farm", "Zoo"];
const LETTERS: [&str; 9] = ["A", "B", "C", "X", "Y", "Z", "U", "V", "W"];
const LIKE_HEADINGS: [&str; 12] = [
    "Start", "End", "X", "Y", "Source", "Target", "East", "North", "Long", "Station", "Total",
    "All",
];
const IDS: [&str; 9] = ["101", "102", "117", "205", "206", "310", "311", "450", "999"];

/// The cells of a table, and what it must be read as.
struct Known {
    header: Option<Vec<String>>,
    rows: Vec<Vec<String>>,
    summary: String,
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// A number that is not zero, with two decimals at most, so that they are never thousands.
fn number(random: &mut Rng, has_decimals: bool, limit: u32) -> String {
    let parts = if has_decimals { 100 } else { 1 };
    (f64::from(random.u32(1..limit * parts)) / f64::from(parts)).to_string()
}

fn texts(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.into()).collect()
}

fn square(random: &mut Rng, names: &[&str], has_decimals: bool) -> Known {
    let diagonal = pick(random, &["0", "0", "0", "", "-", "9999"]);
    let (count, mut off_diagonal) = (names.len(), Vec::new());
    let mut rows = vec![vec![diagonal.to_owned(); count]; count];
    for (from, row) in rows.iter_mut().enumerate() {
        for to in (0..count).filter(|&to| to != from) {
            row[to] = number(random, has_decimals, 80);
            off_diagonal.push(row[to].clone());
        }
    }
    // Numbers on one side alone could be costs.
    let sides: &[_] = match IDS.contains(&names[0]) {
        true => &[(true, true), (false, false)],
        false => &[(true, true), (true, true), (true, false), (false, true), (false, false)],
    };
    let (has_header, has_labels) = pick(random, sides);
    let mut header = texts(names);
    if has_labels {
        for (row, &name) in rows.iter_mut().zip(names) {
            row.insert(0, name.into());
        }
        header.insert(0, pick(random, &["", "", "name", "from/to"]).into());
    }
    let names = if has_header || has_labels { names.join(" ") } else { String::new() };
    let summary = format!("{names}|{}", off_diagonal.join(" "));
    Known { header: has_header.then_some(header), rows, summary }
}

fn roads(random: &mut Rng, names: &[&str], has_decimals: bool) -> Known {
    let (mut rows, mut roads) = (Vec::new(), Vec::new());
    for from in 0..names.len() - usize::from(random.bool()) {
        let (to, cost) = ((from + 1) % names.len(), number(random, has_decimals, 80));
        roads.push(format!("{from}>{to}:{cost}"));
        rows.push(texts(&[names[from], names[to], &cost]));
    }
    let headers = [
        Some(["from", "to", "cost"]),
        Some(["Source", "Target", "Weight"]),
        Some(["u", "v", "w"]),
        Some(["Start", "End", "Minutes"]),
        Some(["from id", "to id", "distance (km)"]),
        Some(["mistä", "mihin", "aika"]),
        None,
    ];
    let header = pick(random, &headers).map(|header| texts(&header));
    Known { header, rows, summary: format!("{}|{}", names.join(" "), roads.join(" ")) }
}

fn places(random: &mut Rng, names: &[&str], has_decimals: bool) -> Known {
    let (mut rows, mut points) = (Vec::new(), Vec::new());
    for name in names {
        let [first, second] = [90, 180].map(|limit| number(random, has_decimals, limit));
        points.push(format!("{first}/{second}"));
        rows.push(texts(&[name, &first, &second]));
    }
    let headers = [
        Some(["name", "lat", "lon"]),
        Some(["Stop name", "Latitude", "Longitude"]),
        Some(["id", "x", "y"]),
        Some(["name", "X", "Y"]),
        Some(["Stop", "East", "North"]),
        Some(["nimi", "leveys", "pituus"]),
        None,
    ];
    let header = pick(random, &headers).map(|header| texts(&header));
    Known { header, rows, summary: format!("{}|{}", names.join(" "), points.join(" ")) }
}

/// Gives a list with a known header more columns, and another order.
fn mix_columns(random: &mut Rng, Known { header, rows, .. }: &mut Known) {
    let Some(header) = header.as_mut().filter(|header| !["mistä", "nimi"].contains(&&*header[0]))
    else {
        return;
    };
    for _ in 0..random.usize(..3) {
        let (at, heading) =
            (random.usize(..=header.len()), pick(random, &["demand", "weight (kg)", "score"]));
        header.insert(at, heading.into());
        for row in rows.iter_mut() {
            row.insert(at, number(random, false, 50));
        }
    }
    let (one, other) = (random.usize(..header.len()), random.usize(..header.len()));
    for row in rows.iter_mut().chain([&mut *header]) {
        row.swap(one, other);
    }
    if random.u8(..4) == 0 {
        header.insert(0, String::new());
        for (index, row) in rows.iter_mut().enumerate() {
            row.insert(0, index.to_string());
        }
    }
}

fn write(random: &mut Rng, known: &Known) -> String {
    let cells = || known.header.iter().chain(&known.rows);
    let has_gaps = known.rows.iter().flatten().any(String::is_empty);
    let forms = [(",", "."), (",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", ".")];
    // Blanks cannot show a gap, and `1,5` alone between tabs is two cells between commas too.
    let unfit = usize::from(has_gaps) * if known.rows.len() == 2 { 2 } else { 1 };
    let (separator, mark) = pick(random, &forms[..forms.len() - unfit]);
    let has_quotes = random.u8(..4) == 0;
    let cell = |cell: &String| match cell.parse::<f64>() {
        Ok(_) => cell.replace('.', mark),
        Err(_) if has_quotes => format!("\"{cell}\""),
        Err(_) => cell.clone(),
    };
    let mut lines: Vec<String> =
        cells().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator)).collect();
    let titles = ["Trips for the week\n", "# exported from the planner", "Year: 2024\n"];
    if random.u8(..4) == 0 {
        lines.insert(0, pick(random, &titles).into());
    }
    if random.u8(..4) == 0 && known.rows.len() > 1 {
        lines.push(pick(random, &["\nSource: a survey", "\nVersion: 1,5", "# the end"]).into());
    }
    (lines.join("\n") + "\n").replace('\n', pick(random, &["\n", "\r\n"]))
}

/// Reads `text` with the options that `line` of a message names.
pub fn read_with(text: &str, line: &str) -> Result<String> {
    let (mut text_options, mut options) = (TextOptions::default(), ReadOptions::default());
    for option in line.split('<').skip(1).filter_map(|rest| rest.split_once('>')) {
        match option.0.split_once(' ') {
            Some(("format", name)) => options.format = choose(Format::NAMES, name).ok(),
            Some(("column", column)) => options.columns.push(column.parse().unwrap()),
            Some(("header", is_on)) => text_options.header = is_on.parse().ok(),
            Some(("index", is_on)) => text_options.index = is_on.parse().ok(),
            _ => {}
        }
    }
    let input = Input::from_bytes("t", text).with_text_options(text_options);
    tercet_stops::read(&input, &options).map(summarise)
}

#[test]
fn a_known_table_is_read_right_or_refused() {
    const CASES: usize = 6000;
    let (mut random, mut right, mut settled) = (Rng::with_seed(13), 0, 0);
    let mut wrong = Vec::new();
    for _ in 0..CASES {
        let mut names = pick(&mut random, &[&PLAIN[..], &LETTERS, &LIKE_HEADINGS, &IDS]).to_vec();
        if names != IDS {
            random.shuffle(&mut names);
        }
        names.truncate(pick(&mut random, &[2, 2, 3, 3, 3, 4, 5, 8]));
        let (kind, has_decimals) = (random.usize(..3), random.bool());
        let mut known = [square, roads, places][kind](&mut random, &names, has_decimals);
        if kind > 0 && random.bool() {
            mix_columns(&mut random, &mut known);
        }
        let text = write(&mut random, &known);
        match read_with(&text, "").map_err(|error| error.to_string()) {
            Ok(found) if found == known.summary => right += 1,
            Ok(found) => wrong.push(format!("{text:?} was read as {found}")),
            Err(error) if error.contains("several ways") => {
                let settles = |line| read_with(&text, line).as_ref() == Ok(&known.summary);
                match error.lines().any(settles) {
                    true => settled += 1,
                    false => wrong.push(format!("{text:?} has no way out: {error}")),
                }
            }
            Err(_) => {}
        }
    }
    assert!(wrong.is_empty(), "{} of {CASES}:\n{}", wrong.len(), wrong.join("\n"));
    assert!(right > CASES * 8 / 10 && right + settled > CASES * 9 / 10, "{right}, {settled}");
}
