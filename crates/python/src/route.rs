//! The shortest route through a square array of costs.

use std::time::{Duration, Instant};

use bytemuck::Pod;
use pyo3::prelude::*;
use tercet_route::{Costs, End, Error, Options, Start};
use tercet_stops::{CostError, CostList, Scale};

use crate::array::{AnyArray, Array, with_item_type};
use crate::errors::{self, NoRouteError, OutOfTimeError};
use crate::work::{self, Signals};

/// `Request` of `python/tercet/_route.py`.
#[derive(FromPyObject)]
pub struct Request {
    start: Option<usize>,
    end: Option<usize>,
    round_trip: bool,
    revisit: bool,
    visit: Option<Vec<usize>>,
    seconds: f64,
    seed: u64,
    threads: usize,
}

/// The cost and the lower bound as exact decimals, whether they meet, the order and the walk.
type Answer = (String, String, bool, Vec<usize>, Vec<usize>);

struct Table<'a> {
    costs: Array<'a>,
    mask: Option<Array<'a>>,
    names: Option<Vec<String>>,
}

#[pyfunction]
pub fn shortest_route(
    costs: &AnyArray<'_>,
    mask: Option<&AnyArray<'_>>,
    names: Option<Vec<String>>,
    request: Request,
) -> PyResult<Answer> {
    let called_at = Instant::now();
    let table = Table { costs: Array::new(costs)?, mask: mask.map(Array::new).transpose()?, names };
    work::released(costs.py(), |signals| {
        let (matrix, scale) = table.scaled(signals)?;
        let route = Costs::matrix(table.costs.width(), matrix).and_then(|costs| {
            let options = request.options(called_at.elapsed());
            tercet_route::solve_with_progress(&costs, &options, &mut |_| signals.flow())
        });
        let route = route.map_err(|error| table.exception(&error))?;
        let [cost, bound] = [route.cost(), route.lower_bound()].map(|units| scale.to_text(units));
        Ok((cost, bound, route.is_optimal(), route.order().to_vec(), route.walk().to_vec()))
    })
}

impl Request {
    fn options(self, time_spent: Duration) -> Options {
        let time_limit = Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX);
        let end = self.end.map_or(End::Anywhere, End::At);
        let options = Options::default()
            .start(self.start.map_or(Start::Anywhere, Start::At))
            .end(if self.round_trip { End::RoundTrip } else { end })
            .revisit(self.revisit)
            .time_limit(time_limit.saturating_sub(time_spent))
            .seed(self.seed)
            .threads(self.threads);
        match self.visit {
            Some(stops) => options.visit(stops),
            None => options,
        }
    }
}

impl Table<'_> {
    /// The costs as whole numbers, by the rule that the command has for decimals.
    fn scaled(&self, signals: &mut Signals) -> PyResult<(Vec<u64>, Scale)> {
        let stops = self.costs.width();
        let mut list = CostList::default();
        list.reserve(stops * stops).map_err(errors::out_of_memory)?;
        with_item_type!(self.costs,
            Int => self.read(signals, &mut list, |list, cost: Int| {
                list.push_whole(i128::from(cost).try_into().map_err(|_| CostError::Negative)?)
            }),
            Float => self.read(signals, &mut list, Float::push)
        )?;
        list.finish(stops)
            .map_err(|(index, error)| self.refusal(index / stops, index % stops, error))
    }

    fn read<T: Pod>(
        &self,
        signals: &mut Signals,
        list: &mut CostList,
        push: impl Fn(&mut CostList, T) -> Result<(), CostError>,
    ) -> PyResult<()> {
        let mut spare = Vec::new();
        self.costs.for_each_row(signals, |from, row| {
            let mask = self.mask.as_ref().map(|mask| mask.rows::<u8>(from..from + 1, &mut spare));
            let mask = mask.transpose()?;
            for (to, &cost) in row.iter().enumerate() {
                let is_road = to != from && mask.is_none_or(|mask| mask[to] == 0);
                let pushed = if is_road { push(list, cost) } else { list.push_no_road() };
                pushed.map_err(|error| self.refusal(from, to, error))?;
            }
            Ok(())
        })
    }

    fn name(&self, stop: usize) -> String {
        let name = self.names.as_ref().and_then(|names| names.get(stop));
        name.cloned().unwrap_or_else(|| format!("stop {stop}"))
    }

    fn refusal(&self, from: usize, to: usize, error: CostError) -> PyErr {
        errors::bad_input(format!("from {} to {}: {error}", self.name(from), self.name(to)))
    }

    fn exception(&self, error: &Error) -> PyErr {
        let message = error.describe(&|stop| self.name(stop));
        match error {
            Error::NoRoute(_) => NoRouteError::new_err(message),
            Error::OutOfTime => OutOfTimeError::new_err(message),
            Error::OutOfMemory { .. } => errors::out_of_memory(message),
            _ => errors::bad_input(message),
        }
    }
}

/// A float is read as the shortest decimal that stands for it in its own width.
trait FloatCost {
    fn push(list: &mut CostList, cost: Self) -> Result<(), CostError>;
}

impl FloatCost for f32 {
    fn push(list: &mut CostList, cost: Self) -> Result<(), CostError> {
        list.push_f32(cost)
    }
}

impl FloatCost for f64 {
    fn push(list: &mut CostList, cost: Self) -> Result<(), CostError> {
        list.push_f64(cost)
    }
}
