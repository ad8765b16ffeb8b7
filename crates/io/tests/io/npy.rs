use tercet_io::Input;
use tercet_io::npy::{Array, write_header};
use tercet_io::samples::{SampleType, Scalar};

use crate::npy_writer::file;

fn read(bytes: Vec<u8>) -> tercet_io::Result<Vec<Scalar>> {
    let mut all = Vec::new();
    Array::open(&Input::from_bytes("a.npy", bytes))?.for_each_row(|index, row| {
        assert_eq!(all.len(), index as usize * row.len());
        all.extend(row.scalars());
        Ok(())
    })?;
    Ok(all)
}

#[test]
fn every_type_and_order_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cases = 0;
    for code in ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"] {
        for (order, fortran) in [('<', false), ('>', false), ('<', true), ('>', true)] {
            let shape = [random.usize(1..9), random.usize(1..9), random.usize(1..9)];
            let values: Vec<i8> = (0..shape.iter().product())
                .map(|_| random.i8(if code.starts_with('u') { 0 } else { -128 }..))
                .collect();
            let data = (0..values.len()).flat_map(|at| {
                let [depth, height, width] = shape;
                let (z, y, x) = (at % depth, at / depth % height, at / depth / height);
                let value = values[if fortran { (z * height + y) * width + x } else { at }];
                let mut bytes = match code {
                    "f4" => f32::from(value).to_le_bytes().to_vec(),
                    "f8" => f64::from(value).to_le_bytes().to_vec(),
                    _ => i64::from(value).to_le_bytes()[..code[1..].parse().unwrap()].to_vec(),
                };
                if order == '>' {
                    bytes.reverse();
                }
                bytes
            });
            let (descr, data) = (format!("'{order}{code}'"), data.collect::<Vec<u8>>());
            let expected = values.iter().map(|&value| match code {
                "f4" | "f8" => Scalar::Float(value.into()),
                _ => Scalar::Int(value.into()),
            });
            let found = read(file(random.u8(1..4), &descr, fortran, &shape, &data)).unwrap();
            assert_eq!(found, expected.collect::<Vec<_>>(), "{descr} {fortran} {shape:?}");
            cases += 1;
        }
    }
    assert_eq!(cases, 40);
}

#[test]
fn a_few_rows_of_a_tall_fortran_array() {
    let data: Vec<u8> = (0..20_000_u16).flat_map(u16::to_le_bytes).collect();
    let input = Input::from_bytes("a.npy", file(1, "'<u2'", true, &[10_000, 2], &data));
    let mut found = Vec::new();
    let read = Array::open(&input).unwrap().read_rows(7..9, &mut |slab| {
        found.extend(slab.scalars());
        Ok(())
    });
    assert_eq!((read, found), (Ok(()), [7, 10_007, 8, 10_008].map(Scalar::Int).to_vec()));
}

#[test]
fn a_written_header_is_aligned_and_reads_back() {
    let mut bytes = Vec::new();
    write_header(&mut bytes, SampleType::I16, &[2]).unwrap();
    assert!(bytes[10..].starts_with(b"{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }"));
    assert_eq!((bytes.len(), bytes.last()), (128, Some(&b'\n')));
    bytes.extend([1, 0, 255, 255]);
    assert_eq!(read(bytes).unwrap(), [Scalar::Int(1), Scalar::Int(-1)]);
}

#[test]
fn other_arrays_are_refused_by_name() {
    for (descr, shape, cause) in [
        ("'|O'", [1, 1], "Python objects"),
        ("'<c16'", [1, 1], "complex"),
        ("[('a', '<i4')]", [1, 1], "named fields"),
        ("'|u1'", [1 << 20, 1 << 20], "cut short"),
        ("'|u1'", [1 << 40, 1 << 40], "'shape'"),
    ] {
        let error = read(file(1, descr, false, &shape, &[0; 16])).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
