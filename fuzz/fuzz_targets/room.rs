//! Every input of `dust`. A room that is accepted must hold its purifier.
#![no_main]

use tercet_io::Input;
use tercet_raster::room::RoomReader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::from_bytes("fuzz", bytes);
    if let Ok(room) = RoomReader::open(&input, None).and_then(RoomReader::read_room) {
        assert!(room.purifier_row() + 2 < room.rows());
    }
});
