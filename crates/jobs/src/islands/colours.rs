//! Islands by value in a raster of several bands, where cells are equal if all their bands are.
//!
//! The engine compares one number a cell. So each colour that is land gets a number when it is first
//! met, and the engine sees a raster of those numbers, with 0 for sea.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tercet_io::samples::Scalar;
use tercet_io::{Error, Input, grouped, message};
use tercet_islands::Value;
use tercet_raster::Shape;

use super::Land;

/// All that three bands of 8 bits can have.
const MAX_COLOURS: usize = 1 << 24;

pub(super) struct Colours<'a> {
    input: &'a Input,
    shape: Shape,
    land: &'a Land,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    numbers: HashMap<Box<[u64]>, u32>,
    /// The value of each colour, which is its largest sample.
    values: Vec<Value>,
}

impl<'a> Colours<'a> {
    pub fn new(input: &'a Input, shape: Shape, land: &'a Land) -> Self {
        Self { input, shape, land, table: Mutex::default() }
    }

    /// The number of each cell's colour. Numbers differ from run to run, but no result shows them.
    pub fn numbers<T: Copy + PartialEq + Into<Value>>(
        &self,
        samples: &[T],
    ) -> Result<Vec<u32>, Error> {
        let Shape { bands, alpha, .. } = self.shape;
        let (mut table, mut numbers, mut colour) = (self.table(), Vec::new(), Vec::new());
        numbers.try_reserve_exact(samples.len() / bands).map_err(|_| self.input.no_memory())?;
        let (mut last_cell, mut number) = (&samples[..0], 0);
        for cell in samples.chunks(bands) {
            if cell != last_cell {
                (last_cell, number) = (cell, 0);
                if let Some(value) = self.land.value_of(cell, alpha) {
                    let bands = self.shape.value_bands(None);
                    colour.clear();
                    colour.extend(bands.map(|band| bits_of(cell[band].into())));
                    number = self.number_of(&mut table, &colour, value)?;
                }
            }
            numbers.push(number);
        }
        Ok(numbers)
    }

    /// The value of the colour that the engine knows by `number`.
    pub fn value(&self, number: Value) -> Value {
        self.table().values[number.to_f64() as usize - 1]
    }

    /// The samples of each colour, alpha aside, from number 1 on.
    pub fn all(&self) -> Vec<Vec<Scalar>> {
        let table = self.table();
        let mut all = vec![Vec::new(); table.values.len()];
        for (colour, &number) in &table.numbers {
            let scalar = |&bits: &u64| match table.values[number as usize - 1] {
                Value::Float(_) => Scalar::Float(f64::from_bits(bits)),
                // Only the largest sample tells the signed from the unsigned past 2⁶³.
                Value::Int(largest) if largest >= bits.into() => Scalar::Int(bits.into()),
                Value::Int(_) => Scalar::Int(bits.cast_signed().into()),
            };
            all[number as usize - 1] = colour.iter().map(scalar).collect();
        }
        all
    }

    fn number_of(&self, table: &mut Table, colour: &[u64], value: Value) -> Result<u32, Error> {
        if let Some(&number) = table.numbers.get(colour) {
            return Ok(number);
        } else if table.values.len() == MAX_COLOURS {
            let cause = format!("it is past the limit of {} colours", grouped(MAX_COLOURS));
            return Err(self.input.error(cause).hint(message!("{band} compares one band")));
        }
        let room = table.values.try_reserve(1).and(table.numbers.try_reserve(1));
        room.map_err(|_| self.input.no_memory())?;
        table.values.push(value);
        table.numbers.insert(colour.into(), table.values.len() as u32);
        Ok(table.values.len() as u32)
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The same for equal samples of one type, and for any two that are NaN.
fn bits_of(sample: Value) -> u64 {
    match sample {
        Value::Int(int) => int as u64,
        Value::Float(float) if float.is_nan() => u64::MAX,
        // Adding zero turns -0 into 0.
        Value::Float(float) => (float + 0.0).to_bits(),
    }
}
