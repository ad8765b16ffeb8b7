//! What the tags of ways and nodes mean.

use super::town::{At, STREET, Town};
use crate::Mode::{self, Bike, Car, Foot};

const ENDS: [At; 2] = [[-0.5, 0.0], [4.5, 0.0]];

/// A short cut with these tags beside a detour. Between the [`ENDS`] they make 500 m and 1,100 m.
fn short_cut(tags: &str) -> Town {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [2.0, 0.0], [4.0, 0.0]], tags);
    town.way(&[[-1.0, 0.0], [0.0, 0.0], [0.0, 3.0], [4.0, 3.0], [4.0, 0.0], [5.0, 0.0]], STREET);
    town
}

/// For car, bike and foot: `=` where it is taken both ways, `>` or `<` for one, `x` for neither.
fn directions(town: &Town) -> String {
    let sign = |mode| match town.metres(ENDS, mode) {
        [500, 500] => '=',
        [500, 1100] => '>',
        [1100, 500] => '<',
        [1100, 1100] => 'x',
        other => panic!("{other:?}"),
    };
    [Car, Bike, Foot].map(sign).iter().collect()
}

#[test]
fn a_way_is_open_as_its_kind_and_its_tags_say() {
    for (expected, tags) in [
        ("===", "highway=primary"),
        (">xx", "highway=motorway"),
        ("=xx", "highway=motorway, oneway=no"),
        ("=xx", "highway=trunk, motorroad=yes"),
        ("xx=", "highway=footway"),
        ("xx=", "highway=footway, access=yes"),
        ("x==", "highway=footway, bicycle=yes"),
        ("x==", "highway=footway, bicycle=dismount"),
        ("x=x", "highway=cycleway"),
        ("x==", "highway=path"),
        ("xx=", "highway=steps, motor_vehicle=yes"),
        ("===", "highway=pedestrian, vehicle=yes"),
        ("xx=", "highway=pedestrian, area=yes"),
        ("xxx", "highway=construction"),
        ("xxx", "building=yes"),
        ("xx=", "highway=platform"),
        ("xx=", "highway=service, smoothness=impassable"),
        ("xxx", "highway=service, access=private"),
        ("xx=", "highway=service, access=no, foot=yes"),
        ("=xx", "highway=service, access=no, motorcar=permissive"),
        ("xx=", "highway=service, vehicle=no"),
        ("x==", "highway=service, motor_vehicle=agricultural;forestry"),
        ("===", "highway=service, motor_vehicle=no, motorcar=yes"),
        ("===", "highway=service, access=unknown"),
        ("x==", "highway=service, service=emergency_access"),
        ("=x=", "highway=primary, bicycle=use_sidepath"),
        (">==", "highway=service, motor_vehicle:backward=no"),
        (">>=", "highway=service, oneway=yes"),
        ("<<=", "highway=service, oneway=-1"),
        ("xx=", "highway=service, oneway=reversible"),
        ("===", "highway=service, oneway=alternating"),
        (">>=", "highway=primary, junction=roundabout"),
        (">==", "highway=service, oneway=yes, oneway:bicycle=no"),
        (">==", "highway=service, oneway=yes, cycleway:left=opposite_lane"),
        (">>=", "highway=service, oneway=yes, cycleway:right=lane, cycleway:right:oneway=yes"),
        ("=>=", "highway=service, oneway:bicycle=yes"),
        ("xx>", "highway=footway, oneway:foot=yes"),
        ("x==", "route=ferry"),
        ("===", "route=ferry, motor_vehicle=yes"),
        // These are open, but not to go through.
        ("xxx", "highway=residential, access=destination"),
        ("x==", "highway=residential, motor_vehicle=delivery"),
        ("x==", "highway=service, service=parking_aisle"),
        ("x==", "highway=track"),
    ] {
        assert_eq!(directions(&short_cut(tags)), expected, "{tags}");
    }
}

#[test]
fn a_barrier_stops_those_whom_it_is_for() {
    for (expected, tags) in [
        ("x==", "barrier=bollard"),
        ("===", "barrier=bollard, motor_vehicle=yes"),
        ("xx=", "barrier=bollard, bicycle=no"),
        ("===", "barrier=gate"),
        ("xxx", "barrier=gate, access=private"),
        ("xx=", "barrier=lift_gate, access=private, foot=yes"),
        ("xxx", "barrier=gate, locked=yes"),
        ("xx=", "barrier=stile"),
        ("xxx", "barrier=wall"),
        ("===", "barrier=kerb, kerb=lowered"),
        ("===", "barrier=toll_booth"),
        ("===", "highway=traffic_signals"),
        ("x==", "motor_vehicle=no"),
        // These tell who may cross the road.
        ("===", "highway=crossing, bicycle=no"),
        ("===", "highway=crossing, crossing=no, foot=no"),
    ] {
        let mut town = short_cut(STREET);
        town.tag([2.0, 0.0], tags);
        assert_eq!(directions(&town), expected, "{tags}");
    }
}

fn seconds_for_a_kilometre(tags: &str, mode: Mode) -> [u64; 2] {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [12.0, 0.0]], tags);
    town.seconds([[1.0, 0.0], [11.0, 0.0]], mode)
}

#[test]
fn speeds_follow_the_kind_the_limit_and_the_surface() {
    for (seconds, mode, tags) in [
        (144, Car, "highway=residential"),
        (150, Car, "highway=primary, maxspeed=30"),
        (93, Car, "highway=primary, maxspeed=30 mph"),
        (90, Car, "highway=primary, maxspeed=DE:urban"),
        (150, Car, "highway=primary, maxspeed=DE:zone30"),
        (150, Car, "highway=primary, maxspeed=FR:zone:30"),
        (90, Car, "highway=primary, maxspeed=70;50"),
        (32, Car, "highway=trunk, maxspeed=none"),
        (55, Car, "highway=primary, maxspeed=signals"),
        (55, Car, "highway=primary, maxspeed=0"),
        (120, Car, "highway=primary, surface=gravel"),
        (240, Bike, "highway=primary, maxspeed=100"),
        (514, Bike, "highway=primary, maxspeed=walk"),
        (900, Bike, "highway=primary, bicycle=dismount"),
        (720, Foot, "highway=primary"),
    ] {
        assert_eq!(seconds_for_a_kilometre(tags, mode), [seconds; 2], "{tags}");
    }
    let uneven = "highway=primary, maxspeed=50, maxspeed:backward=30";
    assert_eq!(seconds_for_a_kilometre(uneven, Car), [90, 150]);
}

#[test]
fn a_ferry_takes_its_duration_and_a_wait() {
    for duration in ["20", "0:20", "00:20:00"] {
        let mut town = Town::default();
        town.way(&[[0.0, 0.0], [1.0, 0.0]], "highway=footway");
        town.way(&[[1.0, 0.0], [30.0, 0.0]], &format!("route=ferry, duration={duration}"));
        town.way(&[[30.0, 0.0], [31.0, 0.0]], "highway=footway");
        assert_eq!(town.seconds([[0.0, 0.0], [31.0, 0.0]], Foot), [72 + 600 + 1200 + 72; 2]);
    }
}

#[test]
fn a_zone_is_entered_only_for_a_stop_within_it() {
    let town = short_cut("highway=residential, access=destination");
    assert_eq!(town.metres([[-0.5, 0.0], [3.0, 0.0]], Car), [350, 350]);
    assert_eq!(town.metres([[0.0, 0.0], [4.0, 0.0]], Car), [1000, 1000], "at its mouths");

    // Those who live there may leave it and come back, where that is shorter.
    let mut town = Town::default();
    town.way(&[[-1.0, 0.0], [0.0, 0.0], [1.0, 0.0], [2.0, 0.0]], STREET);
    town.way(&[[0.0, 0.0], [0.0, 9.0], [1.0, 9.0], [1.0, 0.0]], "highway=track");
    assert_eq!(town.metres([[0.0, 1.0], [1.0, 1.0]], Car), [300, 300]);

    // It is the only way to the street behind it.
    town.way(&[[0.0, 9.0], [-2.0, 9.0]], STREET);
    assert_eq!(town.metres([[-0.5, 0.0], [-1.0, 9.0]], Car), [1050, 1050]);
}

#[test]
fn a_ring_of_two_ways_goes_round_a_zone() {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [4.0, 0.0]], "highway=residential, access=destination");
    town.way(&[[0.0, 0.0], [0.0, 3.0], [4.0, 3.0], [4.0, 0.0]], STREET);
    assert_eq!(town.metres([[0.0, 0.5], [4.0, 0.5]], Car), [900, 900]);
}
