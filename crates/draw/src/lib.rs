//! Pictures and worded explanations of results. It writes to what it is given and opens no file.
//!
//! Internal to tercet: any release may change this crate.

mod canvas;
pub mod dust;
pub mod islands;
pub mod route;

use canvas::{Canvas, Rgb};
