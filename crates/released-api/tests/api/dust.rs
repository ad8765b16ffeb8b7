use std::ops::ControlFlow;

use tercet_dust::{
    Error, Floor, MAX_AMOUNT, MAX_CELLS, Options, PURIFIER, Placement, Progress, Room, RoomBuilder,
    RoomError, RoomFault, Run, place, simulate, total_after,
};

use crate::Ordinary;

const ROOM: [[i64; 2]; 4] = [[9, 0], [PURIFIER, 30], [PURIFIER, 0], [0, 17]];

#[test]
fn traits() {
    implement!([Ordinary + Copy + Eq + std::error::Error] Error, RoomError, RoomFault);
    implement!([Ordinary + Copy + Eq] Placement);
    implement!([Ordinary + Copy] Progress<'_>);
    implement!([Ordinary + Clone] Floor, Options, Room, Run);
    implement!([Ordinary + Default] Options, RoomBuilder);
}

/// Generic, so that a bound that is added shows.
fn generic_signatures<Amount: Copy + Ord + Into<i128>, Row: AsRef<[Amount]>>() {
    type Added = Result<(), RoomError>;
    typed! {
        Room::from_rows => fn(std::iter::Once<Row>) -> Result<Room, RoomError>;
        RoomBuilder::push_row => fn(&mut RoomBuilder, &[Amount]) -> Added;
        RoomBuilder::extend_row => fn(&mut RoomBuilder, &[Amount]) -> Added;
        RoomBuilder::end_row => fn(&mut RoomBuilder) -> Added;
    }
}

#[test]
fn signatures() {
    type Callback<'a> = &'a mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>;
    generic_signatures::<u8, Vec<u8>>();
    typed! {
        simulate => fn(Room, &Options) -> Result<Run, Error>;
        total_after => fn(Room, &Options, Callback<'_>) -> Result<u64, Error>;
        place => fn(&Floor, &Options, Callback<'_>) -> Result<Vec<Placement>, Error>;

        [Options::seconds, Options::until] => [fn(Options, u64) -> Options; 2];
        Options::threads => fn(Options, usize) -> Options;

        RoomBuilder::new => fn() -> RoomBuilder;
        RoomBuilder::finish => fn(RoomBuilder) -> Result<Room, RoomError>;
        RoomBuilder::finish_floor => fn(RoomBuilder) -> Result<Floor, RoomError>;
        RoomError::fault => fn(&RoomError) -> RoomFault;
        RoomError::cell => fn(&RoomError) -> Option<(usize, usize)>;

        [Floor::rows, Floor::columns] => [fn(&Floor) -> usize; 2];
        Floor::total => fn(&Floor) -> u64;
        Room::with_purifier => fn(Floor, usize) -> Result<Room, RoomError>;
        [Room::rows, Room::columns, Room::purifier_row] => [fn(&Room) -> usize; 3];
        Room::total => fn(&Room) -> u64;
        Room::largest => fn(&Room) -> u32;
        Room::floor => fn(&Room) -> &Floor;
        Room::read_row => fn(&Room, usize, usize, &mut [i64]);
        Room::to_rows => fn(&Room) -> Vec<Vec<i64>>;

        Run::new => fn(Room) -> Run;
        Run::advance => fn(Run, &Options, Callback<'_>) -> Result<Run, Error>;
        [Run::total, Run::purified, Run::seconds] => [fn(&Run) -> u64; 3];
        Run::settled_at => fn(&Run) -> Option<u64>;
        Run::room => fn(&Run) -> &Room;
        Run::into_room => fn(Run) -> Room;
        Placement::row => fn(&Placement) -> usize;
        Placement::total => fn(&Placement) -> u64;
        Progress::fraction => fn(&Progress<'static>) -> f64;
        [Progress::second, Progress::total] => [fn(&Progress<'static>) -> u64; 2];
    }
}

#[test]
fn variants_and_constants() {
    typed! {
        [RoomFault::Negative, RoomFault::TooMuch] => [fn(i128) -> RoomFault; 2];
        RoomFault::Ragged { expected: 2_usize, found: 1_usize } => RoomFault;
        RoomFault::TooSmall { rows: 1_usize, columns: 1_usize } => RoomFault;
        [RoomFault::TooLarge, RoomFault::OutOfMemory, RoomFault::NoPurifier] => [RoomFault; 3];
        [RoomFault::PurifierOffTheWall, RoomFault::PurifierShape] => [RoomFault; 2];
        RoomFault::PurifierInCorner => RoomFault;
    }
    assert_eq!([Error::Cancelled, Error::OutOfMemory].map(|error| error as u8), [0, 1]);
    assert_eq!((PURIFIER, MAX_AMOUNT, MAX_CELLS), (-1_i64, u32::MAX - 1, 1_u64 << 32));
}

#[test]
fn a_room_is_simulated() {
    let room = Room::from_rows(ROOM).unwrap();
    let options = Options::default().seconds(2);
    let mut totals: Vec<(u64, u64)> = Vec::new();
    let mut note = |progress: &Progress<'_>| {
        totals.extend(progress.totals());
        ControlFlow::Continue(())
    };
    let run = Run::new(room.clone()).advance(&options, &mut note).unwrap();
    assert_eq!((run.total(), run.purified(), run.seconds(), run.settled_at()), (26, 30, 2, None));
    assert_eq!(totals, [(1, 45), (2, 26)]);

    let places = place(room.floor(), &options, &mut |_| ControlFlow::Continue(())).unwrap();
    assert_eq!((places.len(), places[0].row(), places[0].total()), (1, 1, 26));
    let later = simulate(room, &Options::default().until(45)).unwrap().into_room();
    assert_eq!(later.to_rows(), [[7, 18], [-1, 0], [-1, 0], [11, 9]]);
}

#[test]
fn a_refusal_has_its_cell() {
    let error = RoomBuilder::new().push_row(&[0, -5]).unwrap_err();
    assert_eq!((error.fault(), error.cell()), (RoomFault::Negative(-5), Some((0, 1))));
}
