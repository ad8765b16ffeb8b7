//! How each format is known by its content.

use tercet_io::{Input, Result};
use tercet_table::is_workbook;
use tercet_table::puzzle::IslandsText;

use crate::{Format, bmp, foreign, netpbm, nifti, text};

const SIGNATURES: [(&[u8], Format); 8] = [
    (b"\x89PNG", Format::Png),
    (b"\xFF\xD8\xFF", Format::Jpeg),
    (b"II*\0", Format::Tiff),
    (b"MM\0*", Format::Tiff),
    (b"II+\0", Format::Tiff),
    (b"MM\0+", Format::Tiff),
    (b"\x93NUMPY", Format::Npy),
    (b"PK\x05\x06", Format::Npz),
];

impl Format {
    /// Finds the format from the content.
    pub fn of(input: &Input) -> Result<Self> {
        let head = input.head(512)?;
        if let Some(format) = Self::by_signature(&head) {
            return Ok(format);
        }
        foreign::refuse(input, &head)?;
        Ok(match () {
            () if is_workbook(input)? => Self::Grid,
            () if head.starts_with(b"PK\x03\x04") => Self::Npz,
            () if netpbm::is_plain(input)? => Self::Netpbm,
            () if text::is_esri(input)? => Self::Esri,
            () if text::is_xyz(input)? => Self::Xyz,
            () if IslandsText::recognises(input)? => Self::Puzzle,
            () => Self::Grid,
        })
    }

    fn by_signature(head: &[u8]) -> Option<Self> {
        let known = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
        let format = known.map(|&(_, format)| format);
        format
            .or(nifti::header::Header::recognises(head).then_some(Self::Nifti))
            .or(bmp::recognises(head).then_some(Self::Bmp))
            .or(netpbm::is_binary(head).then_some(Self::Netpbm))
    }
}
