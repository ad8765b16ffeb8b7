//! Speed limits and durations, as mappers write them.

use super::tables::LEGAL_LIMITS;

/// `50`, `30 mph`, `DE:zone30` or `FR:urban` in km/h. Of a list, the lowest.
pub(super) fn speed_limit(value: &str) -> Option<f32> {
    value.split(';').filter_map(|part| one_limit(part.trim())).reduce(f32::min)
}

fn one_limit(value: &str) -> Option<f32> {
    if value == "none" {
        return Some(140.0);
    }
    let law = value.rsplit(':').next()?;
    if let Some(&(_, limit)) = LEGAL_LIMITS.iter().find(|known| known.0 == law) {
        return Some(limit);
    }
    let amount = law.trim_start_matches("zone");
    let digits = amount.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(amount.len());
    let factor = match amount[digits..].trim() {
        "" | "km/h" | "kmh" | "kph" => 1.0,
        "mph" => 1.609_344,
        "knots" => 1.852,
        _ => return None,
    };
    let limit = amount[..digits].parse::<f32>().ok()? * factor;
    (1.0..=200.0).contains(&limit).then_some(limit)
}

/// `45` (minutes), `1:30` or `1:30:00` in seconds.
pub(super) fn duration(value: &str) -> Option<f32> {
    let parts: Option<Vec<u16>> = value.split(':').map(|part| part.trim().parse().ok()).collect();
    let [hours, minutes, seconds] = match parts?[..] {
        [minutes] => [0, minutes, 0],
        [hours, minutes] => [hours, minutes, 0],
        [hours, minutes, seconds] => [hours, minutes, seconds],
        _ => return None,
    }
    .map(f32::from);
    Some(3600.0 * hours + 60.0 * minutes + seconds).filter(|&total| total > 0.0)
}
