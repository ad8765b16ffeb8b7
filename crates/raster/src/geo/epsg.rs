//! The units and the coordinate systems that have an EPSG code.

/// What a code names.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Linear,
    Angular,
    Projected,
    Geographic,
}

/// The metres or radians in the unit, or in the system's unit; and the method of its projection.
pub(super) fn find(kind: Kind, code: u16) -> Option<(f64, &'static str)> {
    let kind = ["linear ", "angular ", "projected ", "geographic "][kind as usize];
    let holds = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        first.parse().is_ok_and(|first: u16| first <= code)
            && last.parse().is_ok_and(|last: u16| code <= last)
    };
    include_str!("epsg.txt").lines().find_map(|line| {
        let mut words = line.strip_prefix(kind)?.split(' ');
        let (size, method) = (words.next()?, words.next()?);
        words.any(holds).then(|| Some((size.parse().ok()?, method)))?
    })
}

/// What a geographic system rests on.
#[derive(Clone, Copy)]
pub(super) struct Datum {
    /// The radius at the equator, and the inverse flattening.
    pub axes: [f64; 2],
    /// The prime meridian, in degrees east of Greenwich.
    pub meridian: f64,
    pub name: &'static str,
}

impl Datum {
    /// By the code of a system (`column` 0), of the datum itself (1) or of its ellipsoid (2).
    pub fn find(column: usize, code: u16) -> Option<Self> {
        let has_code = |line: &&str| line.split(' ').nth(column) == Some(&code.to_string());
        let line = include_str!("datums.txt").lines().find(has_code)?;
        let fields: Vec<&str> = line.splitn(7, ' ').collect();
        let number = |field: usize| fields[field].parse().ok();
        Some(Self { axes: [number(3)?, number(4)?], meridian: number(5)?, name: fields[6] })
    }
}
