//! The engine against a flood fill that follows the documentation word for word.

mod combinations;
mod oracle;
mod sources;
