//! The instruction sets of this machine.
//!
//! A fast path takes its [`Level`] as an argument. Its public caller passes [`best`], and its
//! property test passes each of [`available`].

use std::sync::OnceLock;

pub use fearless_simd::Level;

/// The widest instruction set that this machine has, detected once.
pub fn best() -> Level {
    static BEST: OnceLock<Level> = OnceLock::new();
    *BEST.get_or_init(Level::new)
}

/// Every instruction set that this machine has, widest first.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub fn available() -> Vec<Level> {
    let best = best();
    let levels = [
        best.as_avx512().map(Level::Avx512),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        Some(Level::baseline()),
    ];
    levels.into_iter().flatten().collect()
}

/// Every instruction set that this machine has, widest first.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
pub fn available() -> Vec<Level> {
    vec![best()]
}

#[cfg(test)]
mod tests {
    use std::mem::discriminant;

    use super::*;

    #[test]
    fn the_list_runs_from_the_best_to_the_baseline() {
        let levels = available();
        assert_eq!(discriminant(&levels[0]), discriminant(&best()));
        assert_eq!(discriminant(&levels[levels.len() - 1]), discriminant(&Level::baseline()));
    }
}
