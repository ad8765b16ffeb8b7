//! Why there is no answer.

use std::fmt;

use tercet_runtime::watch::Watch;

/// Why costs were refused, or why [`solve`](crate::solve) has no route to give.
///
/// Only [`Error::NoRoute`] says that none exists.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Error {
    /// There are no stops, or none to visit.
    NoStops,
    /// There are more `stops` than the `limit`.
    TooManyStops { stops: usize, limit: usize },
    /// The number of `costs` in a matrix is not the square of `stops`.
    NotSquare { stops: usize, costs: usize },
    /// A road or an option names a `stop` that is not below the number of `stops`.
    UnknownStop { stop: usize, stops: usize },
    /// The road `from` one stop `to` another costs more than the `limit`.
    CostTooLarge { from: usize, to: usize, limit: u64 },
    /// The box around the points measures more than the `limit` on a cost.
    PointsTooFarApart { limit: u64 },
    /// A coordinate of this `stop` is not finite, or its latitude is beyond a pole.
    BadPoint { stop: usize },
    /// The scale of a metric is not a positive number.
    BadScale,
    /// The ways between the stops are so long that a route could cost more than the `limit`.
    TotalTooLarge { limit: u64 },
    /// The system refused this many `bytes` of memory.
    OutOfMemory { bytes: usize },
    /// It is proven that no route exists.
    NoRoute(Obstacle),
    /// The time ran out before any route was found. One may exist.
    OutOfTime,
    /// The callback ended the run before any route was found. One may exist.
    Cancelled,
    /// The [initial](crate::Options::initial) order is no route of the kind that is asked for.
    BadInitial(Flaw),
}

/// What is wrong with an initial order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Flaw {
    /// It has this `stop` twice.
    Repeats { stop: usize },
    /// It has this `stop`, which is not to be visited.
    NotToVisit { stop: usize },
    /// It leaves out these `stops`.
    Lacks { stops: Vec<usize> },
    /// It has the fixed `start`, but not first.
    StartsElsewhere { start: usize },
    /// It has the fixed `end`, but not last.
    EndsElsewhere { end: usize },
    /// No allowed way leads `from` one of its stops `to` the next.
    NoWay { from: usize, to: usize },
}

/// What rules out every route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Obstacle {
    /// No way leads from the `start` to these `stops`.
    Unreachable { start: usize, stops: Vec<usize> },
    /// No way leads from these `stops` to the `end`, which on a round trip is the start.
    NoWayToEnd { stops: Vec<usize>, end: usize },
    /// No way leads from `first` to `second`, and none back.
    Apart { first: usize, second: usize },
    /// Without revisits: these `stops` must each be left, but lead only to fewer `exits`.
    TooFewExits { stops: Vec<usize>, exits: Vec<usize> },
    /// Without revisits: these `stops` lie behind the `gate`, which would be passed twice.
    Bottleneck { gate: usize, stops: Vec<usize> },
    /// Without revisits: every order was ruled out, though no few stops are to blame.
    NeedsRevisit,
}

impl Error {
    /// The error of a run that had to stop before it found a route.
    pub(crate) fn stopped(watch: &Watch) -> Self {
        if watch.is_cancelled() { Self::Cancelled } else { Self::OutOfTime }
    }

    /// The message, with each stop called what `name` returns for it.
    pub fn describe(&self, name: &dyn Fn(usize) -> String) -> String {
        match self {
            Self::NoStops => "there are no stops to visit".into(),
            Self::TooManyStops { stops, limit } => {
                format!("{stops} stops are too many: the limit is {limit}")
            }
            Self::NotSquare { stops, costs } => {
                format!("{costs} costs do not make a square table of {stops} stops")
            }
            Self::UnknownStop { stop, stops } => {
                format!("there is no stop {stop}: the {stops} stops count from 0")
            }
            Self::CostTooLarge { from, to, limit } => format!(
                "the cost from {} to {} is too large: with this many stops the limit is {limit} \
                 in units of the last decimal place",
                name(*from),
                name(*to)
            ),
            Self::PointsTooFarApart { limit } => format!(
                "the points are too far apart: with this many stops a distance is at most {limit} \
                 in units of the last decimal place"
            ),
            Self::BadPoint { stop } => format!(
                "{} has a coordinate that is not finite, or a latitude beyond 90 degrees",
                name(*stop)
            ),
            Self::BadScale => "the scale of the distances must be a positive number".into(),
            Self::TotalTooLarge { limit } => format!(
                "the costs are too large: a route could add up to more than {limit} in units of \
                 the last decimal place"
            ),
            Self::OutOfMemory { bytes } => {
                format!(
                    "not enough memory: this many stops need {} MB more",
                    bytes.div_ceil(1 << 20)
                )
            }
            Self::NoRoute(obstacle) => format!("no route exists: {}", obstacle.describe(name)),
            Self::OutOfTime => {
                "the time ran out before a route was found; one may exist, so allow more time"
                    .into()
            }
            Self::Cancelled => "interrupted before a route was found".into(),
            Self::BadInitial(flaw) => format!("the initial order {}", flaw.describe(name)),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.describe(&|stop| format!("stop {stop}")))
    }
}

impl Flaw {
    fn describe(&self, name: &dyn Fn(usize) -> String) -> String {
        match *self {
            Self::Repeats { stop } => format!("has {} twice", name(stop)),
            Self::NotToVisit { stop } => format!("has {}, which is not to be visited", name(stop)),
            Self::Lacks { ref stops } => format!("lacks {}", list(stops, name)),
            Self::StartsElsewhere { start } => {
                format!("must begin with {}, where the route starts", name(start))
            }
            Self::EndsElsewhere { end } => {
                format!("must end with {}, where the route ends", name(end))
            }
            Self::NoWay { from, to } => {
                format!("goes from {} to {}, but no allowed way does", name(from), name(to))
            }
        }
    }
}

impl Obstacle {
    fn describe(&self, name: &dyn Fn(usize) -> String) -> String {
        let list = |stops: &[usize]| list(stops, name);
        match self {
            Self::Unreachable { start, stops } => {
                format!("{} cannot be reached from {}", list(stops), name(*start))
            }
            Self::NoWayToEnd { stops, end } => {
                format!("{} cannot reach {}, where the route ends", list(stops), name(*end))
            }
            Self::Apart { first, second } => {
                format!("neither {} nor {} can reach the other", name(*first), name(*second))
            }
            Self::TooFewExits { stops, exits } if exits.is_empty() => {
                format!("without revisits there is no way on from {}", list(stops))
            }
            Self::TooFewExits { stops, exits } => format!(
                "the only ways on from {} lead to {}, so a stop would be revisited",
                list(stops),
                list(exits)
            ),
            Self::Bottleneck { gate, stops } => format!(
                "the only way to reach {} and go on is through {}, which would be revisited",
                list(stops),
                name(*gate)
            ),
            Self::NeedsRevisit => "every way through the stops revisits one of them".into(),
        }
    }
}

/// "A", "A and B", "A, B and C"; a long list ends in "and 12 more".
fn list(stops: &[usize], name: &dyn Fn(usize) -> String) -> String {
    const SHOWN: usize = 8;
    let mut names: Vec<String> = stops.iter().take(SHOWN).map(|&stop| name(stop)).collect();
    if stops.len() > SHOWN {
        names.push(format!("{} more", stops.len() - SHOWN));
    }
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
