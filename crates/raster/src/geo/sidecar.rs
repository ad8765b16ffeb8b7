//! The small files beside a raster: a world file for its place, a `.prj` for its system.

use tercet_io::split_words;

use super::Transform;
use crate::beside::Beside;

/// A GeoTIFF key, where the text of a `.prj` is kept, counts its length in 16 bits.
pub(super) const LONGEST: usize = 60_000;

/// The place that a world file gives, such as `map.pgw` for `map.png`.
pub(super) fn world_file(beside: &mut Beside<'_>) -> Option<Transform> {
    let input = beside.input;
    let extension = input.extension();
    let (first, last) = (extension.chars().next()?, extension.chars().next_back()?);
    let names = [format!("{first}{last}w"), format!("{extension}w"), "wld".to_owned()];
    let path = names.iter().find_map(|extension| beside.in_place_of_extension(extension))?;
    let text = beside.text(&path, LONGEST)?;
    let numbers = split_words(&text).map(|word| word.replace(',', ".").parse().ok());
    let transform = match numbers.collect::<Option<Vec<f64>>>().as_deref() {
        Some(&[across_x, across_y, down_x, down_y, centre_x, centre_y]) => {
            Transform::new([centre_x, centre_y], [across_x, across_y], [down_x, down_y])
        }
        _ => None,
    };
    if transform.is_none() {
        input.note("ignored its world file, which does not hold the six numbers of a place");
    }
    Some(transform?.shifted(-0.5, -0.5))
}

/// The text of the `.prj` file.
pub(super) fn projection(beside: &mut Beside<'_>) -> Option<String> {
    beside.text(&beside.in_place_of_extension("prj")?, LONGEST)
}
