//! The stops in one input, and their costs perhaps in another.

use tercet_io::{Input, Result};

use crate::{Purpose, ReadOptions, Stops, Trips, sheet};

/// A table to read.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Its bytes.
    pub input: &'a Input,
    /// Whether they are the CSV of a table in memory, such as a pandas frame.
    pub is_frame: bool,
}

/// Where the costs come from.
pub enum Travel<'a> {
    /// The file of the stops: its positions, or its own costs.
    Own,
    /// Any input of a route.
    File(Source<'a>),
    /// Costs that are read already.
    Table(Box<Stops>, Trips),
}

impl Source<'_> {
    /// Reads all of it.
    pub fn read(self, options: &ReadOptions) -> Result<(Stops, Trips)> {
        let read = if self.is_frame { sheet::read_records } else { crate::read };
        read(self.input, options)
    }
}

impl<'a> Travel<'a> {
    /// The file of the costs, if they have their own.
    pub fn input(&self) -> Option<&'a Input> {
        if let Self::File(source) = self { Some(source.input) } else { None }
    }

    /// What `reading` says of the stops, and what of the costs.
    pub(crate) fn split(&self, reading: &ReadOptions) -> (ReadOptions, ReadOptions) {
        let none = ReadOptions::default;
        if matches!(self, Self::Own) {
            return (reading.clone(), none());
        }
        let ReadOptions { format, cost, columns, undirected, purpose, rounding, keep_columns } =
            reading.clone();
        let (of_roads, columns) = columns.into_iter().partition(|told| told.role.is_of_roads());
        let purpose =
            if purpose.has_rules() { Purpose::PlanWithCosts } else { Purpose::RouteWithCosts };
        (
            ReadOptions { format, columns, rounding, purpose, keep_columns, ..none() },
            ReadOptions { cost, columns: of_roads, undirected, purpose: Purpose::Costs, ..none() },
        )
    }

    /// The costs, unless they are the stops' own.
    pub(crate) fn read(self, options: &ReadOptions) -> Result<Option<(Stops, Trips)>> {
        match self {
            Self::Own => Ok(None),
            Self::File(source) => source.read(options).map(Some),
            Self::Table(stops, trips) => Ok(Some((*stops, trips))),
        }
    }
}
