use std::io::Cursor;

use tercet_io::Input;
use tercet_raster::Request;
use tercet_raster::labels::{LabelFormat, LabelImage};

use super::{floats, open, read_in_bands};

pub fn write(format: LabelFormat, image: LabelImage, labels: &[u64], threads: usize) -> Vec<u8> {
    let mut out = Cursor::new(Vec::new());
    let mut writer = format.start(&mut out, image, threads).unwrap();
    labels.chunks(7 * image.width as usize).for_each(|rows| writer.write(rows.into()).unwrap());
    writer.finish().unwrap();
    out.into_inner()
}

#[test]
fn labels_read_back_and_do_not_depend_on_the_threads() {
    use LabelFormat::{Npy, Png, Tiff};
    let mut random = fastrand::Rng::with_seed(5);
    for (format, [width, height], depth, count) in [
        (Npy, [5, 3], Some(2), 9),
        (Npy, [5, 3], None, 1 << 40),
        (Png, [1, 1], None, 1),
        (Png, [700, 600], None, 65_535),
        (Tiff, [1, 1], None, 1),
        (Tiff, [300, 250], Some(3), 65_536),
        (Tiff, [1100, 500], None, 1 << 40),
    ] {
        let image = LabelImage { width, height, depth, count, georeference: None };
        let cells = width * height * depth.unwrap_or(1);
        let labels: Vec<u64> =
            (0..cells).map(|at| if at % 5 == 0 { random.u64(..=count) } else { count }).collect();
        let bytes = write(format, image, &labels, 1);
        assert!(bytes == write(format, image, &labels, 3));
        let request = Request { stack: format == Tiff && depth.is_some(), ..Request::default() };
        let raster = open(&Input::from_bytes("in", bytes), &request).unwrap();
        assert_eq!(
            (raster.shape.width, raster.shape.height, raster.shape.depth),
            (width, Some(height), depth)
        );
        assert!(read_in_bands(&raster, 1000).unwrap() == floats(&labels), "{format:?} {width}");
    }
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    let image = LabelImage { width: 9, height: 9, depth: None, count: 65_535, georeference: None };
    let refusal = |format: LabelFormat, image| format.check(&image).unwrap_err();
    assert_eq!(LabelFormat::Png.check(&image), Ok(()));
    assert!(refusal(LabelFormat::Png, LabelImage { count: 65_536, ..image }).contains("65,535"));
    assert!(refusal(LabelFormat::Png, LabelImage { depth: Some(1), ..image }).contains("volume"));
    assert!(refusal(LabelFormat::Tiff, LabelImage { height: 0, ..image }).contains("each side"));
}
