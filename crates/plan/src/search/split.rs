//! Splits a solution into parts that can be searched apart, and joins them again (Taillard 1993).
//!
//! A part is some pieces that lie together. A piece is a whole route, or a stretch of a long one
//! between customers that stay fixed, with a share of its spare time and room. So any valid routes
//! for the parts make a valid solution.

use fastrand::Rng;

use super::part::Frame;
use crate::model::{Model, UNLIMITED};
use crate::solution::{Solution, Tour};

/// The unused vehicles of one class that a part gets at most, beside one for each absent customer.
const SPARE_VEHICLES: usize = 8;

#[derive(Clone)]
pub(super) struct Piece {
    pub frame: Frame,
    pub customers: Vec<usize>,
    /// For a stretch: its tour, and how many stretches come before it.
    place: Option<(usize, usize)>,
}

/// What makes one part.
pub(super) struct Share {
    pub pieces: Vec<Piece>,
    /// Customers that no piece serves, and that the part may add.
    pub absent: Vec<usize>,
}

/// `count` shares of about equal size. `curve` is all customers, near ones together.
pub(super) fn split(
    model: &Model,
    solution: &Solution,
    curve: &[usize],
    count: usize,
    rng: &mut Rng,
) -> Vec<Share> {
    let size = model.customers.div_ceil(count);
    let can_cut = model.predecessors.iter().all(Vec::is_empty);
    let mut pieces = Vec::new();
    for (index, tour) in solution.tours.iter().enumerate() {
        if can_cut && tour.customers.len() > size / 2 {
            cut(model, (index, tour), (size / 6).max(2), rng, &mut pieces);
        } else {
            let (frame, customers) = (Frame::of_class(model, tour.class), tour.customers.clone());
            pieces.push(Piece { frame, customers, place: None });
        }
    }
    let mut shares = Vec::new();
    bisect(model, pieces, count, rng, &mut shares);
    add_absent(model, solution, curve, size, rng, &mut shares);
    add_spare_vehicles(model, solution, rng, &mut shares);
    shares
}

/// The solution that the `pieces` of all shares of `old` make.
pub(super) fn join(old: &Solution, mut pieces: Vec<Piece>, cost: i64) -> Solution {
    pieces.sort_by_key(|piece| piece.place);
    let mut tours: Vec<Tour> = Vec::new();
    for Piece { frame, customers, place } in pieces {
        match (place, frame.class, tours.last_mut()) {
            (Some((_, 1..)), _, Some(tour)) => {
                tour.customers.push(frame.start);
                tour.customers.extend(customers);
            }
            (Some((tour, _)), ..) => tours.push(Tour { class: old.tours[tour].class, customers }),
            (None, Some(class), _) if !customers.is_empty() => {
                tours.push(Tour { class, customers })
            }
            _ => {}
        }
    }
    Solution { tours, cost }
}

/// Cuts `tour` into stretches of about `length` customers.
fn cut(
    model: &Model,
    (index, tour): (usize, &Tour),
    length: usize,
    rng: &mut Rng,
    pieces: &mut Vec<Piece>,
) {
    let (whole, customers) = (Frame::of_class(model, tour.class), &tour.customers);
    let mut fixed: Vec<usize> =
        (rng.usize(..length.min(customers.len()))..customers.len()).step_by(length).collect();
    fixed.push(customers.len());
    let load = |customers: &[usize]| customers.iter().map(|&c| model.nodes[c].demand).sum::<i64>();
    let room = (whole.capacity - load(customers)) / fixed.len() as i64;

    // Each fixed customer starts a little later than the last, as far as the windows allow. That is
    // the earlier of two feasible schedules, and so is feasible.
    let (earliest, latest) = schedules(model, &whole, customers);
    let last = customers.len();
    let slack = (latest[last] - earliest[last]).min(earliest[last] - whole.open);
    let step = rng.i64(0..=2 * slack / fixed.len() as i64);
    let is_timed = latest[0] < UNLIMITED / 2;
    let (mut first, mut start, mut open) = (0, whole.start, whole.open);
    for (number, &at) in fixed.iter().enumerate() {
        let time = latest[at].min(earliest[at] + step * (number as i64 + 1));
        let (end, close) = match customers.get(at) {
            Some(&end) => (end, if is_timed { time } else { UNLIMITED }),
            None => (whole.end, whole.close),
        };
        let own = &customers[first..at];
        let frame = Frame { start, end, open, close, capacity: load(own) + room, class: None };
        pieces.push(Piece { frame, customers: own.to_vec(), place: Some((index, number)) });
        (first, start, open) = (at + 1, end, time + model.nodes[end].service);
    }
}

/// The earliest and the latest start of service at each of `customers`, and then at the end.
fn schedules(model: &Model, frame: &Frame, customers: &[usize]) -> (Vec<i64>, Vec<i64>) {
    let nodes: Vec<usize> = customers.iter().copied().chain([frame.end]).collect();
    let (mut earliest, mut here, mut time) = (Vec::new(), frame.start, frame.open);
    for &node in &nodes {
        time = (time + model.nodes[here].service + model.travel(here, node))
            .max(model.nodes[node].open);
        earliest.push(time);
        here = node;
    }
    let mut latest = vec![frame.close; nodes.len()];
    for at in (0..customers.len()).rev() {
        let node = &model.nodes[nodes[at]];
        latest[at] =
            node.close.min(latest[at + 1] - model.travel(nodes[at], nodes[at + 1]) - node.service);
    }
    (earliest, latest)
}

/// Divides `pieces` by which of two random ones they are nearer to, and so on.
fn bisect(model: &Model, pieces: Vec<Piece>, count: usize, rng: &mut Rng, shares: &mut Vec<Share>) {
    if count == 1 || pieces.len() < 2 {
        return shares.push(Share { pieces, absent: Vec::new() });
    }
    let sample = |piece: &Piece| rng.choice(&piece.customers).copied().unwrap_or(piece.frame.start);
    let mut samples: Vec<usize> = pieces.iter().map(sample).collect();
    let one = samples[rng.usize(..samples.len())];
    let other =
        (0..3).map(|_| samples[rng.usize(..samples.len())]).max_by_key(|&to| model.travel(one, to));
    let side = |node: usize| model.travel(one, node) - model.travel(other.unwrap_or(one), node);
    let mut sorted: Vec<(i64, Piece)> = samples.drain(..).map(side).zip(pieces).collect();
    sorted.sort_by_key(|&(side, _)| side);

    let total: usize = sorted.iter().map(|(_, piece)| piece.customers.len()).sum();
    let (mut near, mut far, mut taken) = (Vec::new(), Vec::new(), 0);
    for (_, piece) in sorted {
        let middle = taken + piece.customers.len() / 2;
        taken += piece.customers.len();
        if near.is_empty() || middle * count < total * (count / 2) {
            near.push(piece)
        } else {
            far.push(piece)
        }
    }
    bisect(model, near, count / 2, rng, shares);
    bisect(model, far, count - count / 2, rng, shares);
}

/// Gives each absent customer to the share that serves one near it, up to `size` for a share. A group
/// goes whole, to the share that serves some of it.
fn add_absent(
    model: &Model,
    solution: &Solution,
    curve: &[usize],
    size: usize,
    rng: &mut Rng,
    shares: &mut [Share],
) {
    if solution.served() == model.customers {
        return;
    }
    // A fixed customer is in no share, and is not absent either.
    let mut is_taken = vec![false; model.customers];
    for &customer in solution.tours.iter().flat_map(|tour| &tour.customers) {
        is_taken[customer] = true;
    }
    let mut share_of = vec![None; model.customers];
    let mut is_met = vec![false; model.customers];
    for (index, share) in shares.iter_mut().enumerate() {
        for &customer in share.pieces.iter().flat_map(|piece| &piece.customers) {
            share_of[customer] = Some(index);
            let group = model.unmet_group(customer, &mut is_met);
            share.absent.extend(group.into_iter().filter(|&member| !is_taken[member]));
        }
    }
    let mut absent: Vec<usize> =
        curve.iter().copied().filter(|&customer| !is_taken[customer]).collect();
    if absent.len() <= 2 * size {
        let (mut index, (back, front)) =
            (rng.usize(..shares.len()), curve.split_at(rng.usize(..curve.len())));
        for &customer in front.iter().chain(back) {
            index = share_of[customer].unwrap_or(index);
            if !is_taken[customer] && shares[index].absent.len() < size {
                shares[index].absent.extend(model.unmet_group(customer, &mut is_met));
            }
        }
        return;
    }
    // Whole regions are unserved, and along the curve they would all fall to one share.
    rng.shuffle(shares);
    for share in shares {
        let centre =
            rng.choice(&share.pieces).and_then(|piece| rng.choice(&piece.customers).copied());
        let centre = centre.unwrap_or_else(|| rng.usize(..model.customers));
        absent.retain(|&customer| !is_met[customer]);
        absent.sort_by_cached_key(|&customer| model.travel(centre, customer));
        for &customer in &absent {
            if share.absent.len() < size {
                share.absent.extend(model.unmet_group(customer, &mut is_met));
            }
        }
    }
}

fn add_spare_vehicles(model: &Model, solution: &Solution, rng: &mut Rng, shares: &mut [Share]) {
    let mut spare: Vec<usize> = model.classes.iter().map(|class| class.vehicles.len()).collect();
    for tour in &solution.tours {
        spare[tour.class] -= 1;
    }
    let count = shares.len();
    for (class, spare) in spare.into_iter().enumerate() {
        let first = rng.usize(..count);
        for (index, share) in shares.iter_mut().enumerate() {
            let dealt = (spare + (first + index) % count) / count;
            for _ in 0..dealt.min(SPARE_VEHICLES + share.absent.len()) {
                let frame = Frame::of_class(model, class);
                share.pieces.push(Piece { frame, customers: Vec::new(), place: None });
            }
        }
    }
}
