//! One raster through the engine, to all that the flags ask for.

use tercet_draw::islands::{Joining, Map, Sketch};
use tercet_io::samples::Samples;
use tercet_io::words::grouped;
use tercet_io::{Error, Input, OutputFile};
use tercet_islands::{Labels, Measures, Options, Progress, Summary, Survey};
use tercet_raster::Raster;
use tercet_raster::geo::CellArea;
use tercet_raster::labels::{LabelFormat, LabelImage, LabelWriter};

use super::Args;
use super::source::{RasterSource, nodata_of};
use super::stats::{Area, Stats};
use crate::failure::Failure;
use crate::interrupt;
use crate::progress::ProgressLine;

type EngineError = tercet_islands::Error<Error>;

/// What was found in one raster.
pub(super) struct Findings {
    pub summary: Summary,
    pub stats: Option<Stats>,
    pub explanation: Option<String>,
}

/// The files that show one raster.
#[derive(Default)]
pub(super) struct Images<'a> {
    pub labels: Option<(&'a mut OutputFile, LabelFormat)>,
    pub picture: Option<&'a mut OutputFile>,
}

pub(super) struct Job<'a> {
    pub args: &'a Args,
    pub input: &'a Input,
    pub raster: &'a Raster,
}

impl Job<'_> {
    pub fn run(&self, images: Images<'_>) -> Result<Findings, Failure> {
        let args = self.args;
        if let Some((file, format)) = &images.labels {
            let shape = self.raster.shape;
            let height = shape.height.unwrap_or(1);
            let image = LabelImage {
                width: shape.width,
                height,
                depth: shape.depth,
                count: 0,
                georeference: None,
            };
            check_format(file, *format, &image)?;
        }
        let (options, area) = self.options()?;
        let source = RasterSource::new(self.raster, args);
        let line = if self.raster.shape.height.is_some() {
            ProgressLine::bar()
        } else {
            ProgressLine::status()
        };
        let mut on_progress = |progress: &Progress| {
            show(&line, progress);
            interrupt::flow()
        };
        let survey = Survey::new(&source, &options).on_progress(&mut on_progress);
        let needs_labels = args.explain || images.labels.is_some() || images.picture.is_some();
        let needs_measures = args.explain || args.stats.is_some();
        let failed = |error| self.failure(error);
        let (summary, measures, sketch) = if needs_labels {
            let labels = if needs_measures { survey.label_and_measure() } else { survey.label() };
            let mut labels = labels.map_err(failed)?;
            let sketch = self.paint(&mut labels, images)?;
            (*labels.summary(), labels.take_measures(), sketch)
        } else if needs_measures {
            let measures = survey.measure().map_err(failed)?;
            (*measures.summary(), Some(measures), None)
        } else {
            (survey.count().map_err(failed)?, None, None)
        };
        if source.is_more_than_a_mask() {
            self.input.note(format_args!(
                "it has more than two values, and land is {}; to change that, give --above, --below or --equals",
                self.land_in_words()
            ));
        }
        let explanation =
            sketch.zip(measures.as_ref()).map(|(sketch, measures)| self.explain(sketch, measures));
        let transform = self.raster.georeference.as_ref().and_then(|place| place.transform());
        let stats = measures.filter(|_| args.stats.is_some());
        let stats =
            stats.map(|measures| Stats { measures, by_value: args.by_value, transform, area });
        Ok(Findings { summary, stats, explanation })
    }

    /// The engine's options, and how the areas of islands will be found.
    fn options(&self) -> Result<(Options, Option<Area>), Error> {
        let Self { args, input, raster } = *self;
        let options = args.options(nodata_of(raster));
        let has_areas = args.stats.is_some() && raster.shape.depth.is_none();
        let Some(place) = raster.georeference.as_ref().filter(|_| has_areas) else {
            if args.map_unit.is_some() {
                input.note("--map-unit has no effect without --stats on a georeferenced grid");
            }
            return Ok((options, None));
        };
        let size = [raster.shape.width, raster.shape.height.unwrap_or(0)];
        Ok(match place.cell_area(input, size, args.map_unit)? {
            Some(CellArea::ByRow(areas)) => (options.row_weights(areas), Some(Area::Weight)),
            other => (options, other.map(Area::Cells)),
        })
    }

    /// Makes the second pass, which writes the images and sketches the map for `--explain`.
    fn paint(
        &self,
        labels: &mut Labels<'_, RasterSource<'_>>,
        images: Images<'_>,
    ) -> Result<Option<Sketch>, Failure> {
        let summary = *labels.summary();
        let name =
            images.labels.as_ref().map(|(file, _)| file.name().to_owned()).unwrap_or_default();
        let failed = |error| Error::io(&name, "write it", &error);
        let mut writer = images
            .labels
            .map(|(file, format)| self.start_labels(file, format, &summary))
            .transpose()?;
        let mut map = images.picture.is_some().then(|| Map::new(&summary));
        let mut sketch = self.args.explain.then(|| Sketch::new(&summary));
        let mut write = |rows: Samples<'_>| {
            let written = writer.as_mut().map_or(Ok(()), |writer| writer.write(rows));
            written.map_err(|error| EngineError::Source(failed(error)))
        };
        let painted = if summary.count() > u32::MAX.into() && map.is_none() && sketch.is_none() {
            labels.for_each_band(|_, rows: &[u64]| write(rows.into()))
        } else {
            labels.for_each_band(|first, rows: &[u32]| {
                map.iter_mut().for_each(|map| map.add_rows(first, rows));
                sketch.iter_mut().for_each(|sketch| sketch.add_rows(first, rows));
                write(rows.into())
            })
        };
        painted.map_err(|error| self.failure(error))?;
        writer.map_or(Ok(()), |writer| writer.finish()).map_err(failed)?;
        if let Some((map, file)) = map.zip(images.picture) {
            file.write_with(|file| map.write_png(file))?;
        }
        Ok(sketch)
    }

    fn start_labels<'b>(
        &'b self,
        file: &'b mut OutputFile,
        format: LabelFormat,
        summary: &Summary,
    ) -> Result<Box<dyn LabelWriter + 'b>, Error> {
        let image = LabelImage {
            width: summary.width(),
            height: summary.height(),
            depth: summary.depth(),
            count: summary.count(),
            georeference: self.raster.georeference.as_ref(),
        };
        check_format(file, format, &image)?;
        let name = file.name().to_owned();
        let writer = format.start(file, image, self.args.common.threads);
        writer.map_err(|error| Error::io(&name, "write it", &error))
    }

    fn explain(&self, sketch: Sketch, measures: &Measures) -> String {
        let Args { by_value, min_cells, .. } = *self.args;
        let joining = Joining { by_value, wrap: self.args.wrap(), min_cells };
        format!("Land is {}.\n{}", self.land_in_words(), sketch.explain(measures, joining))
    }

    fn land_in_words(&self) -> String {
        let shape = self.raster.shape;
        let bands = shape.bands - usize::from(shape.alpha.is_some());
        self.args.land_in_words(bands, nodata_of(self.raster))
    }

    fn failure(&self, error: EngineError) -> Failure {
        match error {
            EngineError::Source(error) => error.into(),
            EngineError::Cancelled => Failure::Interrupted,
            EngineError::OutOfMemory if self.args.stats.is_some() => self
                .input
                .error(error)
                .hint("--min-cells makes the table of islands smaller")
                .into(),
            other => self.input.error(other).into(),
        }
    }
}

fn check_format(
    file: &OutputFile,
    format: LabelFormat,
    image: &LabelImage<'_>,
) -> Result<(), Error> {
    let hint =
        if format == LabelFormat::Png { "name a .tif or .npy file" } else { "name an .npy file" };
    format.check(image).map_err(|cause| Error::new(file.name(), cause).hint(hint))
}

fn show(line: &ProgressLine, progress: &Progress) {
    let task = if progress.pass() == 1 { "Finding islands" } else { "Writing labels" };
    let done = progress.rows_done();
    let fraction = progress.rows_total().map_or(0.0, |total| done as f64 / total.max(1) as f64);
    line.show(fraction, || format!("{task}, row {}", grouped(done)));
}
