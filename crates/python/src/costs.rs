//! Arrays as the costs of a route or a plan: a square table, a list of roads, or points.

use pyo3::prelude::*;
use tercet_stops::{
    ArrayCosts, CostError, Format, Map, Names, Scale, Stops, Trips, Unit, are_mostly_free,
    at_points,
};

use crate::array::{AnyArray, Array};
use crate::errors;
use crate::work::Signals;

const MOSTLY_FREE: &str = "most costs are 0, which is a free trip; where there is no road, put inf \
                           or NaN, or give the graph itself or a sparse array";

/// `Arrays` of `python/tercet/_stops.py`.
#[derive(FromPyObject)]
pub(crate) struct Arrays<'py> {
    stops: usize,
    names: Option<Vec<String>>,
    costs: Option<AnyArray<'py>>,
    mask: Option<AnyArray<'py>>,
    ends: Option<AnyArray<'py>>,
    undirected: bool,
    positions: Option<AnyArray<'py>>,
    on_globe: bool,
    unit: Option<String>,
}

/// The same, to be read without the GIL.
pub(crate) struct Borrowed<'a> {
    count: usize,
    names: Option<&'a [String]>,
    costs: Option<Array<'a>>,
    mask: Option<Array<'a>>,
    ends: Option<Array<'a>>,
    undirected: bool,
    positions: Option<Array<'a>>,
    on_globe: bool,
    unit: Option<&'a str>,
}

impl Arrays<'_> {
    pub fn borrow(&self) -> PyResult<Borrowed<'_>> {
        let [costs, mask, ends, positions] = [&self.costs, &self.mask, &self.ends, &self.positions]
            .map(|array| array.as_ref().map(Array::new).transpose());
        Ok(Borrowed {
            count: self.stops,
            names: self.names.as_deref(),
            costs: costs?,
            mask: mask?,
            ends: ends?,
            undirected: self.undirected,
            positions: positions?,
            on_globe: self.on_globe,
            unit: self.unit.as_deref(),
        })
    }
}

impl Borrowed<'_> {
    /// The costs as whole numbers, by the rule that the command has for decimals.
    pub fn read(&self, signals: &mut Signals, notes: &mut Vec<String>) -> PyResult<(Stops, Trips)> {
        let points = self.positions.as_ref().map(|array| self.points(array)).transpose()?;
        let (mut stops, trips) = match (&self.costs, &self.ends) {
            (None, _) => at_points(points.unwrap_or_default(), self.on_globe)?,
            (Some(costs), None) => {
                let (matrix, scale) = self.table(costs, signals)?;
                notes.extend(are_mostly_free(&matrix, self.count).then(|| MOSTLY_FREE.into()));
                (Stops::new(Format::Table, self.count, scale), Trips::Matrix(matrix))
            }
            (Some(costs), Some(ends)) => {
                let (roads, scale) = self.roads(costs, ends, signals)?;
                let placed = points.map(|points| at_points(points, self.on_globe)).transpose()?;
                let map: Option<Map> = placed.and_then(|(placed, _)| placed.map);
                (Stops { map, ..Stops::new(Format::Edges, self.count, scale) }, roads)
            }
        };
        if let Some(unit) = self.unit {
            stops.unit = Unit::Named(unit.into());
        }
        for name in self.names.into_iter().flatten() {
            let names = stops.names.get_or_insert_with(Names::default);
            names.push(name).map_err(errors::out_of_memory)?;
        }
        Ok((stops, trips))
    }

    fn points(&self, positions: &Array<'_>) -> PyResult<Vec<[f64; 3]>> {
        let mut spare = Vec::new();
        let rows = positions.rows::<f64>(0..self.count, &mut spare)?.chunks(positions.width());
        errors::collected(rows.map(|row| [row[0], row[1], row.get(2).copied().unwrap_or(0.0)]))
    }

    fn table(&self, costs: &Array<'_>, signals: &mut Signals) -> PyResult<(Vec<u64>, Scale)> {
        let (count, mut spare) = (self.count, Vec::new());
        let mut list = ArrayCosts::new(count).map_err(errors::out_of_memory)?;
        costs.for_each_row(signals, |from, row| {
            let mask = self.mask.as_ref().map(|mask| mask.rows::<u8>(from..from + 1, &mut spare));
            let mask = mask.transpose()?;
            let is_road = |to| to != from && mask.is_none_or(|mask| mask[to] == 0);
            list.push_row(row, is_road).map_err(|(to, error)| self.refusal(from, to, error))
        })?;
        list.finish().map_err(|(index, error)| self.refusal(index / count, index % count, error))
    }

    fn roads(
        &self,
        costs: &Array<'_>,
        ends: &Array<'_>,
        signals: &mut Signals,
    ) -> PyResult<(Trips, Scale)> {
        let (length, mut spare) = (costs.width(), Vec::new());
        let (from, to) = ends.rows::<u32>(0..2, &mut spare)?.split_at(length);
        let refusal =
            |(road, error): (usize, _)| self.refusal(from[road] as usize, to[road] as usize, error);
        let mut list = ArrayCosts::with_room(self.count, length).map_err(errors::out_of_memory)?;
        costs.for_each_row(signals, |_, row| {
            list.push_row(row, |road| from[road] != to[road]).map_err(refusal)
        })?;
        let (costs, scale) = list.finish().map_err(refusal)?;
        let ways = if self.undirected { 2 } else { 1 };
        let way = |way: usize| match (way / ways, way % ways) {
            (road, 0) => (from[road], to[road], costs[road]),
            (road, _) => (to[road], from[road], costs[road]),
        };
        Ok((Trips::Roads(errors::collected((0..ways * length).map(way))?), scale))
    }

    fn refusal(&self, from: usize, to: usize, error: CostError) -> PyErr {
        let name = |stop: usize| match self.names {
            Some(names) => names[stop].clone(),
            None => format!("stop {stop}"),
        };
        errors::bad_input(format!("from {} to {}: {error}", name(from), name(to)))
    }
}
