//! Numbers as binary files store them, and a buffer that holds any one kind.

use std::io;

use bytemuck::{cast_slice, cast_slice_mut};
use half::f16;
use half::slice::HalfFloatSliceExt;

/// How one number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are those of the types")]
pub enum SampleType {
    Bool,
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F16,
    F32,
    F64,
}

impl SampleType {
    /// The bytes that one sample takes in a file.
    pub fn size(self) -> usize {
        match self {
            Self::Bool | Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    /// Whether samples may have a fraction.
    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    /// Whether this is an integer that may be negative.
    pub fn is_signed_integer(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    /// `value` as a sample in the machine's byte order, if this type can hold it.
    pub fn encode(self, value: Scalar) -> Option<Vec<u8>> {
        let (float, whole) = match value {
            Scalar::Int(int) => (int as f64, Some(int)),
            Scalar::Float(float) => (float, (float.fract() == 0.0).then_some(float as i128)),
        };
        let span = 1_i128 << (8 * self.size());
        let least = if self.is_signed_integer() { -span / 2 } else { 0 };
        let half = f16::from_f64(float);
        let bits: i128 = match self {
            Self::F16 if half.to_f32() != float as f32 && !float.is_nan() => return None,
            Self::F16 => half.to_bits().into(),
            Self::F32 => (float as f32).to_bits().into(),
            Self::F64 => float.to_bits().into(),
            _ => whole.filter(|whole| (least..least + span).contains(whole))?,
        };
        let mut bytes = bits.to_le_bytes()[..self.size()].to_vec();
        ByteOrder::Little.make_native(&mut bytes, self.size());
        Some(bytes)
    }
}

/// The order of a sample's bytes in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    /// The least significant byte comes first.
    Little,
    /// The most significant byte comes first.
    Big,
}

impl ByteOrder {
    /// The order of this machine.
    pub const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };

    /// Puts samples of `size` bytes from this order into the machine's.
    pub fn make_native(self, bytes: &mut [u8], size: usize) {
        fn swap<const SIZE: usize>(bytes: &mut [u8]) {
            for sample in bytes.as_chunks_mut::<SIZE>().0 {
                sample.reverse();
            }
        }
        match size {
            _ if self == Self::NATIVE => {}
            2 => swap::<2>(bytes),
            4 => swap::<4>(bytes),
            8 => swap::<8>(bytes),
            _ => {}
        }
    }
}

/// Samples of one type. Booleans come as `U8`, and half-precision floats as `F32`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are those of the types")]
pub enum Samples<'a> {
    U8(&'a [u8]),
    I8(&'a [i8]),
    U16(&'a [u16]),
    I16(&'a [i16]),
    U32(&'a [u32]),
    I32(&'a [i32]),
    U64(&'a [u64]),
    I64(&'a [i64]),
    F32(&'a [f32]),
    F64(&'a [f64]),
}

/// Evaluates one expression on the slice inside [`Samples`], whatever its type.
#[macro_export]
macro_rules! with_samples {
    ($samples:expr, $slice:ident => $body:expr) => {
        match $samples {
            $crate::samples::Samples::U8($slice) => $body,
            $crate::samples::Samples::I8($slice) => $body,
            $crate::samples::Samples::U16($slice) => $body,
            $crate::samples::Samples::I16($slice) => $body,
            $crate::samples::Samples::U32($slice) => $body,
            $crate::samples::Samples::I32($slice) => $body,
            $crate::samples::Samples::U64($slice) => $body,
            $crate::samples::Samples::I64($slice) => $body,
            $crate::samples::Samples::F32($slice) => $body,
            $crate::samples::Samples::F64($slice) => $body,
        }
    };
}

macro_rules! samples_from {
    ($($variant:ident $type:ty),*) => {$(
        impl<'a> From<&'a [$type]> for Samples<'a> {
            fn from(slice: &'a [$type]) -> Self {
                Self::$variant(slice)
            }
        }
    )*};
}
samples_from!(U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, U64 u64, I64 i64, F32 f32, F64 f64);

/// One sample, exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// A boolean or an integer.
    Int(i128),
    /// A float of any width.
    Float(f64),
}

impl Scalar {
    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }
}

/// The fewest digits that read back as the same number.
impl std::fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Int(int) => write!(formatter, "{int}"),
            Self::Float(float) if float == 0.0 || (1e-5..1e16).contains(&float.abs()) => {
                write!(formatter, "{float}")
            }
            Self::Float(float) => write!(formatter, "{float:e}"),
        }
    }
}

impl<'a> Samples<'a> {
    /// Their type.
    pub fn sample_type(self) -> SampleType {
        match self {
            Self::U8(_) => SampleType::U8,
            Self::I8(_) => SampleType::I8,
            Self::U16(_) => SampleType::U16,
            Self::I16(_) => SampleType::I16,
            Self::U32(_) => SampleType::U32,
            Self::I32(_) => SampleType::I32,
            Self::U64(_) => SampleType::U64,
            Self::I64(_) => SampleType::I64,
            Self::F32(_) => SampleType::F32,
            Self::F64(_) => SampleType::F64,
        }
    }

    /// The number of samples.
    pub fn len(self) -> usize {
        with_samples!(self, slice => slice.len())
    }

    /// Whether there are no samples.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Their bytes, in the machine's order.
    pub fn bytes(self) -> &'a [u8] {
        with_samples!(self, slice => cast_slice(slice))
    }

    /// The samples in `range`, which must lie within these.
    pub fn slice(self, range: std::ops::Range<usize>) -> Self {
        with_samples!(self, slice => slice[range].into())
    }

    /// The samples one by one. For speed, match on the type or use [`with_samples`].
    pub fn scalars(self) -> impl ExactSizeIterator<Item = Scalar> + 'a {
        (0..self.len()).map(move |index| match self {
            Self::U8(slice) => Scalar::Int(slice[index].into()),
            Self::I8(slice) => Scalar::Int(slice[index].into()),
            Self::U16(slice) => Scalar::Int(slice[index].into()),
            Self::I16(slice) => Scalar::Int(slice[index].into()),
            Self::U32(slice) => Scalar::Int(slice[index].into()),
            Self::I32(slice) => Scalar::Int(slice[index].into()),
            Self::U64(slice) => Scalar::Int(slice[index].into()),
            Self::I64(slice) => Scalar::Int(slice[index].into()),
            Self::F32(slice) => Scalar::Float(slice[index].into()),
            Self::F64(slice) => Scalar::Float(slice[index]),
        })
    }
}

/// Bytes that are aligned for samples of any type.
#[derive(Default)]
pub struct Buffer {
    words: Vec<u64>,
    length: usize,
    widened: Vec<f32>,
}

impl Buffer {
    /// Makes room for `length` bytes of `sample_type`. Earlier contents may be lost.
    pub fn resize(&mut self, length: usize, sample_type: SampleType) -> io::Result<&mut [u8]> {
        let words = length.div_ceil(8);
        if words > self.words.len() {
            self.words = zeroed(words)?;
        }
        if sample_type == SampleType::F16 {
            self.widened.clear();
            self.widened.try_reserve_exact(length / 2)?;
        }
        self.length = length;
        Ok(self.bytes_mut())
    }

    /// The bytes that room was last made for.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut cast_slice_mut(&mut self.words)[..self.length]
    }

    /// The bytes, which must be in the machine's order, as samples.
    pub fn samples(&mut self, sample_type: SampleType) -> Samples<'_> {
        if sample_type != SampleType::F16 {
            return self.as_stored(sample_type);
        }
        let halves: &[f16] = &cast_slice(&self.words)[..self.length / 2];
        self.widened.resize(halves.len(), 0.0);
        halves.convert_to_f32_slice(&mut self.widened);
        Samples::F32(&self.widened)
    }

    /// As [`samples`](Self::samples), but half-precision floats come as their bits.
    pub fn as_stored(&self, sample_type: SampleType) -> Samples<'_> {
        let bytes: &[u8] = &cast_slice(&self.words)[..self.length];
        match sample_type {
            SampleType::Bool | SampleType::U8 => Samples::U8(bytes),
            SampleType::I8 => Samples::I8(cast_slice(bytes)),
            SampleType::U16 | SampleType::F16 => Samples::U16(cast_slice(bytes)),
            SampleType::I16 => Samples::I16(cast_slice(bytes)),
            SampleType::U32 => Samples::U32(cast_slice(bytes)),
            SampleType::I32 => Samples::I32(cast_slice(bytes)),
            SampleType::U64 => Samples::U64(cast_slice(bytes)),
            SampleType::I64 => Samples::I64(cast_slice(bytes)),
            SampleType::F32 => Samples::F32(cast_slice(bytes)),
            SampleType::F64 => Samples::F64(cast_slice(bytes)),
        }
    }
}

/// Zeros that take up no memory until they are written, so that a lying size costs nothing.
pub fn zeroed<T: bytemuck::Zeroable>(length: usize) -> io::Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| io::ErrorKind::OutOfMemory.into())
}

/// As `collect`, but a lack of memory is an error and does not end the process.
pub fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> io::Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len())?;
    all.extend(items);
    Ok(all)
}
