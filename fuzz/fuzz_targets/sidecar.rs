//! A world file, a `.prj`, an `.aux.xml` and a `.msk`, with a zero byte before each but the first.
//! They are read only beside a real file.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use tempfile::TempDir;
use tercet_io::{Input, Result};
use tercet_raster::{Rasters, Request};

/// A bitmap of one cell.
const BITMAP: &[u8] = b"BM\x1E\0\0\0\0\0\0\0\x1A\0\0\0\x0C\0\0\0\x01\0\x01\0\x01\0\x18\0\0\0\0\0";

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("map.bmp"), BITMAP).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(4, |&byte| byte == 0);
    for name in ["map.bpw", "map.prj", "map.bmp.aux.xml", "map.bmp.msk"] {
        // A new file each time: some file systems sync one that is cut to nothing and written.
        let path = FOLDER.path().join(name);
        let _ = fs::remove_file(&path);
        fs::write(path, parts.next().unwrap_or_default()).unwrap();
    }
    read(&Input::open(&FOLDER.path().join("map.bmp")).unwrap()).unwrap();
});

fn read(input: &Input) -> Result<()> {
    let raster = Rasters::open(input, &Request::default())?.next_raster()?.unwrap();
    if let Some(place) = &raster.georeference {
        let _ = place.cell_area(input, [1, 1], None);
        place.crs();
        place.spans_the_globe([1, 1], None);
    }
    // A mask may prove damaged only now.
    let _ = raster.read_all(&mut |block| assert_eq!((block.x, block.y), (0, 0)));
    Ok(())
}
