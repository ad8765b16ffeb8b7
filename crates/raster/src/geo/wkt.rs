//! A coordinate system in well-known text, of version 1 (`.prj` files) or 2.

use super::distortion::Areas;
use super::epsg::{self, Kind};
use super::system::{Ellipsoid, System};

/// A keyword, and what stands in the brackets after it.
#[derive(Default)]
struct Node<'a> {
    keyword: &'a str,
    /// The names, without their quotes, and the numbers.
    fields: Vec<&'a str>,
    children: Vec<Node<'a>>,
}

/// The first horizontal system in `text`.
pub(super) fn system(text: &str) -> Option<System> {
    const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
    const GEOGRAPHIC: &[&str] = &["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS"];
    const UNITS: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT"];
    let text = text.to_uppercase();
    let root = parse(&text)?;
    let system = root.find(&[PROJECTED, GEOGRAPHIC, &["LOCAL_CS", "ENGCRS"]].concat())?;
    // Version 2 may give the unit with each axis.
    let unit = system.child(UNITS).or_else(|| system.child(&["AXIS"])?.child(UNITS))?;
    let unit = unit.number(1).filter(|&unit| unit > 0.0)?;
    if GEOGRAPHIC.contains(&system.keyword) {
        let axes = system.find(&["SPHEROID", "ELLIPSOID"])?;
        let metres = axes.child(UNITS).and_then(|unit| unit.number(1)).unwrap_or(1.0);
        let ellipsoid = Ellipsoid::new(axes.number(1)? * metres, axes.number(2)?)?;
        return Some(System::Geographic { radians: unit, ellipsoid });
    }
    let areas = if PROJECTED.contains(&system.keyword) { areas(system) } else { Areas::True };
    Some(System::Projected { metres: unit, areas })
}

fn areas(system: &Node<'_>) -> Areas {
    let id = system.child(&["AUTHORITY", "ID"]).filter(|id| id.name() == "EPSG");
    let listed = id.and_then(|id| epsg::find(Kind::Projected, id.number(1)? as u16));
    if let Some((_, method)) = listed {
        return Areas::of_method(method);
    } else if Areas::of_method(system.name()) == Areas::WebMercator {
        return Areas::WebMercator;
    }
    let projection = system.child(&["CONVERSION"]).unwrap_or(system);
    let Some(method) = projection.child(&["PROJECTION", "METHOD"]) else { return Areas::Unknown };
    let parameters = |word| {
        let named = projection.children.iter().filter(move |node| node.name().contains(word));
        named.filter(|node| node.keyword == "PARAMETER").filter_map(|node| node.number(1))
    };
    Areas::of_method(method.name()).given(parameters("PARALLEL"), parameters("SCALE"))
}

/// The nodes of `text`, as the children of one with no keyword.
fn parse(text: &str) -> Option<Node<'_>> {
    const MAX_DEPTH: usize = 32;
    let (mut open, mut start, mut is_quoted) = (vec![Node::default()], 0, false);
    for (at, mark) in text.match_indices(['"', '[', ']', ',']) {
        is_quoted ^= mark == "\"";
        if is_quoted || mark == "\"" {
            continue;
        }
        let word = text[start..at].trim().trim_matches('"');
        start = at + 1;
        match mark {
            "[" if open.len() == MAX_DEPTH => return None,
            "[" => open.push(Node { keyword: word, ..Node::default() }),
            _ => open.last_mut()?.fields.push(word),
        }
        if mark == "]" {
            let node = open.pop()?;
            open.last_mut()?.children.push(node);
            // Other text may follow, as in the citation of a GeoTIFF.
            if open.len() == 1 {
                return open.pop();
            }
        }
    }
    None
}

impl Node<'_> {
    fn name(&self) -> &str {
        self.fields.first().copied().unwrap_or_default()
    }

    fn number(&self, field: usize) -> Option<f64> {
        self.fields.get(field)?.parse().ok()
    }

    fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| keywords.contains(&child.keyword))
    }

    /// The first node with such a keyword, at any depth.
    fn find(&self, keywords: &[&str]) -> Option<&Self> {
        let below = || self.children.iter().find_map(|child| child.find(keywords));
        if keywords.contains(&self.keyword) { Some(self) } else { below() }
    }
}
