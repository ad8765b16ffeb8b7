//! The stages, in order.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tercet_runtime::watch::Watch;

use crate::check::{self, Claim};
use crate::claims::claims;
use crate::model::Model;
use crate::{Costs, Error, Options, Plan, Progress, Reason, Route, Rules, Unserved, Vehicle};
use crate::{diagnosis, driver, initial, travel};

/// So few stops get their ways found whatever the time limit.
const FEW_STOPS: usize = 100;
/// Initial routes may rest on those ways, so that finding them then gets at least this long.
const TIME_FOR_WAYS: Duration = Duration::from_secs(2);

/// Finds the plan that serves the most stops and then travels least, and proves it if there is time.
///
/// The call ends at the proof or at the time limit, with the best plan found and a lower bound. The
/// search paces its last round by the clock. So the same input, seed and threads give the same plan
/// if it is found before that round, and proven.
///
/// # Method
///
/// 1. With revisits, the costs are closed, as for a route. Stops that no vehicle can serve are set aside.
/// 2. A dozen stops go to a dynamic programme over their subsets, which also tries up to 20.
/// 3. Where no rule can bind, the plan is the shortest route of [`tercet_route`].
/// 4. Else a search by ruin and recreate (Christiaens and Vanden Berghe 2020) takes turns with an exact
///    method for one vehicle, or with a bound for a fleet.
/// 5. Separate code works out the timetables from the rules, and checks them.
///
/// Points take O(n) memory beside the provers', and other costs O(n²).
pub fn solve(costs: &Costs, rules: &Rules, options: &Options) -> Result<Plan, Error> {
    solve_with_progress(costs, rules, options, &mut |_| ControlFlow::Continue(()))
}

/// Like [`solve`], and calls `report` on this thread about every 25 ms.
///
/// Once it returns `Break`, the call ends as it does at the time limit, with the best plan so far.
pub fn solve_with_progress(
    costs: &Costs,
    rules: &Rules,
    options: &Options,
    report: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Plan, Error> {
    let watch = Watch::new(options.time_limit);
    if costs.stops() != rules.stops().len() {
        return Err(Error::Mismatch { stops: rules.stops().len(), costs: costs.stops() });
    }
    let board = Mutex::new(Progress::default());
    let board = || board.lock().unwrap_or_else(PoisonError::into_inner);
    let mut report = || {
        let progress = *board();
        report(&progress)
    };
    watch.supervise(&mut report, || {
        run(costs, rules, options, &watch, &|progress| *board() = progress)
    })
}

fn run(
    costs: &Costs,
    rules: &Rules,
    options: &Options,
    watch: &Watch,
    post: &dyn Fn(Progress),
) -> Result<Plan, Error> {
    let stops: Vec<usize> = (0..costs.stops()).filter(|&stop| rules.needs_service(stop)).collect();
    let depots = rules.vehicles().iter().flat_map(Vehicle::depots);
    let owners = initial::owners(rules, &options.initial)?;
    let early = if costs.stops() <= FEW_STOPS { Watch::unlimited() } else { watch.share(0.8) };
    let visited = stops.iter().copied().chain(depots).collect();
    let is_hurried = !options.initial.is_empty() && !early.allows(TIME_FOR_WAYS);
    let for_ways = if is_hurried { &Watch::new(TIME_FOR_WAYS) } else { &early };
    let ways = travel::ways(costs, visited, options.revisit, options.threads, for_ways)?;
    // Nothing is proven on direct roads that stand in for ways that there was no time to find.
    let can_prove = ways.are_cheapest();

    let mut model = Model::new(&ways, rules, stops.clone());
    let reasons = if can_prove {
        diagnosis::impossible(&model, rules, &early)
    } else {
        vec![None; stops.len()]
    };
    if reasons.iter().any(Option::is_some) {
        let possible = stops.iter().zip(&reasons).filter(|(_, reason)| reason.is_none());
        model = Model::new(&ways, rules, possible.map(|(&stop, _)| stop).collect());
    }
    let shown = |cost: i64, bound: i64| if can_prove { bound.min(cost) as u64 } else { 0 };
    let repaired = initial::repair(&model, &options.initial, watch);
    let known = driver::run(&model, &repaired, options, watch, &|served, cost, bound| {
        post(Progress {
            cost: Some(cost as u64),
            lower_bound: shown(cost, bound),
            unserved: stops.len() - served,
        });
    });

    let claims = claims(&model, &known.best, &owners);
    let routes = check::timetables(costs, rules, &claims, &|from, to| ways.via(from, to))
        .map_err(Error::FailedCheck)?;
    let cost: u64 = routes.iter().map(Route::cost).sum();
    if cost != known.best.cost as u64 {
        return Err(Error::FailedCheck(format!("it costs {cost}, not {}", known.best.cost)));
    }
    Ok(Plan {
        routes,
        unserved: unserved(rules, &claims, stops.iter().copied().zip(reasons)),
        displaced: initial::displaced(&model, &owners, &repaired),
        lower_bound: shown(known.best.cost, known.lower_bound()),
        serves_most: known.best.served() == if can_prove { known.most_served } else { stops.len() },
        revisits: options.revisit && can_prove,
    })
}

/// `stops` gives each stop to serve, with the proof that it cannot be, if there is one.
fn unserved(
    rules: &Rules,
    claims: &[Claim],
    stops: impl Iterator<Item = (usize, Option<Reason>)>,
) -> Vec<Unserved> {
    let mut is_served = vec![false; rules.stops().len()];
    for &stop in claims.iter().flat_map(|(_, stops)| stops) {
        is_served[stop] = true;
    }
    let explain = |(stop, proof): (usize, Option<Reason>)| {
        let missed = rules.stops()[stop].predecessors().find(|&other| !is_served[other]);
        let unproven = missed.map_or(Reason::NoRoom, |stop| Reason::NeedsUnserved { stop });
        Unserved { stop, reason: proof.unwrap_or(unproven) }
    };
    stops.filter(|&(stop, _)| !is_served[stop]).map(explain).collect()
}
