//! `--out` and `--draw`.

use tercet_draw::route::Report;
use tercet_io::{Error, Input, OutputFile};
use tercet_stops::{Journey, Map, Step, Stops};

use super::Args;
use crate::{console, outputs};

/// The output files, open before the search starts.
pub struct Files<'a> {
    out: Option<(OutputFile, Kind<'a>)>,
    picture: Option<OutputFile>,
}

#[derive(Clone, Copy)]
enum Kind<'a> {
    Csv,
    Tour,
    GeoJson(&'a Map),
}

impl<'a> Files<'a> {
    pub fn create(args: &Args, input: &Input, stops: &'a Stops) -> Result<Self, Error> {
        let [out, picture] = outputs::create(input, [args.out.as_deref(), args.draw.as_deref()])?;
        picture.iter().try_for_each(|file| outputs::kind_of(file, &[("svg", ())]))?;
        let kind = out.as_ref().map(|file| kind_of(file, stops)).transpose()?;
        Ok(Self { out: out.zip(kind), picture })
    }

    pub fn write(mut self, report: &Report<'_>) -> Result<(), Error> {
        if let Some((file, kind)) = &mut self.out {
            let (journey, name) = (journey(report), file.name().to_owned());
            let name = name.rsplit(std::path::is_separator).next().unwrap_or_default();
            file.write_with(|out| match *kind {
                Kind::Csv => journey.write_csv(out),
                Kind::Tour => journey.write_tour(out, name),
                Kind::GeoJson(map) => journey.write_geojson(out, map),
            })?;
        }
        if let Some(file) = &mut self.picture {
            file.write_with(|out| report.write_svg(out))?;
        }
        OutputFile::commit_all([self.out.map(|(file, _)| file), self.picture])
    }
}

fn kind_of<'a>(file: &OutputFile, stops: &'a Stops) -> Result<Kind<'a>, Error> {
    let geojson = stops.map.as_ref().map(Kind::GeoJson);
    let kinds = [("csv", Some(Kind::Csv)), ("tour", Some(Kind::Tour)), ("geojson", geojson)];
    let kind = outputs::kind_of(file, &kinds)?.ok_or_else(|| {
        let error = Error::new(file.name(), "GeoJSON needs coordinates, and the input has none");
        error.hint("write .csv or .tour")
    })?;
    if matches!(kind, Kind::GeoJson(map) if !map.on_globe) {
        console::note("the GeoJSON holds the input's x and y, which a map will take for degrees");
    }
    Ok(kind)
}

fn journey<'a>(&Report { stops, costs, route, .. }: &Report<'a>) -> Journey<'a> {
    let start = route.order().iter().take(1).map(|&stop| Step { stop, cost: 0, is_served: true });
    let mut steps: Vec<Step> = start.collect();
    for (index, leg) in route.legs().iter().enumerate() {
        let (mut from, is_return) = (leg.from(), index + 1 == route.order().len());
        let passed = leg.via().iter().map(|&stop| (stop, false));
        for (stop, is_served) in passed.chain([(leg.to(), !is_return)]) {
            steps.push(Step { stop, cost: costs.direct(from, stop).unwrap_or(0), is_served });
            from = stop;
        }
    }
    Journey { stops, steps, lower_bound: route.lower_bound() }
}
