//! The engine against the textbook program and against a 16-bit gather loop in C.
//!
//! `cargo bench -p tercet-dust -- 1024` runs only the jobs whose name has that text.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tercet_dust::{Options, Room, RoomBuilder, plain, simulate};
use tercet_stopwatch::{print_ratio, race, seconds};

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let gather = compile_gather();
    // Rows, columns, seconds, rounds, and the ratio to aim for.
    let jobs = [
        (50, 50, 1000, 21, 1.0),
        (300, 300, 1000, 7, 1.0),
        (1024, 1024, 1000, 7, 2.0),
        (8192, 8192, 64, 3, 2.0),
        (4, 1 << 20, 64, 3, 1.0),
        (1 << 19, 2, 64, 3, 1.0),
    ];
    for (rows, columns, seconds, rounds, target) in jobs {
        let name = format!("dust {rows}x{columns}, {seconds} s");
        if filter.as_ref().is_none_or(|filter| name.contains(filter)) {
            Job { name, room: noise(rows, columns), seconds }.compare(&gather, rounds, target);
        }
    }
}

struct Job {
    name: String,
    room: Room,
    seconds: u64,
}

impl Job {
    fn compare(&self, gather: &Path, rounds: usize, target: f64) {
        let total = self.engine(0).0;
        let checked = |(found, elapsed): (u64, f64)| {
            assert_eq!(found, total, "{}: the answers differ", self.name);
            elapsed
        };
        let [one, two, in_c] = race(
            rounds,
            [&mut || checked(self.engine(1)), &mut || checked(self.engine(2)), &mut || {
                checked(self.in_c(gather))
            }],
        );
        print_ratio(&self.name, one, "C gather loop", in_c, target);
        match self.room.rows() {
            1024 => print_ratio(&self.name, one, "textbook", self.textbook(), 100.0),
            8192 => print_ratio(&format!("{}, two threads", self.name), two, "one", one, 1.6),
            _ => {}
        }
    }

    fn engine(&self, threads: usize) -> (u64, f64) {
        let options = Options::default().seconds(self.seconds).threads(threads);
        let (room, mut run) = (self.room.clone(), None);
        let elapsed = seconds(|| run = simulate(room, &options).ok());
        (run.expect("memory for the run").total(), elapsed)
    }

    /// Scaled up from a few seconds, since each costs the same.
    fn textbook(&self) -> f64 {
        const SAMPLE: u64 = 8;
        let mut room = plain::Room::from(&self.room);
        let elapsed = seconds(|| (0..SAMPLE).map(|_| room.step()).sum::<u64>());
        elapsed * self.seconds as f64 / SAMPLE as f64
    }

    fn in_c(&self, gather: &Path) -> (u64, f64) {
        let room = &self.room;
        let arguments = [room.rows(), room.columns(), room.purifier_row(), self.seconds as usize];
        let mut child = Command::new(gather)
            .args(arguments.map(|number| number.to_string()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the C program starts");
        let mut input = std::io::BufWriter::new(child.stdin.take().unwrap());
        let mut amounts = vec![0; room.columns()];
        for row in 0..room.rows() {
            room.read_row(row, 0, &mut amounts);
            let cells: Vec<u16> = amounts.iter().map(|&amount| amount.max(0) as u16).collect();
            input.write_all(bytemuck::cast_slice(&cells)).unwrap();
        }
        drop(input);
        let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        let (total, elapsed) = output.trim().split_once(' ').expect("two numbers");
        (total.parse().unwrap(), elapsed.parse().unwrap())
    }
}

/// Amounts from 0 to 1000, with the purifier in the middle.
fn noise(rows: usize, columns: usize) -> Room {
    let (mut rng, mut builder) = (fastrand::Rng::with_seed(1), RoomBuilder::new());
    for row in 0..rows {
        let mut amounts: Vec<i16> = (0..columns).map(|_| rng.i16(0..=1000)).collect();
        if row == rows / 2 - 1 || row == rows / 2 {
            amounts[0] = -1;
        }
        builder.push_row(&amounts).unwrap();
    }
    builder.finish().unwrap()
}

fn compile_gather() -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/gather.c");
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gather");
    let mut cc = Command::new("cc");
    let status = cc.args(["-O3", "-march=native", "-o"]).arg(&program).arg(source).status();
    assert!(status.is_ok_and(|status| status.success()), "this benchmark needs a C compiler, `cc`");
    program
}
