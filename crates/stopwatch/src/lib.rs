//! Timing for `cargo bench`. Machines are noisy, so rivals take turns and only ratios count.
//!
//! Internal to tercet.

use std::hint::black_box;
use std::time::Instant;

/// The seconds that one call of `work` takes.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let output = black_box(work());
    let elapsed = start.elapsed();
    drop(output);
    elapsed.as_secs_f64()
}

/// Runs the rivals in turn, `rounds` times, and returns the median of what each reported.
pub fn race<const N: usize>(rounds: usize, mut rivals: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut laps: [Vec<f64>; N] = std::array::from_fn(|_| Vec::new());
    for _ in 0..rounds {
        for (rival, laps) in rivals.iter_mut().zip(&mut laps) {
            laps.push(rival());
        }
    }
    laps.map(|mut laps| {
        laps.sort_by(f64::total_cmp);
        laps[laps.len() / 2]
    })
}

/// Prints one line: both times, how many times as fast tercet is, and the ratio it aims for.
pub fn print_ratio(job: &str, tercet_seconds: f64, rival: &str, rival_seconds: f64, target: f64) {
    println!(
        "{job}: {:.3} ms, {rival} {:.3} ms: {:.2} times as fast (target {target})",
        tercet_seconds * 1e3,
        rival_seconds * 1e3,
        rival_seconds / tercet_seconds,
    );
}

/// The most memory that this process has held so far, in bytes, where the system tells.
pub fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_race_gives_each_rival_its_median() {
        let mut noisy = [9.0, 1.0, 2.0].into_iter();
        assert_eq!(race(3, [&mut || noisy.next().unwrap(), &mut || 5.0]), [2.0, 5.0]);
    }
}
