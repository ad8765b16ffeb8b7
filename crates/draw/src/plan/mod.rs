//! A plan in words and in a picture.

mod colours;
mod day;
mod explain;
mod html;
mod map;
mod picture;
mod reasons;
mod rows;
mod timetable;
mod wording;

use tercet_plan::Plan;
use tercet_roads::Tracks;
use tercet_stops::plan::Problem;

/// A plan with all that it takes to show it.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    /// What was asked.
    pub problem: &'a Problem,
    /// The answer.
    pub plan: &'a Plan,
    /// The ways on a map, if the costs are from one.
    pub tracks: Option<&'a Tracks>,
}
