//! The guesses at the structure of a failing input. The text must survive being taken apart.
#![no_main]

#[path = "../../crates/check/src/shrink/dimension.rs"]
mod dimension;
#[path = "../../crates/check/src/shrink/guesses.rs"]
mod guesses;
#[path = "../../crates/check/src/shrink/records.rs"]
mod records;
#[path = "../../crates/check/src/shrink/text.rs"]
mod text;
#[path = "../../crates/check/src/shrink/values.rs"]
mod values;
#[path = "../../crates/check/src/shrink/variation.rs"]
mod variation;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = String::from_utf8_lossy(bytes);
    let text = text::Text::new(&input);
    assert_eq!(text.to_string(), input);
    let mut rng = fastrand::Rng::with_seed(bytes.len() as u64);
    variation::varied(&input, "7 x", &mut rng);
    for change in rng.choose_multiple(values::lowered(&text), 20) {
        assert!(text.changed(&change).chars().count() <= input.chars().count());
    }
    for guess in [guesses::likely, guesses::any, guesses::uncounted] {
        let dimensions = guess(&text, rng.usize(..4)).unwrap_or_default();
        for dimension in rng.choose_multiple(dimensions, 20).iter().filter(|it| it.size < 10_000) {
            let cuts = [dimension::first_cuts(dimension.size), dimension::cuts(dimension.size)];
            let cut = rng.choice(cuts.concat()).unwrap();
            let kept: Vec<usize> = (0..dimension.size).filter(|item| !cut.contains(item)).collect();
            dimension.keeping(&text, &kept);
        }
    }
    for frame in records::Frame::all(&text) {
        let start = frame.body(&text).start;
        for end in frame.ends(&text, start) {
            let first = std::iter::once(start..end).collect::<Vec<_>>();
            frame.around(&text, &frame.extrapolate(&text, &first).unwrap_or(first));
        }
    }
});
