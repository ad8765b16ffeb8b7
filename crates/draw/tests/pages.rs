//! The SVG file and the HTML page of a route, from stops and tracks in memory.

use tercet_draw::route::Answer;
use tercet_roads::{CREDIT, Mode, Rank, Street, Track, Tracks};
use tercet_stops::{Format, Map, Names, Scale, Stops};

const HOSTILE: &str = "\"'><img src=x onerror=f()>&";
const ESCAPED: &str = "\"'&gt;&lt;img src=x onerror=f()&gt;&amp;";

fn stops(positions: &[[f64; 2]], on_globe: bool) -> Stops {
    let map = Some(Map { positions: positions.to_vec(), on_globe });
    Stops { map, ..Stops::new(Format::Places, positions.len(), Scale::WHOLE) }
}

/// The SVG and the HTML of the route through `stops` in their order.
fn pictures(stops: &Stops, tracks: Option<&Tracks>) -> [String; 2] {
    let roads = (1..stops.count).map(|stop| (stop - 1, stop, 7));
    let costs = tercet_route::Costs::roads(stops.count, roads).unwrap();
    let route = tercet_route::solve(&costs, &tercet_route::Options::default()).unwrap();
    let answer = Answer { stops, costs: &costs, route: &route, revisit: true, tracks };
    let (mut svg, mut html) = (Vec::new(), Vec::new());
    answer.write_svg(&mut svg).unwrap();
    answer.write_html(&mut html).unwrap();
    [svg, html].map(|bytes| String::from_utf8(bytes).unwrap())
}

/// Two stops at the ends of one street.
fn street(name: &str, mode: Mode) -> (Stops, Tracks) {
    let line = vec![[-70.61, -33.45], [-70.6, -33.45]];
    let roads = [("Short", 5.0), (name, 600.0), ("Long", 200.0), ("Last", 90.0), ("Long", 30.0)];
    let roads = roads.map(|(name, metres)| (name.to_owned(), metres)).to_vec();
    let track = Track { line: line.clone(), metres: 925.0, seconds: 170.0, roads };
    let streets = vec![Street { rank: Rank::Major, name: name.into(), line: line.clone() }];
    (stops(&line, true), Tracks { mode, legs: [((0, 1), track)].into(), streets })
}

/// What the badges say.
fn numbers(svg: &str) -> Vec<usize> {
    let marks = svg.split("fill=\"white\">").skip(1).filter_map(|rest| rest.split('<').next());
    let mut numbers: Vec<usize> = marks.filter_map(|mark| mark.parse().ok()).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

#[test]
fn names_of_stops_and_streets_stay_text() {
    let (mut stops, tracks) = street(&format!("Via {HOSTILE}"), Mode::Car);
    let mut names = Names::default();
    names.push("Depot").unwrap();
    names.push(&format!("Shop {HOSTILE}")).unwrap();
    stops.names = Some(names);
    for picture in pictures(&stops, Some(&tracks)) {
        assert!(picture.contains(&format!(">Shop {ESCAPED}<")), "{picture}");
        assert!(picture.contains(&format!(">Via {ESCAPED}<")), "{picture}");
        assert!(!picture.contains("<img") && picture.contains(CREDIT));
    }
}

#[test]
fn a_leg_has_its_main_roads_and_a_link_in_its_mode() {
    for (mode, word) in [(Mode::Car, "driving"), (Mode::Bike, "bicycling"), (Mode::Foot, "walking")]
    {
        let (stops, tracks) = street("High", mode);
        let [_, html] = pictures(&stops, Some(&tracks));
        let query = format!("destination=-33.4500000%2C-70.6000000&amp;travelmode={word}&amp;");
        assert!(html.contains(&query) && html.matches("/maps/dir/").count() == 1);
        assert!(html.contains(">3 min · 930 m<") && html.contains(">via High → Long → Last<"));
    }
}

#[test]
fn the_scale_bar_is_true() {
    let (stops, tracks) = street("High", Mode::Car);
    let [svg, _] = pictures(&stops, Some(&tracks));
    // The stops are 928 m apart, and 720 pixels.
    assert!(svg.contains("v5h77.6v-5") && svg.contains(">100 m<"), "{svg}");
}

#[test]
fn a_page_shows_what_its_stops_allow() {
    let positions = [[1.0, 2.0], [359.0, 4.0]];
    let [_, globe] = pictures(&stops(&positions, true), None);
    assert!(globe.contains("destination=4.0000000%2C-1.0000000&amp;dir_action"));
    assert!(globe.contains("lines are straight") && !globe.contains("OpenStreetMap"));
    let [_, plane] = pictures(&stops(&positions, false), None);
    assert!(plane.contains("class=\"maps\"") && !plane.contains("https:"));
    let [_, bare] = pictures(&Stops::new(Format::Table, 2, Scale::WHOLE), None);
    assert!(bare.contains("wide diagram") && bare.contains(">stop 1</b>"));
    assert!(!bare.contains("class=\"maps\"") && !bare.contains("https:"));
}

#[test]
fn every_stop_of_a_crowd_has_its_number_and_a_long_route_has_some() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut crowd: Vec<[f64; 2]> = (0..200).map(|_| [random.f64(), random.f64()]).collect();
    crowd.extend([[-9.0, 0.0], [7.0, 3.0]]);
    let [svg, _] = pictures(&stops(&crowd, false), None);
    assert_eq!(numbers(&svg), Vec::from_iter(1..=202));

    let spiral = (0..1001).map(|stop| f64::from(stop + 100));
    let spiral: Vec<_> = spiral.map(|r| [r * (r / 30.0).cos(), r * (r / 30.0).sin()]).collect();
    let [svg, _] = pictures(&stops(&spiral, false), None);
    let steps = (20..=1000).step_by(20);
    assert_eq!(numbers(&svg), Vec::from_iter([1].into_iter().chain(steps).chain([1001])));
    assert!(svg.matches("rotate(").count() > 50);
}

#[test]
fn stops_in_one_place_or_one_line_have_a_picture() {
    for positions in [&[[3.0, 4.0]][..], &[[3.0, 4.0]; 9], &[[0.0, 0.0], [0.0, 1e-320]]] {
        let [svg, html] = pictures(&stops(positions, false), None);
        assert_eq!(numbers(&svg), Vec::from_iter(1..=positions.len()));
        assert!(![svg, html].iter().any(|text| text.contains("NaN") || text.contains("inf ")));
    }
}
