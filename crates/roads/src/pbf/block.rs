//! The nodes, ways and relations of one block. A method gives `None` if the block is damaged.

use std::borrow::Cow;

use super::messages::{DenseNodes, Group, PrimitiveBlock, Relation};
use crate::earth::Point;
use crate::tags::Tags;

pub(crate) struct Block<'a> {
    block: &'a PrimitiveBlock,
    strings: Vec<Cow<'a, str>>,
}

/// A member of a relation, by its id.
#[derive(Clone, Copy)]
pub(crate) enum Member {
    Node(i64),
    Way(i64),
    Relation,
}

impl<'a> Block<'a> {
    pub fn new(block: &'a PrimitiveBlock) -> Self {
        let strings = block.strings.entries.iter().map(|entry| String::from_utf8_lossy(entry));
        Self { block, strings: strings.collect() }
    }

    pub fn has_nodes(&self) -> bool {
        self.groups().any(|group| group.dense.is_some() || !group.nodes.is_empty())
    }

    pub fn for_each_node(&self, mut visit: impl FnMut(i64, Point, &Tags<'_>)) -> Option<()> {
        let mut tags = Tags::default();
        for group in self.groups() {
            for node in &group.nodes {
                self.fill(&mut tags, &node.keys, &node.values)?;
                visit(node.id, self.point(node.lon, node.lat)?, &tags);
            }
            let Some(DenseNodes { ids, lats, lons, tags: pairs }) = &group.dense else { continue };
            if lats.len() != ids.len() || lons.len() != ids.len() {
                return None;
            }
            let mut pairs = pairs.iter().copied();
            for (id, (lon, lat)) in sums(ids).zip(sums(lons).zip(sums(lats))) {
                tags.0.clear();
                while let Some(key) = pairs.next().filter(|&key| key != 0) {
                    tags.0.push((self.string(key)?, self.string(pairs.next()?)?));
                }
                visit(id, self.point(lon, lat)?, &tags);
            }
        }
        Some(())
    }

    /// Visits the id, the tags and the ids of the nodes of each way.
    pub fn for_each_way(&self, mut visit: impl FnMut(i64, &Tags<'_>, &[i64])) -> Option<()> {
        let (mut tags, mut nodes) = (Tags::default(), Vec::new());
        for way in self.groups().flat_map(|group| &group.ways) {
            self.fill(&mut tags, &way.keys, &way.values)?;
            nodes.clear();
            nodes.extend(sums(&way.nodes));
            visit(way.id, &tags, &nodes);
        }
        Some(())
    }

    /// Visits the tags of each relation, and its members with their roles.
    pub fn for_each_relation(
        &self,
        mut visit: impl FnMut(&Tags<'_>, &[(&str, Member)]),
    ) -> Option<()> {
        let (mut tags, mut found) = (Tags::default(), Vec::new());
        for relation in self.groups().flat_map(|group| &group.relations) {
            let Relation { keys, values, roles, members, kinds } = relation;
            self.fill(&mut tags, keys, values)?;
            found.clear();
            for (index, id) in sums(members).enumerate() {
                let member = match kinds.get(index)? {
                    0 => Member::Node(id),
                    1 => Member::Way(id),
                    _ => Member::Relation,
                };
                found.push((self.string(*roles.get(index)?)?, member));
            }
            visit(&tags, &found);
        }
        Some(())
    }

    fn groups(&self) -> impl Iterator<Item = &'a Group> + use<'a> {
        self.block.groups.iter()
    }

    fn string(&self, index: u32) -> Option<&str> {
        self.strings.get(index as usize).map(|string| &string[..])
    }

    fn fill<'s>(&'s self, tags: &mut Tags<'s>, keys: &[u32], values: &[u32]) -> Option<()> {
        tags.0.clear();
        for (index, &key) in keys.iter().enumerate() {
            tags.0.push((self.string(key)?, self.string(*values.get(index)?)?));
        }
        Some(())
    }

    fn point(&self, lon: i64, lat: i64) -> Option<Point> {
        let granularity = i64::from(self.block.granularity.unwrap_or(100));
        let axis = |stored: i64, offset: i64, most: u64| {
            let units = stored.checked_mul(granularity)?.checked_add(offset)? / 100;
            (units.unsigned_abs() <= most * 10_000_000).then_some(units as i32)
        };
        Some([axis(lon, self.block.lon_offset, 180)?, axis(lat, self.block.lat_offset, 90)?])
    }
}

/// The numbers whose `differences` are stored.
fn sums(differences: &[i64]) -> impl Iterator<Item = i64> {
    let mut sum = 0_i64;
    differences.iter().map(move |&difference| {
        sum = sum.wrapping_add(difference);
        sum
    })
}
