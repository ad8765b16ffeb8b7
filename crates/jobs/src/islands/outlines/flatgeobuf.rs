//! Outlines as FlatGeobuf, with its spatial index.
//!
//! The crate's own writer would copy all features through another temporary file, and shuffle them
//! along a Hilbert curve. Here they keep the order of their labels, which runs down the map and so
//! gives the index narrow nodes too. The header and the index are filled in at the end.

use std::io::{self, Seek, Write};

use flatbuffers::{FlatBufferBuilder, WIPOffset};
use flatgeobuf::packed_r_tree::{NodeItem, PackedRTree, calc_extent};
use flatgeobuf::{
    ColumnArgs, ColumnType, CrsArgs, Feature, FeatureArgs, Geometry, GeometryArgs, GeometryType,
    Header, HeaderArgs,
};
use tercet_islands::Value;
use tercet_raster::geo::Crs;

use super::{Polygons, Spool};
use crate::islands::stats::{Column, Entry, Stats};
use crate::outputs::WriteAnywhere;

const MAGIC: &[u8] = b"fgb\x03fgb\0";
const NODE_SIZE: u16 = PackedRTree::DEFAULT_NODE_SIZE;
/// A flat buffer has at most 2 GiB. No point takes more than 32 bytes, with its share of the rest.
const MOST_POINTS: usize = 60_000_000;

pub(super) fn write(
    out: &mut dyn WriteAnywhere,
    spool: &mut Spool,
    stats: &Stats,
) -> io::Result<()> {
    // Each write below the buffer reports progress.
    let mut out = io::BufWriter::with_capacity(1 << 18, out);
    let types: Vec<ColumnType> = stats.columns.iter().map(|(_, column)| type_of(column)).collect();
    let count = spool.islands();
    let index_size = if count > 0 { PackedRTree::index_size(count, NODE_SIZE) } else { 0 };
    let before_features = header(spool, stats, &types, &NodeItem::create(0)).len() + index_size;
    out.seek(io::SeekFrom::Start(before_features as u64))?;

    let (mut builder, mut polygons) = (FlatBufferBuilder::new(), Polygons::default());
    let (mut nodes, mut properties, mut offset) = (Vec::new(), Vec::new(), 0);
    nodes.try_reserve_exact(count)?;
    for island in 0..count {
        polygons.clear();
        spool.append_to(island, &mut polygons)?;
        if polygons.points.len() > MOST_POINTS {
            let cause =
                "an island is past FlatGeobuf's limit of 60,000,000 points; GeoJSON has none";
            return Err(io::Error::other(cause));
        }
        builder.reset();
        let geometry = Some(geometry(&mut builder, &polygons, spool.has_parts));
        fill_properties(&mut properties, stats, &types, island);
        let properties = Some(builder.create_vector(&properties));
        let feature =
            Feature::create(&mut builder, &FeatureArgs { geometry, properties, columns: None });
        builder.finish_size_prefixed(feature, None);
        out.write_all(builder.finished_data())?;

        let [[min_x, min_y], [max_x, max_y]] = polygons.bounds();
        nodes.push(NodeItem { min_x, min_y, max_x, max_y, offset });
        offset += builder.finished_data().len() as u64;
    }

    let extent = calc_extent(&nodes);
    out.rewind()?;
    out.write_all(&header(spool, stats, &types, &extent))?;
    if count > 0 {
        let tree = PackedRTree::build(&nodes, &extent, NODE_SIZE).map_err(io::Error::other)?;
        tree.stream_write(&mut out)?;
    }
    out.flush()
}

/// Its length does not depend on the `extent`.
fn header(spool: &Spool, stats: &Stats, types: &[ColumnType], extent: &NodeItem) -> Vec<u8> {
    let mut builder = FlatBufferBuilder::new();
    let mut columns = Vec::new();
    for ((heading, _), &type_) in stats.columns.iter().zip(types) {
        let name = Some(builder.create_string(heading));
        let column = ColumnArgs { name, type_, ..ColumnArgs::default() };
        columns.push(flatgeobuf::Column::create(&mut builder, &column));
    }
    let crs = spool.crs.as_ref().map(|crs| {
        let arguments = match crs {
            Crs::Code(authority, code) => {
                let org = Some(builder.create_string(authority));
                CrsArgs { org, code: (*code).into(), ..CrsArgs::default() }
            }
            Crs::Text(text) => {
                CrsArgs { wkt: Some(builder.create_string(text)), ..CrsArgs::default() }
            }
        };
        flatgeobuf::Crs::create(&mut builder, &arguments)
    });
    let (count, bounds) =
        (spool.islands(), [extent.min_x, extent.min_y, extent.max_x, extent.max_y]);
    let arguments = HeaderArgs {
        envelope: (count > 0).then(|| builder.create_vector(&bounds)),
        geometry_type: if spool.has_parts {
            GeometryType::MultiPolygon
        } else {
            GeometryType::Polygon
        },
        columns: Some(builder.create_vector(&columns)),
        features_count: count as u64,
        index_node_size: if count > 0 { NODE_SIZE } else { 0 },
        crs,
        ..HeaderArgs::default()
    };
    let header = Header::create(&mut builder, &arguments);
    builder.finish_size_prefixed(header, None);
    [MAGIC, builder.finished_data()].concat()
}

/// All features of a file have one type, so if any island `has_parts`, each is a MultiPolygon.
fn geometry<'a>(
    builder: &mut FlatBufferBuilder<'a>,
    polygons: &Polygons,
    has_parts: bool,
) -> WIPOffset<Geometry<'a>> {
    let mut parts = Vec::new();
    for polygon in 0..polygons.polygon_ends.len() {
        let rings = polygons.rings_of(polygon);
        let points = polygons.points_of(rings.clone());
        let ends = polygons.ring_ends[rings].iter().map(|end| (end - points.start) as u32);
        let ends = (ends.len() > 1).then(|| builder.create_vector_from_iter(ends));
        let xy = Some(builder.create_vector(polygons.points[points].as_flattened()));
        let arguments =
            GeometryArgs { ends, xy, type_: GeometryType::Polygon, ..GeometryArgs::default() };
        parts.push(Geometry::create(builder, &arguments));
    }
    if !has_parts {
        return parts[0];
    }
    let (parts, type_) = (Some(builder.create_vector(&parts)), GeometryType::MultiPolygon);
    Geometry::create(builder, &GeometryArgs { parts, type_, ..GeometryArgs::default() })
}

fn type_of(column: &Column) -> ColumnType {
    let is_signed = |value: &Value| matches!(*value, Value::Int(int) if i64::try_from(int).is_ok());
    match column {
        Column::Whole(_) => ColumnType::Long,
        Column::Word(_) => ColumnType::String,
        Column::Value(values) if values.iter().all(is_signed) => ColumnType::Long,
        Column::Value(values) if matches!(values[0], Value::Int(_)) => ColumnType::ULong,
        Column::Value(_) | Column::Float(_) => ColumnType::Double,
    }
}

/// Each entry follows the index of its column. One that is left out is null.
fn fill_properties(bytes: &mut Vec<u8>, stats: &Stats, types: &[ColumnType], island: usize) {
    bytes.clear();
    for (((_, column), &type_), index) in stats.columns.iter().zip(types).zip(0_u16..) {
        let entry = column.entry(island);
        if matches!(entry, Entry::Float(float) if float.is_nan()) {
            continue;
        }
        bytes.extend(index.to_le_bytes());
        match entry {
            Entry::Int(int) if type_ == ColumnType::Double => {
                bytes.extend((int as f64).to_le_bytes())
            }
            Entry::Int(int) => bytes.extend((int as u64).to_le_bytes()),
            Entry::Float(float) => bytes.extend(float.to_le_bytes()),
            Entry::Word(word) => {
                bytes.extend((word.len() as u32).to_le_bytes());
                bytes.extend(word.as_bytes());
            }
        }
    }
}
