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
