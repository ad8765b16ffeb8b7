//! Stops from an array of coordinates, measured as those of a list are.

use tercet_io::npy::Array;
use tercet_io::samples::collected;
use tercet_io::{Error, Input, Result, counted, grouped, message};

use crate::limits::{MAX_STOPS, fits_on_globe, push};
use crate::{Format, Map, Metric, ReadOptions, Scale, Stops, Trips, Unit};

/// The stops at these `[x, y, z]`, or `on_globe` at these `[latitude, longitude, 0]`.
pub fn at_points(points: Vec<[f64; 3]>, on_globe: bool) -> std::io::Result<(Stops, Trips)> {
    let scale = if on_globe { Scale::GLOBE } else { Scale::for_plane(&points) };
    let units = scale.units_in_one();
    let (format, metric, unit) = match on_globe {
        true => (Format::Places, Metric::Globe { scale: units }, Unit::Named("m".into())),
        false => (Format::Points, Metric::Plane { scale: units }, Unit::Unknown),
    };
    let positions = points
        .iter()
        .map(|&[first, second, _]| if on_globe { [second, first] } else { [first, second] });
    let map = Some(Map { positions: collected(positions)?, on_globe });
    let stops = Stops { map, unit, ..Stops::new(format, points.len(), scale) };
    Ok((stops, Trips::Points(points, metric)))
}

/// Whether an `.npy` file holds coordinates. A square is a table unless the user says otherwise.
pub(super) fn holds_points(array: &Array, options: &ReadOptions) -> bool {
    match options.format {
        Some(format) => matches!(format, Format::Points | Format::Places),
        None => matches!(*array.shape(), [rows @ (1..), columns @ (2 | 3)] if rows != columns),
    }
}

/// Reads such a file: x, y and perhaps z in each row, or for places a latitude and a longitude.
pub(super) fn read_array(
    input: &Input,
    array: &Array,
    options: &ReadOptions,
) -> Result<(Stops, Trips)> {
    let on_globe = options.format == Some(Format::Places);
    check_shape(input, array.shape(), on_globe)?;
    let mut points = Vec::new();
    array.for_each_row(|row, cells| {
        let mut point = [0.0; 3];
        for (coordinate, cell) in point.iter_mut().zip(cells.scalars()) {
            *coordinate = cell.to_f64();
        }
        check_point(input, row, point, on_globe)?;
        push(input, &mut points, point)
    })?;
    at_points(points, on_globe).map_err(|_| input.no_memory())
}

fn check_shape(input: &Input, shape: &[u64], on_globe: bool) -> Result<()> {
    match *shape {
        [rows, _] if rows > MAX_STOPS as u64 => {
            let (stops, limit) = (counted(rows, "stop"), grouped(MAX_STOPS));
            Err(input.error(format!("{stops} are past the limit of {limit}")))
        }
        [(1..), 2] => Ok(()),
        [(1..), 3] if !on_globe => Ok(()),
        _ => {
            let columns =
                if on_globe { "a latitude and a longitude" } else { "x, y and perhaps z" };
            let error =
                input.error(format!("the array is no list of stops: its shape is {shape:?}"));
            Err(error.hint(format!("save a row for each stop, with {columns}")))
        }
    }
}

fn check_point(input: &Input, row: u64, point: [f64; 3], on_globe: bool) -> Result<()> {
    let error = |cause: &str| -> Error { input.error(format!("{cause}, at [{row}]")) };
    if !point.iter().all(|coordinate| coordinate.is_finite()) {
        Err(error("a coordinate is not finite"))
    } else if on_globe && !fits_on_globe(&[point[1], point[0]]) {
        let error = error("a latitude is at most 90 degrees, and a longitude 360");
        Err(error.hint(message!("save the latitude first, or give {format=points}")))
    } else {
        Ok(())
    }
}
