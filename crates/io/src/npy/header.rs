//! The start of an `.npy` file: a version, and a Python dictionary that describes the array.
//!
//! It is read here because the parser of the `npyz` crate needs a C compiler.

use std::io::{self, Read, Write};

use crate::samples::{ByteOrder, SampleType};
use crate::{Input, Result, quoted};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
const LONGEST_HEADER: u32 = 1 << 20;
/// NumPy starts the data at a multiple of this.
const ALIGNMENT: usize = 64;

const TYPE_CODES: [(&str, SampleType); 12] = [
    ("b1", SampleType::Bool),
    ("u1", SampleType::U8),
    ("i1", SampleType::I8),
    ("u2", SampleType::U16),
    ("i2", SampleType::I16),
    ("u4", SampleType::U32),
    ("i4", SampleType::I32),
    ("u8", SampleType::U64),
    ("i8", SampleType::I64),
    ("f2", SampleType::F16),
    ("f4", SampleType::F32),
    ("f8", SampleType::F64),
];

/// NumPy's code for a type, without the byte order, such as `u2`.
pub fn type_code(sample_type: SampleType) -> &'static str {
    TYPE_CODES.iter().find(|known| known.1 == sample_type).map_or("", |known| known.0)
}

/// Starts an `.npy` file. The samples must follow row by row, least significant byte first.
pub fn write_header(
    out: &mut impl Write,
    sample_type: SampleType,
    shape: &[u64],
) -> io::Result<()> {
    let order = if sample_type.size() == 1 { '|' } else { '<' };
    let code = type_code(sample_type);
    let sizes = shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    let comma = if shape.len() == 1 { "," } else { "" };
    let text = format!(
        "{{'descr': '{order}{code}', 'fortran_order': False, 'shape': ({sizes}{comma}), }}"
    );
    let start = MAGIC.len() + 4;
    let length = (start + text.len() + 1).next_multiple_of(ALIGNMENT) - start;
    out.write_all(MAGIC)?;
    out.write_all(&[1, 0])?;
    out.write_all(&(length as u16).to_le_bytes())?;
    writeln!(out, "{text:0$}", length - 1)
}

/// What a file says of its array.
#[derive(Clone, Debug)]
pub struct Header {
    /// How a number is stored.
    pub sample_type: SampleType,
    /// The order of its bytes.
    pub byte_order: ByteOrder,
    /// Whether the first axis varies fastest, where that makes a difference.
    pub is_fortran: bool,
    /// The length of each axis.
    pub shape: Vec<u64>,
    /// The bytes before the data.
    pub length: u64,
    /// The bytes of the data.
    pub data_length: u64,
}

impl Header {
    /// Reads a header, and leaves `reader` at the data.
    pub fn read(reader: &mut impl Read, input: &Input) -> Result<Self> {
        let mut fill =
            |bytes: &mut [u8]| reader.read_exact(bytes).map_err(|error| input.read_error(&error));
        let mut start = [0; 8];
        fill(&mut start)?;
        let width = match start[MAGIC.len()] {
            _ if !start.starts_with(MAGIC) => return Err(input.error("this is not an .npy file")),
            1 => 2,
            2 | 3 => 4,
            other => return Err(input.error(format!(".npy version {other} is not supported"))),
        };
        let mut length = [0; 4];
        fill(&mut length[..width])?;
        let length = u32::from_le_bytes(length);
        if length > LONGEST_HEADER {
            return Err(input.error("the .npy header is damaged: it is past the limit of 1 MiB"));
        }
        let mut text = vec![0; length as usize];
        fill(&mut text)?;
        Self::parse(
            &String::from_utf8_lossy(&text),
            (start.len() + width + text.len()) as u64,
            input,
        )
    }

    fn parse(text: &str, length: u64, input: &Input) -> Result<Self> {
        let damaged = |key| input.error(format!("the .npy header is damaged: no valid '{key}'"));
        let descr = value_of(text, "descr").ok_or_else(|| damaged("descr"))?;
        let (sample_type, byte_order) = parse_type(descr).map_err(|kind| {
            let error = input.error(format!("the array holds {kind}, which cannot be read"));
            error.hint("save plain numbers, for example array.astype(float)")
        })?;
        let is_fortran = match value_of(text, "fortran_order") {
            Some(value) if value.starts_with("True") => true,
            Some(value) if value.starts_with("False") => false,
            _ => return Err(damaged("fortran_order")),
        };
        let shape =
            value_of(text, "shape").and_then(parse_shape).ok_or_else(|| damaged("shape"))?;
        let size = sample_type.size() as u64;
        // Empty axes count as one here, so that no product of any of the axes can overflow.
        let bound = shape.iter().try_fold(size, |bytes, &axis| bytes.checked_mul(axis.max(1)));
        bound.filter(|&bytes| bytes < 1 << 62).ok_or_else(|| damaged("shape"))?;
        let data_length = size * shape.iter().product::<u64>();
        let is_fortran = is_fortran && shape.iter().filter(|&&axis| axis > 1).count() > 1;
        Ok(Self { sample_type, byte_order, is_fortran, shape, length, data_length })
    }
}

/// The text from the start of a key's value to the end of the dictionary.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let after = |quote: char| text.split_once(&format!("{quote}{key}{quote}"));
    let (_, rest) = after('\'').or_else(|| after('"'))?;
    Some(rest.trim_start().strip_prefix(':')?.trim_start())
}

/// The type of the samples, or words for what the array holds instead.
fn parse_type(value: &str) -> std::result::Result<(SampleType, ByteOrder), String> {
    let quotes = ['\'', '"'];
    let descr = value.strip_prefix(quotes).ok_or("records with named fields")?;
    let descr = descr.split(quotes).next().unwrap_or_default();
    let order = match descr.chars().next() {
        Some('<') => ByteOrder::Little,
        Some('>') => ByteOrder::Big,
        _ => ByteOrder::NATIVE,
    };
    let code = descr.trim_start_matches(['<', '>', '|', '=']);
    if let Some(&(_, sample_type)) = TYPE_CODES.iter().find(|known| known.0 == code) {
        return Ok((sample_type, order));
    }
    let kind = match code.chars().next() {
        Some('O') => "pickled Python objects",
        Some('c') => "complex numbers",
        Some('S' | 'U') => "text",
        Some('M' | 'm') => "dates or durations",
        Some('f') => "long doubles",
        _ => "an unknown type",
    };
    Err(format!("{kind} (dtype {})", quoted(descr)))
}

fn parse_shape(value: &str) -> Option<Vec<u64>> {
    let (sizes, _) = value.strip_prefix('(')?.split_once(')')?;
    let sizes = sizes.split(',').map(str::trim).filter(|size| !size.is_empty());
    // Python 2 wrote long integers as `3L`.
    sizes.map(|size| size.trim_end_matches('L').parse().ok()).collect()
}
