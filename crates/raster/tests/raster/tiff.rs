use tercet_io::samples::{Samples, Scalar};
use tercet_io::{Input, Part};
use tercet_raster::{Access, Cells, Request};

use super::images::jpeg;
use super::tiff_writer::{Directory, Form, file};
use super::{assert_refused, open, pack, read, samples_of, zlib};

fn read_with(bytes: &[u8], request: Request) -> tercet_io::Result<(Vec<f64>, Vec<String>)> {
    let input = Input::from_bytes("in", bytes);
    Ok((samples_of(&open(&input, &request)?)?, input.notes(Part::plain)))
}

#[test]
fn every_layout_type_and_codec_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cases = 0;
    for _ in 0..400 {
        let form = Form::random(&mut random);
        let (bytes, values) = form.example(&mut random);
        let found = read(bytes).unwrap_or_else(|error| panic!("{form:?}: {error}"));
        assert!(format!("{found:?}") == format!("{values:?}"), "{form:?}");
        cases += 1;
    }
    assert_eq!(cases, 400);
}

#[test]
fn overviews_and_masks_are_no_pages() {
    let page = |value| Directory::grey(2, 1, &[value, value]);
    let overview = Directory::grey(1, 1, &[9]).with(254, &[1]);
    let bytes = file(&[page(1), overview.clone(), page(2)], false, false);
    let (first, notes) = read_with(&bytes, Request::default()).unwrap();
    assert!(first == [1.0, 1.0] && notes[0].contains("first of 2 pages"), "{notes:?}");
    let at = |page| Request { page: Some(page), ..Request::default() };
    assert_eq!(read_with(&bytes, at(2)).unwrap(), (vec![2.0, 2.0], vec![]));
    assert_refused(read_with(&bytes, at(3)), "no page 3: the input has 2 pages");
    let stack = || Request { stack: true, ..Request::default() };
    assert_eq!(read_with(&bytes, stack()).unwrap().0, [1.0, 1.0, 2.0, 2.0]);
    let uneven = file(&[page(1), Directory::grey(1, 1, &[1])], false, false);
    assert_refused(read_with(&uneven, stack()), "page 2 differs");

    let mask = Directory::grey(2, 1, &[0b0100_0000]).with(258, &[1]).with(254, &[4]);
    let masked = file(&[page(7), mask, overview], false, false);
    assert_eq!(read_with(&masked, Request::default()).unwrap(), (vec![7.0, 0.0, 7.0, 1.0], vec![]));
}

#[test]
fn absent_chunks_hold_nodata() {
    let mut sparse =
        Directory::grey(1, 2, &[5, 0]).with(258, &[16]).with(339, &[2]).with(278, &[1]);
    sparse.chunks.push(Vec::new());
    assert_eq!(read(sparse.clone().file()).unwrap(), [5.0, 0.0]);
    let bytes = sparse.with_text(42113, "-9999").file();
    assert_eq!(read(&bytes[..]).unwrap(), [5.0, -9999.0]);
    let other = Request { nodata: Some(Scalar::Int(-1)), ..Request::default() };
    assert_eq!(read_with(&bytes, other).unwrap().0, [5.0, -1.0]);
}

#[test]
fn only_the_wanted_plane_is_decoded() {
    let mut planar = Directory::grey(1, 1, b"junk").with(259, &[8]).with(277, &[3]).with(284, &[2]);
    planar.chunks.extend([zlib(&[5]), zlib(&[9])]);
    let bytes = planar.with(338, &[0, 2]).file();
    let second = Request { band: Some(1), ..Request::default() };
    assert_eq!(read_with(&bytes, second).unwrap().0[1..], [5.0, 9.0]);
    assert_refused(read(bytes), "damaged");
}

#[test]
fn one_huge_strip_is_streamed() {
    let (width, height) = (5000, 3400);
    let cells: Vec<u8> = (0..height).flat_map(|y| vec![y as u8; width]).collect();
    let bytes = Directory::grey(width as u64, height, &zlib(&cells)).with(259, &[8]).file();
    let raster = open(&Input::from_bytes("in", bytes), &Request::default()).unwrap();
    assert_eq!(raster.access, Access::InOrder);
    let mut seen = 0;
    for rows in [0..7, 0..1001, 1001..1002, 1002..height] {
        let read = raster.read(rows, &mut |block| {
            let Cells::Samples(Samples::U8(found)) = block.cells else { panic!("not bytes") };
            assert!(found.len() < 1 << 20 && cells[block.y as usize * width..].starts_with(found));
            seen += found.len() / width;
        });
        read.unwrap();
    }
    assert_eq!(seen as u64, 7 + height);
}

#[test]
fn fax_codes_become_bits() {
    // Two rows of 2 white, 3 black and 4 white cells.
    let (runs, end_of_line) = ("0111 10 1011", "000000000001");
    for (compression, options, code) in [
        (2, 0, format!("{runs} 000000 {runs}")),
        (3, 0, format!("{end_of_line} {runs} {end_of_line} {runs}")),
        (3, 1, format!("{end_of_line} 1 {runs} {end_of_line} 0 111")),
        (4, 0, "001 0111 10 1 111".to_owned()),
    ] {
        let bits: Vec<u64> = code.bytes().filter(|&bit| bit != b' ').map(u64::from).collect();
        let fax = Directory::grey(9, 2, &pack(&bits, 1)).with(258, &[1]).with(292, &[options]);
        let row = [0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0];
        assert_eq!(
            read(fax.clone().with(259, &[compression]).file()).unwrap(),
            [row, row].concat()
        );
        assert!(read(fax.with(259, &[compression]).with(257, &[20]).file()).is_err());
    }
}

#[test]
fn a_strip_may_be_a_jpeg() {
    let strip = Directory::grey(16, 8, &jpeg(2, &[10, 200])).with(259, &[7]);
    assert_eq!(read(strip.clone().file()).unwrap(), [[10.0; 8], [200.0; 8]].concat().repeat(8));
    assert_refused(read(strip.with(256, &[24]).file()), "wrong size");
}

#[test]
fn other_forms_and_lies_are_refused_by_name() {
    let plain = || Directory::grey(2, 2, &[1; 4]);
    let mut wrong_sum = zlib(&[1; 4]);
    *wrong_sum.last_mut().unwrap() ^= 1;
    let huge = u64::from(u32::MAX);
    for (directory, words) in [
        (plain().with(259, &[34887]), "LERC"),
        (plain().with(259, &[6]), "old-style JPEG"),
        (plain().with(339, &[6]), "complex"),
        (plain().with(258, &[24]), "24 bits"),
        (plain().with(258, &[8, 16]), "different types"),
        (plain().with(262, &[6]), "subsampled"),
        (plain().with(257, &[3]), "cut short"),
        (plain().with(278, &[1]), "too few"),
        (plain().with(256, &[0]), "no valid width"),
        (Directory::grey(huge, huge, &[]), "past the limit"),
        (Directory::grey(1, huge, &[]).with(259, &[8]), "past the limit"),
        (Directory::grey(huge, 1, &[]), "a row is past the limit"),
        (plain().with(322, &[huge]).with(323, &[huge]), "past the limit"),
        (Directory::grey(2, 2, &wrong_sum).with(259, &[8]), "damaged"),
    ] {
        assert_refused(read(directory.file()), words);
    }
    let mut circle = plain().file();
    let end = circle.len() - 4;
    circle.copy_within(4..8, end);
    assert_refused(read_with(&circle, Request { stack: true, ..Request::default() }), "circle");
}
