//! What the rounding of costs means for a route.

use tercet_io::counted;
use tercet_io::samples::collected;
use tercet_route::{NO_ROAD, Route};

use crate::scale::{Outliers, shifted};
use crate::{CostError, Scale, Stops, Trips};

/// A leg of fewer units has too few digits for a proof to say much about its true cost.
const FEW_UNITS: u64 = 10_000;

impl Trips {
    /// Closes the roads whose costs are outliers. If there are any, gives all trips on the coarser
    /// scale that holds those too, in case a route needs one.
    pub fn set_outliers_aside(&mut self, scale: Scale) -> Result<Option<(Self, Scale)>, CostError> {
        let Some(outliers) = scale.outliers else { return Ok(None) };
        let split = |cost: &mut u64| match *cost {
            NO_ROAD => NO_ROAD,
            Outliers::MARK.. => std::mem::replace(cost, NO_ROAD) - Outliers::MARK,
            _ => shifted(*cost, outliers.decimals as i32 - scale.decimals as i32).unwrap_or(0),
        };
        let all = match self {
            Self::Matrix(costs) => collected(costs.iter_mut().map(split)).map(Self::Matrix),
            Self::Roads(roads) => {
                let roads = roads.iter_mut().map(|(from, to, cost)| (*from, *to, split(cost)));
                collected(roads).map(Self::Roads)
            }
            Self::Points(..) | Self::Absent => return Ok(None),
        };
        Ok(Some((all.map_err(|_| CostError::OutOfMemory)?, Scale::coarse(outliers.decimals))))
    }
}

impl Scale {
    /// Whether a route of this cost beats all that take an outlier, so that its bound holds for them.
    pub fn is_below_outliers(self, cost: u64) -> bool {
        let least = |outliers: Outliers| shifted(1, outliers.power + self.decimals as i32);
        self.outliers.and_then(least).is_none_or(|least| cost <= least)
    }
}

impl Stops {
    /// A warning, if rounding has left most legs of `route` next to no digits.
    pub fn doubt_about(&self, route: &Route) -> Option<String> {
        let is_trip = |from: usize, to: usize| {
            self.map.as_ref().is_none_or(|map| map.positions[from] != map.positions[to])
        };
        let legs = || route.legs().iter().filter(|leg| is_trip(leg.from(), leg.to()));
        let blurred = legs().filter(|leg| leg.cost() < FEW_UNITS).count();
        (self.scale.is_coarse && blurred > 0 && 2 * blurred >= legs().count()).then(|| {
            format!(
                "the largest costs are so far above the others that all are rounded to {}, which leaves \
                 the legs of this route few digits or none; its total and its proof hold only for the \
                 rounded costs",
                counted(self.scale.decimals, "decimal")
            )
        })
    }
}
