//! Netpbm: PBM, PGM and PPM in their plain and binary forms, and PAM.
//! Crates for them scale the stored values, and hold the whole image.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use tercet_io::{Input, Result, grouped, quoted};

use crate::slab::Packing;
use crate::text::Words;
use crate::{Access, Block, Decoder, Raster, Shape, Sink, Stream, damaged, decoding_error};

const WHAT: &str = "Netpbm image";
const LONGEST_HEADER: u64 = 1 << 20;
const LARGEST_SIDE: u64 = u32::MAX as u64;

pub(super) fn is_binary(head: &[u8]) -> bool {
    let [b'P', kind @ b'4'..=b'7', rest @ ..] = head else { return false };
    let next = rest.trim_ascii_start().first().copied().unwrap_or_default();
    rest.first().is_some_and(|byte| byte.is_ascii_whitespace() || *byte == b'#')
        && (next == b'#' || next.is_ascii_digit() || (*kind == b'7' && rest[0] == b'\n'))
}

pub(super) fn is_plain(input: &Input) -> Result<bool> {
    let mut words = Words::new(input)?;
    let is_magic = matches!(words.next()?, Some("P1" | "P2" | "P3"));
    Ok(is_magic && words.next()?.is_some_and(|width| width.parse::<u64>().is_ok()))
}

pub(super) fn open(input: &Input) -> Result<Raster> {
    if is_binary(&input.head(512)?) {
        return open_binary(input);
    }
    let plain = Plain::new(input)?;
    Ok(Raster::streamed(plain.header.shape, plain))
}

#[derive(Clone, Copy)]
struct Header {
    shape: Shape,
    /// The largest sample; `None` in a PBM, whose cells are bits.
    largest: Option<u64>,
}

impl Header {
    /// Reads the header's words, which `next` gives one by one without comments.
    fn read(input: &Input, next: &mut dyn FnMut() -> Result<String>) -> Result<Self> {
        let number = |word: String, name: &str, most: u64| {
            word.parse().ok().filter(|number| (1..=most).contains(number)).ok_or_else(|| {
                let (word, most) = (quoted(&word), grouped(most));
                damaged(input, WHAT, format!("its {name} must be from 1 to {most}, not {word}"))
            })
        };
        let magic = next()?;
        let mut words: [String; 4] = Default::default();
        let mut has_alpha = false;
        match magic.as_str() {
            "P1" | "P4" => words = [next()?, next()?, "1".into(), "1".into()],
            "P2" | "P5" => words = [next()?, next()?, next()?, "1".into()],
            "P3" | "P6" => words = [next()?, next()?, next()?, "3".into()],
            "P7" => loop {
                match next()?.as_str() {
                    "WIDTH" => words[0] = next()?,
                    "HEIGHT" => words[1] = next()?,
                    "MAXVAL" => words[2] = next()?,
                    "DEPTH" => words[3] = next()?,
                    "ENDHDR" | "" => break,
                    tuple_type => has_alpha |= tuple_type.ends_with("_ALPHA"),
                }
            },
            _ => return Err(input.error("this is not a Netpbm image")),
        }
        let [width, height, largest, bands] = words;
        let size = (number(width, "width", LARGEST_SIDE)?, number(height, "height", LARGEST_SIDE)?);
        let largest = number(largest, "largest value", u16::MAX.into())?;
        let bands = number(bands, "depth", u16::MAX.into())? as usize;
        let alpha = (has_alpha && bands > 1).then_some(bands - 1);
        let is_bitmap = matches!(magic.as_str(), "P1" | "P4");
        let shape = Shape { bands, alpha, ..Shape::grid(size.0, size.1) };
        Ok(Self { shape, largest: (!is_bitmap).then_some(largest) })
    }
}

fn open_binary(input: &Input) -> Result<Raster> {
    let mut bytes = BufReader::new(input.reader_at(0)).take(LONGEST_HEADER);
    let mut next = || next_word(&mut bytes).map_err(|error| input.read_error(&error));
    let Header { shape, largest } = Header::read(input, &mut next)?;
    let bits = largest.map_or(1, |largest| if largest < 256 { 8 } else { 16 });
    let packing = Packing::unsigned(shape.width as usize, shape.bands, bits);
    let mut offset = LONGEST_HEADER - bytes.limit();
    let length = shape.height.unwrap_or(0).saturating_mul(packing.row_bytes() as u64);
    let Some(mut surplus) = (input.size()? - offset).checked_sub(length) else {
        return Err(input.error(format!("the {WHAT} is cut short")));
    };
    // A header with Windows line ends is one byte longer.
    if surplus > 0 && input.peek(offset - 1, 2)? == b"\r\n" {
        offset += 1;
        surplus -= 1;
    }
    // Some writers put a line end after the cells.
    if surplus > 2 {
        input.note("ignored what follows the first image");
    }
    Ok(Raster::new(shape, Access::Anywhere(1), Binary { input: input.clone(), offset, packing }))
}

/// The next word of a binary file's header, and the one blank after it; empty at the end.
fn next_word(bytes: &mut impl BufRead) -> std::io::Result<String> {
    let (mut word, mut in_comment) = (String::new(), false);
    for byte in bytes.bytes() {
        let byte = byte?;
        in_comment = (in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
        match byte.is_ascii_whitespace() {
            _ if in_comment => {}
            true if word.is_empty() => {}
            true => break,
            false => word.push(byte.into()),
        }
    }
    Ok(word)
}

struct Binary {
    input: Input,
    offset: u64,
    packing: Packing,
}

impl Decoder for Binary {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let offset = self.offset + rows.start * self.packing.row_bytes() as u64;
        let read = self.packing.stream(&mut self.input.reader_at(offset), rows, sink);
        read.map_err(|error| decoding_error(&self.input, WHAT, &error))
    }
}

struct Plain {
    words: Words,
    header: Header,
    row: Vec<u16>,
}

impl Plain {
    fn new(input: &Input) -> Result<Self> {
        let mut words = Words::new(input)?;
        let header = Header::read(input, &mut || Ok(words.next()?.unwrap_or_default().into()))?;
        Ok(Self { words, header, row: Vec::new() })
    }

    fn next_sample(&mut self) -> Result<u16> {
        let largest = self.header.largest.unwrap_or(1);
        // The digits of a bitmap need no blanks between them.
        let word = match self.header.largest {
            Some(_) => self.words.next()?,
            None => self.words.next_character()?,
        };
        let Some(word) = word else {
            return Err(self
                .words
                .error("the input ends before the last cell of its header's size"));
        };
        let sample = word.parse().ok().filter(|&sample| u64::from(sample) <= largest);
        let sample = sample.ok_or_else(|| format!("expected 0 to {largest}, not {}", quoted(word)));
        sample.map_err(|cause| self.words.error(cause))
    }
}

impl Stream for Plain {
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let Shape { width, height, bands, .. } = self.header.shape;
        for y in rows.clone() {
            self.row.clear();
            for _ in 0..width * bands as u64 {
                let sample = self.next_sample()?;
                self.row.try_reserve(1).map_err(|_| self.words.input().no_memory())?;
                self.row.push(sample);
            }
            sink(Block::row(y, width as usize, &self.row[..]));
        }
        if Some(rows.end) != height {
            return Ok(());
        }
        match self.words.next()?.map(|word| word.starts_with('P')) {
            Some(false) => {
                return Err(self.words.error("there are more cells than the header says"));
            }
            Some(true) => self.words.input().note("ignored what follows the first image"),
            None => {}
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<()> {
        Self::new(self.words.input()).map(|fresh| *self = fresh)
    }
}
