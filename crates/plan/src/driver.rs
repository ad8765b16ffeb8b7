//! The search and the provers, in turns of counted work.

use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use crate::model::{Model, UNLIMITED};
use crate::prover::{Known, Prover, Turn};
use crate::search::Search;
use crate::solution::Solution;
use crate::{Options, bound, relaxed, single, subset};

/// So many ticks go to the subset programme first, whatever the time limit.
const SURE_WORK: u64 = 50_000_000;
/// The most customers for which that is tried.
const TINY: usize = 12;

/// A prover, and its claim on the time.
struct Contender<'a> {
    prover: Box<dyn Prover + 'a>,
    /// The turns that it earns with each turn of the search.
    rate: f64,
    /// The ticks that it is owed.
    credit: f64,
    /// The solution with which it had nothing left to do.
    spent_at: Option<(usize, i64)>,
}

/// A turn of the search or of a prover.
enum Job<'t, 'a> {
    Search(&'t mut Search<'a>, usize),
    Prove(&'t mut Contender<'a>),
}

/// Improves on `initial` until the best solution is proven or the `watch` says stop. `post` is told
/// how many customers the best solution serves, its cost, and the bound.
pub(crate) fn run<'a>(
    model: &'a Model<'a>,
    initial: &Solution,
    options: &Options,
    watch: &Watch,
    post: &dyn Fn(usize, i64, i64),
) -> Known {
    let mut known = Known::new(model.customers);
    known.best = initial.clone();
    if model.customers <= TINY {
        subset::solve(model, &mut known, SURE_WORK, &Watch::unlimited());
    }
    if known.is_proven() {
        return known;
    }
    let threads = threads::resolve(options.threads);
    let mut search = Search::new(model, options.seed, threads);
    if !initial.tours.is_empty() {
        known.best.keep_better(search.completed(initial));
    }
    known.best.keep_better(search.first_solution());
    bound::quick(model, &mut known, &watch.share(0.2));
    let (mut contenders, mut may_relax) = (None, true);
    let searching = watch.share(1.0 - relaxed::share_to_reorder(model, &known.best));
    while !known.is_proven() && !searching.must_stop() {
        post(known.best.served(), known.best.cost, known.lower_bound());
        // Where missing roads leave stops out, only the absence of any close can vouch for a route.
        let serves_all = known.best.served() == model.customers;
        let cost = if serves_all { known.best.cost } else { UNLIMITED / 2 };
        if may_relax && relaxed::applies(model, cost) {
            let watch = watch.share(if serves_all { 1.0 } else { 0.7 });
            relaxed::solve(model, options, &mut known, &watch, &|progress| {
                if let Some(cost) = progress.cost() {
                    post(model.customers, cost as i64, progress.lower_bound() as i64);
                }
            });
            may_relax = false;
        } else {
            let contenders = contenders.get_or_insert_with(|| enlist(model, threads));
            take_turn(&mut search, contenders, &mut known, threads, &searching);
        }
    }
    if !known.is_proven() {
        relaxed::reorder(model, options, &mut known.best, watch);
    }
    known
}

fn enlist<'a>(model: &'a Model<'a>, threads: usize) -> Vec<Contender<'a>> {
    let single = single::prover(model);
    // A bound for a large fleet rises slowly, and the search has more use for the time. For one
    // vehicle it only stands by, for where rules are loose or stops are left out.
    let bound_share =
        if single.is_some() { 0.1 } else { (30.0 / model.customers as f64).clamp(0.15, 0.5) };
    let provers =
        [(single, 0.7), (bound::prover(model), bound_share), (subset::prover(model), 0.4)];
    let mut contenders = Vec::new();
    for (prover, share) in provers {
        let rate =
            if threads > 1 { (share * threads as f64).min(1.0) } else { share / (1.0 - share) };
        contenders.extend(prover.map(|prover| Contender {
            prover,
            rate,
            credit: 0.0,
            spent_at: None,
        }));
    }
    contenders
}

/// Each prover that is owed a turn takes a thread, and the search takes the others.
fn take_turn<'a>(
    search: &mut Search<'a>,
    contenders: &mut [Contender<'a>],
    known: &mut Known,
    threads: usize,
    watch: &Watch,
) {
    let (work, best) = (search.turn(), summary(&known.best));
    let mut jobs = Vec::new();
    for contender in contenders.iter_mut().filter(|contender| contender.spent_at != Some(best)) {
        if contender.credit >= work as f64 && jobs.len() < threads {
            contender.credit -= work as f64;
            jobs.push(contender);
        }
    }
    let free = threads - jobs.len();
    let mut jobs: Vec<Job> = jobs.into_iter().map(Job::Prove).collect();
    if free > 0 {
        jobs.push(Job::Search(search, free));
    }
    let learnt = threads::map(threads, jobs, |job| {
        let mut known = known.clone();
        match job {
            Job::Search(search, threads) => search.run(&mut known.best, threads, watch),
            Job::Prove(contender) => {
                let turn = contender.prover.run(&mut known, work, watch);
                contender.spent_at = (turn == Turn::Spent).then(|| summary(&known.best));
            }
        }
        known
    });
    for other in learnt {
        known.merge(other);
    }
    // Only turns of the search earn credit, so that it is never starved.
    for contender in contenders.iter_mut().filter(|_| free > 0) {
        if contender.spent_at.is_none() || contender.credit < work as f64 {
            contender.credit += contender.rate * work as f64;
        }
    }
}

fn summary(solution: &Solution) -> (usize, i64) {
    (solution.served(), solution.cost)
}
