//! Why a stop is left out.

/// Why a plan leaves a stop out.
///
/// Where vehicles differ, the figures are those of the one that comes closest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Reason {
    /// No way leads to it from the start of any vehicle.
    Unreachable,
    /// No way leads from it to the end of a vehicle that can reach it.
    NoWayBack,
    /// Its demand is more than the `capacity` of the largest vehicle that can serve it in time.
    TooHeavy { capacity: u64 },
    /// No vehicle can be there before the `earliest` time, which is after it closes. If the cause
    /// is a stop that must be served first, it comes `after` that.
    TooLate { earliest: u64, after: Option<usize> },
    /// A vehicle that serves it cannot finish before `earliest`, but must by `latest`.
    OutOfShift { earliest: u64, latest: u64 },
    /// It must follow this `stop`, which no plan can serve.
    NeedsImpossible { stop: usize },
    /// It must follow this `stop`, which this plan leaves out.
    NeedsUnserved { stop: usize },
    /// No room was found for it beside the other stops. A longer search may find some, unless the
    /// plan is proven to [serve the most](crate::Plan::serves_most).
    NoRoom,
}

impl Reason {
    /// Whether it is proven that no plan at all serves the stop.
    pub fn is_impossible(&self) -> bool {
        !matches!(self, Self::NoRoom | Self::NeedsUnserved { .. })
    }
}
