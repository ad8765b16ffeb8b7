//! Islands as a picture and as lettered text. Both are fed the labels a few rows at a time, and
//! keep no more than they will show.

mod colours;
mod map;
mod sketch;
mod thumbnail;

pub use map::Map;
pub use sketch::{Joining, Sketch, explain_map};
