//! Where stops are put, and the tracks and streets between them.

use super::town::{At, STREET, Town, table};
use crate::Mode::Car;
use crate::{Measure, Rank};

/// The whole metres from each stop to its place, and the road's name.
fn places(town: &Town, stops: &[At]) -> Vec<(u32, String)> {
    let router = town.router(stops, Car, Measure::Time);
    let places = (0..stops.len()).map(|stop| router.place(stop));
    places.map(|place| (place.metres.round() as u32, place.street)).collect()
}

#[test]
fn a_stop_goes_to_the_nearest_segment_that_leads_everywhere() {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [10.0, 0.0], [20.0, 0.0]], "highway=residential, name=Long Street");
    town.way(&[[10.0, 0.0], [10.0, 2.0]], "highway=residential, oneway=yes, name=Trap");
    town.way(&[[4.0, 1.0], [6.0, 1.0]], "highway=residential, name=Island");
    let long = |metres| (metres, "Long Street".to_owned());
    assert_eq!(places(&town, &[[5.0, 1.0], [10.0, 2.0], [23.0, 4.0]]), [100, 200, 500].map(long));
}

#[test]
fn a_tunnel_takes_no_stop_from_the_street_above() {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [9.0, 0.0]], "highway=primary, tunnel=yes, ref=T");
    town.way(&[[0.0, 0.0], [0.0, 0.3], [9.0, 0.3], [9.0, 0.0]], "highway=service, name=Up");
    assert_eq!(places(&town, &[[5.0, 0.1], [5.0, 0.0]]), [(20, "Up".into()), (0, "T".into())]);
}

#[test]
fn stops_on_an_island_stay_there() {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [0.0, 5.0]], "highway=residential, name=Mainland");
    town.way(&[[0.0, 5.0], [0.0, 9.0]], "highway=residential, name=Mainland");
    town.way(&[[20.0, 0.0], [20.0, 9.0]], "highway=residential, name=Island");
    let stops = [[0.0, 3.0], [20.0, 1.0], [20.0, 2.0], [20.0, 3.0]];
    assert_eq!(places(&town, &stops), [2000, 0, 0, 0].map(|metres| (metres, "Island".to_owned())));
    assert_eq!(places(&town, &stops[..2]), [0, 2000].map(|metres| (metres, "Mainland".to_owned())));
    assert_eq!(town.router(&stops, Car, Measure::Time).place(0).metres_to_any, 0.0);
}

#[test]
fn a_stop_behind_on_a_one_way_street_is_round_the_block() {
    let mut town = Town::default();
    let ring = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [0.0, 1.0], [0.0, 0.0]];
    town.way(&ring, "highway=residential, oneway=yes");
    assert_eq!(town.metres([[1.0, -0.2], [2.0, 0.1]], Car), [100, 700]);
    assert_eq!(town.metres([[1.0, 0.0], [1.0, 0.0]], Car), [0, 0]);
    assert_eq!(town.metres([[0.0, 0.0], [0.0, 0.5]], Car), [750, 50]);
}

#[test]
fn a_stop_at_a_barrier_stays_on_one_side() {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]], STREET);
    town.tag([1.0, 0.0], "barrier=bollard");
    let table = table(&town.router(&[[1.0, 0.0], [0.5, 0.0], [1.0, 0.5]], Car, Measure::Distance));
    assert_eq!((table[1] + table[2] + 500) / 1000, 50 + 350);
}

#[test]
fn a_road_may_cross_the_date_line() {
    let mut town = Town { origin: [180.0, 0.0], ..Town::default() };
    town.way(&[[-3.0, 0.0], [-2.0, 0.0], [2.0, 0.0], [3.0, 0.0]], STREET);
    assert_eq!(town.metres([[-2.5, 0.1], [1.0, 0.1]], Car), [350, 350]);
}

#[test]
fn a_track_follows_the_bends_and_names_its_roads() {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [2.0, 0.0], [2.0, 1.0]], "highway=service, name=Lane");
    town.way(&[[5.0, 1.0], [3.0, 1.0], [2.0, 1.0], [1.0, 1.0]], "highway=primary, name=Road");
    town.way(&[[5.0, 1.0], [90.0, 1.0]], STREET);
    town.way(&[[90.0, 1.0], [91.0, 1.0]], "highway=residential, name=Far");
    let router = town.router(&[[1.0, -0.5], [4.0, 1.0]], Car, Measure::Time);
    let tracks = router.tracks(&[(0, 1), (1, 0), (1, 1)]);
    let near = |(got, at): (&[f64; 2], At)| {
        got.iter().zip(town.position(at)).all(|(got, wanted)| (got - wanted).abs() < 2e-7)
    };
    let (line, there) =
        ([[1.0, 0.0], [2.0, 0.0], [2.0, 1.0], [3.0, 1.0], [4.0, 1.0]], &tracks.legs[&(0, 1)]);
    assert!(there.line.len() == 5 && there.line.iter().zip(line).all(near), "{:?}", there.line);
    assert!(tracks.legs[&(1, 0)].line.iter().eq(there.line.iter().rev()));
    assert_eq!(tracks.legs[&(1, 1)].line, [there.line[4]]);
    let roads: Vec<_> = there.roads.iter().map(|road| (&road.0[..], road.1.round())).collect();
    assert_eq!(roads, [("Lane", 200.0), ("Road", 200.0)]);

    let streets = router.streets_around(&tracks);
    let streets: Vec<_> = streets.iter().map(|it| (it.rank, &it.name[..], it.line.len())).collect();
    assert_eq!(streets, [(Rank::Path, "Lane", 3), (Rank::Minor, "", 2), (Rank::Major, "Road", 4)]);
}
