//! The roads, cut into links at every junction, barrier and traffic light.

use std::collections::HashMap;

use tercet_runtime::threads;

use crate::Measure;
use crate::earth::{self, Area, Point};
use crate::extract::{Extract, MISSING, Road};
use crate::profile::{Obstacle, Passage, Restriction, Via};

/// A link in one direction: twice its index, and one more against its road.
pub(crate) type Lane = u32;

/// So many links in a row share a box.
pub(crate) const GROUP: usize = 64;

/// The most that a link costs: 2,000 km or 23 days. With a turn, that still fits 31 bits.
const MAX_COST: f64 = 2e9;

pub(crate) struct Link {
    pub road: u32,
    /// Its first and its last in [`Network::points`].
    pub span: [u32; 2],
    /// The junctions at its start and its end.
    pub ends: [u32; 2],
    pub millimetres: u32,
    /// The directions in which it leaves them.
    bearings: [u8; 2],
}

pub(crate) struct Network {
    pub roads: Vec<Road>,
    /// Near links stand near each other, which a search's cache and the boxes need.
    pub links: Vec<Link>,
    /// A box for each [`GROUP`] of links.
    pub areas: Vec<Area>,
    /// What stands at each junction.
    pub obstacles: Vec<Obstacle>,
    points: Vec<Point>,
    /// The open lanes out of one junction after another, and where each junction's begin.
    exits: Vec<Lane>,
    first_exits: Vec<u32>,
}

/// The restrictions, with the junction of each id that is a via node.
pub(crate) struct Signs {
    pub restrictions: Vec<Restriction>,
    pub junctions: HashMap<i64, u32>,
}

impl Network {
    pub fn new(extract: Extract, threads: usize) -> (Self, Signs) {
        let Extract { mut roads, stretch, ids, points, obstacles, restrictions } = extract;
        let mut via_nodes = Vec::new();
        for restriction in &restrictions {
            let Via::Node(id) = restriction.via else { continue };
            via_nodes.extend(ids.binary_search(&id).map(|node| (id, node)));
        }
        drop(ids);
        let mut uses: Vec<u8> =
            obstacles.iter().map(|&it| u8::from(it != Obstacle::None)).collect();
        for &node in &stretch {
            uses[node as usize] = uses[node as usize].saturating_add(1);
        }
        let points = in_order(&stretch, points);
        let mut links = cut(&roads, &stretch, &points, |node| uses[node as usize] > 1);
        drop(stretch);
        threads::map(threads, links.chunks_mut(1 << 14), |links| measure(links, &points));
        time_ferries(&mut roads, &links);
        links.sort_by_cached_key(|link| earth::locality(points[link.span[0] as usize]) >> 16);

        // The ends were nodes so far. As junctions they count in the order of the links.
        let (mut junction_of, mut at_junctions) = (vec![u32::MAX; uses.len()], Vec::new());
        for end in links.iter_mut().flat_map(|link| &mut link.ends) {
            let junction = &mut junction_of[*end as usize];
            if *junction == u32::MAX {
                *junction = at_junctions.len() as u32;
                at_junctions.push(obstacles[*end as usize]);
            }
            *end = *junction;
        }
        let junctions = via_nodes.into_iter().map(|(id, node)| (id, junction_of[node])).collect();
        let (areas, exits, first_exits) = Default::default();
        let mut network =
            Self { roads, links, areas, obstacles: at_junctions, points, exits, first_exits };
        network.list_exits();
        network.areas = threads::map(threads, network.links.chunks(GROUP), |group| {
            earth::area_of(group.iter().flat_map(|link| network.line(link)))
        });
        (network, Signs { restrictions, junctions })
    }

    fn list_exits(&mut self) {
        let mut firsts = vec![0; self.obstacles.len() + 1];
        let open = || (0..self.lane_count() as Lane).filter(|&lane| self.is_open(lane));
        for lane in open() {
            firsts[self.start(lane) as usize] += 1;
        }
        let mut total = 0;
        for first in &mut firsts {
            total += *first;
            *first = total;
        }
        // Each junction's lanes fill its part from the end, which leaves its entry at the start.
        let mut exits = vec![0; total as usize];
        for lane in open() {
            let first = &mut firsts[self.start(lane) as usize];
            *first -= 1;
            exits[*first as usize] = lane;
        }
        (self.exits, self.first_exits) = (exits, firsts);
    }

    pub fn lane_count(&self) -> usize {
        2 * self.links.len()
    }

    pub fn link(&self, lane: Lane) -> &Link {
        &self.links[lane as usize / 2]
    }

    pub fn road(&self, lane: Lane) -> &Road {
        &self.roads[self.link(lane).road as usize]
    }

    pub fn passage(&self, lane: Lane) -> &Passage {
        &self.road(lane).passage
    }

    /// In the direction of its road.
    pub fn line(&self, link: &Link) -> &[Point] {
        &self.points[link.span[0] as usize..=link.span[1] as usize]
    }

    pub fn is_open(&self, lane: Lane) -> bool {
        self.passage(lane).speeds[lane as usize % 2] > 0.0
    }

    pub fn start(&self, lane: Lane) -> u32 {
        self.link(lane).ends[lane as usize % 2]
    }

    pub fn end(&self, lane: Lane) -> u32 {
        self.start(lane ^ 1)
    }

    pub fn exits(&self, junction: u32) -> &[Lane] {
        let [first, end] = [0, 1].map(|next| self.first_exits[junction as usize + next] as usize);
        &self.exits[first..end]
    }

    /// What an open lane costs from end to end.
    pub fn cost(&self, lane: Lane, measure: Measure) -> u32 {
        let millimetres = self.link(lane).millimetres;
        match measure {
            Measure::Distance => millimetres,
            Measure::Time => {
                let speed = f64::from(self.passage(lane).speeds[lane as usize % 2]);
                (f64::from(millimetres) * 3.6 / speed + 0.5).min(MAX_COST) as u32
            }
        }
    }

    /// How far one turns from a lane into the next, in right angles clockwise.
    pub fn angle(&self, from: Lane, to: Lane) -> f32 {
        let [back, on] = [from ^ 1, to].map(|lane| self.link(lane).bearings[lane as usize % 2]);
        f32::from(on.wrapping_sub(back).wrapping_add(128).cast_signed()) / 64.0
    }
}

fn in_order(stretch: &[u32], points: Vec<Point>) -> Vec<Point> {
    stretch.iter().map(|&node| points[node as usize]).collect()
}

/// The links, with nodes for their ends. A road breaks where a node is missing.
fn cut(
    roads: &[Road],
    stretch: &[u32],
    points: &[Point],
    is_junction: impl Fn(u32) -> bool,
) -> Vec<Link> {
    let mut links = Vec::new();
    for (road, Road { nodes, .. }) in (0..).zip(roads) {
        let is_there = |at: u32| at < nodes.end && points[at as usize] != MISSING;
        let mut first = nodes.start;
        for at in nodes.clone() {
            if !is_there(at) {
                first = at + 1;
            } else if at > first && (is_junction(stretch[at as usize]) || !is_there(at + 1)) {
                let ends = [first, at].map(|end| stretch[end as usize]);
                // A node twice in a row would be a loop to turn round in.
                if at > first + 1 || ends[0] != ends[1] {
                    links.push(Link {
                        road,
                        span: [first, at],
                        ends,
                        millimetres: 0,
                        bearings: [0; 2],
                    });
                }
                first = at;
            }
        }
    }
    links.shrink_to_fit();
    links
}

fn measure(links: &mut [Link], points: &[Point]) {
    for link in links {
        let line = &points[link.span[0] as usize..=link.span[1] as usize];
        let metres: f64 = line.windows(2).map(|ends| earth::metres(ends[0], ends[1])).sum();
        link.millimetres = (1000.0 * metres + 0.5).min(MAX_COST) as u32;
        let last = line.len() - 1;
        link.bearings =
            [earth::bearing(line[0], line[1]), earth::bearing(line[last], line[last - 1])];
    }
}

/// Gives a ferry the speed at which it keeps its tagged duration.
fn time_ferries(roads: &mut [Road], links: &[Link]) {
    for own in links.chunk_by(|a, b| a.road == b.road) {
        let Road { passage, nodes, .. } = &mut roads[own[0].road as usize];
        let Some(seconds) = passage.duration else { continue };
        // The duration of a crossing that leaves the extract says nothing of the part within it.
        let segments: u32 = own.iter().map(|link| link.span[1] - link.span[0]).sum();
        let metres: f32 = own.iter().map(|link| link.millimetres as f32 / 1000.0).sum();
        if segments as usize + 1 == nodes.len() && metres > 0.0 {
            for speed in passage.speeds.iter_mut().filter(|speed| **speed > 0.0) {
                *speed = 3.6 * metres / seconds;
            }
        }
    }
}
