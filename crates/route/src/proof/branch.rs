//! A branch of the proof: some of the tours, and a linear programme that holds them all.

use std::sync::Arc;

use super::cut::Cut;
use super::model::{Edge, Model};
use super::point::Point;
use crate::bits::GOLDEN;
use crate::simplex::sparse::{Entry, Lines};
use crate::simplex::{Place, Simplex, Variable};

/// The programme has each outer form at half its size, where most coefficients are 1.
pub(super) const ROW_SCALE: f64 = 0.5;
/// Values this close to a whole number count as whole.
pub(super) const WHOLE: f64 = 1e-6;
/// The costs of a whole tour are perturbed by up to this many units, which breaks ties.
pub(super) const PERTURBATION: f64 = 0.02;

/// Invariant: each tour of this branch that is cheaper than the best one known uses only `columns`
/// and `reserve`, keeps to the bounds of the columns and `rows`, and costs at least `bound`.
#[derive(Clone)]
pub(super) struct Branch {
    pub bound: i64,
    /// A guess at the bound that work on the branch will give, in units.
    pub estimate: f64,
    pub depth: usize,
    /// The objective at which the first branch was split.
    pub root_objective: f64,
    pub columns: Vec<Column>,
    /// Edges that stay out of the programme until their price is right.
    pub reserve: Arc<Vec<Edge>>,
    pub rows: Vec<Row>,
    /// The places of the degree equations.
    ports: Vec<Place>,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub edge: Edge,
    /// `Some` if the branch has decided whether the edge is used.
    pub used: Option<bool>,
    pub place: Place,
}

#[derive(Clone)]
pub(super) struct Row {
    pub cut: Arc<Cut>,
    /// Bounds on the outer sum. Only a decision of the branch makes them differ from the cut's.
    pub lower: i64,
    pub upper: Option<i64>,
    pub place: Place,
    /// For how many solutions in a row it has been slack.
    idle: u32,
    /// The coefficients of the first `known` columns.
    entries: Vec<Entry>,
    known: usize,
}

impl Column {
    pub(super) fn new(edge: Edge) -> Self {
        Self { edge, used: None, place: Place::Lower }
    }
}

impl Row {
    pub(super) fn new(cut: Arc<Cut>) -> Self {
        Self {
            lower: cut.floor,
            upper: None,
            cut,
            place: Place::SLACK,
            idle: 0,
            entries: Vec::new(),
            known: 0,
        }
    }

    /// The coefficients of `columns`.
    pub(super) fn entries(&mut self, model: &Model, columns: &[Column]) -> &[Entry] {
        for (index, column) in columns.iter().enumerate().skip(self.known) {
            let coefficient = self.cut.outer(model, column.edge);
            if coefficient != 0 {
                self.entries.push((index as u32, ROW_SCALE * coefficient as f64));
            }
        }
        self.known = columns.len();
        &self.entries
    }

    pub(super) fn bounds(&self) -> (f64, f64) {
        let scaled = |bound: i64| ROW_SCALE * bound as f64;
        (scaled(self.lower), self.upper.map_or(f64::INFINITY, scaled))
    }

    fn is_decision(&self) -> bool {
        self.upper.is_some() || self.lower != self.cut.floor
    }
}

impl Branch {
    /// The branch of all tours. The programme starts with `core`, which is sorted.
    pub(super) fn root(model: &Model, core: &[Edge]) -> Self {
        let column = |&edge: &Edge| Column {
            used: (Some(edge) == model.fixed_edge()).then_some(true),
            ..Column::new(edge)
        };
        let mut ahead = core.iter().peekable();
        let reserve = model.edges().filter(|edge| ahead.next_if_eq(&edge).is_none()).collect();
        Self {
            bound: 0,
            estimate: 0.0,
            depth: 0,
            root_objective: 0.0,
            columns: core.iter().map(column).collect(),
            reserve: Arc::new(reserve),
            rows: Vec::new(),
            ports: vec![Place::SLACK; model.ports()],
        }
    }

    /// The programme, at the last basis. Its variables are the columns, the ports, then the rows,
    /// and its costs are in units. `size` is about the cost of a tour.
    pub(super) fn simplex(&mut self, model: &Model, size: f64, work: &mut u64) -> Simplex {
        let tolerance = (1e-16 * size).max(1e-9);
        let perturbation = (PERTURBATION / model.nodes as f64).max(4.0 * tolerance);
        let mut ends = Lines::default();
        let mut variables =
            Vec::with_capacity(self.columns.len() + self.ports.len() + self.rows.len());
        for &Column { edge, used, place } in &self.columns {
            let [a, b] = model.ends(edge);
            ends.push([(a as u32, 1.0), (b as u32, 1.0)]);
            let cost = model.cost(edge) as f64 / model.unit as f64 + perturbation * scatter(edge);
            let [lower, upper] = [false, true].map(|bound| f64::from(used.unwrap_or(bound)));
            variables.push(Variable { cost, lower, upper, place });
        }
        let mut rows = ends.transposed(self.ports.len());
        let degree = model.degree() as f64;
        let equation = |&place| Variable { cost: 0.0, lower: degree, upper: degree, place };
        variables.extend(self.ports.iter().map(equation));
        for row in &mut self.rows {
            *work += 3 * (self.columns.len() - row.known) as u64;
            rows.push(row.entries(model, &self.columns).iter().copied());
            let (lower, upper) = row.bounds();
            variables.push(Variable { cost: 0.0, lower, upper, place: row.place });
        }
        Simplex::new(tercet_runtime::simd::best(), rows, &variables, tolerance)
    }

    /// Remembers the basis of `simplex`.
    pub(super) fn keep_basis(&mut self, simplex: &Simplex) {
        let columns = self.columns.iter_mut().map(|column| &mut column.place);
        let places =
            columns.chain(&mut self.ports).chain(self.rows.iter_mut().map(|row| &mut row.place));
        places.zip(simplex.places()).for_each(|(place, new)| *place = new);
    }

    /// The edges that the solution of `simplex` uses.
    pub(super) fn point(&self, model: &Model, simplex: &Simplex) -> Point {
        let flows = self.columns.iter().map(|column| column.edge).zip(simplex.values());
        Point::new(model, flows.filter(|&(_, value)| value > WHOLE).collect())
    }

    /// Drops the cuts that have now been slack more than `patience` times in a row.
    pub(super) fn retire_rows(&mut self, patience: u32) {
        self.rows.retain_mut(|row| {
            row.idle = if row.place.is_basic() { row.idle + 1 } else { 0 };
            row.idle <= patience || row.is_decision()
        });
    }

    /// Drops the columns that `keep` turns down, which must not be basic.
    pub(super) fn retain_columns(&mut self, mut keep: impl FnMut(usize, &Column) -> bool) {
        // `new[i]` is the number of columns kept before column `i`.
        let mut new = vec![0];
        self.columns.retain(|column| {
            let index = new.len() - 1;
            let kept = keep(index, column);
            new.push(new[index] + u32::from(kept));
            kept
        });
        if self.columns.len() + 1 == new.len() {
            return;
        }
        for row in &mut self.rows {
            row.known = new[row.known] as usize;
            row.entries.retain_mut(|(column, _)| {
                let next = new[*column as usize + 1];
                *column = new[*column as usize];
                next > *column
            });
        }
    }

    /// Frees what can be recomputed, for a branch that has to wait.
    pub(super) fn shelve(&mut self) {
        self.rows.iter_mut().for_each(|row| (row.entries, row.known) = (Vec::new(), 0));
    }

    /// Roughly the bytes that a waiting branch holds.
    pub(super) fn footprint(&self) -> usize {
        let cuts = self.rows.len() * (size_of::<Row>() + self.ports.len() / 4);
        size_of_val(&self.columns[..]) + size_of_val(&self.reserve[..]) / 2 + cuts
    }
}

/// A number from ½ to 1 that depends on the edge alone.
fn scatter(edge: Edge) -> f64 {
    let word = (u64::from(edge.from) << 16 | u64::from(edge.to)).wrapping_mul(GOLDEN);
    let word = (word ^ word >> 32).wrapping_mul(GOLDEN);
    0.5 + f64::from((word >> 33) as u32) / f64::from(u32::MAX)
}
