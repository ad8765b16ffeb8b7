//! Arrays of floats against their plain twin.

use fastrand::Rng;
use tercet_io::samples::Samples;
use tercet_stops::{ArrayCosts, CostList, NO_ROAD};

/// Costs of one style: full floats, few decimals, ties of rounding, noise, outliers or any bits.
fn floats(rng: &mut Rng, count: usize) -> Vec<f64> {
    let (style, size) = (rng.u8(..7), 10_f64.powi(rng.i32(-12..12)));
    let decimal = |digits: u64, power: i32| format!("{digits}e{power}").parse::<f64>().unwrap();
    let power = rng.i32(-14..3);
    let cost = |_| match (style, rng.u8(..12)) {
        (_, 0) => rng.choice([0.0, -0.0, f64::NAN, f64::INFINITY]).unwrap(),
        (0, _) => decimal(rng.u64(..100_000), power),
        (1, 2..) => decimal(10 * rng.u64(..10_000_000_000) + 5, power),
        (2, 1) => rng.f64() * size * 1e-16,
        (3, 1..4) => (size * 1e13).min(1e15),
        (4, _) => f64::from_bits(rng.u64(..1e17_f64.to_bits())),
        (5, _) => decimal(1, power + rng.i32(..).rem_euclid(9)).next_down(),
        _ => rng.f64() * size,
    };
    (0..count).map(cost).collect()
}

#[test]
fn an_array_is_scaled_as_its_decimals_are() {
    let (mut rng, mut scaled) = (Rng::with_seed(1), 0);
    for case in 0..4000 {
        let stops = rng.usize(2..12);
        let mut wide = floats(&mut rng, stops * stops);
        let narrow: Vec<f32> = wide.iter().map(|&cost| cost as f32).collect();
        let (mut array, mut list) = (ArrayCosts::new(stops).unwrap(), CostList::default());
        if case % 2 == 0 {
            array.push_row(Samples::F64(&wide), |_| true).unwrap();
        } else {
            array.push_row(Samples::F32(&narrow), |_| true).unwrap();
            wide = narrow.iter().map(|cost| cost.to_string().parse().unwrap()).collect();
        }
        wide.iter().for_each(|&cost| list.push_f64(cost).unwrap());
        // Where nothing is rounded, the array may keep a last decimal that is always 0.
        let [fast, plain] = [array.finish(), list.finish(stops)].map(|finished| {
            let (costs, scale) = finished?;
            let roads =
                costs.into_iter().map(|cost| (cost != NO_ROAD).then(|| scale.to_text(cost)));
            Ok::<_, (usize, _)>(roads.collect::<Vec<_>>())
        });
        assert_eq!(fast, plain, "{wide:?}");
        scaled += usize::from(fast.is_ok());
    }
    assert!(scaled > 3500, "{scaled}");
}
