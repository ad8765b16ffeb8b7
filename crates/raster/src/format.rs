//! The formats and their names.

use tercet_io::Choices;

/// A kind of file that holds a raster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Maps with a line `width height` before each.
    Puzzle,
    /// Numbers in text, CSV or xlsx; digits with no spaces; or `#` on `.`.
    Grid,
    /// PBM, PGM, PPM or PAM.
    Netpbm,
    /// PNG.
    Png,
    /// Windows and OS/2 bitmaps.
    Bmp,
    /// JPEG.
    Jpeg,
    /// TIFF, BigTIFF or GeoTIFF.
    Tiff,
    /// An ESRI ASCII grid.
    Esri,
    /// A list of cells, with `x y value` on each line.
    Xyz,
    /// One NumPy array.
    Npy,
    /// A zip archive of NumPy arrays.
    Npz,
    /// NIfTI-1 or NIfTI-2.
    Nifti,
}

impl Format {
    /// The first name of each is its own; the others are its usual extensions.
    pub const NAMES: Choices<Self> = &[
        (Self::Puzzle, &["puzzle"]),
        (Self::Grid, &["grid", "csv", "tsv", "xlsx"]),
        (Self::Netpbm, &["netpbm", "pbm", "pgm", "ppm", "pnm", "pam"]),
        (Self::Png, &["png"]),
        (Self::Bmp, &["bmp"]),
        (Self::Jpeg, &["jpeg", "jpg"]),
        (Self::Tiff, &["tiff", "tif", "geotiff"]),
        (Self::Esri, &["asc"]),
        (Self::Xyz, &["xyz"]),
        (Self::Npy, &["npy"]),
        (Self::Npz, &["npz"]),
        (Self::Nifti, &["nifti", "nii"]),
    ];

    /// The name by which a user chooses it.
    pub(crate) fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(format, _)| *format == self).map_or("", |(_, names)| names[0])
    }
}
