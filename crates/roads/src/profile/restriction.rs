//! Turn restrictions.

use super::tables::habits;
use crate::Mode;
use crate::pbf::Member;
use crate::tags::Tags;

/// No sign names more ways than this.
const MAX_MEMBERS: usize = 32;

/// A restriction that binds the mode, with the ids of its members.
pub(crate) struct Restriction {
    /// Whether it is the only way on from `from`, as against a forbidden one.
    pub is_only: bool,
    /// The turn that its sign shows, in right angles clockwise.
    pub angle: Option<f32>,
    pub from: Vec<i64>,
    pub via: Via,
    pub to: Vec<i64>,
}

pub(crate) enum Via {
    Node(i64),
    Ways(Vec<i64>),
}

impl Restriction {
    /// `None` for any other relation, and for one that lacks a part.
    pub fn of(tags: &Tags<'_>, members: &[(&str, Member)], mode: Mode) -> Option<Self> {
        let (kind, turn) = sign(tags, mode)?.split_once('_')?;
        let angle = match turn {
            "left_turn" => Some(-1.0),
            "straight_on" => Some(0.0),
            "right_turn" => Some(1.0),
            "u_turn" | "entry" | "exit" => None,
            _ => return None,
        };
        let is_only = ["no", "only"].contains(&kind).then_some(kind == "only")?;
        let [mut from, mut nodes, mut ways, mut to] = <[Vec<i64>; 4]>::default();
        for member in members {
            match *member {
                ("from", Member::Way(id)) => from.push(id),
                ("via", Member::Node(id)) => nodes.push(id),
                ("via", Member::Way(id)) => ways.push(id),
                ("to", Member::Way(id)) => to.push(id),
                _ => {}
            }
        }
        let via = match (&nodes[..], &ways[..]) {
            ([node], []) => Via::Node(*node),
            ([], [_, ..]) => Via::Ways(ways),
            _ => return None,
        };
        let is_whole = members.len() <= MAX_MEMBERS && (!is_only || to.len() == 1);
        is_whole.then_some(Self { is_only, angle, from, via, to })
    }
}

/// The value of `restriction` that holds for `mode`.
fn sign<'a>(tags: &Tags<'a>, mode: Mode) -> Option<&'a str> {
    let keys = habits(mode).keys;
    let is_ours = |vehicle: &str| keys.contains(&vehicle.trim());
    let kind = tags.get("type")?.strip_prefix("restriction")?;
    if tags.get("except").is_some_and(|exempt| exempt.split(';').any(is_ours)) {
        return None;
    }
    // A plain restriction is for vehicles. The older `type=restriction:hgv` names the vehicle.
    let is_bound = kind.strip_prefix(':').map_or(mode != Mode::Foot, is_ours);
    let own = keys.iter().find_map(|key| tags.get_with("restriction", key));
    own.or_else(|| tags.get("restriction").filter(|_| is_bound))
}
