//! Distances that can be worked out by hand.

use tercet_route::{Costs, Metric};

fn distance(metric: Metric, from: [f64; 3], to: [f64; 3]) -> Option<u64> {
    Costs::points(vec![from, to], metric).unwrap().direct(0, 1)
}

#[test]
fn each_metric_rounds_as_it_is_defined() {
    let expected = [
        (Metric::Plane { scale: 100.0 }, 1312),
        (Metric::Euc2d, 5),
        (Metric::Euc3d, 13),
        (Metric::Man2d, 7),
        (Metric::Man3d, 19),
        (Metric::Max2d, 4),
        (Metric::Max3d, 12),
        (Metric::Ceil2d, 6),
        (Metric::Att, 2),
    ];
    for (metric, cost) in expected {
        assert_eq!(distance(metric, [1.0, 1.0, 1.0], [4.2, -3.0, 13.08]), Some(cost), "{metric:?}");
    }
    assert_eq!(distance(Metric::Ceil2d, [0.0; 3], [3.0, 4.0, 0.0]), Some(5));
}

#[test]
fn the_globe_has_no_edge_at_the_date_line() {
    let metres = Metric::Globe { scale: 1.0 };
    assert_eq!(distance(metres, [0.0, 179.5, 0.0], [0.0, -179.5, 0.0]), Some(111_195));
    assert_eq!(distance(metres, [90.0, 0.0, 0.0], [-90.0, 12.0, 0.0]), Some(20_015_114));
}

#[test]
fn geo_reads_degrees_and_minutes() {
    // 0° 30′ north to 0° 30′ south is one degree: 111.3 km on TSPLIB's sphere.
    assert_eq!(distance(Metric::Geo, [0.3, 5.0, 0.0], [-0.3, 5.0, 0.0]), Some(112));
}
