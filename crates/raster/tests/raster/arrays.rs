//! `.npy` and `.npz`.

use std::io::{Cursor, Write};

use tercet_io::Input;
use tercet_raster::Request;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{assert_refused, floats, open, read, samples_of};
use crate::npy_writer::file;

pub fn npz(method: CompressionMethod, arrays: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in arrays {
        zip.start_file(
            format!("{name}.npy"),
            SimpleFileOptions::default().compression_method(method),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn grids_and_volumes_in_either_order_alone_or_in_an_archive() {
    let data: Vec<u8> = (0..8).flat_map(u16::to_be_bytes).collect();
    for (shape, fortran, expected) in [
        (&[4, 2][..], false, [0, 1, 2, 3, 4, 5, 6, 7]),
        (&[4, 2], true, [0, 4, 1, 5, 2, 6, 3, 7]),
        (&[2, 2, 2], false, [0, 1, 2, 3, 4, 5, 6, 7]),
        (&[2, 2, 2], true, [0, 4, 2, 6, 1, 5, 3, 7]),
    ] {
        let array = file(1, "'>u2'", fortran, shape, &data);
        let zipped = |method| npz(method, &[("mask", &array)]);
        for bytes in
            [zipped(CompressionMethod::STORE), zipped(CompressionMethod::DEFLATE), array.clone()]
        {
            assert_eq!(read(bytes), Ok(floats(&expected)));
        }
    }
    assert_refused(read(file(1, "'>u2'", false, &[8], &data)), "has 1 dimension");
}

#[test]
fn one_of_several_arrays_is_chosen() {
    let array = |shape: &[usize], value| file(1, "'|u1'", false, shape, &[value]);
    let (axis, low, high) = (array(&[1], 0), array(&[1, 1], 1), array(&[1, 1], 2));
    let method = CompressionMethod::DEFLATE;
    assert_eq!(read(npz(method, &[("lat", &axis), ("low", &low)])).unwrap(), [1.0]);
    let both = Input::from_bytes("in", npz(method, &[("low", &low), ("high", &high)]));
    let named = |name: Option<&str>| {
        samples_of(&open(&both, &Request { array: name.map(String::from), ..Request::default() })?)
    };
    assert_eq!(named(Some("high")).unwrap(), [2.0]);
    assert_refused(named(None), "one of \"low\", \"high\"");
    assert_refused(named(Some("other")), "no array \"other\"");
}

#[test]
fn a_wrong_checksum_is_noticed() {
    let (deflate, store) = (CompressionMethod::DEFLATE, CompressionMethod::STORE);
    for (method, fortran) in [(deflate, false), (deflate, true), (store, false)] {
        let mut bytes = npz(method, &[("a", &file(1, "'|u1'", fortran, &[2, 2], &[1; 4]))]);
        let entry = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
        bytes[entry + 16] ^= 1;
        assert_refused(read(bytes), "checksum");
    }
}
