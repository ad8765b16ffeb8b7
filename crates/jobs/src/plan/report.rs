//! A plan that is found, and its files.

use std::io::{self, Write};

use tercet_draw::plan::Answer;
use tercet_plan::Plan;
use tercet_roads::Tracks;
use tercet_stops::plan::{Problem, Timetables};

use crate::travel::Kind;

/// A plan, with all that it takes to show it.
pub struct Report {
    pub(super) problem: Problem,
    plan: Plan,
    tracks: Option<Tracks>,
    reasons: Vec<String>,
    /// Whether the files were written. A full disk must not lose the plan.
    pub written: tercet_io::Result<()>,
}

impl Report {
    pub(super) fn new(problem: Problem, plan: Plan, tracks: Option<Tracks>) -> Self {
        let mut report = Self { problem, plan, tracks, reasons: Vec::new(), written: Ok(()) };
        report.reasons = report.answer().reasons();
        report
    }

    /// The plan for words and pictures.
    pub fn answer(&self) -> Answer<'_> {
        Answer { problem: &self.problem, plan: &self.plan, tracks: self.tracks.as_ref() }
    }

    /// The plan for JSON and other files.
    pub fn timetables(&self) -> Timetables<'_> {
        let Answer { problem, plan, tracks } = self.answer();
        Timetables { problem, plan, reasons: &self.reasons, tracks }
    }

    pub(super) fn write(&self, kind: Kind, out: &mut dyn Write) -> io::Result<()> {
        let map = || self.problem.stops.map.as_ref().expect("checked when the file was created");
        match kind {
            Kind::Csv => self.timetables().write_csv(out),
            Kind::Json => self.timetables().write_json(out),
            Kind::GeoJson => self.timetables().write_geojson(out, map()),
            Kind::Gpx => self.timetables().write_gpx(out, map()),
            Kind::Benchmark => self.timetables().write_solution(out),
            Kind::Svg => self.answer().write_svg(out),
            Kind::Html => self.answer().write_html(out),
        }
    }
}
