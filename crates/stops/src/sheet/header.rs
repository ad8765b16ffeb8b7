//! What the headings of a list's columns mean. Each list of words has the likeliest first.

use super::head::Row;
use crate::names::fold;

pub(super) const FROM: &[&str] = &[
    "from",
    "source",
    "origin",
    "src",
    "orig",
    "start",
    "u",
    "tail",
    "departure",
    "1",
    "a",
    "i",
    "von",
    "de",
    "desde",
    "origen",
    "origine",
    "depart",
    "출발",
    "출발지",
    "出発",
    "起点",
];
pub(super) const TO: &[&str] = &[
    "to",
    "target",
    "destination",
    "dst",
    "dest",
    "end",
    "v",
    "head",
    "arrival",
    "2",
    "b",
    "j",
    "nach",
    "ziel",
    "vers",
    "hasta",
    "destino",
    "arrivee",
    "도착",
    "도착지",
    "목적지",
    "到着",
    "终点",
];
pub(super) const LATITUDE: &[&str] = &[
    "lat",
    "latitude",
    "breite",
    "breitengrad",
    "latitud",
    "latitudine",
    "위도",
    "緯度",
    "纬度",
    "широта",
];
pub(super) const LONGITUDE: &[&str] = &[
    "lon",
    "lng",
    "long",
    "longitude",
    "lange",
    "laenge",
    "langengrad",
    "longitud",
    "longitudine",
    "경도",
    "経度",
    "经度",
    "долгота",
];
pub(super) const X: &[&str] = &["x", "easting", "east"];
pub(super) const Y: &[&str] = &["y", "northing", "north"];
pub(super) const Z: &[&str] = &["z"];
const NAME: &[&str] = &[
    "name", "label", "title", "stop", "place", "city", "town", "station", "site", "customer",
    "location", "address", "nom", "nombre", "ort", "이름", "장소", "지점", "名前", "名称", "node",
    "point", "code", "id", "no", "number",
];
/// What a square table may tell of each stop, beside its position and its costs.
const DETAILS: &[&str] =
    &["id", "no", "nr", "index", "unnamed0", "demand", "notes", "note", "comment", "remarks"];
/// The first two are the cost whatever else there is.
const COST: &[&str] = &[
    "cost",
    "weight",
    "time",
    "duration",
    "distance",
    "dist",
    "length",
    "len",
    "minutes",
    "min",
    "mins",
    "seconds",
    "sec",
    "hours",
    "km",
    "miles",
    "meters",
    "metres",
    "price",
    "fare",
    "value",
    "w",
    "traveltime",
    "kosten",
    "zeit",
    "dauer",
    "entfernung",
    "distanz",
    "cout",
    "duree",
    "temps",
    "tiempo",
    "distancia",
    "비용",
    "시간",
    "소요시간",
    "거리",
    "距離",
    "距离",
    "時間",
    "时间",
];
/// Words that make a time a moment, or a time spent at a stop: `start_time` is no cost.
const NO_TRIP: &[&str] = &[
    "start",
    "end",
    "departure",
    "arrival",
    "earliest",
    "latest",
    "open",
    "close",
    "window",
    "stamp",
    "service",
];
/// Words that may stand beside one of the above: `from_id`, `stop_lat`, `X coord`.
const FILLERS: &[&str] = &[
    "id",
    "name",
    "node",
    "vertex",
    "junction",
    "stop",
    "station",
    "city",
    "place",
    "location",
    "point",
    "site",
    "customer",
    "code",
    "coordinate",
    "coord",
    "position",
    "pos",
    "decimal",
    "degrees",
    "deg",
    "dd",
    "gps",
    "geo",
    "wgs84",
    "좌표",
];
const LENGTHS: &[&str] = &["m", "km", "mm", "cm", "ft", "mi"];

/// The headings of a row, without case, accents, punctuation or anything in brackets.
pub(super) struct Header(Vec<Vec<String>>);

impl Header {
    pub(super) fn of(row: &Row) -> Self {
        Self(row.cells.iter().map(|cell| words(cell)).collect())
    }

    /// The column whose heading comes first among `synonyms`.
    pub(super) fn find(&self, synonyms: &[&str]) -> Option<usize> {
        self.all(synonyms).first().copied()
    }

    /// The columns that have the heading that comes first among `synonyms`; bare ones if there are any.
    pub(super) fn all(&self, synonyms: &[&str]) -> Vec<usize> {
        let rank = |words: &Vec<String>| {
            let text = match &words[..] {
                [rest @ .., unit] if !rest.is_empty() && LENGTHS.contains(&unit.as_str()) => {
                    rest.concat()
                }
                _ => words.concat(),
            };
            let position = synonyms.iter().position(|word| holds_only(&text, word))?;
            Some((position, text != synonyms[position]))
        };
        let ranks: Vec<_> = self.0.iter().map(rank).collect();
        let best = ranks.iter().flatten().min().copied();
        (0..ranks.len()).filter(|&column| best.is_some() && ranks[column] == best).collect()
    }

    pub(super) fn name(&self) -> Option<usize> {
        self.find(NAME)
    }

    /// Whether `column` tells something about the stop of its row.
    pub(super) fn is_detail(&self, column: usize) -> bool {
        let heading = self.0[column].concat();
        [DETAILS, LATITUDE, LONGITUDE, X, Y].iter().any(|words| words.contains(&heading.as_str()))
    }

    /// The columns among `free` that are called a cost.
    pub(super) fn costs(&self, free: &[usize]) -> Vec<usize> {
        let columns = |is_cost: &dyn Fn(&[String]) -> bool| -> Vec<usize> {
            free.iter().copied().filter(|&column| is_cost(&self.0[column])).collect()
        };
        let certain = columns(&|words| COST[..2].contains(&words.concat().as_str()));
        if !certain.is_empty() {
            return certain;
        }
        let has_any =
            |words: &[String], of: &[&str]| words.iter().any(|word| of.contains(&word.as_str()));
        columns(&|words| has_any(words, COST) && !has_any(words, NO_TRIP))
    }
}

/// `travelTime_s (est.)` has the words `travel`, `time` and `s`.
fn words(heading: &str) -> Vec<String> {
    let (mut spaced, mut after_small_letter) = (String::new(), false);
    for letter in heading.chars().take_while(|letter| !"([".contains(*letter)) {
        if after_small_letter && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_punctuation() || letter == '°' { ' ' } else { letter });
        after_small_letter = letter.is_lowercase();
    }
    spaced.split_whitespace().map(fold).collect()
}

/// Whether `text` is `word` between any fillers.
fn holds_only(text: &str, word: &str) -> bool {
    let only_fillers = |mut rest: &str| {
        while let Some(shorter) = FILLERS.iter().find_map(|filler| rest.strip_prefix(filler)) {
            rest = shorter;
        }
        rest.is_empty()
    };
    text.match_indices(word)
        .any(|(at, _)| only_fillers(&text[..at]) && only_fillers(&text[at + word.len()..]))
}
