//! The files of a route or a plan.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tercet_io::{Error, Input, OutputFile};
use tercet_stops::Stops;

use super::matrix::{Form, Matrix};
use crate::{Failure, OnProgress, outputs};

/// The files to write. The extension of each tells its format.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// The route or the plan.
    pub answers: Vec<PathBuf>,
    /// Its pictures and pages.
    pub pictures: Vec<PathBuf>,
    /// The table of costs between the stops.
    pub matrix: Option<PathBuf>,
}

/// A form of the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Csv,
    Json,
    GeoJson,
    Gpx,
    /// TSPLIB's tour, or VRPLIB's solution.
    Benchmark,
    Svg,
    Html,
}

const PICTURES: [(&str, Kind); 2] = [("svg", Kind::Svg), ("html", Kind::Html)];

/// The output files, open before a map is read or a search starts.
pub(crate) struct Files {
    answers: Vec<(OutputFile, Kind)>,
    matrix: Option<(OutputFile, Form)>,
}

impl Files {
    /// The first of the `inputs` holds the `stops`. `benchmark` is the extension of that kind.
    pub fn create(
        inputs: &[&Input],
        Outputs { answers, pictures, matrix }: &Outputs,
        benchmark: &str,
        stops: &Stops,
    ) -> Result<Self, Error> {
        let paths = answers.iter().chain(pictures).chain(matrix).map(PathBuf::as_path);
        let mut files = outputs::create_all(inputs, paths)?.into_iter();
        let of_answers = [
            ("csv", Kind::Csv),
            ("json", Kind::Json),
            (benchmark, Kind::Benchmark),
            ("geojson", Kind::GeoJson),
            ("gpx", Kind::Gpx),
        ];
        let mut opened = Vec::new();
        for (count, kinds) in [(answers.len(), &of_answers[..]), (pictures.len(), &PICTURES)] {
            for file in files.by_ref().take(count) {
                let kind = outputs::kind_of(file.path(), kinds)?;
                let others = format!("write .csv, .json or .{benchmark}");
                check_positions(&file, kind, inputs[0], stops)
                    .map_err(|error| error.hint(others))?;
                opened.push((file, kind));
            }
        }
        let matrix = files.next();
        let form = matrix.as_ref().map(|file| Form::of(file, stops)).transpose()?;
        Ok(Self { answers: opened, matrix: matrix.zip(form) })
    }

    /// Writes the `matrix`, lets `write` fill each other file, and puts all in place. It fails only
    /// if the front end stops it: what went wrong with a file is for the report.
    pub fn write(
        mut self,
        matrix: &Matrix<'_>,
        on_progress: OnProgress<'_>,
        write: impl Fn(Kind, &Path, &mut dyn Write) -> io::Result<()>,
    ) -> Result<Result<(), Error>, Failure> {
        let table = self.matrix.as_mut().map(|(file, form)| matrix.write(file, *form, on_progress));
        match table {
            None | Some(Ok(())) => Ok(self.finish(write)),
            Some(Err(Failure::Bad(error))) => Ok(Err(error)),
            Some(Err(failure)) => Err(failure),
        }
    }

    fn finish(
        mut self,
        write: impl Fn(Kind, &Path, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        for (file, kind) in &mut self.answers {
            let path = file.path().to_owned();
            file.write_with(|out| write(*kind, &path, out))?;
        }
        let answers = self.answers.into_iter().map(|(file, _)| Some(file));
        OutputFile::commit_all(answers.chain([self.matrix.map(|(file, _)| file)]))
    }
}

fn check_positions(
    file: &OutputFile,
    kind: Kind,
    sheet: &Input,
    stops: &Stops,
) -> Result<(), Error> {
    let cause = match (kind, stops.map.as_ref().map(|map| map.on_globe)) {
        (Kind::GeoJson, None) => "GeoJSON needs coordinates, and the input has none",
        (Kind::Gpx, None | Some(false)) => {
            "GPX needs latitudes and longitudes, and the input has none"
        }
        (Kind::GeoJson, Some(false)) => {
            sheet.note("the GeoJSON holds the input's x and y, which a map will take for degrees");
            return Ok(());
        }
        _ => return Ok(()),
    };
    Err(Error::new(file.name(), cause))
}
