//! The figures of a vehicle's day that the explanation and the page both give.

use tercet_plan::{Route, Visit};

/// The most that it carries at once.
pub(super) fn peak_load(route: &Route) -> u64 {
    route.timetable().map(Visit::load).max().unwrap_or(0)
}

/// When it reaches its end, or else leaves its last stop.
pub(super) fn finish(route: &Route) -> u64 {
    let last = route.visits().last().unwrap_or(route.start());
    route.end().map_or(last.leave(), Visit::arrive)
}
