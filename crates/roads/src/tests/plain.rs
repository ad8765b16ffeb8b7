//! Random towns against plain twins: a search that lists its last nodes, and a scan of all segments.

use std::collections::{HashMap, HashSet, VecDeque};

use fastrand::Rng;

use super::town::{At, STREET, Town, table};
use crate::earth::{self, Plane};
use crate::snap::{Nearest, nearest};
use crate::{Measure, Mode};

/// A grid whose streets have a node halfway, so that each step is 50 m. Its rules are kept twice:
/// as tags, and here by node.
#[derive(Default)]
struct Grid {
    town: Town,
    steps: HashMap<i64, Vec<i64>>,
    barriers: HashSet<i64>,
    /// A row of nodes, and whether that is the only way on from its first street.
    signs: Vec<(Vec<i64>, bool)>,
}

impl Grid {
    fn random(rng: &mut Rng, side: u8) -> Self {
        let mut grid = Self::default();
        let corners = (0..side).flat_map(|x| (0..side).map(move |y| [x, y].map(f64::from)));
        for ([x, y], [east, north]) in corners.flat_map(|at| [(at, [0.5, 0.0]), (at, [0.0, 0.5])]) {
            if rng.u8(..7) == 0 {
                continue;
            }
            let line = [0.0, 1.0, 2.0].map(|step| [x + step * east, y + step * north]);
            let oneway = ["yes", "-1", "no", "no", "no", "no"][rng.usize(..6)];
            grid.town.way(&line, &format!("{STREET}, oneway={oneway}"));
            for pair in line.map(|at| grid.town.node(at)).windows(2) {
                for (from, to, banned) in [(pair[0], pair[1], "-1"), (pair[1], pair[0], "yes")] {
                    grid.steps.entry(from).or_default().extend((oneway != banned).then_some(to));
                }
            }
        }
        for _ in 0..rng.usize(..3) {
            let node = rng.usize(..grid.town.nodes.len());
            grid.town.nodes[node].1 = "barrier=bollard".into();
            grid.barriers.insert(node as i64 + 1);
        }
        (0..rng.usize(..24)).for_each(|_| _ = grid.add_sign(rng));
        grid
    }

    /// On a random walk over two to four streets, unless that gets stuck. Half overlap the last sign.
    fn add_sign(&mut self, rng: &mut Rng) -> Option<()> {
        let mut row = match self.signs.last() {
            Some((last, _)) if last.len() > 3 && rng.bool() => last[1..4].to_vec(),
            _ => vec![rng.choice(&self.town.ways)?.0[2 * rng.usize(..2)]],
        };
        let length = 1 + 2 * rng.usize(2..=4);
        while row.len() < length {
            let onward = self.steps[row.last()?].iter().filter(|next| !row.contains(next));
            row.push(*rng.choice(onward.collect::<Vec<_>>())?);
        }
        let way_of = |middle| self.town.ways.iter().position(|way| way.0[1] == middle);
        let ways: Vec<i64> =
            row.iter().filter_map(|&node| Some(way_of(node)? as i64 + 1)).collect();
        let mut members = vec![("from", ways[0]), ("to", *ways.last()?)];
        members.extend(ways[1..ways.len() - 1].iter().map(|&way| ("via", way)));
        members.extend((ways.len() == 2).then_some(("at", row[2])));
        let is_only = rng.u8(..4) == 0;
        let sign = if is_only { "only_straight_on" } else { "no_straight_on" };
        self.town.relation(&members, &format!("type=restriction, restriction={sign}"));
        // A sign binds from the last segment of its first way to the first of its last.
        self.signs.push((row[1..row.len() - 1].to_vec(), is_only));
        Some(())
    }

    /// If `turns_freely`, one may also turn round at any corner.
    fn is_legal(&self, walk: &[i64], turns_freely: bool) -> bool {
        let [.., before, at, next] = *walk else { return true };
        let is_dead_end = self.barriers.contains(&at) || self.steps[&at] == [before];
        let breaks = |(row, is_only): &(Vec<i64>, bool)| match is_only {
            false => walk.ends_with(row),
            true => (2..row.len())
                .any(|done| walk[..walk.len() - 1].ends_with(&row[..done]) && next != row[done]),
        };
        let is_free =
            turns_freely && next == before && self.town.ways.iter().all(|way| way.0[1] != at);
        (is_free || (next == before) == is_dead_end) && !self.signs.iter().any(breaks)
    }

    /// The steps to each node, by a breadth-first search over the last nodes of a walk.
    fn steps_from(&self, start: i64, turns_freely: bool) -> HashMap<i64, u64> {
        let (mut found, mut seen) = (HashMap::new(), HashSet::new());
        let mut queue = VecDeque::from([(vec![start], 0)]);
        while let Some((walk, steps)) = queue.pop_front() {
            let at = walk[walk.len() - 1];
            found.entry(at).or_insert(steps);
            for &next in &self.steps[&at] {
                let longer = [&walk[walk.len().saturating_sub(6)..], &[next]].concat();
                if self.is_legal(&longer, turns_freely) && seen.insert(longer.clone()) {
                    queue.push_back((longer, steps + 1));
                }
            }
        }
        found
    }
}

/// Only a vehicle that would be trapped turns round where a road leads on, so the table lies between
/// the search that never does and the one that does so freely, and seldom below the first.
#[test]
fn the_table_is_that_of_a_plain_search() {
    let (mut rng, mut pairs, mut shorter) = (Rng::with_seed(17), 0, 0);
    for round in 0..300 {
        let grid = Grid::random(&mut rng, 4);
        let mut stops: Vec<(i64, At)> = (1..).zip(grid.town.nodes.iter().map(|it| it.0)).collect();
        stops.retain(|stop| rng.u8(..4) == 0 && !grid.barriers.contains(&stop.0));
        let positions: Vec<At> = stops.iter().map(|stop| stop.1).collect();
        let router = grid.town.router(&positions, Mode::Car, Measure::Distance);
        let placed = || (0..stops.len()).filter(|&stop| router.place(stop).metres < 0.1);
        let table = table(&router);
        for from in placed() {
            let [strict, free] = [false, true].map(|freely| grid.steps_from(stops[from].0, freely));
            for to in placed() {
                let steps = (table[from * stops.len() + to] + 25_000) / 50_000;
                let (least, most) = (free[&stops[to].0], strict.get(&stops[to].0).copied());
                let ends = [stops[from], stops[to]];
                assert!(
                    (least..=most.unwrap_or(steps)).contains(&steps),
                    "round {round}, {ends:?}"
                );
                pairs += 1;
                shorter += usize::from(most.is_some_and(|most| steps < most));
            }
        }
    }
    assert!(pairs > 10_000 && 100 * shorter < pairs, "{shorter} of {pairs}");
}

#[test]
fn without_bans_all_nodes_that_reach_each_other_keep_their_stops() {
    let (mut rng, mut towns) = (Rng::with_seed(20), 0);
    for round in 0..1000 {
        let mut grid = Grid::random(&mut rng, 2 + round as u8 % 2);
        (grid.town.relations, grid.signs, grid.barriers) = Default::default();
        grid.town.nodes.iter_mut().for_each(|node| node.1.clear());
        let reach = |node: i64| grid.steps_from(node, true);
        let (ahead, nodes) = (reach(1), (1..).zip(&grid.town.nodes));
        let joined =
            nodes.filter(|(node, _)| ahead.contains_key(node) && reach(*node).contains_key(&1));
        let stops: Vec<At> = joined.map(|(_, node)| node.0).collect();
        if stops.len() > 1 {
            let router = grid.town.router(&stops, Mode::Car, Measure::Distance);
            assert!((0..stops.len()).all(|stop| router.place(stop).metres < 0.1), "round {round}");
            towns += 1;
        }
    }
    assert!(towns > 500, "{towns}");
}

#[test]
fn each_track_has_its_cost_in_the_table_and_joins_its_stops() {
    let mut rng = Rng::with_seed(18);
    for round in 0..60 {
        let mut town = Grid::random(&mut rng, 7).town;
        for way in town.ways.iter_mut().filter(|_| rng.u8(..6) == 0) {
            way.1 += ", access=destination, maxspeed=70";
        }
        let mut coordinate = || (8.0 * rng.f64() * 8.0).round() / 8.0;
        let stops: Vec<At> = (0..6).map(|_| [coordinate(), coordinate()]).collect();
        let measure = [Measure::Time, Measure::Distance][round % 2];
        let router = town.router(&stops, Mode::Car, measure);
        let legs: Vec<_> = (0..36).map(|index| (index / 6, index % 6)).collect();
        let tracks = router.tracks(&legs);
        for (leg, cost) in legs.iter().zip(table(&router)) {
            let track = &tracks.legs[leg];
            let own = if measure == Measure::Time { track.seconds } else { track.metres };
            assert_eq!((1000.0 * own).round() as u64, cost, "round {round}, {leg:?}");
            let points: Vec<_> = track.line.iter().map(|&at| earth::point(at)).collect();
            let drawn: f64 = points.windows(2).map(|ends| earth::metres(ends[0], ends[1])).sum();
            assert!((drawn - track.metres).abs() < 0.1, "round {round}, {leg:?}");
            let ends = [leg.0, leg.1].map(|stop| router.place(stop).position);
            assert_eq!([track.line[0], track.line[points.len() - 1]], ends);
        }
    }
}

#[test]
fn the_boxes_find_the_nearest_of_all_links() {
    let mut rng = Rng::with_seed(19);
    for origin in [[0.0, 0.0], [179.99, -17.0], [20.0, 70.0]] {
        let town = Town { origin, ..Grid::random(&mut rng, 20).town };
        let network = town.router(&[], Mode::Car, Measure::Time).network;
        let usable: Vec<bool> = network.links.iter().map(|_| rng.bool()).collect();
        for _ in 0..300 {
            let stop = earth::point(town.position([0; 2].map(|_| 30.0 * rng.f64() - 5.0)));
            let mut scan = Nearest { network: &network, plane: Plane::at(stop), best: None };
            (0..).zip(&usable).filter(|link| *link.1).for_each(|link| scan.try_link(link.0));
            assert_eq!(nearest(&network, &usable, stop), scan.best.map(|best| best.1));
        }
    }
}
