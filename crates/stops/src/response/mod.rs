//! What the matrix services answer: OSRM, openrouteservice, Google and Valhalla.

pub(crate) mod google;
pub(crate) mod osrm;
pub(crate) mod refusal;
mod table;
pub(crate) mod valhalla;
