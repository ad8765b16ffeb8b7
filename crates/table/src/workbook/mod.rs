//! A sheet of an xlsx workbook, turned into tab-separated text with a line for each row.

mod sheet;

use std::fmt::Write;
use std::io::{self, BufReader, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use tercet_io::{DecimalMark, Input, Result, Separator, TextOptions, message, quoted};
use zip::ZipArchive;

use self::sheet::{MAX_UNPACKED_BYTES, SheetText, damaged, too_large};
use crate::Row;

/// What stands for a formula without a result. It has the form of a spreadsheet's errors.
const UNCOMPUTED: &str = "#UNCOMPUTED!";

/// The text of all cells is unpacked into memory, at several times this size.
const MAX_STRINGS_BYTES: u64 = 64 << 20;

type Workbook = Xlsx<BufReader<tercet_io::Reader>>;

/// Whether `input` is an xlsx workbook. Other kinds of workbook are refused by name.
pub fn is_workbook(input: &Input) -> Result<bool> {
    let refuse = |kind| {
        Err(input.error(format!("{kind} is not supported")).hint("save it as .xlsx or .csv"))
    };
    let head = input.head(4)?;
    if head == b"\xD0\xCF\x11\xE0" {
        return refuse("an .xls or password-protected workbook");
    }
    if head != b"PK\x03\x04" {
        return Ok(false);
    }
    let archive = open_archive(input)?;
    let holds = |name| archive.index_for_name(name).is_some();
    match () {
        () if holds("xl/workbook.bin") => refuse("an .xlsb workbook"),
        () if holds("content.xml") => refuse("an OpenDocument file"),
        () => Ok(holds("[Content_Types].xml")),
    }
}

pub(super) fn sheet_as_text(input: &Input) -> Result<Input> {
    let damaged = |error: XlsxError| damaged(input, error);
    check_unpacked_size(input)?;
    let mut workbook = Xlsx::new(BufReader::new(input.reader_at(0))).map_err(damaged)?;
    let name = choose_sheet(input, &workbook)?;
    let decimal_mark = input.text_options().decimal_mark.unwrap_or(DecimalMark::Point);
    let mut sheet =
        SheetText::new(input, workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?)?;
    let is_stale = asks_to_be_computed(input)?;
    let (mut cells, mut text) =
        (workbook.worksheet_cells_reader(&name).map_err(damaged)?, String::new());
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        // openpyxl stores no result, and XlsxWriter stores 0.
        let is_zero = matches!(cell.value, DataRef::Float(0.0))
            || matches!(cell.value, DataRef::DateTime(time) if time.as_f64() == 0.0);
        text.clear();
        match cell.formula.is_some() && (cell.value == DataRef::Empty || (is_stale && is_zero)) {
            true => text.push_str(UNCOMPUTED),
            false => write_cell(&mut text, &cell.value, decimal_mark),
        }
        sheet.add(cell.pos, &text)?;
    }
    let options = TextOptions {
        encoding: None,
        separator: Some(Separator::Character(b'\t')),
        decimal_mark: Some(decimal_mark),
        ..input.text_options().clone()
    };
    Ok(input.converted(sheet.finish()?, options))
}

/// Fails if one of these cells is a formula that was never computed. Elsewhere one does no harm.
pub(super) fn refuse_uncomputed(
    input: &Input,
    row: &Row,
    columns: impl IntoIterator<Item = usize>,
) -> Result<()> {
    let Some(column) = columns.into_iter().find(|&column| row.text(column) == UNCOMPUTED) else {
        return Ok(());
    };
    let error =
        input.error("this formula has never been computed, so the file holds no value for it");
    let error = error.at_line(row.line).at_column(row.margin + column + 1);
    Err(error.hint("open the workbook in a spreadsheet, recalculate it, and save it"))
}

/// Whether a library wrote the workbook, and left its formulas to the spreadsheet that opens it.
fn asks_to_be_computed(input: &Input) -> Result<bool> {
    let (mut archive, mut text) = (open_archive(input)?, String::new());
    if let Ok(mut part) = archive.by_name("xl/workbook.xml") {
        part.read_to_string(&mut text).map_err(|error| damaged(input, error))?;
    }
    Ok(["fullCalcOnLoad=\"1\"", "fullCalcOnLoad=\"true\""].iter().any(|mark| text.contains(mark)))
}

fn open_archive(input: &Input) -> Result<ZipArchive<BufReader<tercet_io::Reader>>> {
    ZipArchive::new(BufReader::new(input.reader_at(0)))
        .map_err(|error| input.error(format!("the zip archive is damaged or cut short: {error}")))
}

/// Unpacks everything once and keeps nothing, since the sizes that an archive states may lie.
fn check_unpacked_size(input: &Input) -> Result<()> {
    let mut archive = open_archive(input)?;
    let mut total = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(|error| damaged(input, error))?;
        let mut start = Vec::new();
        (&mut part).take(1024).read_to_end(&mut start).map_err(|error| damaged(input, error))?;
        // Sheets and pictures are streamed or never read; the other XML parts stay in memory.
        let is_streamed =
            memchr::memmem::find(&start, b"worksheet ").is_some() || !start.contains(&b'<');
        let limit = if is_streamed { MAX_UNPACKED_BYTES } else { MAX_STRINGS_BYTES };
        let size = io::copy(&mut part.take(limit + 1), &mut io::sink())
            .map_err(|error| damaged(input, error))?;
        total += size + start.len() as u64;
        if size > limit || total > MAX_UNPACKED_BYTES {
            return Err(too_large(input, if size > limit { limit } else { MAX_UNPACKED_BYTES }));
        }
    }
    Ok(())
}

fn choose_sheet(input: &Input, workbook: &Workbook) -> Result<String> {
    let sheets =
        || workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names = || sheets().map(|sheet| quoted(&sheet.name)).collect::<Vec<_>>().join(", ");
    if let Some(wanted) = &input.text_options().sheet {
        let sheet = sheets().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
        let missing = || {
            input
                .error(format!("no sheet is named {}", quoted(wanted)))
                .hint(format!("its sheets are {}", names()))
        };
        return sheet.map(|sheet| sheet.name.clone()).ok_or_else(missing);
    }
    let mut visible = sheets().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let first = visible.next().ok_or_else(|| input.error("the workbook has no visible sheet"))?;
    if visible.next().is_some() {
        input.note(message!("read the first of the sheets {}; {sheet} picks another", names()));
    }
    Ok(first.name.clone())
}

fn write_cell(text: &mut String, value: &DataRef<'_>, decimal_mark: DecimalMark) {
    let quote = |words: &str| words.replace('"', "\"\"").replace(['\n', '\r', '\0'], " ");
    // Writing to a string cannot fail.
    let _ = match value {
        DataRef::Empty | DataRef::SharedString("") => Ok(()),
        DataRef::Int(number) => write!(text, "{number}"),
        DataRef::Float(number) => {
            // A spreadsheet keeps 15 digits; what follows is the noise of its arithmetic.
            let rounded = if number.fract() == 0.0 {
                *number
            } else {
                format!("{number:.14e}").parse().unwrap_or(*number)
            };
            let mark = if decimal_mark == DecimalMark::Comma { "," } else { "." };
            write!(text, "{}", rounded.to_string().replace('.', mark))
        }
        DataRef::Bool(truth) => write!(text, "{truth}"),
        DataRef::SharedString(words) => write!(text, "\"{}\"", quote(words)),
        DataRef::String(words) | DataRef::DateTimeIso(words) | DataRef::DurationIso(words) => {
            write!(text, "\"{}\"", quote(words))
        }
        DataRef::DateTime(time) if time.is_duration() || (0.0..2.0).contains(&time.as_f64()) => {
            let sign = if time.as_f64() < 0.0 { "-" } else { "" };
            let milliseconds = (time.as_f64().abs() * 86_400_000.0).round() as u64;
            let (seconds, fraction) = (milliseconds / 1000, milliseconds % 1000);
            let fraction = if fraction == 0 { String::new() } else { format!(".{fraction:03}") };
            write!(
                text,
                "{sign}{}:{:02}:{:02}{fraction}",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            )
        }
        DataRef::DateTime(_) => write!(text, "(a date)"),
        DataRef::Error(error) => write!(text, "{error}"),
    };
}
