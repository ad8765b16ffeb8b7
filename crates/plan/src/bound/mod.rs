//! Lower bounds for a fleet.

use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::prover::{Known, Prover};

/// Bounds that cost little at any size, for each number of customers served.
pub(crate) fn quick(_model: &Model, _known: &mut Known, _watch: &Watch) {}

/// The method that raises the bound with time, if there is one for this model.
pub(crate) fn prover<'a>(_model: &'a Model) -> Option<Box<dyn Prover + 'a>> {
    None
}
