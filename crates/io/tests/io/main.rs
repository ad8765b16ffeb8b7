//! Arrays, through the crate's own interface.

mod npy;
mod npy_writer;
