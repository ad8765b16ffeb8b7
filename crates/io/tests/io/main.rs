//! Encodings, messages and arrays.

mod encodings;
mod messages;
mod npy;
mod npy_writer;
