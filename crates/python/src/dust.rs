//! Simulating the dust of a room in an array or in a file.

use numpy::{PyArray2, PyArrayMethods, dtype};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use tercet_dust::RoomBuilder;
use tercet_io::choose;
use tercet_jobs::dust::{Job, Report, Request};
use tercet_raster::room::{self, Format};

use crate::array::{AnyArray, Array};
use crate::errors::exception;
use crate::file::File;
use crate::work;

/// The total, the purified, the seconds, when it settled, and the last room.
type Answer<'py> = (u64, u64, Option<u64>, Option<u64>, Bound<'py, PyArray2<i64>>);

#[derive(FromPyObject)]
pub(crate) enum Room<'py> {
    Array(AnyArray<'py>),
    File(File<'py>),
}

#[pyfunction]
pub(crate) fn simulate_dust<'py>(
    py: Python<'py>,
    room: Room<'py>,
    seconds: Option<u64>,
    until: Option<u64>,
    threads: usize,
) -> PyResult<Answer<'py>> {
    let mut request =
        Request { seconds, until, threads, settle: true, details: true, ..Request::default() };
    let report = match room {
        Room::Array(array) => {
            let amounts = Array::new(&array)?;
            work::released(py, |signals| {
                let mut builder = RoomBuilder::new();
                amounts.for_each_row(signals, |row, amounts| {
                    room::push_row(&mut builder, row as u64, amounts).map_err(exception)
                })?;
                let room = builder.finish().map_err(room::refusal).map_err(exception)?;
                Job::new(room, &request).run(&mut |_| signals.flow()).map_err(exception)
            })?
        }
        Room::File(file) => {
            request.format = file.parse("format", |name| choose(Format::NAMES, name))?;
            file.run(|input, signals| {
                Job::open(input, &request, &mut |_| signals.flow())?.run(&mut |_| signals.flow())
            })?
        }
    };
    let Report { total, purified, seconds, run, .. } = report;
    let run = run.expect("details were asked for");
    Ok((total, purified, seconds, run.settled_at(), as_array(py, run.room())?))
}

fn as_array<'py>(py: Python<'py>, room: &tercet_dust::Room) -> PyResult<Bound<'py, PyArray2<i64>>> {
    // Unlike `PyArray2::zeros`, NumPy's own raises `MemoryError`.
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let zeros = ZEROS.import(py, "numpy", "zeros")?;
    let array = zeros
        .call1(((room.rows(), room.columns()), dtype::<i64>(py)))?
        .cast_into::<PyArray2<i64>>()?;
    let mut borrowed = array.try_readwrite()?;
    let cells = borrowed.as_slice_mut()?;
    work::released(py, |signals| {
        for (row, amounts) in cells.chunks_exact_mut(room.columns()).enumerate() {
            room.read_row(row, 0, amounts);
            signals.check()?;
        }
        Ok(())
    })?;
    Ok(array)
}
