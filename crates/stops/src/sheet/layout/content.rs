//! What the decision hands to the readers.

use tercet_table::{Layout, Reading};

use crate::Role;
use crate::details::KeptColumn;

pub(super) type Readings = Vec<Reading<(Layout, Content)>>;

/// What a table holds, and in which columns.
#[derive(Clone)]
pub(in crate::sheet) enum Content {
    Square(Square),
    Roads(Roads),
    Places(Places),
}

#[derive(Clone)]
pub(in crate::sheet) struct Square {
    /// The column of the rows' names.
    pub labels: Option<usize>,
    /// The columns of costs, one for each stop.
    pub costs: Vec<usize>,
    /// The line of the header, and the name that it gives each column of costs.
    pub header: Option<(u64, Vec<String>)>,
    /// What may name the unit of the costs.
    pub caption: String,
    /// The columns of the latitude and the longitude, for a map.
    pub degrees: Option<[usize; 2]>,
    pub kept: Vec<KeptColumn>,
}

#[derive(Clone)]
pub(in crate::sheet) struct Roads {
    pub from: usize,
    pub to: usize,
    pub cost: usize,
    pub back: Back,
    /// The heading of the cost, which may name its unit.
    pub caption: String,
}

/// What a row says of the way back.
#[derive(Clone, Copy)]
pub(in crate::sheet) enum Back {
    Nothing,
    /// It costs as much, unless this column makes the road one-way.
    Oneway(usize),
    /// As in pgRouting, a way is closed where its cell of `signs` is negative. Those two columns
    /// are the costs themselves, unless the user has chosen another cost.
    Cost {
        column: usize,
        signs: [usize; 2],
    },
}

#[derive(Clone)]
pub(in crate::sheet) struct Places {
    pub name: Option<usize>,
    /// Another column by which a stop can be picked.
    pub id: Option<usize>,
    /// Latitude and longitude, or x, y and perhaps z. Two in one cell are in the cell's order.
    /// A plan's sheet may have none.
    pub axes: Vec<(Role, usize)>,
    /// The heading of the first axis, which may name its unit.
    pub caption: String,
    pub rules: Vec<(Role, RuleColumn)>,
    pub kept: Vec<KeptColumn>,
}

/// A column of times, of loads or of other stops.
#[derive(Clone)]
pub(in crate::sheet) struct RuleColumn {
    pub at: usize,
    pub heading: String,
    /// The unit of time that the heading names.
    pub seconds: Option<u32>,
    pub load_unit: Option<String>,
}

pub(in crate::sheet) struct FleetColumns {
    pub name: Option<usize>,
    pub capacity: Option<RuleColumn>,
    /// Its start and its end, which may share a column.
    pub shift: [Option<RuleColumn>; 2],
    pub start: Option<usize>,
    pub end: Option<usize>,
    pub count: Option<usize>,
}

impl Places {
    pub fn on_globe(&self) -> bool {
        matches!(self.axes[..], [(Role::Lat | Role::Lon, _), ..])
    }

    pub fn share_a_cell(&self) -> bool {
        self.axes[0].1 == self.axes[1].1
    }
}
