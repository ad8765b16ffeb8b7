//! A town on a grid of 100 m at the equator, and its file.

use std::io::Write;
use std::ops::ControlFlow::Continue;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use prost::Message;
use tercet_io::Input;

use crate::pbf::messages::*;
use crate::{Failure, Measure, Mode, Position, Router, Settings, earth};

/// Steps of 100 m east and north.
pub type At = [f64; 2];

pub const STREET: &str = "highway=residential";

#[derive(Clone, Default)]
pub struct Town {
    /// The degrees of the place `[0, 0]`.
    pub origin: Position,
    /// A node's id is its index, plus one. So is a way's.
    pub nodes: Vec<(At, String)>,
    pub ways: Vec<(Vec<i64>, String)>,
    /// The roles and ids of the members. A `via` node has the role `at`.
    pub relations: Vec<(Vec<(&'static str, i64)>, String)>,
}

/// How a file is stored.
#[derive(Clone, Copy)]
pub struct Storage {
    pub is_sorted: bool,
    pub is_dense: bool,
    pub is_packed: bool,
    /// The nodes, ways or relations in a block.
    pub block: usize,
}

impl Storage {
    pub const USUAL: Self = Self { is_sorted: true, is_dense: true, is_packed: true, block: 8000 };
}

impl Town {
    pub fn position(&self, at: At) -> Position {
        let step = 100.0 / 6_371_008.8_f64.to_radians();
        [0, 1].map(|axis| self.origin[axis] + at[axis] * step)
    }

    /// The id of the node there, which is made if need be.
    pub fn node(&mut self, at: At) -> i64 {
        let known = self.nodes.iter().position(|node| node.0 == at);
        1 + known.unwrap_or_else(|| {
            self.nodes.push((at, String::new()));
            self.nodes.len() - 1
        }) as i64
    }

    /// Tags are written `key=value, key=value`.
    pub fn tag(&mut self, at: At, tags: &str) {
        let id = self.node(at);
        self.nodes[id as usize - 1].1 = tags.into();
    }

    pub fn way(&mut self, line: &[At], tags: &str) -> i64 {
        let nodes = line.iter().map(|&at| self.node(at)).collect();
        self.ways.push((nodes, tags.into()));
        self.ways.len() as i64
    }

    pub fn relation(&mut self, members: &[(&'static str, i64)], tags: &str) {
        self.relations.push((members.to_vec(), tags.into()));
    }

    pub fn router(&self, stops: &[At], mode: Mode, measure: Measure) -> Router {
        let stops: Vec<Position> = stops.iter().map(|&at| self.position(at)).collect();
        read(self.file(Storage::USUAL), &stops, Settings { mode, measure, threads: 1 }).unwrap()
    }

    /// The whole metres from the first stop to the second, and back.
    pub fn metres(&self, stops: [At; 2], mode: Mode) -> [u64; 2] {
        both_ways(&self.router(&stops, mode, Measure::Distance))
    }

    pub fn seconds(&self, stops: [At; 2], mode: Mode) -> [u64; 2] {
        both_ways(&self.router(&stops, mode, Measure::Time))
    }

    pub fn file(&self, storage: Storage) -> Vec<u8> {
        let mut blocks = Vec::new();
        let mut add = |count: usize, fill: &dyn Fn(&mut Group, &mut Strings, usize)| {
            for first in (0..count).step_by(storage.block) {
                let (mut group, mut strings) = (Group::default(), Strings(vec![String::new()]));
                for index in first..count.min(first + storage.block) {
                    fill(&mut group, &mut strings, index);
                }
                if storage.is_dense && !group.nodes.is_empty() {
                    group.dense = Some(dense(&std::mem::take(&mut group.nodes)));
                }
                let entries = strings.0.into_iter().map(Into::into).collect();
                let (strings, groups) = (StringTable { entries }, vec![group]);
                blocks.push(PrimitiveBlock { strings, groups, ..PrimitiveBlock::default() });
            }
        };
        add(self.nodes.len(), &|group, strings, index| {
            let (at, tags) = &self.nodes[index];
            let ([lon, lat], [keys, values]) =
                (earth::point(self.position(*at)).map(i64::from), strings.tags(tags));
            group.nodes.push(Node { id: index as i64 + 1, keys, values, lat, lon });
        });
        add(self.ways.len(), &|group, strings, index| {
            let (nodes, tags) = &self.ways[index];
            let ([keys, values], nodes) = (strings.tags(tags), differences(nodes.iter().copied()));
            group.ways.push(Way { id: index as i64 + 1, keys, values, nodes });
        });
        add(self.relations.len(), &|group, strings, index| {
            let (members, tags) = &self.relations[index];
            let [keys, values] = strings.tags(tags);
            let roles = members.iter().map(|member| strings.index(&member.0.replace("at", "via")));
            let kinds = members.iter().map(|member| u32::from(member.0 != "at")).collect();
            let (roles, members) = (roles.collect(), differences(members.iter().map(|it| it.1)));
            group.relations.push(Relation { keys, values, roles, members, kinds });
        });
        let mut header = HeaderBlock::default();
        match storage.is_sorted {
            true => header.optional_features.push("Sort.Type_then_ID".into()),
            false => blocks.reverse(),
        }
        let mut file = blob("OSMHeader", &header, storage.is_packed);
        blocks.iter().for_each(|block| file.extend(blob("OSMData", block, storage.is_packed)));
        file
    }
}

pub fn read(file: Vec<u8>, stops: &[Position], settings: Settings) -> Result<Router, Failure> {
    Router::read(&Input::from_bytes("town.osm.pbf", file), stops, settings, &mut |_| Continue(()))
}

pub fn table(router: &Router) -> Vec<u64> {
    router.table(&mut |_| Continue(())).unwrap()
}

fn both_ways(router: &Router) -> [u64; 2] {
    let table = table(router);
    [table[1], table[2]].map(|thousandths| (thousandths + 500) / 1000)
}

pub fn blob(kind: &str, content: &impl Message, is_packed: bool) -> Vec<u8> {
    let content = content.encode_to_vec();
    let mut blob = Blob { raw_size: content.len() as u32, ..Blob::default() };
    if is_packed {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&content).unwrap();
        blob.zlib = Some(packer.finish().unwrap().into());
    } else {
        blob.raw = Some(content.into());
    }
    framed(kind, &blob)
}

pub fn framed(kind: &str, blob: &Blob) -> Vec<u8> {
    let header = BlobHeader { kind: kind.into(), size: blob.encoded_len() as u32 }.encode_to_vec();
    [&(header.len() as u32).to_be_bytes()[..], &header, &blob.encode_to_vec()].concat()
}

fn dense(nodes: &[Node]) -> DenseNodes {
    let mut tags = Vec::new();
    for node in nodes {
        tags.extend(node.keys.iter().zip(&node.values).flat_map(|(&key, &value)| [key, value]));
        tags.push(0);
    }
    let column = |field: fn(&Node) -> i64| differences(nodes.iter().map(field));
    DenseNodes {
        ids: column(|it| it.id),
        lats: column(|it| it.lat),
        lons: column(|it| it.lon),
        tags,
    }
}

fn differences(numbers: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut last = 0;
    numbers.map(|number| number - std::mem::replace(&mut last, number)).collect()
}

struct Strings(Vec<String>);

impl Strings {
    fn index(&mut self, text: &str) -> u32 {
        self.0.push(text.into());
        self.0.len() as u32 - 1
    }

    fn tags(&mut self, tags: &str) -> [Vec<u32>; 2] {
        let pairs = tags.split(", ").filter_map(|tag| tag.split_once('='));
        <(Vec<_>, Vec<_>)>::from_iter(pairs.map(|tag| (self.index(tag.0), self.index(tag.1))))
            .into()
    }
}
