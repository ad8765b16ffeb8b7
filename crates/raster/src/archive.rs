//! One array of an `.npz` archive.

use std::io::{self, BufReader, Read};
use std::ops::Range;

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use tercet_io::npy::{Array, Header};
use tercet_io::{Input, Reader, Result, message, quoted};
use zip::{CompressionMethod, ZipArchive};

use crate::slab::Packing;
use crate::{Raster, Sink, Stream, array, damaged, decoding_error, unsupported};

const WHAT: &str = ".npz archive";
const WRONG_CHECKSUM: &str = "its checksum is wrong";
/// A message lists this many arrays, and no more are searched for the only grid.
const FEW_ARRAYS: usize = 20;

pub(super) fn open(input: &Input, name: Option<&str>) -> Result<Raster> {
    let member = choose(input, name)?;
    if !member.is_deflated {
        // Threads read its rows in any order, so the checksum takes a pass of its own.
        let mut stored = CrcReader::new(member.stored_bytes());
        io::copy(&mut stored, &mut io::sink()).map_err(|error| input.read_error(&error))?;
        if stored.crc().sum() != member.checksum {
            return Err(damaged(input, WHAT, WRONG_CHECKSUM));
        }
        return array::from_array(input, Array::open_part(input, member.stored)?);
    }
    let mut bytes = member.bytes();
    let header = Header::read(&mut bytes, input)?;
    if header.length + header.data_length != member.length {
        return Err(damaged(input, WHAT, "the array's shape does not match its size"));
    }
    if header.is_fortran {
        // Each row is spread over the whole array, which is therefore unpacked to a temporary file.
        return array::open(&input.unpacked(member.bytes()));
    }
    let shape = array::shape_of(input, &header.shape)?;
    let Header { sample_type, byte_order, .. } = header;
    let (width, bits) = (shape.width as usize, 8 * sample_type.size());
    let packing = Packing { width, bands: 1, bits, sample_type, byte_order };
    let raster = Raster::streamed(shape, Deflated { member, bytes, packing });
    Ok(Raster { stored_type: Some(sample_type), ..raster })
}

fn choose(input: &Input, wanted: Option<&str>) -> Result<Member> {
    let failed = |error| damaged(input, WHAT, error);
    let mut archive = ZipArchive::new(BufReader::new(input.reader_at(0))).map_err(failed)?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(failed)?;
        let name = String::from_utf8_lossy(file.name_raw());
        let Some(name) = name.strip_suffix(".npy") else { continue };
        let is_deflated = file.compression() == CompressionMethod::DEFLATE;
        if file.encrypted() || !(is_deflated || file.compression() == CompressionMethod::STORE) {
            return Err(unsupported(input, "an archive with a password or unusual compression"));
        }
        let start = file.data_start().unwrap_or(u64::MAX);
        let stored = start..start.saturating_add(file.compressed_size()).min(input.size()?);
        let (name, length, checksum) = (name.to_owned(), file.size(), file.crc32());
        members.push(Member { input: input.clone(), name, stored, is_deflated, length, checksum });
    }
    let names = members.iter().take(FEW_ARRAYS).map(|member| quoted(&member.name));
    let hint = message!("give {array} with one of {}", names.collect::<Vec<_>>().join(", "));
    match wanted {
        _ if members.is_empty() => Err(input.error("this zip archive holds no .npy array")),
        Some(wanted) => {
            let found = members.into_iter().find(|member| member.name == wanted);
            found.ok_or_else(|| {
                input.error(format!("there is no array {}", quoted(wanted))).hint(hint)
            })
        }
        None if members.len() == 1 => Ok(members.remove(0)),
        None => {
            members.retain({
                let is_few = members.len() <= FEW_ARRAYS;
                move |member| is_few && member.is_raster()
            });
            let only = members.pop().filter(|_| members.is_empty());
            let only = only.ok_or_else(|| input.error("it holds several arrays").hint(hint))?;
            input.note(format_args!("took {}, the only grid among its arrays", quoted(&only.name)));
            Ok(only)
        }
    }
}

struct Member {
    input: Input,
    name: String,
    stored: Range<u64>,
    is_deflated: bool,
    length: u64,
    checksum: u32,
}

impl Member {
    fn stored_bytes(&self) -> BufReader<io::Take<Reader>> {
        let length = self.stored.end.saturating_sub(self.stored.start);
        BufReader::with_capacity(1 << 16, self.input.reader_at(self.stored.start).take(length))
    }

    fn bytes(&self) -> Checked {
        let bytes = CrcReader::new(DeflateDecoder::new(self.stored_bytes()));
        Checked { bytes: bytes.take(self.length), checksum: self.checksum }
    }

    fn is_raster(&self) -> bool {
        let header = if self.is_deflated {
            Header::read(&mut self.bytes(), &self.input)
        } else {
            Header::read(&mut self.input.reader_at(self.stored.start), &self.input)
        };
        header.is_ok_and(|header| header.shape.len() > 1)
    }
}

/// The bytes of a deflated member. The read that reaches its end compares the checksum.
struct Checked {
    bytes: io::Take<CrcReader<DeflateDecoder<BufReader<io::Take<Reader>>>>>,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        if self.bytes.limit() == 0 && self.bytes.get_ref().crc().sum() != self.checksum {
            return Err(io::Error::other(WRONG_CHECKSUM));
        }
        Ok(count)
    }
}

struct Deflated {
    member: Member,
    bytes: Checked,
    packing: Packing,
}

impl Stream for Deflated {
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let read = self.packing.stream(&mut self.bytes, rows, sink);
        read.map_err(|error| decoding_error(&self.member.input, WHAT, &error))
    }

    fn rewind(&mut self) -> Result<()> {
        self.bytes = self.member.bytes();
        Header::read(&mut self.bytes, &self.member.input).map(drop)
    }
}
