//! Cut and altered files get an answer or an error, and never a panic.

use fastrand::Rng;
use tercet_io::{Input, Result};
use tercet_raster::Request;
use zip::CompressionMethod;

use super::images::{bmp, netpbm, png, random_jpeg};
use super::tiff_writer::Form;
use super::{arrays, open, read};

fn example(random: &mut Rng) -> Vec<u8> {
    let array = crate::npy_writer::file(1, "'<u2'", random.bool(), &[2, 3, 4], &[7; 48]);
    match random.u8(..9) {
        0 => png(random).0,
        1 => bmp(random).0,
        2 => netpbm(random).0,
        3 => random_jpeg(random).0,
        4 => arrays::npz(CompressionMethod::DEFLATE, &[("a", &array)]),
        5 => array,
        _ => Form::random(random).example(random).0,
    }
}

/// Decodes the input, unless a changed size makes that too long for a test.
fn decode(bytes: Vec<u8>) -> Result<()> {
    let raster = open(&Input::from_bytes("in", bytes), &Request::default())?;
    let cells = raster.shape.width.saturating_mul(raster.shape.height.unwrap_or(1));
    if cells > 1 << 20 { Ok(()) } else { raster.read_all(&mut |_| {}) }
}

#[test]
fn a_cut_file_is_refused_or_loses_nothing() {
    let mut random = Rng::with_seed(3);
    let mut refusals = 0;
    for case in 0..500 {
        let whole = example(&mut random);
        // What is left of plain text may be other valid text.
        let is_text = whole[0] == b'P' && matches!(whole[1], b'1'..=b'3');
        match read(&whole[..random.usize(8..whole.len())]) {
            Err(_) => refusals += 1,
            _ if is_text || whole.windows(2).any(|end| end == b"\r\n") => {}
            kept => assert_eq!(format!("{kept:?}"), format!("{:?}", read(whole)), "case {case}"),
        }
    }
    assert!(refusals > 450, "{refusals}");
}

#[test]
fn altered_bytes_cause_no_panic() {
    let mut random = Rng::with_seed(4);
    let mut outcomes = [0, 0];
    for _ in 0..200 {
        let whole = example(&mut random);
        for _ in 0..15 {
            let mut bytes = whole.clone();
            // Headers and directories lie at the ends.
            let depth = random.usize(..bytes.len().min(200));
            let at = if random.bool() { depth } else { bytes.len() - 1 - depth };
            bytes[at] = [0, 1, 2, 255, random.u8(..)][random.usize(..5)];
            outcomes[usize::from(decode(bytes).is_ok())] += 1;
        }
    }
    assert!(outcomes[0] > 500 && outcomes[1] > 500, "{outcomes:?}");
}
