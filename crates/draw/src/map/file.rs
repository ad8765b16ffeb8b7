//! The views of a scene in an SVG file, one below the other.

use super::atlas::Atlas;
use super::figure::Figure;
use super::frame::Layout;
use super::ground::Ground;
use super::scene::Scene;
use super::views::views;
use crate::page::{INK, Page, TOP, WIDTH};

const LAYOUT: Layout = Layout { width: WIDTH, least_height: 0.0, most_height: 720.0, margin: 40.0 };
const LEAST_HEIGHT_ON_ROADS: f64 = 320.0;

/// Returns where it ends.
pub(crate) fn draw(page: &mut Page, atlas: &Atlas<'_>, scene: &Scene<'_>) -> f64 {
    let (ground, mut layout) = (atlas.tracks.map(|_| Ground::new(atlas)), LAYOUT);
    if let Some(ground) = &ground {
        page.add(&ground.definitions(scene.lines));
        layout.least_height = LEAST_HEIGHT_ON_ROADS;
    }
    let mut bottom = TOP;
    for mut view in views(scene, layout) {
        if let Some(caption) = view.caption() {
            page.text([24.0, bottom + 28.0], "start", 14.0, INK, &caption);
            bottom += 38.0;
        }
        view.frame.top = bottom;
        let (height, is_cut) = (view.frame.height, ground.is_some() || view.letter.is_some());
        let figure = Figure { scene, view: &view, ground: ground.as_ref() };
        if is_cut {
            let size = format!(r#"y="{bottom:.1}" width="{WIDTH}" height="{height:.1}""#);
            page.add(&format!(r#"<svg {size} viewBox="0 {bottom:.1} {WIDTH} {height:.1}">"#));
            figure.draw_lines(page);
            page.add(&format!(r##"</svg><rect {size} fill="none" stroke="#d1d5db"/>"##));
        } else {
            figure.draw_lines(page);
        }
        figure.draw_marks(page);
        bottom += height;
    }
    bottom
}
