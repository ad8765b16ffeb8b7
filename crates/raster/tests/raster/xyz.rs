//! Lists with a cell on each line, and grids that are three cells wide.

use tercet_io::{Input, Part};
use tercet_raster::{Format, Request};

use super::{assert_refused, open, read, values_of};

#[test]
fn a_grid_comes_back_from_its_cells_in_any_order() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cases = 0;
    for case in 0..200 {
        let (width, height) = (random.usize(6..40), random.usize(6..20));
        let step = [1.0, 30.0, 1.0 / 120.0][random.usize(..3)];
        // Only cells off the first row and column are absent, so that the size is known.
        let is_absent =
            |at: usize| case % 3 == 0 && at > width && !at.is_multiple_of(width) && at % 7 == 3;
        let values: Vec<u8> = (0..width * height).map(|_| random.u8(..)).collect();
        let mut order: Vec<usize> = (0..values.len()).filter(|&at| !is_absent(at)).collect();
        match random.u8(..3) {
            0 => {}
            1 => order.sort_by_key(|at| at % width),
            _ => random.shuffle(&mut order),
        }
        let mark = [" ", ",", ";", "\t", ", "][random.usize(..5)];
        let mut text = ["", "X Y Z\n", "# survey\n"][random.usize(..3)]
            .replace(" Y ", &format!("{mark}Y{mark}"));
        for at in order {
            let (x, y) = (7.5 + (at % width) as f64 * step, 50.0 - (at / width) as f64 * step);
            text += &format!("{x:.4}{mark}{y:.4}{mark}{}\n", values[at]);
        }
        let shown = |at| if is_absent(at) { "-".to_owned() } else { values[at].to_string() };
        let expected: Vec<String> = (0..values.len()).map(shown).collect();
        let input = Input::from_bytes("cells.txt", text);
        assert_eq!(values_of(&input, &Request::default()), expected.join(" "), "case {case}");
        let place = open(&input, &Request::default()).unwrap().georeference.unwrap();
        let [x, y] = place.transform().unwrap().centre(0.0, 0.0);
        assert!((x - 7.5).hypot(y - 50.0) < 1e-4 && input.notes(Part::plain)[0].contains("XYZ"));
        cases += 1;
    }
    assert_eq!(cases, 200);
}

#[test]
fn headings_name_the_columns() {
    for text in [
        "lat,lon,height (m)\n1,0,5\n1,1,6\n0,0,7\n0,1,\n",
        ",x,y,cover\n0,0,1,5\n1,1,1,6\n2,0,0,7\n",
        "Survey,,\n,,\nx,y,z\nm,m,m\n\"1,000.5\",1,5\n\"1,001.5\",1,6\n1000.5,0,7\n,,\n",
        "| x | y | z |\n|---|---|---|\n| 0 | 1 | 5 |\n| 1 | 1 | 6 |\n| 0 | 0 | 7 |\n",
        "Z;Easting;Northing\n5;0,5;1,5\n6;1,5;1,5\n7;0,5;0,5\n",
    ] {
        assert_eq!(values_of(&Input::from_bytes("in.csv", text), &Request::default()), "5 6 7 -");
    }
}

#[test]
fn a_grid_of_three_columns_stays_one() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cases = 0;
    for rows in (1..60).chain([5000]) {
        for values in [2, 5, 256] {
            let line = |_| format!("{:?}\n", [(); 3].map(|()| random.u32(..values)));
            let text = (0..rows).map(line).collect::<String>().replace(['[', ']'], "");
            assert_eq!(Format::of(&Input::from_bytes("in", text)).unwrap(), Format::Grid);
            cases += 1;
        }
    }
    assert_eq!(cases, 180);
    for (text, is_in_doubt) in [
        ("1 0 1\n0 1 0\n1 1 0\n0 0 1\n1 1 1", false),
        ("0 0 1\n1 0 0\n0 1 0\n1 1 1", true),
        ("10 50 1\n20 50 0\n30 50 0\n40 50 1", true),
    ] {
        let input = Input::from_bytes("in", text);
        assert_eq!(values_of(&input, &Request::default()), text.replace('\n', " "));
        assert_eq!(input.notes(Part::plain).concat().contains("<format xyz>"), is_in_doubt);
    }
}

#[test]
fn points_that_are_no_grid_are_refused() {
    for (lines, words) in [
        ("0 0 5\n1 0 5\n2.5 0 5\n3.9 0 5", "its x is not evenly spaced"),
        ("0 0 5\n1 0 5\n1 0 6", "two lines for x 1, y 0"),
        ("0 0 5\n1 1 5\n9999 9999 5", "past the limit for 3 lines"),
        ("#N/A 0 5\n1 0 5", "line 2: \"#N/A\" is not a number"),
        ("0 0 5\n1 0", "line 3: this line has 2 columns"),
        ("0 0 5\n1 0 high", "line 3: \"high\" is not a number"),
    ] {
        assert_refused(read(format!("x y z\n{lines}")), words);
    }
}
