//! What the engines ask of the machine: vector instructions, threads, progress and cancelling.
//!
//! Internal to tercet: any release may change this crate.

pub mod simd;
pub mod supervise;
pub mod threads;
pub mod watch;
