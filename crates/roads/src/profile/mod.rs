//! What the tags of a way, a node or a relation mean to a car, a bike or a walker.

mod access;
mod node;
mod restriction;
mod tables;
mod values;
mod way;

pub(crate) use node::{Obstacle, obstacle};
pub(crate) use restriction::{Restriction, Via};
pub(crate) use tables::{BOARDING, habits};
pub(crate) use way::Passage;
