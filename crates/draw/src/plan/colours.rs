//! A colour for each vehicle.

/// Dark enough for a white number. The first few also differ to those who confuse red and green.
const COLOURS: [&str; 12] = [
    "#2b6cb0", "#d9730d", "#0f8b6d", "#b83280", "#6b46c1", "#8a6d00", "#0e9aa7", "#7b341e",
    "#5b8c00", "#1a365d", "#e0529c", "#5a67d8",
];
pub(super) const UNSERVED: &str = "#dc2626";

/// After the chosen colours, hues a golden angle apart, so that no two routes share one.
pub(super) fn colour(route: usize) -> String {
    if let Some(&chosen) = COLOURS.get(route) {
        return chosen.into();
    }
    let (hue, lightness) = (route as f64 * 137.508, [75.0, 95.0, 115.0][route % 3]);
    let [red, green, blue] =
        [0.0, 120.0, 240.0].map(|turn| (lightness + 70.0 * (hue - turn).to_radians().cos()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
