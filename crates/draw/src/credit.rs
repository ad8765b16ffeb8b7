//! The last line of an answer on a map.

use tercet_roads::{CREDIT, Tracks};
use tercet_stops::Mileage;

use crate::rounded;

/// How far the `walks` go, and whose map says so. Empty without a map.
pub(crate) fn line(tracks: Option<&Tracks>, walks: &[impl AsRef<[usize]>]) -> String {
    let Some(tracks) = tracks else { return String::new() };
    let length = rounded::length(Mileage::of(tracks, walks).metres);
    format!("{length} {}. {CREDIT}.\n", tracks.mode.in_words())
}
