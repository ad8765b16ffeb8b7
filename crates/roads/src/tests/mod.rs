//! Small towns of our own making, written as PBF and read back.

mod files;
mod places;
mod plain;
mod tags;
mod town;
mod turns;
