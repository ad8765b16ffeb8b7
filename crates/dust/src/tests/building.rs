use crate::RoomFault::*;
use crate::lane::Width;
use crate::{Room, RoomBuilder};

#[test]
fn a_bad_room_names_its_fault_and_its_cell() {
    let cases: [(&[&[i64]], _, _); 12] = [
        (&[], TooSmall { rows: 0, columns: 0 }, None),
        (&[&[0], &[-1], &[-1], &[0]], TooSmall { rows: 4, columns: 1 }, None),
        (&[&[0, 0], &[0]], Ragged { expected: 2, found: 1 }, Some((1, 1))),
        (&[&[0, 0], &[-1, -2]], Negative(-2), Some((1, 1))),
        (&[&[0, 4_294_967_295]], TooMuch(4_294_967_295), Some((0, 1))),
        (&[&[0, 0], &[-1, -1]], PurifierOffTheWall, Some((1, 1))),
        (&[&[0, 0], &[0, 0], &[0, 0], &[0, 0]], NoPurifier, None),
        (&[&[0, 0], &[-1, 0], &[0, 0], &[0, 0]], PurifierShape, Some((1, 0))),
        (&[&[0, 0], &[-1, 0], &[0, 0], &[-1, 0]], PurifierShape, Some((3, 0))),
        (&[&[0, 0], &[-1, 0], &[-1, 0], &[-1, 0]], PurifierShape, Some((3, 0))),
        (&[&[-1, 0], &[-1, 0], &[0, 0], &[0, 0]], PurifierInCorner, Some((0, 0))),
        (&[&[0, 0], &[0, 0], &[-1, 0], &[-1, 0]], PurifierInCorner, Some((3, 0))),
    ];
    for (rows, fault, cell) in cases {
        let error = Room::from_rows(rows).unwrap_err();
        assert_eq!((error.fault(), error.cell()), (fault, cell));
    }
}

#[test]
fn the_lane_widens_only_when_an_amount_needs_it() {
    let lanes = [(254, Width::U8), (255, Width::U16), (65_534, Width::U16), (65_535, Width::U32)];
    for (largest, width) in lanes {
        let rows = [[7, 1], [-1, 2], [-1, 3], [4, largest]];
        let room = Room::from_rows(rows).unwrap();
        assert_eq!(room.floor.cells.width(), width);
        assert_eq!(room.to_rows(), rows);
        assert_eq!((room.total(), room.largest()), (17 + largest as u64, largest as u32));
    }
}

#[test]
fn rows_may_come_in_pieces_and_a_floor_needs_no_purifier() {
    let mut builder = RoomBuilder::new();
    for _ in 0..4 {
        builder.extend_row(&[1_u8]).unwrap();
        builder.extend_row(&[2_u64, 300]).unwrap();
        builder.end_row().unwrap();
    }
    let floor = builder.finish_floor().unwrap();
    assert_eq!((floor.rows(), floor.columns(), floor.total()), (4, 3, 1212));
    assert_eq!(Room::with_purifier(floor.clone(), 1).unwrap().total(), 1210);
    assert_eq!(Room::with_purifier(floor, 2).unwrap_err().fault(), PurifierInCorner);
}
