use tercet_io::{DecimalMark, Input, Result, TextOptions};
use tercet_table::{Body, Cell, Layout, Shape, Table};

/// Each row's used cells, with numbers in one spelling, between `|`.
pub fn rows_of(input: &Input) -> Result<Vec<String>> {
    let (table, mut rows) = (Table::open(input, |text| !Cell::is_text(text))?, Vec::new());
    let (shape, numbers) = (Shape::Square(usize::MAX), Vec::from_iter(Some(0..9)));
    let layout =
        Layout { shape, first_line: 1, widths: 0..9, numbers, texts: vec![], notes: vec![] };
    let mut body = Body::new(&table, layout)?;
    while body.advance()? {
        let cells =
            body.row().texts().enumerate().map(|(column, text)| match body.cell(column, text)? {
                Cell::Number(number) => Ok(number.to_f64().to_string()),
                _ => Ok(text.to_owned()),
            });
        rows.push(cells.collect::<Result<Vec<_>>>()?.join("|"));
    }
    Ok(rows)
}

fn read(text: &str) -> Result<Vec<String>> {
    rows_of(&Input::from_bytes("t.csv", text))
}

#[test]
fn one_table_in_many_spellings() {
    for text in [
        "A,1234.5,2\nB,0,3\n",
        "A, 1234.5, 2,\n\n,,,\nB, 0, 3,",
        "sep=;\nA;1234,5;2\nB;0;3\n;;\n",
        "A;1.234,5;2\nB;0;3",
        "A\t1\u{A0}234,5\t2\nB\t0\t3",
        "\"A\",\"1,234.5\",\"2\"\n \"B\" , \"0\",\"3.0\"",
        "A  1,234.5  2\nB  0  3",
        "A 1234,5 2\nB 0,0 3",
        "```csv\nA|1.2345e3|2\nB|0|3\n```",
        ",,A,1234.5,2\n,,B,0,3",
    ] {
        assert_eq!(read(text).unwrap(), ["A|1234.5|2", "B|0|3"], "{text:?}");
    }
}

#[test]
fn names_do_not_mislead_the_separator() {
    assert_eq!(
        read("Stop 1,200,300\nStop 2,100,400").unwrap(),
        ["Stop 1|200|300", "Stop 2|100|400"]
    );
    assert_eq!(read("Mill, Old;1\nCafé;2").unwrap(), ["Mill, Old|1", "Café|2"]);
    assert_eq!(read("\"a;b\",1\n\"c;d\",2").unwrap(), ["a;b|1", "c;d|2"]);
    assert_eq!(read("n,x,tags\nA,1,a;b\nB,2,c;d").unwrap(), ["n|x|tags", "A|1|a;b", "B|2|c;d"]);
    assert_eq!(read("n,x\n12\" pipe,1\nB,2").unwrap(), ["n|x", "12\" pipe|1", "B|2"]);
}

#[test]
fn a_comma_beside_a_space_is_no_decimal_mark() {
    assert_eq!(read("A, 0, 0\nB, 3, 4").unwrap(), ["A|0|0", "B|3|4"]);
    assert_eq!(read("0, 1, 2\n1, 0, 1.5").unwrap(), ["0|1|2", "1|0|1.5"]);
    assert_eq!(read("1 ,2 ,3\n4 ,5 ,6").unwrap(), ["1|2|3", "4|5|6"]);
}

#[test]
fn doubtful_thousands_are_settled_by_a_later_number_or_by_the_user() {
    assert_eq!(read("1.234;5\n6;0,5").unwrap(), ["1234|5", "6|0.5"]);
    assert_eq!(read("1.234;5\n6;0.5").unwrap(), ["1.234|5", "6|0.5"]);
    let message = read("7;5\n6;1,234").unwrap_err().to_string();
    assert!(
        message.starts_with("t.csv, line 2, column 2: \"1,234\" could be")
            && message.contains("<decimal")
    );
    let options = TextOptions { decimal_mark: Some(DecimalMark::Comma), ..TextOptions::default() };
    assert_eq!(
        rows_of(&Input::from_bytes("t", "7;1,234").with_text_options(options)).unwrap(),
        ["7|1.234"]
    );
}

#[test]
fn faults_name_their_line() {
    assert!(
        read("1,5;2\n2.5;3")
            .unwrap_err()
            .to_string()
            .starts_with("t.csv, line 2, column 1: \"2.5\" is no number")
    );
    assert!(
        read("a,1\n\"b,2\nc,3")
            .unwrap_err()
            .to_string()
            .starts_with("t.csv, line 2: a quote is opened")
    );
    assert_eq!(read("\n,,\n").unwrap_err().to_string(), "t.csv: the input is empty");
}

#[test]
fn any_quoted_text_survives_a_round_trip() {
    let mut random = fastrand::Rng::with_seed(4);
    let pieces = ["a", "é", "부", ",", ";", "\"", " ", "\n", "\t", "'"];
    let mut cases = 0;
    for separator in [",", ";", "\t", " "].repeat(200) {
        let mut name = || {
            format!(
                "x{}y",
                (0..random.usize(..6)).map(|_| random.choice(pieces).unwrap()).collect::<String>()
            )
        };
        let rows: Vec<Vec<String>> = (0..4).map(|_| (0..3).map(|_| name()).collect()).collect();
        let quote = |name: &String| format!("\"{}\"", name.replace('"', "\"\""));
        let lines: Vec<String> = rows
            .iter()
            .map(|row| row.iter().map(quote).collect::<Vec<_>>().join(separator))
            .collect();
        let expected: Vec<String> = rows.iter().map(|row| row.join("|")).collect();
        assert_eq!(read(&lines.join("\r\n")).unwrap(), expected, "{lines:?}");
        cases += 1;
    }
    assert_eq!(cases, 800);
}
