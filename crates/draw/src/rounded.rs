//! Times and lengths, as precise as a driver needs them.

/// `40 s`, `12 min` or `1 h 5 min`.
pub(crate) fn span(seconds: f64) -> String {
    let minutes = (seconds / 60.0).round() as u64;
    match (minutes / 60, minutes % 60) {
        _ if seconds < 59.5 => format!("{seconds:.0} s"),
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

/// `8 m`, `350 m`, `1.2 km` or `120 km`.
pub(crate) fn length(metres: f64) -> String {
    match metres {
        ..100.0 => format!("{metres:.0} m"),
        ..995.0 => format!("{} m", (metres / 10.0).round() * 10.0),
        ..100_000.0 => format!("{} km", (metres / 100.0).round() / 10.0),
        _ => format!("{:.0} km", metres / 1000.0),
    }
}
