use std::ops::ControlFlow;

use fastrand::Rng;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;
use tercet_runtime::simd::{available, best};

use crate::cuts::Tuning;
use crate::floor::amount;
use crate::lane::Lane;
use crate::{MAX_AMOUNT, Options, Progress, Room, RoomBuilder, Run, place, plain, total_after};

/// Each lane's largest amount, and those next to it.
const LARGEST: [u32; 13] =
    [4, 7, 250, 254, 255, 1000, 16_383, 16_384, 65_530, 65_534, 65_535, 4_000_000_000, MAX_AMOUNT];

fn go_on(_: &Progress<'_>) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Noise, amounts at the very top, a high plateau, or a few puffs in clean air.
fn random_room(rng: &mut Rng, rows: usize, columns: usize, largest: u32) -> Room {
    let (kind, plateau) = (rng.u8(..5), rng.choice([0, 3, 254, 260, 65_534]).unwrap());
    let mut amount = || match kind {
        0 => rng.u32(..=largest),
        1 => largest - rng.u32(..=largest.min(5)),
        2 => largest - rng.u32(..=largest.min(plateau)),
        3 if rng.usize(..rows * columns) < 3 => largest,
        3 => 0,
        _ if rng.usize(..rows * columns) < 3 => largest,
        _ => rng.u32(..5),
    };
    let mut cells: Vec<Vec<i64>> =
        (0..rows).map(|_| (0..columns).map(|_| amount().into()).collect()).collect();
    let purifier = rng.usize(1..rows - 2);
    cells[purifier][0] = -1;
    cells[purifier + 1][0] = -1;
    Room::from_rows(cells).unwrap()
}

fn tiny_tiles(rng: &mut Rng, level: Level) -> Tuning {
    let depth = rng.usize(1..6);
    let tile_columns = 4 * depth + rng.usize(..8);
    let tile_cells = tile_columns * rng.usize(1..12);
    Tuning {
        level,
        depth,
        tile_columns,
        tile_cells,
        thread_rows: 2,
        thread_cells: 9,
        report_work: 1,
    }
}

/// Advances to each of the `stops` in turn, and compares all that a run tells with the twin.
fn assert_like_twin(room: Room, stops: &[u64], options: Options, tuning: Tuning) -> Run {
    let context = format!("{room:?} {stops:?} {options:?} {tuning:?}");
    let (mut twin, first_total) = (plain::Room::from(&room), room.total());
    let (mut second, mut settled_at) = (0, None);
    let (mut series, mut twin_series) = (Vec::new(), Vec::new());
    let mut run = Run::new(room);
    for &stop in stops {
        while settled_at.is_none() {
            let mut next = twin.clone();
            next.step();
            if next == twin {
                settled_at = Some(second);
            } else if second == stop || options.until.is_some_and(|until| twin.total() <= until) {
                break;
            } else {
                (twin, second) = (next, second + 1);
                twin_series.push((second, twin.total()));
            }
        }
        let mut collect = |progress: &Progress<'_>| {
            series.extend(progress.totals());
            ControlFlow::Continue(())
        };
        run = run.advance_tuned(&options.clone().seconds(stop), tuning, &mut collect).unwrap();
        let clean_enough = options.until.is_some_and(|until| twin.total() <= until);
        assert_eq!(run.seconds(), if clean_enough { second } else { stop }, "{context}");
        assert!(run.room().to_rows() == twin.cells, "{context}");
        assert_eq!(run.settled_at(), settled_at, "{context}");
        assert_eq!((run.total(), run.room().total()), (twin.total(), twin.total()), "{context}");
        assert_eq!(run.total() + run.purified(), first_total, "{context}");
        assert_eq!(series, twin_series, "{context}");
    }
    run
}

#[test]
fn every_lane_agrees_around_the_vector_widths() {
    let (mut rng, mut cases) = (Rng::with_seed(1), 0);
    for level in available() {
        for columns in [2, 3, 7, 15, 16, 17, 31, 33, 63, 64, 65, 127, 128, 129, 256, 257, 319, 320]
        {
            for largest in LARGEST {
                let rows = rng.usize(4..10);
                let room = random_room(&mut rng, rows, columns, largest);
                let tuning = Tuning { level, ..Tuning::default() };
                assert_like_twin(room, &[0, 1, 9], Options::default(), tuning);
                cases += 1;
            }
        }
    }
    assert_eq!(cases, available().len() * 18 * 13);
}

#[test]
fn tiles_and_threads_agree() {
    let (mut rng, mut cases) = (Rng::with_seed(2), 0);
    for level in available() {
        for largest in LARGEST.repeat(10) {
            let (rows, columns) = (rng.usize(4..60), rng.usize(2..80));
            let (rows, columns) =
                if cases % 10 == 0 { (rows, columns + 900) } else { (rows, columns) };
            let mut tuning = tiny_tiles(&mut rng, level);
            if columns > 900 {
                (tuning.tile_columns, tuning.tile_cells) = (330, 3000);
            }
            let room = random_room(&mut rng, rows, columns, largest);
            let options = Options::default().threads(rng.usize(1..4));
            assert_like_twin(room, &[rng.u64(..7), 14], options, tuning);
            cases += 1;
        }
    }
    assert_eq!(cases, available().len() * 130);
}

#[test]
fn long_and_narrow_rooms_agree() {
    let (mut rng, mut cases) = (Rng::with_seed(3), 0);
    for level in available() {
        for (rows, columns) in [(128, 64), (4200, 2), (3001, 3), (9, 1024), (5, 2100), (131, 127)] {
            for largest in [254, 65_534, MAX_AMOUNT] {
                let room = random_room(&mut rng, rows, columns, largest);
                let tuning = Tuning { level, ..Tuning::default() };
                assert_like_twin(room, &[3], Options::default(), tuning);
                cases += 1;
            }
        }
    }
    assert_eq!(cases, available().len() * 18);
}

#[test]
fn a_large_room_agrees_in_tiles_of_the_real_size() {
    let room = random_room(&mut Rng::with_seed(4), 530, 1100, 1000);
    assert_like_twin(room, &[35], Options::default().threads(2), Tuning::default());
}

#[test]
fn settling_and_until_are_exact_to_the_second() {
    let (mut rng, mut settled, mut stopped_early) = (Rng::with_seed(5), 0, 0);
    for case in 0..600 {
        let (rows, columns) = (rng.usize(4..16), rng.usize(2..20));
        let largest = rng.choice([0, 4, 5, 9, 30, 300]).unwrap();
        let room = random_room(&mut rng, rows, columns, largest);
        let mut options = Options::default().threads(1);
        if case % 3 == 0 {
            options = options.until(rng.u64(..=room.total()));
        }
        let tuning = if case % 2 == 0 { tiny_tiles(&mut rng, best()) } else { Tuning::default() };
        let stops = [rng.u64(..10), rng.u64(10..60), 10_u64.pow(18), u64::MAX];
        let run = assert_like_twin(room, &stops, options, tuning);
        settled += usize::from(run.settled_at().is_some());
        stopped_early += usize::from(run.seconds() < u64::MAX);
    }
    assert!(settled >= 400 && stopped_early >= 100, "{settled} {stopped_early}");
}

#[test]
fn totals_need_only_the_cells_within_reach() {
    let (mut rng, mut rows_tried) = (Rng::with_seed(6), 0);
    for case in 0..60 {
        let (rows, columns, seconds) = (rng.usize(4..50), rng.usize(2..40), rng.u64(..9));
        let room = random_room(&mut rng, rows, columns, LARGEST[case % LARGEST.len()]);
        let options = Options::default().seconds(seconds).threads(1 + case % 3);
        let plain_total = |mut twin: plain::Room| {
            (0..seconds).for_each(|_| _ = twin.step());
            twin.total()
        };
        let total = total_after(room.clone(), &options, &mut go_on).unwrap();
        assert_eq!(total, plain_total(plain::Room::from(&room)));

        let mut bare = room.to_rows();
        bare.iter_mut().for_each(|row| row[0] = row[0].max(0));
        let mut expected: Vec<_> = (1..rows - 2)
            .map(|purifier| {
                let mut cells = bare.clone();
                (cells[purifier][0], cells[purifier + 1][0]) = (-1, -1);
                (plain_total(plain::Room { cells, purifier }), purifier)
            })
            .collect();
        expected.sort_unstable();
        let mut builder = RoomBuilder::new();
        bare.iter().for_each(|row| builder.push_row(row).unwrap());
        let ranked = place(&builder.finish_floor().unwrap(), &options, &mut go_on).unwrap();
        assert!(ranked.iter().map(|place| (place.total(), place.row())).eq(expected));
        rows_tried += ranked.len();
    }
    assert!(rows_tried > 1000);
}

#[test]
fn vector_shares_are_exact_for_every_byte_pair_and_word() {
    #[simd]
    fn exact<S: Simd, L: Lane>(simd: S, amounts: &[L], are_small: bool) -> usize {
        let divide = if are_small { L::small_shares::<S> } else { L::shares::<S> };
        let vectors = amounts.chunks_exact(L::Native::<S>::LEN);
        let shares = vectors
            .flat_map(|cells| divide(L::Native::<S>::from_slice(simd, cells)).as_slice().to_vec());
        shares.zip(amounts).filter(|&(share, &cell)| amount(share) == amount(cell) / 5).count()
    }
    let words: Vec<u16> = (0..=u16::MAX).collect();
    let bytes: &[u8] = bytemuck::cast_slice(&words);
    for level in available() {
        assert_eq!(dispatch!(level, simd => exact(simd, &words, false)), words.len());
        let small = &words[..=crate::lane::SMALL_LIMIT as usize];
        assert_eq!(dispatch!(level, simd => exact(simd, small, true)), small.len());
        assert_eq!(dispatch!(level, simd => exact(simd, bytes, false)), bytes.len());
    }
}
