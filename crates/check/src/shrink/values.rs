//! Changes that keep the shape of an input: numbers go towards 0, and letters become alike.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::dimension::cuts;
use super::text::{Change, Place, Text};

/// Up to so many numbers or letters, each is changed alone.
const FEW: usize = 150;
const MOST_GROUPS: usize = 24;

/// The boldest first.
pub fn lowered(text: &Text) -> Vec<Change> {
    let total = text.lines.len();
    let numbers_among = |places: Vec<Place>| -> Arc<[Place]> {
        places
            .into_iter()
            .filter(|&place| text.number(place).is_some_and(|value| value != 0))
            .collect()
    };
    let all = numbers_among(text.places(0..total).collect());
    let below_the_header = numbers_among(text.places(1.min(total)..total).collect());
    let mut groups = vec![below_the_header.clone(), all.clone()];
    for block in text.blocks(1).into_iter().take(MOST_GROUPS) {
        groups.push(numbers_among(text.places(block.clone()).collect()));
        groups.extend(text.columns(block).into_iter().map(numbers_among));
    }
    groups.extend(
        (0..total.min(MOST_GROUPS))
            .map(|line| numbers_among(text.places(line..line + 1).collect())),
    );
    groups.retain(|group| group.len() > 1);

    let mut changes: Vec<Change> = Vec::new();
    for (index, group) in groups.iter().enumerate().take(MOST_GROUPS) {
        if !groups[..index].contains(group) {
            changes.extend(together(group));
        }
    }
    if below_the_header.len() > 8 {
        for cut in
            cuts(below_the_header.len()).into_iter().filter(|cut| cut.len() > 3).take(MOST_GROUPS)
        {
            let stretch: Arc<[Place]> = below_the_header[cut].into();
            changes.extend([mapped(&stretch, |_| 0), mapped(&stretch, i64::signum)]);
        }
    }
    // In a long input, the numbers of the header are the ones that matter.
    let singles = &all[..if all.len() > FEW { all.len().min(8) } else { all.len() }];
    let value = |place: &Place| text.number(*place).unwrap_or(0);
    for (index, place) in singles.iter().enumerate() {
        let equals: Arc<[Place]> =
            singles.iter().filter(|other| value(other) == value(place)).copied().collect();
        let is_first_of_several = equals.len() > 1 && equals[0] == singles[index];
        for places in is_first_of_several.then_some(equals).into_iter().chain([[*place].into()]) {
            changes
                .extend(below(value(place)).into_iter().map(|less| mapped(&places, move |_| less)));
        }
    }
    changes.extend(plainer_letters(text));
    changes
}

/// Changes that keep something of how the numbers at `places` relate.
fn together(places: &Arc<[Place]>) -> Vec<Change> {
    let by = |function: fn(&[i64], i64) -> i64| -> Change {
        let places = places.clone();
        Box::new(move |text| {
            let mut sorted: Vec<i64> =
                places.iter().filter_map(|&place| text.number(place)).collect();
            sorted.sort_unstable();
            sorted.dedup();
            lower(text, &places, |value| function(&sorted, value));
        })
    };
    vec![
        mapped(places, |_| 0),
        mapped(places, i64::signum),
        by(|sorted, value| 1 + sorted.partition_point(|&other| other < value) as i64),
        by(|sorted, value| value.saturating_sub(sorted[0]).saturating_add(1)),
        by(|sorted, value| value.saturating_sub(sorted[0])),
        mapped(places, i64::saturating_abs),
        mapped(places, |value| divided(value, 1000)),
        mapped(places, |value| divided(value, 10)),
        mapped(places, |value| divided(value, 2)),
        mapped(places, |value| value - value.signum()),
    ]
}

/// Never 0, which is often no valid value.
fn divided(value: i64, divisor: i64) -> i64 {
    if value / divisor == 0 { value.signum() } else { value / divisor }
}

fn mapped(places: &Arc<[Place]>, function: impl Fn(i64) -> i64 + Sync + 'static) -> Change {
    let places = places.clone();
    Box::new(move |text| lower(text, &places, &function))
}

/// A number changes only where that brings it nearer to 0, or drops its sign.
fn lower(text: &mut Text, places: &[Place], function: impl Fn(i64) -> i64) {
    let weight = |value: i64| (value.unsigned_abs(), value < 0);
    for &place in places {
        if let Some(value) = text.number(place)
            && weight(function(value)) < weight(value)
        {
            text.set(place, function(value));
        }
    }
}

/// Values to try in place of `value`: every small one, fewer digits, and then a binary search.
fn below(value: i64) -> Vec<i64> {
    let size = value.saturating_abs();
    let mut sizes: Vec<i64> = (0..size.min(10)).collect();
    let powers = (1..19).map(|zeros| 10_i64.pow(zeros)).take_while(|&power| power <= size);
    sizes.extend(powers.flat_map(|power| [power - 1, power, size % power, size / power]));
    sizes.sort_unstable();
    sizes.dedup();
    sizes.extend(
        (1..63)
            .map(|halvings| size >> halvings)
            .take_while(|&step| step > 0)
            .map(|step| size - step),
    );
    sizes.retain(|&less| less < size);
    if value > 0 {
        return sizes;
    }
    let positive = sizes.iter().copied().take(3).chain([size]);
    positive.chain(sizes.iter().map(|less| -less)).collect()
}

/// Letters become the commonest one, and the digits of a long word become 0.
fn plainer_letters(text: &Text) -> Vec<Change> {
    let is_text = |&place: &Place| text.number(place).is_none() || text.word(place).len() > 2;
    let words: Vec<Place> = text.places(0..text.lines.len()).filter(is_text).take(FEW).collect();
    let mut tally: BTreeMap<char, usize> = BTreeMap::new();
    for letter in words
        .iter()
        .flat_map(|&place| text.word(place).chars())
        .filter(|letter| !letter.is_ascii_digit())
    {
        *tally.entry(letter).or_default() += 1;
    }
    let commonest =
        tally.into_iter().rev().max_by_key(|&(_, count)| count).map(|(letter, _)| letter);
    let mut changes: Vec<Change> = Vec::new();
    for place in words {
        for (at, letter) in text.word(place).char_indices().take(FEW) {
            let plain = if letter.is_ascii_digit() { Some('0') } else { commonest };
            if let Some(plain) = plain.filter(|&plain| plain != letter && changes.len() < FEW) {
                let range = at..at + letter.len_utf8();
                changes.push(Box::new(move |text| {
                    text.lines[place.0].words[place.1]
                        .to_mut()
                        .replace_range(range.clone(), &plain.to_string());
                }));
            }
        }
    }
    changes
}
