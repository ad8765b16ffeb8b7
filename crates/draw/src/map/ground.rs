//! Streets and lines, which a file stores once and each frame refers to.

use std::collections::BTreeMap;

use tercet_roads::Rank;

use super::atlas::Atlas;
use super::frame::{Area, Frame};
use super::scene::Line;
use super::signs::{Sign, signs};
use crate::page::{Page, Point};

/// Streets are stored in tiles of about so many points, so that a close frame draws few of them.
const POINTS_IN_TILE: usize = 5000;

/// The colour of each rank, and its width in a close view.
const STYLES: [(Rank, &str, f64); 4] = [
    (Rank::Path, "#e5e7ea", 1.6),
    (Rank::Minor, "#d8dbe0", 3.2),
    (Rank::Major, "#c3c8d0", 5.0),
    (Rank::Motorway, "#b0b7c1", 6.0),
];

pub(crate) struct Ground<'a> {
    pub signs: Vec<Sign<'a>>,
    pub metres_in_unit: Option<f64>,
    tiles: Vec<Tile>,
}

/// The streets of one rank that start in one square.
struct Tile {
    rank: Rank,
    area: Area,
    path: String,
}

impl<'a> Ground<'a> {
    pub fn new(atlas: &Atlas<'a>) -> Self {
        let streets = atlas.tracks.map_or(&[][..], |tracks| &tracks.streets);
        let points = || streets.iter().flat_map(|street| &street.line);
        let whole = Area::around(points().map(|&position| atlas.point(position)));
        let squares = (points().count() / POINTS_IN_TILE).isqrt() + 1;
        let side = (whole.size()[0].max(whole.size()[1]) + 1.0) / squares as f64;
        let mut groups: BTreeMap<_, Vec<Vec<Point>>> = BTreeMap::new();
        for street in streets {
            let line: Vec<Point> = street.line.iter().map(|&at| atlas.point(at)).collect();
            let square = [0, 1].map(|axis| ((line[0][axis] - whole.low[axis]) / side) as usize);
            groups.entry((street.rank, square)).or_default().push(line);
        }
        let tiles = groups.into_iter().map(|((rank, _), lines)| Tile {
            rank,
            area: Area::around(lines.iter().flatten().copied()),
            path: path(&lines),
        });
        let signs = atlas.tracks.map(|tracks| signs(atlas, tracks)).unwrap_or_default();
        Self { signs, metres_in_unit: atlas.metres_in_unit(), tiles: tiles.collect() }
    }

    /// What [`Self::draw`] refers to.
    pub fn definitions(&self, lines: &[Line]) -> String {
        let mut text = String::from("<defs>\n");
        for (index, tile) in self.tiles.iter().enumerate() {
            text += &format!("<path id=\"streets-{index}\" d=\"{}\"/>\n", tile.path);
        }
        for Line { id, parts, approaches, .. } in lines {
            text += &format!("<path id=\"line-{id}\" d=\"{}\"/>\n", path(parts));
            text += &format!("<path id=\"approaches-{id}\" d=\"{}\"/>\n", path(approaches));
        }
        text + "</defs>"
    }

    /// Draws the streets, and over them `lines` of so many pixels.
    pub(super) fn draw(&self, page: &mut Page, frame: &Frame, lines: &[Line], weight: f64) {
        let ([x, y], zoom) = (frame.place([0.0, 0.0]), frame.zoom);
        let pen = |colour: &str, pixels: f64| {
            format!(r#"stroke="{colour}" stroke-width="{:.2}""#, pixels / zoom)
        };
        page.add(&format!(
            "<g class=\"ground\" transform=\"translate({x:.2} {y:.2}) scale({zoom:.6e})\" \
             fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        ));
        // From afar, streets at their full width would run together.
        let thinning = (2.0 * zoom.sqrt()).clamp(0.3, 1.3);
        for (rank, colour, width) in STYLES {
            page.add(&format!("<g class=\"streets\" {}>", pen(colour, width * thinning)));
            for (index, tile) in self.tiles.iter().enumerate() {
                if tile.rank == rank && tile.area.overlaps(frame.shown()) {
                    page.add(&format!("<use href=\"#streets-{index}\"/>"));
                }
            }
            page.add("</g>");
        }
        // Where a few vehicles share a road, the earlier show at the sides of the later.
        let is_shared = self.metres_in_unit.is_some() && lines.len() <= 4;
        for (index, Line { id, colour, .. }) in lines.iter().enumerate() {
            let extra = if is_shared { 1.3 * (lines.len() - 1 - index) as f64 } else { 0.0 };
            let (thin, bold) = (pen(colour, 1.0), pen(colour, weight + extra));
            page.add(&format!("<use href=\"#approaches-{id}\" {thin}/>"));
            page.add(&format!("<use class=\"line\" href=\"#line-{id}\" {bold}/>"));
        }
        page.add("</g>");
    }
}

/// SVG's path through whole units, in steps from point to point, which take the fewest digits.
fn path(lines: &[Vec<Point>]) -> String {
    let mut text = String::new();
    for line in lines {
        let mut points: Vec<[i64; 2]> =
            line.iter().map(|at| at.map(|c| c.round() as i64)).collect();
        points.dedup();
        if let [[x, y], _, ..] = points[..] {
            let steps =
                points.windows(2).map(|p| format!("{} {}", p[1][0] - p[0][0], p[1][1] - p[0][1]));
            text += &format!("M{x} {y}l{}", steps.collect::<Vec<_>>().join(" ").replace(" -", "-"));
        }
    }
    text
}
