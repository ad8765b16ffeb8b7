//! All rasters of an input: the one of most formats, or each map of puzzle text.

use tercet_io::{Error, Input, OutputFile, counted, message};
use tercet_raster::Rasters;
use tercet_raster::labels::LabelFormat;

use super::survey::{self, Findings, Images};
use super::{Request, Stats};
use crate::{OnProgress, Result, outputs};

const LABEL_FORMATS: [(&str, LabelFormat); 4] = [
    ("npy", LabelFormat::Npy),
    ("tif", LabelFormat::Tiff),
    ("tiff", LabelFormat::Tiff),
    ("png", LabelFormat::Png),
];

/// A request whose input and outputs are open.
pub struct Job<'a> {
    input: &'a Input,
    request: &'a Request,
    rasters: Rasters,
    stats_file: Option<OutputFile>,
    images: Images,
}

/// What was found in an input.
pub struct Report {
    /// An entry for each raster.
    pub maps: Vec<Findings>,
    /// The islands of all of them, if they were to be measured.
    pub stats: Option<Stats>,
}

impl<'a> Job<'a> {
    /// Opens the outputs, and reads as much of `input` as tells its size.
    pub fn open(input: &'a Input, request: &'a Request) -> Result<Self> {
        let paths = [&request.stats_file, &request.labels_file, &request.picture_file];
        let [stats_file, labels, picture] = outputs::create(input, paths)?;
        let format = labels.as_ref().map(|file| outputs::kind_of(file, &LABEL_FORMATS));
        let labels = labels.zip(format.transpose()?);
        if let Some(file) = &picture {
            outputs::kind_of(file, &[("png", ())])?;
        }
        let rasters = Rasters::open(input, &request.reading())?;
        if let Some(path) = paths.into_iter().flatten().find(|path| rasters.has_side_file(path)) {
            let cause = "this output would replace a file that is read with the input";
            return Err(Error::new(&path.display().to_string(), cause)
                .hint("give the output another name")
                .into());
        }
        if let Some(file) = &stats_file
            && !["", "csv", "txt"].contains(&file.extension().as_str())
        {
            input.note(format_args!(
                "its stats go to {} as CSV, whatever that name says",
                file.name()
            ));
        }
        if request.has_files() {
            // Wait for the end of a pipe while Ctrl-C still acts at once.
            input.size()?;
        }
        Ok(Self { input, request, rasters, stats_file, images: Images { labels, picture } })
    }

    /// Surveys each raster, and writes the files.
    pub fn run(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let Self { input, request, mut rasters, mut stats_file, mut images } = self;
        let (mut maps, mut tables) = (Vec::new(), Vec::new());
        while let Some(raster) = rasters.next_raster()? {
            let images = if maps.is_empty() { &mut images } else { &mut Images::default() };
            let found = survey::run(input, request, &raster, images, on_progress);
            let (findings, stats) = found.map_err(|failure| failure.in_file(Some(input)))?;
            maps.push(findings);
            tables.extend(stats);
        }
        if request.has_images() && maps.is_empty() {
            return Err(input.error("there is no map to label or draw").into());
        } else if request.has_images() && maps.len() > 1 {
            let maps = counted(maps.len(), "map");
            input.note(message!("the image shows the first of {}; {page} picks another", maps));
        }
        let stats = request.has_stats().then(|| Stats::of_maps(tables)).transpose()?;
        if let (Some(file), Some(stats)) = (&mut stats_file, &stats) {
            outputs::write(file, on_progress, |out| {
                stats.write_csv(out, request.settings.threads)
            })?;
        }
        let files = [stats_file, images.labels.map(|(file, _)| file), images.picture];
        outputs::commit(files, on_progress)?;
        Ok(Report { maps, stats })
    }
}
