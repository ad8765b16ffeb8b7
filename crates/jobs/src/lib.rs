//! A request in, a report out: all that the command and the Python package have in common.
//!
//! [`islands`], [`route`], [`plan`] and [`dust`] each have a `Request`, a `Job` and a `Report`. `Job::open`
//! may wait for its input and writes nothing, so a front end can let Ctrl-C end it at once.
//! `Job::run` does the work, writes the files, and stops when [`OnProgress`] says so.
//!
//! Nothing here prints. Notes go to the [`Input`](tercet_io::Input), which the front end opened.
//!
//! Internal to tercet: any release may change this crate.

pub mod dust;
mod failure;
pub mod islands;
pub mod outputs;
pub mod plan;
mod progress;
pub mod route;
pub mod travel;

pub use failure::{Failure, Result};
pub use progress::{OnProgress, Progress};
