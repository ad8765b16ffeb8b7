use std::io::Cursor;

use tercet_io::Input;
use tercet_raster::write::{Image, ImageFormat};
use tercet_raster::{Request, SampleRow};

use super::{floats, open, read_in_bands};

pub fn write(format: ImageFormat, image: Image, labels: &[u64], threads: usize) -> Vec<u8> {
    let mut out = Cursor::new(Vec::new());
    let mut writer = format.start(&mut out, image, threads).unwrap();
    labels
        .chunks(7 * image.width as usize)
        .for_each(|rows| writer.write(SampleRow::unmasked(rows)).unwrap());
    writer.finish().unwrap();
    out.into_inner()
}

#[test]
fn labels_read_back_and_do_not_depend_on_the_threads() {
    use ImageFormat::{Npy, Png, Tiff};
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
        let image = format.for_labels([width, height], depth, count, None).unwrap();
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
    let refusal = |format: ImageFormat, size, depth, count| {
        format.for_labels(size, depth, count, None).unwrap_err()
    };
    assert!(ImageFormat::Png.for_labels([9, 9], None, 65_535, None).is_ok());
    assert!(refusal(ImageFormat::Png, [9, 9], None, 65_536).contains("65,535"));
    assert!(refusal(ImageFormat::Png, [9, 9], Some(1), 1).contains("volume"));
    assert!(refusal(ImageFormat::Tiff, [9, 0], None, 1).contains("each side"));
}
