//! PNG, BMP, Netpbm and JPEG.

use fastrand::Rng;

use super::{assert_refused, floats, pack, random_samples, read, zlib};

/// A file, and the samples that it must give.
pub type Example = (Vec<u8>, Vec<f64>);

fn png_file(size: [usize; 2], form: [u8; 5], chunks: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let header =
        [&(size[0] as u32).to_be_bytes()[..], &(size[1] as u32).to_be_bytes(), &form].concat();
    let mut file = b"\x89PNG\r\n\x1A\n".to_vec();
    for (name, data) in [&[(b"IHDR", header)], chunks, &[(b"IEND", Vec::new())]].concat() {
        let mut sum = flate2::Crc::new();
        sum.update(&[&name[..], &data].concat());
        file.extend(
            [&(data.len() as u32).to_be_bytes()[..], name, &data, &sum.sum().to_be_bytes()]
                .concat(),
        );
    }
    file
}

pub fn png(random: &mut Rng) -> Example {
    const PASS_OF_CELL: [&[u8; 8]; 4] = [b"16462646", b"77777777", b"56565656", b"36463646"];
    let forms: [(u8, usize, &[usize]); 5] = [
        (0, 1, &[1, 2, 4, 8, 16]),
        (2, 3, &[8, 16]),
        (3, 1, &[1, 2, 4, 8]),
        (4, 2, &[8, 16]),
        (6, 4, &[8, 16]),
    ];
    let (colour, bands, depths) = forms[random.usize(..5)];
    let (bits, is_interlaced) = (depths[random.usize(..depths.len())], random.bool());
    let (width, height) = (random.usize(1..20), random.usize(1..20));
    let samples = random_samples(random, width * height * bands, bits);
    let mut data = Vec::new();
    for (pass, y) in (b'1'..=b'7').flat_map(|pass| (0..height).map(move |y| (pass, y))) {
        let passes = PASS_OF_CELL[if is_interlaced { [0, 1, 2, 1, 3, 1, 2, 1][y % 8] } else { 1 }];
        let columns = (0..width).filter(|x| passes[x % 8] == pass);
        let row: Vec<u64> =
            columns.flat_map(|x| samples[(y * width + x) * bands..][..bands].to_vec()).collect();
        if !row.is_empty() {
            data.extend([vec![0], pack(&row, bits)].concat());
        }
    }
    let (mut chunks, mut expected) = (Vec::new(), samples.clone());
    if colour == 3 {
        chunks.push((b"PLTE", vec![77; 3 << bits]));
    }
    if colour <= 3 && random.bool() {
        let clear = &samples[..bands];
        let alphas = || [vec![255; clear[0] as usize], vec![0]].concat();
        chunks.push((b"tRNS", if colour == 3 { alphas() } else { pack(clear, 16) }));
        expected = samples
            .chunks(bands)
            .flat_map(|cell| [cell, &[(cell != clear).into()]].concat())
            .collect();
    }
    chunks.push((b"IDAT", zlib(&data)));
    (
        png_file([width, height], [bits as u8, colour, 0, 0, is_interlaced.into()], &chunks),
        floats(&expected),
    )
}

fn bmp_file(size: [i32; 2], bits: i32, compression: i32, masks: [u32; 4], data: &[u8]) -> Vec<u8> {
    let fields = [0, 0, 70, 56, size[0], size[1], 1 | bits << 16, compression, 0, 0, 0, 0, 0];
    [b"BM", &fields.map(i32::to_le_bytes).concat()[..], &masks.map(u32::to_le_bytes).concat(), data]
        .concat()
}

pub fn bmp(random: &mut Rng) -> Example {
    let forms: [(usize, i32, &[u32]); 8] = [
        (1, 0, &[1]),
        (4, 0, &[15]),
        (8, 0, &[255]),
        (16, 0, &[0x7C00, 0x3E0, 0x1F]),
        (16, 3, &[0xF800, 0x7E0, 0x1F]),
        (24, 0, &[0xFF_0000, 0xFF00, 0xFF]),
        (32, 3, &[0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000]),
        (32, 3, &[0x3FF0_0000, 0xF_FC00, 0x3FF]),
    ];
    let (bits, compression, masks) = forms[random.usize(..forms.len())];
    let (width, height, is_top_down) = (random.usize(1..20), random.i32(1..9), random.bool());
    let cells = random_samples(random, width * height as usize, bits);
    let mut rows: Vec<Vec<u8>> = cells.chunks(width).map(|row| pack(row, bits)).collect();
    for row in &mut rows {
        row.chunks_mut(bits.div_ceil(8)).for_each(<[u8]>::reverse);
        row.resize(row.len().next_multiple_of(4), 0);
    }
    if !is_top_down {
        rows.reverse();
    }
    let size = [width as i32, if is_top_down { -height } else { height }];
    let fields = std::array::from_fn(|band| masks.get(band).copied().unwrap_or(0));
    let split = |&cell| {
        masks.iter().map(move |mask| f64::from((cell as u32 & mask) >> mask.trailing_zeros()))
    };
    (
        bmp_file(size, bits as i32, compression, fields, &rows.concat()),
        cells.iter().flat_map(split).collect(),
    )
}

pub fn netpbm(random: &mut Rng) -> Example {
    let (kind, width, height) = (random.usize(1..=7), random.usize(1..20), random.usize(1..9));
    let bands = [1, 1, 3, 1, 1, 3, 2][kind - 1];
    let bits = if matches!(kind, 1 | 4) { 1 } else { [8, 16][random.usize(..2)] };
    let samples = random_samples(random, width * height * bands, bits);
    let (largest, end) = ((1 << bits) - 1, ["\n", "\r\n"][random.usize(..2)]);
    let header = match kind {
        1 | 4 => format!("P{kind}{end}# a comment{end}{width} {height}{end}"),
        7 => format!(
            "P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 2\nMAXVAL {largest}\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n"
        ),
        _ => format!("P{kind} {width}#a comment{end}{height} {largest}{end}"),
    };
    let mut file = header.into_bytes();
    if kind <= 3 {
        let gaps = [" ", end, if kind == 1 { "" } else { "\t" }];
        file.extend(
            samples
                .iter()
                .flat_map(|sample| format!("{sample}{}", gaps[random.usize(..3)]).into_bytes()),
        );
    } else {
        file.extend(samples.chunks(width * bands).flat_map(|row| pack(row, bits)));
    }
    (file, floats(&samples))
}

/// A grey JPEG of flat blocks, `across` in a row. Flat blocks decode exactly.
pub fn jpeg(across: usize, greys: &[u8]) -> Vec<u8> {
    let segment =
        |marker: u8, data: &[u8]| [&[0xFF, marker, 0, data.len() as u8 + 2], data].concat();
    // The code of a difference's size is that size in four bits, and a block ends with the bit 0.
    let sizes = [&[0, 0, 0, 0, 9][..], &[0; 12], &[0, 1, 2, 3, 4, 5, 6, 7, 8]].concat();
    let ends = [&[0x10, 1][..], &[0; 16]].concat();
    let (mut bits, mut last) = (Vec::new(), 128);
    for &grey in greys {
        let step = i64::from(grey) - std::mem::replace(&mut last, grey.into());
        let size = 64 - step.abs().leading_zeros();
        bits.extend((0..4).rev().map(|bit| u64::from(size >> bit)));
        bits.extend((0..size).rev().map(|bit| ((step - i64::from(step < 0)) >> bit) as u64));
        bits.push(0);
    }
    bits.resize(bits.len().next_multiple_of(8), 1);
    let scan = pack(&bits, 1)
        .into_iter()
        .flat_map(|byte| if byte == 0xFF { vec![byte, 0] } else { vec![byte] });
    let (width, height) = (8 * across as u8, (8 * greys.len() / across) as u8);
    [
        vec![0xFF, 0xD8],
        segment(0xDB, &[&[0][..], &[8; 64]].concat()),
        segment(0xC0, &[8, 0, height, 0, width, 1, 1, 0x11, 0]),
        segment(0xC4, &sizes),
        segment(0xC4, &ends),
        segment(0xDA, &[1, 1, 0, 0, 63, 0]),
        scan.collect(),
        vec![0xFF, 0xD9],
    ]
    .concat()
}

pub fn random_jpeg(random: &mut Rng) -> Example {
    let (across, down) = (random.usize(1..5), random.usize(1..5));
    let greys: Vec<u8> = (0..across * down).map(|_| random.u8(..)).collect();
    let grey_at = |at: usize| greys[at / (64 * across) * across + at / 8 % across].into();
    (jpeg(across, &greys), (0..64 * greys.len()).map(grey_at).collect())
}

#[test]
fn every_form_of_image_reads_back() {
    let mut random = Rng::with_seed(2);
    let mut cases = 0;
    for (example, count) in
        [(png as fn(&mut Rng) -> Example, 200), (bmp, 80), (netpbm, 100), (random_jpeg, 20)]
    {
        for _ in 0..count {
            let (file, expected) = example(&mut random);
            assert_eq!(read(file), Ok(expected), "case {cases}");
            cases += 1;
        }
    }
    assert_eq!(cases, 400);
}

#[test]
fn what_follows_the_cells_of_a_pgm_does_not_shift_them() {
    for end in ["\n", "\r\n"] {
        for tail in ["", "\n", "\r\n", "P5 1 1 255 x"] {
            let file = format!("P5{end}2 1{end}255{end}\n\x07{tail}");
            assert_eq!(read(file).unwrap(), floats(&[10, 7]), "{end:?}, {tail:?}");
        }
    }
}

#[test]
fn runs_in_a_bmp() {
    // From the bottom: a run, three cells as they are, a line end, a jump of two, a run, the end.
    let eight = [2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 2, 0, 2, 9, 0, 1];
    let four = [2, 0x77, 0, 3, 0x12, 0x30, 0, 0, 0, 2, 2, 0, 2, 0x99, 0, 1];
    for (bits, compression, data) in [(8, 1, &eight[..]), (4, 2, &four[..])] {
        let file = |data| bmp_file([5, 2], bits, compression, [0; 4], data);
        assert_eq!(read(file(data)).unwrap(), floats(&[0, 0, 9, 9, 0, 7, 7, 1, 2, 3]));
        assert_refused(read(file(&data[..8])), "cut short");
        assert_refused(read(file(&[200, 1, 0, 1])), "longer than its row");
    }
}

#[test]
fn lies_and_foreign_formats_are_refused_by_name() {
    let data = [(b"IDAT", zlib(&[0; 9]))];
    for (file, words) in [
        (png_file([1 << 30, 1], [8, 0, 0, 0, 0], &data), "a row is past the limit"),
        (png_file([1 << 20, 1 << 20], [8, 0, 0, 0, 0], &data), "header claims"),
        (
            png_file([1 << 29, 1], [1, 0, 0, 0, 0], &[(b"tRNS", vec![0, 0]), data[0].clone()]),
            "a row is past",
        ),
        (png_file([2, 9], [8, 0, 0, 0, 0], &data), "PNG is damaged"),
        (bmp_file([1 << 20, 1 << 20], 8, 1, [0; 4], &[0, 1]), "past the limit"),
        (bmp_file([1 << 20, 1], 8, 0, [0; 4], &[0, 1]), "cut short"),
        (b"P5 4000000000 4000000000 255 ".to_vec(), "cut short"),
        (b"P2 4000000000 4000000000 255 1".to_vec(), "ends before"),
        (b"P2 2 1 9\n1 10".to_vec(), "line 2: expected 0 to 9"),
        (b"P1 2 1\n101".to_vec(), "more cells"),
        (b"GIF89a".to_vec(), "GIF is not supported"),
    ] {
        assert_refused(read(file), words);
    }
}
