//! The numbers of the tags that are read or written, from TIFF 6.0, GeoTIFF 1.1 and GDAL.

pub(crate) const NEW_SUBFILE_TYPE: u16 = 254;
pub(crate) const SUBFILE_TYPE: u16 = 255;
pub(crate) const WIDTH: u16 = 256;
pub(crate) const HEIGHT: u16 = 257;
pub(crate) const BITS_PER_SAMPLE: u16 = 258;
pub(crate) const COMPRESSION: u16 = 259;
pub(crate) const PHOTOMETRIC: u16 = 262;
pub(crate) const FILL_ORDER: u16 = 266;
pub(crate) const DESCRIPTION: u16 = 270;
pub(crate) const STRIP_OFFSETS: u16 = 273;
pub(crate) const SAMPLES_PER_PIXEL: u16 = 277;
pub(crate) const ROWS_PER_STRIP: u16 = 278;
pub(crate) const STRIP_BYTE_COUNTS: u16 = 279;
pub(crate) const X_RESOLUTION: u16 = 282;
pub(crate) const Y_RESOLUTION: u16 = 283;
pub(crate) const PLANAR_CONFIGURATION: u16 = 284;
pub(crate) const T4_OPTIONS: u16 = 292;
pub(crate) const RESOLUTION_UNIT: u16 = 296;
pub(crate) const SOFTWARE: u16 = 305;
pub(crate) const PREDICTOR: u16 = 317;
pub(crate) const COLOUR_MAP: u16 = 320;
pub(crate) const TILE_WIDTH: u16 = 322;
pub(crate) const TILE_HEIGHT: u16 = 323;
pub(crate) const TILE_OFFSETS: u16 = 324;
pub(crate) const TILE_BYTE_COUNTS: u16 = 325;
pub(crate) const EXTRA_SAMPLES: u16 = 338;
pub(crate) const SAMPLE_FORMAT: u16 = 339;
pub(crate) const JPEG_TABLES: u16 = 347;
pub(crate) const YCBCR_SUBSAMPLING: u16 = 530;
pub(crate) const IMAGE_DEPTH: u16 = 32997;
pub(crate) const PIXEL_SCALE: u16 = 33550;
pub(crate) const TIE_POINTS: u16 = 33922;
pub(crate) const TRANSFORMATION: u16 = 34264;
pub(crate) const GEO_KEYS: u16 = 34735;
pub(crate) const GEO_DOUBLES: u16 = crate::geo::IN_DOUBLES;
pub(crate) const GEO_TEXT: u16 = crate::geo::IN_TEXT;
pub(crate) const GDAL_METADATA: u16 = 42112;
pub(crate) const NODATA: u16 = 42113;

/// The types of a tag's values.
pub(crate) mod kind {
    pub const ASCII: u16 = 2;
    pub const SHORT: u16 = 3;
    pub const LONG: u16 = 4;
    pub const RATIONAL: u16 = 5;
    pub const FLOAT: u16 = 11;
    pub const DOUBLE: u16 = 12;
    pub const LONG8: u16 = 16;

    /// The bytes of one value; 0 for an unknown type.
    pub fn size(kind: u16) -> usize {
        match kind {
            1 | ASCII | 6 | 7 => 1,
            SHORT | 8 => 2,
            LONG | 9 | FLOAT | 13 => 4,
            RATIONAL | 10 | DOUBLE | LONG8 | 17 | 18 => 8,
            _ => 0,
        }
    }
}
