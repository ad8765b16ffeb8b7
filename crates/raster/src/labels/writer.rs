//! What the writers of all formats share.

use std::io;

use tercet_io::samples::Samples;

use crate::geo::Georeference;

/// What is to be written.
#[derive(Clone, Copy, Debug)]
pub struct LabelImage<'a> {
    /// Cells in a row.
    pub width: u64,
    /// Rows in the grid, or in a plane of the volume.
    pub height: u64,
    /// Planes of a volume.
    pub depth: Option<u64>,
    /// The largest label.
    pub count: u64,
    /// The place on the map, which only a TIFF can keep.
    pub georeference: Option<&'a Georeference>,
}

/// Takes the rows of a label image, from the top down.
pub trait LabelWriter {
    /// Takes the next whole rows.
    fn write(&mut self, labels: Samples<'_>) -> io::Result<()>;

    /// Ends the file, after its last row.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Appends the low `size` bytes of each label, least significant first.
pub(super) fn append(labels: Samples<'_>, size: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    fn narrow<const SIZE: usize>(labels: &[impl Copy + Into<u64>], out: &mut [u8]) {
        for (&label, out) in labels.iter().zip(out.as_chunks_mut::<SIZE>().0) {
            out.copy_from_slice(&label.into().to_le_bytes()[..SIZE]);
        }
    }
    fn of_size(labels: &[impl Copy + Into<u64>], size: usize, out: &mut [u8]) {
        match size {
            2 => narrow::<2>(labels, out),
            4 => narrow::<4>(labels, out),
            _ => narrow::<8>(labels, out),
        }
    }
    let start = bytes.len();
    bytes.try_reserve(labels.len() * size)?;
    bytes.resize(start + labels.len() * size, 0);
    match labels {
        Samples::U32(labels) => of_size(labels, size, &mut bytes[start..]),
        Samples::U64(labels) => of_size(labels, size, &mut bytes[start..]),
        _ => return Err(io::Error::other("labels must be unsigned, of 32 or 64 bits")),
    }
    Ok(())
}
