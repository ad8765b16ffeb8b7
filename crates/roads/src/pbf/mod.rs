//! OpenStreetMap's PBF: a row of packed blocks, each of which can be read alone.
//!
//! `prost` decodes the messages. The crates that read the whole format bring a pool of threads, which
//! would hang a forked Python process, and decode authors and dates that no route needs.

mod block;
mod file;
pub(crate) mod messages;

pub(crate) use block::{Block, Member};
pub(crate) use file::File;
