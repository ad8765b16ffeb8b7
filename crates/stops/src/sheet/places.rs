//! A place in each row, on the globe or on a plane.

use tercet_io::{DecimalMark, Input, Result, counted, message, quoted};
use tercet_table::{Body, Cell, Number, is_mean};

use super::amounts::is_filler;
use super::cost::unit_in;
use super::layout::Places;
use super::position::{degrees, split_pair};
use super::rules::RuleReader;
use crate::limits::{MAX_STOPS, past_the_limit, push};
use crate::names::tidy;
use crate::{Details, Names, Purpose, ReadOptions, Role, Stops, Trips, Unit, at_points};

pub(super) fn read(
    mut body: Body,
    columns: &Places,
    options: &ReadOptions,
) -> Result<(Stops, Trips)> {
    let (input, on_globe) = (body.table.input().clone(), columns.on_globe());
    let [mut names, mut ids, mut unplaced] = <[Names; 3]>::default();
    let (mut points, mut sum) = (Vec::new(), [0.0; 3]);
    let mut rules = options.purpose.takes_every_row().then(|| RuleReader::new(&columns.rules));
    let mut details = Details::new(&columns.kept);
    while body.advance()? {
        if rules.is_some() && is_filler(&body, columns.name) {
            continue;
        }
        let add = |names: &mut Names, column: Option<usize>| {
            let name = match column.map_or("", |column| body.row().text(column)) {
                "" => body.table.place(body.row().line).into(),
                name => tidy(name),
            };
            names.push(&name).map_err(|cause| body.table.error(cause))
        };
        let point = point(&body, columns)?;
        let is_total = body.row().is_total()
            && match (point, &rules) {
                (Some(_), _) => sums_up(&body, columns, sum, points.len()),
                // A route reads no demands, whose sum would tell.
                (None, _) if options.purpose == Purpose::RouteWithCosts => !columns.axes.is_empty(),
                (None, rules) => rules.as_ref().is_some_and(|rules| rules.sums_up(&body)),
            };
        if is_total {
            body.end_at_total()?;
            break;
        } else if point.is_none() {
            add(&mut unplaced, columns.name)?;
        }
        // No row is left out where the costs may come from elsewhere.
        let Some(point) = point.or(rules.as_ref().map(|_| [0.0; 3])) else { continue };
        if points.len() == MAX_STOPS {
            return Err(body.table.error(past_the_limit(MAX_STOPS, "stops")));
        } else if let Some(rules) = &mut rules {
            rules.read_row(&body)?;
        }
        for (names, column) in [(&mut names, columns.name), (&mut ids, columns.id)] {
            column.map_or(Ok(()), |_| add(names, column))?;
        }
        details.push(|at| body.row().text(at)).map_err(|cause| body.table.error(cause))?;
        push(&input, &mut points, point)?;
        sum = [0, 1, 2].map(|axis| sum[axis] + point[axis]);
    }
    if let Some(first) = unplaced.iter().next().filter(|_| rules.is_none()) {
        let (rows, more) =
            (counted(unplaced.iter().len(), "row"), unplaced.iter().nth(1).map_or("", |_| ", …"));
        input.note(format_args!("left out {rows} without a position: {}{more}", quoted(first)));
    }
    if points.is_empty() {
        return Err(input.error("there are no places below the header"));
    }
    let is_told = options.format.is_some() || !options.columns.is_empty();
    if !on_globe && !is_told && unit_in(&columns.caption) == Unit::Unknown {
        note_degrees(&input, &points);
    }
    let [names, ids] = [(names, columns.name), (ids, columns.id)]
        .map(|(names, column)| column.map(|_| names.with_plain_ids()));
    if let Some(names) = &names {
        names.note_look_alikes(&input);
    }
    let (placed, mut trips) = at_points(points, on_globe).map_err(|_| input.no_memory())?;
    let unit = if on_globe { placed.unit } else { unit_in(&columns.caption) };
    let mut stops = Stops { names, ids, unplaced, unit, details, ..placed };
    if let Some(rules) = rules {
        stops.rules = Some(rules.finish(&input, body.table.origin(), &stops)?);
        if stops.unplaced.iter().len() > 0 {
            (stops.map, trips) = (None, Trips::Absent);
        }
    }
    Ok((stops, trips))
}

/// The row's latitude and longitude, or its x, y and z. `None` if it has neither of the first two.
fn point(body: &Body, columns: &Places) -> Result<Option<[f64; 3]>> {
    if columns.axes.is_empty() {
        return Ok(None);
    }
    let text = |axis: usize| body.row().text(columns.axes[axis].1);
    let is_absent =
        |text| matches!(Cell::parse(text, DecimalMark::Point), Cell::Empty | Cell::Missing);
    let pair = columns.share_a_cell().then(|| split_pair(text(0)));
    let parts = || text(0).split(',').map(|part| part.trim_matches(['(', ')', '[', ']', ' ']));
    if (is_absent(text(0)) && is_absent(text(1))) || (pair == Some(None) && parts().all(is_absent))
    {
        return Ok(None);
    }
    let mut point = [0.0; 3];
    for (axis, &(role, column)) in columns.axes.iter().enumerate() {
        let part = pair.map_or(Some(text(axis)), |pair| Some(pair?[axis]));
        let (noun, value) = match (role, part) {
            (_, None) => ("pair of coordinates", None),
            (Role::Lat, Some(part)) => ("latitude", degrees(part, ['N', 'S'])),
            (Role::Lon, Some(part)) => ("longitude", degrees(part, ['E', 'W'])),
            (_, Some(part)) => match body.cell(column, part)? {
                Cell::Number(number) => ("coordinate", Some(number.to_f64())),
                _ => ("coordinate", None),
            },
        };
        let error = |cause: String| body.table.error_at(column, cause);
        let value = value.filter(|value| value.is_finite()).ok_or_else(|| match text(axis) {
            "" => error(format!("the {noun} is missing")),
            text => error(format!("{} is not a {noun}", quoted(text))),
        })?;
        let limit = if role == Role::Lat { 90.0 } else { 360.0 };
        if columns.on_globe() && value.abs() > limit && !body.row().is_total() {
            let error = error(format!(
                "a {noun} is at most {limit} degrees, but this is {}",
                quoted(text(axis))
            ));
            return Err(error.hint(match value.abs() <= 180.0 {
                true => "are the latitude and the longitude swapped?".into(),
                false => message!("if these are not degrees, give {column} for x and y"),
            }));
        }
        point[slot(role)] = value;
    }
    Ok(Some(point))
}

/// Where a coordinate stands in a point.
fn slot(role: Role) -> usize {
    match role {
        Role::Lat | Role::X => 0,
        Role::Lon | Role::Y => 1,
        _ => 2,
    }
}

/// Whether the row holds the `sum` of so many points, or is called their mean and holds that, to
/// the decimals that it has.
fn sums_up(body: &Body, columns: &Places, sum: [f64; 3], count: usize) -> bool {
    let is_near = |parts: usize| {
        columns.axes.iter().all(|&(role, column)| {
            Number::parse_any(body.row().text(column)).is_some_and(|number| {
                let (sum, rounding) =
                    (sum[slot(role)], 0.5 * 0.1_f64.powi(number.decimals().min(9) as i32));
                (number.to_f64() - sum / parts as f64).abs() <= rounding + 1e-12 * sum.abs()
            })
        })
    };
    count > 1 && (is_near(1) || (is_near(count) && body.row().texts().any(is_mean)))
}

/// A GIS heads its longitudes and latitudes X and Y. They have fractions, and reach past the
/// unit square that made-up points fill.
fn note_degrees(input: &Input, points: &[[f64; 3]]) {
    let all = |test: &dyn Fn([f64; 2]) -> bool| points.iter().all(|&[x, y, _]| test([x, y]));
    let is_on_globe = all(&|[x, y]| x.abs().max(y.abs()) <= 180.0 && x.abs().min(y.abs()) <= 90.0);
    let fractions =
        points.iter().flat_map(|point| &point[..2]).filter(|value| (*value * 2.0).fract() != 0.0);
    if is_on_globe
        && fractions.count() > points.len()
        && !all(&|[x, y]| x.abs().max(y.abs()) <= 1.0)
    {
        input.note(message!("measured x and y on a plane; if they are degrees of longitude and latitude, give {format=places}"));
    }
}
