//! Every input of `route`. The costs must fit the number of stops.
#![no_main]

use tercet_io::{Input, TextOptions};
use tercet_stops::{Format, ReadOptions, Trips, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::from_bytes("fuzz", bytes);
    check(&input, &ReadOptions::default());

    // The length picks what the user says, so that a seed stays a plain file.
    let (mut text_options, mut options) = (TextOptions::default(), ReadOptions::default());
    options.keep_columns = bytes.len().is_multiple_of(3);
    let formats = [Format::Table, Format::Edges, Format::Places, Format::Points];
    match bytes.len() % 8 {
        at @ 0..4 => options.format = Some(formats[at]),
        4 => text_options.header = Some(true),
        5 => text_options.index = Some(true),
        6 => options.columns.push("cost=3".parse().unwrap()),
        _ => options.columns.push("lat=2".parse().unwrap()),
    }
    check(&input.with_text_options(text_options), &options);
});

fn check(input: &Input, options: &ReadOptions) {
    if let Ok((stops, trips)) = read(input, options) {
        assert!(stops.map.is_none_or(|map| map.positions.len() == stops.count));
        assert!(
            (0..stops.count)
                .flat_map(|stop| stops.details.of(stop))
                .all(|(heading, _)| !heading.is_empty())
        );
        match trips {
            Trips::Matrix(costs) => assert_eq!(costs.len(), stops.count * stops.count),
            Trips::Points(points, _) => assert_eq!(points.len(), stops.count),
            Trips::Roads(roads) => {
                assert!(roads.iter().all(|&(from, to, _)| (from.max(to) as usize) < stops.count));
            }
            Trips::Absent => panic!("only a plan's sheet may lack costs"),
        }
    }
}
