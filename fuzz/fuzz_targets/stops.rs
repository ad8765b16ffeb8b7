//! Every input of `route`. The costs must fit the number of stops.
#![no_main]

use tercet_io::Input;
use tercet_stops::{ReadOptions, Trips, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((stops, trips)) = read(&Input::from_bytes("fuzz", bytes), &ReadOptions::default()) {
        match trips {
            Trips::Matrix(costs) => assert_eq!(costs.len(), stops.count * stops.count),
            Trips::Points(points, _) => assert_eq!(points.len(), stops.count),
            Trips::Roads(roads) => {
                assert!(roads.iter().all(|&(from, to, _)| (from.max(to) as usize) < stops.count));
            }
        }
    }
});
