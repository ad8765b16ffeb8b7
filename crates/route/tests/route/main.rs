//! The public interface, tried as a caller would.

mod cases;
mod small;
