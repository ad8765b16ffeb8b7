//! The search and the provers, in turns.

use crate::model::Model;
use crate::prover::Known;
use crate::solution::Tour;

pub(crate) fn run(model: &Model) -> Known {
    let mut known = Known::new(model.customers);
    let mut left: Vec<usize> = (0..model.customers).collect();
    for (class, own) in model.classes.iter().enumerate() {
        for _ in &own.vehicles {
            let mut customers = Vec::new();
            left.retain(|&customer| {
                let fits = (0..=customers.len()).filter_map(|at| {
                    let mut trial = customers.clone();
                    trial.insert(at, customer);
                    Some((model.evaluate(class, &trial)?, at))
                });
                fits.min().map(|(_, at)| customers.insert(at, customer)).is_none()
            });
            if !customers.is_empty() {
                known.best.cost += model.evaluate(class, &customers).unwrap();
                known.best.tours.push(Tour { class, customers });
            }
        }
    }
    known
}
