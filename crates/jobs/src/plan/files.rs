//! A plan's file and its picture.

use tercet_draw::plan::Answer;
use tercet_io::{Error, Input, OutputFile, Result};
use tercet_stops::Stops;
use tercet_stops::plan::Timetables;

use super::Request;
use crate::outputs;

/// The output files, open before the search starts.
pub(super) struct Files {
    plan: Option<(OutputFile, Kind)>,
    picture: Option<OutputFile>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Csv,
    Json,
    GeoJson,
    Solution,
}

const KINDS: [(&str, Kind); 4] =
    [("csv", Kind::Csv), ("json", Kind::Json), ("geojson", Kind::GeoJson), ("sol", Kind::Solution)];

impl Files {
    /// None of them may replace the sheet, or one of the `others` inputs.
    pub fn create(
        sheet: &Input,
        others: &[&Input],
        request: &Request,
        stops: &Stops,
    ) -> Result<Self> {
        let paths = [&request.plan_file, &request.picture_file];
        let mut given = paths.into_iter().flatten();
        if let Some(path) = given.find(|path| others.iter().any(|input| input.is_at(path))) {
            let error =
                Error::new(&path.display().to_string(), "this output would replace an input");
            return Err(error.hint("give the output another name"));
        }
        let [plan, picture] = outputs::create(sheet, paths)?;
        if let Some(file) = &picture {
            outputs::kind_of(file.path(), &[("svg", ())])?;
        }
        let kind = plan.as_ref().map(|file| outputs::kind_of(file.path(), &KINDS)).transpose()?;
        if let (Some(file), Some(Kind::GeoJson)) = (&plan, kind) {
            outputs::check_map(file, sheet, stops, ".csv, .json or .sol")?;
        }
        Ok(Self { plan: plan.zip(kind), picture })
    }

    pub fn write(mut self, timetables: Timetables<'_>) -> Result<()> {
        let Timetables { problem, plan, .. } = timetables;
        if let Some((file, kind)) = &mut self.plan {
            file.write_with(|out| match (kind, &problem.stops.map) {
                (Kind::Csv, _) => timetables.write_csv(out),
                (Kind::Json, _) => timetables.write_json(out),
                (Kind::Solution, _) => timetables.write_solution(out),
                (Kind::GeoJson, Some(map)) => timetables.write_geojson(out, map),
                (Kind::GeoJson, None) => unreachable!("refused when the file was created"),
            })?;
        }
        if let Some(file) = &mut self.picture {
            file.write_with(|out| Answer { problem, plan, tracks: None }.write_svg(out))?;
        }
        OutputFile::commit_all([self.plan.map(|(file, _)| file), self.picture])
    }
}
