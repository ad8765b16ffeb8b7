//! What every reader and writer stands on.
//!
//! A reader starts from an [`Input`], takes its bytes as [`text`] or as [`samples`], and fails with
//! an [`Error`] that names the file, the place and the cause. A writer fills an [`OutputFile`].
//!
//! Internal to tercet: any release may change this crate.

mod error;
mod input;
pub mod npy;
mod options;
mod output;
pub mod samples;
pub mod text;
pub mod words;

pub use error::{Error, Result};
pub use input::{Input, Reader};
pub use options::{DecimalMark, Separator, TextEncoding, TextOptions};
pub use output::OutputFile;
