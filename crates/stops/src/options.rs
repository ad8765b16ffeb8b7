//! What a user can say about an input, and what it is read for.

use tercet_io::Choices;

use crate::{Column, Format};

/// What a user can say about the input.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, in place of what the content tells.
    pub format: Option<Format>,
    /// The column of an edge list, or the table of an OSRM response.
    pub cost: Option<String>,
    /// What the columns of a list hold, whatever their headings say.
    pub columns: Vec<Column>,
    /// Whether each road runs both ways.
    pub undirected: bool,
    /// What the stops are read for.
    pub purpose: Purpose,
    /// For a plan, how the distances between TSPLIB's coordinates are rounded.
    pub rounding: Option<Rounding>,
    /// Whether a sheet's other columns become [`Stops::details`](crate::Stops::details).
    pub keep_columns: bool,
}

/// What stops are read for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// A route, which ignores their rules.
    #[default]
    Route,
    /// A route whose costs come from elsewhere, so that names are enough.
    RouteWithCosts,
    /// A plan, with their rules.
    Plan,
    /// A plan whose costs come from elsewhere, so that names are enough.
    PlanWithCosts,
    /// The costs of such a route or plan.
    Costs,
}

impl Purpose {
    pub(crate) fn has_rules(self) -> bool {
        matches!(self, Self::Plan | Self::PlanWithCosts)
    }

    pub(crate) fn has_costs_elsewhere(self) -> bool {
        matches!(self, Self::RouteWithCosts | Self::PlanWithCosts)
    }

    /// Whether a row without a position is a stop too.
    pub(crate) fn takes_every_row(self) -> bool {
        self.has_rules() || self.has_costs_elsewhere()
    }
}

/// What becomes of the decimals of a straight distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// It goes to the nearest whole number, as in TSPLIB.
    Nearest,
    /// It is cut to one decimal, as in the DIMACS challenge.
    Dimacs,
    /// It keeps them.
    Exact,
}

impl Rounding {
    /// What a user may call each.
    pub const NAMES: Choices<Self> =
        &[(Self::Nearest, &["nearest"]), (Self::Dimacs, &["dimacs"]), (Self::Exact, &["exact"])];
}
