//! The inputs of `plan`: a sheet or VRPLIB, then costs and then vehicles, with a form feed between
//! them. An empty part is left out. The rules must fit the costs, and so must a route's stops.
#![no_main]

use tercet_io::Input;
use tercet_stops::plan::{CostUnit, Problem, Settings, Sources};
use tercet_stops::{Matched, Rounding, Source, Travel};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|&byte| byte == b'\x0C');
    let [stops, costs, vehicles] = ["stops", "costs", "vehicles"].map(|name| {
        parts.next().filter(|part| !part.is_empty()).map(|part| Input::from_bytes(name, part))
    });
    // The length picks what the user says, so that a seed stays plain files.
    let mut told = Settings::default();
    match bytes.len() % 8 {
        0 => told.speed = Some(25.0),
        1 => told.unit = Some(CostUnit::Time(60)),
        2 => told.reading.rounding = Some(Rounding::Dimacs),
        3 => told.reading.rounding = Some(Rounding::Exact),
        4 => told.revisit = Some(false),
        5 => told.reading.columns.push("close=2".parse().unwrap()),
        6 => told.reading.columns.push("after=1".parse().unwrap()),
        _ => (told.open, told.capacity) = (true, Some(9.into())),
    }
    for (settings, is_frame) in
        [(Settings::default(), false), (told, bytes.len().is_multiple_of(3))]
    {
        let source = |input| Source { input, is_frame };
        let Some(stops) = stops.as_ref().map(source) else { return };
        let travel = || costs.as_ref().map(source).map_or(Travel::Own, Travel::File);
        if let Ok((mut route, _, Some(matched))) = Matched::read(stops, travel(), &settings.reading)
            && matched.into_trips(stops.input, &mut route, true).is_ok()
        {
            assert!(route.map.as_ref().is_none_or(|map| map.positions.len() == route.rows()));
        }
        let sources = Sources { stops, travel: travel(), vehicles: vehicles.as_ref().map(source) };
        if let Ok(Problem { stops, costs, rules, .. }) = Problem::read(sources, &settings) {
            let rows = stops.rows();
            assert_eq!((costs.stops(), rules.stops().len()), (stops.count, stops.count));
            assert!(stops.names.is_none_or(|names| names.iter().len() == stops.count));
            assert!(stops.map.is_none_or(|map| map.positions.len() == rows));
        }
    }
});
