//! The table of one vehicle's stops.

use tercet_roads::{Mode, Track, Tracks};
use tercet_stops::Stops;

use super::{badge, element};
use crate::page::escaped;
use crate::rounded;
use crate::wording::Wording;

/// A leg names so many of its roads: those that it follows for longest.
const MOST_ROADS: usize = 3;
/// A stop says how far it is from the road, past so many metres.
const WORTH_A_WORD: f64 = 50.0;

pub(crate) struct Timetable<'a> {
    pub stops: &'a Stops,
    pub tracks: Option<&'a Tracks>,
    /// Whether [`Row::time`] is a time of day, and not the travel so far.
    pub is_timed: bool,
    pub colour: &'a str,
}

/// A stop. Each pair is the main thing, and a remark on it. Any text may be empty.
#[derive(Default)]
pub(crate) struct Row<'a> {
    pub stop: usize,
    pub mark: String,
    /// That of its badge, if not the table's.
    pub colour: Option<&'static str>,
    pub leg: Option<Leg<'a>>,
    pub time: [String; 2],
    pub window: [String; 2],
    pub load: [String; 2],
}

/// The way to a stop.
pub(crate) struct Leg<'a> {
    pub from: usize,
    pub via: &'a [usize],
    pub cost: u64,
}

impl Timetable<'_> {
    /// Without the columns that are empty throughout.
    pub fn of(&self, anchor: &str, rows: &[Row<'_>]) -> String {
        let columns = [
            ("mark", "#"),
            ("stop", "Stop"),
            if self.is_timed { ("time", "Time") } else { ("time so-far", "So far") },
            ("window", "Window"),
            ("load", "Load"),
            ("leg", "The way there"),
            ("go", "Link"),
        ];
        let rows: Vec<[String; 7]> = rows.iter().map(|row| self.cells(row)).collect();
        let is_filled = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
        let shown: Vec<usize> = (0..columns.len()).filter(is_filled).collect();
        let mut text = format!("<table id=\"{anchor}\">\n<thead><tr>");
        for &column in &shown {
            let (class, heading) = columns[column];
            text += &format!("<th class=\"{class}\">{heading}</th>");
        }
        text += "</tr></thead>\n<tbody>\n";
        for row in rows {
            text += "<tr>";
            for &column in &shown {
                text += &format!("<td class=\"{}\">{}</td>", columns[column].0, row[column]);
            }
            text += "</tr>\n";
        }
        text + "</tbody>\n</table>\n"
    }

    fn cells(&self, row: &Row<'_>) -> [String; 7] {
        let pair = |[main, remark]: &[String; 2]| element("span", main) + &element("small", remark);
        [
            badge(&row.mark, row.colour.unwrap_or(self.colour)),
            self.address(row.stop),
            pair(&row.time),
            pair(&row.window),
            pair(&row.load),
            row.leg.as_ref().map(|leg| pair(&self.way(leg, row.stop))).unwrap_or_default(),
            row.leg.as_ref().and_then(|_| self.link(row.stop)).unwrap_or_default(),
        ]
    }

    /// Each part is isolated, so that a name that runs from right to left turns nothing else.
    fn address(&self, stop: usize) -> String {
        let mut street = self.stops.streets.get(stop).cloned().unwrap_or_default();
        // An address among the kept columns may already say it.
        if self.stops.details.of(stop).any(|(_, detail)| detail.contains(&street)) {
            street.clear();
        }
        let place = self.stops.placement(stop);
        if let Some(place) = place.filter(|place| place.metres > WORTH_A_WORD) {
            let road = if place.street.is_empty() { "the road" } else { &place.street };
            street = format!("{} from {road}", rounded::length(place.metres));
        }
        let mut text = element(r#"b dir="auto""#, &Wording::new(self.stops).mention(stop));
        text += &element(r#"small dir="auto""#, &street);
        for (heading, detail) in self.stops.details.of(stop) {
            let [heading, detail] = [heading, detail].map(escaped);
            text += &format!(
                "<small><bdi>{heading}</bdi>: <bdi class=\"detail\">{detail}</bdi></small>"
            );
        }
        text
    }

    /// What a leg takes, and what it passes.
    fn way(&self, leg: &Leg<'_>, to: usize) -> [String; 2] {
        let wording = Wording::new(self.stops);
        let Some(tracks) = self.tracks else {
            return [wording.rounded(leg.cost), after_via(&wording.list(leg.via, " → "))];
        };
        let walk = [&[leg.from], leg.via, &[to]].concat();
        if tracks.along(&walk).all(|track| track.metres < 0.5) {
            return ["the same place on the road".into(), String::new()];
        }
        let [span, length] = extent(tracks.along(&walk));
        let roads = main_roads(tracks.along(&walk).flat_map(|track| &track.roads));
        [format!("{span} · {length}"), after_via(&roads.join(" → "))]
    }

    /// A Google Maps URL, which opens the app or else the browser. Without an origin, it leads from
    /// where the phone is.
    fn link(&self, stop: usize) -> Option<String> {
        let map = self.stops.map.as_ref().filter(|map| map.on_globe)?;
        // A junction of the costs has no position.
        let [lon, lat] = (stop < map.positions.len()).then(|| map.position(stop))?;
        let mode = match self.tracks.map(|tracks| tracks.mode) {
            Some(Mode::Car) => "&amp;travelmode=driving",
            Some(Mode::Bike) => "&amp;travelmode=bicycling",
            Some(Mode::Foot) => "&amp;travelmode=walking",
            None => "",
        };
        Some(format!(
            "<a href=\"https://www.google.com/maps/dir/?api=1&amp;destination={lat:.7}%2C{lon:.7}\
             {mode}&amp;dir_action=navigate\" target=\"_blank\" rel=\"noreferrer\">Go</a>"
        ))
    }
}

/// What some `walks` through stops take: their time and length on roads, and else their `cost`.
pub(crate) fn travel(
    stops: &Stops,
    tracks: Option<&Tracks>,
    cost: u64,
    walks: &[&[usize]],
) -> String {
    let Some(tracks) = tracks else {
        return format!("travel {}", Wording::new(stops).rounded(cost));
    };
    let [span, length] = extent(walks.iter().flat_map(|walk| tracks.along(walk)));
    format!("{span} and {length} {}", tracks.mode.in_words())
}

/// The time and the length of all `tracks`.
fn extent<'a>(tracks: impl Iterator<Item = &'a Track>) -> [String; 2] {
    let (mut seconds, mut metres) = (0.0, 0.0);
    for track in tracks {
        seconds += track.seconds;
        metres += track.metres;
    }
    [rounded::span(seconds), rounded::length(metres)]
}

fn after_via(list: &str) -> String {
    if list.is_empty() { String::new() } else { format!("via {list}") }
}

/// The roads with the most metres, in the order in which they are first taken.
fn main_roads<'a>(roads: impl Iterator<Item = &'a (String, f64)>) -> Vec<&'a str> {
    let mut totals: Vec<(&str, f64)> = Vec::new();
    for (name, metres) in roads {
        match totals.iter_mut().find(|(known, _)| known == name) {
            Some((_, total)) => *total += metres,
            None => totals.push((name, *metres)),
        }
    }
    let mut longest: Vec<usize> = (0..totals.len()).collect();
    longest.sort_by(|&a, &b| totals[b].1.total_cmp(&totals[a].1));
    longest.truncate(MOST_ROADS);
    longest.sort_unstable();
    longest.into_iter().map(|road| totals[road].0).collect()
}
