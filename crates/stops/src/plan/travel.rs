//! What the costs measure, and travel times from distances.

use tercet_io::{Input, Result, choose, message, quoted};

use super::{CostUnit, Settings};
use crate::written::Notation;
use crate::{Format, Metric, NO_ROAD, Scale, Stops, Trips, Unit};

/// Settles the unit of the costs, beside times that are written in these `notations`. Gives its
/// seconds, if it is a known unit of time.
pub(super) fn settle(
    input: &Input,
    stops: &mut Stops,
    trips: &mut Trips,
    settings: &Settings,
    notations: &[Notation],
) -> Result<Option<u32>> {
    let mut unit = match &stops.unit {
        Unit::Clock => Some(CostUnit::Time(1)),
        Unit::Named(name) => choose(CostUnit::NAMES, name).ok(),
        Unit::Unknown => settings.unit,
    };
    if settings.unit.is_some_and(|given| Some(given) != unit) {
        return Err(input.error(message!("the costs name another unit than {unit} does")));
    }
    let is_on_roads = stops.placed.is_some();
    let are_bare = notations.iter().all(|&notation| notation == Notation::Bare);
    let is_distance_a_time = are_bare && matches!(stops.format, Format::Points | Format::Tsplib);
    match (unit, settings.speed) {
        (Some(CostUnit::Length(metres)), Some(speed)) => {
            drive(input, stops, trips, metres * 3.6 / speed)?;
            unit = Some(CostUnit::Time(1));
        }
        (Some(CostUnit::Time(_)), Some(_)) => {
            let error = input.error(message!("{speed} is for distances, but the costs are times"));
            let hint = message!("leave it out for the map's own speeds, or add {cost=distances}");
            return Err(if is_on_roads { error.hint(hint) } else { error });
        }
        (None, Some(_)) => {
            let error = input.error(message!("{speed} needs the unit of the distances"));
            return Err(error.hint(message!("give {unit=m}, {unit=km} or {unit=mi}")));
        }
        (Some(CostUnit::Time(_)), None) => {}
        _ if notations.is_empty() || is_distance_a_time => {}
        (None, None) if stops.unit == Unit::Unknown && are_bare => {}
        (None, None) if stops.unit == Unit::Unknown => unit = Some(by_sheet(input, notations)?),
        _ => {
            let error = input.error("there are times to keep, but the costs are no travel times");
            return Err(error.hint(match is_on_roads {
                true => message!("leave out {cost=distances}, or give {speed} in km/h"),
                false => message!(
                    "give {speed} in km/h, a map with {roads}, or travel times with {costs}"
                ),
            }));
        }
    }
    stops.unit = match (unit, unit.and_then(CostUnit::name)) {
        (Some(CostUnit::Time(1)), _) => Unit::Clock,
        (_, Some(name)) => Unit::Named(name.into()),
        _ => stops.unit.clone(),
    };
    Ok(if let Some(CostUnit::Time(seconds)) = unit { Some(seconds) } else { None })
}

/// Costs that name no unit have the one that the sheet names, if it names just one.
fn by_sheet(input: &Input, notations: &[Notation]) -> Result<CostUnit> {
    let named = notations.iter().filter_map(|notation| match *notation {
        Notation::Unit(seconds) => Some(CostUnit::Time(seconds)),
        _ => None,
    });
    if let [unit] = named.collect::<Vec<_>>()[..]
        && let Some(name) = unit.name()
    {
        let taken = format!("took the travel times to be in {}, as the sheet's are", quoted(name));
        input.note(message!("{}; if that is wrong, give {unit}", taken));
        return Ok(unit);
    }
    let error = input.error("the sheet has clock times or units, but the costs name no unit");
    Err(error.hint(message!("give {unit=s} or {unit=min}; for distances, {unit=km} and {speed}")))
}

/// Makes times of distances, of which each unit takes so many `seconds`.
fn drive(input: &Input, stops: &mut Stops, trips: &mut Trips, seconds: f64) -> Result<()> {
    let factor = seconds * Scale::MILLISECONDS.units_in_one() / stops.scale.units_in_one();
    if !stretch(trips, factor, |cost| (cost as f64 * factor).round() as u64) {
        return Err(input.error(message!("{speed} is not for the rounded distances of TSPLIB")));
    }
    stops.scale = Scale::MILLISECONDS;
    Ok(())
}

/// Multiplies true distances by `factor`, and puts each listed cost through `convert`. False for
/// TSPLIB's rounded distances, which stay as they are.
pub(super) fn stretch(trips: &mut Trips, factor: f64, convert: impl Fn(u64) -> u64) -> bool {
    let convert = |cost: &mut u64| {
        if *cost != NO_ROAD {
            *cost = convert(*cost).min(NO_ROAD - 1);
        }
    };
    match trips {
        Trips::Matrix(costs) => costs.iter_mut().for_each(convert),
        Trips::Roads(roads) => roads.iter_mut().map(|road| &mut road.2).for_each(convert),
        Trips::Points(_, Metric::Plane { scale } | Metric::Globe { scale }) => *scale *= factor,
        Trips::Points(..) => return false,
        Trips::Absent => {}
    }
    true
}

/// No direct trip costs more than this.
pub(super) fn longest(trips: &Trips) -> u64 {
    let is_road = |cost: &u64| *cost != NO_ROAD;
    let longest = match trips {
        Trips::Matrix(costs) => costs.iter().copied().filter(is_road).max(),
        Trips::Roads(roads) => roads.iter().map(|road| road.2).filter(is_road).max(),
        // Two points are no further apart than by way of the first, but for rounding.
        Trips::Points(points, _) => trips.clone().into_costs(points.len()).ok().and_then(|costs| {
            let farthest = (0..points.len()).filter_map(|to| costs.direct(0, to)).max()?;
            Some(2 * farthest + 2)
        }),
        Trips::Absent => None,
    };
    longest.unwrap_or(0)
}
