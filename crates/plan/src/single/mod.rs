//! The exact method for one vehicle.

use crate::model::Model;
use crate::prover::Prover;

/// The method for a model with one vehicle, unless it is too large.
pub(crate) fn prover<'a>(_model: &'a Model) -> Option<Box<dyn Prover + 'a>> {
    None
}
