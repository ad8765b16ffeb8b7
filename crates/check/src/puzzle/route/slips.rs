//! Floyd–Warshall and a search over orders, and the slips that people make in them.

use super::Trip;
use super::searches::{self, Frontier, NO_ROAD};
use crate::Mistake;
use crate::puzzle::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    Greedy,
    FirstArrival {
        frontier: Frontier,
        revisits: bool,
        closes_first: bool,
    },
    RoundTrip,
    StartsAtZero,
    StartsAnywhere,
    Mirrors(Mirror, Stage),
    /// Floyd–Warshall writes its result to both directions.
    WritesBothWays(Pairs),
    SkipsZero(Stage),
    /// Floyd–Warshall takes a 0 for "no way yet", and overwrites it.
    OverwritesZero,
    /// The loops from the outermost on.
    LoopOrder([Loop; 3]),
    NoClosure,
}

/// Which time of a pair of planets serves both directions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mirror {
    Upper,
    Lower,
    Least,
    Greatest,
}

/// Which steps of Floyd–Warshall write anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pairs {
    Upper,
    Lower,
    All,
    Improved,
}

/// Where in the program a slip sits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Reading,
    Closure,
    Search,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loop {
    From,
    To,
    Middle,
}

use Loop::{From, Middle, To};

const WRONG_ORDERS: [[Loop; 3]; 4] =
    [[From, To, Middle], [From, Middle, To], [To, From, Middle], [To, Middle, From]];

impl crate::puzzle::Slip for Slip {
    fn common() -> Vec<Self> {
        let queue = Frontier::Queue { descending: false };
        let mut slips = vec![
            Self::Greedy,
            Self::FirstArrival { frontier: queue, revisits: true, closes_first: false },
            Self::RoundTrip,
            Self::StartsAtZero,
            Self::StartsAnywhere,
            Self::SkipsZero(Stage::Reading),
        ];
        let mirrors = [Mirror::Upper, Mirror::Lower, Mirror::Least];
        slips.extend(mirrors.map(|mirror| Self::Mirrors(mirror, Stage::Reading)));
        slips.extend(WRONG_ORDERS.map(Self::LoopOrder));
        slips.push(Self::NoClosure);
        slips
    }

    fn rare() -> Vec<Self> {
        let mut slips = vec![
            Self::SkipsZero(Stage::Closure),
            Self::SkipsZero(Stage::Search),
            Self::OverwritesZero,
            Self::Mirrors(Mirror::Greatest, Stage::Reading),
        ];
        let mirrors = [Mirror::Upper, Mirror::Lower, Mirror::Least];
        slips.extend(mirrors.map(|mirror| Self::Mirrors(mirror, Stage::Search)));
        slips.extend(
            [Pairs::Upper, Pairs::Lower, Pairs::All, Pairs::Improved].map(Self::WritesBothWays),
        );
        let queues = [false, true].map(|descending| Frontier::Queue { descending });
        for frontier in queues.into_iter().chain([Frontier::Heap, Frontier::Recursion]) {
            for (revisits, closes_first) in [(true, false), (true, true), (false, true)] {
                slips.push(Self::FirstArrival { frontier, revisits, closes_first });
            }
        }
        slips.retain(|slip| !Self::common().contains(slip));
        slips
    }

    fn mistake(&self) -> Mistake {
        match self {
            Self::Greedy => Mistake::Greedy,
            Self::FirstArrival { .. } => Mistake::FirstVisitWins,
            Self::RoundTrip => Mistake::ReturnsToStart,
            Self::StartsAtZero | Self::StartsAnywhere => Mistake::IgnoresStart,
            Self::Mirrors(..) | Self::WritesBothWays(_) => Mistake::AssumesSymmetry,
            Self::SkipsZero(_) | Self::OverwritesZero => Mistake::ZeroMeansMissing,
            Self::LoopOrder(..) => Mistake::FloydLoopOrder,
            Self::NoClosure => Mistake::NoRevisits,
        }
    }

    fn detail(&self) -> String {
        match self {
            Self::Greedy => "The probe always goes on to the nearest new planet.",
            Self::FirstArrival { .. } => {
                "The search keeps the first way that it finds to a planet with a given visited \
                 set, and ignores a cheaper one that it finds later."
            }
            Self::RoundTrip => "The time includes a return to the start.",
            Self::StartsAtZero => "The probe always starts at planet 0.",
            Self::StartsAnywhere => "The probe starts wherever is best, not at planet K.",
            Self::Mirrors(..) | Self::WritesBothWays(_) => {
                "One time serves for both directions between two planets."
            }
            Self::SkipsZero(_) | Self::OverwritesZero => "A time of 0 is taken for a missing road.",
            Self::LoopOrder(..) => {
                "The middle planet is not the outermost loop of Floyd–Warshall, so some shortcuts \
                 through several planets are never found."
            }
            Self::NoClosure => "Only direct times are used, so no planet is ever passed twice.",
        }
        .to_owned()
    }
}

/// The time printed; `None` where it hangs on how ties are broken or what stands for infinity.
pub fn predict(trip: &Trip, slips: &[Slip]) -> Option<i32> {
    let has = |slip| slips.contains(&slip);
    let mut times = trip.times.clone();
    distort(&mut times, slips, Stage::Reading);
    let needs_no_closure = matches!(slips, [Slip::FirstArrival { closes_first: false, .. }, ..]);
    if !needs_no_closure && !has(Slip::NoClosure) {
        close(&mut times, slips);
    }
    distort(&mut times, slips, Stage::Search);

    let search = |start| {
        let goal = searches::Goal { times: &times, start, returns: has(Slip::RoundTrip) };
        match slips.first() {
            Some(Slip::Greedy) => goal.nearest_first(),
            Some(&Slip::FirstArrival { frontier, revisits, .. }) => {
                goal.first_arrivals(frontier, revisits && !has(Slip::NoClosure))
            }
            _ => Some(goal.best_order()),
        }
    };
    let time = match (has(Slip::StartsAnywhere), has(Slip::StartsAtZero)) {
        (true, _) => (0..trip.planets()).map(search).min().flatten(),
        (_, true) => search(0),
        _ => search(trip.start),
    };
    time.filter(|&time| time < NO_ROAD)
}

/// Applies the slips that change the whole table at `stage`.
fn distort(times: &mut Grid, slips: &[Slip], stage: Stage) {
    for &slip in slips {
        let old = times.clone();
        for (from, to) in old.cells().filter(|(from, to)| from != to) {
            let (upper, lower) =
                (old[(from.min(to), from.max(to))], old[(from.max(to), from.min(to))]);
            times[(from, to)] = match slip {
                Slip::SkipsZero(at) if at == stage && old[(from, to)] == 0 => NO_ROAD,
                Slip::Mirrors(mirror, at) if at == stage => match mirror {
                    Mirror::Upper => upper,
                    Mirror::Lower => lower,
                    Mirror::Least => upper.min(lower),
                    Mirror::Greatest => upper.max(lower),
                },
                _ => continue,
            };
        }
    }
}

fn close(times: &mut Grid, slips: &[Slip]) {
    let wrong_order = slips.iter().find_map(|slip| match *slip {
        Slip::LoopOrder(order) => Some(order),
        _ => None,
    });
    let order = wrong_order.unwrap_or([Middle, From, To]);
    let mut planets = [0; 3];
    for (outer, second) in times.cells() {
        for inner in 0..times.height {
            for (role, planet) in order.into_iter().zip([outer, second, inner]) {
                planets[role as usize] = planet;
            }
            relax(times, planets, slips.first());
        }
    }
}

/// The body of Floyd–Warshall.
fn relax(times: &mut Grid, [from, to, middle]: [usize; 3], slip: Option<&Slip>) {
    let (direct, legs) = (times[(from, to)], [times[(from, middle)], times[(middle, to)]]);
    let best = direct.min(legs[0] + legs[1]);
    match slip {
        Some(Slip::SkipsZero(Stage::Closure) | Slip::OverwritesZero) if legs.contains(&0) => {}
        Some(Slip::OverwritesZero) if direct == 0 && from != to => {
            times[(from, to)] = legs[0] + legs[1]
        }
        Some(Slip::WritesBothWays(pairs)) => {
            let writes = match pairs {
                Pairs::Upper => from < to,
                Pairs::Lower => from > to,
                Pairs::All => true,
                Pairs::Improved => best < direct,
            };
            if writes {
                (times[(from, to)], times[(to, from)]) = (best, best);
            }
        }
        _ => times[(from, to)] = best,
    }
}
