//! An OpenStreetMap PBF file. On any map that is read, each two stops have a way with its cost.
#![no_main]

use std::ops::ControlFlow::Continue;

use tercet_io::Input;
use tercet_roads::{Measure, Mode, Router, Settings};

const STOPS: [[f64; 2]; 3] = [[0.0, 0.0], [0.0015, 0.0002], [0.0008, 0.002]];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let map = Input::from_bytes("map", bytes);
    for (mode, measure) in
        [(Mode::Car, Measure::Time), (Mode::Bike, Measure::Distance), (Mode::Foot, Measure::Time)]
    {
        let settings = Settings { mode, measure, threads: 1 };
        let Ok(router) = Router::read(&map, &STOPS, settings, &mut |_| Continue(())) else {
            return;
        };
        let legs: Vec<_> = (0..9).map(|index| (index / 3, index % 3)).collect();
        let tracks = router.tracks(&legs);
        for (leg, cost) in legs.iter().zip(router.table(&mut |_| Continue(())).unwrap()) {
            let track = &tracks.legs[leg];
            let own = if measure == Measure::Time { track.seconds } else { track.metres };
            assert_eq!((1000.0 * own).round() as u64, cost);
        }
        assert!(router.streets_around(&tracks).iter().all(|street| street.line.len() > 1));
    }
});
