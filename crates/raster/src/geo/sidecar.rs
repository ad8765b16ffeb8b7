//! The small files beside a raster: a world file for its place, a `.prj` for its system.

use std::path::Path;

use tercet_io::{Input, message, read_to_string, split_words};

use super::Transform;

/// A GeoTIFF key, where the text of a `.prj` is kept, counts its length in 16 bits.
const LONGEST: usize = 60_000;

/// The place that a world file gives, such as `map.pgw` for `map.png`.
pub(super) fn world_file(input: &Input) -> Option<Transform> {
    let extension = input.extension();
    let (first, last) = (extension.chars().next()?, extension.chars().next_back()?);
    let names = [format!("{first}{last}w"), format!("{extension}w"), "wld".to_owned()];
    let text = names.iter().find_map(|extension| read_beside(input, extension))?;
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
pub(super) fn projection(input: &Input) -> Option<String> {
    read_beside(input, "prj")
}

fn read_beside(input: &Input, extension: &str) -> Option<String> {
    let own = input.is_at(Path::new(input.name())).then(|| input.unpacked_path())?;
    let paths = [extension.to_owned(), extension.to_uppercase()].map(|end| own.with_extension(end));
    let path = paths.iter().find(|path| path.is_file())?;
    let text = Input::open(path).and_then(|beside| read_to_string(&beside, LONGEST));
    text.inspect_err(|error| input.note(message!("ignored a file beside it: {}", error.message())))
        .ok()
}
