//! Tables, edge lists, places and OSRM responses, as people save them.

use tercet_io::{Input, Result};
use tercet_stops::{self, CostError, CostList, NO_ROAD, ReadOptions, Stops, Trips};

pub fn read(text: &str) -> Result<(Stops, Trips)> {
    tercet_stops::read(&Input::from_bytes("t", text), &ReadOptions::default())
}

#[track_caller]
pub fn summary(text: &str) -> String {
    summarise(read(text).unwrap_or_else(|error| panic!("{text:?}: {error}")))
}

/// The names, a bar, and the costs off the diagonal, the roads or the points.
pub fn summarise((stops, trips): (Stops, Trips)) -> String {
    let cost = |cost| if cost == NO_ROAD { "-".into() } else { stops.scale.to_text(cost) };
    let items: Vec<String> = match trips {
        Trips::Matrix(costs) => {
            let off_diagonal = (0..costs.len()).filter(|at| at % (stops.count + 1) != 0);
            off_diagonal.map(|at| cost(costs[at])).collect()
        }
        Trips::Roads(roads) => {
            roads.iter().map(|road| format!("{}>{}:{}", road.0, road.1, cost(road.2))).collect()
        }
        Trips::Absent => unreachable!("only a plan's sheet may lack costs"),
        Trips::Points(points, _) => points.iter().map(|[x, y, _]| format!("{x}/{y}")).collect(),
    };
    let names: Vec<&str> = stops.names.iter().flat_map(|names| names.iter()).collect();
    format!("{}|{}", names.join(" "), items.join(" "))
}

#[track_caller]
pub fn all_read_as(expected: &str, texts: &[&str]) {
    let found = texts.iter().map(|text| (text, read(text).map(|_| summary(text))));
    let wrong: Vec<_> = found.filter(|(_, found)| found.as_deref() != Ok(expected)).collect();
    assert!(wrong.is_empty(), "expected {expected}: {wrong:?}");
}

#[track_caller]
pub fn all_refused(cases: &[(&str, &str)]) {
    let is_right = |text, words| read(text).is_err_and(|error| error.to_string().contains(words));
    let wrong = cases.iter().filter(|&&(text, words)| !is_right(text, words));
    let wrong: Vec<_> = wrong.map(|(text, _)| (text, read(text).map(|_| summary(text)))).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn tables_without_names() {
    all_read_as(
        "|5 7 6 3 8 4",
        &[
            "0,5,7\n6,0,3\n8,4,0",
            "0 5 7\n6 0 3\n8 4 0",
            ",5,7\n6,,3\n8,4,",
            "-,5,7\n6,-,3\n8,4,-",
            "x,5,7\n6,x,3\n8,4,x",
            "9999,5,7\n6,100000000,3\n8,4,0",
            ",0,1,2\n0,0,5,7\n1,6,0,3\n2,8,4,0",
            "0,1,2\n0,5,7\n6,0,3\n8,4,0",
            "0,0,5,7\n1,6,0,3\n2,8,4,0",
            "   0  1  2\n0  0  5  7\n1  6  0  3\n2  8  4  0",
            "Times\nRows,3\n\n0,5,7\n6,0,3\n8,4,0\nSource: a survey",
            "0.0e+00 5.0e+00 7.0e+00\n6.0e+00 0.0e+00 3.0e+00\n8.0e+00 4.0e+00 0.0e+00",
            "0,5 km,7 km\n6 km,0,3 km\n8 km,4 km,0",
            "0,0:00:05,0:00:07\n0:00:06,0,0 days 00:00:03\n0:00:08,0:00:04,0",
            "[[0,5,7],\n [6,0,3],\n [8,4,0]]",
            "array([[nan,  5.,  7.],\n [ 6., None,  3.],\n [ 8.,  4.,  Infinity]])",
            "0 5 7\n6 0 3\n8 4 0\nSource: survey of 2024",
            ",0,1,2,All\n0,,5,7,12\n1,6,,3,9\n2,8,4,,12\nAll,14,9,10,33",
            "HTTP/1.1 200 OK\n\n```json\n{\n\"durations\":[[0,5,7],[6,0,3],[8,4,0]]}\n```",
            r#"{"code":"Ok","distances":[[0]],"durations":[[0,5,7],[6,0,3],[8,4,0]]}"#,
        ],
    );
    all_read_as("|5 6", &["0 5\n6 0", "0,5\n6,0", "2 0\n0 5\n6 0"]);
    all_read_as("|- - - 0.25 - 1000", &["0,inf,N/A\n-,0,0.25\n,1e3,0"]);
}

#[test]
fn tables_with_names() {
    all_read_as(
        "X Y Café|5 7 6 3 8 4",
        &[
            ",X,Y,Café\nX,0,5,7\nY,6,0,3\nCafé,8,4,0",
            "from/to,Cafe\u{301},X,Y\nX,7,0,5\nY,3,6,0\nCafé,0,8,4",
            "name; x ;y;CAFE\nX;0;5,0;7\nY;6;0;3\nCafé;8;4;0",
            "X,Y,Café\n0,5,7\n6,0,3\n8,4,0",
            "# X Y Café\n0 5 7\n6 0 3\n8 4 0",
            "X,0,5,7\nY,6,0,3\nCafé,8,4,0",
            "X Y Café\nX 0 5 7\nY 6 0 3\nCafé 8 4 0",
            ",1,2,3\nX,0,5,7\nY,6,0,3\nCafé,8,4,0",
            "March,,,\n,,,\n,X,Y,Café\nX,,5,7\nY,6,,3\nCafé,8,4,",
        ],
    );
    all_read_as(
        "30 10 20|5 7 6 3 8 4",
        &[",30,10,20\n30,0,5,7\n10,6,0,3\n20,8,4,0", "id,10,20,30\n30,5,7,0\n10,0,3,6\n20,4,0,8"],
    );
}

#[test]
fn what_stands_around_the_costs_is_no_stop() {
    all_read_as(
        "A B C|5 7 6 3 8 4",
        &[
            "Sum of time,To,,,\nFrom,A,B,C,Grand Total\nA,0,5,7,12\nB,6,0,3,9\nC,8,4,0,12\nGrand Total,14,9,10,33",
            "A B C 합계\nA 0 5 7 12\nB 6 0 3 9\nC 8 4 0 12\n합계 14 9 10 33",
            ",A,B,C,Total km\nA,0,5,7,12.0\nB,6,0,3,9.0\nC,8,4,0,12.0\nTotal km,14,9,10,",
            ",A,B,C,Sum\nA,0,5,7,12\nB,6,0,3,9\nC,8,4,0,12",
            ",A,B,C\nA,0,5,7\nB,6,0,3\nC,8,4,0\nTotal,14,9,10\n\nUpdated,2024",
            ",A,B,C\n,min,min,min\nA,0,5,7\nB,6,0,3\nC,8,4,0",
            "id,name,street,A,B,C,Notes\n1,A,High St,0,5,7,\n2,B,Quay,6,0,3,\n3,C,Lane,8,4,0,",
            "A,B,C,name\n0,5,7,A\n6,0,3,B\n8,4,0,C",
            ",,To,,\n,,A,B,C\nFrom,A,0,5,7\n,B,6,0,3\n,C,8,4,0",
            "|   | A | B | C |\n|:--|--:|--:|--:|\n| A | 0 | 5 | 7 |\n| B | 6 | 0 | 3 |\n| C | 8 | 4 | 0 |",
        ],
    );
    all_read_as(
        "m s Total|5 7 6 3 8 4",
        &[
            "Times,of,the,week\n,m,s,Total\nm,0,5,7\ns,6,0,3\nTotal,8,4,0",
            "m,s,Total\n0,5,7\n6,0,3\n8,4,0",
            "m,0,5,7\ns,6,0,3\nTotal,8,4,0",
        ],
    );
    all_read_as(
        "A B C All|5 7 1 5 3 2 7 3 4 1 2 4",
        &["A,0\nB,5,0\nC,7,3,0\nAll,1,2,4,0", ",A,B,C,All\nA,0,,,\nB,5,0,,\nC,7,3,0,\nAll,1,2,4,0"],
    );
    let unit = |text| read(text).unwrap().0.unit;
    for text in [",A,B\n,km,km\nA,0,5\nB,6,0", "from,to,cost\n,,[km]\nA,B,1"] {
        assert_eq!(unit(text), tercet_stops::Unit::Named("km".into()), "{text}");
    }
}

#[test]
fn wide_tables_are_told_from_wide_lists() {
    let row = |cell: &dyn Fn(usize) -> String| (1..=600).map(cell).collect::<Vec<_>>().join(",");
    let list =
        format!("from,to,cost,{}\nA,B,1,{}", row(&|at| format!("f{at}")), row(&|_| "7".into()));
    assert_eq!(summary(&list), "A B|0>1:1");
    let costs = (1..=600_usize).map(|from| row(&|to| from.abs_diff(to).to_string()) + "\n");
    let table = row(&|stop| format!("Stop {stop}")) + "\n" + &costs.collect::<String>();
    assert_eq!(read(&table).unwrap().0.count, 600);
}

#[test]
fn a_triangle_is_symmetric_only_if_the_other_is_blank() {
    all_read_as(
        "A B C|5 7 5 3 7 3",
        &[
            ",A,B,C\nA,0,,\nB,5,0,\nC,7,3,0",
            ",A,B,C\nA,,,\nB,5,,\nC,7,3,",
            ",A,B,C\nA,,5,7\nB,,,3\nC,,,",
            "A,0\nB,5,0\nC,7,3,0",
        ],
    );
    all_read_as("|5 7 5 3 7 3", &["0,5,7\n,0,3\n,,0", "0\n5,0\n7,3,0", "0 5 7\n0 3\n0"]);
    all_read_as("|5 7 - 3 - -", &["0,5,7\ninf,0,3\ninf,inf,0"]);
}

#[test]
fn edge_lists() {
    all_read_as(
        "A B C|0>1:1.5 1>2:2",
        &[
            "from,to,cost\nA,B,1.5\nB,C,2",
            "Roads\nWeight;Target;Source\n1,5;B;A\n2;C; B ",
            "id,fromNode,to_node,road,Travel time (min)\n1,A,B,High St,1.5\n2,B,C,,2",
            "A,B,1.5\nB,C,2\nC,C,9",
            "A B 1.5\n# a remark\nB C 2",
            "from,to,cost\nA,B,1.5\n# B,D,7\nB,C,2",
            "from,to,start_time,len\nA,B,900,1.5\nB,C,930,2",
            "from,to,cost\n,,min\nA,B,1.5\nfrom,to,cost\nB,C,2\nTotal,,3.5\n\nBy me,,",
            "  from to cost\n4    A  B  1.5\n7    B  C    2\n\n[2 rows x 3 columns]",
            " from | to | cost\n------+----+-----\n A    | B  |  1.5\n B    | C  |    2\n(2 rows)",
            "| from | to | cost |\n|-|-|-|\n| A | B | 1.5 |\n| B | C | 2 |",
            "from,to,cost\nA,B,1.5\nB,C,2\nTotal,-,3.5\nSource:,a survey,",
            "[('A', 'B', 1.5), ('B', 'C', 2)]",
            "mistä,mihin,aika\nA,B,1.5\nB,C,2",
        ],
    );
    all_read_as(
        "7 8 9|0>1:1 1>2:2 0>2:3 2>0:4",
        &["7 8 1\n8 9 2\n7 9 3\n9 7 4", "u,v,w\n7.0,8,1\n8,9,2\n7,9,3\n9,7,4"],
    );
    all_read_as(
        "부산 대전|0>1:1 1>0:2",
        &["출발,도착,시간\n부산,대전,1\n대전,\u{1107}\u{116E}산,2"],
    );
}

#[test]
fn places() {
    all_read_as(
        "A B|37.5/127 -33.25/-70.5",
        &[
            "name,lat,lon\nA,37.5,127\nB,-33.25,-70.5",
            "stop_id,stop_lon,stop_lat,stop_name\n1,127,37.5,A\n2,-70.5,-33.25,B",
            "Kunde;Breite (°);Länge (°)\nA;37,5;127\nB;-33,25;-70,5",
            "name,lat,lng\nA,37°30'N,127° E\nB,33°15′S,W 70.5",
            "name,lat,lon\n,deg,deg\nA,３７．５,127\nB,－33.25,–70.5\nSource: a survey",
            "name,x,y,from,to\nA,37.5,127,9:00,10:00\nB,-33.25,-70.5,9:00,12:00",
        ],
    );
    all_read_as(
        "A B|100/200 300/400",
        &[
            "A,100,200\nB,300,400",
            "name,x,y\n-,m,m\nA,100,200\nB,300,400\nTotal,400,600\nMean,200,300",
        ],
    );
    all_read_as(
        "A B|1/2.5 4/4",
        &[
            ",name,x,y\n0,A,1,2.5\n1,B,4,4\nTotal,,5,6.5",
            "x,y,name\n1,2.5,A\n4,4,B\n5,6.5,Total",
            "name,x,y\nA,1,2.5\nB,4,4\nAverage,2.5,3.3",
        ],
    );
    all_read_as("A B Total|1/2 3/4 2/3", &["name,x,y\nA,1,2\nB,3,4\nTotal,2,3"]);
}

#[test]
fn a_list_without_a_header_keeps_its_first_row() {
    use tercet_stops::Format::{Edges, Places};
    let count = |format, text| {
        let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
        tercet_stops::read(&Input::from_bytes("t", text), &options).map(|(stops, _)| stops.count)
    };
    assert_eq!(count(Edges, "Depot,Mill,5,toll\nMill,Cafe,3,\nCafe,Inn,4,"), Ok(4));
    assert_eq!(count(Edges, "A,B,5,car\nB,C,3,bus\nC,D,4,car"), Ok(4));
    assert_eq!(count(Places, "Depot,48.1,2.2,Main St,Paris,FR\nMill,48.3,2.4,,,"), Ok(2));
    let error = count(Places, "Depot,48.1,\nMill,48.3,2.4").unwrap_err();
    assert!(error.to_string().contains("line 1, column 3: the longitude is missing"));
}

#[test]
fn empty_cells_are_no_roads_and_make_no_other_format() {
    all_read_as("2 1|3 4", &["\t2\t1\n2\t0\t3\n1\t4\t0"]);
    all_read_as("|- 4 2 5 5 5", &["0\t\t4\n2\t0\t5\n5\t5\t0"]);
    all_read_as("|5 6", &["\t2\t0\n\t0\t5\n\t6\t0"]);
    all_read_as("S M A|0>1:- 1>2:5", &["from,to,cost\nS,M,\nM,A,5"]);
}

#[test]
fn doubts_and_faults_are_named() {
    all_refused(&[
        ("A,10,20\nB,30,40\nC,1,2", "<format places>"),
        ("0,1,5\n1,2,3\n2,0,4", "<format table>"),
        ("1,10,20\n2,30,40\n3,5,6\n4,7,8", "<format edges>"),
        (",5,7\n5,,3\n7,3,", "<header true>"),
        (",5,7\n,,3\n,,", "line 1"),
        ("from,to,time,distance\nA,B,1,2", "<column cost=distance>"),
        ("from,to,cost\nA,B,1\nSmith, J,B,2", "line 3"),
        ("from,to,cost\nA,B,-1", "line 2, column 3"),
        ("from,to,cost\nA,B,1 km\nB,C,300 m", "one unit"),
        ("from,to,cost\nA,B,1e30", "past the limit"),
        ("0,1,2,3\n1,0,2,3\n1,2,0,3", "not square"),
        ("0,1,2,3\n1,0,2\n1,2,0,3\n1,2,3,0", "line 2"),
        (",A,B,C\nA,0,1,2\nB,1,0,2", "not square"),
        (",A,B,C\nA,0,1,2\nB,1,0,two\nC,1,2,0", "line 3, column 4"),
        (",Depot,Mill\nDepot,0,1\nMil,1,0", "\"Mill\"?"),
        (",A,B,B\nA,0,1,2\nB,1,0,5\nB,9,5,0", "called \"B\""),
        ("name,lat,lon\nA,37,127\n\nB,,5\nC,38,128", "line 4, column 2"),
        ("name,x,y\nA,0,0\nStop 3: Mill,5,", "missing"),
        (",A,B\n,km,m\nA,0,1000\nB,1,0", "different units"),
        ("1,2,3\n,,\n7,,\n40,54,", "several ways"),
        (",P,L,N\nP,x,5,x\nL,5,x,4\nN,x,4,x", "\"x\" is not a cost"),
        ("101,0,3,4\n205,2,0,5\n17,5,2,0", "<index true>"),
        ("name,lat,lon\nA,127,37", "swapped"),
        (r#"{"code":"NoTable","message":"none"}"#, "NoTable"),
        (r#"{"durations":[[0,1,2],[1,0,2]]}"#, "not square"),
        ("{\"durations\":[[0,1],\n[1,", "cut short"),
    ]);
}

#[test]
fn decimals_are_kept_until_there_are_too_many() {
    let scaled = |floats: &[f64]| {
        let mut list = CostList::default();
        floats.iter().for_each(|&cost| list.push_f64(cost).unwrap());
        let (costs, scale) = list.finish(10).unwrap();
        (costs, scale.decimals(), scale.is_exact())
    };
    assert_eq!(scaled(&[0.1, 2.25, f64::NAN, 0.0]), (vec![10, 225, NO_ROAD, 0], 2, true));
    assert_eq!(scaled(&[1.5e-9, 3e3]), (vec![15, 30_000_000_000_000], 10, true));
    assert_eq!(scaled(&[2.0 / 3.0, 5.0]), (vec![666_666_667, 5_000_000_000], 9, false));
    assert_eq!(scaled(&[2.0 / 3.0, 1e9]), (vec![666_667, 1_000_000_000_000_000], 6, false));
    assert_eq!(CostList::default().push_f64(-1.0), Err(CostError::Negative));
}

#[test]
fn a_table_reads_alike_from_an_array_and_from_a_workbook() {
    let costs = [0.0, 0.1, f64::NAN, 0.0_f64];
    let array = |is_fortran| {
        crate::npy_writer::file(
            1,
            "'<f8'",
            is_fortran,
            &[2, 2],
            &costs.map(f64::to_le_bytes).concat(),
        )
    };
    let cells = r#"<c r="A1"><v>0</v></c><c r="B1"><v>0.1</v></c><c r="A2" t="e"><v>#N/A</v></c><c r="B2"><v>0</v></c>"#;
    for (bytes, there_and_back) in [
        (array(false), [1, NO_ROAD]),
        (array(true), [NO_ROAD, 1]),
        (crate::xlsx_writer::workbook(&[cells]), [1, NO_ROAD]),
    ] {
        let (stops, trips) =
            tercet_stops::read(&Input::from_bytes("t", bytes), &ReadOptions::default()).unwrap();
        let Trips::Matrix(matrix) = trips else { panic!("{trips:?}") };
        assert_eq!((&matrix[1..3], stops.scale.decimals()), (&there_and_back[..], 1));
    }
}
