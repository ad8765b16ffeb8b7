//! What JSON tells of an answer on a map.

use serde::Serialize;
use tercet_roads::{CREDIT, Tracks};

use crate::{Placement, Stops};

/// How far and how long some walks are on the roads.
#[derive(Clone, Copy, Serialize)]
pub struct Mileage {
    /// To a tenth.
    pub metres: f64,
    /// At the map's speeds, to a tenth.
    pub seconds: f64,
}

/// The keys that a map adds to an answer.
#[derive(Serialize)]
pub(crate) struct OnRoads<'a> {
    #[serde(flatten)]
    mileage: Mileage,
    placed: &'a [Placement],
    attribution: &'static str,
}

impl Mileage {
    /// The sum over `walks`.
    pub fn of(tracks: &Tracks, walks: &[impl AsRef<[usize]>]) -> Self {
        let (mut metres, mut seconds) = (0.0, 0.0);
        for leg in walks.iter().flat_map(|walk| tracks.along(walk.as_ref())) {
            (metres, seconds) = (metres + leg.metres, seconds + leg.seconds);
        }
        let [metres, seconds] = [metres, seconds].map(|sum: f64| (sum * 10.0).round() / 10.0);
        Self { metres, seconds }
    }
}

impl<'a> OnRoads<'a> {
    pub fn new(stops: &'a Stops, mileage: Mileage) -> Self {
        Self { mileage, placed: stops.placed.as_deref().unwrap_or_default(), attribution: CREDIT }
    }
}
