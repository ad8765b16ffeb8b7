//! What is no data: by a value, by a mask, and by the files beside a raster.

use std::fs;

use tempfile::TempDir;
use tercet_io::samples::Scalar;
use tercet_io::{Input, Part};
use tercet_raster::Request;

use super::tiff_writer::{Directory, Form};
use super::{assert_refused, open, read, samples_of, values_of};

const MASK_FLAGS: &str =
    r#"<GDALMetadata><Item name="INTERNAL_MASK_FLAGS_1">2</Item></GDALMetadata>"#;

/// The first of these files, with the others beside it.
fn among(files: &[(&str, &[u8])]) -> (TempDir, Input) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let input = Input::open(&folder.path().join(files[0].0)).unwrap();
    (folder, input)
}

fn auxiliary(nodata: &[u8]) -> Vec<u8> {
    let band = |(value, band)| {
        format!(
            r#"<PAMRasterBand band="{band}"><NoDataValue>{value}</NoDataValue></PAMRasterBand>"#
        )
    };
    let bands: String = nodata.iter().zip(1..).map(band).collect();
    format!("<PAMDataset><GeoTransform>100,2,0,0,0,-2</GeoTransform>{bands}</PAMDataset>").into()
}

#[test]
fn each_format_has_the_precedence_that_gdal_gives_it() {
    let tiff = Directory::grey(2, 1, &[1, 2]).with_text(42113, "1").file();
    let esri = b"ncols 2 nrows 1 xllcorner 50 yllcorner 0 cellsize 2 1 2";
    for (raster, values, x) in [
        (&tiff[..], "1 -", 101.0),
        (b"P5 2 1 9 \x01\x02", "1 -", 7.0),
        (esri, "1 2", 51.0),
        (b"x y z\n30 0 1\n32 0 2", "1 -", 30.0),
    ] {
        let (_folder, input) = among(&[
            ("a.b", raster),
            ("a.b.aux.xml", &auxiliary(&[2])),
            ("a.wld", b"2 0 0 -2 7 0"),
        ]);
        assert_eq!(values_of(&input, &Request::default()), values);
        let place = open(&input, &Request::default()).unwrap().georeference.unwrap();
        assert_eq!(place.transform().unwrap().centre(0.0, 0.0)[0], x);
    }
}

#[test]
fn bands_may_differ_in_their_nodata() {
    let (_folder, input) =
        among(&[("a.ppm", b"P3 1 1 9 1 2 3"), ("a.ppm.aux.xml", &auxiliary(&[4, 5, 6]))]);
    let nodata = |band| open(&input, &Request { band, ..Request::default() }).unwrap().nodata;
    assert_eq!(nodata(Some(1)), Some(Scalar::Int(5)));
    assert!(input.notes(Part::plain).is_empty());
    assert_eq!(nodata(None), None);
    assert!(input.notes(Part::plain)[0].contains("differ from band to band"));
}

#[test]
fn a_side_file_that_is_of_no_use_gets_a_note() {
    let mask = |width| Directory::grey(width, 1, &[0, 0]);
    for (name, bytes, words) in [
        ("a.pgm.aux.xml", b"<PAMDataset><SRS>".to_vec(), "cut short"),
        ("a.pgm.aux.xml", b"<a>".repeat(99), "nested past the limit"),
        (
            "a.pgm.aux.xml",
            b"<a><GeoTransform>1,2</GeoTransform></a>".to_vec(),
            "\"1,2\" is no valid",
        ),
        ("a.pgm.msk", mask(2).file(), "lacks the flags"),
        ("a.pgm.msk", mask(1).with_text(42112, MASK_FLAGS).file(), "size"),
    ] {
        let (_folder, input) = among(&[("a.pgm", b"P2 2 1 9 1 2"), (name, &bytes)]);
        assert_eq!(values_of(&input, &Request::default()), "1 2");
        let note = &input.notes(Part::plain)[0];
        assert!(note.contains(name) && note.contains(words), "{note}");
    }
}

#[test]
fn a_mask_fits_an_image_of_any_layout() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut cases = 0;
    for _ in 0..100 {
        let (image, samples) = Form::random(&mut random).example(&mut random);
        let shape = open(&Input::from_bytes("a", &image[..]), &Request::default()).unwrap().shape;
        let valid: Vec<u8> = (0..samples.len() / shape.bands).map(|_| random.u8(..2)).collect();
        let mask = Directory::grey(shape.width, shape.height.unwrap(), &valid);
        let mask = mask.with_text(42112, MASK_FLAGS).file();
        let (_folder, input) = among(&[("a.tif", &image), ("a.tif.msk", &mask)]);
        let mut expected = Vec::new();
        for (cell, &valid) in samples.chunks(shape.bands).zip(&valid) {
            expected.extend(cell.iter().chain([&f64::from(valid)]));
        }
        let found = samples_of(&open(&input, &Request::default()).unwrap()).unwrap();
        assert!(format!("{found:?}") == format!("{:?}", expected as Vec<f64>), "{shape:?}");
        cases += 1;
    }
    assert_eq!(cases, 100);
}

/// The right values are those of GDAL's mask.
#[test]
fn a_float_near_nodata_is_nodata() {
    for (nodata, cells, values) in [
        ("-9999", "-9999.001 -9999.01", "- -9999.01"),
        ("0.1", "0.10000000149 1", "- 1"),
        ("-3.40282e+38", "-3.4028234663852886e38 -3.4028e38", "- -"),
        ("-1e300", "-1.0000001e300 1", "- 1"),
        ("-99999999", "-99999998 1", "-99999998 1"),
        ("-99999999", "-99999998 1.0", "- 1"),
    ] {
        let text = format!("ncols 2\nnrows 1\ncellsize 0.5\nNODATA_value {nodata}\n{cells}");
        assert_eq!(values_of(&Input::from_bytes("in", text), &Request::default()), values);
    }
    let bytes = [-9999.001_f64, -9999.01].map(f64::to_le_bytes).concat();
    let tiff = Directory::grey(2, 1, &bytes).with(258, &[64]).with(339, &[3]);
    let input = Input::from_bytes("in", tiff.with_text(42113, "-9999").file());
    assert_eq!(values_of(&input, &Request::default()), "- -9999.01");
    let other = Request { nodata: Some(Scalar::Float(-9999.011)), ..Request::default() };
    assert_eq!(values_of(&input, &other), "-9999.001 -9999.01");
}

#[test]
fn a_bad_value_in_an_esri_header_blames_its_line() {
    for (header, words) in [
        (
            "ncols 2.9999999\nnrows 1\ncellsize 1",
            "line 1: ncols must be a whole number of 1 or more, not \"2.9999999\"",
        ),
        ("ncols two\nnrows 1\ncellsize 1", "line 1: ncols must"),
        ("ncols 2\nnrows -1\ncellsize 1", "line 2: nrows must"),
        ("ncols 2\nnrows 1\ncellsize 30m", "line 3: cellsize must be a number, not \"30m\""),
    ] {
        assert_refused(read(format!("{header}\n1 0\n")), words);
    }
}
