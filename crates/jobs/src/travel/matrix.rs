//! The table of costs between the rows of a sheet, as a file.

use std::ops::ControlFlow;

use tercet_io::{Error, OutputFile, counted, grouped};
use tercet_route::shared::Ways;
use tercet_route::{Costs, Options, Start};
use tercet_runtime::watch::Watch;
use tercet_stops::{CostTable, MAX_TABLE_STOPS, Stops};

use crate::{Failure, OnProgress, Progress, outputs};

/// The costs that a search was given.
pub(crate) struct Matrix<'a> {
    pub stops: &'a Stops,
    pub costs: &'a Costs,
    /// Puts one of them in the scale of the stops.
    pub rescale: &'a dyn Fn(u64) -> u64,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    Csv,
    Npy,
}

impl Form {
    /// The one that `file` asks for, if a table can hold the `stops`.
    pub fn of(file: &OutputFile, stops: &Stops) -> Result<Self, Error> {
        if stops.rows() > MAX_TABLE_STOPS {
            let (stops, limit) = (counted(stops.rows(), "stop"), grouped(MAX_TABLE_STOPS));
            let cause = format!("a table of {stops} is past the limit of {limit}");
            return Err(Error::new(file.name(), cause));
        }
        outputs::kind_of(file.path(), &[("csv", Self::Csv), ("npy", Self::Npy)])
    }
}

impl Matrix<'_> {
    /// A large table takes long, so the front end may stop it, unless that stop was for the search.
    pub(super) fn write(
        &self,
        file: &mut OutputFile,
        form: Form,
        on_progress: OnProgress<'_>,
    ) -> Result<(), Failure> {
        let was_stopped = on_progress(Progress::Writing).is_break();
        let mut on_progress = |progress: Progress<'_>| match was_stopped {
            true => ControlFlow::Continue(()),
            false => on_progress(progress),
        };
        let ways = (self.stops.junctions > 0).then(|| self.through_junctions()).transpose();
        let ways = ways.map_err(|error| Error::new(file.name(), error))?;
        let cost =
            |from, to| ways.as_ref().unwrap_or(self.costs).direct(from, to).map(self.rescale);
        let table = CostTable { stops: self.stops, cost: &cost };
        outputs::write(file, &mut on_progress, |out| match form {
            Form::Csv => table.write_csv(out),
            Form::Npy => table.write_npy(out),
        })
    }

    /// The cheapest ways between the rows, since the table will not have the junctions.
    fn through_junctions(&self) -> Result<Costs, tercet_route::Error> {
        let rows: Vec<usize> = (0..self.stops.rows()).collect();
        let options = Options::default().revisit(true).start(Start::Anywhere).visit(rows.clone());
        Ways::new(self.costs, &options, &Watch::unlimited())?.select(&rows)
    }
}
