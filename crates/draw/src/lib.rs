//! Pictures and worded explanations of results. It writes to what it is given and opens no file.
//!
//! Internal to tercet: any release may change this crate.

mod atlas;
mod canvas;
pub mod dust;
pub mod islands;
mod lists;
mod page;
pub mod plan;
pub mod route;
mod stations;

use canvas::{Canvas, Rgb};
