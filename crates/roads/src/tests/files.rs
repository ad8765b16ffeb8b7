//! The ways in which a map is stored, and in which a file can be wrong.

use std::ops::ControlFlow::Break;

use fastrand::Rng;
use tercet_io::Input;

use super::town::{At, STREET, Storage, Town, blob, framed, read, table};
use crate::pbf::messages::{Blob, HeaderBlock};
use crate::{Failure, Mode, Router, Settings};

/// Enough nodes that their ids are sorted in parts, in no order, and some of them of no road.
fn town(rng: &mut Rng) -> Town {
    let mut town = Town::default();
    let mut corners: Vec<At> = (0..900).map(|at| [at / 30, at % 30].map(f64::from)).collect();
    rng.shuffle(&mut corners);
    for at in corners {
        town.tag(at, if rng.u8(..20) == 0 { "barrier=bollard" } else { "" });
    }
    for line in (0..25).map(f64::from) {
        let steps = || (0..25).map(f64::from);
        town.way(&steps().map(|step| [line, step]).collect::<Vec<_>>(), STREET);
        town.way(&steps().map(|step| [step, line]).collect::<Vec<_>>(), "highway=primary");
    }
    town
}

fn refusal(file: Vec<u8>) -> String {
    match read(file, &[[0.0, 0.0]], Settings::default()) {
        Err(Failure::Bad(error)) => error.to_string(),
        _ => panic!("it was not refused"),
    }
}

#[test]
fn no_cost_depends_on_the_storage_or_the_threads() {
    let mut rng = Rng::with_seed(3);
    let town = town(&mut rng);
    let stops: Vec<_> = (0..8).map(|_| town.position([0; 2].map(|_| 25.0 * rng.f64()))).collect();
    let costs = |storage, threads| {
        table(
            &read(town.file(storage), &stops, Settings { threads, ..Settings::default() }).unwrap(),
        )
    };
    let plain =
        costs(Storage { is_sorted: false, is_dense: false, is_packed: false, block: 9999 }, 1);
    for _ in 0..20 {
        let [is_sorted, is_dense, is_packed] = [0; 3].map(|_| rng.bool());
        let storage = Storage { is_sorted, is_dense, is_packed, block: rng.usize(1..200) };
        assert_eq!(costs(storage, rng.usize(1..6)), plain);
    }
}

#[test]
fn a_road_breaks_where_the_extract_lacks_a_node() {
    let mut town = Town::default();
    town.way(&[[0.0, 0.0], [1.0, 0.0], [3.0, 0.0], [4.0, 0.0]], STREET);
    town.way(&[[0.0, 0.0], [0.0, 1.0], [0.0, 1.0], [4.0, 1.0], [4.0, 0.0]], STREET);
    town.ways[0].0.insert(2, 1000);
    town.ways[1].0.push(-1000);
    assert_eq!(town.metres([[1.0, 0.0], [3.0, 0.0]], Mode::Car), [800, 800]);
}

#[test]
fn a_file_that_is_no_usable_map_is_named() {
    let whole = town(&mut Rng::with_seed(4)).file(Storage::USUAL);
    let mut damaged = whole.clone();
    damaged[whole.len() / 2] ^= 0x55;
    let header = |required: &str, optional: &str| {
        let [required_features, optional_features] = [required, optional].map(|it| vec![it.into()]);
        blob("OSMHeader", &HeaderBlock { required_features, optional_features }, true)
    };
    let mut paths = Town::default();
    paths.way(&[[0.0, 0.0], [1.0, 0.0]], "highway=footway");
    let mut trap = Town::default();
    trap.way(&[[0.0, 0.0], [1.0, 0.0]], "highway=service, oneway=yes");
    let mut star = Town::default();
    (1..1100).for_each(|ray| _ = star.way(&[[0.0, 0.0], [1.0, f64::from(ray)]], STREET));
    for (file, cause) in [
        (Vec::new(), "empty"),
        (b"name,lat,lon\n".to_vec(), "no OpenStreetMap PBF"),
        (b"<?xml version='1.0'?>\n<osm version='0.6'>".to_vec(), "XML"),
        (b"<!DOCTYPE html><HTML>".to_vec(), "web page"),
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        ([&whole[..], &[0; 40]].concat(), "damaged"),
        (damaged, "damaged"),
        (header("HistoricalInformation", ""), "history"),
        (header("Holograms", ""), "Holograms"),
        (header("DenseNodes", "LocationsOnWays"), "positions in its ways"),
        (framed("OSMHeader", &Blob { raw_size: 9, ..Blob::default() }), "not with zlib"),
        (header("DenseNodes", ""), "no roads"),
        (paths.file(Storage::USUAL), "no roads to travel by car"),
        (trap.file(Storage::USUAL), "way back by car"),
        (star.file(Storage::USUAL), "meet at one node"),
    ] {
        let refusal = refusal(file);
        assert!(refusal.contains("town.osm.pbf") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_caller_can_cancel() {
    let town = town(&mut Rng::with_seed(5));
    let stops = [town.position([1.0, 1.0]), town.position([20.0, 20.0])].repeat(1500);
    let map = Input::from_bytes("town.osm.pbf", town.file(Storage::USUAL));
    let mut go_on = |_| std::ops::ControlFlow::Continue(());
    let router = Router::read(&map, &stops, Settings::default(), &mut go_on).unwrap();
    assert!(matches!(router.table(&mut |_| Break(())), Err(Failure::Cancelled)));
}
