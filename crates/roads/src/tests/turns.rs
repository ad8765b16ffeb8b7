//! Turn restrictions, and what turning costs.

use super::town::{At, STREET, Town};
use crate::Mode::{Bike, Car, Foot};

const SOUTH: At = [0.0, -1.0];
const WEST: At = [-1.0, 0.0];

/// A crossing with dead ends of 200 m, but of 300 m to the east. Its node, and its ways from the
/// south, clockwise.
fn crossing() -> (Town, i64, [i64; 4]) {
    let mut town = Town::default();
    let ends = [[0.0, -2.0], [-2.0, 0.0], [0.0, 2.0], [3.0, 0.0]];
    let arms = ends.map(|end| town.way(&[end, [0.0, 0.0]], STREET));
    let middle = town.node([0.0, 0.0]);
    (town, middle, arms)
}

#[test]
fn a_restriction_binds_the_vehicles_that_it_names() {
    for (expected, tags) in [
        ([600, 600, 200], "type=restriction, restriction=no_left_turn"),
        ([600, 200, 200], "type=restriction, restriction=no_left_turn, except=psv;bicycle"),
        ([200, 600, 200], "type=restriction, restriction=no_left_turn, except=motorcar"),
        ([600, 200, 200], "type=restriction, restriction:motorcar=no_left_turn"),
        ([200, 600, 200], "type=restriction:bicycle, restriction=no_left_turn"),
        ([200, 200, 200], "type=restriction, restriction:hgv=no_left_turn"),
        ([200, 200, 200], "type=restriction, restriction=no_left_turn_on_red"),
        ([200, 200, 200], "type=route, restriction=no_left_turn"),
    ] {
        let (mut town, middle, [south, west, ..]) = crossing();
        town.relation(&[("from", south), ("at", middle), ("to", west)], tags);
        let metres = [Car, Bike, Foot].map(|mode| town.metres([SOUTH, WEST], mode));
        assert_eq!(metres, expected.map(|there| [there, 200]), "{tags}");
    }
}

#[test]
fn an_only_turn_bans_all_others() {
    let (mut town, middle, [south, _, _, east]) = crossing();
    let members = [("from", south), ("at", middle), ("to", east)];
    town.relation(&members, "type=restriction, restriction=only_right_turn");
    assert_eq!(town.metres([SOUTH, WEST], Car), [800, 200]);
}

#[test]
fn no_entry_has_many_ways_from() {
    let (mut town, middle, [south, west, north, _]) = crossing();
    let members = [("from", south), ("from", north), ("at", middle), ("to", west)];
    town.relation(&members, "type=restriction, restriction=no_entry");
    assert_eq!(town.metres([SOUTH, WEST], Car), [800, 200]);
}

#[test]
fn the_sign_tells_which_side_of_a_way_that_runs_on_is_meant() {
    let mut town = Town::default();
    let stem = town.way(&[[0.0, -2.0], [0.0, 0.0]], STREET);
    let bar = town.way(&[[-2.0, 0.0], [0.0, 0.0], [3.0, 0.0]], STREET);
    let middle = town.node([0.0, 0.0]);
    for (from, to) in [(stem, bar), (bar, stem)] {
        let members = [("from", from), ("at", middle), ("to", to)];
        town.relation(&members, "type=restriction, restriction=no_left_turn");
    }
    assert_eq!(town.metres([SOUTH, [1.0, 0.0]], Car), [200, 600]);
    assert_eq!(town.metres([WEST, SOUTH], Car)[0], 200);
}

#[test]
fn a_street_whose_way_on_never_leads_back_is_a_dead_end() {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [5.0, 0.0]], STREET);
    town.way(&[[5.0, 0.0], [9.0, 0.0]], "highway=residential, oneway=yes");
    assert_eq!(town.metres([[1.0, 0.0], [4.0, 0.0]], Car), [300, 300]);
}

#[test]
fn a_broken_restriction_binds_nobody() {
    let (plain, middle, [south, _, north, _]) = crossing();
    for members in [
        &[("from", south), ("at", middle), ("to", 99)][..],
        &[("from", south), ("at", 1), ("to", north)],
        &[("from", south), ("via", 99), ("to", north)],
        &[("from", south), ("to", north)],
    ] {
        let mut town = plain.clone();
        town.relation(members, "type=restriction, restriction=only_straight_on");
        assert_eq!(town.metres([SOUTH, WEST], Car), [200, 200]);
    }
}

#[test]
fn a_u_turn_across_a_dual_carriageway_leaves_the_crossing_open() {
    let (mut town, oneway) = (Town::default(), "highway=primary, oneway=yes");
    let up = town.way(&[[1.0, -3.0], [1.0, 0.0]], oneway);
    town.way(&[[1.0, 0.0], [1.0, 3.0], [0.0, 3.0], [0.0, 0.0]], oneway);
    let down = town.way(&[[0.0, 0.0], [0.0, -3.0], [1.0, -3.0]], oneway);
    let across = [[1.0, 0.0], [0.0, 0.0]].map(|end| town.way(&[end, [0.5, 0.0]], STREET));
    town.way(&[[1.0, 0.0], [9.0, 0.0]], STREET);
    town.way(&[[0.0, 0.0], [-9.0, 0.0]], STREET);
    let members = [("from", up), ("via", across[1]), ("via", across[0]), ("to", down)];
    town.relation(&members, "type=restriction, restriction=no_u_turn");
    assert_eq!(town.metres([[1.0, -1.0], [0.0, -1.0]], Car)[0], 900);
    assert_eq!(town.metres([[1.0, -1.0], WEST], Car)[0], 300);
    assert_eq!(town.metres([[2.0, 0.0], [0.0, -1.0]], Car)[0], 300);
    assert_eq!(town.metres([[1.0, -1.0], [0.25, 0.0]], Car)[0], 175, "a stop on the crossing");
}

#[test]
fn turns_and_lights_take_time() {
    let (mut town, ..) = crossing();
    assert_eq!(town.seconds([SOUTH, [0.0, 1.0]], Car), [29, 29]);
    assert_eq!(town.seconds([SOUTH, WEST], Car), [34, 34]);
    town.tag([0.0, 0.0], "highway=traffic_signals");
    assert_eq!(town.seconds([SOUTH, WEST], Car), [39, 39]);
}
