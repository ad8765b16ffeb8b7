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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_that_rounds_up_takes_the_next_unit() {
        let spans = [0.0, 59.4, 59.6, 3569.0, 3571.0, 3900.0].map(span);
        assert_eq!(spans, ["0 s", "59 s", "1 min", "59 min", "1 h", "1 h 5 min"]);
        let lengths = [8.2, 347.0, 994.0, 996.0, 1249.0, 123_456.0].map(length);
        assert_eq!(lengths, ["8 m", "350 m", "990 m", "1 km", "1.2 km", "123 km"]);
    }
}
