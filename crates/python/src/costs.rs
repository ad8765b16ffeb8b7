//! A square array as the costs of a route or a plan.

use pyo3::prelude::*;
use tercet_stops::{ArrayCosts, CostError, Format, Names, Stops, Trips};

use crate::array::Array;
use crate::errors;
use crate::work::Signals;

/// The costs as whole numbers, by the rule that the command has for decimals.
pub fn as_table(
    costs: &Array<'_>,
    mask: Option<&Array<'_>>,
    names: Option<&[String]>,
    signals: &mut Signals,
) -> PyResult<(Stops, Trips)> {
    let name =
        |stop: usize| names.map_or_else(|| format!("stop {stop}"), |names| names[stop].clone());
    let refusal = |from, to, error: CostError| {
        errors::bad_input(format!("from {} to {}: {error}", name(from), name(to)))
    };
    let (stops, mut spare) = (costs.width(), Vec::new());
    let mut list = ArrayCosts::new(stops).map_err(errors::out_of_memory)?;
    costs.for_each_row(signals, |from, row| {
        let mask = mask.map(|mask| mask.rows::<u8>(from..from + 1, &mut spare)).transpose()?;
        let is_road = |to| to != from && mask.is_none_or(|mask| mask[to] == 0);
        list.push_row(row, is_road).map_err(|(to, error)| refusal(from, to, error))
    })?;
    let (matrix, scale) =
        list.finish().map_err(|(index, error)| refusal(index / stops, index % stops, error))?;
    let mut stops = Stops::new(Format::Table, stops, scale);
    for name in names.into_iter().flatten() {
        stops.names.get_or_insert_with(Names::default).push(name).map_err(errors::out_of_memory)?;
    }
    Ok((stops, Trips::Matrix(matrix)))
}
