//! A section of lines `node x y` or `node x y z`.

use tercet_io::{DecimalMark, Input, Result, counted, quoted, split_words};
use tercet_table::Number;

use super::text::Text;
use crate::limits::{check_table_size, empty_matrix, fits_on_globe, push};
use crate::{Map, Metric, Scale, Trips};

/// The coordinates of each node, in the order of their numbers.
pub(super) struct Nodes {
    points: Vec<[f64; 3]>,
    axes: usize,
}

pub(super) fn read(text: &mut Text, count: usize) -> Result<Nodes> {
    let input = text.lines.input().clone();
    let (mut nodes, mut axes) = (Vec::new(), None);
    while text.advance_in_section()? {
        let lines = &text.lines;
        if nodes.len() == count {
            return Err(lines.error(format!("more nodes than the DIMENSION of {count}")));
        }
        let mut words = split_words(lines.text());
        let number = words.next().and_then(|word| word.parse::<usize>().ok());
        let number =
            number.ok_or_else(|| lines.error("expected the number of a node").at_column(1))?;
        let found = words.clone().count();
        if !(2..=3).contains(&found) || *axes.get_or_insert(found) != found {
            let (expected, found) = (axes.unwrap_or(2), counted(found, "coordinate"));
            return Err(lines.error(format!("node {number} has {found}, not {expected}")));
        }
        let mut point = [0.0; 3];
        for (axis, word) in words.enumerate() {
            let value = Number::parse(word, DecimalMark::Point).map(Number::to_f64);
            point[axis] = value
                .filter(|value| value.is_finite() && !word.contains(','))
                .ok_or_else(|| {
                    lines.error(format!("{} is not a coordinate", quoted(word))).at_column(axis + 2)
                })?;
        }
        push(&input, &mut nodes, (number, lines.number(), point))?;
    }
    let points = text.in_order(nodes, count)?.1.into_iter().map(|(_, point)| point).collect();
    Ok(Nodes { points, axes: axes.unwrap_or(2) })
}

impl Nodes {
    /// `is_geo` says that the coordinates are latitude and longitude, as degrees.minutes.
    pub(super) fn map(&self, is_geo: bool) -> Map {
        let degrees = |value: f64| value.trunc() + value.fract() * 100.0 / 60.0;
        let position =
            |&[x, y, _]: &[f64; 3]| if is_geo { [degrees(y), degrees(x)] } else { [x, y] };
        let positions: Vec<[f64; 2]> = self.points.iter().map(position).collect();
        Map { on_globe: is_geo && positions.iter().all(fits_on_globe), positions }
    }

    pub(super) fn scaled(mut self, factor: u32) -> Self {
        for coordinate in self.points.as_flattened_mut() {
            *coordinate *= f64::from(factor);
        }
        self
    }

    pub(super) fn into_points(self, input: &Input, metric: Metric) -> Result<Trips> {
        let is_3d = matches!(metric, Metric::Euc3d | Metric::Man3d | Metric::Max3d);
        self.check_axes(input, if is_3d { 3 } else { 2 })?;
        let unit = match metric {
            Metric::Att => 10_f64.sqrt(),
            // A kilometre is 0.54 minutes of arc.
            Metric::Geo => 0.0054,
            _ => 1.0,
        };
        self.note_lost_distances(input, unit);
        Ok(Trips::Points(self.points, metric))
    }

    /// The straight distances, with their decimals.
    pub(super) fn into_plane(self, input: &Input, axes: usize) -> Result<(Trips, Scale)> {
        self.check_axes(input, axes)?;
        let scale = Scale::for_plane(&self.points);
        Ok((Trips::Points(self.points, Metric::Plane { scale: scale.units_in_one() }), scale))
    }

    pub(super) fn distances(
        self,
        input: &Input,
        axes: usize,
        round: fn(f64) -> f64,
    ) -> Result<Trips> {
        self.check_axes(input, axes)?;
        self.note_lost_distances(input, 1.0);
        self.table(input, |from, to| round(squared_distance(from, to).sqrt()))
    }

    /// `XRAY1` and `XRAY2`: hundredths of the time that the slowest motor takes. The first angle
    /// can turn either way round (Bland and Shallcross 1989).
    pub(super) fn turning_times(self, input: &Input, speeds: [f64; 3]) -> Result<Trips> {
        self.check_axes(input, 3)?;
        self.table(input, |from, to| {
            let mut turns = [0, 1, 2].map(|axis| (from[axis] - to[axis]).abs());
            turns[0] = turns[0].min((turns[0] - 360.0).abs());
            100.0 * (0..3).map(|axis| turns[axis] / speeds[axis]).fold(0.0, f64::max) + 0.5
        })
    }

    fn table(&self, input: &Input, cost_of: impl Fn(&[f64; 3], &[f64; 3]) -> f64) -> Result<Trips> {
        let count = check_table_size(self.points.len() as u64, |cause| input.error(cause))?;
        let mut matrix = empty_matrix(input, count)?;
        for (row, from) in matrix.chunks_exact_mut(count).zip(&self.points) {
            for (cost, to) in row.iter_mut().zip(&self.points) {
                // The cap keeps an absurd coordinate from becoming a missing road, or a free one.
                *cost = cost_of(from, to).min(1e19) as u64;
            }
        }
        Ok(Trips::Matrix(matrix))
    }

    /// Warns if a quarter of a sample of the nodes have another within the `unit` of rounding.
    fn note_lost_distances(&self, input: &Input, unit: f64) {
        let sample = self.points.iter().step_by(self.points.len().div_ceil(16));
        let is_crowded = |from: &&[f64; 3]| {
            let mut squares = self.points.iter().map(|to| squared_distance(from, to));
            squares.any(|square| square > 0.0 && square < unit * unit)
        };
        if 4 * sample.clone().filter(is_crowded).count() >= sample.count() {
            input.note(
                "many nodes are less than 1 apart, and this EDGE_WEIGHT_TYPE rounds distances to whole \
                 numbers, so the order among them is lost; use a smaller unit, or rows of name,lat,lon",
            );
        }
    }

    fn check_axes(&self, input: &Input, needed: usize) -> Result<()> {
        if self.axes == needed {
            return Ok(());
        }
        let found = self.axes;
        Err(input.error(format!(
            "the nodes have {found} coordinates, but this EDGE_WEIGHT_TYPE takes {needed}"
        )))
    }
}

fn squared_distance(from: &[f64; 3], to: &[f64; 3]) -> f64 {
    (0..3).map(|axis| (from[axis] - to[axis]).powi(2)).sum()
}
