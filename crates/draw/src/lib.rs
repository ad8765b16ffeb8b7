//! Pictures and worded explanations of results. It writes to what it is given and opens no file.
//!
//! Internal to tercet: any release may change this crate.

mod canvas;
mod credit;
pub mod dust;
mod html;
pub mod islands;
mod lists;
mod map;
mod page;
pub mod plan;
mod rounded;
pub mod route;
mod stations;
mod wording;

use canvas::{Canvas, Rgb};
