//! The judge's three input formats, free of its size limits.
//!
//! Each reader gives its header and then one row at a time, so memory follows what the text
//! holds and never what a header promises.

mod dust;
mod islands;
mod route;
mod scanner;

pub use dust::DustText;
pub use islands::{IslandsText, MapSize};
pub use route::RouteText;
