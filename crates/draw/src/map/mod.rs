//! Maps of routes, for SVG files and HTML pages alike.
//!
//! An [`Atlas`] lays positions on a plane, where a [`Scene`] holds lines and pins. `views` fits it
//! into frames: one for the whole, and closer ones for its crowds. `figure` draws each of them.
//! Streets and lines are stored once, as the [`Ground`]. Marks have a size in pixels, so each frame
//! places its own, and its `Room` keeps them apart.

mod atlas;
mod badges;
mod figure;
mod file;
mod frame;
mod ground;
mod labels;
mod room;
mod scene;
mod signs;
mod views;

pub(crate) use atlas::Atlas;
pub(crate) use figure::Figure;
pub(crate) use file::draw;
pub(crate) use frame::{Frame, Layout};
pub(crate) use ground::Ground;
pub(crate) use scene::{Line, Numbering, Pin, Scene};
pub(crate) use views::views;
