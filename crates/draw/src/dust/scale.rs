//! From amounts to shades, and from shades to colours.

use tercet_dust::Room;

use crate::Rgb;

/// The number of shades. Shade 0 is kept for cells with no dust at all.
pub(super) const SHADES: u8 = 96;

/// Which shade an amount gets.
#[derive(Clone, Copy)]
pub struct Scale {
    largest: f64,
    logarithmic: bool,
}

impl Scale {
    /// For one picture of `room`: even steps up to its largest amount.
    pub(super) fn of_one(room: &Room) -> Self {
        Self { largest: room.largest().max(1).into(), logarithmic: false }
    }

    /// For all frames of a run from `room`: logarithmic, so that the last traces still show.
    pub fn of_run(room: &Room) -> Self {
        Self { logarithmic: true, ..Self::of_one(room) }
    }

    pub(super) fn shade(self, amount: f64) -> u8 {
        (self.position(amount) * f64::from(SHADES - 1)).ceil() as u8
    }

    /// Where an amount lies on the scale, from 0 to 1.
    pub(super) fn position(self, amount: f64) -> f64 {
        // Below the knee a logarithmic scale is nearly linear, which leaves shades for the bulk.
        let knee = (self.largest / 20.0).min(50.0);
        let position = match self.logarithmic {
            true => (amount / knee).ln_1p() / (self.largest / knee).ln_1p(),
            false => amount / self.largest,
        };
        position.min(1.0)
    }

    /// Round amounts to label the scale with, from 0 to the largest, never close together.
    pub(super) fn ticks(self) -> Vec<u64> {
        const LEAST_GAP: f64 = 0.14;
        let largest = self.largest as u64;
        let powers = (0..10).map(|exponent| 10_u64.pow(exponent));
        let round: Vec<u64> = if self.logarithmic {
            powers.flat_map(|power| [power, 3 * power]).collect()
        } else {
            let mut steps = powers.flat_map(|power| [power, 2 * power, 5 * power]);
            let step = steps.find(|step| 5 * step >= largest).unwrap_or(largest);
            (1..5).map(|count| count * step).collect()
        };
        let (mut ticks, mut last) = (vec![0], 0.0);
        for tick in round {
            let position = self.position(tick as f64);
            if position - last >= LEAST_GAP && 1.0 - position >= LEAST_GAP {
                ticks.push(tick);
                last = position;
            }
        }
        ticks.push(largest);
        ticks
    }
}

/// Black for clean air, then ever lighter from indigo through red to pale yellow.
pub(super) fn colour(shade: u8) -> Rgb {
    const STOPS: [Rgb; 5] =
        [[38, 26, 92], [122, 36, 128], [208, 66, 84], [248, 150, 48], [253, 244, 170]];
    let Some(step) = shade.checked_sub(1) else { return [10, 10, 18] };
    let along = f64::from(step) / f64::from(SHADES - 2) * (STOPS.len() - 1) as f64;
    let stop = (along as usize).min(STOPS.len() - 2);
    std::array::from_fn(|channel| {
        let (from, to) = (f64::from(STOPS[stop][channel]), f64::from(STOPS[stop + 1][channel]));
        (from + (to - from) * (along - stop as f64)).round() as u8
    })
}

/// Whether dark text reads better on this shade than light text.
pub(super) fn is_light(shade: u8) -> bool {
    shade > SHADES / 8 * 5
}

pub(super) const WIND_COLOUR: Rgb = [0, 170, 255];
pub(super) const PURIFIER_COLOUR: Rgb = [40, 200, 120];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_clean_air_gets_the_first_shade_and_ticks_are_round() {
        let linear = Scale { largest: 730.0, logarithmic: false };
        let logarithmic = Scale { largest: 4e9, logarithmic: true };
        for scale in [linear, logarithmic] {
            assert_eq!([0.0, 0.001, 5e9].map(|amount| scale.shade(amount)), [0, 1, SHADES - 1]);
        }
        assert_eq!(linear.ticks(), [0, 200, 400, 600, 730]);
        assert_eq!(logarithmic.ticks(), [0, 1000, 30_000, 1_000_000, 30_000_000, 4_000_000_000]);
    }
}
