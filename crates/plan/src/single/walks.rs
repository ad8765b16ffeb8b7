//! The cheapest walks to the end, from each node at each reading of a clock.
//!
//! A walk keeps the windows and never turns straight back, but may skip nodes and repeat them. So
//! it costs no more than the rest of any tour (Christofides, Mingozzi and Toth 1981).

use super::clock::Clock;
use super::graph::Square;
use super::set::MAX_NODES;

/// A key is a cost times [`MAX_NODES`] plus a node, so that one comparison picks both.
const NODE_BITS: u32 = MAX_NODES.ilog2();
const NODE_MASK: i64 = MAX_NODES as i64 - 1;
/// Arcs cost less than 2³⁷ either way and walks have at most 2¹⁴, so keys stay within 2⁶⁰ of zero,
/// or of this where there is no walk.
const NO_WALK: i64 = 1 << 62;

#[derive(Clone, Copy)]
struct Move {
    key: i64,
    /// The last reading at which the arc can be taken.
    latest: i32,
    /// It leads to the cell at the reading plus `shift`, but not below `floor`.
    shift: i32,
    floor: i32,
}

impl Move {
    fn cell(&self, reading: i32) -> usize {
        (reading + self.shift).max(self.floor) as usize
    }
}

pub(super) struct Walks {
    pub clock: Clock,
    /// The work of one [`Self::fill`].
    pub work: u64,
    /// The cell of a node is at the reading plus its offset.
    offsets: Vec<i32>,
    /// The keys of the cheapest walk, and of the cheapest that goes to another node first.
    cells: Vec<[i64; 2]>,
    /// For each node, the latest first.
    moves: Vec<Vec<Move>>,
    /// Readings and nodes, the latest first.
    order: Vec<(i32, u32)>,
}

impl Walks {
    pub(super) fn new(clock: Clock) -> Self {
        let Clock { first, last, .. } = &clock;
        let (mut offsets, mut cells, mut order) = (Vec::new(), Vec::new(), Vec::new());
        for node in 0..first.len() {
            // Those who come early and cannot wait land in this cell.
            cells.push([NO_WALK; 2]);
            offsets.push(cells.len() as i32 - first[node]);
            for reading in first[node]..=last[node] {
                cells.push([node as i64; 2]);
                order.extend((node != clock.end).then_some((reading, node as u32)));
            }
        }
        order.sort_unstable_by_key(|&(reading, _)| -reading);
        let (mut moves, mut pairs) = (vec![Vec::new(); first.len()], 0);
        for arc in &clock.arcs {
            let (latest, shift) = (last[arc.to] - arc.steps, offsets[arc.to] + arc.steps);
            let floor = offsets[arc.to] + first[arc.to] - i32::from(!clock.waits);
            moves[arc.from].push(Move { key: arc.to as i64, latest, shift, floor });
            pairs += (latest.min(last[arc.from]) - first[arc.from]).max(0) as u64 + 1;
        }
        moves.iter_mut().for_each(|moves| moves.sort_by_key(|step| -step.latest));
        let work = 3 * pairs / 2 + 8 * cells.len() as u64;
        Self { clock, work, offsets, cells, moves, order }
    }

    /// Finds all walks under these costs of the arcs.
    pub(super) fn fill(&mut self, costs: &Square<i64>) {
        for (from, moves) in self.moves.iter_mut().enumerate() {
            for step in moves {
                let to = step.key & NODE_MASK;
                step.key = (costs[from][to as usize] << NODE_BITS) + to;
            }
        }
        for &(reading, node) in &self.order {
            let (mut best, mut second) = (NO_WALK, NO_WALK);
            for step in self.moves[node as usize].iter().take_while(|step| step.latest >= reading) {
                let onward = avoiding(self.cells[step.cell(reading)], |to| to == node as usize);
                let key = step.key + (onward & !NODE_MASK);
                (best, second) = (best.min(key), second.min(best.max(key)));
            }
            self.cells[(self.offsets[node as usize] + reading) as usize] = [best, second];
        }
    }

    /// No walk from `node` costs less, unless it goes first to a node that `is_barred`. The cost is
    /// above 2⁵² if there is none.
    #[inline(always)]
    pub(super) fn cost(&self, node: usize, reading: i32, is_barred: impl Fn(usize) -> bool) -> i64 {
        avoiding(self.cells[(self.offsets[node] + reading) as usize], is_barred) >> NODE_BITS
    }

    /// The cost and the nodes of the cheapest walk from the start, if there is any.
    pub(super) fn cheapest(&self) -> Option<(i64, Vec<usize>)> {
        let (mut node, mut from) = (self.clock.start, usize::MAX);
        let (mut reading, mut walk) = (self.clock.first[node], vec![node]);
        let cost = self.cost(node, reading, |_| false);
        if cost > NO_WALK >> (NODE_BITS + 1) {
            return None;
        }
        while node != self.clock.end {
            let cell = self.cells[(self.offsets[node] + reading) as usize];
            let to = avoiding(cell, |to| to == from) & NODE_MASK;
            let step = self.moves[node].iter().find(|step| step.key & NODE_MASK == to)?;
            (from, node) = (node, to as usize);
            reading = step.cell(reading) as i32 - self.offsets[node];
            walk.push(node);
        }
        Some((cost, walk))
    }

    /// Each arc, with the cost of the cheapest walk from the start to the end that takes it.
    pub(super) fn through_arcs(&self, costs: &Square<i64>) -> Vec<(usize, usize, i64)> {
        let mut back = Self::new(self.clock.mirrored());
        back.fill(&costs.transposed());
        let mut arcs = Vec::new();
        for (from, moves) in self.moves.iter().enumerate() {
            for step in moves {
                let to = (step.key & NODE_MASK) as usize;
                let readings = self.clock.first[from]..=self.clock.last[from].min(step.latest);
                let around = readings.map(|reading| {
                    let onward = avoiding(self.cells[step.cell(reading)], |next| next == from);
                    back.cost(from, -reading, |next| next == to) + (onward >> NODE_BITS)
                });
                arcs.push((from, to, costs[from][to] + around.min().unwrap_or(NO_WALK)));
            }
        }
        arcs
    }
}

#[inline(always)]
fn avoiding([best, second]: [i64; 2], is_barred: impl Fn(usize) -> bool) -> i64 {
    std::hint::select_unpredictable(is_barred((best & NODE_MASK) as usize), second, best)
}
