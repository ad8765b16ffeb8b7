//! One view of a scene, drawn.

use super::badges::{self, DOT};
use super::frame::{Area, Frame, between, distance};
use super::ground::Ground;
use super::labels;
use super::room::Room;
use super::scene::{Line, MOST_NAMES, Pin, Scene};
use super::views::View;
use crate::page::{INK, Page, Point};

/// Fewer stops leave room for all their names.
const FEW_STOPS: usize = 12;
/// Lines are followed in steps of so many pixels.
const STRIDE: f64 = 3.0;
/// The least pixels between two arrows along a line, and in any direction.
const ARROWS_APART: [f64; 2] = [66.0, 26.0];

pub(crate) struct Figure<'a> {
    pub scene: &'a Scene<'a>,
    pub view: &'a View,
    /// Without it, the lines are written out.
    pub ground: Option<&'a Ground<'a>>,
}

impl Figure<'_> {
    fn metres_in_unit(&self) -> Option<f64> {
        self.ground.and_then(|ground| ground.metres_in_unit)
    }

    /// The width of the lines, which must stand out from any streets.
    fn weight(&self) -> f64 {
        let is_alone_on_roads = self.metres_in_unit().is_some() && self.scene.lines.len() == 1;
        self.scene.weight() + if is_alone_on_roads { 1.2 } else { 0.0 }
    }

    /// Whether an arrow in the middle of each leg shows the way. Else they are spaced along it.
    fn has_arrow_on_each_leg(&self) -> bool {
        self.ground.is_none() && self.view.letter.is_none() && self.scene.stops <= MOST_NAMES
    }

    /// Draws the streets and the lines, which may reach past the frame.
    pub fn draw_lines(&self, page: &mut Page) {
        let (frame, weight) = (&self.view.frame, self.weight());
        if let Some(ground) = self.ground {
            return ground.draw(page, frame, self.scene.lines, weight);
        }
        for line in self.scene.lines {
            page.pen.clone_from(&line.colour);
            for part in &line.parts {
                let points: Vec<Point> = part.iter().map(|&point| frame.place(point)).collect();
                page.line(&points, weight, false);
                for leg in points.windows(2).filter(|_| self.has_arrow_on_each_leg()) {
                    page.arrow(leg[0], leg[1]);
                }
            }
        }
    }

    /// Draws all that has a size in pixels. What matters more takes its room first.
    pub fn draw_marks(&self, page: &mut Page) {
        let frame = &self.view.frame;
        let (mut room, mut route) = (Room::new(frame.bounds()), Room::new(frame.bounds()));
        let traces: Vec<_> = self.scene.lines.iter().map(|line| trace(frame, line)).collect();
        for &point in traces.iter().flatten() {
            route.take(point, 2.0);
        }
        let legend = self.metres_in_unit().map(|metres| labels::legend(frame, metres, &mut room));
        for &(letter, area) in &self.view.closer {
            outline(page, frame, &mut room, letter, area);
        }
        let names = self.draw_pins(page, &mut room, &route);
        if self.scene.stops <= MOST_NAMES {
            // A straight line is still clear behind a name, but a turn on a road is not.
            labels::name_stops(page, &mut room, self.metres_in_unit().map(|_| &route), &names);
        }
        if let Some(ground) = self.ground.filter(|ground| !ground.signs.is_empty()) {
            labels::name_streets(page, frame, &mut room, &route, &ground.signs);
        }
        if !self.has_arrow_on_each_leg() {
            let mut arrows = Room::new(frame.bounds().grown([ARROWS_APART[1]; 2]));
            for (line, trace) in self.scene.lines.iter().zip(&traces) {
                page.pen.clone_from(&line.colour);
                space_arrows(page, &room, &mut arrows, trace, self.weight());
            }
        }
        if let Some(legend) = legend {
            page.add(&legend);
        }
    }

    /// Returns the names, each with the centre of its badge.
    fn draw_pins(&self, page: &mut Page, room: &mut Room, route: &Room) -> Vec<(Point, &str)> {
        let (Self { scene, view, .. }, frame) = (self, &self.view.frame);
        let place = |pin: &Pin| frame.place(pin.at);
        let (mut numbered, mut dots) = (Vec::new(), Vec::new());
        for (index, pin) in scene.pins.iter().enumerate() {
            let is_left_to_closer = view.closer.iter().any(|(_, area)| area.holds(pin.at));
            let is_own = view.pins.binary_search(&index).is_ok();
            match pin.mark {
                _ if !frame.bounds().holds(place(pin)) => {}
                Some(_) if is_own || pin.is_end => numbered.push(pin),
                // The neighbours of a closer view's own stops show where the route goes on.
                Some(_) if !is_left_to_closer && self.is_alone(pin) => numbered.push(pin),
                _ => dots.push(pin),
            }
        }
        let stops: Vec<Point> = numbered.iter().map(|pin| place(pin)).collect();
        let centres = badges::place(&stops, scene.radius(), room, route);
        for pin in dots.iter().rev() {
            page.dot(place(pin), 1.5 * scene.weight(), &pin.colour, &pin.title);
        }
        for (pin, centre) in numbered.iter().zip(&centres) {
            if let Some(aside) = centre.filter(|&centre| centre != place(pin)) {
                page.leader(place(pin), aside);
            }
            if *centre != Some(place(pin)) {
                page.dot(place(pin), DOT, &pin.colour, &pin.title);
            }
        }
        let badges = numbered.iter().zip(centres).filter_map(|(&pin, centre)| Some((pin, centre?)));
        for (pin, centre) in badges.clone().rev() {
            page.badge(centre, &pin.colour, pin.mark.as_deref().unwrap_or_default(), &pin.title);
        }
        // Among badges that stand aside, nobody could tell whose a name is.
        let clear = badges.filter(|&(pin, centre)| centre == place(pin) || scene.stops < FEW_STOPS);
        clear.filter_map(|(pin, centre)| Some((centre, pin.name.as_deref()?))).collect()
    }

    /// Whether the badge of `pin` has room on its stop.
    fn is_alone(&self, pin: &Pin) -> bool {
        let (frame, radius) = (&self.view.frame, self.scene.radius());
        let is_near = |other: &&Pin| distance(other.at, pin.at) * frame.zoom < 2.2 * radius;
        frame.bounds().grown([-radius - 1.0; 2]).holds(frame.place(pin.at))
            && self.scene.pins.iter().filter(is_near).count() == 1
    }
}

/// The points of `line` on the page, a stride apart, but for those far outside the frame.
fn trace(frame: &Frame, line: &Line) -> Vec<Point> {
    let (mut points, mut due) = (Vec::new(), 0.0);
    for step in line.parts.iter().flat_map(|part| part.windows(2)) {
        let (from, to) = (frame.place(step[0]), frame.place(step[1]));
        if Area::around([from, to]).overlaps(frame.bounds()) {
            let length = distance(from, to);
            while due < length {
                points.push(between(from, to, due / length));
                due += STRIDE;
            }
            due -= length;
        }
    }
    points
}

/// Puts arrows on a `trace` where it runs straight and is in sight.
fn space_arrows(page: &mut Page, room: &Room, arrows: &mut Room, trace: &[Point], weight: f64) {
    let [along, around] = ARROWS_APART;
    let mut since = along / 2.0;
    for stretch in trace.windows(5) {
        since += STRIDE;
        let (from, at, to) = (stretch[0], stretch[2], stretch[4]);
        let is_straight = (3.6..4.1).contains(&(distance(from, to) / STRIDE));
        if since >= along && is_straight && room.is_free(at, 6.0) && arrows.is_free(at, 1.0) {
            page.rimmed_arrow(from, to, weight);
            arrows.take(at, around);
            since = 0.0;
        }
    }
}

/// The dashed box around the `area` that a closer view shows, with that view's `letter` on top.
fn outline(page: &mut Page, frame: &Frame, room: &mut Room, letter: char, area: Area) {
    let area = Area::around([area.low, area.high].map(|corner| frame.place(corner)));
    let area = area.grown([5.0; 2]);
    let ([x, y], [width, height]) = (area.low, area.size());
    let shape = format!(r#"d="M{x:.1} {y:.1}h{width:.1}v{height:.1}H{x:.1}z" fill="none""#);
    page.add(&format!(r#"<path {shape} stroke="white" stroke-width="3"/>"#));
    page.add(&format!(
        r#"<path {shape} stroke="{INK}" stroke-width="1.3" stroke-dasharray="5 3"/>"#
    ));
    let corners = [[x + 8.0, y - 8.0], [x + width - 8.0, y - 8.0], [x + 8.0, y + height + 8.0]];
    let [x, y] = corners.into_iter().find(|&at| room.is_free(at, 10.0)).unwrap_or(corners[0]);
    page.add(&format!(r#"<path d="M{x:.1} {y:.1}m-8-8h16v16h-16z" fill="white" stroke="{INK}"/>"#));
    page.text([x, y + 4.3], "middle", 12.0, INK, &letter.to_string());
    room.take([x, y], 11.0);
}
