//! The public interface, tried as a caller would.

mod cases;
mod initial;
mod large;
mod metrics;
mod refusals;
mod small;
