//! The roads of a file, in two passes: the ways and restrictions, then the nodes that those use.
//!
//! Each thread holds one block at a time, so memory follows the roads and not the file.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use tercet_io::{Input, grouped};
use tercet_runtime::threads;

use crate::earth::Point;
use crate::pbf::{Block, File};
use crate::profile::{Obstacle, Passage, Restriction, obstacle};
use crate::task::Task;
use crate::{Failure, Mode};

/// The most nodes of all roads, where a junction counts once for each of its roads.
const MAX_NODES: usize = 200_000_000;

/// The point of a node that the file lacks, as at the edge of an extract.
pub(crate) const MISSING: Point = [i32::MIN; 2];

pub(crate) struct Road {
    pub id: i64,
    /// Its part of [`Extract::stretch`].
    pub nodes: Range<u32>,
    pub name: Box<str>,
    pub passage: Passage,
}

pub(crate) struct Extract {
    pub roads: Vec<Road>,
    /// The nodes of one road after another, as indices into the three lists below.
    pub stretch: Vec<u32>,
    /// In rising order.
    pub ids: Vec<i64>,
    pub points: Vec<Point>,
    pub obstacles: Vec<Obstacle>,
    pub restrictions: Vec<Restriction>,
}

/// What the first pass keeps of a block.
#[derive(Default)]
struct Ways {
    roads: Vec<Road>,
    ids: Vec<i64>,
    restrictions: Vec<Restriction>,
}

impl Extract {
    /// Takes the task up to the fraction `until`.
    pub fn read(input: &Input, mode: Mode, task: &Task, until: f64) -> Result<Self, Failure> {
        let file = File::open(input)?;
        let (blocks, done) = (file.block_count(), AtomicUsize::new(0));
        let reads = if file.is_sorted { blocks } else { 2 * blocks };
        let step =
            || task.reach(until * (done.fetch_add(1, Relaxed) as f64 / reads as f64).min(1.0));
        let (parts, node_blocks) = read_ways(&file, mode, task, &step)?;
        let mut extract = Self::of_ways(parts, task.threads);
        extract.read_nodes(&file, node_blocks, mode, task, &step)?;
        Ok(extract)
    }

    fn of_ways(parts: Vec<Ways>, threads: usize) -> Self {
        let mut ids = Vec::with_capacity(parts.iter().map(|part| part.ids.len()).sum());
        for part in &parts {
            ids.extend_from_slice(&part.ids);
        }
        let mut stretch = Vec::with_capacity(ids.len());
        sort(&mut ids, threads);
        ids.dedup();
        ids.shrink_to_fit();
        let indexed = threads::map(threads, parts, |part| {
            let mut finder = Finder { ids: &ids, last: 0 };
            let indices: Vec<u32> = part.ids.iter().filter_map(|&id| finder.find(id)).collect();
            (part.roads, indices, part.restrictions)
        });
        let mut roads = Vec::with_capacity(indexed.iter().map(|part| part.0.len()).sum());
        let mut restrictions = Vec::new();
        for (own_roads, indices, own_restrictions) in indexed {
            let before = stretch.len() as u32;
            for road in own_roads {
                roads.push(Road {
                    nodes: before + road.nodes.start..before + road.nodes.end,
                    ..road
                });
            }
            stretch.extend(indices);
            restrictions.extend(own_restrictions);
        }
        let (points, obstacles) = (vec![MISSING; ids.len()], vec![Obstacle::None; ids.len()]);
        Self { roads, stretch, ids, points, obstacles, restrictions }
    }

    fn read_nodes(
        &mut self,
        file: &File<'_>,
        blocks: usize,
        mode: Mode,
        task: &Task,
        step: &(dyn Fn() -> Result<(), Failure> + Sync),
    ) -> Result<(), Failure> {
        let (ids, lists) = (&self.ids, Mutex::new((&mut self.points, &mut self.obstacles)));
        let read = |index| {
            step()?;
            let (mut finder, mut found) = (Finder { ids, last: 0 }, Vec::new());
            file.read(index, |block| {
                block.for_each_node(|id, point, tags| {
                    let Some(node) = finder.find(id) else { return };
                    let kind =
                        if tags.0.is_empty() { Obstacle::None } else { obstacle(tags, mode) };
                    found.push((node as usize, point, kind));
                })
            })?;
            let (points, obstacles) = &mut *lists.lock().unwrap_or_else(PoisonError::into_inner);
            for (node, point, obstacle) in found {
                (points[node], obstacles[node]) = (point, obstacle);
            }
            Ok(())
        };
        threads::map(task.threads, 0..blocks, read).into_iter().collect()
    }
}

/// The roads of each block, and the number of blocks from the start that hold all nodes.
///
/// It goes backwards, since in a sorted file it is done at the first block with nodes.
fn read_ways(
    file: &File<'_>,
    mode: Mode,
    task: &Task,
    step: &(dyn Fn() -> Result<(), Failure> + Sync),
) -> Result<(Vec<Ways>, usize), Failure> {
    let (node_blocks, nodes) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let read = |index: usize| {
        if file.is_sorted && index < node_blocks.load(Relaxed) {
            return Ok(Ways::default());
        } else if nodes.load(Relaxed) <= MAX_NODES {
            step()?;
            let (ways, has_nodes) =
                file.read(index, |block| Some((Ways::of(block, mode)?, block.has_nodes())))?;
            node_blocks.fetch_max(if has_nodes { index + 1 } else { 0 }, Relaxed);
            if nodes.fetch_add(ways.ids.len(), Relaxed) + ways.ids.len() <= MAX_NODES {
                return Ok(ways);
            }
        }
        let cause = format!("the roads have more nodes than the limit of {}", grouped(MAX_NODES));
        Err(file.input.error(cause).hint("give an extract of the region").into())
    };
    let parts = threads::map(task.threads, (0..file.block_count()).rev(), read);
    let parts: Result<Vec<Ways>, Failure> = parts.into_iter().rev().collect();
    Ok((parts?, node_blocks.into_inner()))
}

impl Ways {
    fn of(block: &Block<'_>, mode: Mode) -> Option<Self> {
        let mut ways = Self::default();
        block.for_each_way(|id, tags, nodes| {
            let Some(passage) = Passage::of(tags, mode) else { return };
            let name = tags.get("name").or_else(|| tags.get("ref")).unwrap_or_default().into();
            let first = ways.ids.len() as u32;
            ways.ids.extend_from_slice(nodes);
            ways.roads.push(Road { id, nodes: first..ways.ids.len() as u32, name, passage });
        })?;
        block.for_each_relation(|tags, members| {
            ways.restrictions.extend(Restriction::of(tags, members, mode));
        })?;
        ways.ids.shrink_to_fit();
        Some(ways)
    }
}

/// Splits at the median, so that each thread sorts a part.
fn sort(ids: &mut [i64], threads: usize) {
    if threads < 2 || ids.len() < 1000 {
        return ids.sort_unstable();
    }
    let (low, _, high) = ids.select_nth_unstable(ids.len() / 2);
    threads::map(2, [low, high], |half| sort(half, threads / 2));
}

/// Finds ids that mostly follow each other closely.
struct Finder<'a> {
    ids: &'a [i64],
    /// Where the last one was, or would have been.
    last: usize,
}

impl Finder<'_> {
    fn find(&mut self, id: i64) -> Option<u32> {
        // The steps double until they have passed it (Bentley and Yao 1976).
        let (ids, mut low, mut high, mut step) = (self.ids, self.last, self.last, 1);
        while low > 0 && ids[low - 1] >= id {
            (high, low, step) = (low - 1, low.saturating_sub(step), 2 * step);
        }
        while high < ids.len() && ids[high] < id {
            (low, high, step) = (high + 1, ids.len().min(high + step), 2 * step);
        }
        self.last = low + ids[low..high].partition_point(|&other| other < id);
        (self.ids.get(self.last) == Some(&id)).then_some(self.last as u32)
    }
}
