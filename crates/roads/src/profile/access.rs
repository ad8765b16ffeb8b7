//! Who may pass: the most specific access key that is there decides.

use super::tables::habits;
use crate::Mode;
use crate::tags::Tags;

/// From the strictest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    Closed,
    /// Only to reach a stop.
    Local,
    /// Only beside the bike.
    Pushing,
    Open,
}

/// What the tags say for `mode`, in a `direction` if one is given, and whether a key for that mode
/// says it, as against `access`.
pub(super) fn tagged(tags: &Tags<'_>, mode: Mode, direction: &str) -> Option<(Access, bool)> {
    habits(mode).keys.iter().find_map(|&key| {
        let value = tags.get_with(key, direction).or_else(|| tags.get(key))?;
        // Of a list such as `forestry;destination`, one reason to enter is enough.
        let access = value.split(';').filter_map(|value| meaning(value.trim())).max()?;
        Some((access, key != "access"))
    })
}

fn meaning(value: &str) -> Option<Access> {
    Some(match value {
        "unknown" | "" => return None,
        "yes" | "designated" | "permissive" | "official" | "public" | "optional_sidepath" => {
            Access::Open
        }
        "destination" | "delivery" | "customers" | "discouraged" => Access::Local,
        "dismount" => Access::Pushing,
        _ => Access::Closed,
    })
}
