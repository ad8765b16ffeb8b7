//! A place in each row, on the globe or on a plane.

use tercet_io::{Result, grouped, message, quoted, trim};
use tercet_table::{Cell, MINUS_SIGNS, Number, Table, is_mean};

use super::cost::unit_in;
use super::rows::Rows;
use crate::limits::push;
use crate::names::tidy_id;
use crate::{Format, MAX_STOPS, Map, Metric, Names, Scale, Stops, Trips, Unit};

pub(super) struct Columns {
    pub(super) name: Option<usize>,
    /// Latitude and longitude, or x, y and perhaps z.
    pub(super) axes: Vec<usize>,
    pub(super) on_globe: bool,
    /// The heading of the first axis, which may name its unit.
    pub(super) heading: String,
    pub(super) width: usize,
}

/// An angle: what it is called, how large it may be, and the letters for plus and minus.
struct Angle(&'static str, f64, [char; 2]);

const ANGLES: [Angle; 2] =
    [Angle("latitude", 90.0, ['N', 'S']), Angle("longitude", 360.0, ['E', 'W'])];

pub(super) fn read(mut rows: Rows, columns: &Columns) -> Result<(Stops, Trips)> {
    let input = rows.table.input().clone();
    let (mut names, mut points, mut positions) = (Names::default(), Vec::new(), Vec::new());
    let mut sum = [0.0; 3];
    rows.read_list(columns.width, |table| {
        if points.len() == MAX_STOPS {
            return Err(
                table.error(format!("this is past the limit of {} stops", grouped(MAX_STOPS)))
            );
        }
        let mut point = [0.0; 3];
        for (axis, &column) in columns.axes.iter().enumerate() {
            point[axis] = match columns.on_globe {
                true => degrees(table, column, &ANGLES[axis])?,
                false => coordinate(table, column, table.text(column), "coordinate")?,
            };
        }
        if sums_up(table, &columns.axes, sum, points.len()) {
            return Err(table.error("this row is a total, but more places follow it"));
        }
        if let Some(column) = columns.name {
            let name = match table.text(column) {
                "" => format!("line {}", table.line()).into(),
                name => tidy_id(name),
            };
            names.push(&name).map_err(|cause| table.error(cause))?;
        }
        push(&input, &mut points, point)?;
        sum = [0, 1, 2].map(|axis| sum[axis] + point[axis]);
        let [first, second, _] = point;
        push(
            &input,
            &mut positions,
            if columns.on_globe { [second, first] } else { [first, second] },
        )
    })?;
    if points.is_empty() {
        return Err(input.error("there are no places below the header"));
    }
    names.note_look_alikes(&input);
    let scale = if columns.on_globe { Scale::GLOBE } else { Scale::for_plane(&points) };
    let units = scale.units_in_one();
    let (format, metric, unit) = match columns.on_globe {
        true => (Format::Places, Metric::Globe { scale: units }, Unit::Named("m".into())),
        false => (Format::Points, Metric::Plane { scale: units }, unit_in(&columns.heading)),
    };
    let map = Some(Map { positions, on_globe: columns.on_globe });
    let names = columns.name.map(|_| names);
    let stops = Stops { names, map, unit, ..Stops::new(format, points.len(), scale) };
    Ok((stops, Trips::Points(points, metric)))
}

/// Whether the row is called a total, and holds the `sum` of so many points, or their mean, to the
/// decimals that it has.
fn sums_up(table: &Table, axes: &[usize], sum: [f64; 3], count: usize) -> bool {
    let is_near = |parts: usize| {
        axes.iter().zip(sum).all(|(&column, sum)| {
            Number::parse_any(table.text(column)).is_some_and(|number| {
                let rounding = 0.5 * 0.1_f64.powi(number.decimals().min(9) as i32);
                (number.to_f64() - sum / parts as f64).abs() <= rounding + 1e-12 * sum.abs()
            })
        })
    };
    let is_total = count > 1 && (is_near(1) || (is_near(count) && table.texts().any(is_mean)));
    is_total && table.is_total()
}

/// The number `part`, which stands in `column`.
fn coordinate(table: &Table, column: usize, part: &str, noun: &str) -> Result<f64> {
    match table.part_of_cell(column, part)? {
        Cell::Number(number) if number.to_f64().is_finite() => Ok(number.to_f64()),
        _ if table.text(column).is_empty() => {
            Err(table.error_at(column, format!("the {noun} is missing")))
        }
        _ => Err(table.error_at(column, format!("{} is not a {noun}", quoted(table.text(column))))),
    }
}

/// Reads `-37.5`, `37.5° S` or `37°30'00"S`.
fn degrees(table: &Table, column: usize, &Angle(noun, limit, letters): &Angle) -> Result<f64> {
    let text = table.text(column);
    let lettered = text.strip_suffix(letters).or_else(|| text.strip_prefix(letters));
    let signed = text.strip_prefix(MINUS_SIGNS);
    let is_negative = signed.is_some() || (lettered.is_some() && text.contains(letters[1]));
    let unsigned = trim(signed.or(lettered).unwrap_or(text));
    let parts = unsigned.trim_end_matches(DEGREE_MARKS).split(DEGREE_MARKS).map(trim);
    let mut size = 0.0;
    for (index, part) in parts.enumerate() {
        let value = coordinate(table, column, part, noun)?;
        if value < 0.0 || index > 2 || (index > 0 && value >= 60.0) {
            return Err(table.error_at(column, format!("{} is not a {noun}", quoted(text))));
        }
        size += value / 60_f64.powi(index as i32);
    }
    if size > limit {
        let cause = format!("a {noun} is at most {limit} degrees, but this is {}", quoted(text));
        let hint = match size <= 180.0 {
            true => "are the latitude and the longitude swapped?".into(),
            false => {
                message!(
                    "if these are not degrees, head them x and y; if the decimal mark is misread, give {decimal}"
                )
            }
        };
        return Err(table.error_at(column, cause).hint(hint));
    }
    Ok(if is_negative { -size } else { size })
}

const DEGREE_MARKS: [char; 8] = ['°', 'º', '\'', '′', '’', '"', '″', '”'];
