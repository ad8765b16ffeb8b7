//! `tercet._native`: the jobs and the command, for the Python package.
//!
//! `python/tercet` checks the arguments and shapes the results. This crate reads arrays where they
//! lie, and runs a job without the GIL. `python/tercet/_native.pyi` has the signatures.

mod array;
mod costs;
mod dust;
mod errors;
mod file;
mod islands;
mod islands_job;
mod plan;
mod progress;
mod raster;
mod route;
mod settings;
mod travel;
mod work;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::dust::simulate_dust;
    #[pymodule_export]
    use crate::islands::{count_islands, label_islands, measure_islands, shapes_of_runs, survey};
    #[pymodule_export]
    use crate::islands_job::{run_batch, run_islands};
    #[pymodule_export]
    use crate::plan::plan_routes;
    #[pymodule_export]
    use crate::route::shortest_route;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `tercet` command and returns its exit code.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
        crate::work::released(py, |_| Ok(tercet::run(arguments)))
    }
}
