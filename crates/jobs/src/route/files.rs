//! A route's file and its picture.

use tercet_draw::route::Answer;
use tercet_io::{Input, OutputFile, Result};
use tercet_stops::{Journey, Stops};

use super::Request;
use crate::outputs;

/// The output files, open before the search starts.
pub(super) struct Files {
    route: Option<(OutputFile, Kind)>,
    picture: Option<OutputFile>,
}

#[derive(Clone, Copy)]
enum Kind {
    Csv,
    Tour,
    GeoJson,
}

impl Files {
    pub fn create(input: &Input, request: &Request, stops: &Stops) -> Result<Self> {
        let [route, picture] =
            outputs::create(input, [&request.route_file, &request.picture_file])?;
        if let Some(file) = &picture {
            outputs::kind_of(file.path(), &[("svg", ())])?;
        }
        let kind = route.as_ref().map(|file| kind_of(file, input, stops)).transpose()?;
        Ok(Self { route: route.zip(kind), picture })
    }

    pub fn write(mut self, answer: &Answer<'_>) -> Result<()> {
        if let Some((file, kind)) = &mut self.route {
            let (journey, name) =
                (Journey::new(answer.stops, answer.costs, answer.route), file.name().to_owned());
            let name = name.rsplit(std::path::is_separator).next().unwrap_or_default();
            file.write_with(|out| match (kind, &answer.stops.map) {
                (Kind::Csv, _) => journey.write_csv(out),
                (Kind::Tour, _) => journey.write_tour(out, name),
                (Kind::GeoJson, Some(map)) => journey.write_geojson(out, map),
                (Kind::GeoJson, None) => unreachable!("refused when the file was created"),
            })?;
        }
        if let Some(file) = &mut self.picture {
            file.write_with(|out| answer.write_svg(out))?;
        }
        OutputFile::commit_all([self.route.map(|(file, _)| file), self.picture])
    }
}

fn kind_of(file: &OutputFile, input: &Input, stops: &Stops) -> Result<Kind> {
    let kinds = [("csv", Kind::Csv), ("tour", Kind::Tour), ("geojson", Kind::GeoJson)];
    let kind = outputs::kind_of(file.path(), &kinds)?;
    if matches!(kind, Kind::GeoJson) {
        outputs::check_map(file, input, stops, ".csv or .tour")?;
    }
    Ok(kind)
}
