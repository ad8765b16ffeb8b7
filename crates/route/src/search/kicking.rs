//! Improves one tour by kicks, on any number of threads.
//!
//! Most kicks gain nothing. So each thread tries its own on a copy of the tour, and the few that
//! gained are then repeated on one of the copies.

use fastrand::Rng;

use super::graph::Graph;
use super::local::{Climber, Effort, Kick};
use super::work::Work;
use super::workers::Workers;

/// Below so many nodes, the threads would mostly find the same gains.
const NODES_FOR_A_THREAD: usize = 500;

/// Kicks for a short round of at most about `ticks`, and returns how many kicks it tried.
pub(super) fn round(
    graph: &Graph,
    climber: &mut Climber,
    ticks: u64,
    workers: &mut Workers,
) -> usize {
    let nodes = graph.nodes();
    let threads = workers.threads_for(ticks).min(nodes.div_ceil(NODES_FOR_A_THREAD));
    // Long enough that copying the tour does not count.
    let share = (ticks / threads as u64).min(1000 * nodes as u64);
    let mut copies: Vec<Climber> = (1..threads).map(|_| climber.clone()).collect();
    let climbers = std::iter::once(&mut *climber).chain(&mut copies);
    let jobs = climbers.map(|climber| (climber, workers.rng.fork())).collect();
    let results = workers.map(jobs, share, |(climber, mut rng): (&mut Climber, Rng), work| {
        try_kicks(graph, climber, share, &mut rng, work)
    });
    let replayed = workers.run(|work| {
        for &kick in results[1..].iter().flat_map(|(_, gainful)| gainful) {
            if !work.must_stop() {
                climber.kick(graph, kick, Effort::AFTER_A_KICK, work);
            }
        }
        work.ticks()
    });
    // The other threads stood by.
    workers.spent += replayed * (threads as u64 - 1);
    results.iter().map(|(tried, _)| tried).sum()
}

/// How many kicks were tried, and those that gained.
fn try_kicks(
    graph: &Graph,
    climber: &mut Climber,
    ticks: u64,
    rng: &mut Rng,
    work: &mut Work,
) -> (usize, Vec<Kick>) {
    let (mut tried, mut gainful) = (0, Vec::new());
    while work.ticks() <= ticks && !work.must_stop() {
        let kick = climber.random_kick(graph, rng);
        if climber.kick(graph, kick, Effort::AFTER_A_KICK, work) {
            gainful.push(kick);
        }
        tried += 1;
    }
    (tried, gainful)
}
