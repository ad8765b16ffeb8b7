//! Floyd–Warshall and a search over orders, and the bugs that people put into them.

use super::Trip;
use super::searches::{self, Frontier, Marks, NO_ROAD};
use crate::puzzle::grid::Grid;
use crate::puzzle::{Bug as _, Modelled};
use crate::{Finding, Mistake};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    Greedy,
    FirstArrival {
        frontier: Frontier,
        marks: Marks,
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

/// Where in the program a bug sits.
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

impl Bug {
    /// The rare forms that the cases of the kind `trap` are picked for. `tercet gen` prints those,
    /// so a change to this list would change its output.
    pub fn rare_with_a_trap() -> Vec<Self> {
        let mut bugs = vec![
            Self::SkipsZero(Stage::Closure),
            Self::SkipsZero(Stage::Search),
            Self::OverwritesZero,
            Self::Mirrors(Mirror::Greatest, Stage::Reading),
        ];
        let mirrors = [Mirror::Upper, Mirror::Lower, Mirror::Least];
        bugs.extend(mirrors.map(|mirror| Self::Mirrors(mirror, Stage::Search)));
        bugs.extend(
            [Pairs::Upper, Pairs::Lower, Pairs::All, Pairs::Improved].map(Self::WritesBothWays),
        );
        bugs.extend(Self::first_arrivals(Marks::Planets));
        bugs.retain(|bug| !Self::common().contains(bug));
        bugs
    }

    fn first_arrivals(marks: Marks) -> Vec<Self> {
        let mut bugs = Vec::new();
        let queues = [false, true].map(|descending| Frontier::Queue { descending });
        for frontier in queues.into_iter().chain([Frontier::Heap, Frontier::Recursion]) {
            for (revisits, closes_first) in [(true, false), (true, true), (false, true)] {
                bugs.push(Self::FirstArrival { frontier, marks, revisits, closes_first });
            }
        }
        bugs
    }
}

impl crate::puzzle::Bug for Bug {
    fn common() -> Vec<Self> {
        let queue = Frontier::Queue { descending: false };
        let mut bugs = vec![
            Self::Greedy,
            Self::FirstArrival {
                frontier: queue,
                marks: Marks::Planets,
                revisits: true,
                closes_first: false,
            },
            Self::RoundTrip,
            Self::StartsAtZero,
            Self::StartsAnywhere,
            Self::SkipsZero(Stage::Reading),
        ];
        let mirrors = [Mirror::Upper, Mirror::Lower, Mirror::Least];
        bugs.extend(mirrors.map(|mirror| Self::Mirrors(mirror, Stage::Reading)));
        bugs.extend(WRONG_ORDERS.map(Self::LoopOrder));
        bugs.push(Self::NoClosure);
        bugs
    }

    fn rare() -> Vec<Self> {
        let legs = [false, true].map(|set_before| Self::first_arrivals(Marks::Legs { set_before }));
        // From a heap, the first arrival by each leg is also the cheapest.
        let is_wrong =
            |bug: &Self| !matches!(bug, Self::FirstArrival { frontier: Frontier::Heap, .. });
        Self::rare_with_a_trap()
            .into_iter()
            .chain(legs.concat().into_iter().filter(is_wrong))
            .collect()
    }

    fn finding(&self) -> Finding {
        use Mistake::*;
        match self {
            Self::Greedy => Greedy.found("The probe always goes on to the nearest new planet."),
            Self::FirstArrival { .. } => FirstVisitWins.found(
                "The search keeps the first way that it finds to a planet with a given visited \
                 set, and ignores a cheaper one that it finds later.",
            ),
            Self::RoundTrip => ReturnsToStart.found("The time includes a return to the start."),
            Self::StartsAtZero => IgnoresStart.found("The probe always starts at planet 0."),
            Self::StartsAnywhere => {
                IgnoresStart.found("The probe starts wherever is best, not at planet K.")
            }
            Self::Mirrors(..) | Self::WritesBothWays(_) => {
                AssumesSymmetry.found("One time serves for both directions between two planets.")
            }
            Self::SkipsZero(_) | Self::OverwritesZero => {
                ZeroMeansMissing.found("A time of 0 is taken for a missing road.")
            }
            Self::LoopOrder(..) => FloydLoopOrder.found(
                "The middle planet is not the outermost loop of Floyd–Warshall, so some shortcuts \
                 through several planets are never found.",
            ),
            Self::NoClosure => {
                NoRevisits.found("Only direct times are used, so no planet is ever passed twice.")
            }
        }
    }
}

impl Modelled for Trip {
    type Bug = Bug;

    /// The time printed; `None` where it hangs on how ties are broken or what stands for infinity.
    fn predict(&self, bugs: &[Bug]) -> Option<Vec<i64>> {
        let has = |bug| bugs.contains(&bug);
        let mut times = self.times.clone();
        distort(&mut times, bugs, Stage::Reading);
        let needs_no_closure = matches!(bugs, [Bug::FirstArrival { closes_first: false, .. }, ..]);
        if !needs_no_closure && !has(Bug::NoClosure) {
            close(&mut times, bugs);
        }
        distort(&mut times, bugs, Stage::Search);

        let search = |start| {
            let goal = searches::Goal { times: &times, start, returns: has(Bug::RoundTrip) };
            match bugs.first() {
                Some(Bug::Greedy) => goal.nearest_first(),
                Some(&Bug::FirstArrival { frontier, marks, revisits, .. }) => {
                    goal.first_arrivals(frontier, marks, revisits && !has(Bug::NoClosure))
                }
                _ => Some(goal.best_order()),
            }
        };
        let time = match (has(Bug::StartsAnywhere), has(Bug::StartsAtZero)) {
            (true, _) => (0..self.planets()).map(search).min().flatten(),
            (_, true) => search(0),
            _ => search(self.start),
        };
        time.filter(|&time| time < NO_ROAD).map(|time| vec![time.into()])
    }
}

/// Applies the bugs that change the whole table at `stage`.
fn distort(times: &mut Grid, bugs: &[Bug], stage: Stage) {
    for &bug in bugs {
        let old = times.clone();
        for (from, to) in old.cells().filter(|(from, to)| from != to) {
            let (upper, lower) =
                (old[(from.min(to), from.max(to))], old[(from.max(to), from.min(to))]);
            times[(from, to)] = match bug {
                Bug::SkipsZero(at) if at == stage && old[(from, to)] == 0 => NO_ROAD,
                Bug::Mirrors(mirror, at) if at == stage => match mirror {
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

fn close(times: &mut Grid, bugs: &[Bug]) {
    let wrong_order = bugs.iter().find_map(|bug| match *bug {
        Bug::LoopOrder(order) => Some(order),
        _ => None,
    });
    let order = wrong_order.unwrap_or([Middle, From, To]);
    let mut planets = [0; 3];
    for (outer, second) in times.cells() {
        for inner in 0..times.height {
            for (role, planet) in order.into_iter().zip([outer, second, inner]) {
                planets[role as usize] = planet;
            }
            relax(times, planets, bugs.first());
        }
    }
}

/// The body of Floyd–Warshall.
fn relax(times: &mut Grid, [from, to, middle]: [usize; 3], bug: Option<&Bug>) {
    let (direct, legs) = (times[(from, to)], [times[(from, middle)], times[(middle, to)]]);
    let best = direct.min(legs[0] + legs[1]);
    match bug {
        Some(Bug::SkipsZero(Stage::Closure) | Bug::OverwritesZero) if legs.contains(&0) => {}
        Some(Bug::OverwritesZero) if direct == 0 && from != to => {
            times[(from, to)] = legs[0] + legs[1]
        }
        Some(Bug::WritesBothWays(pairs)) => {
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
