//! Finds the blocks of a file, and unpacks one.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use prost::Message;
use prost::bytes::Bytes;
use tercet_io::{Error, Input, Result, grouped, quoted};

use super::Block;
use super::messages::{Blob, BlobHeader, HeaderBlock, PrimitiveBlock};

/// The format's own limits, in bytes.
const MAX_HEADER: u32 = 64 << 10;
const MAX_BLOB: u32 = 32 << 20;

const REWRITE: &str = "`osmium cat FILE -o map.osm.pbf` writes one that can be read";

pub(crate) struct File<'a> {
    pub input: &'a Input,
    /// Whether all nodes stand before all ways and relations.
    pub is_sorted: bool,
    blobs: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Span {
    offset: u64,
    size: u32,
}

impl<'a> File<'a> {
    /// Hops from header to header, so that a file that is cut short is refused at once.
    pub fn open(input: &'a Input) -> Result<Self> {
        check_start(input)?;
        let mut file = Self { input, is_sorted: false, blobs: Vec::new() };
        let (size, mut offset) = (input.size()?, 0);
        while offset < size {
            let (kind, blob) = file.header_at(offset)?;
            offset = blob.offset + u64::from(blob.size);
            if offset > size {
                return Err(input.error("the file is cut short").hint("download it again"));
            }
            match kind.as_str() {
                "OSMHeader" => file.read_features(blob)?,
                "OSMData" => file.blobs.push(blob),
                _ => {}
            }
        }
        Ok(file)
    }

    pub fn block_count(&self) -> usize {
        self.blobs.len()
    }

    /// Unpacks a block, and lets `read` go through it. That gives `None` for a fault of the block.
    pub fn read<T>(&self, index: usize, read: impl FnOnce(&Block<'_>) -> Option<T>) -> Result<T> {
        let blob = self.blobs[index];
        let block: PrimitiveBlock = self.decode(blob)?;
        read(&Block::new(&block)).ok_or_else(|| self.damage(blob.offset))
    }

    fn header_at(&self, offset: u64) -> Result<(String, Span)> {
        let mut length = [0; 4];
        self.input.read_exact_at(offset, &mut length)?;
        let size = u32::from_be_bytes(length);
        if size > MAX_HEADER {
            return Err(self.damage(offset));
        }
        let header = BlobHeader::decode(self.bytes(Span { offset: offset + 4, size })?).ok();
        let header = header.filter(|header| header.size <= MAX_BLOB && !header.kind.is_empty());
        let header = header.ok_or_else(|| self.damage(offset))?;
        Ok((header.kind, Span { offset: offset + 4 + u64::from(size), size: header.size }))
    }

    fn read_features(&mut self, blob: Span) -> Result<()> {
        let HeaderBlock { required_features, optional_features } = self.decode(blob)?;
        let is_known = |feature: &&String| ["OsmSchema-V0.6", "DenseNodes"].contains(&&feature[..]);
        let has = |name: &str| optional_features.iter().any(|feature| feature == name);
        match required_features.iter().find(|feature| !is_known(feature)) {
            Some(feature) if feature == "HistoricalInformation" => {
                let error = self.input.error("this is the history of a map, with its old versions");
                Err(error.hint("give an extract of today's map"))
            }
            Some(feature) => {
                let cause = format!("the map needs a reader that knows {}", quoted(feature));
                Err(self.input.error(cause))
            }
            None if has("LocationsOnWays") => {
                let error = self.input.error("the map keeps its positions in its ways");
                Err(error.hint("give the extract that it was made from"))
            }
            None => {
                // A second header starts a second map, whose nodes follow the ways of the first.
                self.is_sorted = has("Sort.Type_then_ID") && self.blobs.is_empty();
                Ok(())
            }
        }
    }

    fn decode<T: Message + Default>(&self, span: Span) -> Result<T> {
        let damage = || self.damage(span.offset);
        let content = match Blob::decode(self.bytes(span)?).map_err(|_| damage())? {
            Blob { raw: Some(raw), .. } => raw,
            Blob { zlib: Some(packed), raw_size, .. } => {
                let mut content = Vec::with_capacity(raw_size.min(MAX_BLOB) as usize + 1);
                let mut stream = ZlibDecoder::new(&packed[..]).take(u64::from(MAX_BLOB) + 1);
                if !stream.read_to_end(&mut content).is_ok_and(|size| size <= MAX_BLOB as usize) {
                    return Err(damage());
                }
                content.into()
            }
            _ => {
                let error = self.input.error("the map's blocks are packed, but not with zlib");
                return Err(error.hint(REWRITE));
            }
        };
        T::decode(content).map_err(|_| damage())
    }

    fn bytes(&self, Span { offset, size }: Span) -> Result<Bytes> {
        let mut bytes = vec![0; size as usize];
        self.input.read_exact_at(offset, &mut bytes)?;
        Ok(bytes.into())
    }

    fn damage(&self, offset: u64) -> Error {
        let cause = format!("the map is damaged in the block at byte {}", grouped(offset));
        self.input.error(cause).hint("download it again")
    }
}

/// Names what people most often have in place of a PBF file.
fn check_start(input: &Input) -> Result<()> {
    let head = input.head(512)?;
    let has = |text: &[u8]| head.windows(text.len()).any(|part| part.eq_ignore_ascii_case(text));
    let (cause, hint) = match () {
        () if head.starts_with(&[0, 0]) && has(b"OSMHeader") => return Ok(()),
        () if has(b"<osm") => ("this is OpenStreetMap's XML, not its PBF", REWRITE),
        () if has(b"<html") => {
            ("this is a web page, not a map", "download the .osm.pbf file itself")
        }
        () if head.is_empty() => ("the file is empty", "download it again"),
        () => ("this is no OpenStreetMap PBF file", "give an extract whose name ends in .osm.pbf"),
    };
    Err(input.error(cause).hint(hint))
}
