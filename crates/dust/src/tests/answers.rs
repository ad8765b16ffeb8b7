use std::ops::ControlFlow;

use crate::{Error, Options, Room, Run, place, simulate};

fn room_of_thousands(side: usize) -> Room {
    let mut rows = vec![vec![1000; side]; side];
    rows[side / 2 - 1][0] = -1;
    rows[side / 2][0] = -1;
    Room::from_rows(rows).unwrap()
}

#[test]
fn single_puffs_leave_the_known_totals() {
    let cases = [
        (vec![(1, 0, 1_i64)], 1, 0),
        (vec![(0, 5, 1)], 1, 1),
        (vec![(0, 0, 25)], 1, 20),
        (vec![(2, 1, 5)], 1, 5),
        (vec![(3, 1, 4)], 14, 0),
        (vec![(1, 2, 65_535), (4, 4, 3_000_000_000)], 3, 3_000_058_195),
    ];
    for (puffs, seconds, total) in cases {
        let mut rows = [[0; 6]; 6];
        for &(row, column, amount) in puffs.iter().chain(&[(2, 0, -1), (3, 0, -1)]) {
            rows[row][column] = amount;
        }
        let run = simulate(Room::from_rows(rows).unwrap(), &Options::default().seconds(seconds));
        assert_eq!(run.unwrap().total(), total, "{puffs:?}");
    }
}

#[test]
fn an_endless_wait_ends_when_the_room_settles() {
    for (side, settled_at, total) in [(6, 77, 22), (50, 7864, 6766)] {
        let run = simulate(room_of_thousands(side), &Options::default()).unwrap();
        assert_eq!((run.settled_at(), run.total()), (Some(settled_at), total));
        assert_eq!(run.seconds(), u64::MAX);
    }
}

#[test]
fn the_best_place_comes_first() {
    let rows = [[0, 0, 0, 400], [0; 4], [-1, 0, 0, 0], [-1, 0, 0, 0], [90, 0, 0, 0], [0; 4]];
    let room = Room::from_rows(rows).unwrap();
    let options = Options::default().seconds(9);
    let ranked = place(room.floor(), &options, &mut |_| ControlFlow::Continue(())).unwrap();
    let ranked: Vec<_> = ranked.iter().map(|place| (place.row(), place.total())).collect();
    assert_eq!(ranked, [(1, 91), (2, 109), (3, 147)]);
}

#[test]
fn a_break_cancels_at_once_and_is_asked_for_on_the_calling_thread() {
    let caller = std::thread::current().id();
    for (side, placing) in [(200, false), (600, false), (200, true)] {
        let (room, options) = (room_of_thousands(side), Options::default().threads(2));
        let mut calls = 0;
        let mut cancel = |_: &crate::Progress<'_>| {
            assert_eq!(std::thread::current().id(), caller);
            calls += 1;
            ControlFlow::Break(())
        };
        let error = match placing {
            true => place(room.floor(), &options, &mut cancel).err(),
            false => Run::new(room).advance(&options, &mut cancel).err(),
        };
        assert_eq!((error, calls), (Some(Error::Cancelled), 1));
    }
}

#[test]
fn the_ranking_does_not_depend_on_the_threads() {
    let room = room_of_thousands(40);
    let ranked = [1, 3].map(|threads| {
        let options = Options::default().seconds(200).threads(threads);
        place(room.floor(), &options, &mut |_| ControlFlow::Continue(())).unwrap()
    });
    assert_eq!(ranked[0].len(), 37);
    assert_eq!(ranked[0], ranked[1]);
}
