//! The ESRI ASCII grid: a header of names and numbers, then the cells from the top row down.

use std::collections::HashMap;
use std::ops::Range;

use tercet_io::samples::Scalar;
use tercet_io::{DecimalMark, Input, MAX_TITLE_LINES, Result, counted, quoted};
use tercet_table::Cell;

use super::Words;
use super::grid::value_of;
use crate::geo::{Georeference, Transform};
use crate::{Block, Raster, Shape, Sink, Stream};

const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

pub(crate) fn recognises(input: &Input) -> Result<bool> {
    let (mut words, _) = below_title(input)?;
    let is_key = words.next()?.and_then(key_of).is_some();
    // The value between the first two keys may be bad, and is then blamed by the reader.
    Ok(is_key
        && words.next()?.is_some_and(|value| key_of(value).is_none())
        && words.next()?.and_then(key_of).is_some())
}

/// Whether the nodata value or any cell has a decimal mark or an exponent. If none has,
/// GDAL reads the cells as integers.
pub(crate) fn has_fractions(input: &Input) -> Result<bool> {
    let (mut words, _) = below_title(input)?;
    while let Some(word) = words.next()? {
        match key_of(word) {
            Some(key) if key.starts_with("nodata") => {}
            Some(_) => drop(words.next()?),
            None if word.contains(['.', ',', 'e', 'E']) => return Ok(true),
            None => {}
        }
    }
    Ok(false)
}

pub(crate) fn open(input: &Input) -> Result<Raster> {
    let (mut words, title) = below_title(input)?;
    if title > 0 {
        input.note(format_args!("skipped {} of title", counted(title, "line")));
    }
    let header = read_header(&mut words)?;
    let side = |key| {
        let lack = || input.error(format!("the header needs {key}"));
        header.get(key).map(|&side| side as u64).ok_or_else(lack)
    };
    let (width, height) = (side("ncols")?, side("nrows")?);
    if width.saturating_mul(height) > input.size()? {
        return Err(input
            .error("the file is cut short: it has fewer bytes than ncols and nrows have cells"));
    }
    let nodata = header.get("nodata_value").or(header.get("nodata")).copied();
    let grid = Esri { words, width, height, row: Vec::new() };
    let mut raster = Raster::streamed(Shape::grid(width, height), grid);
    // NaN is no value. Like GDAL, take none from a file beside the grid.
    raster.nodata = Some(Scalar::Float(nodata.unwrap_or(f64::NAN)));
    raster.georeference = transform(&header, height).map(Georeference::at);
    Ok(raster)
}

/// A cursor before the first key or number, and the lines of other words above it.
fn below_title(input: &Input) -> Result<(Words, usize)> {
    let (mut words, mut title) = (Words::new(input)?, 0);
    let is_title = |word: &str| word.starts_with(char::is_alphabetic) && key_of(word).is_none();
    while title < MAX_TITLE_LINES && words.peek()?.is_some_and(is_title) {
        words.skip_line();
        title += 1;
    }
    Ok((words, title))
}

fn key_of(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word))
}

/// Programs write these files with the decimal mark of their country, and never group thousands.
fn parse(word: &str) -> Option<f64> {
    let mark = if word.contains(',') { DecimalMark::Comma } else { DecimalMark::Point };
    word.parse().ok().or_else(|| value_of(Cell::parse(word, mark)))
}

fn read_header(words: &mut Words) -> Result<HashMap<&'static str, f64>> {
    let mut header = HashMap::new();
    while let Some(key) = words.peek()?.and_then(key_of) {
        words.next()?;
        let word = words.next()?.unwrap_or_default();
        let (value, shown) = (parse(word), quoted(word));
        let (needed, fits): (_, fn(&f64) -> bool) = match key {
            "ncols" | "nrows" => {
                ("a whole number of 1 or more", |&side| side >= 1.0 && side.fract() == 0.0)
            }
            "nodata" | "nodata_value" => ("a number", |_| true),
            _ => ("a number", |value| value.is_finite()),
        };
        let lack = || words.error(format!("{key} must be {needed}, not {shown}"));
        header.insert(key, value.filter(fits).ok_or_else(lack)?);
    }
    Ok(header)
}

fn transform(header: &HashMap<&str, f64>, height: u64) -> Option<Transform> {
    let step = |key| header.get(key).or(header.get("cellsize")).copied();
    let (across, down) = (step("dx")?, step("dy")?);
    let edge = |corner, centre, step: f64| {
        header.get(corner).copied().or_else(|| Some(header.get(centre)? - step / 2.0))
    };
    let left = edge("xllcorner", "xllcenter", across)?;
    let top = edge("yllcorner", "yllcenter", down)? + height as f64 * down;
    Transform::new([left, top], [across, 0.0], [0.0, -down])
}

struct Esri {
    words: Words,
    width: u64,
    height: u64,
    row: Vec<f64>,
}

impl Esri {
    fn next_value(&mut self, y: u64) -> Result<f64> {
        let value = match self.words.next()? {
            Some(word) => parse(word).ok_or_else(|| format!("{} is not a number", quoted(word))),
            None => {
                let (found, promised) = (counted(y, "whole row"), counted(self.height, "row"));
                Err(format!("the input ends after {found}, but the header promises {promised}"))
            }
        };
        value.map_err(|cause| self.words.error(cause))
    }
}

impl Stream for Esri {
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        for y in rows.clone() {
            self.row.clear();
            for _ in 0..self.width {
                let value = self.next_value(y)?;
                self.row.try_reserve(1).map_err(|_| self.words.input().no_memory())?;
                self.row.push(value);
            }
            sink(Block::row(y, self.row.len(), &self.row[..]));
        }
        if rows.end == self.height && self.words.next()?.is_some() {
            return Err(self.words.error("there are more cells than ncols and nrows promise"));
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<()> {
        (self.words, _) = below_title(self.words.input())?;
        read_header(&mut self.words).map(drop)
    }
}
