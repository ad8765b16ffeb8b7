//! A part of the plane, fitted into a rectangle of the page.

use crate::page::Point;

/// Pixels to a unit. Any closer, the whole units of what is stored would show.
pub(super) const MOST_ZOOM: f64 = 1.25;

/// A rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub low: Point,
    pub high: Point,
}

impl Area {
    /// The least that holds all `points`.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold(Self { low: first, high: first }, |Self { low, high }, [x, y]| Self {
            low: [low[0].min(x), low[1].min(y)],
            high: [high[0].max(x), high[1].max(y)],
        })
    }

    pub fn middle(self) -> Point {
        [0, 1].map(|axis| self.low[axis].midpoint(self.high[axis]))
    }

    pub fn size(self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub fn grown(self, [across, down]: Point) -> Self {
        let Self { low, high } = self;
        Self { low: [low[0] - across, low[1] - down], high: [high[0] + across, high[1] + down] }
    }

    pub fn holds(self, point: Point) -> bool {
        (0..2).all(|axis| self.low[axis] <= point[axis] && point[axis] <= self.high[axis])
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis])
    }
}

/// The pixels that a frame may take. All include the margin around what it is fitted to.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub width: f64,
    pub least_height: f64,
    pub most_height: f64,
    pub margin: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// Where it starts on the page.
    pub top: f64,
    pub width: f64,
    pub height: f64,
    /// Pixels to a unit.
    pub zoom: f64,
    middle: Point,
}

impl Frame {
    pub fn around(area: Area, layout: Layout) -> Self {
        let (Layout { width, least_height, most_height, margin }, [across, down]) =
            (layout, area.size());
        let zoom = ((width - 2.0 * margin) / across).min((most_height - 2.0 * margin) / down);
        let zoom = zoom.min(MOST_ZOOM);
        let height = (down * zoom + 2.0 * margin).clamp(least_height, most_height);
        Self { top: 0.0, width, height, zoom, middle: area.middle() }
    }

    /// Where a point of the plane is on the page.
    pub fn place(&self, [x, y]: Point) -> Point {
        [
            self.width / 2.0 + (x - self.middle[0]) * self.zoom,
            self.top + self.height / 2.0 + (y - self.middle[1]) * self.zoom,
        ]
    }

    /// What it shows of the plane.
    pub fn shown(&self) -> Area {
        Area::around([self.middle]).grown([self.width, self.height].map(|s| s / 2.0 / self.zoom))
    }

    /// What it takes of the page.
    pub fn bounds(&self) -> Area {
        Area { low: [0.0, self.top], high: [self.width, self.top + self.height] }
    }
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// The point that is a `share` of the way from `a` to `b`.
pub(super) fn between(a: Point, b: Point, share: f64) -> Point {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}
