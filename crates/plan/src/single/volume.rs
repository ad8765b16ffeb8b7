//! The volume algorithm (Barahona and Anbil 2000), which raises a Lagrangian bound.
//!
//! It steps from the best multipliers so far, along a running mean of the subgradients.

/// No multiplier is further from zero.
const MAX_MULTIPLIER: f64 = (1_u64 << 35) as f64;
/// Trials that fail in a row before the pace slows.
const PATIENCE: u32 = 15;
const LEAST_PACE: f64 = 3e-4;

#[derive(Clone, Copy)]
pub(super) struct Multiplier {
    pub trial: f64,
    /// Where the bound was highest.
    pub best: f64,
    /// Where to fall back to, if that bound turns out to be false.
    pub sound: f64,
    least: f64,
    /// How far the recent solutions fall short of the constraint, on average.
    lack: f64,
}

impl Multiplier {
    pub(super) fn of_equation(value: f64) -> Self {
        Self { trial: value, best: value, sound: value, least: -MAX_MULTIPLIER, lack: 0.0 }
    }

    pub(super) fn of_inequality(lack: f64) -> Self {
        Self { least: 0.0, lack, ..Self::of_equation(0.0) }
    }

    /// Whether it is at its least value, and would stay there.
    pub(super) fn is_idle(&self) -> bool {
        self.best == self.least && self.lack <= 0.0
    }
}

pub(super) struct Volume {
    pub multipliers: Vec<Multiplier>,
    /// The bound of the best multipliers.
    pub level: i64,
    pub trials: u32,
    /// The share of the room above the level that a step aims to gain.
    pace: f64,
    failures: u32,
}

impl Volume {
    pub(super) fn new(multipliers: Vec<Multiplier>) -> Self {
        Self { multipliers, level: 0, trials: 0, pace: 0.1, failures: 0 }
    }

    pub(super) fn has_converged(&self) -> bool {
        self.pace < LEAST_PACE
    }

    /// Sets the trial values, given a guess of how much higher the bound can get.
    pub(super) fn propose(&mut self, room: i64) {
        let moving = self.multipliers.iter().filter(|multiplier| !multiplier.is_idle());
        let norm: f64 = moving.map(|multiplier| multiplier.lack * multiplier.lack).sum();
        let length = self.pace * room as f64 / norm.max(1e-3);
        for Multiplier { trial, best, least, lack, .. } in &mut self.multipliers {
            *trial = (*best + length * *lack).clamp(*least, MAX_MULTIPLIER);
        }
    }

    /// Takes in the trial's bound, and how far its solution falls short of each constraint.
    /// Returns the share of that solution in the new mean.
    pub(super) fn learn(&mut self, bound: i64, lacks: &[f64]) -> f64 {
        let (mut old, mut mixed, mut new) = (0.0, 0.0, 0.0);
        for (multiplier, lack) in self.multipliers.iter().zip(lacks) {
            if multiplier.trial > multiplier.least {
                old += multiplier.lack * multiplier.lack;
                mixed += multiplier.lack * lack;
                new += lack * lack;
            }
        }
        self.trials += 1;
        let shortest = (old - mixed) / (old - 2.0 * mixed + new + 1e-9);
        let share = shortest.clamp(0.03, 0.15).max(1.0 / f64::from(self.trials));
        for (multiplier, lack) in self.multipliers.iter_mut().zip(lacks) {
            multiplier.lack += share * (lack - multiplier.lack);
        }

        if bound > self.level {
            self.multipliers.iter_mut().for_each(|multiplier| multiplier.best = multiplier.trial);
            (self.level, self.failures) = (bound, 0);
            if mixed >= 0.0 {
                self.pace = (1.1 * self.pace).min(2.0);
            }
        } else {
            self.failures += 1;
            if self.failures.is_multiple_of(PATIENCE) {
                self.pace *= 0.66;
            }
        }
        share
    }
}
