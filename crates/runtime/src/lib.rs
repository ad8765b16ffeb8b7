//! What the three engines ask of the machine: vector instructions and threads.
//!
//! Internal to tercet: any release may change this crate.

pub mod simd;
pub mod threads;
