//! Bytes to an engine's input, and results to files.
//!
//! Every reader starts from an [`Input`] and fails with an [`Error`] that names the file, the
//! place and the cause. Every text format is read through [`text`].
//!
//! Internal to tercet: any release may change this crate.

mod error;
pub mod geo;
pub mod input;
pub mod npy;
mod output;
pub mod puzzle;
pub mod raster;
pub mod room;
pub mod samples;
pub mod stops;
pub mod text;
pub mod words;

pub use error::{Error, Result};
pub use input::Input;
pub use output::OutputFile;
