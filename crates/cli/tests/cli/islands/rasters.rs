//! Colours, frames, and the files beside a raster.

use crate::support::Sandbox;

const GLOBE: &str = "ncols 4\nnrows 1\nxllcorner -180\nyllcorner 0\ncellsize 90\n1 0 0 1\n";

#[test]
fn cells_are_equal_if_all_their_bands_are() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ppm", "P3 6 1 255  200 0 0  200 0 0  0 200 0  0 200 9  0 0 0  0 0 70");
    let values = |flags: &str| {
        let stats = sandbox.run(&format!("islands a.ppm --by-value --stats -{flags}")).ok();
        let rows = stats.lines().skip(1).map(|row| row.rsplit(',').next().unwrap());
        rows.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(values(""), "200 200 200 70");
    assert_eq!(values(" --below 100"), "0 70");
    assert_eq!(values(" --band 2"), "200");
    assert!(sandbox.run("islands a.ppm --by-value --explain").ok().contains("1 cell of value 70"));
}

#[test]
fn a_frame_and_a_channel_of_a_hyperstack() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tif", include_bytes!("../../../../raster/tests/files/hyperstack.tif"));
    let found = sandbox.run("islands a.tif --stack --frame 2 --band 2 --above 100 --json").json();
    assert_eq!((&found["land_cells"], &found["depth"]), (&10.into(), &3.into()));
    sandbox.pipe("islands --frame 2", "1 0 1").refused("--frame is for the time points of a TIFF");
}

#[test]
fn no_output_replaces_a_side_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pgm", "P2 1 1 9 1");
    for (name, text) in
        [("a.wld", "1 0 0 -1 0 0"), ("a.prj", "?"), ("a.pgm.aux.xml", "<a/>"), ("a.pgm.msk", "?")]
    {
        sandbox.write(name, text);
        sandbox.run(&format!("islands a.pgm --stats ./{name}")).refused("would replace a file");
        assert_eq!(sandbox.read(name), text);
    }
}

#[test]
fn a_grid_round_the_globe_asks_for_wrap() {
    let asks = |flags: &str, grid: &str| {
        Sandbox::new().pipe(&format!("islands{flags}"), grid).stderr.contains("--wrap x")
    };
    assert!(asks("", GLOBE) && asks(" --wrap y", GLOBE));
    assert!(!asks(" --wrap x", GLOBE) && !asks("", &GLOBE.replace("90", "60")));
}

#[test]
fn stats_under_the_name_of_another_format_get_a_note() {
    for (name, is_noted) in [("a.xlsx", true), ("a.json", true), ("a.CSV", false), ("a", false)] {
        let outcome = Sandbox::new().pipe(&format!("islands --stats {name}"), "1 0 1");
        assert_eq!(outcome.stderr.contains("as CSV"), is_noted, "{name}");
        assert_eq!(outcome.ok(), "2\n");
    }
}
