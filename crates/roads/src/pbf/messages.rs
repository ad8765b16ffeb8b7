//! The fields of the format that are read. The decoder skips all others.

use prost::Message;
use prost::bytes::Bytes;

#[derive(Message)]
pub struct BlobHeader {
    #[prost(string, tag = "1")]
    pub kind: String,
    #[prost(uint32, tag = "3")]
    pub size: u32,
}

#[derive(Message)]
pub struct Blob {
    #[prost(bytes = "bytes", optional, tag = "1")]
    pub raw: Option<Bytes>,
    #[prost(uint32, tag = "2")]
    pub raw_size: u32,
    #[prost(bytes = "bytes", optional, tag = "3")]
    pub zlib: Option<Bytes>,
}

#[derive(Message)]
pub struct HeaderBlock {
    #[prost(string, repeated, tag = "4")]
    pub required_features: Vec<String>,
    #[prost(string, repeated, tag = "5")]
    pub optional_features: Vec<String>,
}

#[derive(Message)]
pub struct PrimitiveBlock {
    #[prost(message, required, tag = "1")]
    pub strings: StringTable,
    #[prost(message, repeated, tag = "2")]
    pub groups: Vec<Group>,
    /// The nanodegrees in a unit; 100 if absent.
    #[prost(int32, optional, tag = "17")]
    pub granularity: Option<i32>,
    #[prost(int64, tag = "19")]
    pub lat_offset: i64,
    #[prost(int64, tag = "20")]
    pub lon_offset: i64,
}

/// Keys, values and roles are indices into this.
#[derive(Message)]
pub struct StringTable {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    pub entries: Vec<Bytes>,
}

#[derive(Message)]
pub struct Group {
    #[prost(message, repeated, tag = "1")]
    pub nodes: Vec<Node>,
    #[prost(message, optional, tag = "2")]
    pub dense: Option<DenseNodes>,
    #[prost(message, repeated, tag = "3")]
    pub ways: Vec<Way>,
    #[prost(message, repeated, tag = "4")]
    pub relations: Vec<Relation>,
}

#[derive(Message)]
pub struct Node {
    #[prost(sint64, tag = "1")]
    pub id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    #[prost(sint64, tag = "8")]
    pub lat: i64,
    #[prost(sint64, tag = "9")]
    pub lon: i64,
}

/// Ids and coordinates are differences from the node before.
#[derive(Message)]
pub struct DenseNodes {
    #[prost(sint64, repeated, tag = "1")]
    pub ids: Vec<i64>,
    #[prost(sint64, repeated, tag = "8")]
    pub lats: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub lons: Vec<i64>,
    /// Keys and values in turn, and a 0 after each node; empty if no node has any.
    #[prost(uint32, repeated, tag = "10")]
    pub tags: Vec<u32>,
}

#[derive(Message)]
pub struct Way {
    #[prost(int64, tag = "1")]
    pub id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    /// Differences from the id before.
    #[prost(sint64, repeated, tag = "8")]
    pub nodes: Vec<i64>,
}

#[derive(Message)]
pub struct Relation {
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    #[prost(uint32, repeated, tag = "8")]
    pub roles: Vec<u32>,
    /// Differences from the id before.
    #[prost(sint64, repeated, tag = "9")]
    pub members: Vec<i64>,
    /// 0 for a node, 1 for a way, 2 for a relation.
    #[prost(uint32, repeated, tag = "10")]
    pub kinds: Vec<u32>,
}
