//! Reads a NumPy array of any layout where it lies.

use std::ops::Range;

use bytemuck::Pod;
use numpy::npyffi::_PyArray_GET_ITEM_DATA;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use tercet_io::samples::Samples;

use crate::errors::{self, InputTypeError};
use crate::work::Signals;

/// Where columns lie far apart, this many rows are copied together, so that each cache line that
/// is fetched gets used...
const GROUP_ROWS: usize = 64;
/// ...this many columns at a time: no more lines than a set of the first-level cache holds.
const GROUP_COLUMNS: usize = 8;

pub(crate) type AnyArray<'py> = Bound<'py, PyUntypedArray>;

/// An array of up to three dimensions as rows of items. Row `y` of plane `z` is `z * height + y`.
#[derive(Clone, Copy)]
pub(crate) struct Array<'a> {
    /// From the item at the lowest address to the one at the highest.
    bytes: &'a [u8],
    /// Where the first item of the first row starts in `bytes`.
    origin: usize,
    /// Depth, height and width; an absent dimension is 1.
    pub shape: [usize; 3],
    strides: [isize; 3],
    pub is_volume: bool,
    /// NumPy's letter for the type: `b`, `i`, `u` or `f`.
    pub kind: u8,
    pub item_size: usize,
    is_swapped: bool,
}

/// Evaluates an expression with a name for the Rust type of the array's items. Booleans are `u8`.
/// The caller must have dealt with floats of 16 bits.
macro_rules! with_item_type {
    ($array:expr, $name:ident => $body:expr) => {
        match ($array.kind, $array.item_size) {
            (b'f', 4) => with_item_type!(@ $name = f32, $body),
            (b'f', _) => with_item_type!(@ $name = f64, $body),
            (b'i', 1) => with_item_type!(@ $name = i8, $body),
            (b'i', 2) => with_item_type!(@ $name = i16, $body),
            (b'i', 4) => with_item_type!(@ $name = i32, $body),
            (b'i', _) => with_item_type!(@ $name = i64, $body),
            (_, 1) => with_item_type!(@ $name = u8, $body),
            (_, 2) => with_item_type!(@ $name = u16, $body),
            (_, 4) => with_item_type!(@ $name = u32, $body),
            (_, _) => with_item_type!(@ $name = u64, $body),
        }
    };
    (@ $name:ident = $item:ty, $body:expr) => {{
        type $name = $item;
        $body
    }};
}
pub(crate) use with_item_type;

impl<'a> Array<'a> {
    pub fn new(array: &'a AnyArray<'_>) -> PyResult<Self> {
        let dtype = array.dtype();
        let (kind, item_size) = (dtype.kind(), dtype.itemsize());
        if !b"biuf".contains(&kind) || item_size > 8 || array.ndim() > 3 {
            return Err(InputTypeError::new_err(format!("cannot read this array of {dtype}")));
        }
        let (mut shape, mut strides) = ([1; 3], [0; 3]);
        shape[3 - array.ndim()..].copy_from_slice(array.shape());
        strides[3 - array.ndim()..].copy_from_slice(array.strides());
        let (bytes, origin) = memory_of(array, item_size);
        let is_swapped = dtype.is_native_byteorder() == Some(false);
        let is_volume = array.ndim() == 3;
        Ok(Self { bytes, origin, shape, strides, is_volume, kind, item_size, is_swapped })
    }

    pub fn width(&self) -> usize {
        self.shape[2]
    }

    /// The rows as a slice, if that is how they lie.
    pub fn borrow<T: Pod>(&self, rows: Range<usize>) -> Option<&'a [T]> {
        let [_, height, width] = self.shape;
        if self.bytes.is_empty() {
            return Some(&[]);
        }
        let row_bytes = width * size_of::<T>();
        let steps = |axis: usize, bytes: usize| self.strides[axis] == bytes as isize;
        let in_one_plane = rows.start / height == (rows.end - 1) / height;
        let is_dense = (width == 1 || steps(2, size_of::<T>()))
            && (rows.len() == 1 || height == 1 || steps(1, row_bytes))
            && (in_one_plane || steps(0, row_bytes * height));
        if !is_dense || self.is_swapped {
            return None;
        }
        let bytes = &self.bytes[self.row_start(rows.start)..][..rows.len() * row_bytes];
        bytemuck::try_cast_slice(bytes).ok()
    }

    /// The rows as a slice: where they lie if possible, or else copied to `spare`.
    pub fn rows<'s, T: Pod>(
        &'s self,
        rows: Range<usize>,
        spare: &'s mut Vec<T>,
    ) -> PyResult<&'s [T]> {
        if let Some(items) = self.borrow(rows.clone()) {
            return Ok(items);
        }
        let len = rows.len() * self.width();
        if spare.len() < len {
            *spare = errors::zeroed(len)?;
        }
        let items = &mut spare[..len];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(items);
        match size_of::<T>() {
            1 => self.gather::<1>(rows, bytes.as_chunks_mut().0),
            2 => self.gather::<2>(rows, bytes.as_chunks_mut().0),
            4 => self.gather::<4>(rows, bytes.as_chunks_mut().0),
            _ => self.gather::<8>(rows, bytes.as_chunks_mut().0),
        }
        Ok(items)
    }

    /// Calls `take` with the number and the items of each row, until it fails or Ctrl-C comes.
    pub fn for_each_row(
        &self,
        signals: &mut Signals,
        mut take: impl FnMut(usize, Samples<'_>) -> PyResult<()>,
    ) -> PyResult<()> {
        let (rows, width) = (self.shape[0] * self.shape[1], self.width());
        let step = if self.is_transposed() { GROUP_ROWS } else { 1 };
        with_item_type!(self, Item => {
            let mut spare = Vec::<Item>::new();
            for first in (0..rows).step_by(step) {
                let group = first..rows.min(first + step);
                let items = self.rows(group.clone(), &mut spare)?;
                for row in group {
                    take(row, items[(row - first) * width..][..width].into())?;
                }
                signals.check()?;
            }
        });
        Ok(())
    }

    /// Whether the items of a row lie further apart than the rows do, as in Fortran order.
    pub fn is_transposed(&self) -> bool {
        let step = |axis: usize| self.strides[axis].unsigned_abs();
        (0..2).any(|axis| self.shape[axis] > 1 && (1..step(2)).contains(&step(axis)))
    }

    /// Its transpose, if the rows of that lie closest, and are neither too short nor too many to pay.
    pub fn transpose(&self) -> Option<Self> {
        const LEAST_WIDTH: usize = 16;
        let reversed = self.with_axes_reversed();
        let [_, height, width] = reversed.shape;
        let pays = width >= LEAST_WIDTH && height * width <= u32::MAX as usize;
        (pays && self.is_transposed() && !reversed.is_transposed()).then_some(reversed)
    }

    pub fn with_axes_reversed(&self) -> Self {
        let (mut reversed, first) = (*self, usize::from(!self.is_volume));
        reversed.shape.swap(first, 2);
        reversed.strides.swap(first, 2);
        reversed
    }

    fn row_start(&self, row: usize) -> usize {
        let (z, y) = ((row / self.shape[1]) as isize, (row % self.shape[1]) as isize);
        self.origin.wrapping_add_signed(z * self.strides[0] + y * self.strides[1])
    }

    fn gather<const SIZE: usize>(&self, rows: Range<usize>, items: &mut [[u8; SIZE]]) {
        let width = self.width();
        let targets = rows.map(|row| self.row_start(row)).zip(items.chunks_exact_mut(width));
        if self.is_transposed() {
            let mut targets: Vec<_> = targets.collect();
            targets.sort_by_key(|&(start, _)| start);
            for group in targets.chunks_mut(GROUP_ROWS) {
                for x in (0..width).step_by(GROUP_COLUMNS) {
                    for (start, row) in group.iter_mut() {
                        match row[x..].first_chunk_mut::<GROUP_COLUMNS>() {
                            Some(whole) => self.copy(*start, x, whole),
                            None => self.copy(*start, x, &mut row[x..]),
                        }
                    }
                }
            }
        } else if self.strides[2] == SIZE as isize {
            for (start, row) in targets {
                row.as_flattened_mut().copy_from_slice(&self.bytes[start..][..width * SIZE]);
            }
        } else {
            targets.for_each(|(start, row)| self.copy(start, 0, row));
        }
        if self.is_swapped {
            items.iter_mut().for_each(|item| item.reverse());
        }
    }

    /// Copies the items from column `x` on, of the row that begins at `start`.
    #[inline(always)]
    fn copy<const SIZE: usize>(&self, start: usize, x: usize, items: &mut [[u8; SIZE]]) {
        let mut at = start.wrapping_add_signed(x as isize * self.strides[2]);
        for item in items {
            item.copy_from_slice(&self.bytes[at..at + SIZE]);
            at = at.wrapping_add_signed(self.strides[2]);
        }
    }
}

/// The bytes that an array spans, and where among them its first item starts.
#[expect(unsafe_code, reason = "a copy of the input would take longer than labelling it")]
fn memory_of<'a>(array: &'a AnyArray<'_>, item_size: usize) -> (&'a [u8], usize) {
    if array.is_empty() {
        return (&[], 0);
    }
    let (mut before, mut after) = (0, item_size);
    for (&len, &stride) in array.shape().iter().zip(array.strides()) {
        let side = if stride < 0 { &mut before } else { &mut after };
        *side += (len - 1) * stride.unsigned_abs();
    }
    // SAFETY: all items of an array lie in one buffer, and this is the span from the lowest to the
    // highest. Our reference keeps the buffer alive and makes NumPy refuse to resize it. As with
    // NumPy's own functions, callers must not write to an array while another thread reads it.
    let bytes = unsafe {
        let first = (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data.cast::<u8>();
        std::slice::from_raw_parts(first.sub(before), before + after)
    };
    (bytes, before)
}
