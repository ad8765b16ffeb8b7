//! Which of several equal vehicles drives which tour.

use std::cmp::Reverse;

use crate::check::Claim;
use crate::model::Model;
use crate::solution::Solution;

/// Gives each tour a vehicle. One that `owners` names for stops keeps as many of them as it can,
/// the largest shares first. Of the others, the first serves the first row of the stops.
pub(crate) fn claims(model: &Model, solution: &Solution, owners: &[Option<usize>]) -> Vec<Claim> {
    let mut tours: Vec<(usize, Vec<usize>)> = Vec::new();
    for tour in &solution.tours {
        tours.push((tour.class, tour.customers.iter().map(|&own| model.stops[own]).collect()));
    }
    tours.sort_by_cached_key(|(_, stops)| stops.iter().min().copied());

    let mut shares = Vec::new();
    for (tour, (class, stops)) in tours.iter().enumerate() {
        let is_alike = |owner: &usize| model.classes[*class].vehicles.binary_search(owner).is_ok();
        let mut known: Vec<usize> =
            stops.iter().filter_map(|&stop| owners[stop].filter(is_alike)).collect();
        known.sort_unstable();
        shares.extend(known.chunk_by(usize::eq).map(|own| (Reverse(own.len()), tour, own[0])));
    }
    shares.sort_unstable();
    let (mut chosen, mut is_taken) = (vec![None; tours.len()], vec![false; model.vehicles()]);
    for (_, tour, vehicle) in shares {
        if chosen[tour].is_none() && !is_taken[vehicle] {
            (chosen[tour], is_taken[vehicle]) = (Some(vehicle), true);
        }
    }

    let mut spare: Vec<_> = model.classes.iter().map(|class| class.vehicles.iter()).collect();
    let mut claims = Vec::new();
    for ((class, stops), vehicle) in tours.into_iter().zip(chosen) {
        let vehicle = vehicle.or_else(|| spare[class].find(|&&spare| !is_taken[spare]).copied());
        claims.push((vehicle.expect("a class has no more tours than vehicles"), stops));
    }
    claims.sort_unstable();
    claims
}
