//! `EDGE_WEIGHT_TYPE`: how the costs come from the coordinates.

use tercet_io::{Input, Result, message};

use super::nodes::Nodes;
use crate::{Metric, Rounding, Scale, Trips};

/// How the costs come about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WeightType {
    Explicit,
    Distance(Metric),
    /// LKH's name for a distance whose `SCALE` is 1,000 unless one is given.
    Thousandths(Metric),
    /// LKH's straight distances along 2 or 3 axes, rounded in a way that the engine has no metric for.
    RoundedDown(usize),
    RoundedUp(usize),
    /// The time to turn a diffractometer's three motors, which have these speeds.
    Crystal([f64; 3]),
}

pub(super) const WEIGHT_TYPES: [(&str, WeightType); 17] = [
    ("EXPLICIT", WeightType::Explicit),
    ("EUC_2D", WeightType::Distance(Metric::Euc2d)),
    ("EUC_3D", WeightType::Distance(Metric::Euc3d)),
    ("MAN_2D", WeightType::Distance(Metric::Man2d)),
    ("MAN_3D", WeightType::Distance(Metric::Man3d)),
    ("MAX_2D", WeightType::Distance(Metric::Max2d)),
    ("MAX_3D", WeightType::Distance(Metric::Max3d)),
    ("CEIL_2D", WeightType::Distance(Metric::Ceil2d)),
    ("ATT", WeightType::Distance(Metric::Att)),
    ("GEO", WeightType::Distance(Metric::Geo)),
    ("EXACT_2D", WeightType::Thousandths(Metric::Euc2d)),
    ("EXACT_3D", WeightType::Thousandths(Metric::Euc3d)),
    ("CEIL_3D", WeightType::RoundedUp(3)),
    ("FLOOR_2D", WeightType::RoundedDown(2)),
    ("FLOOR_3D", WeightType::RoundedDown(3)),
    ("XRAY1", WeightType::Crystal([1.0, 1.0, 1.0])),
    ("XRAY2", WeightType::Crystal([1.25, 1.5, 1.15])),
];

impl WeightType {
    /// The costs between `nodes`, in whole numbers.
    pub fn trips(self, input: &Input, nodes: Nodes) -> Result<Trips> {
        match self {
            Self::Explicit => Ok(Trips::Absent),
            Self::Distance(metric) | Self::Thousandths(metric) => nodes.into_points(input, metric),
            Self::RoundedDown(axes) => nodes.distances(input, axes, f64::floor),
            Self::RoundedUp(axes) => nodes.distances(input, axes, f64::ceil),
            Self::Crystal(speeds) => nodes.turning_times(input, speeds),
        }
    }

    /// The rounding that takes the place of its own in a plan, with the number of axes. There, a
    /// distance must keep the unit of the windows, so none is counted in thousandths.
    pub fn rounding(
        self,
        input: &Input,
        given: Option<Rounding>,
    ) -> Result<Option<(Rounding, usize)>> {
        let axes = |metric| if metric == Metric::Euc3d { 3 } else { 2 };
        match (self, given) {
            (Self::Thousandths(metric), _) => {
                Ok(Some((given.unwrap_or(Rounding::Exact), axes(metric))))
            }
            (_, None | Some(Rounding::Nearest)) => Ok(None),
            (Self::Distance(metric @ (Metric::Euc2d | Metric::Euc3d)), Some(given)) => {
                Ok(Some((given, axes(metric))))
            }
            _ => {
                Err(input
                    .error(message!("{rounding} is for an EDGE_WEIGHT_TYPE of EUC_2D or EUC_3D")))
            }
        }
    }
}

/// The straight distances along so many `axes`.
pub(super) fn rounded(
    input: &Input,
    nodes: Nodes,
    axes: usize,
    rounding: Rounding,
) -> Result<(Trips, Scale)> {
    let metric = if axes == 3 { Metric::Euc3d } else { Metric::Euc2d };
    match rounding {
        Rounding::Nearest => Ok((nodes.into_points(input, metric)?, Scale::WHOLE)),
        Rounding::Dimacs => {
            Ok((nodes.scaled(10).distances(input, axes, f64::floor)?, Scale::exact(1)))
        }
        Rounding::Exact => nodes.into_plane(input, axes),
    }
}
