//! Descriptions of stacks that tifffile does not write.

use tercet_io::{Input, Part, Result};
use tercet_raster::Request;

use super::tiff_writer::{Directory, file};
use super::{assert_refused, open, samples_of};

/// The samples, the bands and the notes of so many pages, each one cell with its number from 0.
fn read(description: &str, pages: u8, stack: bool) -> Result<(Vec<f64>, usize, String)> {
    let page = |value| Directory::grey(1, 1, &[value]).with_text(270, description);
    let input = Input::from_bytes("in", file(&Vec::from_iter((0..pages).map(page)), false, false));
    let raster = open(&input, &Request { stack, ..Request::default() })?;
    Ok((samples_of(&raster)?, raster.shape.bands, input.notes(Part::plain).concat()))
}

/// Two slices of two channels.
fn ome(data: &str) -> String {
    let sizes = r#"DimensionOrder="XYZCT" SizeC="2" SizeZ="2" SizeT="1""#;
    format!(r#"<OME UUID="here"><Image><Pixels {sizes}>{data}</Pixels></Image></OME>"#)
}

#[test]
fn a_volume_has_the_planes_that_its_description_names() {
    let swapped =
        r#"<TiffData FirstC="1" PlaneCount="2"/><TiffData IFD="2"/><TiffData IFD="3" FirstZ="1"/>"#;
    let divided = r#"<TiffData PlaneCount="2"><UUID>there</UUID></TiffData>
        <TiffData FirstC="1" PlaneCount="2"><UUID>here</UUID></TiffData>"#;
    for (description, pages, samples, bands, note) in [
        ("ImageJ=1\nimages=3", 3, &[0, 1, 2][..], 1, ""),
        ("ImageJ=1\nimages=3\nframes=3", 3, &[0, 1, 2], 1, "3 frames are the depth"),
        ("ImageJ=1\nimages=3\nchannels=3", 3, &[0, 1, 2], 3, "the volume has one plane"),
        ("ImageJ=1\nchannels=2\nslices=2\norder=zct", 4, &[0, 2, 1, 3], 2, "2 channels are bands"),
        (r#"{"shape": [2, 2, 1, 1]}"#, 4, &[0, 1, 2, 3], 1, "several axes"),
        (&ome("<TiffData/>"), 6, &[0, 2, 1, 3], 2, "first stack has 4 of its 6 pages"),
        (&ome(swapped), 4, &[2, 0, 3, 1], 2, "bands"),
        (&ome(divided), 2, &[0, 1], 1, "holds 2 of the 4 planes"),
    ] {
        let (found, found_bands, notes) = read(description, pages, true).unwrap();
        assert!(found.iter().map(|&at| at as i32).eq(samples.iter().copied()), "{description}");
        assert_eq!(found_bands, bands, "{description}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{notes}");
    }
}

#[test]
fn a_description_that_does_not_fit_leaves_only_the_pages() {
    for (description, cause) in [
        ("ImageJ=1\nimages=4\nchannels=2\nslices=2", "it names 4 planes, but the file has 3"),
        ("ImageJ=1\nslices=99999999", "past the limit"),
        (&ome("<TiffData/>"), "it names 4 planes"),
        ("<OME><Image></OME>", "Image"),
    ] {
        assert_refused(read(description, 3, true), cause);
        let (samples, _, notes) = read(description, 3, false).unwrap();
        assert!(samples == [0.0] && notes.contains(cause), "{notes}");
    }
}
