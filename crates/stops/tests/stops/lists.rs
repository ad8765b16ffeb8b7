//! Lists that look like something else, and the columns that only a list has.

use crate::forms::read_with;
use crate::stops::{all_read_as, all_refused, read, summary};

/// What each of the options in the refusal of `text` makes of it.
fn ways_out(text: &str) -> Vec<String> {
    let message = read(text).expect_err(text).to_string();
    let offers = message.lines().filter(|line| line.contains('<'));
    offers.map(|line| read_with(text, line).unwrap()).collect()
}

#[test]
fn a_header_of_roles_outranks_a_square_shape() {
    all_read_as("0 1 2|0/0 0/9 4/0", &["id,x,y\n0,0,0\n1,0,9\n2,4,0"]);
    all_read_as("0 1 2|0>1:3 1>0:3 1>2:0", &["from,to,cost\n0,1,3\n1,0,3\n1,2,0"]);
    all_read_as(
        "1 2 3 4|3/4 5/9 8/1 7/7",
        &["node id,X,Y,lanes\n1,3,4,2\n2,5,9,1\n3,8,1,2\n4,7,7,3"],
    );
    all_read_as("|2 5 3 1 6 4", &["# time from i to j\n0 2 5\n3 0 1\n6 4 0"]);
}

#[test]
fn only_costs_settle_the_decimal_mark() {
    all_read_as("A B C|0>1:1.5 1>2:2.125", &["from,to,km,bus\nA,B,1.500,\"3,4\"\nB,C,2.125,7"]);
    all_refused(&[
        ("from;to;m\n2.1;2.2;3.400\n2.2;2.3;800", "thousands or decimals"),
        ("from;to;m\nA;B;3.400\nB;C;800\n\nDate:;11.2023", "thousands or decimals"),
    ]);
}

#[test]
fn a_load_or_a_speed_is_no_cost() {
    all_read_as(
        "A B C|0>1:2 1>2:6",
        &[
            "from,to,weight (kg),distance (km)\nA,B,900,2\nB,C,100,6",
            "from,to,km,unit\nA,B,2,km\nB,C,6,km",
            "id,from,to,cost\n1,A,B,2\n2,B,C,6\nTotal,0,0,8",
            "start_vid,end_vid,agg_cost\nA,B,2\nB,C,6",
            "from,to,cost\nA,B,2\nB,C,6\n\nBy: us\nState: draft\nVersion: 1,5",
        ],
    );
    all_refused(&[("from,to,speed (km/h)\nA,B,30\nB,C,80", "the roads have no costs")]);
}

#[test]
fn a_doubt_shows_an_option_for_each_reading() {
    assert_eq!(ways_out("from,to,km,min\nA,B,2,9"), ["A B|0>1:2", "A B|0>1:9"]);
    assert_eq!(ways_out("name,position\nA,\"10.5, 20.5\""), ["A|10.5/20.5", "A|20.5/10.5"]);
}

#[test]
fn a_heading_of_two_words_never_shifts_the_columns() {
    assert!(ways_out("stop id x y load\n1 0 2 7\n2 3 4 50")[0].ends_with("|0/2 3/4"));
    all_refused(&[
        ("from to drive time lanes\nA B 20 2\nB C 50 1", "two words"),
        ("  rank lat stop name lon\n0 5 60.5 A 24.5\n1 6 61.5 B 25.5", "two words"),
    ]);
}

#[test]
fn a_title_with_a_bracket_heads_no_columns() {
    all_read_as("A B C|0>1:2 1>2:6", &["Roads today (km)\nA B 2\nB C 6"]);
}

#[test]
fn a_column_is_told_by_its_heading_or_its_number() {
    let text = "p,Kunde,q\n20.5,A,10.5\n21,B,11";
    let told = |line| read_with(text, line).map_err(|error| error.to_string());
    assert_eq!(told("<column lat=3> <column lon=p>").unwrap(), "A B|10.5/20.5 11/21");
    assert!(told("<column lat=r>").unwrap_err().contains("the columns are \"p\", \"Kunde\""));
}

#[test]
fn the_way_back_has_its_own_column() {
    all_read_as(
        "A B C|0>1:2 1>0:2 1>2:6 0>2:9",
        &[
            "source,target,cost,reverse_cost\nA,B,2,2\nB,C,6,-1\nC,A,-1,9",
            "source,target,km,cost,reverse_cost\nA,B,7,2,2\nB,C,7,6,\nC,A,7,-6,9",
            "from,to,km,oneway\nA,B,2,no\nB,C,6,yes\nC,A,9,-1",
            "u,v,length,oneway\nA,B,2,False\nB,C,6,True\nA,C,9,True",
        ],
    );
    all_refused(&[
        ("from,to,cost\nA,B,-1", "negative"),
        ("from,to,km,oneway\nA,B,2,perhaps", "whether the road is one-way"),
    ]);
}

#[test]
fn places_have_the_names_that_tell_them_apart() {
    all_read_as(
        "A B|10.5/20.5 11/21",
        &[
            "county,site,lat,lon\nKent,A,10.5,20.5\nKent,B,11,21",
            "name,lat_lng\nA,\"(10.5, 20.5)\"\nB,\"(11, 21)\"",
            "name,lon_lat\nA,20.5 10.5\nB,21 11",
            "name,lat,lon\nA,10.5,20.5\nC,,\nD,NaN,NaN\nB,11,21",
        ],
    );
    let (stops, _) = read("stop_id,stop_name,lat,lon\nq1,Quay,1,2\nq2,Quay,3,4\nm,Mill,,").unwrap();
    assert!(stops.ids.unwrap().iter().eq(["q1", "q2"]));
    assert!(stops.unplaced.iter().eq(["Mill"]));
}

#[test]
fn names_that_are_equal_as_numbers_stay_apart() {
    assert_eq!(summary("from,to,cost\n3.1,3.10,2\n3.10,4,6"), "3.1 3.10 4|0>1:2 1>2:6");
}
