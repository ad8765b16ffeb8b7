//! Files that hold a record for each stop or road: GeoJSON, GPX, KML and lists of JSON objects.
//!
//! They only become rows of text here. What each column means is decided as for any other table.

mod collect;
pub(crate) mod geojson;
pub(crate) mod map_file;
pub(crate) mod objects;
mod rows;
mod xml;

pub(crate) use self::rows::read_records;
