//! Simulating the dust of a room that an array holds.

use bytemuck::Pod;
use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use tercet_dust::{Error, Options, Room, RoomBuilder, RoomError, RoomFault, Run};

use crate::array::{AnyArray, Array, with_item_type};
use crate::errors;
use crate::work::{self, Signals};

/// Fills `last_room`, and returns the total, the purified, the seconds and when it settled.
#[pyfunction]
pub fn simulate_dust(
    room: &AnyArray<'_>,
    seconds: u64,
    until: Option<u64>,
    threads: usize,
    last_room: &Bound<'_, PyArray2<i64>>,
) -> PyResult<(u64, u64, u64, Option<u64>)> {
    let amounts = Array::new(room)?;
    let mut borrowed = last_room.try_readwrite()?;
    let last_room = borrowed.as_slice_mut()?;
    let mut options = Options::default().seconds(seconds).threads(threads);
    if let Some(total) = until {
        options = options.until(total);
    }
    work::released(room.py(), |signals| {
        let run = Run::new(read_room(&amounts, signals)?);
        let run = run.advance(&options, &mut |_| signals.flow()).map_err(|error| match error {
            Error::OutOfMemory => errors::out_of_memory(error),
            _ => errors::bad_input(error),
        })?;
        for (row, amounts) in last_room.chunks_exact_mut(amounts.width()).enumerate() {
            run.room().read_row(row, 0, amounts);
            signals.check()?;
        }
        Ok((run.total(), run.purified(), run.seconds(), run.settled_at()))
    })
}

fn read_room(amounts: &Array<'_>, signals: &mut Signals) -> PyResult<Room> {
    let mut builder = RoomBuilder::new();
    with_item_type!(amounts,
        Int => amounts.for_each_row::<Int>(signals, |_, row| builder.push_row(row).map_err(refusal)),
        Float => read_floats::<Float>(amounts, signals, &mut builder)
    )?;
    builder.finish().map_err(refusal)
}

fn read_floats<Float: Pod + Into<f64> + std::fmt::Debug>(
    amounts: &Array<'_>,
    signals: &mut Signals,
    builder: &mut RoomBuilder,
) -> PyResult<()> {
    let mut whole = errors::zeroed::<i64>(amounts.width())?;
    amounts.for_each_row::<Float>(signals, |y, row| {
        for (x, (&amount, whole)) in row.iter().zip(&mut whole).enumerate() {
            *whole = amount.into() as i64;
            if *whole as f64 != amount.into() {
                let cause =
                    format!("{amount:?} is not a whole amount of dust that a cell can hold");
                return Err(errors::bad_input(format!("row {y}, column {x} (from 0): {cause}")));
            }
        }
        builder.push_row(&whole).map_err(refusal)
    })
}

fn refusal(error: RoomError) -> PyErr {
    match error.fault() {
        RoomFault::OutOfMemory => errors::out_of_memory(error),
        _ => errors::bad_input(error),
    }
}
