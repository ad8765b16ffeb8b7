use tercet_dust::Room;
use tercet_io::npy::write_header;
use tercet_io::samples::SampleType;
use tercet_io::{Input, Result};
use tercet_raster::room::{Format, RoomReader, write};

const ROWS: [[i64; 3]; 4] = [[1200, 0, 7], [-1, 30, 0], [-1, 0, 0], [0, 17, 5]];

fn read(bytes: impl Into<Vec<u8>>) -> Result<(Option<u64>, Vec<Vec<i64>>)> {
    let reader = RoomReader::open(&Input::from_bytes("room", bytes), None)?;
    Ok((reader.seconds, reader.read_room()?.to_rows()))
}

fn floats(shape: &[u64], values: &[f64]) -> Vec<u8> {
    let mut file = Vec::new();
    write_header(&mut file, SampleType::F64, shape).unwrap();
    file.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    file
}

#[test]
fn what_is_written_reads_back_the_same() {
    let (mut rng, mut cases) = (fastrand::Rng::with_seed(1), 0);
    for columns in [2, 3, 4, 9, 4096, 4097] {
        for largest in [0, 3, 1000, 70_000, i64::from(tercet_dust::MAX_AMOUNT)] {
            let mut rows = vec![vec![0; columns]; rng.usize(4..8)];
            rows.iter_mut().flatten().for_each(|amount| *amount = rng.i64(0..=largest));
            (rows[1][0], rows[2][0]) = (-1, -1);
            let room = Room::from_rows(&rows).unwrap();
            for format in [Format::Puzzle, Format::Table, Format::Npy] {
                let mut file = Vec::new();
                write(&room, 12, format, &mut file).unwrap();
                let seconds = (format == Format::Puzzle).then_some(12);
                assert_eq!(read(file).unwrap(), (seconds, rows.clone()), "{format:?}");
                cases += 1;
            }
        }
    }
    assert_eq!(cases, 90);
}

#[test]
fn a_room_reads_as_people_save_it() {
    let forms = [
        b"1200 0 7\n-1 30 0\n-1 0 0\n0 17 5\n".to_vec(),
        b"My room\n1200\t0\t7\n-1\t30\t0\n-1\t0\t0\n0\t17\t5\n".to_vec(),
        b"[[1200, 0, 7], [-1, 30, 0], [-1, 0, 0], [0, 17, 5]]".to_vec(),
        b",a,b,c,Sum\nw,1200,0,7,1207\nx,-1,30,0,29\ny,-1,0,0,-1\nz,0,17,5,22\nSum,1198,47,12,1257"
            .to_vec(),
        b",0,1,2\n0,1200,0,7\n1,-1,30,0\n2,-1,0,0\n3,0,17,5\n".to_vec(),
        b"a;b;c\r\n1200,0;0,0;7,0\r\n-1;30;0\r\n-1;0;0\r\n0;17;5\r\n".to_vec(),
        b"1.2e+03,0.0,7.0\n-1.0,3e1,0.0\n-1.0,0.0,0.0\n0.0,17.0,5.0\n".to_vec(),
        floats(&[4, 3], &ROWS.as_flattened().iter().map(|&n| n as f64).collect::<Vec<_>>()),
    ];
    for form in forms {
        assert_eq!(read(form).unwrap(), (None, ROWS.map(Vec::from).to_vec()));
    }
}

#[test]
fn a_bad_room_is_refused_at_its_place() {
    let cases: [(Vec<u8>, &str); 16] = [
        ("4 2 1\n0 0\n\n-1 0\n0 0\n0 0\n".into(), "line 4, column 1: the purifier must be exactly"),
        ("0,0\n0,0\n-1,0\n-1,0\n".into(), "line 4, column 1: the purifier needs a row"),
        ("0,0\n-1,-1\n".into(), "line 2, column 2: -1 marks the purifier"),
        ("0,0\n-1,-7\n".into(), "line 2, column 2: the amount -7 is negative"),
        ("0,0\n-1,2.5\n".into(), "line 2, column 2: an amount must be a whole number"),
        ("0,0,0\n-1,,0\n".into(), "line 2, column 2: the cell has no amount"),
        ("0,5000000000\n".into(), "line 1, column 2: the amount 5000000000 is above"),
        ("0,1,2,3,4\n0,9,0,0,0\n".into(), "<header false>"),
        ("1,2,3,4,5\n0,9,0,0,0\n".into(), "<header false>"),
        ("9 3 1\n-1 0 0\n-1 0 0\n0 0 0\n".into(), "<format table>"),
        ("1000000000 1000000000 1\n0 0\n".into(), "line 2: this row has 2 numbers"),
        ("4 4\n0 0 0 0\n-1 0 0 0\n".into(), "line 1: expected a header of 3 numbers"),
        ("4 4 -2\n0 0 0 0\n-1 0 0 0\n".into(), "column 3: the time cannot be negative"),
        (floats(&[4], &[0.0; 4]), "2 dimensions"),
        (floats(&[1, 2], &[0.0, f64::NAN]), "row 0, column 1 (from 0): NaN is not"),
        (floats(&[4, 2], &[0.0; 8]), "no purifier"),
    ];
    for (file, words) in cases {
        let message = read(file).unwrap_err().to_string();
        assert!(message.contains(words), "{words}: {message}");
    }
}
